"""Where the enemy's fire can fall in its next turn."""

from collections import Counter

from msgspec.structs import replace

from instantwar.games.tyke.board import Board
from instantwar.games.tyke.state import ORDER, RANGE, Side, Stack, State


def stands(board: Board, view: State, stack: Stack) -> list[str]:
    """The hexes from which a stack could attack in a new turn, as the board lies now."""
    if view.has_entered(stack):
        return []
    # A friend of an earlier kind can clear its hex first (Y6).
    earlier = ORDER[: ORDER.index(stack.kind)]
    friends = (s for s in view.in_the_field().values() if s.side == stack.side)
    gone = [other for other in friends if other.kind in earlier and board.reach(view, other)]
    cleared = replace(view, stacks=tuple(s for s in view.stacks if s not in gone))
    return [
        cell for cell in (stack.at, *board.reach(cleared, stack)) if cell not in view.bases.values()
    ]


def dice_on(board: Board, view: State, side: Side) -> Counter[str]:
    """How many dice `side` could roll at each hex on which a piece can be hit."""
    dice: Counter[str] = Counter()
    for stack in view.army(side):
        covered = set(stands(board, view, stack))
        for _ in range(RANGE[stack.kind]):
            covered |= {near for cell in covered for near in board.neighbours[cell]}
        open_ground = (cell for cell in sorted(covered) if cell in board.steps)
        dice.update({cell: stack.count for cell in open_ground if cell not in view.bases.values()})
    return dice
