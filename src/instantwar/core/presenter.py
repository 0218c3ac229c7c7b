"""How a game speaks to a player: its words, its board and its answers. None of it is a rule."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from enum import IntEnum
from typing import Any, Generic, TypeVar

from msgspec import Struct

from instantwar.core.board import STANDARD, Board
from instantwar.core.bots import Budget
from instantwar.core.options import Option
from instantwar.core.rules import DRAW, Action, Event, Order, Outcome, S
from instantwar.core.scene import Choice, Menu, Scene
from instantwar.core.text import Block, Page
from instantwar.core.tones import Tone

T = TypeVar("T")
REMINDERS = Option("reminders", "on", "Ask before an order throws away a good chance")


class Rank(IntEnum):
    """A short form means the word of lowest rank that it begins."""

    USUAL = 0
    RARE = 1
    ADDED = 2  # since the first release, so it takes no short form from an older word or a label


class Verb(Struct, frozen=True):
    """The first word of an order. No verb or query may be the name of a console command."""

    usage: str  # "move FROM TO"
    help: str  # one line, with an example
    light: Tone = Tone.REACH  # of the cells that it can be aimed at
    from_cell: bool = True  # its second word is a cell, by which `Rules.actions` may prune
    grave: bool = False  # `auto` stops short of it, unless it is the very first order
    prompted: bool = False  # it names one cell, and the scene says how to give it
    scripted: bool = False  # the rules do not know it: see `Presenter.script`
    rank: Rank = Rank.USUAL


class NamedFile(Struct, frozen=True):
    """A file that a query's line names. The console does the reading and the writing."""

    name: str  # as typed
    exists: bool
    read: Callable[[], bytes]  # may raise `Refusal`


class Viewer(Struct, frozen=True):
    """Who is looking, at what, and what they keep beside the game."""

    seat: str | None  # whose view it is; None for an onlooker
    active: bool = False  # the decision is this person's, now
    zoom: str = STANDARD  # one that the board has
    cursor: str | None = None  # None in line mode
    picks: tuple[str, ...] = ()  # the cells chosen so far for an order
    preferences: Mapping[str, str] = {}  # holds every one of `Presenter.preferences`
    notes: Mapping[str, str] = {}  # this seat's, saved with this game
    shelf: Mapping[str, str] = {}  # kept from game to game. Like the notes, not to be trusted
    computers: tuple[str, ...] = ()  # the seats that no person leads
    seed: int = 0  # new with each order, for a query that offers something random
    file: NamedFile | None = None  # see `Query.suffix`
    orders: Sequence[Order] = ()  # for a query: those of this phase that it may revise


class Answer(Struct, frozen=True):
    """The reply to a query. In `notes` and `shelf`, an empty value removes its key."""

    text: str = ""  # a line or two for the log
    page: Page | None = None
    lights: Mapping[str, Tone] = {}  # lit until the player's next line or pick
    signs: Mapping[str, str] = {}  # as in a `Scene`
    cursor: str | None = None  # the map goes here
    notes: Mapping[str, str] = {}
    shelf: Mapping[str, str] = {}
    actions: tuple[Action, ...] = ()  # played as one order
    report: Mapping[str, object] = {}  # more fields for this one answer of JSON mode
    file: bytes | None = None  # written to `Viewer.file`
    question: str = ""  # nothing is done until this is answered with yes
    revised: Sequence[Order] | None = None  # these take the place of the viewer's `orders`
    menu: Menu | None = None
    work: Callable[[Budget], "Answer"] | None = None  # a slow answer: it shows progress, and stops
    then: Callable[[Any], "Answer"] | None = None  # what to say of the view that the orders lead to


# An order that takes several actions. It yields each, and is sent the view that follows, since a
# move may stop short. The actions of its answer are played last. All are undone as one.
Script = Generator[Action, S, Answer]


class Query(Struct, Generic[S], frozen=True):
    """A command that a game adds to the console. `answer` may raise `Refusal`."""

    usage: str
    help: str
    answer: Callable[[S, Sequence[str], Viewer], Answer]
    rank: Rank = Rank.USUAL
    suffix: str = ""  # a line that ends so, as ".jql", names a file
    claims: Callable[[S, Sequence[str]], bool] | None = None  # the lines, where a verb has its name


class Verdict(Struct, frozen=True):
    rank: int  # higher is better; the records keep the best
    text: str  # "clear victory (+4)"


def per_view(work_out: Callable[[Any], T]) -> Callable[[Any], T]:
    """`work_out`, with its answer kept while the view is the same, as when the cursor moves."""
    latest: list[tuple[object, T]] = []

    def cached(view: object) -> T:
        if not latest or latest[0][0] is not view:
            latest[:] = [(view, work_out(view))]
        return latest[0][1]

    return cached


def piece_json(side: str, kind: str, at: str, count: int = 1, **more: object) -> dict[str, object]:
    """One of the `pieces` of JSON mode, with any fields that its game adds."""
    return {"side": side, "kind": kind, "at": at, "count": count, **more}


