"""What a mission asks of one side now: the places worth an effort, and what hangs on each hex."""

from collections.abc import Iterator
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.games.tank.bots.arms import arms_of
from instantwar.games.tank.bots.platoons import Platoon, centre
from instantwar.games.tank.bots.stance import Stance, in_play
from instantwar.games.tank.bots.weights import Weights
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State
from instantwar.games.tank.units import LIBERATION

_MOST_GOALS = 8
_CONTESTED = 1.6  # the swing of what nobody holds, since the enemy may take it instead
_DELAYED = 0.7  # of a stake, when a unit is dispersed on it but may try again
_THROUGH = 0.7  # the chance that a convoy which has time gets through
_VANGUARD = 4  # hexes that an escort keeps ahead of its convoy


class Errand(Enum):
    TAKE = auto()
    HOLD = auto()
    ESCORT = auto()
    INTERCEPT = auto()
    LEAVE = auto()


class Goal(NamedTuple):
    errand: Errand
    name: str
    at: str
    worth: float
    halves: float  # in which to get there, with this one
    hurry: float = 0.0  # what each turn of delay costs


class Stake(NamedTuple):
    """What a unit earns by ending its half on an objective, and loses again if it is killed."""

    worth: float
    shaken: float  # the part of it that is lost if the unit is dispersed
    name: str
    held: bool


def turns_to_exit(platoon: Platoon) -> float:
    arm = platoon.arm
    return arm.movement.way(tuple(arm.exits))[platoon.at] / arm.stride


