"""One person's window: their seat, picks, zoom, open question and place in the log."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from instantwar.console.picker import Picker, Picks
from instantwar.console.reply import Message, Reply, say
from instantwar.console.services import Services
from instantwar.console.setup_form import SetupForm
from instantwar.console.zoom import choose_zoom
from instantwar.core.board import Board
from instantwar.core.bots import Budget
from instantwar.core.errors import Refusal
from instantwar.core.options import Option
from instantwar.core.presenter import Presenter, Viewer
from instantwar.core.rules import SETUP
from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.engine.advice import Finding
from instantwar.engine.bot_jobs import Work
from instantwar.engine.game import GameFacts
from instantwar.engine.referee import Referee
from instantwar.engine.timeline import Clock, LogEntry
from instantwar.scenarios.lesson import Lesson
from instantwar.storage import preferences
from instantwar.storage.key_values import Settings

KIOSK_IDLE_SECONDS = 30

T = TypeVar("T")

# What slow work comes to. It is called back in the console's own thread.
Conclusion = Callable[[], Reply]


class Question(Struct, frozen=True):
    text: str
    if_yes: Callable[[], Reply]
    about_next: bool = False  # the key for `next` answers it
    reminder: bool = False  # it is not for a player who has typed on without seeing it


class AssistRequest(Struct, frozen=True):
    """What the computer has been asked to do for a person."""

    seat: str
    clock: Clock
    revision: int
    hint: bool = False  # suggest, and do not play
    one_phase: bool = False

    def lasts(self, now: Clock) -> bool:
        if self.clock.phase == SETUP:
            return now.phase == SETUP
        return now == self.clock if self.one_phase else now.same_turn(self.clock)


class BaseSession:
    """What a window has with or without a game."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.question: Question | None = None
        self.picks: Picks = ()
        self.lights: Mapping[str, Tone] = {}
        self.signs: Mapping[str, str] = {}
        self.watching = False  # the line in hand was typed in answer to the screen

    def ask(self, text: str, if_yes: Callable[[], Reply], reminder: bool = False) -> Reply:
        self.question = Question(f"{text} (y/n)", if_yes, reminder=reminder)
        return Reply(messages=(Message(self.question.text, Tone.HEADING),))

    def question_is_about_next(self) -> None:
        if self.question:
            self.question = replace(self.question, about_next=True)

    def drop_question(self) -> None:
        self.question = None

    def select(self, picks: Picks = ()) -> None:
        self.picks = picks

    def light(
        self, lights: Mapping[str, Tone] | None = None, signs: Mapping[str, str] | None = None
    ) -> None:
        self.lights, self.signs = lights or {}, signs or {}

    def watch(self, watching: bool) -> None:
        self.watching = watching

    @contextmanager
    def new_line(self) -> Iterator[None]:
        """A line takes the place of the open question and the lights, unless it is refused."""
        before = self.question, self.lights, self.signs
        self.question, self.lights, self.signs = None, {}, {}
        try:
            yield
        except Refusal:
            self.question, self.lights, self.signs = before
            raise


