"""Setting up: a Base well back from the enemy, and walls that leave few ways to dash into it."""

from random import Random

from msgspec.structs import replace

from instantwar.core.bots import Plan
from instantwar.core.dice import FixedDice
from instantwar.core.hexes import distance
from instantwar.core.rules import NEXT, Action
from instantwar.games.tyke.board import Board
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.state import MOVE, Stack, State

_FAR_ENOUGH = 6  # a route to the enemy's half of this many hexes gives time to meet a runner
_REASONS = {
    "base": "Back from the bridges, the Base gives its guns time to meet an attack.",
    "wall": "It narrows the way into the Base, and does not lengthen the way out.",
    "next": "All is placed.",
}


def set_up(rules: TykesWar, view: State, rng: Random) -> Plan:
    """Place the Base, or the walls that are left."""
    actions: list[Action] = []
    while (options := list(rules.actions(view))) != [NEXT]:
        appeal = _base_appeal if view.phase == "base" else _wall_appeal
        appeals = {option: appeal(rules.board, view, option[2], rng) for option in options}
        actions.append(max(appeals, key=appeals.__getitem__))
        view = rules.apply(view, actions[-1], FixedDice()).state
    return Plan((*actions, NEXT), _REASONS[actions[0][1] if actions else "next"])


def _base_appeal(board: Board, view: State, cell: str, rng: Random) -> float:
    return min(_FAR_ENOUGH, len(board.way_out(view.to_act, cell, ()))) + rng.random()


def _wall_appeal(board: Board, view: State, cell: str, rng: Random) -> float:
    side, base = view.to_act, view.bases[view.to_act]
    if (far := distance(cell, base)) > MOVE["mobile"]:
        return -far + rng.random()
    walled = replace(view, walls={**view.walls, cell: side})
    # A way out of the Base is also a way in.
    before, after = (len(board.reach(s, Stack(side, "mobile", base, 1))) for s in (view, walled))
    detour = len(board.way_out(side, base, walled.walls_of(side)))
    detour -= len(board.way_out(side, base, view.walls_of(side)))
    return (before - after) / 2 - 5 * detour + 1.5 * rng.random()
