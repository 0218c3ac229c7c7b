"""The veteran takes the best shot that is worth its risk, and then moves one unit at a time."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT, Action
from instantwar.games.tank.bots import explain
from instantwar.games.tank.bots.choices import attacks, gain, has_target, orders, stands
from instantwar.games.tank.bots.front import Front
from instantwar.games.tank.bots.goals import Errand
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.sector import Sector, sectors
from instantwar.games.tank.bots.weights import weights_of
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.scoring import SIGNS
from instantwar.games.tank.state import State

_FOLLOW_UP = 0.6  # of the friends who could finish a target, not all will be free to
_DARING = 0.8  # of the danger to a unit that fires, since some who threaten it will be silenced


class Veteran:
    def __init__(self, rules: TankRules, weights: Mapping[str, float] | None = None) -> None:
        self._rules = rules
        self._weights = weights_of("veteran", weights)

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        front = Front(self._rules, view, seat, self._weights, rng)
        budget.grant(2 * len(front.friends))  # only to show progress: it looks at each unit twice
        return command(
            front, lambda sector: _fire(sector, budget) or march(sector, sector.ready, budget)
        )


def command(front: Front, decide: Callable[[Sector], Plan | None]) -> Plan:
    """The plan of the first sector that has one. A move may open a shot, so none ends the turn."""
    leaving = [each for each in front.friends if _has_arrived(front, each)]
    foes = front.masks.of(foe.at for foe in front.foes if foe.seen)
    for each in leaving:  # at once, to free the hex, unless it has a parting shot
        if not (
            each.piece.may_fire and each.arm.kind.attack and each.arm.standing(each.at).zone & foes
        ):
            return _withdraw(front, each)
    for sector in sectors(front):
        if plan := decide(sector):
            return plan
    if leaving:
        return _withdraw(front, leaving[0])
    waiting = any(each.piece.may_move for each in front.friends)
    return Plan((NEXT,), explain.NOTHING_LEFT if waiting else explain.ALL_DONE)


def _has_arrived(front: Front, platoon: Platoon) -> bool:
    """Whether a unit stands on the exit for which it is bound, and does well to use it."""
    if not front.rules.may_withdraw(platoon.piece):
        return False
    task = front.tasks.get(platoon)
    if not task or task.goal.errand != Errand.LEAVE or task.way[platoon.at]:
        return False
    if len(front.friends) > 1:
        return True
    # M6: with the last unit gone, the enemy may take every objective.
    rules, view = front.rules, front.view
    gone = rules.apply(view, ("withdraw", platoon.at), FixedDice()).state
    return SIGNS[front.seat] * (rules.projected(gone) - rules.projected(view)) > 0


def _withdraw(front: Front, platoon: Platoon) -> Plan:
    return Plan((("withdraw", platoon.at),), explain.withdrawal(front, platoon))


def _fire(sector: Sector, budget: Budget) -> Plan | None:
    occupied = sector.front.occupied
    guns = []
    finishers: dict[int, dict[Platoon, float]] = {}
    for platoon in sector.ready:
        budget.spend()
        if has_target(sector, platoon):
            places = stands(sector, platoon, occupied, occupied)
            for ways in attacks(sector, platoon, places, occupied):
                guns.append((platoon, max(places.values()).value, ways))
                finish = max(way.shot.finish for way in ways)
                finishers.setdefault(ways[0].target, {})[platoon] = finish
    best, best_margin = None, 0.0
    for platoon, otherwise, ways in guns:
        others = finishers[ways[0].target].items()
        follow_up = _FOLLOW_UP * _any_of(p for each, p in others if each is not platoon)
        for way in ways:
            earned = gain(sector, way, follow_up) + way.merit
            margin = earned - _DARING * way.danger.cost - otherwise
            if margin > best_margin:
                best, best_margin = (platoon, way), margin
    if best is None:
        return None
    return Plan(tuple(orders(sector, *best)), explain.reason(sector, *best))


def _any_of(chances: Iterable[float]) -> float:
    none = 1.0
    for chance in chances:
        none *= 1 - chance
    return 1 - none


def march(sector: Sector, platoons: Iterable[Platoon], budget: Budget) -> Plan | None:
    """Move each unit to its best hex. The foremost go first, to clear the road, or the scouts."""
    front = sector.front
    occupied = front.occupied
    movers = [each for each in platoons if each.piece.may_move]
    movers.sort(key=lambda each: front.way(each)[each.at])
    if front.rules.scenario.fog:
        movers.sort(key=lambda each: (each.arm.kind.move_or_fire, -each.arm.kind.sight))
    movers.sort(key=lambda each: each in front.mission.convoy)
    actions: list[Action] = []
    reason = ""
    for platoon in movers:
        budget.spend()
        choice = max(stands(sector, platoon, occupied, occupied).values())
        if choice.cell != platoon.at:
            actions += orders(sector, platoon, choice)
            occupied = occupied - {platoon.at} | {choice.cell}
            reason = reason or explain.reason(sector, platoon, choice)
    return Plan(tuple(actions), reason) if actions else None
