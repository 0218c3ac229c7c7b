"""What each kind of unit can do on this map, worked out once and remembered."""

from collections.abc import Iterable, Set
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from math import sqrt
from typing import NamedTuple

from instantwar.games.tank.board import Ground
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.units import Kind

# In tenths. No plan uses more of a movement factor, so a scenario cannot make thinking endless.
LONGEST_STRIDE = 80
# The cost of a closed hex on the way to the enemy: any way round is cheaper.
_BARRIER = 100_000


class Shot(NamedTuple):
    """The chances of one attack."""

    kill: float  # on a unit in good order
    disperse: float
    finish: float  # of killing one that is dispersed


class Reach:
    """Where a unit can stand this turn, and what it can fire on from there."""

    def __init__(self, ground: Ground, costs: dict[str, int], gun_range: int) -> None:
        self.costs = costs  # by hex, its own first
        self._ground = ground
        self._range = gun_range

    @cached_property
    def zone(self) -> frozenset[str]:
        """The hexes within range of any of them."""
        return frozenset(surroundings(self._ground, self.costs, self._range))

    @cached_property
    def overlooked(self) -> frozenset[str]:
        """The part of the zone on which it can fire from above."""
        altitude = self._ground.altitude
        found: list[str] = []
        for level in 2, 3:
            posts = [cell for cell in self.costs if altitude[cell] == level]
            below = surroundings(self._ground, posts, self._range)
            found += [cell for cell in below if altitude[cell] < level]
        return frozenset(found)


def surroundings(ground: Ground, cells: Iterable[str], radius: int) -> set[str]:
    """The hexes at most `radius` steps from any of `cells`."""
    found = set(cells)
    rim = found
    for _ in range(radius):
        rim = set().union(*map(ground.neighbours, rim)) - found
        found |= rim
    return found


class Arm:
    """One kind of unit. Its caches alter no answer."""

    def __init__(self, rules: TankRules, kind: Kind, might: float) -> None:
        self.kind = kind
        self.might = might  # its worth in a fight, where the battle's strongest has 1
        self.stride = max(1, min(kind.move, LONGEST_STRIDE))
        self._ground = rules.ground
        self._table = rules.scenario.table
        self._steps = rules.ground.steps(kind.costs)
        self._entries: dict[str, list[tuple[str, int]]] = {}
        self.shot = lru_cache(maxsize=None)(self._shot)
        self.approach = lru_cache(maxsize=4)(self._approach)
        self.standing = lru_cache(maxsize=100)(self._standing)
        self._reach = lru_cache(maxsize=400)(self._flood)
        self._free = lru_cache(maxsize=200)(self._unblocked)

    def reach(self, start: str, occupied: Set[str]) -> Reach:
        """Only the units that are in the way make this differ from an earlier answer."""
        return self._reach(start, self._free(start) & occupied)

    def route(self, reach: Reach, goal: str) -> list[str]:
        """A cheapest way to `goal`, from it back to the first step."""
        costs, way = reach.costs, [goal]
        while costs[way[-1]]:
            here = way[-1]
            ways_in = self._ways_in(here)
            way.append(min((costs[c] + cost, costs[c], c) for c, cost in ways_in if c in costs)[2])
            if costs[way[-1]] >= costs[here]:
                break
        return way[:-1]

    def _standing(self, start: str) -> Reach:
        """The reach of a unit that has moved."""
        return Reach(self._ground, {start: 0}, self.kind.range)

    def _unblocked(self, start: str) -> frozenset[str]:
        return frozenset(self._reach(start, frozenset()).costs) - {start}

    def _flood(self, start: str, blocked: frozenset[str]) -> Reach:
        costs = self._steps.reach(start, min(self.kind.move, LONGEST_STRIDE), blocked)
        return Reach(self._ground, {start: 0} | costs, self.kind.range)

    def _shot(self, target: "Arm", higher: bool, town: bool) -> Shot | None:
        fresh, shaken = (
            self._table.odds(
                self.kind.attack, target.kind.defence, higher, dispersed, town, self.kind.infantry
            )
            for dispersed in (False, True)
        )
        if fresh is None or shaken is None or not self.kind.range:
            return None
        return Shot(fresh.kill, fresh.disperse, shaken.kill)

    def _approach(self, targets: tuple[str, ...]) -> dict[str, int]:
        """From every hex, the cost of coming within range of one of `targets`."""
        posts = surroundings(self._ground, targets, self.kind.range).difference(targets)
        costs = {cell: 0 if self._steps.is_open(cell) else _BARRIER for cell in posts or targets}
        frontier = sorted((cost, cell) for cell, cost in costs.items())
        entries = self._entries
        while frontier:
            spent, cell = heappop(frontier)
            if spent == costs[cell]:
                for other, cost in entries.get(cell) or self._ways_in(cell):
                    if other not in costs or spent + cost < costs[other]:
                        costs[other] = spent + cost
                        heappush(frontier, (spent + cost, other))
        return costs

    def _ways_in(self, cell: str) -> list[tuple[str, int]]:
        """Each neighbour, with the cost of the step from it: never more than a turn's (T9)."""
        if cell not in self._entries:
            self._entries[cell] = [
                (other, min(step, self.stride) if step is not None else _BARRIER)
                for other in self._ground.neighbours(cell)
                for step in [dict(self._steps[other]).get(cell)]
            ]
        return self._entries[cell]


@lru_cache(maxsize=2)
def arms_of(rules: TankRules) -> tuple[Arm, ...]:
    """The arm of each unit, shared by the opponents in one battle."""
    mights = {
        unit.kind: sqrt(unit.kind.attack * unit.kind.defence * sqrt(unit.kind.range))
        for unit in rules.units
    }
    greatest = max(mights.values()) or 1.0
    arms = {kind: Arm(rules, kind, might / greatest) for kind, might in mights.items()}
    return tuple(arms[unit.kind] for unit in rules.units)
