"""What an ally's standing request does to a power's plans, and what it can promise."""

from typing import NamedTuple

from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import NOBODY, Army
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import Position
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules.requests import THEATRES
from instantwar.games.world.state import State
from instantwar.games.world.war import War

DETOUR = 3.0  # steps out of its way that a power will go to oblige
SIDESHOW = 3.0


def obliging(doctrine: Doctrine, state: State) -> Doctrine:
    """With a request, the objective is the ally's, and draws units from further off."""
    if not (request := state.requests.get(state.power)):
        return doctrine
    doctrine = doctrine._replace(
        detour=max(DETOUR, doctrine.detour),
        # The general's network knows of no request.
        trust_attacks=max(1.0, doctrine.trust_attacks),
        trust_moves=max(1.5, doctrine.trust_moves),
    )
    if request.aim in THEATRES:
        return doctrine._replace(sideshow=max(SIDESHOW, doctrine.sideshow))
    return doctrine


class Prospect(NamedTuple):
    objective: str
    force: Army = NOBODY  # its own units that could be there in its next turn
    attacks: bool = False  # whether it would, as the board stands
    besieged: bool = False  # its own capital is in the enemy's reach


def prospect(war: War, state: State) -> Prospect:
    """For the power that `state` has at the start of its combat move, with its request."""
    doctrine = obliging(Doctrine(wary=True), state)
    position = Position(war, state, doctrine)
    goals, area = Goals(position), state.requests[state.power].area
    if not area:
        return Prospect(goals.objective)
    offensive = Offensive(position, goals, doctrine)
    besieged = offensive.besieged and area != POWERS[state.power].capital
    if position.is_enemy(area):
        attacks = any(attack.target == area for attack in offensive.choose())
        return Prospect(area, NOBODY, attacks, besieged)
    return Prospect(area, offensive.shipping.relief(area), False, besieged)
