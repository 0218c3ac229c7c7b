"""What a hidden piece's behaviour says of it. Unlike the notebook's proofs, these can be bluffs."""

from collections.abc import Iterator

from instantwar.games.junqi.board import CAMPS, members, reach, row_of
from instantwar.games.junqi.pieces import COLOUR
from instantwar.games.junqi.rules.setups import seen_by
from instantwar.games.junqi.state import EMPTY, State

# How much likelier each tell makes each kind. They were fitted to games between computer players,
# and then softened, because people bluff.
# fmt: off
TELLS = {
    #                FL   EN   LT   CP   MJ   CO   BG   MG   GN   FM   BM   MI
    "spared":       (1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.7, 0.3, 0.3, 0.5, 2.2),
    "spared a foe": (1.0, 1.0, 1.0, 1.0, 1.0, 0.9, 0.9, 0.7, 0.4, 0.4, 0.1, 2.0),
    "guards":       (1.0, 0.7, 0.6, 0.6, 0.6, 0.9, 0.9, 1.6, 0.7, 0.7, 2.3, 1.0),
    "raids":        (1.0, 0.4, 1.0, 1.0, 1.0, 0.9, 0.9, 1.0, 1.4, 1.4, 0.2, 1.0),
    "idles":        (1.0, 0.8, 1.1, 1.1, 1.1, 0.9, 0.9, 0.5, 0.4, 0.4, 0.5, 1.0),
}
# fmt: on
_MEMORY = 8  # plies
_IDLE_AFTER = 30


def tells(view: State, colour: int) -> tuple[tuple[int, str], ...]:
    """The pieces of one colour that have given something away, each with its tell."""
    return tuple(dict.fromkeys([*_stations(view, colour), *_forbearance(view, colour)]))


def _stations(view: State, colour: int) -> Iterator[tuple[int, str]]:
    for point, piece in enumerate(view.board):
        if piece != EMPTY and COLOUR[view.pieces[piece]] == colour:
            row = row_of(seen_by(colour, point))
            if row > 6:
                yield piece, "raids"
            elif row == 3 and CAMPS >> point & 1:
                yield piece, "guards"
            elif view.plies > _IDLE_AFTER and piece not in view.moved:
                yield piece, "idles"


def _forbearance(view: State, colour: int) -> Iterator[tuple[int, str]]:
    """A piece that could lately have attacked, and did not, is seldom a top rank or a bomb."""
    board, taken = list(view.board), view.taken
    proved = {piece for fight in view.fights for piece in (fight.attacker, fight.defender)}
    for start, end in reversed(view.quiet[-_MEMORY:]):
        board[start], board[end] = board[end], EMPTY
        taken ^= 1 << start | 1 << end
        if COLOUR[view.pieces[board[start]]] != colour:
            continue
        own = [
            at
            for at, piece in enumerate(board)
            if piece != EMPTY and COLOUR[view.pieces[piece]] == colour
        ]
        prey = taken & ~CAMPS & ~sum(1 << point for point in own)
        for point in own:
            for target in members(reach(point, taken) & prey):
                yield board[point], "spared a foe" if board[target] in proved else "spared"
