"""The title that lies over the first board (T22)."""

from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.frontends.tui.canvas import Canvas, centred
from instantwar.render.glyphs import Box, Paint, solid, toned
from instantwar.render.pages import block_rows

_TITLE = """
## ##  #  #### ###### ###  ##  # ######  #   #  ###  ####
## ### # ##      ##  ## ## ### #   ##    #   # ## ## ## ##
## #####  ###    ##  ##### #####   ##    # # # ##### ####
## # ###    ##   ##  ## ## # ###   ##    ##### ## ## ## ##
## #  ## ####    ##  ## ## #  ##   ##    ## ## ## ## ## ##
""".strip("\n").split("\n")
_WIDTH = max(map(len, _TITLE))
_BLOCK = (" ", Paint(Tone.HEADING, Tone.HEADING, reverse=True))
_GAP = (" ", solid(Tone.PLAIN))


def draw_splash(canvas: Canvas, board: Box, body: Box, page: Page) -> None:
    """Over the map, or alone in the body where it would cut into the panel or a lesson."""
    rows = [[], *([_BLOCK if char == "#" else _GAP for char in line] for line in _TITLE), []]
    rows += [toned(page.title.center(_WIDTH), Tone.QUIET), [], *block_rows(page.body, _WIDTH)]
    width, height = _WIDTH + 4, len(rows) + 2
    if width > board.width or height > board.height:
        board = body
        canvas.fill(body)
    inside = canvas.frame(centred(board, width, height))
    canvas.fill(Box(inside.x + 1, inside.y, inside.width - 2, inside.height), rows)
