"""Setting up: a headquarters with few doors, a guard on each, and the rest mixed in front."""

from random import Random

from instantwar.core.bots import Plan
from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT, Action
from instantwar.games.hq.board import Board
from instantwar.games.hq.rules import Headquarters
from instantwar.games.hq.state import ENEMY, Kind, State

_REASONS = {
    "hq": "With a building beside it, the headquarters has fewer ways in to guard.",
    "guard": "A piece beside the headquarters shuts one of the ways in.",
    "front": "Kinds that stand mixed can avenge each other, whatever comes at them.",
}


def set_up(rules: Headquarters, view: State, rng: Random, huddle: bool = False) -> Plan:
    """Finish a set-up, however it was begun. With `huddle`, all stand round the headquarters."""
    board, side = rules.board, view.to_act
    centre = (board.columns - 1) / 2 + rng.uniform(-1.5, 1.5)
    actions: list[Action] = []
    reason = "All the pieces are placed."
    while unplaced := view.unplaced(side):
        kinds = [kind for kind, number in unplaced.items() for _ in range(number)]
        kind: Kind = "hq" if "hq" in unplaced else rng.choice(kinds)
        appeal = {
            action: _appeal(board, view, kind, action[2], centre, huddle) + rng.random()
            for action in rules.actions(view, ("place", kind))
        }
        action = max(appeal, key=appeal.__getitem__)
        if not actions:
            reason = _REASONS["hq" if kind == "hq" else "guard" if appeal[action] > 50 else "front"]
        actions.append(action)
        view = rules.apply(view, action, FixedDice()).state
    return Plan((*actions, NEXT), reason)


def _appeal(
    board: Board, view: State, kind: Kind, square: str, centre: float, huddle: bool
) -> float:
    base, (x, y) = view.headquarters(view.to_act), board.places[square]
    if base is None:
        return -sum(board.terrain[door] != "building" for door in board.neighbours[square])
    away = board.distance(square, base.at)
    if huddle or away == 1:
        return 100 / away
    alike = sum(p.kind == kind and board.distance(p.at, square) <= 2 for p in view.pieces)
    behind = abs(y - board.home_rows(ENEMY[view.to_act])[0])
    return -0.9 * behind - 0.3 * abs(x - centre) - 0.3 * alike
