"""What each kind of unit can do on this map, worked out once and remembered."""

from collections.abc import Callable, Set
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from math import sqrt
from typing import NamedTuple

from instantwar.games.tank.bots.masks import Masks
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.units import Kind

# In tenths. No plan uses more of a movement factor, so a scenario cannot make thinking endless.
LONGEST_STRIDE = 80
# The cost of a closed hex on the way to the enemy: any way round is cheaper.
_BARRIER = 100_000

WaysIn = Callable[[str], list[tuple[str, int]]]


class Shot(NamedTuple):
    """The chances of one attack."""

    kill: float  # on a unit in good order
    disperse: float
    finish: float  # of killing one that is dispersed


class Reach:
    """Where a unit can stand this turn, and what it can fire on from there."""

    def __init__(self, masks: Masks, costs: dict[str, int], gun_range: int) -> None:
        self.costs = costs  # by hex, its own first
        self._masks = masks
        self._range = gun_range

    @cached_property
    def posts(self) -> int:
        return self._masks.of(self.costs)

    @cached_property
    def zone(self) -> int:
        """The hexes within range of any of them."""
        return self._masks.spread(self.posts, self._range)

    @cached_property
    def overlooked(self) -> int:
        """The part of the zone on which it can fire from above."""
        return self._masks.below(self.posts, self._range)


class Approach(dict[str, int]):
    """From any hex, the cost of the way to the nearest goal. It searches no farther than asked."""

    def __init__(self, goals: dict[str, int], ways_in: WaysIn) -> None:
        self._best = goals
        self._frontier = sorted((cost, cell) for cell, cost in goals.items())
        self._ways_in = ways_in

    def __missing__(self, wanted: str) -> int:
        best, frontier, ways_in = self._best, self._frontier, self._ways_in
        while wanted not in self:
            spent, cell = heappop(frontier)
            if spent == best[cell]:
                self[cell] = spent
                for other, cost in ways_in(cell):
                    if other not in best or spent + cost < best[other]:
                        best[other] = spent + cost
                        heappush(frontier, (spent + cost, other))
        return self[wanted]


class Arm:
    """One kind of unit. Its caches alter no answer."""

    def __init__(self, rules: TankRules, masks: Masks, kind: Kind, might: float) -> None:
        self.kind = kind
        self.might = might  # its worth in a fight, where the battle's strongest has 1
        self.stride = max(1, min(kind.move, LONGEST_STRIDE))
        self._ground = rules.ground
        self._table = rules.scenario.table
        self._steps = rules.ground.steps(kind.costs)
        self.masks = masks
        self._ways_in = cache(self._entries)
        self.shot = lru_cache(maxsize=None)(self._shot)
        self.approach = lru_cache(maxsize=4)(self._approach)
        self.standing = lru_cache(maxsize=600)(self._standing)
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
        return Reach(self.masks, {start: 0}, self.kind.range)

    def _unblocked(self, start: str) -> frozenset[str]:
        return frozenset(self._reach(start, frozenset()).costs) - {start}

    def _flood(self, start: str, blocked: frozenset[str]) -> Reach:
        costs = self._steps.reach(start, min(self.kind.move, LONGEST_STRIDE), blocked)
        return Reach(self.masks, {start: 0} | costs, self.kind.range)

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

    def _approach(self, targets: tuple[str, ...]) -> Approach:
        """The cost of coming within range of one of `targets`."""
        posts = self._ground.spread(targets, self.kind.range).difference(targets)
        goals = {cell: 0 if self._steps.is_open(cell) else _BARRIER for cell in posts or targets}
        return Approach(goals, self._ways_in)

    def _entries(self, cell: str) -> list[tuple[str, int]]:
        """Each neighbour, with the cost of the step from it: never more than a turn's (T9)."""
        return [
            (other, min(step, self.stride) if step is not None else _BARRIER)
            for other in self._ground.neighbours(cell)
            for step in [dict(self._steps[other]).get(cell)]
        ]


@lru_cache(maxsize=2)
def arms_of(rules: TankRules) -> tuple[Arm, ...]:
    """The arm of each unit, shared by the opponents in one battle."""
    mights = {
        unit.kind: sqrt(unit.kind.attack * unit.kind.defence * sqrt(unit.kind.range))
        for unit in rules.units
    }
    greatest = max(mights.values()) or 1.0
    masks = Masks(rules.ground)
    arms = {kind: Arm(rules, masks, kind, might / greatest) for kind, might in mights.items()}
    return tuple(arms[unit.kind] for unit in rules.units)
