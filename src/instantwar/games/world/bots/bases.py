"""Where heavy bombers do most harm: in range of the industries of the richest enemies."""

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.position import Position
from instantwar.games.world.rules import air, forces
from instantwar.games.world.units import BOMBER, HEAVY_BOMBERS, move_of

USUAL_INCOME = 30


def has_heavy_bombers(position: Position) -> bool:
    return HEAVY_BOMBERS in position.state.technologies[position.me]


def income_in_range(position: Position, airfield: str) -> float:
    """The usual incomes that a bomber there could raid. One out of range counts for a part."""
    war, state, total = position.war, position.state, 0.0
    steps = air.spread(position.board, position.neutrals, (airfield,))
    radius = move_of(BOMBER, state.technologies[position.me]) // 2
    for enemy in (power for power in position.enemies if forces.has_capital(state, power)):
        industries = (area for area in position.industries if position.owners[area] == enemy)
        beyond = (
            min((steps.get(area, atlas.FAR) for area in industries), default=atlas.FAR) - radius
        )
        # One step further can still be raided, by landing somewhere nearer.
        share = 1.0 if beyond <= 0 else 0.6 if beyond == 1 else max(0.0, 0.5 - 0.08 * beyond)
        total += share * forces.income(war, state, enemy) / USUAL_INCOME
    return total
