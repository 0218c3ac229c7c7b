"""Paratroopers, for bombers and infantry that no battle needs (W90)."""

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.clerk import Clerk
from instantwar.games.world.bots.forecast import BMB, COSTS, INF, NOBODY, with_more
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import Position
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.rules import air
from instantwar.games.world.units import INFANTRY

RAID = 1.5  # what the bomber might have gained otherwise
ALONE = with_more(NOBODY, INF, 1)


def send_drops(clerk: Clerk, position: Position, goals: Goals) -> str:
    """Drop one infantry on each empty territory that is worth it. Gives the first."""
    position = Position(position.war, clerk.state, position.doctrine)
    threats, first = Threats(position, goals), ""
    to_land = air.distances_to_land(position.war, position.state)
    standing = position.standing()
    taken = {*position.engaged, *position.state.blitzed}

    def profit(origin: str, area: str) -> float:
        gain = goals.prize(area, threats.fall(area, ALONE)) - threats.risk(area, ALONE)
        gain += goals.draw(area) - goals.draw(origin)
        if area in position.guns:
            gain = (5 * gain - COSTS[BMB] - COSTS[INF]) / 6
        thinned = with_more(standing[origin], INF, -1)
        return gain - threats.risk(origin, thinned) + threats.risk(origin, standing[origin])

    for squad in (squad for squad in position.squads if squad.kind == BMB):
        for _ in range(min(squad.size, standing[squad.area][INF])):
            offers = (
                (profit(squad.area, area), area)
                for area, steps in position.flights(squad.area, squad.steps, wary=True).items()
                if position.is_enemy(area) and area not in position.foes and area not in taken
                if steps + to_land.get(area, atlas.FAR) <= squad.steps
            )
            gain, target = max(offers, default=(0.0, ""))
            if gain <= RAID or not clerk.order("drop", squad.area, target, 1, INFANTRY):
                break
            taken.add(target)
            standing[squad.area] = with_more(standing[squad.area], INF, -1)
            first = first or target
    return first
