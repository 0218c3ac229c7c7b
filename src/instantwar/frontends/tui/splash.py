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


def draw_splash(canvas: Canvas, board: Box, page: Page) -> None:
    rows = [[], *([_BLOCK if char == "#" else _GAP for char in line] for line in _TITLE), []]
    rows += [toned(page.title.center(_WIDTH), Tone.QUIET), [], *block_rows(page.body, _WIDTH)]
    inside = canvas.frame(centred(board, _WIDTH + 4, len(rows) + 2))
    canvas.fill(Box(inside.x + 1, inside.y, inside.width - 2, inside.height), rows)