class Presenter(ABC, Generic[S]):
    """Built from a game's rules. It is only ever given a view, never the true state."""

    verbs: Mapping[str, Verb]
    queries: Mapping[str, Query[S]]  # `look`, `odds` and `danger` in every game, and its own
    preferences: tuple[Option, ...] = ()  # for `set`
    primer: tuple[str, ...]  # two or three short paragraphs for `help`: enough to start playing
    marks_every_move: bool = True  # else only where the enemy's attacks came from
    losses: str = "kills"  # what `Event.luck` counts

    @abstractmethod
    def board(self, seat: str | None) -> Board:
        """The board as seen from `seat`. It is asked once for each."""

    def board_in(self, view: S) -> Board | None:
        """In a game whose board changes, this view's: the same object until it does."""
        return None

    @abstractmethod
    def scene(self, view: S, viewer: Viewer) -> Scene:
        """Asked at every step of the cursor, so it must be quick."""

    @abstractmethod
    def card(self, view: S, viewer: Viewer) -> Sequence[Block]:
        """The forces and how to win. The console adds title, place, briefing and options."""

    @abstractmethod
    def score(self, view: S, viewer: Viewer) -> Sequence[Block]:
        """The standing or the final score. The console adds the outcome and the dice."""

    @abstractmethod
    def report(self, view: S, viewer: Viewer) -> dict[str, object]:
        """`pieces`, and the game's own fields of JSON mode. They override the common ones."""

    @abstractmethod
    def spell(self, view: S, words: Sequence[str]) -> Action:
        """Typed words in canonical spelling: labels, names and aliases become ids.

        The words are in lower case, without quotes, and a comma is a word to itself. The first is
        a whole verb, or else no verb was typed. They may stop short of a whole order. Raises
        `Refusal` for a word that means nothing.
        """

    def expand(self, view: S, order: Action) -> Sequence[Action]:
        """The actions that a spelled order stands for, played and undone as one.

        An order that is not whole comes back as it is, and the console offers ways to finish it.
        """
        return (order,)

    def script(self, view: S, order: Action, viewer: Viewer) -> Script[S] | None:
        """How to carry out an order that is more than one action of the rules.

        It may raise `Refusal` before its first action.
        """
        return None

    def offers(self, view: S, picks: Sequence[str]) -> Sequence[Action]:
        """Scripted orders whose cells start with these, which the screen adds to the legal ones.

        Picking the second cell of one only shows it, and picking that cell again gives it.
        """
        return ()

    def choices(self, view: S, viewer: Viewer) -> Sequence[Choice]:
        """The first rows of the menu of orders and commands."""
        return ()

    def rank_start(self, view: S, viewer: Viewer, cell: str) -> int | None:
        """Tab visits the cells that an order can start from, the highest first. None skips one.

        It goes on from the rank of the cursor's cell, whatever is there.
        """
        return 0

    def vocabulary(self, view: S) -> Sequence[str]:
        """Words beside the canonical ones that Tab may complete: labels, names."""
        return ()

    def caption(self, action: Action) -> str:
        """An action as a row of a menu. `{}` may stand for its number."""
        return " ".join(action)

    def rank_target(self, view: S, action: Action) -> float:
        """Tab visits a unit's targets from the highest down."""
        return 0.0

    def query_at(self, view: S, cell: str, again: bool) -> str:
        """The query to put about a cell that is picked, or picked again, in place of an order."""
        return ""

    def tab_stops(self, view: S) -> Sequence[str]:
        """The cells that Tab visits in turn, if not those from which orders start."""
        return ()

    def has_menu(self, view: S, picks: Sequence[str]) -> bool:
        """Whether the scene offers a menu of its own once these cells are picked."""
        return False

    def warning(self, view: S, action: Action) -> str:
        """A question that must be answered with yes before a legal action is played."""
        return ""

    def reminder(self, view: S, action: Action, viewer: Viewer) -> str:
        """Like a warning, but put only to a person who is watching the screen, and only once.

        It is asked only of a game that has `REMINDERS` among its preferences.
        """
        return ""

    def hint(self, view: S, plan: Sequence[Action], reason: str) -> tuple[Action, str]:
        """The order that `hint` names and its reason, given an opponent's plan for the player."""
        return plan[0], reason

    def standing_order(self, view: S, viewer: Viewer) -> Action | None:
        """What the player has asked to have done for them at this decision."""
        return None

    def linger(self, events: Sequence[Event], viewer: Viewer) -> float:
        """How long the screen shows one of the computer's orders: 1 is usual, 0 skips it."""
        if not events:
            return 0.0
        return 2.0 if any(event.brief for event in events) else 1.0

    def tumble(self, before: S, after: S, viewer: Viewer) -> Sequence[Page]:
        """Sheets that flash by before a step's result is shown: dice as they roll."""
        return ()

    def cinematics(self, before: S, after: S, viewer: Viewer) -> Mapping[str, Sequence[Page]]:
        """Short scenes that a step calls for, by name. The screen shows each once in a turn."""
        return {}

    def bulletin(self, before: S, after: S, viewer: Viewer) -> Page | None:
        """A page that a step has made worth reading, shown unless `auto` is playing."""
        return None

    def verdict(self, view: S, outcome: Outcome, team: str) -> Verdict:
        """How well `team` did in a finished game."""
        if outcome.winner == DRAW:
            return Verdict(0, "draw")
        return Verdict(1, "victory") if outcome.winner == team else Verdict(-1, "defeat")
