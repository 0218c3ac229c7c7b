"""The veteran takes the best shot that is worth its risk, and then moves one unit at a time."""

from collections.abc import Iterable
from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.games.tank.bots import explain
from instantwar.games.tank.bots.choices import attacks, gain, has_target, orders, stands
from instantwar.games.tank.bots.commander import Commander, march
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.sector import Sector

_FOLLOW_UP = 0.6  # of the friends who could finish a target, not all will be free to
_DARING = 0.8  # of the danger to a unit that fires, since some who threaten it will be silenced


class Veteran(Commander):
    level = "veteran"

    def decide(self, sector: Sector, rng: Random, budget: Budget) -> Plan | None:
        budget.grant(2 * len(sector.ready))  # only to show progress: it looks at each unit twice
        return _fire(sector, budget) or march(sector, sector.ready, budget)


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
