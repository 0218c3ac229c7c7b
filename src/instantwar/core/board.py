"""The fixed picture of a board: a hex map for the renderer to draw, or a game's own drawings."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from instantwar.core.tones import Tone

# The names of the zooms. Every board has the standard one.
STANDARD, LARGE, OVERVIEW = ZOOMS = ("standard", "large", "overview")
THEATRE = "theatre"  # one front of a map of the world

PANEL_WIDTH = 15  # columns of text beside a hex map; a margin of one lies on either side


class Cell(Struct, frozen=True):
    """A hex, square, point or area, as JSON mode describes it."""

    id: str
    terrain: str
    altitude: int = 1
    neighbours: tuple[str, ...] = ()
    name: str = ""


class HexBoard(Struct, frozen=True):
    """Drawn in all three zooms from its cells' terrain: that of the tank rules, or `edge`."""

    columns: int
    rows: int
    cells: Mapping[str, Cell]


class Slot(NamedTuple):
    """The row of characters that stands for a cell. Marks go just left and right of it."""

    x: int
    y: int
    width: int


class Drawing(Struct, frozen=True):
    """One zoom of a board, character by character. All rows are of one length.

    In an 80x24 window the rulers and the drawing share 19 rows, and the columns that the panel
    leaves: `78 - panel_width`. A larger drawing scrolls.
    """

    rows: tuple[str, ...]
    tones: tuple[tuple[Tone, ...], ...]  # of each character; ink alone lies on its cell's ground
    owners: tuple[tuple[str | None, ...], ...]  # the cell under each character, for clicks
    slots: Mapping[str, Slot]
    column_ruler: str = ""  # a row above the drawing that never scrolls away
    row_ruler: tuple[str, ...] = ()  # likewise on its left, a label or "" for each row
    panel_width: int = PANEL_WIDTH
    wraps: bool = False  # east to west
    playable: bool = True  # else it is for a glance, and shown only when it is asked for


class DrawnBoard(Struct, frozen=True):
    cells: Mapping[str, Cell]
    drawings: Mapping[str, Drawing]  # by zoom
    best: str = STANDARD  # to play on, where none shows the whole board


Board = HexBoard | DrawnBoard
