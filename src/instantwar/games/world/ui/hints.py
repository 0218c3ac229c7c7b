"""`hint`: the plan of the staff, checked against the odds and told with their figures."""

from collections.abc import Sequence

from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT, Action
from instantwar.games.world.advice.danger import Dangers
from instantwar.games.world.advice.landing import chance_of_loss, landing_orders
from instantwar.games.world.advice.placing import LIKELY, SAFE, placing_orders
from instantwar.games.world.odds import attack_odds, battle_odds
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import combat, decisions, forces, homing, turn
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import (
    ATTACKER_SUBS,
    COMBAT_MOVE,
    DEFENDER_SUBS,
    NON_COMBAT_MOVE,
    PLACE,
    RETREAT,
    State,
)
from instantwar.games.world.ui import forecasts, threats
from instantwar.games.world.units import AIRCRAFT, MAX_UNITS
from instantwar.games.world.war import War

_CLEARLY_BETTER = 0.2


def hint(war: War, state: State, plan: Sequence[Action], reason: str) -> tuple[Action, str]:
    decision, first = turn.decision(war, state), plan[0]
    figures = ""
    if decision in (RETREAT, ATTACKER_SUBS, DEFENDER_SUBS) and (odds := battle_odds(war, state)):
        figures = f"For the attacker, to the end: {odds.chances()}"
    elif decision == turn.BATTLES:
        figures = _attack(war, state, first[1:])
    elif decision == COMBAT_MOVE and first[0] in ("move", "drop"):
        figures = _attack(war, _after(war, state, plan), [order[2] for order in plan if order[2:]])
    elif decision in (NON_COMBAT_MOVE, PLACE):
        return _deployment(war, state, plan, reason)
    return first, f"{reason} {figures}".rstrip()


def _after(war: War, state: State, plan: Sequence[Action]) -> State:
    """Once the orders of this phase are given, if no gun hits."""
    play = Play(war, state, FixedDice([6] * MAX_UNITS * 8))
    orders = decisions.DECISIONS[turn.decision(war, state)].orders
    for order in (order for order in plan if order != NEXT):
        orders[order[0]](play, order)
    return play.state


def _attack(war: War, state: State, areas: Sequence[str]) -> str:
    """Of the first of some areas where there will be a battle."""
    planned = {attack.area: attack for attack in combat.planned_attacks(war, state)}
    attack = next((planned[area] for area in areas if area in planned), None)
    if not (attack and attack.attackers and attack.defenders):
        return ""
    odds = attack_odds(war, state, attack)
    return f"In all, {forecasts.line_up(war, state, attack)}: {odds.chances()}"


def _deployment(war: War, state: State, plan: Sequence[Action], reason: str) -> tuple[Action, str]:
    """`land` or `place all` is advised instead, where the plan would lose what they would keep."""
    first, end = plan[0], _after(war, state, plan)
    placing = state.phase == PLACE
    if placing or homing.can_land_some(war, state):
        safe = (placing_orders if placing else landing_orders)(war, state)
        risk = _capital_risk if placing else _aircraft_risk
        staked = risk(war, end) if safe else 0.0
        if staked >= LIKELY and staked - risk(war, _after(war, state, safe)) >= _CLEARLY_BETTER:
            first, end = safe[0], _after(war, state, safe)
            reason = "The capital needs them." if placing else "That is the safest way down."
    if first[0] in ("move", "place"):
        found = Dangers(war, end, end.power).at(first[3 if placing else 2])
        if found.capture > SAFE:
            reason += f" {threats.in_words(war, found)}, if the rest of this plan is played."
    return first, reason


def _capital_risk(war: War, state: State) -> float:
    capital = POWERS[state.power].capital
    return Dangers(war, state, state.power).at(capital).capture


def _aircraft_risk(war: War, state: State) -> float:
    """The worst, among the mover's aircraft that have flown this turn."""
    dangers = Dangers(war, state, state.power)
    return max(
        (
            chance_of_loss(dangers.at(area), kind, forces.total(s for s in here if s.kind == kind))
            for area, here in state.units.items()
            for kind in AIRCRAFT
            if any(stack.moved for stack in forces.own(state, area, kind))
        ),
        default=0.0,
    )
