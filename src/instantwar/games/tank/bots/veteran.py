"""The veteran takes the best shot that is worth its risk, and then moves one unit at a time."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import NEXT, Action
from instantwar.games.tank.bots import reasons
from instantwar.games.tank.bots.choices import Choice, attacks, gain, has_target, orders, stands
from instantwar.games.tank.bots.sector import Front, Platoon, Sector
from instantwar.games.tank.bots.stance import Doctrine
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State

DOCTRINE = Doctrine()


class Veteran:
    def __init__(self, rules: TankRules, doctrine: Doctrine = DOCTRINE) -> None:
        self._rules = rules
        self._doctrine = doctrine

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        front = Front(self._rules, view, seat, self._doctrine)
        budget.grant(2 * len(front.friends))  # only to show progress: it looks at each unit twice
        return command(front, lambda sector: _fire(sector, budget) or march(sector, {}, budget))


def command(front: Front, decide: Callable[[Sector], Plan | None]) -> Plan:
    """The plan of the first sector that has one. A move may open a shot, so none ends the turn."""
    for sector in front.sectors():
        if plan := decide(sector):
            return plan
    waiting = any(each.piece.may_move for each in front.friends)
    return Plan((NEXT,), reasons.NOTHING_LEFT if waiting else reasons.ALL_DONE)


def _fire(sector: Sector, budget: Budget) -> Plan | None:
    guns = []
    finishers: dict[int, dict[Platoon, float]] = {}
    for platoon in sector.ready:
        budget.spend()
        if has_target(sector, platoon):
            places = stands(sector, platoon, sector.front.occupied)
            for ways in attacks(sector, platoon, places):
                guns.append((platoon, max(places.values()).value, ways))
                finish = max(way.shot.finish for way in ways)
                finishers.setdefault(ways[0].target, {})[platoon] = finish
    doctrine = sector.front.doctrine
    best, best_margin = None, 0.0
    for platoon, otherwise, ways in guns:
        others = finishers[ways[0].target].items()
        follow_up = doctrine.follow * _any_of(p for each, p in others if each is not platoon)
        for way in ways:
            earned = gain(sector, way, follow_up) + way.merit
            margin = earned - doctrine.dare * way.danger.cost - otherwise
            if margin > best_margin:
                best, best_margin = (platoon, way), margin
    if best is None:
        return None
    return Plan(tuple(orders(sector, *best)), reasons.reason(sector, *best))


def _any_of(chances: Iterable[float]) -> float:
    none = 1.0
    for chance in chances:
        none *= 1 - chance
    return 1 - none


def march(sector: Sector, settled: Mapping[Platoon, Choice], budget: Budget) -> Plan | None:
    """Move each unit to its settled hex, or else to its best. The foremost clear the road first."""
    front = sector.front
    occupied = front.occupied
    booked = {choice.cell for choice in settled.values()}
    movers = [each for each in sector.ready if each.piece.may_move]
    movers.sort(key=lambda each: front.approach(each.arm)[each.at])
    actions: list[Action] = []
    reason = ""
    for platoon in movers:
        budget.spend()
        choice = settled.get(platoon)
        if choice is None:
            places = stands(sector, platoon, occupied).values()
            choice = max(place for place in places if place.cell not in booked)
        if choice.cell != platoon.at and choice.cell in sector.reach(platoon, occupied).costs:
            actions += orders(sector, platoon, choice)
            occupied = occupied - {platoon.at} | {choice.cell}
            reason = reason or reasons.reason(sector, platoon, choice)
    return Plan(tuple(actions), reason) if actions else None
