"""The title that lies over the first board (T22)."""

from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.frontends.tui.canvas import Canvas, centred
from instantwar.render.glyphs import Box, toned
from instantwar.render.pages import block_rows

_TITLE = r"""
 ___ _  _ ___ _____ _   _  _ _____  __      ___   ___
|_ _| \| / __|_   _/_\ | \| |_   _| \ \    / /_\ | _ \
 | || .` \__ \ | |/ _ \| .` | | |    \ \/\/ / _ \|   /
|___|_|\_|___/ |_/_/ \_\_|\_| |_|     \_/\_/_/ \_\_|_\
""".strip("\n").split("\n")
_WIDTH = 60


def draw_splash(canvas: Canvas, body: Box, page: Page) -> None:
    indent = " " * ((_WIDTH - max(map(len, _TITLE))) // 2)
    rows = [toned(indent + line, Tone.HEADING) for line in _TITLE]
    if page.title:
        rows.append(toned(page.title.center(_WIDTH), Tone.QUIET))
    rows += [[], *block_rows(page.body, _WIDTH)]
    width = max(_WIDTH, *map(len, rows))
    inside = canvas.frame(centred(body, width + 6, len(rows) + 3))
    canvas.fill(Box(inside.x + 2, inside.y, inside.width - 4, inside.height), rows)
