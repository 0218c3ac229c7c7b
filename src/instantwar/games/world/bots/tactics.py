"""Decisions inside phase 3: the next battle, casualties, submarines, and when to retreat."""

from instantwar.core.bots import Plan
from instantwar.core.rules import NEXT, Action
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import (
    ARM,
    INF,
    NOBODY,
    SUB,
    Army,
    forecast,
    plus,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import Position, arms_of, army_of, has_ships
from instantwar.games.world.bots.sequel import Sequel
from instantwar.games.world.bots.sizing import survivors
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import CAPITALS
from instantwar.games.world.rules import casualties, combat, forces, retreat
from instantwar.games.world.state import ATTACKER_LOSSES, ATTACKER_SUBS, DEFENDER_SUBS, Stack, State
from instantwar.games.world.units import (
    BOMBER,
    CARRIER,
    INDUSTRY,
    KINDS,
    SUBMARINE,
    TRANSPORT,
    TROOPS,
)
from instantwar.games.world.war import War

SURE = 0.97


def odds_in(war: War, state: State, area: str) -> float:
    theirs = forces.defenders(state, area)
    known = state.technologies
    defending = known[theirs[0].power] if theirs else ()
    arms = arms_of(known[state.power], defending, war.options.two_hit_battleships)
    return forecast(army_of(forces.attackers(state, area)), army_of(theirs), arms).win


def next_battle(war: War, state: State) -> Plan:
    area = combat.ready_battles(war, state)[0]
    return Plan((("fight", area),), "A round at a time leaves the choice of retreat open.")


def losses(war: War, state: State) -> Plan:
    """The suggested ones, unless they would waste a capture, a landing or a capital."""
    battle = casualties.current(state)
    stacks = casualties.candidates(war, state)
    picks = casualties.suggested(war, state)
    lost = [stack for stack, fate in picks if fate == casualties.LOSE]
    if battle.stage == ATTACKER_LOSSES and _wastes_capture(war, state, stacks, lost):
        return Plan((("keep",),), "Only a land unit can take the territory, so one must live.")
    if len(lost) == len(picks) and (better := _cheaper_loss(state, stacks, lost)):
        action = ("lose", "1", better.kind, *[better.name] * bool(better.name))
        return Plan((action,), f"One {KINDS[better.kind].name} is the least to lose here.")
    return Plan((NEXT,), casualties.reason(war, state))


def _wastes_capture(war: War, state: State, stacks: list[Stack], lost: list[Stack]) -> bool:
    area = casualties.current(state).area
    troops = forces.total(stack for stack in stacks if stack.kind in TROOPS)
    if state.keep_land or not troops or forces.total(s for s in lost if s.kind in TROOPS) < troops:
        return False
    worth = area in CAPITALS or forces.holds(state, area, INDUSTRY)
    return worth or war.board.areas[area].income >= 5


def _cheaper_loss(state: State, stacks: list[Stack], lost: list[Stack]) -> Stack | None:
    battle = casualties.current(state)
    if battle.stage != ATTACKER_LOSSES and battle.area in CAPITALS:
        close = forces.total(forces.attackers(state, battle.area)) >= forces.total(stacks)
        return next((stack for stack in stacks if stack.kind == BOMBER and close), None)
    if not any(stack.kind == TRANSPORT and stack.cargo for stack in lost):
        return None

    def worth(stack: Stack) -> int:
        landing = 12 * any(unit.target for unit in stack.cargo)
        return (
            KINDS[stack.kind].cost
            + forces.value(stack.cargo)
            + landing
            + 6 * (stack.kind == CARRIER)
        )

    cheapest = min(stacks, key=worth)
    return None if cheapest.kind == TRANSPORT and cheapest.cargo else cheapest


def defending_submarines(war: War, state: State) -> Plan:
    area = casualties.current(state).area
    count = str(forces.total(retreat.submarines(state, DEFENDER_SUBS)))
    alone = all(stack.kind == SUBMARINE for stack in forces.defenders(state, area))
    if odds_in(war, state, area) < (0.45 if alone else 0.9):
        return Plan((NEXT,), "The submarines can still help to win this battle.")
    reason = "The battle is lost, and the submarines can still be saved."
    if war.options.submerge:
        return Plan((("submerge", count, SUBMARINE),), reason)
    zone = retreat.withdrawals(war, state, DEFENDER_SUBS)[0]
    return Plan((("withdraw", zone, count, SUBMARINE),), reason)


def press_or_retreat(war: War, state: State, doctrine: Doctrine) -> Plan:
    area = casualties.current(state).area
    ours, odds = army_of(forces.attackers(state, area)), odds_in(war, state, area)
    press = Plan((NEXT,), "The attack is still worth its cost.")
    exits: list[Action] = [("retreat", place) for place in retreat.ways_back(war, state)]
    if ours[SUB] and not exits and casualties.current(state).stage == ATTACKER_SUBS:
        exits = [("submerge", str(ours[SUB]), SUBMARINE)] * (ours[SUB] == sum(ours))
    troops = ours[INF] + ours[ARM]
    if not exits or (odds > SURE and 0 < troops < 6):
        return press
    position = Position(war, state, doctrine)
    goals = Goals(position)
    threats = Threats(position, goals)
    if doctrine.looks_ahead and area in CAPITALS:
        sequel = Sequel(position, area, goals.prize(area))
        if sequel.waves and sequel.gain(ours) > 0:
            return Plan((NEXT,), "Every defender that falls is one fewer for an ally to face.")
    if exits[0][-1] == area and troops:  # only the aircraft could leave (W57)
        return (
            press if odds > 0.3 else Plan((exits[0],), "The landing has failed: save the aircraft.")
        )
    won = position.copy()
    won.win(
        area, survivors(ours, forecast(ours, position.defenders(area), position.arms_against(area)))
    )
    later = Threats(won, goals)

    def shelter(exit: Action) -> float:
        """How much safer the place of retreat is with these troops, than with the battle won."""
        if not position.is_friendly(place := exit[-1]):
            return 0.0
        garrison = position.best_garrison(place)
        pressed = odds * later.risk(place, garrison) + (1 - odds) * threats.risk(place, garrison)
        return pressed - threats.risk(place, plus(garrison, ours[:2] + NOBODY[2:]))

    best = max(exits, key=shelter)
    if _worth_of_pressing(position, goals, threats, area, ours) >= shelter(best):
        return press
    turned = "The battle has turned."
    return Plan((best,), turned if odds < 0.5 else "To fight on would cost more than it gains.")


def _worth_of_pressing(
    position: Position, goals: Goals, threats: Threats, area: str, ours: Army
) -> float:
    outlook = forecast(ours, position.defenders(area), position.arms_against(area))
    worth = goals.appetite * outlook.damage - outlook.cost
    if has_ships(ours):
        ships = forces.attackers(position.state, area)
        landing = sum(unit.count for ship in ships for unit in ship.cargo if unit.target)
        return worth + outlook.win * 3 * (landing + sum(position.laden.get(area, NOBODY)))
    if not (ours[INF] or ours[ARM]):
        return worth
    if area in CAPITALS:
        return worth + outlook.win * goals.prize(area)
    left = survivors(ours, outlook)
    exposed = min(
        threats.risk(area, army) for army in (left, plus(left, position.best_garrison(area)))
    )
    return worth + outlook.take * (goals.prize(area) - exposed)
