"""The line that says what can be done now."""

from instantwar.core.presenter import Viewer
from instantwar.core.rules import SETUP
from instantwar.core.words import plural
from instantwar.games.world.powers import POWERS, SIDE, SIDE_NAMES
from instantwar.games.world.rules import bids, casualties, forces, placement, turn
from instantwar.games.world.state import (
    ATTACKER_SUBS,
    COMBAT_MOVE,
    DEFENDER_SUBS,
    LOSS_STAGES,
    NON_COMBAT_MOVE,
    PLACE,
    PROPOSED,
    PURCHASE,
    RETREAT,
)
from instantwar.games.world.ui import book, storm
from instantwar.games.world.ui.position import PositionCache
from instantwar.games.world.units import INDUSTRY

WIDTH = 78

_FIXED = {
    turn.BATTLES: "Choose a battle: fight AREA for a round, or storm AREA (or all) to the end.",
    RETREAT: "Type next for another round, storm to fight to the end, or retreat.",
    ATTACKER_SUBS: "Type next for another round; or storm, retreat, submerge or withdraw.",
    DEFENDER_SUBS: "Your submarines may submerge or withdraw. Type next to stay and fight.",
    turn.SCORCH: "You may scorch an industry or AA gun before the enemy has it. Then type next.",
    turn.ROCKET: "Strike an industry with rocket FROM TO, or type next to hold fire.",
    turn.DIVERT: "Fighters have lost their carrier. Move them one step, or type next to land.",
}


def prompt(position: PositionCache, viewer: Viewer) -> str:
    state, decision = position.state, position.decision
    if state.outcome:
        return f"The {SIDE_NAMES[state.outcome.winner]} have won. Type score, new or scenario."
    if not viewer.active:
        return f"{POWERS[state.power].name} is taking its turn."
    pointing = viewer.cursor is not None  # line mode has neither a cursor nor menus
    if decision == SETUP:
        how = "choose an area" if pointing else "place N KIND AREA"
        spend = f"Spend a bid of {bids.left(state)} IPC on units: {how}, or place all. Then next."
        return spend if bids.suggested(position.war, state) else "The bid is spent. Type next."
    if decision == PURCHASE:
        return _purchase(position, pointing)
    if decision in (COMBAT_MOVE, NON_COMBAT_MOVE):
        return _moving(position, viewer.picks, pointing)
    if decision == PLACE:
        return _placing(position)
    if decision in LOSS_STAGES:
        battle = casualties.current(state)
        hits = plural(battle.hits + battle.submarine_hits, "hit")
        who = POWERS[turn.deciders(position.war, state)[0]].name
        return f"{who} has {hits} to take: lose N KIND, or next for the suggested losses."
    if decision == turn.SURRENDER:
        side = SIDE_NAMES[SIDE[state.power]]
        news = f"The {side} offer" if state.surrender != PROPOSED else "Your side proposes"
        return f"{news} to surrender. Type accept, or next to fight on."
    if decision in (RETREAT, ATTACKER_SUBS) and (
        why := storm.why_stopped(position.war, state, viewer)
    ):
        return f"{why} Type next for another round, or retreat."
    return _FIXED[decision]


def _purchase(position: PositionCache, pointing: bool) -> str:
    state = position.state
    money = state.treasury[state.power]
    if not pointing:
        return f"{money} IPC to spend, as in: buy 3 infantry. card has the prices. Then next."
    if not state.bought and book.covers(position):
        return f"Spend {money} IPC with the arrows, then Done. Or type book for the manual's plan."
    if not state.bought:
        return f"Spend {money} IPC with the arrows, or type: buy 3 infantry. Then Done, or next."
    return f"{money} IPC left. New units arrive as your turn ends. Choose Done, or type next."


def _moving(position: PositionCache, picks: tuple[str, ...], pointing: bool) -> str:
    attacking = position.decision == COMBAT_MOVE
    how = "choose an area, then where to" if pointing else "move FROM TO N KIND"
    target = (
        "choose a target (Tab finds the best)"
        if pointing
        else "attack AREA, or move FROM TO N KIND"
    )
    if len(picks) > 1:
        return "Choose what to send. Backspace when you have sent enough."
    if picks:
        marks = "a red ! to attack" if attacking else "a blue +, or it again to reinforce it"
        tab = " Tab steps through them." if attacking else ""
        return f"{position.war.name(picks[0])}: choose {marks}.{tab}"
    if not attacking:
        if count := forces.total(stack for _, stack in position.astray):
            aircraft = plural(count, "aircraft", "aircraft")
            return f"{aircraft} must land: type land, or move them yourself. Then type next."
        return f"Move what has not fought: {how}. Then type next."
    plans = [f"{area.upper()} {text}" for area, text in position.prospects.items()]
    if not plans:
        return f"Plan any attacks: {target}. Then type next."
    for shown in range(len(plans), 0, -1):
        more = f" and {len(plans) - shown} more" if plans[shown:] else ""
        text = f"Planned: {', '.join(plans[:shown])}{more}. Add more, or type next to fight."
        if len(text) <= WIDTH:
            break
    return text


def _placing(position: PositionCache) -> str:
    war, state = position.war, position.state
    placeable = [kind for kind in state.bought if placement.sites(war, state, kind)]
    if not state.bought:
        return "All are placed. Type next to collect your income and end the turn."
    if not placeable:
        return "There is no room for the rest. Type undo, or next to give them up."
    if placeable == [INDUSTRY]:
        return "Choose a territory (+) for the new industry: place 1 industry AREA"
    return "Place your new units: place N KIND AREA, or place all."
