"""`storm AREA until ...`: a standing order to fight on, kept in the player's notes."""

import re
from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.rules import NEXT, Action
from instantwar.games.world.names import read_area
from instantwar.games.world.odds import battle_odds
from instantwar.games.world.rules import casualties, combat, forces, turn
from instantwar.games.world.state import ATTACKER_LOSSES, ATTACKER_SUBS, RETREAT, State
from instantwar.games.world.ui.position import chance, success
from instantwar.games.world.units import AIRCRAFT, BATTLESHIP, CARRIER, TROOPS
from instantwar.games.world.war import War

UNTIL, ALL, PLANES = "until", "all", "aircraft"

_NOTE = "storm"
_LIMIT = re.compile(r"([0-9]{1,2})%?")


def query(war: War) -> Query[State]:
    return Query(
        "storm AREA until N%",
        "Fight on, but stop when the chance falls below that; or until aircraft, before one"
        " could be lost",
        lambda view, words, viewer: _begin(war, view, words),
        claims=lambda view, words: UNTIL in words,
    )


def standing_order(war: War, view: State, viewer: Viewer) -> Action | None:
    where, limit = _in_force(view, viewer)
    decision = turn.decision(war, view)
    if where == ALL and decision == turn.BATTLES:
        return "fight", combat.ready_battles(war, view)[0]
    if not view.battle or where not in (ALL, view.battle.area):
        return None
    if decision == ATTACKER_LOSSES:
        doomed = (stack.kind for stack, _ in casualties.suggested(war, view))
        return None if limit == PLANES and set(doomed) & set(AIRCRAFT) else NEXT
    if decision in (ATTACKER_SUBS, RETREAT) and not why_stopped(war, view, viewer):
        return NEXT
    return None


def why_stopped(war: War, view: State, viewer: Viewer) -> str:
    """Between two rounds, why the order in force does not fight on."""
    where, limit = _in_force(view, viewer)
    if not view.battle or where not in (ALL, view.battle.area):
        return ""
    if limit == PLANES:
        return "An aircraft could be lost next." if _exposes_aircraft(view) else ""
    odds = battle_odds(war, view)
    low = odds and limit.isdecimal() and success(odds) < int(limit) / 100
    return f"Your chance is down to {chance(odds)}." if odds and low else ""


def _exposes_aircraft(view: State) -> bool:
    area = casualties.current(view).area
    ours = forces.attackers(view, area)
    screen = forces.total(s for s in ours if s.kind not in (*AIRCRAFT, CARRIER, BATTLESHIP))
    screen -= view.keep_land and any(stack.kind in TROOPS for stack in ours)
    flying = any(stack.kind in AIRCRAFT for stack in ours)
    return flying and forces.total(forces.defenders(view, area)) > screen


def _in_force(view: State, viewer: Viewer) -> tuple[str, str]:
    *turn_of, where, limit = ["", "", *viewer.notes.get(_NOTE, "").split()][-4:]
    ours = turn_of == [str(view.round), view.power] and viewer.seat == view.power
    return (where, limit) if ours else ("", "")


def _begin(war: War, view: State, words: Sequence[str]) -> Answer:
    at = words.index(UNTIL)
    condition = " ".join(words[at + 1 :])
    number = _LIMIT.fullmatch(condition)
    if not number and not (condition and PLANES.startswith(condition)):
        raise Refusal("Type storm ukr until 40%, or storm ukr until aircraft.")
    decision = turn.decision(war, view)
    if decision not in (turn.BATTLES, ATTACKER_LOSSES, ATTACKER_SUBS, RETREAT):
        raise Refusal("There is no battle of yours to fight now.")
    open_now = [view.battle.area] if view.battle else combat.ready_battles(war, view)
    named = tuple(words[:at])
    where = (
        read_area(war, named)
        if named not in ((), (ALL,))
        else ALL
        if named or open_now[1:]
        else open_now[0]
    )
    first = ("fight", open_now[0] if where == ALL else where)
    limit = number[1] if number else PLANES
    return Answer(
        notes={_NOTE: f"{view.round} {view.power} {where} {limit}"},
        actions=(NEXT if decision == ATTACKER_LOSSES and first[1] in open_now else first,),
    )
