"""Where a kind of unit can go on this map and what it can fire on, remembered once worked out."""

from collections.abc import Callable, Set
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush

from instantwar.games.tank.board import Ground
from instantwar.games.tank.bots.masks import Masks
from instantwar.games.tank.units import Kind

# In tenths. No plan uses more of a movement factor, so a scenario cannot make thinking endless.
LONGEST_STRIDE = 80
# The cost of a closed hex on the way to the enemy: any way round is cheaper.
_BARRIER = 100_000

WaysIn = Callable[[str], list[tuple[str, int]]]


class Reach:
    """Where a unit can stand this turn, and what it can fire on from there."""

    def __init__(self, masks: Masks, costs: dict[str, int], kind: Kind) -> None:
        self.costs = costs  # by hex, its own first
        self._masks = masks
        self._kind = kind

    @cached_property
    def posts(self) -> int:
        """Those of the hexes from which it could fire."""
        if self._kind.move_or_fire:
            return self._masks.bit(next(iter(self.costs)))
        return self._masks.of(self.costs)

    @cached_property
    def zone(self) -> int:
        """The hexes within range of any of them."""
        posts, kind, spread = self.posts, self._kind, self._masks.spread
        blind = spread(posts, kind.min_range - 1) if kind.min_range > 1 == posts.bit_count() else 0
        return spread(posts, kind.range) & ~blind

    @cached_property
    def overlooked(self) -> int:
        """The part of the zone on which it can fire from above."""
        return self._masks.below(self.posts, self._kind.range) & self.zone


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


class Movement:
    """Shared by the kinds that move and reach alike. Its caches alter no answer."""

    def __init__(self, ground: Ground, masks: Masks, kind: Kind) -> None:
        self.kind = kind
        self.masks = masks
        self.stride = max(1, min(kind.move, LONGEST_STRIDE))
        self._ground = ground
        self._steps = ground.steps(kind.costs)
        self._ways_in = cache(self._entries)
        self.approach = lru_cache(maxsize=6)(self._approach)
        self.way = lru_cache(maxsize=16)(self._way)
        self.ring = lru_cache(maxsize=500)(self._ring)
        self.open_reach = lru_cache(maxsize=400)(self._flood)  # with nobody in its way
        self._reach = lru_cache(maxsize=100)(self._flood)

    def reach(self, start: str, occupied: Set[str], stops: Set[str] = frozenset()) -> Reach:
        """Only the units and zones that are in the way make this differ from an earlier answer."""
        free = self.open_reach(start).costs.keys() - {start}
        blocked, stopped = frozenset(free & occupied), frozenset(free & stops)
        return (
            self._reach(start, blocked, stopped) if blocked or stopped else self.open_reach(start)
        )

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

    def standing(self, start: str) -> Reach:
        """The reach of a unit that has moved."""
        return Reach(self.masks, {start: 0}, self.kind)

    def _ring(self, cell: str) -> int:
        """The hexes within its range of one, which are also those from which it can fire on it."""
        return self.standing(cell).zone

    def _flood(
        self, start: str, blocked: frozenset[str] = frozenset(), stops: frozenset[str] = frozenset()
    ) -> Reach:
        costs = self._steps.reach(start, min(self.kind.move, LONGEST_STRIDE), blocked, stops)
        return Reach(self.masks, {start: 0} | costs, self.kind)

    def _approach(self, targets: tuple[str, ...], radius: int) -> Approach:
        """The cost of coming within `radius` of one of `targets`."""
        spread = self._ground.spread
        posts = spread(targets, radius) - spread(targets, self.kind.min_range - 1)
        return Approach(self._goals(posts or set(targets)), self._ways_in)

    def _way(self, cells: tuple[str, ...], shunned: int = 0) -> Approach:
        """The cost of the way to one of `cells`, on which a `shunned` hex counts for more."""

        def ways_in(cell: str) -> list[tuple[str, int]]:
            toll = self.stride // 2 if shunned & self.masks.bit(cell) else 0
            return [(other, cost + toll) for other, cost in self._ways_in(cell)]

        return Approach(self._goals(set(cells)), ways_in if shunned else self._ways_in)

    def _goals(self, cells: set[str]) -> dict[str, int]:
        return {cell: 0 if self._steps.is_open(cell) else _BARRIER for cell in cells}

    def _entries(self, cell: str) -> list[tuple[str, int]]:
        """Each neighbour, with the cost of the step from it: never more than a turn's (T9)."""
        return [
            (other, min(step, self.stride) if step is not None else _BARRIER)
            for other in self._ground.neighbours(cell)
            for step in [dict(self._steps[other]).get(cell)]
        ]
