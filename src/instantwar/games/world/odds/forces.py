"""One side of a battle as the odds see it: groups of like units, in the order they are lost."""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import exp, lgamma, log, prod
from typing import NamedTuple

from instantwar.games.world.units import (
    AIR,
    BATTLESHIP,
    KINDS,
    LAND,
    SEA,
    SUBMARINE,
    attack_of,
    defence_of,
    dice_of,
)

Counts = tuple[int, ...]  # how many of each group are left
Cases = tuple[tuple[Counts, float], ...]  # each with its chance, and those sum to 1
Volley = tuple[tuple[int, int], ...]  # (the value needed, how many dice need it)


class Group(NamedTuple):
    """Units that fight alike. One without a kind stands for battleships' spare hits (W89)."""

    kind: str
    number: int
    value: int
    cost: float
    domain: str
    dice: int = 1


def group_of(kind: str, number: int, technologies: Container[str], attacking: bool) -> Group:
    cost, domain = KINDS[kind].cost, KINDS[kind].domain
    if attacking:
        value, dice = attack_of(kind, technologies), dice_of(kind, technologies)
        return Group(kind, number, value, cost, domain, dice)
    return Group(kind, number, defence_of(kind, technologies), cost, domain)


def line_up(
    groups: Iterable[Group],
    *,
    keep_land: bool = False,
    two_hit: bool = False,
    low_luck: bool = False,
) -> "Force":
    """Groups in the order of W41, with spare hits put first and a kept land unit last."""
    line = [group for group in groups if group.number]
    land = [index for index, group in enumerate(line) if group.domain == LAND]
    if keep_land and land:
        last = line[land[-1]]
        line[land[-1]] = last._replace(number=last.number - 1)
        line.append(last._replace(number=1))
    if two_hit:
        line.insert(0, spare_hits(sum(group.number for group in line if group.kind == BATTLESHIP)))
    return Force(tuple(group for group in line if group.number), low_luck)


def spare_hits(number: int) -> Group:
    return Group("", number, 0, 0, SEA)


def rolled(volley: Iterable[tuple[int, int]], low_luck: bool) -> Volley:
    """With low luck: a die that cannot miss for every 6 of its strength, and one for the rest."""
    if not low_luck:
        return tuple(volley)
    sure, rest = divmod(sum(value * dice for value, dice in volley), 6)
    return ((6, sure),) * (sure > 0) + ((rest, 1),) * (rest > 0)


def bombardment(battleships: int, low_luck: bool) -> Volley:
    return rolled([(KINDS[BATTLESHIP].attack, battleships)], low_luck) if battleships else ()


def flak(aircraft: int, low_luck: bool) -> Volley:
    return rolled([(1, aircraft)], low_luck)  # W45


def flak_chances(aircraft: int, low_luck: bool) -> tuple[float, ...]:
    return hit_chances(flak(aircraft, low_luck))


class Force(NamedTuple):
    groups: tuple[Group, ...]
    low_luck: bool = False

    @property
    def whole(self) -> Counts:
        return tuple(group.number for group in self.groups)

    def after(self, counts: Counts, hits: int, *, torpedoes: bool = False) -> Counts:
        """What is left once the hits are taken. A submarine's fall on ships alone (W40)."""
        left = list(counts)
        for index, group in enumerate(self.groups):
            if torpedoes and group.domain != SEA:
                continue
            if hits <= left[index]:
                left[index] -= hits
                break
            hits -= left[index]
            left[index] = 0
        return tuple(left)

    def volleys(self, counts: Counts) -> tuple[Volley, Volley]:
        """The dice of the submarines, and those of everything else."""
        torpedoes: list[tuple[int, int]] = []
        guns: list[tuple[int, int]] = []
        for group, number in zip(self.groups, counts, strict=True):
            if number and group.value:
                dice = (group.value, number * group.dice)
                (torpedoes if group.kind == SUBMARINE else guns).append(dice)
        return rolled(torpedoes, self.low_luck), rolled(guns, self.low_luck)

    def land_units(self, counts: Counts) -> int:
        return sum(n for g, n in zip(self.groups, counts, strict=True) if g.domain == LAND)

    def has_land_unit(self, counts: Counts) -> bool:
        return self.land_units(counts) > 0

    def under_flak(self, counts: Counts) -> Iterator[tuple[Counts, float]]:
        """Each force that may come through AA fire, with its chance."""
        fates = [
            [(number - n, p) for n, p in enumerate(flak_chances(number, self.low_luck)) if p]
            if group.domain == AIR
            else [(number, 1.0)]
            for group, number in zip(self.groups, counts, strict=True)
        ]
        for fate in product(*fates):
            yield tuple(left for left, _ in fate), prod(chance for _, chance in fate)


class Matchup(NamedTuple):
    """A battle about to be fought."""

    attacker: Force
    defender: Force
    flak: bool = False
    bombard: Volley = ()
    # Who gets there, with what chance, where a sea battle may sink some of a landing (W54).
    arrivals: Cases = ()
    # Who is there to meet them, where another power has attacked already.
    garrisons: Cases = ()
    rough: bool = False  # only whole points will be shown

    def starts(self) -> Cases:
        return self.arrivals or ((self.attacker.whole, 1.0),)

    def defences(self) -> Cases:
        return self.garrisons or ((self.defender.whole, 1.0),)


# The chance of each way that a battle can end: what is left of the attacker and the defender.
Endings = dict[tuple[Counts, Counts], float]


@lru_cache(maxsize=1024)
def binomial(dice: int, chance: float) -> tuple[float, ...]:
    """By logarithms, since the plain product overflows at about a thousand dice."""
    if not chance:
        return (1.0,)
    if chance == 1:
        return (0.0,) * dice + (1.0,)
    hit, miss, orders = log(chance), log(1 - chance), lgamma(dice + 1)
    return tuple(
        exp(orders - lgamma(k + 1) - lgamma(dice - k + 1) + k * hit + (dice - k) * miss)
        for k in range(dice + 1)
    )


@lru_cache(maxsize=4096)
def hit_chances(volley: Volley) -> tuple[float, ...]:
    """The chance of no hit, of one, of two, and so on."""
    if not volley:
        return (1.0,)
    (value, dice), rest = volley[0], hit_chances(volley[1:])
    total = [0.0] * (dice + len(rest))
    for hits, chance in enumerate(binomial(dice, value / 6)):
        for index, other in enumerate(rest, hits):
            total[index] += chance * other
    return tuple(total)
