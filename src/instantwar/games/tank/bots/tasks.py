"""Which goal each unit makes for, and how hard the clock drives it."""

from collections.abc import Sequence
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.games.tank.bots.arms import Arm
from instantwar.games.tank.bots.goals import Errand, Goal, Mission, turns_to_exit
from instantwar.games.tank.bots.movement import Approach
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.stance import Stance
from instantwar.games.tank.bots.weights import Weights

_PRESENCE = 0.12  # the force of a unit beyond its might: any can stand on a hex
_TOKEN = 0.005  # the square of a force that is too small to matter
_FADING = 0.15  # of a unit's force at a goal, for each turn of the way there
_DETOUR = 1.1  # moves do not use their last tenth
_NEAR = 0.6  # of a move from a goal: near enough, for all but the unit that stands on it
_BESIDE = 4  # hexes from a goal, within which a foe contests it
_NEEDED = 0.004  # a unit that adds less to any goal goes after the enemy instead
_LAST_CALL = 2  # spare turns at which a unit with an exit waits for nothing else
_MOST_TO_MASS = 32  # units, for which it tries each goal as the one main effort
_NOWHERE = -1


class Task(NamedTuple):
    goal: Goal
    way: Approach
    near: float  # the cost at which it has come far enough
    pull: float  # for each turn of marching
    spare: float  # turns that it could yet wait
    quarry: int = 0  # the hexes of the foes who contest the goal


