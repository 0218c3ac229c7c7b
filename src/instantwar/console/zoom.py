"""Which zoom a board is shown at."""

from instantwar.core.board import LARGE, OVERVIEW, STANDARD, ZOOMS, Board, HexBoard

_LARGE_WINDOW = (160, 40)


def zooms_of(board: Board) -> list[str]:
    return [zoom for zoom in ZOOMS if isinstance(board, HexBoard) or zoom in board.drawings]


def choose_zoom(board: Board, wanted: str, window: tuple[int, int] | None) -> str:
    """The zoom that is wanted, if the board has it, or else the one that suits the window."""
    if wanted in zooms_of(board):
        return wanted
    if window is None:
        wide = not isinstance(board, HexBoard) and len(board.drawings[STANDARD].rows[0]) > 160
        return OVERVIEW if wide and OVERVIEW in zooms_of(board) else STANDARD
    needs = {LARGE: _LARGE_WINDOW}
    if not isinstance(board, HexBoard):
        needs = {zoom: drawn.window for zoom, drawn in board.drawings.items() if drawn.window}
    fits = [zoom for zoom, (wide, tall) in needs.items() if wide <= window[0] and tall <= window[1]]
    return max(fits, key=needs.__getitem__, default=STANDARD)
