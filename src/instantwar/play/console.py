"""The one door for front ends. Nothing behind it prints or waits."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from instantwar.core.errors import Refusal
from instantwar.core.scene import Menu
from instantwar.core.text import Block, Page, Prose
from instantwar.core.tones import Tone
from instantwar.core.words import quoted
from instantwar.play import computer, display, guidance, interpreter, orders
from instantwar.play.autosave import Autosave
from instantwar.play.commands import COMMANDS, first_word, setup, storage, switching
from instantwar.play.home import Home
from instantwar.play.house import House
from instantwar.play.launch import Dealer, Launch
from instantwar.play.lessons import current_lesson
from instantwar.play.library import DEFAULT
from instantwar.play.opponent import Job
from instantwar.play.reply import Frame, Reply, Screen, say
from instantwar.play.room import Room
from instantwar.play.seating import reseated
from instantwar.play.typed import Typed

__all__ = ["Console", "Job"]


class Console:
    """Raises `Refusal` only when it is made, if the game that was asked for cannot be opened."""

    def __init__(self, home: Home, launch: Launch) -> None:
        house = House(home, Dealer(launch))
        self._verb = "Loaded" if launch.load else "Continuing" if launch.resume else ""
        self._room = Room(
            house, _old_game(house, launch) if self._verb else _new_game(house, launch)
        )
        self._cursor: str | None = None
        self._job: Job | None = None

    def open(self) -> Reply:
        reply = switching.welcome(self._room, self._verb)
        asked = self._room.house.dealer.launch.scenario
        if self._verb and asked not in ("", self._room.game.scenario.name):
            notice = say(
                f"This game has its own scenario, so {quoted(asked)} was not opened.", Tone.BAD
            )
            return replace(reply, messages=reply.messages + notice)
        return reply

    def splash(self) -> Page | None:
        """What to say under the title. A game that is taken up again has no splash."""
        if self._verb:
            return None
        scenario = self._room.game.scenario
        body: list[Block] = [Prose(f"{scenario.name}: {scenario.title}", Tone.HEADING), ()]
        if offer := self.offer():
            body += [Prose(offer, Tone.GOOD), ()]
        body.append(Prose('New here? Type "help". "scenario" lists all five games, and tutorials.'))
        return Page(scenario.box.name, tuple(body))

    def offer(self) -> str:
        """A sentence on the newest unfinished game, if there is one and it is not this one."""
        newest = () if self._verb else self._room.house.games.summaries(most=1)
        return "".join(f'Type "continue" to go on with {game.describe()}.' for game in newest)

    def send(self, line: str) -> Reply:
        return interpreter.answer(self._room, line, self._cursor)

    def pick(self, cell: str) -> Reply:
        return interpreter.point(self._room, cell)

    def cancel(self) -> Reply:
        return self.send("n") if self.asking else orders.cancel(self._room)

    def job(self) -> Job | None:
        """What the computer must think out before a person can act. Run it once, and deliver it."""
        job = computer.next_job(self._room)
        if not (job and self._job and job.position == self._job.position):
            self._job = job
        return self._job

    def deliver(self, job: Job) -> Reply:
        if job is self._job:
            self._job = None
        return computer.deliver(self._room, job)

    def screen(
        self, cursor: str | None = None, typed: str = "", frame: Frame | None = None
    ) -> Screen:
        self._cursor = cursor
        return display.screen(self._room, cursor, typed, frame)

    def resize(self, columns: int, rows: int) -> None:
        self._room.house.window = columns, rows

    def cycle(self, cursor: str | None, step: int) -> str | None:
        return guidance.cycle(self._room, cursor, step)

    def complete(self, text: str) -> list[str]:
        return guidance.complete(self._room, text)

    def table_menu(self) -> Menu:
        return guidance.table_menu(self._room)

    def is_prompt(self, line: str) -> bool:
        """Whether a line need not wait for the computer to finish."""
        if self.asking or not self._room.game.humans:
            return True
        try:
            words = Typed.read(line).words
            name = first_word(self._room, words) if words else None
        except Refusal:
            return False
        return name in COMMANDS and COMMANDS[name].prompt

    @property
    def asking(self) -> bool:
        return self._room.question is not None

    @property
    def interruption(self) -> object | None:
        """Not None while the computer's turn has put a choice to a person; new for each choice."""
        game = self._room.game
        if game.human_to_act and game.status.owner not in game.humans:
            return game.identity, game.revision
        return None

    @property
    def preferences(self) -> Mapping[str, str]:
        return self._room.preferences

    def report(self, cells: bool = False) -> dict[str, object]:
        """The position, as the fields of JSON mode."""
        room, game = self._room, self._room.game
        view = room.view
        status = game.status if room.browsing is None else game.rules.status(view)
        deciding = room.viewer if room.active else status.seat
        legal = game.rules.actions(game.view(status.seat)) if room.active else ()
        return {
            "game": game.scenario.game,
            "scenario": game.scenario.name,
            "turn": status.turn,
            "phase": status.phase,
            "to_act": game.rules.known_as(view, deciding) if deciding else None,
            "over": status.outcome is not None,
            "winner": game.rules.known_as(view, status.outcome.winner) if status.outcome else None,
            "score": status.score,
            **room.presenter.report(view, room.desk()),
            **({"reason": "resigned"} if game.standing.resigned and status.outcome else {}),
            "legal": [" ".join(action) for action in legal],
            **({"lesson": lesson.say} if (lesson := current_lesson(game)) else {}),
            **({"cells": [asdict(cell) for cell in room.board.cells.values()]} if cells else {}),
        }

    def rescue(self) -> bool:
        """After an internal error: whether the game is safe on disk."""
        self._room.keep()
        return bool(self._room.autosave.name) and not self._room.autosave.trouble


def _new_game(house: House, launch: Launch) -> Autosave:
    scenario = setup.named_scenario(house, launch.scenario or DEFAULT).with_options(launch.options)
    return switching.new_game(house, scenario, house.dealer.players(scenario))


def _old_game(house: House, launch: Launch) -> Autosave:
    if launch.load:
        autosave = storage.loaded(house, launch.load)
    else:
        names = house.games.files() if launch.scenario else ()
        begun = (name for name in names if name.rpartition("-")[0] == launch.scenario)
        autosave = storage.resumed(house, next(begun, ""))
    game = autosave.game
    game.reseat(reseated(game.rules.seats, game.standing.players, launch.side, launch.ai))
    return autosave