class Session(BaseSession):
    def __init__(self, services: Services, referee: Referee) -> None:
        super().__init__(services)
        self.zoom_chosen = ""  # by `zoom`, for this run
        self.referee = referee
        self.open(referee)

    def open(self, referee: Referee) -> None:
        if referee is not self.referee:
            self.referee.leave()
        self.referee = referee
        scenario = self.game.scenario
        self.presenter: Presenter[Any] = scenario.definition.presenter(scenario.rules.public())
        self.shelf = Settings(self.services.paths.data / f"shelf-{scenario.game}.jsonl")
        self.seat = referee.local_to_act or next(iter(referee.local_seats), None)
        self.curtain = False
        self.picks, self.lights, self.signs = (), {}, {}
        self.form: SetupForm | None = None  # for the next game, while it is being set up
        self.browsing: int | None = None  # the position that `rewind` shows
        self.assist: AssistRequest | None = None
        self.work: Work[Conclusion] | None = None  # on a slow answer
        self.findings: Sequence[Finding] = ()  # of the last `review`
        self.attend()
        self._bulletin: Page | None = None
        self._lesson: tuple[object, Lesson | None] = None, None
        self._read = referee.position  # how much of the log has been told
        self._told = self._public_facts()
        self._shown_in: dict[str, int] = {}
        self._boards: dict[str | None, Board] = {}
        self._cache: dict[str, object] = {}
        self._cached_for: object = None

    @property
    def game(self) -> GameFacts:
        return self.referee.game

    @property
    def seats(self) -> list[str]:
        """Those of the viewer's side that are led from this keyboard."""
        game = self.game
        return [
            seat
            for seat in self.referee.local_seats
            if game.team_of(seat) == game.team_of(self.seat)
        ]

    @property
    def view(self) -> Any:
        """What the person at the keyboard sees: the present, or the past while rewinding."""
        return self.view_at(self.browsing)

    def view_at(self, position: int | None) -> Any:
        """The present stands in for a position that cannot be rebuilt."""
        past = None if position is None else self.referee.view_at(position, self.seat)
        return self.referee.view(self.seat) if past is None else past

    @property
    def board(self) -> Board:
        return self.cached(f"board {self.browsing}", lambda: self.board_in(self.view))

    def board_in(self, view: object) -> Board:
        if board := self.presenter.board_in(view):
            return board
        if self.seat not in self._boards:
            self._boards[self.seat] = self.presenter.board(self.seat)
        return self._boards[self.seat]

    @property
    def active(self) -> bool:
        """Whether the decision is the viewer's, now."""
        deciding = self.game.human_to_act
        return deciding is not None and deciding == self.seat and self.browsing is None

    @property
    def picker(self) -> Picker:
        rules, view = self.game.rules, self.referee.view(self.seat)
        verbs, cells = self.presenter.verbs, self.board_in(view).cells
        if self.services.window is None:  # in the line modes a cell out of reach only cancels
            return self.cached("picker", lambda: Picker(rules, view, verbs, cells))
        offers = self.presenter.offers
        return self.cached("pointer", lambda: Picker(rules, view, verbs, cells, offers))

    def cached(self, name: str, make: Callable[[], T]) -> T:
        """What is worked out once for each position and seat."""
        if self._cached_for != (key := (self.game.revision, self.seat)):
            self._cached_for, self._cache = key, {}
        if name not in self._cache:
            self._cache[name] = make()
        return cast(T, self._cache[name])

    @property
    def lesson(self) -> Lesson | None:
        """What a tutorial asks for now."""
        key = (self.game.identity, self.game.revision, self.game.info.lesson)
        if self._lesson[0] != key:
            self._lesson = key, self.referee.lesson()
        return self._lesson[1]

    @property
    def settable(self) -> tuple[Option, ...]:
        return preferences.COMMON + self.presenter.preferences

    @property
    def preferences(self) -> dict[str, str]:
        values, encoding = self.services.preferences.values(self.settable), self.services.encoding
        unfit = (it for it in self.settable if not it.writable(values[it.name], encoding))
        return values | {option.name: option.default for option in unfit}

    @property
    def game_preferences(self) -> dict[str, str]:
        return self.services.preferences.values(self.presenter.preferences)

    @property
    def zoom(self) -> str:
        wanted = self.zoom_chosen or self.preferences["zoom"]
        return choose_zoom(self.board, wanted, self.services.window)

    def set_zoom(self, zoom: str) -> None:
        self.zoom_chosen = zoom

    def viewer(self, cursor: str | None = None, for_query: bool = False) -> Viewer:
        return Viewer(
            seat=self.seat,
            active=self.active,
            zoom=self.zoom,
            cursor=cursor if cursor in self.board.cells else None,
            picks=self.picks,
            preferences=self.preferences,
            notes=self.game.info.notes.get(self.seat or "", {}),
            shelf=self.shelf.values,
            orders=self.referee.open_orders() if for_query and self.active else (),
            computers=tuple(s for s in self.game.info.players if s not in self.game.humans),
            seed=self.referee.number("desk"),
        )

    def require_turn(self) -> None:
        """Refuse, unless the viewer can give an order now."""
        game = self.game
        self.referee.require_ownership()
        if self.browsing is not None:
            raise Refusal("This is the past. Type rewind play to play from here, or rewind stop.")
        if game.status.outcome:
            raise Refusal("The game is over.")
        if not self.referee.local_seats:
            table = self.referee.table_name
            way = f"join {table}" if table else f"seat {game.status.seat} human"
            raise Refusal(f"You are watching. To join in, type {way}.")
        if not self.active:
            raise Refusal(f"It is not your decision: {game.seat_name(game.status.seat)} is to act.")

    def way_on(self) -> str:
        if sequel := self.game.scenario.sequel:
            return f"Type scenario {sequel} to go on, or new to play again."
        return "Type new to play again, or scenario for another game."

    def autosave_notice(self) -> tuple[Message, ...]:
        return say(self.referee.take_notice(), Tone.BAD if self.referee.unsaved else Tone.GOOD)

    def read_log(self) -> list[LogEntry]:
        """What has happened since this was last asked, whoever acted."""
        since, self._read = self._read, self.referee.position
        self._told = self._public_facts()
        return self.referee.log(self.seat, since)

    def retrace(self) -> bool:
        """Go back to where another process has replaced the log, if that part had been told."""
        position = self.referee.take_rewritten()
        if position is None or position >= self._read:
            return False
        self._read = position
        if self.browsing is not None:
            self.browse(min(self.browsing, position))
        return True

    def is_behind(self) -> bool:
        return self._read != self.referee.position or self._told != self._public_facts()

    def _public_facts(self) -> object:
        return self.game.status, self.referee.local_seats

    def first_time(self, name: str, turn: int) -> bool:
        """Whether something has yet to be shown in a turn. From now on it has been."""
        first, self._shown_in[name] = self._shown_in.get(name) != turn, turn
        return first

    def attend(self) -> None:
        self.attended = self.game.status.turn  # when a person last had a say
        self.deserted = False
        self.hear_key()

    def hear_key(self) -> None:
        self._last_key = time.monotonic()

    def check_attendance(self) -> None:
        """A host's processor is not spent on a guest's game that nobody watches."""
        if self.services.paths.kiosk and self.game.status.turn - self.attended > 1:
            self.deserted = time.monotonic() - self._last_key >= KIOSK_IDLE_SECONDS

    def browse(self, position: int | None) -> None:
        self.browsing, self.picks, self.assist = position, (), None

    def edit_form(self, form: SetupForm) -> None:
        self.form = form

    def request_assist(self, hint: bool = False, one_phase: bool = False) -> None:
        game = self.game
        self.assist = AssistRequest(self.seat or "", game.clock, game.revision, hint, one_phase)

    def begin_work(self, think: Callable[[Budget], Conclusion]) -> None:
        self.work = Work(self.game, think, "Working it out; Backspace stops")

    def keep_findings(self, findings: Sequence[Finding]) -> None:
        self.findings = findings

    def end_work(self) -> None:
        self.work = None

    def end_assist(self) -> None:
        self.assist = None

    def post_bulletin(self, page: Page | None) -> None:
        self._bulletin = page or self._bulletin

    def take_bulletin(self) -> Page | None:
        page, self._bulletin = self._bulletin, None
        return page

    def switch_viewer(self) -> None:
        """Give the view to the person who decides, behind the curtain if it holds secrets."""
        local, former = self.referee.local_seats, self.seat
        staying = former if former in local else next(iter(local), None)
        self.seat = self.referee.local_to_act or staying
        if former != self.seat or self.curtain:
            self.lower_curtain()

    def lower_curtain(self) -> None:
        """Only where two people at this keyboard have secrets from each other."""
        self.curtain = len(self.referee.local_seats) > 1 and self.referee.has_secrets()

    def lift_curtain(self) -> None:
        self.curtain = False
