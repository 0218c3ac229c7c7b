"""Strategic bombing, for bombers that no battle needs (W58)."""

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.clerk import Clerk
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import BMB, COSTS
from instantwar.games.world.bots.position import Position
from instantwar.games.world.rules import air, forces
from instantwar.games.world.units import BOMBER, dice_of
from instantwar.games.world.war import War


def send_raids(clerk: Clerk, war: War, doctrine: Doctrine) -> str:
    """Order each raid that is expected to be worth its risk. Gives the first target."""
    state = clerk.state
    if not any(not s.task for area in state.units for s in forces.own(state, area, BOMBER)):
        return ""
    position, first = Position(war, state, doctrine), ""
    to_land = air.distances_to_land(war, state)
    blow = 3.5 * dice_of(BOMBER, state.technologies[state.power])
    purses = {power: float(state.treasury[power]) for power in position.enemies}

    def profit(area: str) -> float:
        damage = min(blow, purses[position.owners[area]] * 0.9)
        return (5 * damage - COSTS[BMB]) / 6 if area in position.guns else damage

    for squad in (squad for squad in position.squads if squad.kind == BMB):
        targets = [
            area
            for area, steps in position.flights(squad.area, squad.steps, wary=True).items()
            if area in position.industries and position.is_enemy(area)
            if steps + to_land.get(area, atlas.FAR) <= squad.steps
            if forces.has_capital(state, position.owners[area])
            and purses[position.owners[area]] > 0
        ]
        sent = dict.fromkeys(targets, 0)
        for _ in range(squad.size if targets else 0):
            if profit(target := max(targets, key=profit)) > doctrine.raiding:
                sent[target] += 1
                purses[position.owners[target]] -= blow
        for target, count in sent.items():
            if count and clerk.order("raid", squad.area, target, count, BOMBER):
                first = first or target
    return first
