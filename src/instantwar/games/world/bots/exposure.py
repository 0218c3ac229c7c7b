"""What the enemy could destroy surely and cheaply, if it came with everything.

The general's network learnt against opponents who miss such prey, and a person would not.
"""

from collections.abc import Iterator

from instantwar.games.world.bots.forecast import (
    COSTS,
    INDEX,
    INF,
    Army,
    at_cost,
    forecast,
    minus,
    price_of,
    ramp,
)
from instantwar.games.world.bots.position import Position, army_of
from instantwar.games.world.bots.reach import Reach, Wave, turns_until

SURE = 0.85  # the odds at which a force is exposed, if it can be had for under half its price
ODDS_DOUBT, PRICE_DOUBT = 0.2, 0.12  # by which each may be missed, and count for a part


class Exposure:
    """The enemy's reach is that in `position`, whatever garrisons are tried."""

    def __init__(self, position: Position) -> None:
        self._position, self._doctrine = position.copy(), position.doctrine
        self._position.doctrine = position.doctrine._replace(sea_muster=1.0)
        self._reach = Reach(self._position)
        self._waves: dict[str, tuple[Wave, ...]] = {}
        self._fears: dict[tuple[str, Army], float] = {}

    def degree(self, area: str, garrison: Army) -> float:
        """From 0, for a garrison that is safe or dear to attack, to 1."""
        return max((degree for _, degree in self._degrees(area, garrison)), default=0.0)

    def fear(self, area: str, garrison: Army) -> float:
        """In IPC."""
        if (fear := self._fears.get((area, garrison))) is None:
            degrees = self._degrees(area, garrison)
            fears = (degree * self._at_stake(area, garrison, enemy) for enemy, degree in degrees)
            fear = self._fears[area, garrison] = max(fears, default=0.0)
        return fear

    def _degrees(self, area: str, garrison: Army) -> Iterator[tuple[str, float]]:
        if not (price := price_of(garrison)):
            return
        if area not in self._waves:
            self._waves[area] = self._reach.all_out(area)
        position = self._position
        for power, army, shells in self._waves[area]:
            arms = at_cost(position.attacked_by[power])
            attack = forecast(army, garrison, arms, area in position.guns, shells)
            sure = _nearly(attack.win - SURE, ODDS_DOUBT)
            if degree := sure * _nearly(0.5 - attack.cost / price, PRICE_DOUBT):
                yield power, degree

    def _at_stake(self, area: str, garrison: Army, enemy: str) -> float:
        """An ally that moves before the enemy can look after its own units."""
        position, doctrine, me = self._position, self._doctrine, self._position.me
        leaving = army_of(
            stack
            for stack in position.state.units.get(area, ())
            if stack.power in position.friends and stack.kind in INDEX
            if 0 < turns_until(me, stack.power) < turns_until(me, enemy)
        )
        staying = minus(garrison, leaving)
        if position.board.areas[area].is_sea:
            burnt = doctrine.burnt if area in position.graveyards else 1.0
            return burnt * doctrine.exposed_ships * price_of(staying)
        infantry = COSTS[INF] * staying[INF]
        dear = doctrine.exposed_arms + doctrine.unscreened / (1 + garrison[INF])
        return doctrine.exposed_infantry * infantry + dear * (price_of(staying) - infantry)


def _nearly(margin: float, doubt: float) -> float:
    return ramp(1 + margin / doubt)