class Mission:
    """It also adds to each platoon's worth what hangs on that platoon."""

    def __init__(
        self,
        rules: TankRules,
        view: State,
        seat: str,
        stance: Stance,
        weights: Weights,
        sides: tuple[list[Platoon], list[Platoon]],
    ) -> None:
        self._rules, self._view, self._seat = rules, view, seat
        self._stance, self._weights = stance, weights
        self._friends, self._foes = sides
        self.goals: list[Goal] = []
        self.stakes: dict[str, Stake] = {}
        self.convoy: list[Platoon] = []  # those of its own that can still get away
        self.unseen: list[int] = []  # the enemies of which it knows no place
        if stance.prize and (rules.scenario.objectives or rules.scenario.exits):
            known = {each.piece.unit for each in self._friends + self._foes}
            self.unseen = [number for number in in_play(rules, view) if number not in known]
            goals = [*self._objectives(), *self._escort(), *self._interception()]
            middle = centre(self._friends)
            goals.sort(key=lambda goal: -goal.worth / (5 + distance(middle, goal.at)))
            self.goals = goals[:_MOST_GOALS]

    def _objectives(self) -> Iterator[Goal]:
        stance, seat = self._stance, self._seat
        # M2: the Liberation's last half has no reply, and so can take nothing.
        chances, enemy_chances = stance.halves - (seat == LIBERATION), stance.halves - 1
        foes = {foe.at: foe for foe in self._foes if foe.seen}
        exposed = 0  # the hexes that an enemy could enter
        for each in self._foes:
            exposed |= each.arm.masks.of(each.arm.movement.open_reach(each.at).costs)
        masks = arms_of(self._rules)[0].masks
        for number, objective in enumerate(self._rules.scenario.objectives):
            holder = self._view.holders[number]
            at, name, held = objective.at, objective.name, holder == seat
            swing = stance.prize * (2 if holder else _CONTESTED)
            points, per_turn = swing * objective.points, swing * objective.per_turn
            points = max(0.0, points + self._relief(number) * (-1 if held else 1))
            foe = foes.get(at)
            if foe and holder != self._rules.side(foe.piece):  # it passes when this half ends
                now = self._at_once(points, per_turn, stance.halves)
                foe.worth += now
                foe.pinned += now * (_DELAYED if enemy_chances else 1)
            elif foe and chances:
                foe.worth += self._at_once(points, per_turn, chances) / 2
            if held and enemy_chances + bool(foe) and points + per_turn:
                threat = (
                    0.5 if exposed & masks.bit(at) else 0.2 if self._rules.scenario.fog else 0.05
                )
                now = self._at_once(points, per_turn, enemy_chances)
                self.stakes[at] = Stake(threat * now, 0.0, name, True)
                worth = points + per_turn * stance.halves
                yield Goal(Errand.TAKE if foe else Errand.HOLD, name, at, worth, stance.halves)
            elif not held and chances and points + per_turn:
                now = self._at_once(points, per_turn, chances)
                self.stakes[at] = Stake(now, _DELAYED if chances > 1 else 1.0, name, False)
                worth = points + per_turn * chances
                worth *= min(1.0, self._weights.pursuit) if stance.lead > 0 else 1
                yield Goal(Errand.TAKE, name, at, worth, chances, per_turn)

    def _relief(self, objective: int) -> float:
        """The worth to this side of the units that come when an objective changes hands (M5)."""
        units, arms, stance = self._rules.units, arms_of(self._rules), self._stance
        might = sum(
            arms[number].might * (1 if units[number].side == self._seat else -1)
            for number in self._view.waiting
            if units[number].awaits == objective and objective not in self._view.taken
        )
        return might * stance.strength * (stance.halves > 2)

    def _at_once(self, points: float, per_turn: float, chances: int) -> float:
        """The part of an objective's worth that hangs on one of the chances that are left."""
        if not chances:
            return 0.0
        return points * max(self._weights.grip, 1 / chances) + per_turn * min(chances, 2)

    def _runners(self, platoons: list[Platoon], halves: int) -> list[Platoon]:
        """The units of a convoy that have time to reach an exit."""
        runners = [each for each in platoons if each.arm.convoy and turns_to_exit(each) <= halves]
        for each in runners:
            prize = _THROUGH * self._stance.prize * max(each.arm.exits.values())
            delay = prize / (2 + max(0.0, halves - 1 - turns_to_exit(each)))
            each.worth += prize
            each.pinned += delay
            each.stuck += delay
        return runners

    def _escort(self) -> Iterator[Goal]:
        self.convoy = self._runners(self._friends, self._stance.halves)
        if self.convoy:
            by_turns = sorted(self.convoy, key=turns_to_exit)
            middle = by_turns[len(by_turns) // 2]
            route = self._route(middle)
            ahead = route[min(_VANGUARD, len(route) - 1)]
            spare = self._stance.halves - turns_to_exit(middle)
            worth = sum(each.worth for each in self.convoy)
            yield Goal(Errand.ESCORT, "the convoy", ahead, worth, spare + 1)

    def _interception(self) -> Iterator[Goal]:
        halves = self._stance.halves - (self._seat == LIBERATION)
        arms, runners = arms_of(self._rules), self._runners(self._foes, halves)
        worth = sum(each.worth for each in runners)
        for each in self._foes:  # an armed unit that has an exit may as well stay and fight
            if each.arm.exits and not each.arm.convoy and turns_to_exit(each) <= halves:
                runners.append(each)
                worth += _THROUGH / 2 * self._stance.prize * max(each.arm.exits.values())
        if runners:
            first = min(runners, key=turns_to_exit)
            route, way = self._route(first), first.arm.movement.way(tuple(first.arm.exits))
            middle, pace = centre(self._friends), fmean(each.arm.stride for each in self._friends)

            def in_time(cell: str) -> bool:
                theirs = (way[first.at] - way[cell]) / first.arm.stride
                return 10 * (distance(middle, cell) - 2) / pace <= theirs + 1

            left = min(halves, max(map(turns_to_exit, runners)) + 1)
            at = next(filter(in_time, route), route[-1])
            name = "the convoy" if first.arm.convoy else "the enemy from its exit"
            yield Goal(Errand.INTERCEPT, name, at, worth, left)
        elif lost := [arms[n] for n in self.unseen if arms[n].convoy]:
            worth = _THROUGH * self._stance.prize * sum(max(arm.exits.values()) for arm in lost)
            yield Goal(Errand.INTERCEPT, "the convoy", next(iter(lost[0].exits)), worth, halves)

    def _route(self, runner: Platoon) -> list[str]:
        """Its own hex, and those on its way to an exit."""
        way, route = runner.arm.movement.way(tuple(runner.arm.exits)), [runner.at]
        while True:
            step = min(self._rules.ground.neighbours(route[-1]), key=way.__getitem__)
            if way[step] >= way[route[-1]]:
                return route
            route.append(step)
