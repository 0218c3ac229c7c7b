"""Positions that come again: the chase ban and the draw (J37-J39).

A fight or a flip cannot be taken back, so only the quiet moves since the last one are looked at.
"""

from collections import Counter
from collections.abc import Sequence

from instantwar.games.junqi.board import CAMPS, reach
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.state import EMPTY, Move, State

_THIRD_TIME = 8  # the fewest plies in which a position can arise for the third time


def repeating_moves(view: State) -> list[Move]:
    """The steps, legal or not, that would bring a position about for the third or a later time."""
    if len(view.quiet) < _THIRD_TIME - 1:
        return []
    return [move for move, times in returning_moves(view).items() if times >= 2]


def banned_chases(view: State) -> list[Move]:
    """J38, but for its exception."""
    return [
        (start, end)
        for start, end in repeating_moves(view)
        if _chases(end, view.quiet[-1][1], view.taken & ~(1 << start))
    ]


def is_drawn(view: State, move: Move, settings: Settings) -> bool:
    """Whether a quiet move would draw the game by J39."""
    if not settings.repetition_draw or move not in repeating_moves(view):
        return False
    (_, fugitive), (_, chaser) = view.quiet[-2:]
    flees = move[0] == fugitive and _chases(chaser, fugitive, view.taken)
    return not (settings.chase_ban and flees)


def _chases(chaser: int, fugitive: int, taken: int) -> bool:
    return bool((reach(chaser, taken) & ~CAMPS) >> fugitive & 1)


def returning_moves(view: State) -> Counter[Move]:
    """The steps, legal or not, that lead to an earlier position, and how often it has arisen."""
    found: Counter[Move] = Counter()
    board = list(view.board)
    displaced: dict[int, Move] = {}  # by piece: where it is now, and where it was then
    for age, (start, end) in enumerate(reversed(view.quiet)):
        piece = _take_back(board, start, end)
        now = displaced.pop(piece, (end, end))[0]
        if now != start:
            displaced[piece] = (now, start)
        if age % 2 == 0 and len(displaced) == 1:
            found.update(displaced.values())
    return found


def _take_back(board: list[int], start: int, end: int) -> int:
    piece = board[start] = board[end]
    board[end] = EMPTY
    return piece


def movers(board: Sequence[int], quiet: Sequence[Move]) -> list[int] | None:
    """The piece that made each quiet move, latest first; None if they cannot have been made."""
    earlier, found = list(board), []
    for start, end in reversed(quiet):
        if earlier[end] == EMPTY or earlier[start] != EMPTY:
            return None
        found.append(_take_back(earlier, start, end))
    return found
