"""What a plan is likely to bring, and what the enemy could then do about it."""

from msgspec.structs import replace

from instantwar.games.world.advice.danger import Dangers, counter_attack
from instantwar.games.world.odds import trial_odds
from instantwar.games.world.rules import forces
from instantwar.games.world.state import COMBAT_MOVE, Stack, State
from instantwar.games.world.ui.position import PositionCache, success
from instantwar.games.world.units import AIRCRAFT, ARMOUR, INSTALLATIONS

_HOPELESS = 0.01  # below this chance to win, what would follow a win is not worth a line


def of_plan(position: PositionCache, target: str) -> str:
    war, state, name = position.war, position.state, position.war.name(target)
    if position.decision != COMBAT_MOVE:
        ours = forces.in_words(
            s for s in state.units.get(target, ()) if s.kind not in INSTALLATIONS
        )
        return f"{name} has {ours}. The enemy's chance there: {_threat(position, state, target)}."
    attack = position.attacks.get(target)
    if not attack or not (odds := position.odds(target)):
        guards = forces.defenders(state, target)
        held = f"{name} has {forces.in_words(guards)}." if guards else f"{name} is undefended."
        every = trial_odds(war, state, state.units, target)
        return f"{held} With all that can come: {every.brief()}." if every else held
    losses = f"you lose {odds.attacker.cost:.0f} IPC, they {odds.defender.cost:.0f}"
    text = f"{name}: {odds.brief()}; {losses}."
    if odds.win < _HOPELESS:
        return f"{text} Send more, or type cancel {target}."
    if not odds.at_sea and not odds.capture:
        return f"{text} No troops go, so it stays theirs."
    after = _after_battles(position, target)
    stay = [s for s in after.units.get(target, ()) if s.kind not in INSTALLATIONS]
    if not stay:
        return f"{text} Nothing stays there to be attacked."
    retaken = counter_attack(war, state, attack, after)
    threat = retaken.chance if retaken else _threat(position, after, target)
    return f"{text} If won, with {forces.in_words(stay)} left: counter-attack {threat}."


def _threat(position: PositionCache, state: State, area: str) -> str:
    return Dangers(position.war, state, state.power).at(area).chance


def _after_battles(position: PositionCache, won: str) -> State:
    """The board if one battle is won, and each other goes the likelier way, with average losses."""
    state = position.state
    units, owners = dict(state.units), dict(state.owners)
    for area in position.attacks:
        if not (odds := position.odds(area)):
            continue
        here = [stack for stack in units.get(area, ()) if stack.power != state.power]
        if area == won or success(odds) >= 0.5:
            survivors = {
                kind: min(round(number / max(odds.win, 1e-9)), _most(position, area, kind))
                for kind, number in odds.attacker.survivors.items()
                if kind not in AIRCRAFT
            }
            if odds.capture and not any(survivors.values()):
                survivors = {max(survivors, key=ARMOUR.__eq__): 1}
            here = (
                [replace(s, power=state.power) for s in here if s.kind in INSTALLATIONS]
                if odds.capture
                else [s for s in here if s not in position.attacks[area].defenders]
            )
            here += (Stack(state.power, kind, n) for kind, n in survivors.items() if n)
            if odds.capture:
                owners[area] = state.power
        units[area] = tuple(here)
    return replace(state, units={area: here for area, here in units.items() if here}, owners=owners)


def _most(position: PositionCache, area: str, kind: str) -> int:
    return forces.total(s for s in position.attacks[area].attackers if s.kind == kind)
