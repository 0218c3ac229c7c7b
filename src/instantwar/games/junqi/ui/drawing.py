"""The board in characters (J7): on its side for a low window, and upright in two sizes."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from instantwar.core.board import LARGE, OVERVIEW, STANDARD, Cell, Drawing, DrawnBoard, Slot
from instantwar.core.tones import Tone
from instantwar.games.junqi.board import (
    COLUMNS,
    LINKS,
    MOUNTAINS,
    NAMES,
    POINTS,
    RAILS,
    ROWS,
    half_turn,
    members,
    terrain,
)

PANEL_WIDTH = 17


class _Layout(NamedTuple):
    upright: bool
    across: int  # characters from one point to the next
    down: int
    slot: int  # the width of a piece


_LAYOUTS = {
    STANDARD: _Layout(False, 5, 4, 2),
    OVERVIEW: _Layout(True, 8, 2, 2),
    LARGE: _Layout(True, 12, 3, 6),
}
_POINTS = {  # what is left and right of a point, and its ground
    "post": ("", Tone.NUMBER),
    "camp": ("()", Tone.LEVEL_2),
    "hq": ("{}", Tone.TOWN),
}


def draw_board(turned: bool) -> DrawnBoard:
    """With row 1 nearest the player, or if `turned`, row 12 (J1)."""
    cells = {
        name: Cell(name, terrain(point), neighbours=tuple(NAMES[n] for n in members(LINKS[point])))
        for point, name in enumerate(NAMES)
    }
    drawings = {zoom: _Sheet(layout, turned).drawing() for zoom, layout in _LAYOUTS.items()}
    return DrawnBoard(cells, drawings)


class _Sheet:
    def __init__(self, layout: _Layout, turned: bool) -> None:
        self._layout = layout
        self._slots = [self._slot(half_turn(point) if turned else point) for point in POINTS]
        self._width = max(slot.x for slot in self._slots) + layout.slot + 1
        self._height = max(slot.y for slot in self._slots) + 1
        self._marks: dict[tuple[int, int], tuple[str, Tone]] = {}
        self._owners: dict[tuple[int, int], str] = {}

    def _slot(self, point: int) -> Slot:
        row, column = divmod(point, len(COLUMNS))
        layout = self._layout
        x, y = (column, ROWS - 1 - row) if layout.upright else (row, column)
        return Slot(1 + x * layout.across, y * layout.down, layout.slot)

    def drawing(self) -> Drawing:
        for point in POINTS:
            for other in members(LINKS[point] >> point << point):
                self._link(self._slots[point], self._slots[other], bool(RAILS[point] >> other & 1))
        for one, other in MOUNTAINS:
            self._mountain(self._slots[one], self._slots[other])
        for point in POINTS:
            self._point(point)
        grid = [[(x, y) for x in range(self._width)] for y in range(self._height)]
        marks = [[self._marks.get(at, (" ", Tone.FIELD)) for at in row] for row in grid]
        column_ruler, row_ruler = self._rulers()
        return Drawing(
            rows=tuple("".join(char for char, _ in row) for row in marks),
            tones=tuple(tuple(tone for _, tone in row) for row in marks),
            owners=tuple(tuple(self._owners.get(at) for at in row) for row in grid),
            slots=dict(zip(NAMES, self._slots, strict=True)),
            column_ruler=column_ruler,
            row_ruler=row_ruler,
            panel_width=PANEL_WIDTH,
        )

    def _link(self, one: Slot, other: Slot, railway: bool) -> None:
        one, other = sorted((one, other), key=lambda slot: (slot.y, slot.x))
        if one.y == other.y:
            char = "=" if railway else "-"
        elif one.x == other.x:
            char = "#" if railway else "|"
        else:
            char = "\\" if one.x < other.x else "/"
        for at in _between(one, other):
            self._marks[at] = (char, Tone.ROAD if railway else Tone.GRID)

    def _mountain(self, one: Slot, other: Slot) -> None:
        one, other = sorted((one, other), key=lambda slot: (slot.y, slot.x))
        if one.y == other.y:
            peaks = [((one.x + other.x + one.width) // 2, one.y + dy) for dy in (-1, 0, 1)]
        else:
            spread = range(-one.width // 2 - 1, one.width // 2 + 2)
            peaks = [(x + dx, y) for x, y in _between(one, other) for dx in spread]
        self._marks |= dict.fromkeys(peaks, ("^", Tone.MOUNTAIN))

    def _point(self, point: int) -> None:
        slot = self._slots[point]
        brackets, tone = _POINTS[terrain(point)]
        inside = ("" if brackets else "..").center(slot.width)
        text = brackets[:1] + inside + brackets[1:]
        for x, char in enumerate(text, slot.x - bool(brackets)):
            self._marks[x, slot.y] = (char, Tone.ROAD if RAILS[point] else tone)
        for x in range(slot.x - 1, slot.x + slot.width + 1):
            # A road would take the railway's ground from the point that owned it.
            if not RAILS[point] or self._marks.get((x, slot.y), ("", None))[1] is Tone.ROAD:
                self._owners[x, slot.y] = NAMES[point]

    def _rulers(self) -> tuple[str, tuple[str, ...]]:
        top, side = [" "] * self._width, [""] * self._height
        for name, slot in zip(NAMES, self._slots, strict=True):
            letter, number = name[0], name[1:]
            above, side[slot.y] = (
                (letter, f"{number:>2}") if self._layout.upright else (number, letter)
            )
            x = slot.x + slot.width // 2 + 1 - len(above)
            top[x : x + len(above)] = above
        return "".join(top), tuple(side)


def _between(one: Slot, other: Slot) -> Iterator[tuple[int, int]]:
    """The characters of a straight line from one slot to another, below it or to its right."""
    if one.y == other.y:
        yield from ((x, one.y) for x in range(one.x + one.width, other.x))
    for y in range(one.y + 1, other.y):
        along = (other.x - one.x) * (y - one.y) / (other.y - one.y)
        yield one.x + one.width // 2 + ceil(along), y
