"""All that lies on and around the table: the game, who is looking, and what is pending."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from instantwar.console.picker import Picker, Picks
from instantwar.console.reply import Message, Reply, say
from instantwar.console.services import Services
from instantwar.console.setup_form import SetupForm
from instantwar.core.board import LARGE, OVERVIEW, STANDARD, ZOOMS, Board, HexBoard
from instantwar.core.errors import Refusal
from instantwar.core.options import Option
from instantwar.core.presenter import Presenter, Viewer
from instantwar.core.rules import SETUP
from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.engine.bot_jobs import Opponents
from instantwar.engine.game import Game
from instantwar.engine.timeline import Clock
from instantwar.storage import preferences
from instantwar.storage.autosave import Autosave
from instantwar.storage.key_values import Settings

_LARGE_WINDOW = (160, 40)


class Question(Struct, frozen=True):
    text: str
    if_yes: Callable[[], Reply]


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
        return now == self.clock if self.one_phase else now[:2] == self.clock[:2]


class Session:
    def __init__(self, services: Services, autosave: Autosave) -> None:
        self.services = services
        self.question: Question | None = None
        self.form: SetupForm | None = None  # the set-up form, while one is open
        self.zoom_chosen = ""  # by `zoom`, for this run
        self.sit_at(autosave)

    def sit_at(self, autosave: Autosave) -> None:
        self.autosave = autosave
        self.game: Game = autosave.game
        scenario = self.game.scenario
        self.presenter: Presenter[Any] = scenario.definition.presenter(scenario.rules.public())
        self.opponents = Opponents(self.game)
        self.shelf = Settings(self.services.paths.data / f"shelf-{scenario.game}.jsonl")
        self.seat = self.game.human_to_act or next(iter(self.game.humans), None)
        self.curtain = False
        self.picks: Picks = ()
        self.lights: Mapping[str, Tone] = {}
        self.browsing: int | None = None  # the position that `rewind` shows
        self.assist: AssistRequest | None = None
        self.bulletin: Page | None = None
        self.attended = self.game.status.turn  # when a person last had a say
        self._boards: dict[str | None, Board] = {}
        self._picker: tuple[int, Picker] | None = None

    @property
    def view(self) -> Any:
        """What the person at the keyboard sees: the present, or the past while rewinding."""
        past = None if self.browsing is None else self.game.view_at(self.browsing, self.seat)
        return self.game.view(self.seat) if past is None else past

    @property
    def board(self) -> Board:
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
        if self._picker is None or self._picker[0] != self.game.revision:
            game, cells = self.game, self.board.cells
            picker = Picker(game.rules, game.view(game.status.seat), self.presenter.verbs, cells)
            self._picker = game.revision, picker
        return self._picker[1]

    @property
    def settable(self) -> tuple[Option, ...]:
        return preferences.COMMON + self.presenter.preferences

    @property
    def preferences(self) -> dict[str, str]:
        return self.services.preferences.values(self.settable)

    @property
    def zooms(self) -> list[str]:
        board = self.board
        return [zoom for zoom in ZOOMS if isinstance(board, HexBoard) or zoom in board.drawings]

    @property
    def zoom(self) -> str:
        wanted = self.zoom_chosen or self.preferences["zoom"]
        if wanted in self.zooms:
            return wanted
        board = self.board
        if self.services.window is None:
            wide = not isinstance(board, HexBoard) and len(board.drawings[STANDARD].rows[0]) > 160
            return OVERVIEW if wide and OVERVIEW in self.zooms else STANDARD
        columns, rows = self.services.window
        needs = {LARGE: _LARGE_WINDOW}
        if not isinstance(board, HexBoard):
            needs = {zoom: drawn.window for zoom, drawn in board.drawings.items() if drawn.window}
        fits = [zoom for zoom, (wide, tall) in needs.items() if wide <= columns and tall <= rows]
        return max(fits, key=needs.__getitem__, default=STANDARD)

    def viewer(self, cursor: str | None = None) -> Viewer:
        return Viewer(
            seat=self.seat,
            active=self.active,
            zoom=self.zoom,
            cursor=cursor if cursor in self.board.cells else None,
            picks=self.picks,
            preferences=self.preferences,
            notes=self.game.info.notes.get(self.seat or "", {}),
            shelf=self.shelf.values,
            seed=self.game.number("desk"),
        )

    def ask(self, text: str, if_yes: Callable[[], Reply]) -> Reply:
        self.question = Question(f"{text} (y/n)", if_yes)
        return Reply(messages=(Message(self.question.text, Tone.HEADING),))

    def require_ownership(self) -> None:
        if self.autosave.taken_over():
            raise Refusal(
                "This game was continued in another window. "
                f"To take it back, type continue {self.autosave.name}."
            )

    def require_turn(self) -> None:
        """Refuse, unless the viewer can give an order now."""
        game = self.game
        self.require_ownership()
        if self.browsing is not None:
            raise Refusal("This is the past. Type rewind play to play from here, or rewind stop.")
        if game.status.outcome:
            raise Refusal("The game is over.")
        if not game.humans:
            raise Refusal(f"You are watching. To join in, type seat {game.status.seat} human.")
        if not self.active:
            raise Refusal(f"It is not your decision: {game.seat_name(game.status.seat)} is to act.")

    def way_on(self) -> str:
        if sequel := self.game.scenario.sequel:
            return f"Type scenario {sequel} to go on, or new to play again."
        return "Type new to play again, or scenario for another game."

    def keep(self) -> tuple[Message, ...]:
        """Autosave, once the game counts: when a person has given an order, or is only watching."""
        game = self.game
        if self.autosave.name or game.orders or (not game.humans and len(game.timeline) > 1):
            notice = self.autosave.write()
            return say(notice, Tone.BAD if self.autosave.trouble else Tone.GOOD)
        return ()
