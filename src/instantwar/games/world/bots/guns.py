"""AA guns: where one is worth having, and moving and buying them (W45)."""

from instantwar.games.world.bots.clerk import Clerk
from instantwar.games.world.bots.forecast import BMB, COSTS, FTR, NOBODY
from instantwar.games.world.bots.position import Position
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.rules import forces
from instantwar.games.world.units import AA_GUN, BOMBER, dice_of

ARMY = 6  # the least garrison that the enemy would bring all its aircraft against
HELD = 0.3  # the most chance of losing a territory with which a gun is trusted to it
LIKELY = 0.25  # that an army which can be attacked is, in one turn
WORTH_MOVING = 1.0  # IPC a turn


def worth(position: Position, threats: Threats, area: str) -> float:
    """What a gun in a territory saves or destroys in a turn, in IPC: a sixth of what comes."""
    garrison, total = position.fixed.get(area, NOBODY), 0.0
    if threats.fall(area, garrison) > HELD:
        return 0.0
    for power, army, _ in threats.reach.waves(area):
        raided = attacked = 0.0
        if area in position.industries:
            blow = 3.5 * dice_of(BOMBER, position.state.technologies[power])
            raided = army[BMB] * (COSTS[BMB] + blow)
        if ARMY <= sum(garrison) <= 2 * sum(army):
            attacked = LIKELY * (army[FTR] * COSTS[FTR] + army[BMB] * COSTS[BMB])
        total += max(raided, attacked) / 6
    return total


def best_site(position: Position, threats: Threats) -> tuple[float, str]:
    """Of the mover's industries that have no gun, the one that needs it most."""
    bare = (area for area in position.state.industries if area not in position.guns)
    return max(((worth(position, threats, area), area) for area in bare), default=(0.0, ""))


def move_guns(clerk: Clerk, position: Position, threats: Threats) -> None:
    """A gun steps next door if it does more there. `position` has every other unit posted."""
    guarded = set(position.guns)
    for area in sorted(position.guns):
        if not forces.own(clerk.state, area, AA_GUN):
            continue
        spare = forces.total(s for s in clerk.state.units[area] if s.kind == AA_GUN) > 1
        if area in position.industries and not spare:
            continue  # bombers can come from far off at a turn's notice
        near = (a for a in position.board.areas[area].land if position.is_friendly(a))
        offers = ((worth(position, threats, a), a) for a in near if a not in guarded)
        there, best = max(offers, default=(0.0, ""))
        here = 0.0 if spare or not there else worth(position, threats, area)
        if there > here + WORTH_MOVING and clerk.order("move", area, best, 1, AA_GUN):
            guarded.add(best)
