"""Which areas the moving power could attack."""

from instantwar.games.world.rules import forces, moves, sea, transports
from instantwar.games.world.state import State
from instantwar.games.world.units import TRANSPORT, TROOPS
from instantwar.games.world.war import War


def targets(war: War, state: State) -> set[str]:
    """In the combat move: each enemy area that it could take, or fight in."""
    invaded, reached = set(), set()
    for origin in state.units:
        for verb in ("move", "drop")[: 1 + war.options.paratroopers]:
            for target, kinds in moves.reach(war, state, origin, verb).items():
                reached.add(target)
                invaded |= {target} if any(kind in TROOPS for kind in kinds) else set()
        ships = forces.own(state, origin, TRANSPORT)
        if laden := next((ship for ship in ships if transports.has_troops(state, ship)), None):
            ends = (path[-1] for path in sea.paths(war, state, origin, laden))
            invaded.update(shore for zone in ends for shore in war.board.areas[zone].land)
        reached |= {origin} if forces.attacks_at_sea(state, origin) else set()
    enemy_land = {area for area in invaded if forces.is_enemy(state, area, state.power)}
    return enemy_land | {area for area in reached if forces.defenders(state, area)}
