"""The sides, the kinds of unit (T4, T5) and the labels on their counters."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from instantwar.games.tank.board import Costs
from instantwar.games.tank.state import Posting

COMMONS, LIBERATION = SIDES = ("commons", "liberation")
MARCH, PATROL, CHASE, TAKE = ORDERS = ("march", "patrol", "chase", "take")
GREEN, SEASONED, ELITE = RANKS = ("green", "seasoned", "elite")
KILLS_FOR = {SEASONED: 3, ELITE: 7}  # M17
SIGHT = 3  # M13

_NUMERALS = "123456789" + ascii_uppercase


def enemy_of(side: str) -> str:
    return LIBERATION if side == COMMONS else COMMONS


def rank(kills: int) -> str:
    return (
        ELITE if kills >= KILLS_FOR[ELITE] else SEASONED if kills >= KILLS_FOR[SEASONED] else GREEN
    )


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
    min_range: int = 1  # M9
    move_or_fire: bool = False
    sight: int = SIGHT
    value: int = 1  # to the enemy that kills it (M3)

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
    target: str = ""  # the hex that it is to take (M8)
    name: str = ""
    kills: int = 0  # before this battle. Its rank is the same throughout
    arrives: int = 0  # the turn in which it comes (M5)
    awaits: int | None = None  # or the objective that must change hands first

    @property
    def rank(self) -> str:
        return rank(self.kills)

    @property
    def is_reinforcement(self) -> bool:
        return bool(self.arrives) or self.awaits is not None

    @property
    def posting(self) -> Posting:
        return Posting(self.start, self.order, self.radius, self.target)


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
        COMMONS: Kind("truck", "A", "o-=-o", 7, 7, 40, 1, _WHEELS, sight=SIGHT + 1),
        LIBERATION: Kind("truck", "A", "o-=-o", 8, 6, 40, 1, _WHEELS, sight=SIGHT + 1),
    },
    "amphibian": {
        COMMONS: Kind("amphibian", "M", "o~~~o", 7, 4, 30, 1, _FLOATS),
        LIBERATION: Kind("amphibian", "M", "o~~~o", 6, 5, 30, 1, _FLOATS),
    },
    "infantry": dict.fromkeys(SIDES, Kind("infantry", "I", "|>X<|", 4, 2, 10, 1, _BOOTS, True)),
}


def labelled(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """The same units, each with its label."""
    free = {
        side: iter(labels([unit.kind.letter for unit in units if unit.side == side]))
        for side in SIDES
    }
    cases = {COMMONS: str.upper, LIBERATION: str.lower}
    return tuple(replace(unit, label=cases[unit.side](next(free[unit.side]))) for unit in units)


def labels(letters: Sequence[str]) -> list[str]:
    """A different label for each of one side's units, given the letters of their kinds.

    Tanks run from T1 to T9 and on from TA to TZ. Any more borrow a letter that no kind uses.
    """
    free = {letter: [letter + numeral for numeral in _NUMERALS] for letter in ascii_uppercase}
    own = [free[letter].pop(0) if free[letter] else "" for letter in letters]
    lenders = sorted(free, key=lambda letter: (letter in letters, letter in "TAMI"))
    spare = (label for letter in lenders for label in free[letter])
    return [label or next(spare) for label in own]
