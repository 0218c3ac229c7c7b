"""Why an order is illegal, with the rule that it breaks."""

from instantwar.core.hexes import distance
from instantwar.core.rules import Action
from instantwar.core.words import plural, quoted, whole_number
from instantwar.games.tyke.board import Board
from instantwar.games.tyke.rules.validate import base_fault, ground_fault, hex_fault, wall_fault
from instantwar.games.tyke.state import (
    ENEMY,
    KINDS,
    MOVE,
    RANGE,
    WALL_HITS,
    WALLS,
    Spill,
    Stack,
    State,
)


def why(board: Board, view: State, action: Action, split_stacks: bool) -> str:
    verb, *words = action
    if verb == "next" and words:
        return "next takes no other words."
    if view.in_setup:
        return _why_not_place(board, view, words) if verb == "place" else _still_to_place(view)
    if verb == "place":
        return "The set-up is over: nothing more is placed (Y4)."
    if view.spill:
        return _why_not_spill(board, view, view.spill, words if verb == "spill" else [])
    if verb == "spill":
        return "There are no hits left over to spill (Y14)."
    if len(words) not in ((2, 4) if verb == "move" else (2,)):
        leaving = " Out of the Base: move 0105 0305 2 mobile." if verb == "move" else ""
        return f"Name two hexes, as in: {verb} 0305 0505.{leaving}"
    origin, cell, *which = words
    if fault := hex_fault(board, origin) or hex_fault(board, cell):
        return fault
    stacks = view.stacks_on(origin, view.to_act)
    if not stacks:
        return f"{view.to_act.title()} has no pieces on {origin}."
    if view.has_entered(stacks[0]):
        return "Pieces that have entered the enemy Base stay there, and do not attack (Y15)."
    if verb == "attack":
        return _why_not_attack(view, stacks[0], cell)
    return _why_not_these(board, view, stacks, cell, which, split_stacks)


def _still_to_place(view: State) -> str:
    side = view.to_act
    if side not in view.bases:
        return "First place your Base on the outer edge of your half (Y3), or type auto."
    if view.phase == "walls" and (left := WALLS - len(view.walls_of(side))):
        return f"First place {plural(left, 'more wall')} in your half (Y4), or type auto."
    return "The set-up comes first (Y3, Y4). Type next to go on with it."


def _why_not_place(board: Board, view: State, words: list[str]) -> str:
    side = view.to_act
    match words:
        case ["base", _] if side in view.bases:
            undo = " Type undo to move it, or next to go on." if view.phase == "base" else ""
            return f"{side.title()}'s Base is on {view.bases[side]} already (Y3).{undo}"
        case ["base", cell]:
            return base_fault(board, side, cell)
        case ["wall", _] if view.phase == "base":
            then = "Type next." if side in view.bases else "Place yours first."
            return f"Walls come after both Bases (Y4). {then}"
        case ["wall", cell]:
            return wall_fault(board, view, side, cell)
    return "Only a Base and walls are placed, as in: place base 0105, place wall 0403 (Y3, Y4)."


def _why_not_spill(board: Board, view: State, spill: Spill, words: list[str]) -> str:
    if len(words) != 1:
        hits = plural(spill.hits, "hit")
        return f"First spill the {hits} left over on a hex, or type next to decline (Y14)."
    stack = view.in_the_field()[spill.origin]
    return (
        hex_fault(board, words[0])
        or target_fault(view, stack, words[0])
        or range_fault(stack, words[0])
        or f"It takes {WALL_HITS[stack.kind]} {stack.kind} hits to destroy a wall (Y13, Y14)."
    )


def _order_fault(view: State, stack: Stack) -> str:
    if view.may_act(stack):
        return ""
    return f"The {stack.kind} is done for this turn, as the {view.acting} has acted (Y6)."


def _why_not_these(
    board: Board, view: State, stacks: list[Stack], cell: str, which: list[str], splits: bool
) -> str:
    """Why the pieces that a move names, or fails to name, cannot go."""
    origin, at_home = stacks[0].at, view.is_at_home(stacks[0])
    if not which:
        able = [stack for stack in stacks if not _why_not_move(board, view, stack, cell)]
        if not able:
            return _why_not_move(board, view, stacks[-1], cell)
        example = f"move {origin} {cell} {able[0].count} {able[0].kind}"
        return f"Say which pieces leave the Base, as in: {example} (Y8)."
    count, kind = whole_number(which[0]), which[1]
    if kind not in KINDS:
        return f"There is no kind {quoted(kind)}. Try artillery, infantry or mobile (Y5)."
    stack = next((stack for stack in stacks if stack.kind == kind), None)
    if stack is None:
        return f"There is no {kind} {'in the Base' if at_home else f'on {origin}'} (Y8)."
    if count is None or not 1 <= count <= stack.count:
        return f"{origin} has {stack.count} {kind}, so {quoted(which[0])} cannot move (Y8)."
    if count < stack.count and not (at_home or splits):
        return "A stack moves as one and never splits, unless split_stacks is on (Y8)."
    return _why_not_move(board, view, stack, cell) or f"Write it as: move {origin} {cell} (Y8)."


def _why_not_move(board: Board, view: State, stack: Stack, cell: str) -> str:
    other = view.in_the_field().get(cell)
    if fault := _order_fault(view, stack):
        return fault
    if stack.moved:
        return f"The stack on {stack.at} has moved or merged in this turn (Y7, Y10)."
    if cell == stack.at:
        return f"The {stack.kind} is on {cell} already."
    if fault := ground_fault(board, cell):
        return fault
    if cell in view.walls:
        return f"{cell} holds a wall, which no piece enters (Y9)."
    if cell == view.bases[stack.side]:
        return "Nothing returns to its own Base (Y9)."
    if other and (other.side, other.kind) != (stack.side, stack.kind):
        return f"{cell} holds {other}: only friends of one kind stack (Y9)."
    cost = board.paths(view, stack, len(board.terrain)).get(cell)
    if cost is None:
        return f"Walls, enemies or the river bar every way from {stack.at} to {cell} (Y9)."
    if cost <= MOVE[stack.kind]:
        return ""
    way, rule = (
        (" round what is in the way", "Y9") if cost > distance(stack.at, cell) else ("", "Y5")
    )
    return f"{cell} is {cost} hexes away{way}, and {stack.kind} moves {MOVE[stack.kind]} ({rule})."


def _why_not_attack(view: State, stack: Stack, cell: str) -> str:
    if view.is_at_home(stack):
        return "Pieces inside a Base do not attack (Y15). Move them out first."
    if fault := _order_fault(view, stack):
        return fault
    if not stack.dice:
        return f"The stack on {stack.at} has attacked in this turn (Y7)."
    return target_fault(view, stack, cell) or range_fault(stack, cell)


def target_fault(view: State, stack: Stack, cell: str) -> str:
    """Why there is nothing on a hex that a stack could attack, even from nearer."""
    if cell in view.bases.values():
        return "Neither a Base nor the pieces in it can be attacked (Y15)."
    if view.walls.get(cell) == stack.side:
        return "A side cannot attack its own walls (Y11)."
    if cell in view.walls or view.stacks_on(cell, ENEMY[stack.side]):
        return ""
    return f"There is no enemy stack or wall on {cell} (Y11)."


def range_fault(stack: Stack, cell: str) -> str:
    far, most = distance(stack.at, cell), RANGE[stack.kind]
    fault = f"{cell} is {far} hexes away, and {stack.kind} fires {most} (Y11)."
    return fault if far > most else ""
