"""The veteran takes the best shot that is worth its risk, and then moves one unit at a time."""

from collections.abc import Callable, Iterable
from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import NEXT, Action
from instantwar.games.tank.bots import explain
from instantwar.games.tank.bots.choices import attacks, gain, has_target, orders, stands
from instantwar.games.tank.bots.sector import Front, Platoon, Sector
from instantwar.games.tank.bots.stance import Doctrine
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State

DOCTRINE = Doctrine(caution=0.9, press=0.3, pursuit=0.6, strength=1.0, pin=0.15, stuck=0.2)
_FOLLOW_UP = 0.6  # of the friends who could finish a target, not all will be free to
_DARING = 0.8  # of the danger to a unit that fires, since some who threaten it will be silenced


class Veteran:
    def __init__(self, rules: TankRules) -> None:
        self._rules = rules

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        front = Front(self._rules, view, seat, DOCTRINE)
        budget.grant(2 * len(front.friends))  # only to show progress: it looks at each unit twice
        return command(
            front, lambda sector: _fire(sector, budget) or march(sector, sector.ready, budget)
        )


def command(front: Front, decide: Callable[[Sector], Plan | None]) -> Plan:
    """The plan of the first sector that has one. A move may open a shot, so none ends the turn."""
    for sector in front.sectors():
        if plan := decide(sector):
            return plan
    waiting = any(each.piece.may_move for each in front.friends)
    return Plan((NEXT,), explain.NOTHING_LEFT if waiting else explain.ALL_DONE)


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
    """Move each unit to its best hex. The foremost go first, and clear the road."""
    front = sector.front
    occupied = front.occupied
    movers = [each for each in platoons if each.piece.may_move]
    movers.sort(key=lambda each: front.approach(each.arm)[each.at])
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
