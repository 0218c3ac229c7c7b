r"""The three zooms of a hex map.

     __          _____
    /T1\        /T1  f\      T1f
    \nf/       / (ooo) \
               \ 8-6-3 /
                \n___n/

A hex owns its upper slanted edges; the lower ones belong to the hexes beneath.
"""

from abc import abstractmethod
from collections.abc import Iterator

from instantwar.core.board import HexBoard
from instantwar.core.hexes import (
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    Place,
    beyond,
)
from instantwar.core.tones import Tone
from instantwar.render.glyphs import Box, Glyph, Paint, Row, lay, painted, solid, toned
from instantwar.render.hexmap import Hex, HexMap, stroke

_WEST, _EAST = (NORTH_WEST, SOUTH_WEST), (NORTH_EAST, SOUTH_EAST)
_PAPER = (" ", solid(Tone.MARGIN))


class _Outlined(HexMap):
    flat: int  # the length of a top edge
    slant: int  # the height of a slanted one
    top: int  # the row at which the first hex starts

    def __init__(self, board: HexBoard) -> None:
        super().__init__(board)
        self.stride = (self.flat + self.slant, 2 * self.slant)
        self.width = board.columns * self.stride[0] + self.slant
        self.height = self.top + board.rows * self.stride[1] + self.slant

    def cell_at(self, x: int, y: int) -> str | None:
        for column in (x // self.stride[0] + 1, x // self.stride[0]):
            row, line = self._line(column, y)
            first, last = self._span(line)
            if first <= x - (column - 1) * self.stride[0] <= last:
                found = self._hex((column, row))
                return found.id if found else None
        return None

    def _box(self, place: Place) -> Box:
        (column, row), (across, down) = place, self.stride
        y = self.top + (row - 1) * down + (column - 1) % 2 * self.slant
        return Box((column - 1) * across, y, across + self.slant, down)

    def _line(self, column: int, y: int) -> tuple[int, int]:
        """The row of hexes that a row of the picture crosses in a column, and at which line."""
        return divmod(y - self.top + (1 + column % 2) * self.slant, 2 * self.slant)

    def _span(self, line: int) -> tuple[int, int]:
        """The first and last characters that a hex owns on one of its lines."""
        inset = self.slant - 1 - line if line < self.slant else line - self.slant + 1
        return inset, self.flat + 2 * self.slant - 1 - inset

    def _crossed(self, y: int) -> Iterator[tuple[Place, int, int]]:
        """Each place on a row with its x and line. Those just off the map close the outline."""
        for column in range(self._board.columns + 2):
            row, line = self._line(column, y)
            yield (column, row), (column - 1) * self.stride[0], line

    def _draw(self, y: int) -> list[Glyph]:
        row = [_PAPER] * self.width
        crossed = list(self._crossed(y))
        for place, x, line in crossed:
            self._outline(row, place, x, line)
        self._draw_land(row, crossed)
        for place, x, line in crossed:
            if found := self._hex(place):
                self._draw_hex(row, found, x, line)
        return row

    def _outline(self, row: list[Glyph], place: Place, x: int, line: int) -> None:
        here = self._hex(place)
        ground = here.ground if here else Tone.MARGIN
        first, last = self._span(line)
        floor = line == 2 * self.slant - 1 and (here or self._hex(beyond(place, SOUTH)))
        grid = Paint(Tone.GRID, ground)
        lay(row, x + first, [("_" if floor else " ", grid)] * (last - first + 1))
        if line < self.slant:
            for char, at, way in (("/", first, NORTH_WEST), ("\\", last, NORTH_EAST)):
                there = self._hex(beyond(place, way))
                if here or there:
                    beside = there.ground if there else Tone.MARGIN
                    lay(row, x + at, [(char, Paint(Tone.GRID, ground, beside))])

    @abstractmethod
    def _draw_land(self, row: list[Glyph], crossed: list[tuple[Place, int, int]]) -> None:
        """Whatever runs from hex to hex, and so must be drawn before any of them."""

    @abstractmethod
    def _draw_hex(self, row: list[Glyph], here: Hex, x: int, line: int) -> None: ...


def _underlined(glyphs: Row) -> list[Glyph]:
    """Glyphs that replace part of a bottom edge, and keep the outline closed."""
    return [(char, paint._replace(underline=True)) for char, paint in glyphs]


class StandardMap(_Outlined):
    flat, slant, top = 2, 1, 0

    def __init__(self, board: HexBoard) -> None:
        super().__init__(board)
        ruler = self._number_columns()
        for x in range(1, self.width, 6):  # the ruler serves as the top edge of the high columns
            ruler[x : x + 2] = _underlined(ruler[x : x + 2])
        self.column_ruler = ruler
        numbers = (f"{row:02}" for row in range(1, board.rows + 1))
        self.row_ruler = (*(label for number in numbers for label in (number, "")), "")

    def _draw_land(self, row: list[Glyph], crossed: list[tuple[Place, int, int]]) -> None:
        """A link takes the slanted edges of both its hexes, which lie one above the other."""
        for place, x, line in crossed:
            if line:
                lay(row, x + 1, self._link(place, SOUTH) * 2)
            else:
                lay(row, x, self._link(place, *_WEST))
                lay(row, x + 3, self._link(place, *_EAST))

    def _draw_hex(self, row: list[Glyph], here: Hex, x: int, line: int) -> None:
        if line == 0:
            lay(row, x + 1, here.face())
            if here.state:
                lay(row, x + 3, here.sign)
            here.bracket(row, x, x + 3)
        else:
            extras = iter(here.extras)
            if row[x + 2][0] == "_":  # it hides no road or river
                lay(row, x + 2, _underlined(here.haze))
            lay(row, x + 1, _underlined(here.height or next(extras, [])))
            lay(row, x + 2, _underlined(here.state or here.sign or next(extras, [])))


class LargeMap(_Outlined):
    flat, slant, top = 5, 2, 1

    def _draw_land(self, row: list[Glyph], crossed: list[tuple[Place, int, int]]) -> None:
        for place, x, line in crossed:
            if (here := self._hex(place)) and line < 3:
                lay(row, *self._texture(here, x, line))
        for place, x, line in crossed:
            if self._links(place) or self._terrain(place) in ("road", "dirt_road"):
                self._draw_links(row, place, x, line)

    def _texture(self, here: Hex, x: int, line: int) -> tuple[int, Row]:
        if line == 0:
            return x + 2, painted(here.id, Paint(Tone.NUMBER, here.ground))
        texture, tone = here.terrain.texture[line - 1], here.terrain.tone
        if tone is Tone.BRIDGE and line == 1:
            tone = Tone.RIVER
        elif tone is not Tone.BRIDGE and here.ground is not tone:
            texture = " " + texture[1:-1]  # leave a rim of the hill or the light in view
        return x + 1 + len(texture) - len(texture.lstrip()), toned(texture.strip(), tone)

    def _draw_links(self, row: list[Glyph], place: Place, x: int, line: int) -> None:
        """What runs north and south passes to the right of the hex's number."""
        terrain = self._terrain(place)
        roads = {way: kind for way, kind in self._links(place).items() if kind != "river"}
        if line == 3:
            for way, at, length in ((SOUTH_WEST, -1, 4), (SOUTH, 6, 1), (SOUTH_EAST, 6, 4)):
                wet = way != SOUTH and way not in roads  # a river is wide, so needs only its edge
                lay(
                    row,
                    x + at + 2 * wet - (wet and at > 0),
                    self._link(place, way) * (1 if wet else length),
                )
        elif terrain and line < 2:
            lay(row, x + 6, self._link(place, NORTH))
        elif terrain in ("road", "dirt_road", "town"):
            kind = terrain if terrain != "town" else max(roads.values())
            length = 5 if not roads or roads.keys() & _WEST else 2 if roads.keys() & _EAST else 1
            lay(row, x + 7 - length, stroke(kind, upright=length == 1) * length)

    def _draw_hex(self, row: list[Glyph], here: Hex, x: int, line: int) -> None:
        if line == 3:
            marks = [*filter(None, [here.height]), *here.extras, here.height, []]
            lay(row, x + 2, _underlined(marks[0]))
            if row[x + 6][0] == "_" or marks[1] != here.height:
                lay(row, x + 6, _underlined(marks[1]))
            if row[x + 4][0] == "_":
                lay(row, x + 4, _underlined(here.haze))
            badge = painted(here.dress.badge[:5], Paint(Tone.BOLD_INK, here.ground))
            lay(row, x + 2 + (5 - len(badge)) // 2, _underlined(badge))
            return
        counter = here.dress.counter
        width = max(5, min(7, len(counter.factors))) if counter else 5  # it grows with its factors
        left = x + (2 if width == 5 else 1)
        if counter:
            name = f"{counter.label:{width - 1}.4}{counter.mark:1.1}"
            text = (name, counter.symbol, counter.factors)[line][:width]
            lay(row, left, here.on_counter(text.center(width)))
        if line:
            here.bracket(row, left - 1, left + width)
        else:
            lay(row, left + width if counter else x + 6, here.sign)


class OverviewMap(HexMap):
    """One line to a row of hexes, without the half-hex offset."""

    stride = (3, 1)

    def __init__(self, board: HexBoard) -> None:
        super().__init__(board)
        self.width, self.height = 3 * board.columns + 1, board.rows
        self.column_ruler = self._number_columns()
        self.row_ruler = tuple(f"{row:02}" for row in range(1, board.rows + 1))

    def cell_at(self, x: int, y: int) -> str | None:
        found = self._hex(((x + 2) // 3, y + 1))
        return found.id if found else None

    def _box(self, place: Place) -> Box:
        return Box(3 * place[0] - 3, place[1] - 1, 4, 1)

    def _draw(self, y: int) -> list[Glyph]:
        row = [_PAPER] * self.width
        crossed = [
            (3 * x, here) for x in range(self._board.columns) if (here := self._hex((x + 1, y + 1)))
        ]
        for x, here in crossed:
            lay(row, x + 1, painted(".  ", Paint(Tone.GRID, here.ground)))
            lay(row, x + 1, here.face())
            lay(row, x + 3, here.haze)
            lay(row, x + 3, self._joint((x // 3 + 1, y + 1)))
            flag = here.dress.flag
            letter = toned(flag.letter or "o", flag.tone) if flag else []
            marks = here.state, here.sign, letter, here.height, *here.extras
            lay(row, x + 3, next(filter(None, marks), []))
        for x, here in sorted(crossed, key=lambda item: item[1].dress.cursor):
            here.bracket(row, x, x + 3, braces=False)
        return row

    def _joint(self, place: Place) -> list[Glyph]:
        """What passes just east of a hex: its own link, or one that comes into this row there."""
        column, row = place
        way, other = (NORTH_EAST, row + 1) if column % 2 else (SOUTH_EAST, row - 1)
        return self._link(place, *_EAST) or self._link((column, other), way)
