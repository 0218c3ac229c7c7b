"""An attack, and what it is worth at each size that its target can be attacked with."""

from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from instantwar.games.world.bots.forecast import (
    ARM,
    BMB,
    INF,
    NOBODY,
    TRN,
    Army,
    Forecast,
    after_hits,
    plus,
    with_more,
)
from instantwar.games.world.bots.muster import Pick, Wings

if TYPE_CHECKING:
    from instantwar.games.world.bots.attacks import Offensive


class Attack(NamedTuple):
    target: str
    picks: tuple[Pick, ...]
    army: Army
    outlook: Forecast
    value: float  # with the counter-attack reckoned in
    gain: float  # of the battle alone
    first: "Attack | None" = None  # the sea battle that clears the way for a landing
    wears: bool = False  # it is expected to fail, and to leave the rest to an ally
    back: str = ""  # where one armour ends, after a blitz through the empty target (W18)


class Scales:
    """The value of sending the first so many of each wing."""

    def __init__(
        self, plan: "Offensive", target: str, wings: Wings, zone: str, odds: float, thrift: float
    ) -> None:
        self._plan, self._target, self._wings, self._odds = plan, target, wings, odds
        self._base, self._shells = plan.engaged(target), plan.shells(zone)
        self._armies = [
            list(
                accumulate(wing, lambda army, p: with_more(army, p.kind, p.number), initial=NOBODY)
            )
            for wing in wings
        ]
        self._costs = [
            list(
                accumulate(
                    (p.cost + thrift * plan.hire[p.kind] * p.number for p in wing), initial=0.0
                )
            )
            for wing in wings
        ]
        self._guards = [list(accumulate(map(plan.from_home, wing), initial=0)) for wing in wings]
        self._known: dict[tuple[int, ...], tuple[float, float, Army, Forecast]] = {}

    def value(self, sizes: tuple[int, ...]) -> float:
        if sizes not in self._known:
            foot, horse, air = sizes
            armies, costs = self._armies, self._costs
            army = plus(plus(armies[0][foot], armies[1][horse]), plus(armies[2][air], self._base))
            outlook, gain, exposed = self._plan.weigh(self._target, army, self._shells)
            value = gain - exposed - costs[0][foot] - costs[1][horse] - costs[2][air]
            value -= self._plan.weakening(
                self._target, self._guards[0][foot] + self._guards[1][horse]
            )
            value -= 200 * max(0.0, self._plan.odds_needed(army, self._odds) - outlook.win)
            self._known[sizes] = (value, gain, army, outlook)
        return self._known[sizes][0]

    def attack(self, sizes: tuple[int, ...]) -> Attack:
        self.value(sizes)
        value, gain, army, outlook = self._known[sizes]
        picks = (
            pick for wing, size in zip(self._wings, sizes, strict=True) for pick in wing[:size]
        )
        return Attack(self._target, tuple(picks), army, outlook, value, gain)


def nearby(sizes: tuple[int, ...], limits: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for wing, (size, limit) in enumerate(zip(sizes, limits, strict=True)):
        step = 1 + size // 6
        for other in (max(0, size - step), min(limit, size + step)):
            yield (*sizes[:wing], other, *sizes[wing + 1 :])


def survivors(army: Army, outlook: Forecast) -> Army:
    """The troops or ships that hold the field after a win."""
    left = after_hits(army, round(outlook.hits))
    if not (army[INF] or army[ARM]):
        return (*left[: TRN + 2], 0, 0, *left[BMB + 1 :])
    return (*left[:2], *NOBODY[2:]) if left[INF] or left[ARM] else (1, *NOBODY[1:])
