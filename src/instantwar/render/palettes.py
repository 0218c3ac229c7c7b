"""The colour of every tone, chosen by hand for each depth of colour."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from instantwar.core.tones import Tone
from instantwar.render.glyphs import INK_TONES, Paint

DEPTHS = ("true", "256", "16", "8", "none")

# "#rrggbb", a number of the terminal's palette, or None for the terminal's own colour.
Colour = str | int | None


class Pen(NamedTuple):
    ink: Colour
    ground: Colour
    bold: bool = False
    underline: bool = False
    reverse: bool = False


BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
BRIGHT = 8

_Pair = tuple[Colour, Colour]

# Ink and ground in true colour, in 256 colours and in 16.
_COLOURS: Mapping[Tone, tuple[_Pair, _Pair, _Pair]] = {
    Tone.PLAIN: (("#dadada", "#1c1c1c"), (253, 234), (WHITE, BLACK)),
    Tone.QUIET: (("#9e9e9e", "#1c1c1c"), (247, 234), (WHITE, BLACK)),
    Tone.HEADING: (("#f0b040", "#1c1c1c"), (214, 234), (BRIGHT + YELLOW, BLACK)),
    Tone.GOOD: (("#8fd67a", "#1c1c1c"), (114, 234), (BRIGHT + GREEN, BLACK)),
    Tone.BAD: (("#ff8a78", "#1c1c1c"), (210, 234), (BRIGHT + RED, BLACK)),
    Tone.TITLE: (("#f3eedb", "#3a3a30"), (230, 237), (BLACK, WHITE)),
    Tone.INK: (("#202020", None), (234, None), (BRIGHT + WHITE, None)),
    Tone.BOLD_INK: (("#000000", None), (16, None), (BRIGHT + WHITE, None)),
    Tone.MONOCHROME: (("#565c40", None), (240, None), (BRIGHT + BLACK, None)),
    Tone.NUMBER: (("#565c40", None), (240, None), (BRIGHT + BLACK, None)),
    Tone.GRID: (("#8c9272", None), (101, None), (BRIGHT + BLACK, None)),
    Tone.MARGIN: (("#4a4636", "#f3eedb"), (239, 255), (WHITE, BLACK)),
    Tone.FIELD: (("#202020", "#e3e7c3"), (234, 230), (WHITE, BLACK)),
    Tone.BROWN_FIELD: (("#202020", "#e6dcb8"), (234, 187), (WHITE, BLACK)),
    Tone.LEVEL_2: (("#2c4a1c", "#b2d38c"), (22, 150), (BRIGHT + GREEN, BLACK)),
    Tone.LEVEL_3: (("#2c4a1c", "#d6fbb0"), (22, 193), (BRIGHT + GREEN, BLACK)),
    Tone.FOREST: (("#0c3311", "#7cae6e"), (234, 71), (GREEN, BLACK)),
    Tone.SWAMP: (("#1f4038", "#a5b8a6"), (235, 109), (CYAN, BLACK)),
    Tone.RIVER: (("#ffffff", "#267492"), (231, 24), (BLACK, CYAN)),
    Tone.ROAD: (("#202020", "#c8c8c0"), (234, 251), (BRIGHT + WHITE, BLACK)),
    Tone.DIRT_ROAD: (("#4f2f0c", "#dccba6"), (94, 223), (YELLOW, BLACK)),
    Tone.TOWN: (("#241c1c", "#b0a6a2"), (234, 248), (BRIGHT + WHITE, BLACK)),
    Tone.BRIDGE: (("#000000", "#c2c2ba"), (16, 250), (BLACK, WHITE)),
    Tone.FOG: (("#202020", "#a9aea6"), (234, 247), (BRIGHT + BLACK, BLACK)),
    Tone.FOG_HILL: (("#202020", "#8fa385"), (234, 108), (GREEN, BLACK)),
    Tone.MOUNTAIN: (("#2e2014", "#b89c78"), (234, 137), (YELLOW, BLACK)),
    # The seas are dark, so that coasts and the pale blue of reach both stand out.
    Tone.SEA: (("#e4f2f8", "#27627f"), (195, 24), (BRIGHT + CYAN, BLUE)),
    Tone.SEA_2: (("#e4f2f8", "#31708f"), (195, 25), (BLACK, CYAN)),
    Tone.SEA_3: (("#e4f2f8", "#1d526d"), (195, 23), (BRIGHT + WHITE, BRIGHT + BLUE)),
    Tone.NEUTRAL_LAND: (("#4a4636", "#f3eedb"), (239, 230), (BRIGHT + WHITE, BRIGHT + BLACK)),
    Tone.RED_LAND: (("#3c0c08", "#e6a090"), (52, 217), (BRIGHT + WHITE, MAGENTA)),
    Tone.GREY_LAND: (("#1c1c1c", "#b0b0ac"), (234, 249), (BLACK, WHITE)),
    Tone.BROWN_LAND: (("#38220a", "#cfae80"), (234, 180), (BLACK, YELLOW)),
    Tone.YELLOW_LAND: (("#3c3000", "#f4e07c"), (234, 222), (BLACK, BRIGHT + YELLOW)),
    Tone.GREEN_LAND: (("#12300e", "#a2cc8c"), (234, 150), (BLACK, GREEN)),
    Tone.REACH: (("#1238c8", "#c4d6ff"), (20, 153), (BRIGHT + CYAN, BLACK)),
    Tone.TARGET: (("#ffffff", "#c8280a"), (231, 160), (BRIGHT + WHITE, RED)),
    Tone.SELECTED: (("#ffd070", "#000000"), (221, 16), (BLACK, BRIGHT + WHITE)),
    Tone.CURSOR: (("#000000", "#ffff00"), (16, 226), (BLACK, BRIGHT + YELLOW)),
    Tone.DANGER: (("#981400", "#ffc8bc"), (88, 224), (BRIGHT + RED, BLACK)),
    Tone.RISK: (("#604400", "#ffeca0"), (58, 229), (BRIGHT + YELLOW, BLACK)),
    Tone.DEADLY: (("#400000", "#ff8c70"), (16, 209), (BLACK, RED)),
    Tone.LESSON: (("#5c004c", "#ffb0f0"), (53, 219), (BLACK, MAGENTA)),
    Tone.LOSS: (("#ffffff", "#a83232"), (231, 131), (BRIGHT + WHITE, RED)),
    Tone.TRAIL: (("#5c2c84", "#e6d0f4"), (54, 225), (BRIGHT + MAGENTA, BLACK)),
    Tone.TAN: (("#000000", "#e8a840"), (16, 214), (BLACK, YELLOW)),
    Tone.TAN_DONE: (("#ffffff", "#8a6420"), (231, 94), (BRIGHT + YELLOW, BLACK)),
    Tone.TAN_GHOST: (("#7a5410", "#fff6e0"), (94, 231), (YELLOW, BLACK)),
    Tone.BLUE: (("#ffffff", "#14248c"), (231, 18), (BRIGHT + WHITE, BLUE)),
    Tone.BLUE_DONE: (("#ffffff", "#5a6290"), (231, 60), (BRIGHT + CYAN, BLACK)),
    Tone.BLUE_GHOST: (("#4450a0", "#f0f2ff"), (61, 231), (BRIGHT + BLUE, BLACK)),
    Tone.LAST_SEEN: (("#ffffff", "#6a6a78"), (231, 242), (BRIGHT + MAGENTA, BLACK)),
    Tone.UNHELD: (("#000000", "#ffffff"), (16, 231), (BLACK, WHITE)),
    Tone.RED: (("#ffffff", "#9c1420"), (231, 124), (BRIGHT + WHITE, RED)),
    Tone.RED_DONE: (("#ffffff", "#7c4c4c"), (231, 95), (BRIGHT + RED, BLACK)),
    Tone.RED_GHOST: (("#a03030", "#fff0ee"), (124, 231), (RED, BLACK)),
    Tone.GREY: (("#ffffff", "#44484c"), (231, 238), (BRIGHT + WHITE, BRIGHT + BLACK)),
    Tone.BROWN: (("#ffffff", "#7a4a14"), (231, 94), (BRIGHT + YELLOW, BLACK)),
    Tone.YELLOW: (("#000000", "#f4b800"), (16, 220), (BLACK, BRIGHT + YELLOW)),
    Tone.GREEN: (("#ffffff", "#1e6424"), (231, 22), (BLACK, BRIGHT + GREEN)),
}
_ON_8_GROUNDS = {  # those that would otherwise become another's
    Tone.SEA_2: (BRIGHT + WHITE, BLUE),
    Tone.YELLOW_LAND: (BLACK, CYAN),
    Tone.YELLOW: (BLACK, CYAN),
    Tone.CURSOR: (BLACK, WHITE),
}
_REACH_GRID = ("#6c88d8", 68, BRIGHT + BLUE)

_READY = frozenset({Tone.TAN, Tone.BLUE, Tone.RED, Tone.GREY, Tone.BROWN, Tone.YELLOW, Tone.GREEN})
_DONE = frozenset({Tone.TAN_DONE, Tone.BLUE_DONE, Tone.RED_DONE})
_BOLD = _READY | _DONE | {Tone.HEADING, Tone.BOLD_INK, Tone.SELECTED, Tone.CURSOR}
_REVERSED = _READY | _DONE | {Tone.SELECTED, Tone.CURSOR}  # where there is no colour
_PAPER = frozenset({Tone.MARGIN, Tone.FIELD, Tone.BROWN_FIELD})
_DARK = frozenset({Tone.RIVER, Tone.SEA, Tone.SEA_2, Tone.SEA_3, Tone.TARGET, Tone.LOSS})

# Where colours cannot be mixed, an edge takes the first of its two grounds in this order.
_EDGE_ORDER = (
    *(Tone.RIVER, Tone.TOWN, Tone.FOREST, Tone.SWAMP, Tone.REACH, Tone.DANGER, Tone.TRAIL),
    *(
        Tone.LESSON,
        Tone.FOG_HILL,
        Tone.FOG,
        Tone.LEVEL_3,
        Tone.LEVEL_2,
        Tone.FIELD,
        Tone.BROWN_FIELD,
        Tone.MARGIN,
    ),
)


@cache
def pen(paint: Paint, depth: str) -> Pen:
    """How a paint looks at one of the `DEPTHS`."""
    bold = paint.bold or paint.ink in _BOLD
    if depth == "none":
        reverse = paint.reverse != (paint.ground in _REVERSED)
        return Pen(None, None, bold or paint.ink is Tone.BAD, paint.underline, reverse)
    if depth == "8":
        return _in_8_colours(paint)
    column = DEPTHS.index(depth)
    ink = _ink(paint, column)
    if depth == "16" and ink == BLACK:
        bold = False  # many such terminals show bold black as grey
    return Pen(ink, _ground(paint, column), bold, paint.underline, paint.reverse)


def _in_8_colours(paint: Paint) -> Pen:
    """Bright ink is bold and there is no bright ground. The Linux console has no underline."""
    ink, ground, *_ = pen(paint, "16")
    assert isinstance(ink, int) and isinstance(ground, int)
    ink, ground = _ON_8_GROUNDS.get(paint.ground, (ink, ground))
    ground %= BRIGHT
    if ink % BRIGHT == ground != BLACK:
        ink = BLACK
    return Pen(ink % BRIGHT, ground, ink >= BRIGHT and not paint.reverse, False, paint.reverse)


def _ink(paint: Paint, column: int) -> Colour:
    own = _COLOURS[paint.ink][column][0]
    if paint.ink not in INK_TONES:
        return own
    suited, ground = _COLOURS[paint.ground][column]
    if paint.ink is Tone.GRID:
        if Tone.REACH in (paint.ground, paint.beside):
            return _REACH_GRID[column]
        if paint.ground in (Tone.FOG, Tone.FOG_HILL):
            return _COLOURS[Tone.NUMBER][column][0]
        return suited if own == ground else own
    if DEPTHS[column] == "16":
        return own if ground == BLACK and paint.ground is not Tone.REACH else suited
    if paint.ink is Tone.NUMBER:
        return own if paint.ground in _PAPER else suited
    return suited if paint.ground in _DARK | _REVERSED else own


def _ground(paint: Paint, column: int) -> Colour:
    own = _COLOURS[paint.ground][column][1]
    if paint.beside is None:
        return own
    other = _COLOURS[paint.beside][column][1]
    if isinstance(own, str) and isinstance(other, str):
        pairs = zip(bytes.fromhex(own[1:]), bytes.fromhex(other[1:]), strict=True)
        return "#" + bytes((one + two) // 2 for one, two in pairs).hex()
    ranked = [tone for tone in _EDGE_ORDER if tone in (paint.ground, paint.beside)]
    if not ranked:
        return own
    return _COLOURS[ranked[-1 if DEPTHS[column] == "16" else 0]][column][1]
