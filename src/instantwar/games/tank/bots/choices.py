"""What one unit might do with its turn, and what each choice is worth by itself."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.core.rules import Action
from instantwar.games.tank.board import TOWN
from instantwar.games.tank.bots.arms import Shot
from instantwar.games.tank.bots.goals import Errand
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.sector import Danger, Sector
from instantwar.games.tank.rules import fog
from instantwar.games.tank.units import CHASE, PATROL

_INERTIA = 0.01  # nobody wants to watch a move that gains less
_CLOSE = 2  # hexes from the middle of an army, within which no unit strays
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
    front, stance, arm = sector.front, sector.stance, platoon.arm
    altitude, terrain, weights = sector.ground.altitude, sector.ground.terrain, front.weights
    shields, stakes, danger_on = sector.shields, front.mission.stakes, sector.danger
    height, town = stance.ground * weights.height, stance.ground * weights.town
    prospect = stance.ground * weights.prospect
    support = stance.ground * weights.support * arm.might
    advance = _advance(sector, platoon)
    task = front.tasks.get(platoon)
    exits = arm.exits if task and task.goal.errand == Errand.LEAVE else {}
    found: dict[str, Choice] = {}
    for cell in sector.reach(platoon, obstacles).costs:
        if found and cell in occupied:
            continue
        merit = height * altitude[cell] + town * (terrain[cell] == TOWN) + advance(cell)
        danger = danger_on(platoon, cell)
        if prospect:
            merit += prospect * sector.prospect(arm, cell)
        if support and danger.threats:
            merit += support * sector.support(cell)
        if front.whims:
            merit += front.whims(cell) * arm.might
        if front.rules.scenario.fog:
            merit += stance.ground * _in_fog(sector, platoon, cell)
        if cell in shields:
            merit += shields[cell][0]
        if cell in stakes:
            merit += stakes[cell].worth
        if task and cell in exits and not task.way[cell]:  # it will be gone before the reply
            merit, danger = merit + task.goal.worth, danger._replace(cost=0.0, threats=())
        if not found:
            merit += _INERTIA * arm.might
        found[cell] = Choice(merit - danger.cost, cell, merit, danger)
    return found


def _advance(sector: Sector, platoon: Platoon) -> Callable[[str], float]:
    """The merit of a hex as a step toward the unit's goal, or the enemy, or its post."""
    front, stance, arm = sector.front, sector.stance, platoon.arm
    weights, stride, task = front.weights, arm.stride, front.tasks.get(platoon)
    post = front.rules.posting(front.view, platoon.piece.unit)
    posted = stance.posted and post.order in ((PATROL,) if task else (PATROL, CHASE))
    keen = 1 - min(1.0, weights.duty) * posted
    tether, radius = weights.tether * posted, post.radius // 2
    way = front.way(platoon)
    here = way[platoon.at]

    def strays(cell: str) -> float:
        return tether * max(0, distance(cell, post.start) - radius) if tether else 0.0

    if task:
        press, near = stance.press * keen * arm.might, task.near
        pull = keen * max(task.pull, weights.march * arm.might) / stride
        return lambda cell: (
            pull * (max(here, near) - max(way[cell], near))
            + (press if task.quarry and task.quarry & arm.movement.open_reach(cell).zone else 0.0)
            - strays(cell)
        )
    press = stance.press * keen * arm.might * front.readiness * bool(front.foes)
    march = stance.march * keen * arm.might / stride
    cohesion = stance.ground * weights.cohesion * arm.might * bool(front.foes)

    def poised(cell: str) -> bool:
        if arm.kind.move_or_fire:
            return bool(arm.movement.ring(cell) & sector.targets)
        return way[cell] <= stride

    return lambda cell: (
        march * min(here - way[cell], 2 * stride)
        + (press if poised(cell) else 0.0)
        - (cohesion * max(_CLOSE, distance(cell, front.centre)) if cohesion else 0.0)
        - strays(cell)
    )


def _in_fog(sector: Sector, platoon: Platoon, cell: str) -> float:
    """What it would see from a hex that no friend sees, and whether it would be hidden."""
    front, weights = sector.front, sector.front.weights
    hidden = sector.ground.terrain[cell] in fog.HIDING
    news = (front.sight(platoon, cell) & front.unwatched).bit_count()
    scouts = platoon.arm.kind.attack and not platoon.arm.kind.move_or_fire
    return weights.hiding * hidden * platoon.arm.might + weights.scouting * news * bool(scouts)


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
    cells = [platoon.at] if arm.kind.move_or_fire else sorted(places)
    posts = [(masks.bit(cell), ground.altitude[cell], places[cell]) for cell in cells]

    def ways_to(number: int) -> Iterator[Choice]:
        foe = sector.foes[number]
        level, ring = ground.altitude[foe.at], arm.movement.ring(foe.at)
        if _alone_sees(sector, platoon, foe):
            scenario, unit = sector.front.rules.scenario, platoon.piece.unit
            ring &= masks.of(cell for cell in cells if fog.sees(scenario, unit, cell, foe.at))
        shots = [_useful(arm.shot(foe.arm, higher, foe.shelter), foe) for higher in (False, True)]
        for bit, height, (value, cell, merit, danger, _, _) in posts:
            if ring & bit and (shot := shots[height > level]):
                yield Choice(value, cell, merit, danger, number, shot)

    near = [
        number for number, foe in enumerate(sector.foes) if foe.seen and zone & masks.bit(foe.at)
    ]
    if len(near) > _MOST_TARGETS:
        firsts = [way for number in near if (way := next(ways_to(number), None))]
        if len(firsts) > _MOST_TARGETS:
            firsts.sort(key=lambda way: -gain(sector, way))
        near = [way.target for way in firsts[:_MOST_TARGETS]]
    return [ways for number in near if (ways := list(ways_to(number)))]


def _alone_sees(sector: Sector, platoon: Platoon, foe: Platoon) -> bool:
    """Whether a foe would be lost in the fog if this unit moved away (M14)."""
    if not sector.front.rules.scenario.fog or foe.piece.exposed:
        return False
    return all(each.at == platoon.at for each in sector.front.watch.watchers(foe.at))


def _useful(shot: Shot | None, foe: Platoon) -> Shot | None:
    hurts = shot and (shot.finish if foe.piece.dispersed else shot.kill + shot.disperse)
    return shot if hurts else None


def gain(sector: Sector, choice: Choice, follow_up: float = 0.0) -> float:
    """What a shot earns, if `follow_up` is the chance that friends finish a foe it disperses."""
    foe, shot = sector.foes[choice.target], choice.shot
    if foe.piece.dispersed:
        return shot.finish * foe.worth
    pinned = (1 - follow_up) * foe.pinned
    return shot.kill * foe.worth + shot.disperse * (follow_up * foe.worth + pinned)


def orders(sector: Sector, platoon: Platoon, choice: Choice) -> list[Action]:
    found: list[Action] = [("move", platoon.at, choice.cell)] if choice.cell != platoon.at else []
    if choice.target != NO_TARGET:
        found.append(("attack", choice.cell, sector.foes[choice.target].at))
    return found
