"""The questions that are asked before anything is thrown away (W12, W33, W70)."""

from instantwar.core.rules import NEXT, Action
from instantwar.core.words import listing, plural
from instantwar.games.world.rules import fleets, forces, homing, landing, placement
from instantwar.games.world.state import COMBAT_MOVE, NON_COMBAT_MOVE, PLACE, State
from instantwar.games.world.units import described
from instantwar.games.world.war import War


def warning(war: War, view: State, action: Action) -> str:
    if action[0] == "buy":
        return _overbuying(war, view, int(action[1]), action[2])
    if action != NEXT or view.surrender:
        return ""
    if view.phase == COMBAT_MOVE and (idle := fleets.idle(war, view)):
        zones = listing(dict.fromkeys(war.name(zone) for zone, _ in idle))
        return f"No landing is ordered from {zones}, so those moves will be taken back. Go on?"
    if view.phase == NON_COMBAT_MOVE and (astray := landing.astray(war, view)):
        places = dict.fromkeys(area for area, _ in astray)
        groups = (
            f"{forces.in_words(s for a, s in astray if a == p)} in {war.name(p)}" for p in places
        )
        advice = " (land would bring them down)" if homing.can_land_some(war, view) else ""
        return f"{listing(groups)} will be lost for want of a landing place{advice}. Go on?"
    if view.phase == PLACE and view.bought:
        return f"{described(view.bought.items())} will be lost if not placed now. End the turn?"
    return ""


def _overbuying(war: War, view: State, number: int, kind: str) -> str:
    after = {**view.bought, kind: view.bought.get(kind, 0) + number}
    excess = placement.unplaceable(war, view, after)
    if excess <= placement.unplaceable(war, view, view.bought):
        return ""
    return f"{plural(excess, 'unit')} would have no room to be placed, and be lost. Buy anyway?"
