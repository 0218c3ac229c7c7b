"""The pieces of Tyke's War, and all that changes in a game of it."""

from collections.abc import Mapping
from typing import Final, Literal

from msgspec import Struct

Side = Literal["west", "east"]
Kind = Literal["artillery", "infantry", "mobile"]
Phase = Literal["base", "walls", "orders", "spill"]

SIDES: Final[tuple[Side, Side]] = ("west", "east")
ENEMY: Final[Mapping[Side, Side]] = {"west": "east", "east": "west"}

ORDER: Final[tuple[Kind, ...]] = ("artillery", "infantry", "mobile")  # Y6
KINDS: Final[Mapping[str, Kind]] = {kind: kind for kind in ORDER}
OF_EACH_KIND: Final = 3  # Y5
MOVE: Final[Mapping[Kind, int]] = {"artillery": 1, "infantry": 2, "mobile": 3}
RANGE: Final[Mapping[Kind, int]] = {"artillery": 3, "infantry": 1, "mobile": 2}
WALLS: Final = 3  # Y4
LOWEST_HIT: Final = 4  # Y12
WALL_HITS: Final[Mapping[Kind, int]] = {"artillery": 1, "infantry": 2, "mobile": 2}  # Y13


class Stack(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Pieces of one kind on one hex. On a Base's hex they are inside it."""

    side: Side
    kind: Kind
    at: str
    count: int
    moved: bool = False  # in this turn
    fired: int = 0  # how many of them have attacked in this turn (Y10)

    @property
    def dice(self) -> int:
        return self.count - self.fired

    def __str__(self) -> str:
        return f"{self.side.title()}'s {self.count} {self.kind}"


class Spill(Struct, frozen=True, forbid_unknown_fields=True):
    """Hits that an attack has left over (Y14)."""

    origin: str
    hits: int


class State(Struct, frozen=True, forbid_unknown_fields=True):
    to_act: Side
    phase: Phase
    first: Side  # who begins each turn (Y2)
    bases: Mapping[Side, str] = {}
    walls: Mapping[str, Side] = {}
    stacks: tuple[Stack, ...] = ()
    turn: int = 1
    acting: Kind = ORDER[0]  # the kinds before this one are done for the turn (Y6)
    dice: tuple[int, ...] = ()  # this turn's latest roll
    spill: Spill | None = None
    eventful: bool = False  # in this turn something was destroyed, or entered a Base
    quiet: int = 0  # turns of either side since the last eventful one (Y18)

    @property
    def in_setup(self) -> bool:
        return self.phase in ("base", "walls")

    def in_the_field(self) -> dict[str, Stack]:
        """The stacks that are in neither Base, by hex."""
        return {stack.at: stack for stack in self.stacks if stack.at not in self.bases.values()}

    def army(self, side: Side) -> list[Stack]:
        return [stack for stack in self.stacks if stack.side == side]

    def stacks_on(self, cell: str, side: Side) -> list[Stack]:
        return [stack for stack in self.stacks if stack.at == cell and stack.side == side]

    def has_entered(self, stack: Stack) -> bool:
        return stack.at == self.bases.get(ENEMY[stack.side])

    def is_at_home(self, stack: Stack) -> bool:
        return stack.at == self.bases.get(stack.side)

    def pieces(self, side: Side) -> int:
        return sum(stack.count for stack in self.army(side))

    def entered(self, side: Side) -> int:
        """How many of a side's pieces are in the enemy Base."""
        return sum(stack.count for stack in self.army(side) if self.has_entered(stack))

    def at_home(self, side: Side) -> int:
        return sum(stack.count for stack in self.army(side) if self.is_at_home(stack))

    def walls_of(self, side: Side) -> list[str]:
        return [cell for cell, owner in self.walls.items() if owner == side]

    def may_act(self, stack: Stack) -> bool:
        """Whether it is this stack's turn, and its kind's (Y6, Y15)."""
        return (
            stack.side == self.to_act
            and ORDER.index(stack.kind) >= ORDER.index(self.acting)
            and not self.has_entered(stack)
        )

    def hands_them_the_game(self, target: Stack, hits: int) -> bool:
        """Whether these hits would leave the target's side with all it has in the Base (Y16)."""
        entered = self.entered(target.side)
        return entered > 0 and self.pieces(target.side) - entered == target.count <= hits
