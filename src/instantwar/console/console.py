"""A game's door for front ends. Nothing behind it prints or waits."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from msgspec.structs import asdict, replace

from instantwar.console import bot_turns, completion, front_door, interpreter, orders, screen
from instantwar.console.base import BaseConsole
from instantwar.console.commands import COMMANDS, first_word, setup, storage, switching
from instantwar.console.reply import Frame, Reply, Screen, say
from instantwar.console.services import Services
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.rules import NEXT
from instantwar.core.scene import Menu
from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.core.words import quoted
from instantwar.engine.bot_jobs import Job, Work
from instantwar.engine.launch import Launch, Launcher
from instantwar.engine.referee import Referee
from instantwar.engine.report import position_report
from instantwar.scenarios.library import DEFAULT, scenario_name
from instantwar.scenarios.seating import reseated
from instantwar.storage.autosave import Autosave
from instantwar.system.paths import Paths

NEWS_EVERY = 0.2  # seconds between looks at a shared table


class Console(BaseConsole):
    """Raises `Refusal` only when it is made, if the game that was asked for cannot be opened."""

    _session: Session

    def __init__(self, paths: Paths, launch: Launch) -> None:
        services = Services(paths, Launcher(launch))
        self._verb = "Loaded" if launch.load else "Continuing" if launch.resume else ""
        autosave = (_old_game if self._verb else _new_game)(services, launch)
        self._session = Session(services, Referee(autosave, launch.programs))
        self._cursor: str | None = None

    def open(self) -> Reply:
        reply = switching.welcome(self._session, self._verb)
        asked = self._session.services.launcher.launch.scenario
        paths, name = self._session.services.paths, self._session.game.scenario.name
        if self._verb and asked and scenario_name(paths, asked) != name:
            notice = say(
                f"This game has its own scenario, so {quoted(asked)} was not opened.", Tone.BAD
            )
            return replace(reply, messages=reply.messages + notice)
        return reply

    def splash(self) -> Page | None:
        """What to say under the title. A game that is taken up again has no splash."""
        session = self._session
        return (
            None if self._verb else front_door.title_page(session.services, session.game.scenario)
        )

    def offer(self) -> str:
        """A sentence on the newest unfinished game, if there is one and it is not this one."""
        return "" if self._verb else front_door.offer(self._session.services)

    def send(self, line: str, watching: bool = False) -> Reply:
        """`watching`: a person typed it after seeing the screen, and so may be given a reminder."""
        self._session.watch(watching)
        self.result_seen()
        return self._after_news(lambda: interpreter.answer(self._session, line, self._cursor))

    def result_seen(self) -> None:
        self._session.referee.result_seen()

    def hear_key(self) -> None:
        """Somebody is still watching. Safe in any thread."""
        self._session.hear_key()

    def pick(self, cell: str) -> Reply:
        self._session.watch(True)
        return self._after_news(lambda: interpreter.point(self._session, cell))

    def cancel(self) -> Reply:
        return self.send("n") if self.asking else orders.cancel(self._session)

    def job(self) -> Work[Any] | None:
        """What the computer must think out before a person can act. Run it once, and deliver it."""
        session = self._session
        return session.work if session.work and not self.asking else bot_turns.next_job(session)

    def deliver(self, job: Work[Any]) -> Reply:
        if not isinstance(job, Job):
            return interpreter.worded(lambda: orders.finish_work(self._session, job))
        return self._after_news(
            lambda: interpreter.worded(lambda: bot_turns.deliver(self._session, job))
        )

    @property
    def shared(self) -> bool:
        """Whether others can change the game, so that `has_news` is worth asking."""
        return bool(self._session.referee.table_name)

    @property
    def awaits_others(self) -> bool:
        return self.shared and not self._session.active and not self._session.game.status.outcome

    def has_news(self) -> bool:
        """Cheap, and safe in any thread."""
        return self._session.referee.has_news()

    def news(self) -> Reply:
        """What others have done and said at a shared table."""
        from instantwar.console import tables  # solo play never loads it

        return interpreter.worded(lambda: tables.news(self._session))

    def _after_news(self, act: Callable[[], Reply]) -> Reply:
        if not self.shared:
            return act()
        news, reply = self.news(), act()
        return reply if reply.fresh else news.followed_by(reply)

    def screen(
        self, cursor: str | None = None, typed: str = "", frame: Frame | None = None
    ) -> Screen:
        self._cursor = cursor
        return screen.screen(self._session, cursor, typed, frame)

    def armies(self) -> tuple[list[str], list[str]]:
        """The cells of the viewer's own pieces, and of all the others that they can see."""
        session = self._session
        report = session.presenter.report(session.view, session.viewer())
        pieces = cast("list[dict[str, str]]", report.get("pieces", []))
        own = dict.fromkeys(piece["at"] for piece in pieces if piece["side"] == session.seat)
        return list(own), list(dict.fromkeys(it["at"] for it in pieces if it["at"] not in own))

    def next_by_key(self) -> Reply:
        """No single key may end a turn, so there the key asks, and a second time answers."""
        session = self._session
        if session.question:
            return self.send("y" if session.question.about_next else "")
        final = session.active and session.referee.allows(NEXT) and session.referee.ends_turn(NEXT)
        reply = self.ask_next() if final else self.send("next")
        session.question_is_about_next()
        return reply

    def ask_next(self) -> Reply:
        """`next` behind a question, so that no single click ends a turn."""
        return self._session.ask(
            "Are you done, and ready to go on?", lambda: self.send("next", True)
        )

    def cycle(self, cursor: str | None, step: int) -> str | None:
        return completion.cycle(self._session, cursor, step)

    def complete(self, text: str) -> list[str]:
        return completion.complete(self._session, text)

    def command_menu(self) -> Menu:
        return completion.command_menu(self._session, self._cursor)

    def is_immediate(self, line: str) -> bool:
        """Whether a line need not wait for the computer to finish."""
        if self.asking or not self._session.referee.local_seats:
            return True
        try:
            words = Tokens.read(line).words
            name = first_word(self._session, words) if words else None
        except Refusal:
            return False
        return name in COMMANDS and COMMANDS[name].immediate

    def skips_reminder(self, line: str) -> bool:
        """Whether a reminder is open, and this line is no answer to it."""
        question = self._session.question
        return bool(question and question.reminder) and not interpreter.is_answer(line)

    @property
    def active(self) -> bool:
        """Whether the decision is the viewer's, now."""
        return self._session.active

    @property
    def is_working(self) -> bool:
        return self._session.work is not None

    @property
    def interruption(self) -> object | None:
        """Not None while the computer's turn has put a choice to a person; new for each choice."""
        game, referee = self._session.game, self._session.referee
        if referee.local_to_act and game.status.owner not in referee.local_seats:
            return game.identity, game.revision
        return None

    @property
    def preferences(self) -> Mapping[str, str]:
        return self._session.preferences

    def report(self, cells: bool = False) -> dict[str, object]:
        """The position, as the fields of JSON mode."""
        session, game = self._session, self._session.game
        view = session.view
        status = game.status if session.browsing is None else game.rules.status(view)
        table: dict[str, object] = {}
        if self.shared:
            from instantwar.console import tables

            table["table"] = tables.report(session)
        return {
            **table,
            **position_report(game.scenario, session.presenter, view, session.viewer(), status),
            **(
                {"reason": "forfeit" if game.info.forfeit else "resigned"}
                if game.info.resigned and status.outcome
                else {}
            ),
            **({"lesson": lesson.say} if (lesson := session.lesson) else {}),
            **({"cells": [asdict(cell) for cell in session.board.cells.values()]} if cells else {}),
        }

    def close(self) -> None:
        self._session.referee.leave()

    def rescue(self) -> bool:
        """After an internal error: whether the game is safe on disk."""
        referee = self._session.referee
        referee.save()
        return bool(referee.name) and not referee.unsaved


def _new_game(services: Services, launch: Launch) -> Autosave:
    scenario = setup.named_scenario(services, launch.scenario or DEFAULT).with_options(
        launch.options
    )
    return switching.new_game(services, scenario, services.launcher.players(scenario))


def _old_game(services: Services, launch: Launch) -> Autosave:
    if launch.load:
        autosave = storage.loaded(services, launch.load)
    else:
        wanted = launch.scenario and scenario_name(services.paths, launch.scenario)
        games = services.games.summaries() if wanted else ()
        begun = (game.name for game in games if game.scenario == wanted)
        autosave = storage.resumed(services, next(begun, ""))
    game = autosave.game
    game.reseat(reseated(game.rules.seats, game.info.players, launch.side, launch.ai))
    return autosave
