"""The sides, the kinds of unit (T4, T5) and the labels on their counters."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec import Struct

from instantwar.games.tank.board import Costs

COMMONS, LIBERATION = SIDES = ("commons", "liberation")
MARCH, PATROL, CHASE = ORDERS = ("march", "patrol", "chase")

_NUMERALS = "123456789" + ascii_uppercase


def enemy_of(side: str) -> str:
    return LIBERATION if side == COMMONS else COMMONS


class Kind(Struct, frozen=True):
    """What is printed on a counter."""

    id: str
    letter: str
    symbol: str
    attack: int
    defence: int
    move: int  # in tenths of a point
    range: int
    costs: Costs
    infantry: bool = False  # for T14

    @property
    def name(self) -> str:
        return self.id.replace("_", " ")


class Unit(Struct, frozen=True):
    """A platoon as the scenario gives it. What becomes of it is in the state's `Piece`."""

    label: str  # upper case for the Commons, lower for the Liberation
    side: str
    kind: Kind  # with any factors of its own
    start: str
    dispersed: bool = False  # at the start
    order: str = MARCH  # T27
    radius: int = 0


def _costs(forest: int, swamp: int, paved: int, dirt: int, river: int | None = None) -> Costs:
    costs = {"field": 10, "brown_field": 10, "forest": forest, "swamp": swamp, "dirt_road": dirt}
    costs |= {"road": paved, "bridge": paved, "town": paved}
    return tuple(sorted((costs | {"river": river} if river else costs).items()))


_TRACKS = _costs(forest=20, swamp=20, paved=5, dirt=10)
_WHEELS = _costs(forest=20, swamp=30, paved=5, dirt=5)
_FLOATS = _costs(forest=20, swamp=30, paved=5, dirt=5, river=20)
_BOOTS = _costs(forest=10, swamp=20, paved=2, dirt=2)

KINDS = {
    "tank": {
        COMMONS: Kind("tank", "T", "(ooo)", 12, 8, 30, 2, _TRACKS),
        LIBERATION: Kind("tank", "T", "(ooo)", 11, 9, 30, 2, _TRACKS),
    },
    "truck": {
        COMMONS: Kind("truck", "A", "o-=-o", 7, 7, 40, 1, _WHEELS),
        LIBERATION: Kind("truck", "A", "o-=-o", 8, 6, 40, 1, _WHEELS),
    },
    "amphibian": {
        COMMONS: Kind("amphibian", "M", "o~~~o", 7, 4, 30, 1, _FLOATS),
        LIBERATION: Kind("amphibian", "M", "o~~~o", 6, 5, 30, 1, _FLOATS),
    },
    "infantry": dict.fromkeys(SIDES, Kind("infantry", "I", "|>X<|", 4, 2, 10, 1, _BOOTS, True)),
}


def labels(letters: Sequence[str]) -> list[str]:
    """A different label for each of one side's units, given the letters of their kinds.

    Tanks run from T1 to T9 and on from TA to TZ. Any more borrow a letter that no kind uses.
    """
    free = {letter: [letter + numeral for numeral in _NUMERALS] for letter in ascii_uppercase}
    own = [free[letter].pop(0) if free[letter] else "" for letter in letters]
    lenders = sorted(free, key=lambda letter: (letter in letters, letter in "TAMI"))
    spare = (label for letter in lenders for label in free[letter])
    return [label or next(spare) for label in own]
