"""All of a battle at one decision: who is where, what each unit is for, and where the enemy is."""

from functools import cache, cached_property
from random import Random
from statistics import fmean

from instantwar.core.hexes import distance, hex_id
from instantwar.games.tank.board import TOWN
from instantwar.games.tank.bots.arms import Arm, arms_of
from instantwar.games.tank.bots.goals import Errand, Mission
from instantwar.games.tank.bots.movement import Approach
from instantwar.games.tank.bots.platoons import Platoon, centre, muster
from instantwar.games.tank.bots.stance import stance_of
from instantwar.games.tank.bots.tasks import Allotment, Task
from instantwar.games.tank.bots.weights import Weights
from instantwar.games.tank.rules import TankRules, fog, moving
from instantwar.games.tank.state import State

DISPERSAL = 0.35  # the share of a kill that dispersal is worth to whoever picks a target
_FOCUS = 1  # an army marches on the nearest enemy, and those so many hexes farther
_WORTH_A_MARCH = 0.1  # the least promise of a shot
_WING = 3  # hexes, within which foes stand together
# In sixths of the map: where an army that knows of no enemy looks for one, in turn.
_SEARCH = (3, 3), (5, 3), (5, 1), (5, 5), (3, 5), (1, 3), (1, 1), (1, 5), (3, 1)


class Front:
    def __init__(
        self, rules: TankRules, view: State, seat: str, weights: Weights, rng: Random
    ) -> None:
        self.rules, self.view, self.seat, self.weights = rules, view, seat, weights
        self.stance = stance = stance_of(rules, view, seat, weights)
        self.masks = arms_of(rules)[0].masks
        self.friends, self.foes = sides = muster(rules, view, seat, stance, weights)
        self.mission = Mission(rules, view, seat, stance, weights, sides)
        self.tasks: dict[Platoon, Task] = {}  # a unit that has none goes after the enemy
        if self.mission.goals or any(each.arm.exits for each in self.friends):
            self.tasks = Allotment(self.mission, stance, weights, sides, arms_of(rules)).tasks()
            self.stance = stance._replace(caution=stance.caution * self._nerve())
        self.occupied = frozenset(piece.at for piece in view.pieces)
        self.stops = frozenset(moving.zone(rules.scenario, seat, view.pieces))
        # In the reply, enemies can step out of each other's way, and so may friends yet to move.
        planted = [each.at for each in self.friends if not each.piece.may_move]
        self.planted = frozenset(planted + [each.at for each in self.foes if each.piece.dispersed])
        around = rules.ground.neighbours
        self.held_up = frozenset(c for at in planted if rules.scenario.zones for c in around(at))
        self.whims = None
        if weights.whim and view.turn <= 1:
            self.whims = cache(lambda cell: weights.whim * rng.random())
        self.centre = centre(self.friends)
        self._approaches: dict[Arm, Approach] = {}

    def _nerve(self) -> float:
        """The part of its caution that an army keeps, when to wait any longer is to lose."""
        attackers = {
            each: task.spare
            for each, task in self.tasks.items()
            if task.goal.errand != Errand.HOLD and each.arm.might
        }
        if self.stance.lead > 0 or not attackers:
            return 1.0
        spare = fmean(attackers.values(), [each.arm.might for each in attackers])
        return 1 / (1 + self.weights.storm * min(1.0, max(0.0, (1 - spare) / 2)))

    @cached_property
    def readiness(self) -> float:
        """From 0 to 1. An army gathers out of reach before it attacks, unless time presses."""
        near = total = 0.01
        for each in self.friends:
            weight = each.arm.might**2
            total += weight
            near += weight * (self.approach(each.arm)[each.at] <= 2 * each.arm.stride)
        return max((near / total) ** 2, self.stance.impatience)

    @cached_property
    def watch(self) -> fog.Watch:
        return fog.Watch(self.rules.scenario, self.view.pieces, self.seat)

    @cached_property
    def unwatched(self) -> int:
        """The hexes beyond the sight of every friend."""
        watched = 0
        for each in self.friends:
            watched |= self.sight(each, each.at)
        return ~watched

    def sight(self, platoon: Platoon, cell: str) -> int:
        far = fog.sight(self.rules.scenario, platoon.piece.unit, cell)
        return self.masks.spread(self.masks.bit(cell), far)

    def way(self, platoon: Platoon) -> Approach:
        """The cost from each hex to where the unit is bound."""
        task = self.tasks.get(platoon)
        return task.way if task else self.approach(platoon.arm)

    def approach(self, arm: Arm) -> Approach:
        """From every hex, the cost of coming within range of an enemy that suits this arm."""
        if arm not in self._approaches:
            prey = [
                foe
                for foe in self.foes
                if (shot := arm.shot(foe.arm, False, foe.shelter))
                and shot.kill + DISPERSAL * shot.disperse >= _WORTH_A_MARCH
            ]
            garrisons = [foe for foe in prey if arm.kind.infantry and foe.shelter.terrain == TOWN]
            foes = garrisons or prey or self.foes
            away = [distance(self.centre, foe.at) + self._detours[foe] for foe in foes]
            limit = min(away, default=0) + _FOCUS
            near = [foe for foe, steps in zip(foes, away, strict=True) if steps <= limit]
            # It must come next to a hex to be sure that nobody hides there.
            radius = arm.kind.range if any(foe.seen for foe in near) else arm.kind.min_range
            targets = tuple(foe.at for foe in near) or (self._search(),)
            self._approaches[arm] = arm.movement.approach(targets, radius)
        return self._approaches[arm]

    @cached_property
    def _detours(self) -> dict[Platoon, float]:
        """For each foe, the hexes that it is worth marching to meet one alone, and for sure."""
        detours = {foe: _WING * (1 - foe.certainty) for foe in self.foes}
        if self.weights.flank:
            mights, within = {foe.at: foe.arm.might for foe in self.foes}, self.rules.ground.within
            for foe in self.foes:
                wing = sum(mights.get(cell, 0) for cell in within(foe.at, _WING))
                detours[foe] += self.weights.flank * wing
        return detours

    def _search(self) -> str:
        """Where to look for an enemy: across the map from its own start, and then round it."""
        ground, first = self.rules.ground, self.friends[0].piece.unit
        columns, rows = ground.columns, ground.rows
        east = int(self.rules.posting(self.view, first).start[:2] or 1) <= columns / 2
        turns_each = max(2, max(columns, rows) // 9)
        across, down = _SEARCH[(self.view.turn - 1) // turns_each % len(_SEARCH)]
        across = across if east else 6 - across
        return hex_id(1 + columns * across // 6, 1 + rows * down // 6)
