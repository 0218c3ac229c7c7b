"""What each kind of unit can do on this map, worked out once and remembered."""

from collections import Counter
from collections.abc import Callable, Set
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from instantwar.games.tank.board import FOREST, TOWN
from instantwar.games.tank.bots.masks import Masks
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import Piece
from instantwar.games.tank.units import RANKS, SIDES, Kind, Unit

# In tenths. No plan uses more of a movement factor, so a scenario cannot make thinking endless.
LONGEST_STRIDE = 80
# The cost of a closed hex on the way to the enemy: any way round is cheaper.
_BARRIER = 100_000
_RANK = 0.25  # what each adds to a unit's might
_USUAL_SPAN = 5  # hexes at which a tank or a truck can strike
_KINDS_WEIGHED = 8  # of the enemy's, the commonest first

WaysIn = Callable[[str], list[tuple[str, int]]]


class Shot(NamedTuple):
    """The chances of one attack."""

    kill: float  # on a unit in good order
    disperse: float
    finish: float  # of killing one that is dispersed


class Shelter(NamedTuple):
    """All but height that a target's place does to the die."""

    terrain: str = ""  # a town or forest; empty for any other
    dug_in: bool = False


OPEN = Shelter()
SHELTERS = {terrain: Shelter(terrain) for terrain in (TOWN, FOREST)}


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


class Arm:
    """One side's units of one kind and rank. Its caches alter no answer."""

    def __init__(self, rules: TankRules, masks: Masks, unit: int, might: float) -> None:
        self.unit = unit  # any one of them
        self.kind = kind = rules.units[unit].kind
        self.might = might  # its worth in a fight, where the battle's strongest has 1
        # Against this enemy's kinds on this table: what it deals, and its worth in all.
        self.fire = self.edge = might
        self.stride = max(1, min(kind.move, LONGEST_STRIDE))
        self.lunge = 0 if kind.move_or_fire else self.stride  # how far it can go and still fire
        self.exits = rules.exits[unit]
        self.masks = masks
        self._rules = rules
        self._ground = rules.ground
        self._steps = rules.steps[unit]
        self._ways_in = cache(self._entries)
        self.shot = cache(self._shot)
        self.approach = lru_cache(maxsize=12)(self._approach)
        self.way = lru_cache(maxsize=16)(self._way)
        self.standing = lru_cache(maxsize=600)(self._standing)
        self.open_reach = lru_cache(maxsize=600)(self._flood)  # with nobody in its way
        self._reach = lru_cache(maxsize=400)(self._flood)
        self._free = lru_cache(maxsize=200)(self._unblocked)

    def reach(self, start: str, occupied: Set[str], stops: Set[str] = frozenset()) -> Reach:
        """Only the units and zones that are in the way make this differ from an earlier answer."""
        free = self._free(start)
        blocked, stopped = free & occupied, free & stops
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

    def _standing(self, start: str) -> Reach:
        """The reach of a unit that has moved."""
        return Reach(self.masks, {start: 0}, self.kind)

    def _unblocked(self, start: str) -> frozenset[str]:
        return frozenset(self.open_reach(start).costs) - {start}

    def _flood(
        self, start: str, blocked: frozenset[str] = frozenset(), stops: frozenset[str] = frozenset()
    ) -> Reach:
        costs = self._steps.reach(start, min(self.kind.move, LONGEST_STRIDE), blocked, stops)
        return Reach(self.masks, {start: 0} | costs, self.kind)

    def _shot(self, target: "Arm", higher: bool, shelter: Shelter) -> Shot | None:
        kind, terrain = self.kind, self._ground.terrain
        # The rules want a hex, and any one with this shelter will do.
        forest = shelter.terrain == FOREST
        cell = next((cell for cell in terrain if (terrain[cell] == FOREST) == forest), "0101")
        more = self._rules.modifiers(self.unit, Piece(target.unit, cell, dug_in=shelter.dug_in))
        town, odds = shelter.terrain == TOWN, self._rules.scenario.table.odds
        fresh, shaken = (
            odds(kind.attack, target.kind.defence, higher, dispersed, town, kind.infantry, more)
            for dispersed in (False, True)
        )
        if fresh is None or shaken is None or not kind.range:
            return None
        return Shot(fresh.kill, fresh.disperse, shaken.kill)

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


@lru_cache(maxsize=2)
def arms_of(rules: TankRules) -> tuple[Arm, ...]:
    """The arm of each unit, shared by the opponents in one battle."""
    alike = [(unit.side, unit.kind, unit.rank) for unit in rules.units]
    samples = {key: number for number, key in enumerate(alike)}
    greatest = max(map(_might, rules.units)) or 1.0
    masks = Masks(rules.ground)
    arms = {
        key: Arm(rules, masks, number, _might(rules.units[number]) / greatest)
        for key, number in samples.items()
    }
    _match_up([Counter(arms[key] for key in alike if key[0] == side) for side in SIDES])
    return tuple(arms[key] for key in alike)


def _might(unit: Unit) -> float:
    kind = unit.kind
    return sqrt(kind.attack * kind.defence * sqrt(kind.range)) * (
        1 + _RANK * RANKS.index(unit.rank)
    )


def _match_up(armies: list[Counter[Arm]]) -> None:
    """Odds round down, so a factor is worth only the columns that it reaches against this enemy."""

    def harm(one: Arm, other: Arm) -> float:
        shot = one.shot(other, False, OPEN)
        return shot.kill + shot.disperse * shot.finish + shot.disperse / 4 if shot else 0.0

    fires, edges = {}, {}
    for own, enemy in armies, armies[::-1]:
        foes, counts = zip(*enemy.most_common(_KINDS_WEIGHED), strict=True)
        for arm in own:
            span = min(1.0, (arm.lunge / 10 + arm.kind.range) / _USUAL_SPAN)
            fires[arm] = sqrt(span) * fmean([harm(arm, foe) for foe in foes], counts)
            taken = fmean([harm(foe, arm) for foe in foes], counts)
            edges[arm] = fires[arm] / sqrt(taken + 0.1) * min(2, arm.kind.range) ** 0.25
    most_fire, most_edge = max(fires.values()) or 1, max(edges.values()) or 1
    for arm in fires:
        arm.fire, arm.edge = fires[arm] / most_fire, edges[arm] / most_edge
