"""What one unit might do with its turn, and what each choice is worth by itself."""

from collections.abc import Iterator
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.core.rules import Action
from instantwar.games.tank.board import TOWN
from instantwar.games.tank.bots.arms import Shot
from instantwar.games.tank.bots.sector import Danger, Platoon, Sector
from instantwar.games.tank.units import MARCH

_INERTIA = 0.01  # nobody wants to watch a move that gains less
_TETHER = 0.04  # for each hex beyond the radius of a standing order
_MOST_TARGETS = 8
NO_TARGET = -1
_NO_SHOT = Shot(0.0, 0.0, 0.0)


class Choice(NamedTuple):
    """A hex to end the turn on, and perhaps a foe to fire on from there."""

    value: float  # of the hex, less its danger
    cell: str
    merit: float  # of the hex alone
    danger: Danger
    target: int = NO_TARGET  # a place among the sector's foes
    shot: Shot = _NO_SHOT


def stands(
    sector: Sector, platoon: Platoon, obstacles: frozenset[str], occupied: frozenset[str]
) -> dict[str, Choice]:
    """Its own hex, and each that is not `occupied` and has a way to it between the `obstacles`."""
    stance, arm = sector.stance, platoon.arm
    altitude, terrain = sector.ground.altitude, sector.ground.terrain
    unit = sector.front.rules.units[platoon.piece.unit]
    posted = stance.lead >= 0 and unit.order != MARCH
    approach = sector.front.approach(arm)
    stride, cover, shields, danger_on = arm.stride, stance.cover, sector.shields, sector.danger
    press = 0.0 if posted else stance.press * arm.might * sector.front.readiness
    march = 0.0 if posted else stance.march * arm.might / stride
    here = approach[platoon.at]
    found: dict[str, Choice] = {}
    for cell in sector.reach(platoon, obstacles).costs:
        if found and cell in occupied:
            continue
        away = approach[cell]
        merit = cover * (altitude[cell] + (terrain[cell] == TOWN))
        merit += march * min(here - away, 2 * stride)
        if away <= stride:
            merit += press
        if posted:
            merit -= _TETHER * max(0, distance(cell, unit.start) - unit.radius // 2)
        if cell in shields:
            merit += shields[cell][0]
        if not found:
            merit += _INERTIA * arm.might
        danger = danger_on(platoon, cell)
        found[cell] = Choice(merit - danger.cost, cell, merit, danger)
    return found


def has_target(sector: Sector, platoon: Platoon) -> bool:
    return bool(sector.reach(platoon, sector.front.occupied).zone & sector.targets)


def attacks(
    sector: Sector, platoon: Platoon, places: dict[str, Choice], obstacles: frozenset[str]
) -> list[list[Choice]]:
    """For each foe that the unit can hurt, the ways to fire on it from among `places`."""
    ground, arm, masks = sector.ground, platoon.arm, sector.front.masks
    zone = sector.reach(platoon, obstacles).zone
    if not zone & sector.targets:
        return []
    posts = [(masks.bit(c), ground.altitude[c], places[c]) for c in sorted(places)]

    def ways_to(number: int) -> Iterator[Choice]:
        foe = sector.foes[number]
        level, town = ground.altitude[foe.at], ground.terrain[foe.at] == TOWN
        ring = arm.standing(foe.at).zone
        shots = [_useful(arm.shot(foe.arm, higher, town), foe) for higher in (False, True)]
        for bit, height, (value, cell, merit, danger, _, _) in posts:
            if ring & bit and (shot := shots[height > level]):
                yield Choice(value, cell, merit, danger, number, shot)

    near = [number for number, foe in enumerate(sector.foes) if zone & masks.bit(foe.at)]
    if len(near) > _MOST_TARGETS:
        firsts = [way for number in near if (way := next(ways_to(number), None))]
        if len(firsts) > _MOST_TARGETS:
            firsts.sort(key=lambda way: -gain(sector, way))
        near = [way.target for way in firsts[:_MOST_TARGETS]]
    return [ways for number in near if (ways := list(ways_to(number)))]


def _useful(shot: Shot | None, foe: Platoon) -> Shot | None:
    hurts = shot and (shot.finish if foe.piece.dispersed else shot.kill + shot.disperse)
    return shot if hurts else None


def gain(sector: Sector, choice: Choice, follow_up: float = 0.0) -> float:
    """What a shot earns, if `follow_up` is the chance that friends finish a foe it disperses."""
    foe, shot = sector.foes[choice.target], choice.shot
    if foe.piece.dispersed:
        return shot.finish * foe.worth
    pinned = (1 - follow_up) * sector.stance.pin * foe.arm.might
    return shot.kill * foe.worth + shot.disperse * (follow_up * foe.worth + pinned)


def orders(sector: Sector, platoon: Platoon, choice: Choice) -> list[Action]:
    found: list[Action] = [("move", platoon.at, choice.cell)] if choice.cell != platoon.at else []
    if choice.target != NO_TARGET:
        found.append(("attack", choice.cell, sector.foes[choice.target].at))
    return found
