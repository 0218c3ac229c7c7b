"""What a game's rules must provide: pure functions over frozen state."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import StrEnum
from typing import Final, Generic, Self, TypeVar

from msgspec import Struct

from instantwar.core.dice import Dice

S = TypeVar("S")

# An order in canonical form: ("move", "0305", "0406"), ("buy", "3", "infantry"), ("next",).
Action = tuple[str, ...]
# The actions that one line or click stands for.
Order = tuple[Action, ...]

NEXT: Final = ("next",)
DRAW: Final = "draw"
SETUP: Final = "setup"  # the name of every game's set-up phase


class Seat(Struct, frozen=True):
    """Somebody who decides: a side, or one power of a side."""

    id: str
    name: str
    team: str  # the side that wins or loses; the id itself where the seat plays alone


class Luck(Struct, frozen=True, array_like=True):
    """What one roll was expected to destroy, and what it did."""

    seat: str
    expected: float
    actual: int


class EventKind(StrEnum):
    OTHER = ""  # as are all the events of a save in format 1
    TURN = "turn"  # a turn or a phase begins
    MOVE = "move"  # from the first of its cells to the last
    FIGHT = "fight"  # against the last of its cells
    CAPTURE = "capture"  # `place` passes from `loser` to the seat that acted
    PURCHASE = "purchase"
    STORY = "story"  # the scenario speaks


class Units(Struct, frozen=True, array_like=True):
    """Some of one seat's pieces, named as the event's audience knows them."""

    seat: str
    name: str  # "T1", "infantry"; singular
    count: int = 1
    cell: str = ""


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line of the log. It names who acted, and never says "you". Logic never reads `text`."""

    text: str
    cells: tuple[str, ...] = ()  # where it happened; the map follows the last
    brief: str = ""  # if given, this short form stays on screen until the player acts
    audience: tuple[str, ...] = ()  # the seats that may read it; empty for everyone
    luck: Luck | None = None
    kind: EventKind = EventKind.OTHER
    seat: str = ""  # who acted
    lost: tuple[Units, ...] = ()  # destroyed, on either side
    named: tuple[Units, ...] = ()  # what this step has `lost`, as this audience knows it better
    bought: tuple[Units, ...] = ()  # a count below 0 is put back
    place: str = ""  # the name of what was captured
    loser: str = ""  # the seat that held it; empty for nobody


class Step(Struct, Generic[S], frozen=True):
    state: S
    events: tuple[Event, ...] = ()
    reveals: bool = False  # a secret was shown, so the step cannot be undone


class Outcome(Struct, frozen=True, forbid_unknown_fields=True):
    winner: str  # a team, or DRAW
    reason: str  # a sentence that says who won, and why


class Status(Struct, frozen=True):
    """Where the game stands. It is the same in the true state and in every view of it."""

    seat: str | None  # who decides now; None once the game is over
    turn: int  # from 1; the round, where several seats take a turn in each
    owner: str  # whose turn it is, which need not be who decides
    phase: str
    outcome: Outcome | None = None
    score: int | None = None  # for the first seat's team, in a game that is won on points
    partners: tuple[str, ...] = ()  # seats that share the decision; a human among them takes it
    battle: int = 0  # in a campaign, from 1. Each counts its own turns, and its pause is turn 0


class Rules(ABC, Generic[S]):
    """One game on one scenario. It holds fixed data alone; all that changes is in the state.

    A state is a frozen `msgspec.Struct` that is equal to itself after a trip through JSON. A
    *view* is a state with the secrets of other seats erased. Only `apply` and `check` are sure to
    get the true state, so nothing else can give a secret away.
    """

    state_type: type[S]
    seats: tuple[Seat, ...]  # the first seat's team is the player's by default
    turn_cap: int = 1000  # `instantwar match` calls the game a draw after this turn

    @abstractmethod
    def start(self, dice: Dice) -> Step[S]:
        """The position at the first decision."""

    @abstractmethod
    def apply(self, state: S, action: Action, dice: Dice) -> Step[S]:
        """Carry out a legal action, and run on to the next real choice."""

    @abstractmethod
    def status(self, view: S) -> Status:
        """Whose decision it is, or how the game ended. It is asked often: keep it cheap."""

    @abstractmethod
    def actions(self, view: S, prefix: Action = ()) -> Iterator[Action]:
        """The legal actions, in a stable order; the one source of legality.

        `prefix` lets a large game skip the actions that do not start with it. It may be any words
        at all, and a game may ignore it.
        """

    @abstractmethod
    def default(self, view: S) -> Action:
        """A safe legal action. Playing it again and again ends the turn."""

    @abstractmethod
    def why_not(self, view: S, action: Action) -> str:
        """Why an action is illegal, in the player's words. Only its verb is sure to exist."""

    @abstractmethod
    def check(self, state: S) -> None:
        """Raise `Refusal` if a state read from a save could not be played on."""

    def allows(self, view: S, action: Action) -> bool:
        return action in self.actions(view, action)

    def observe(self, state: S, seat: str | None) -> S:
        """What `seat` may know, or an onlooker if None. Open games return the state itself."""
        return state

    def known_as(self, view: S, seat: str) -> str:
        """What a seat or team is now called, where colours are drawn in play. Its own inverse."""
        return seat

    def has_secrets(self, state: S) -> bool:
        """Whether two people at one keyboard must look away in turn."""
        return False

    def public(self) -> Self:
        """These rules without any secret that the scenario holds. Opponents are given this."""
        return self
