"""The pieces and dice of Headquarters, and all that changes in a game of it."""

from collections.abc import Mapping
from typing import Final, Literal

from msgspec import Struct

Side = Literal["south", "north"]
Kind = Literal["infantry", "tank", "artillery", "hq"]
Phase = Literal["setup", "choice", "march", "assault"]

SIDES: Final[tuple[Side, Side]] = ("south", "north")
ENEMY: Final[Mapping[Side, Side]] = {"south": "north", "north": "south"}

ARMY: Final[Mapping[Kind, int]] = {"hq": 1, "tank": 4, "artillery": 2, "infantry": 6}  # H2
KINDS: Final[Mapping[str, Kind]] = {kind: kind for kind in ARMY}
FIGHTERS: Final[tuple[Kind, ...]] = ("tank", "infantry", "artillery")  # each beats the next
PREY: Final[Mapping[Kind, tuple[Kind, ...]]] = {  # H11
    "tank": ("infantry", "tank"),
    "infantry": ("artillery", "infantry"),
    "artillery": ("tank", "artillery"),
    "hq": (),
}
NAMES: Final[Mapping[Kind, str]] = {**{kind: kind for kind in ARMY}, "hq": "headquarters"}
PLURALS: Final[Mapping[Kind, str]] = {**NAMES, "tank": "tanks"}

# H6
WHITE_DICE: Final = ((5, 5, 6, 6, 7, 7), (6, 6, 7, 7, 8, 8))
GREEN_DIE: Final = (1, 2, 2, 3, 3, 3)
RED_DIE: Final = (1, 2, 2, 2, 3, 3)
DICE: Final[Mapping[str, tuple[tuple[int, ...], ...]]] = {
    "march": WHITE_DICE,
    "assault": (GREEN_DIE, RED_DIE),
}

MOST_STEPS: Final = 3  # H7, for one piece in one turn
LONGEST_RANGE: Final = max(RED_DIE)


class Piece(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    side: Side
    kind: Kind
    at: str
    steps: int = 0  # taken in this turn

    def __str__(self) -> str:
        return f"{self.side.title()}'s {NAMES[self.kind]}"


class State(Struct, frozen=True, forbid_unknown_fields=True):
    pieces: tuple[Piece, ...]
    to_act: Side
    phase: Phase
    first: Side  # who begins each turn (H5)
    turn: int = 1
    dice: tuple[int, ...] = ()  # the two white dice, or the green and the red
    fired: bool = False  # this turn's shot has been taken
    quiet: int = 0  # turns of either side since the last one with a shot (H15)

    @property
    def steps_left(self) -> int:
        rolled = sum(self.dice if self.phase == "march" else self.dice[:1])
        return rolled - sum(piece.steps for piece in self.pieces)

    @property
    def shot_range(self) -> int:
        """How far a piece can shoot now: 0 if none can."""
        return self.dice[1] if self.phase == "assault" and not self.fired else 0

    def steps_for(self, piece: Piece) -> int:
        """How many steps a piece of the side to act can still take (H3, H7)."""
        return 0 if piece.kind == "hq" else min(MOST_STEPS - piece.steps, self.steps_left)

    def squares(self) -> dict[str, Piece]:
        return {piece.at: piece for piece in self.pieces}

    def army(self, side: Side) -> list[Piece]:
        """A side's pieces, without its headquarters."""
        return [piece for piece in self.pieces if piece.side == side and piece.kind != "hq"]

    def headquarters(self, side: Side) -> Piece | None:
        return next((p for p in self.pieces if p.kind == "hq" and p.side == side), None)

    def count(self, side: Side, kind: Kind) -> int:
        return sum(piece.kind == kind and piece.side == side for piece in self.pieces)

    def unplaced(self, side: Side) -> dict[Kind, int]:
        """What a side has yet to set up."""
        left = {kind: number - self.count(side, kind) for kind, number in ARMY.items()}
        return {kind: number for kind, number in left.items() if number > 0}
