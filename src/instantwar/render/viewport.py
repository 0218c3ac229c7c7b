"""The part of a picture that a window has room for, with its rulers."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, product, takewhile
from typing import NamedTuple

from instantwar.core.board import LARGE, OVERVIEW, STANDARD, Board, DrawnBoard, HexBoard
from instantwar.core.tones import Tone
from instantwar.render.drawn import DrawnMap
from instantwar.render.glyphs import Box, Glyph, Row, cut, fit, lay, solid, toned
from instantwar.render.hexzooms import LargeMap, OverviewMap, StandardMap
from instantwar.render.picture import Picture

_HEX_MAPS: dict[str, Callable[[HexBoard], Picture]] = {
    STANDARD: StandardMap,
    LARGE: LargeMap,
    OVERVIEW: OverviewMap,
}


def picture_of(board: Board, zoom: str) -> Picture:
    if isinstance(board, DrawnBoard):
        return DrawnMap(board.drawings[zoom])
    return _HEX_MAPS[zoom](board)


def whole_size(board: Board, zoom: str) -> tuple[int, int]:
    """The columns and rows of a board with its rulers."""
    if isinstance(board, HexBoard):
        return _hex_map_size(board.columns, board.rows, zoom)
    drawing = board.drawings[zoom]
    gutter = max(map(len, drawing.row_ruler), default=0)
    return gutter + len(drawing.rows[0]), bool(drawing.column_ruler) + len(drawing.rows)


@cache
def _hex_map_size(columns: int, rows: int, zoom: str) -> tuple[int, int]:
    return Viewport(picture_of(HexBoard(columns, rows, {}), zoom)).whole


class Viewport:
    """Positions count from the window's top left. A picture smaller than it lies in the middle."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._gutter = max(map(len, picture.row_ruler), default=0)
        self._header = int(bool(picture.column_ruler))
        self._x = self._y = 0  # of the picture, at the top left of `area`
        self.whole = (self._gutter + picture.width, self._header + picture.height)
        self.resize(*self.whole)

    def resize(self, width: int, height: int, reserved: int = 0) -> None:
        """The last `reserved` rows are not counted in finding the middle."""
        self.size = (width, height)
        across, down = min(width, self.whole[0]), min(height, self.whole[1])
        x = (width - across) // 2 + self._gutter
        y = max(0, height - reserved - down) // 2 + self._header
        self.area = Box(x, y, max(1, across - self._gutter), max(1, down - self._header))
        self.scroll(0, 0)

    def scroll(self, across: int, down: int) -> None:
        picture, area = self.picture, self.area
        self._y = max(0, min(self._y + down, picture.height - area.height))
        if self._turning:
            self._x = (self._x + across) % picture.width
        else:
            self._x = max(0, min(self._x + across, picture.width - area.width))

    def follow(self, cells: Sequence[str]) -> None:
        """Bring cells into view, the last above all. It jumps, since each scroll is a repaint."""
        area, (across, down) = self.area, self.picture.stride
        for cell in cells:
            if box := self.box(cell):
                self.scroll(
                    _jump(box.x - area.x, box.width, area.width, across),
                    _jump(box.y - area.y, box.height, area.height, down),
                )

    def frame(self, needed: Sequence[str], army: Sequence[str], others: Sequence[str]) -> None:
        """Show the most of `needed`, then of `army`, then of `others`, and centre them."""
        picture, area = self.picture, self.area
        groups = [
            [box for cell in cells if (box := picture.box(cell))]
            for cells in (needed, army, others)
        ]
        boxes, centred = (
            [box for group in groups for box in group],
            range(len(groups[0] + groups[1])),
        )
        last = picture.width if self._turning else picture.width - area.width
        lefts = {*range(0, last, 1 if self._turning else picture.stride[0]), last % picture.width}
        wide, deep = picture.halo
        spans = [(box.x - wide, box.width + 2 * wide, wide + box.width // 2) for box in boxes]
        across = _windows(lefts, area.width, spans, centred, picture.width if self._turning else 0)
        spans = [(box.y - deep, box.height + 2 * deep, deep) for box in boxes]
        down = _windows(range(picture.height - area.height + 1), area.height, spans, centred, 0)
        starts = accumulate(map(len, groups), initial=0)
        masks = [
            (1 << len(group)) - 1 << start for group, start in zip(groups, starts, strict=False)
        ]

        def merit(pair: tuple[_Window, _Window]) -> list[float]:
            x, y = pair
            counts = [
                (seen & mask).bit_count()
                for mask in masks
                for seen in (x.seen & y.seen, x.whole & y.whole)
            ]
            return [*counts, -x.off_centre / 2 - y.off_centre]

        self._x, self._y = (window.start for window in max(product(across, down), key=merit))

    def box(self, cell: str) -> Box | None:
        """Where a cell is in the window, or would be if the window were larger."""
        box = self.picture.box(cell)
        if box is None:
            return None
        x = box.x - self._x
        if self._turning:
            unseen = (self.picture.width - self.area.width) // 2
            x = (x + unseen) % self.picture.width - unseen
        return box._replace(x=self.area.x + x, y=self.area.y + box.y - self._y)

    def side(self, cell: str) -> str:
        """The side on which a cell is out of view, or nothing if it can be seen."""
        box, area = self.box(cell), self.area
        if box is None:
            return ""
        if not area.y <= box.y < area.bottom:
            return "above" if box.y < area.y else "below"
        middle = box.x + box.width // 2
        return "left" if middle <= area.x else "right" if middle >= area.right else ""

    def goes_on(self) -> list[str]:
        """The sides on which there is more of the picture."""
        picture, area = self.picture, self.area
        more = {
            "above": self._y > 0,
            "left": self._x > 0 or self._turning,
            "right": self._x + area.width < picture.width or self._turning,
            "below": self._y + area.height < picture.height,
        }
        return [side for side, holds in more.items() if holds]

    def cell_at(self, x: int, y: int) -> str | None:
        if not self.area.holds(x, y):
            return None
        column = (x - self.area.x + self._x) % self.picture.width
        return self.picture.cell_at(column, y - self.area.y + self._y)

    def rows(self, cursor: str | None = None) -> list[list[Glyph]]:
        """The whole window. The rulers are lit at the cursor."""
        picture, area = self.picture, self.area
        box = picture.box(cursor) if cursor else None
        lit_row = picture.ruler_row(cursor) if cursor and box else None
        indent = fit((), area.x - self._gutter, Tone.MARGIN)
        rows: list[list[Glyph]] = [[] for _ in range(area.y - self._header)]
        if self._header:
            ruler = _lit(fit(picture.column_ruler, picture.width, Tone.MARGIN), box)
            rows.append(fit((), area.x, Tone.MARGIN) + self._in_view(ruler))
        for y in range(self._y, min(picture.height, self._y + area.height)):
            label = picture.row_ruler[y] if y < len(picture.row_ruler) else ""
            tone = Tone.CURSOR if label and y == lit_row else Tone.MARGIN
            gutter = fit(toned(label, tone), self._gutter, Tone.MARGIN)
            rows.append(indent + gutter + self._in_view(self._row(y), y))
        rows += [[]] * (self.size[1] - len(rows))
        return [fit(row, self.size[0], Tone.MARGIN) for row in rows]

    @property
    def _turning(self) -> bool:
        return self.picture.wraps and self.area.width < self.picture.width

    def _row(self, y: int) -> Row:
        """In the first and last rows in view, a stack that goes on beyond them is marked."""
        row = self.picture.row(y)
        for edge, step, mark in ((self._y, -1, "^"), (self._y + self.area.height - 1, 1, "v")):
            for x in self.picture.continued(y, y + step) if y == edge else ():
                lay(row := list(row), x, toned(mark, Tone.TITLE, bold=True))
        return row

    def _in_view(self, row: Row, y: int = -1) -> list[Glyph]:
        """No number is cut short by an edge, and a stack that is cut is marked."""
        part = cut(row, self._x, self._x + self.area.width)
        part += cut(row, 0, self.area.width - len(part))
        if len(part) < len(row):
            start, stop = self._x, (self._x + len(part)) % len(row)
            edges = (
                (start, start - 1, range(len(part)), "<"),
                (stop, stop, range(len(part))[::-1], ">"),
            )
            for edge, outside, inward, mark in edges:
                marked = self.picture.splits_text(edge, y)
                if marked or (edge and row[outside][0].isdigit()):
                    for x in takewhile(lambda x: part[x][0].isdigit(), inward):
                        part[x] = (" ", part[x][1])
                if marked:
                    lay(part, inward[0], toned(mark, Tone.TITLE, bold=True))
        return part


class _Window(NamedTuple):
    """A scroll position along one axis, with a bit for each cell that it shows."""

    start: int
    seen: int
    whole: int
    off_centre: float


def _windows(
    starts: Iterable[int], room: int, spans: list[tuple[int, int, int]], army: range, around: int
) -> Iterable[_Window]:
    """The best centred of each set that show the same. A span is its start, length and label."""
    found = []
    for start in starts:
        at = [
            (span[0] - start + room) % around - room if around else span[0] - start
            for span in spans
        ]
        seen = whole = 0
        margin = start > 0 or around > 0  # the picture's own first row has nothing above it
        for bit, (x, (_, length, label)) in enumerate(zip(at, spans, strict=True)):
            seen |= ((margin and label > 0) <= x + label < room) << bit
            whole |= (0 <= x <= room - length) << bit
        shown = [at[bit] + spans[bit][1] / 2 for bit in army if seen >> bit & 1] or [0]
        found.append(_Window(start, seen, whole, abs(min(shown) + max(shown) - room)))
    found.sort(key=lambda window: -window.off_centre)
    return {(window.seen, window.whole): window for window in found}.values()


def _jump(start: int, length: int, room: int, stride: int) -> int:
    """How far to scroll: not at all, unless the span is within a cell of the window's edge."""
    margin = min(stride, max(0, (room - length) // 4))
    if margin <= start and start + length <= room - margin:
        return 0
    return round((start - (room - length) / 2) / stride) * stride if room > 3 * stride else start


def _lit(ruler: list[Glyph], box: Box | None) -> list[Glyph]:
    for x in range(max(0, box.x + 1), min(len(ruler), box.right - 1)) if box else ():
        if ruler[x][0] != " ":
            ruler[x] = (ruler[x][0], solid(Tone.CURSOR))
    return ruler