class Allotment:
    """Shares out an army so that the goals that it wins are worth the most.

    The chance at a goal goes with the square of the force, so it masses against defenders, and
    sends a single unit where there are none.
    """

    def __init__(
        self,
        mission: Mission,
        stance: Stance,
        weights: Weights,
        sides: tuple[list[Platoon], list[Platoon]],
        arms: Sequence[Arm],
    ) -> None:
        self._mission, self._stance, self._weights = mission, stance, weights
        self._goals = mission.goals
        friends, self._foes = sides
        self._army = [each for each in friends if each not in mission.convoy]
        self._turns = [[_turns(each, goal) for goal in self._goals] for each in self._army]
        self._forces = [
            [_force(each, goal, n) for goal, n in zip(self._goals, turns, strict=True)]
            for each, turns in zip(self._army, self._turns, strict=True)
        ]
        self._opposed = self._opposition(sum(arms[number].might for number in mission.unseen))
        self._otherwise = [max(_NEEDED, self._leaving(each)) for each in self._army]

    def tasks(self) -> dict[Platoon, Task]:
        count = len(self._army)
        starts = range(_NOWHERE, len(self._goals) if count <= _MOST_TO_MASS else 0)
        _, sent, totals = max(self._improve([start] * count) for start in starts)
        tasks: dict[Platoon, Task] = {}
        for number, (each, goal) in enumerate(zip(self._army, sent, strict=True)):
            if goal != _NOWHERE:
                tasks[each] = self._task(number, goal, totals[goal])
            elif self._otherwise[number] > _NEEDED:
                tasks[each] = self._exit(each)
        escort = [each.at for each, task in tasks.items() if task.goal.errand == Errand.ESCORT]
        for each in self._mission.convoy:
            task = tasks[each] = self._exit(each)
            if (
                escort
                and self._foes
                and task.spare > _LAST_CALL
                and task.way[each.at] > each.arm.stride
            ):
                behind = min(map(task.way.__getitem__, escort)) + each.arm.stride / 2
                tasks[each] = task._replace(near=behind)
        return tasks

    def _opposition(self, unseen: float) -> list[float]:
        """Each foe is shared among the goals by its nearness, and the unseen by their worth."""
        worth = sum(goal.worth for goal in self._goals) or 1.0
        opposed = [0.6 * unseen * goal.worth / worth for goal in self._goals]
        for foe in self._foes:
            turns = [_foe_turns(foe, goal) for goal in self._goals]
            claims = [1 / (1 + n) ** 2 for n in turns]
            total = sum(claims)
            for number, (n, claim) in enumerate(zip(turns, claims, strict=True)):
                if n <= self._stance.halves:
                    force = (foe.arm.might + _PRESENCE) / (1 + _FADING * n)
                    # One that is at hand can turn to any of several goals.
                    opposed[number] += force * max(claim / total, 0.6 * (n <= 1))
        return opposed

    def _chance(self, goal: int, force: float) -> float:
        own, other = force * force, self._opposed[goal] ** 2
        held = self._goals[goal].errand == Errand.HOLD
        return (own + _TOKEN * held) / (own + other + _TOKEN)

    def _improve(self, sent: list[int]) -> tuple[float, list[int], list[float]]:
        """Send each unit in turn where it adds the most. Gives the worth and the forces too."""
        goals, chance = range(len(self._goals)), self._chance
        worths = [goal.worth for goal in self._goals]
        totals = [
            sum(forces[n] for forces, to in zip(self._forces, sent, strict=True) if to == n)
            for n in goals
        ]
        for _ in range(2):
            for unit, forces in enumerate(self._forces):
                if sent[unit] != _NOWHERE:
                    totals[sent[unit]] -= forces[sent[unit]]
                best, most = _NOWHERE, self._otherwise[unit]
                for n in goals:
                    adds = worths[n] * (chance(n, totals[n] + forces[n]) - chance(n, totals[n]))
                    if adds > most:
                        best, most = n, adds
                sent[unit] = best
                if best != _NOWHERE:
                    totals[best] += forces[best]
        spare = sum(
            worth for worth, to in zip(self._otherwise, sent, strict=True) if to == _NOWHERE
        )
        return spare + sum(worths[n] * chance(n, totals[n]) for n in goals), sent, totals

    def _task(self, unit: int, number: int, total: float) -> Task:
        goal, arm, weights = self._goals[number], self._army[unit].arm, self._weights
        part = self._forces[unit][number] / total
        turns, chance = self._turns[unit][number], self._chance(number, total)
        if goal.errand == Errand.HOLD:
            soonest = min((_foe_turns(foe, goal) for foe in self._foes), default=1)
            spare, pull = soonest - turns + 1, weights.guard * goal.worth * chance
            quarry = 0
        else:
            contest = min(1.0, 1.5 * self._opposed[number] / total)
            spare = goal.halves - turns - weights.assault * contest
            pull = goal.worth * (chance if self._stance.lead > 0 else max(chance, 0.5))
            near = (foe.at for foe in self._foes if distance(foe.at, goal.at) <= _BESIDE)
            quarry = arm.masks.of(near)
        pull = weights.drive * part * (pull / (1 + max(0.0, spare)) + goal.hurry * chance)
        if arm.kind.move_or_fire and self._opposed[number] > _PRESENCE:
            radius = max(arm.kind.min_range, arm.kind.range - 1)
            return Task(goal, arm.movement.approach((goal.at,), radius), 0, pull, spare, quarry)
        return Task(goal, arm.movement.way((goal.at,)), _NEAR * arm.stride, pull, spare, quarry)

    def _spare_turns(self, platoon: Platoon) -> float:
        """How long it could wait and still reach an exit."""
        return self._stance.halves - _DETOUR * turns_to_exit(platoon) - (not platoon.piece.may_move)

    def _leaving(self, platoon: Platoon) -> float:
        """What an armed unit's exit is worth. It has other uses while there is time."""
        if not platoon.arm.exits or not self._stance.prize or self._spare_turns(platoon) < -0.3:
            return 0.0
        share = 0.8 if self._spare_turns(platoon) <= _LAST_CALL else 0.3
        return share * self._stance.prize * max(platoon.arm.exits.values())

    def _exit(self, platoon: Platoon) -> Task:
        arm, spare = platoon.arm, max(0.0, self._spare_turns(platoon))
        best = max(arm.exits.values())
        cells = tuple(cell for cell, points in arm.exits.items() if points == best)
        if arm.movement.way(cells)[platoon.at] / arm.stride > self._stance.halves:
            cells = tuple(arm.exits)
        shunned = 0
        if spare > _LAST_CALL and arm.convoy:
            for foe in self._foes:
                shunned |= foe.arm.movement.open_reach(foe.at).zone if foe.arm.kind.attack else 0
        worth = self._stance.prize * best
        goal = Goal(Errand.LEAVE, "the exit", cells[0], worth, self._stance.halves)
        return Task(
            goal,
            arm.movement.way(cells, shunned),
            0,
            self._weights.drive * worth / (0.4 + spare),
            spare,
        )


def _turns(platoon: Platoon, goal: Goal) -> float:
    """How long it needs, from the start of this half."""
    arm = platoon.arm
    return _DETOUR * arm.movement.way((goal.at,))[platoon.at] / arm.stride + (
        not platoon.piece.may_move
    )


def _force(platoon: Platoon, goal: Goal, turns: float) -> float:
    arm = platoon.arm
    gun = 10 * (arm.kind.range - 1) / arm.stride  # it can help before it arrives
    late = turns - min(gun, 1.0) - goal.halves
    if late > 0.3 and goal.errand != Errand.ESCORT:
        return 0.0
    return (arm.might + _PRESENCE) / (1 + _FADING * turns)


def _foe_turns(foe: Platoon, goal: Goal) -> float:
    return 10 * max(0, distance(foe.at, goal.at) - foe.arm.kind.range) / max(10, foe.arm.stride)
