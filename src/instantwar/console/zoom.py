"""Which zoom a board is shown at."""

from instantwar.core.board import OVERVIEW, PANEL_WIDTH, STANDARD, THEATRE, ZOOMS, Board, HexBoard
from instantwar.render.viewport import whole_size
from instantwar.storage.preferences import AUTO

_OTHER_ROWS = 4  # the title, a row of the log, the prompt and the console
_WIDEST_PRINTED = 160


def zooms_of(board: Board) -> list[str]:
    return [
        zoom
        for zoom in (*ZOOMS, THEATRE)
        if zoom in (ZOOMS if isinstance(board, HexBoard) else board.drawings)
    ]


def choose_zoom(board: Board, wanted: str, window: tuple[int, int] | None) -> str:
    """The zoom that is wanted, if the board has it. Else the largest that shows the whole board.

    Only `auto` takes a zoom that is poor to play on.
    """
    zooms = zooms_of(board)
    if wanted in zooms:
        return wanted
    if window is None:
        wide = not isinstance(board, HexBoard) and whole_size(board, STANDARD)[0] > _WIDEST_PRINTED
        return OVERVIEW if wide and OVERVIEW in zooms else STANDARD
    heights = {}
    for zoom in zooms:
        width, height = whole_size(board, zoom)
        if isinstance(board, HexBoard):
            panel, playable = PANEL_WIDTH, zoom != OVERVIEW
        else:
            panel, playable = board.drawings[zoom].panel_width, board.drawings[zoom].playable
        fits = width + panel + 2 <= window[0] and height + _OTHER_ROWS <= window[1]
        if fits and (playable or wanted == AUTO):
            heights[zoom] = height
    best = STANDARD if isinstance(board, HexBoard) else board.best
    return max(heights, key=heights.__getitem__, default=best)
