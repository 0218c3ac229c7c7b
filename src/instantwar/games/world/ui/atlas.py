"""The world in its four zooms. Each is drawn when it is first looked at."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain

from instantwar.core.board import (
    LARGE,
    OVERVIEW,
    STANDARD,
    THEATRE,
    ZOOMS,
    Cell,
    Drawing,
    DrawnBoard,
    Slot,
)
from instantwar.core.tones import Tone
from instantwar.games.world.board import PANAMA, SUEZ, WorldBoard
from instantwar.games.world.powers import POWERS
from instantwar.games.world.ui.mask import ICE, LAKE, WASTE, Mask, world_mask
from instantwar.games.world.ui.outline import Glyph, trace

PANEL_WIDTHS = {STANDARD: 23, LARGE: 23, OVERVIEW: 15, THEATRE: 15}
_ZOOMS = (*ZOOMS, THEATRE)


# The areas at the edges of each front, and its powers' capitals.
_FRONTS = (
    ("gbr", "znor", "fin", "swe", "kar", "rus", "cau", "ger", "weu", "alg", "lib", "egy"),
    ("jap", "man", "yak", "sfe", "nov", "sin", "chi", "ind", "fic", "phi"),
    ("eus", "eca", "zusa", "znor", "gbr", "znea", "weu", "alg"),
    ("haw", "mid", "wak", "oki", "car", "sol", "ngu", "bor", "aus", "jap"),
)

# The characters that join each canal's two zones.
CANALS = {SUEZ.between: ((145, 39), (145, 40)), PANAMA.between: ((50, 37), (50, 38), (50, 39))}


@cache
def drawn_board(board: WorldBoard) -> DrawnBoard:
    cells = {
        area.id: Cell(area.id, "sea" if area.is_sea else "land", 1, area.neighbours, area.name)
        for area in board.areas.values()
    }
    return DrawnBoard(cells, _Drawings(board), best=THEATRE)


def front_of(power: str, cursor: str | None) -> tuple[str, ...]:
    """The front that has the cursor, or else the power's capital."""
    wanted = (cursor, POWERS[power].capital)
    return next(front for area in wanted for front in _FRONTS if area in front)


@cache
def mask_of(board: WorldBoard, zoom: str) -> Mask:
    if zoom == LARGE:  # the whole world in a window of 160x48
        return mask_of(board, STANDARD).shrunk(135, 42, (4, 2))
    if zoom == OVERVIEW:
        return mask_of(board, STANDARD).shrunk(63, 19, (1, 1))
    mask = world_mask("theatre.txt") if zoom == THEATRE else world_mask()
    if "zlab" in board.areas["wca"].sea:
        mask = mask.joined("zlab", "wca")  # W76
    kept, gone = PANAMA.between
    return mask if gone in board.areas else mask.renamed(gone, kept)  # W85


class _Drawings(Mapping[str, Drawing]):
    def __init__(self, board: WorldBoard) -> None:
        self._board = board

    def __getitem__(self, zoom: str) -> Drawing:
        if zoom not in _ZOOMS:
            raise KeyError(zoom)
        return _drawing(self._board, zoom)

    def __contains__(self, zoom: object) -> bool:
        return zoom in _ZOOMS

    def __iter__(self) -> Iterator[str]:
        return iter(_ZOOMS)

    def __len__(self) -> int:
        return len(_ZOOMS)


@cache
def _drawing(board: WorldBoard, zoom: str) -> Drawing:
    mask = mask_of(board, zoom)
    glyphs = _blocks(board, mask) if zoom == OVERVIEW else trace(mask, set(board.territories))
    if zoom == STANDARD:
        for x, y in chain(*CANALS.values()):
            glyphs[y][x] = "H", Tone.RIVER
    return Drawing(
        rows=tuple("".join(char for char, _ in row) for row in glyphs),
        tones=tuple(tuple(tone for _, tone in row) for row in glyphs),
        owners=tuple(tuple(a if a in board.areas else None for a in row) for row in mask.rows),
        slots={
            area: Slot(x, y, 1 if zoom == OVERVIEW else len(area))
            for area, (x, y) in mask.anchors.items()
        },
        panel_width=PANEL_WIDTHS[zoom],
        wraps=True,
        playable=zoom in (STANDARD, THEATRE),
    )


def _blocks(board: WorldBoard, mask: Mask) -> list[list[Glyph]]:
    """The overview has no room for outlines. Owners' initials are stamped over its land."""
    glyphs: dict[str, Glyph] = dict.fromkeys(board.territories, (":", Tone.MONOCHROME))
    glyphs |= dict.fromkeys(board.zones, (" ", Tone.INK))
    glyphs |= dict.fromkeys((ICE, WASTE, LAKE), (" ", Tone.SEA))
    return [[glyphs[area] for area in row] for row in mask.rows]
