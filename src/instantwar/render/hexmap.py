"""What the three zooms of a hex map share: terrain, grounds, and what lies on each hex."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from instantwar.core.board import HexBoard
from instantwar.core.hexes import NORTH, SOUTH, Place, column_row, hex_id
from instantwar.core.scene import Counter, Flag, Scene
from instantwar.core.tones import Tone
from instantwar.render.glyphs import Box, Glyph, Paint, lay, solid, toned
from instantwar.render.picture import BRACKETS, SIGNS, Picture, changed, ground_light
from instantwar.render.roads import Roads


class Terrain(NamedTuple):
    ground: Tone
    tone: Tone  # of its glyphs
    glyph: str = "  "
    texture: tuple[str, str] = ("", "")  # the two middle lines of a large hex


TERRAINS = {
    "field": Terrain(Tone.FIELD, Tone.FIELD),
    "brown_field": Terrain(Tone.BROWN_FIELD, Tone.BROWN_FIELD),
    "forest": Terrain(Tone.FOREST, Tone.FOREST, "&&", (" & & & ", "& & & &")),
    "swamp": Terrain(Tone.SWAMP, Tone.SWAMP, '",', (' ", ", ', ', ", ",')),
    "river": Terrain(Tone.RIVER, Tone.RIVER, "~~", (" ~~ ~~ ", "~ ~~ ~~")),
    "road": Terrain(Tone.FIELD, Tone.ROAD, "=="),
    "dirt_road": Terrain(Tone.FIELD, Tone.DIRT_ROAD, "::"),
    "town": Terrain(Tone.TOWN, Tone.TOWN, "##", (" ## ## ", " ## ## ")),
    "bridge": Terrain(Tone.RIVER, Tone.BRIDGE, "][", ("~~ ~ ~~", "]=====[")),
    "edge": Terrain(Tone.MARGIN, Tone.MARGIN, "XX", (" X X X ", "  X X  ")),
}
_STROKES = {"road": "=|", "dirt_road": "::", "river": "~~"}  # across, and upright
HEIGHTS = {2: ("n", Tone.LEVEL_2), 3: ("^", Tone.LEVEL_3)}


def stroke(kind: str, upright: bool = False) -> list[Glyph]:
    return toned(_STROKES[kind][upright], TERRAINS[kind].tone)


class Dress(NamedTuple):
    """What a scene puts on one hex."""

    counter: Counter | None = None
    light: Tone | None = None
    ground: Tone | None = None
    badge: str = ""
    cursor: bool = False
    sign: str = ""
    flag: Flag | None = None


class Hex(NamedTuple):
    """All that there is to draw in one hex."""

    id: str
    terrain: Terrain
    altitude: int
    ground: Tone
    dress: Dress
    fogged: bool = False

    @property
    def sign(self) -> list[Glyph]:
        light = self.dress.light
        sign = self.dress.sign or SIGNS.get(light or Tone.PLAIN, "")
        return toned(sign, light, bold=True) if light else []

    @property
    def state(self) -> list[Glyph]:
        counter = self.dress.counter
        return [(counter.mark, Paint(Tone.INK, self.ground))] if counter and counter.mark else []

    @property
    def height(self) -> list[Glyph]:
        if self.altitude not in HEIGHTS:
            return []
        char, tone = HEIGHTS[self.altitude]
        return [(char, Paint(Tone.INK if self.ground is Tone.TARGET else tone, self.ground))]

    @property
    def extras(self) -> list[list[Glyph]]:
        """The marks that take whatever room is left, the most needed first."""
        flag, counter = self.dress.flag, self.dress.counter
        found = [toned(flag.letter, flag.tone) if flag else []]
        found.append(self.on_counter(counter.rank) if counter else [])
        return [glyphs for glyphs in found if glyphs]

    @property
    def haze(self) -> list[Glyph]:
        return [(".", Paint(Tone.INK, self.ground))] if self.fogged else []

    def on_counter(self, text: str) -> list[Glyph]:
        assert self.dress.counter is not None
        selected = self.dress.light is Tone.SELECTED
        return toned(text, Tone.SELECTED if selected else self.dress.counter.tone)

    def face(self) -> list[Glyph]:
        """The two characters that stand for the hex in the smaller zooms; none for a field."""
        if self.dress.counter:
            return self.on_counter(f"{self.dress.counter.label:2.2}")
        return toned(self.terrain.glyph.strip(), self.terrain.tone)

    def bracket(self, row: list[Glyph], left: int, right: int, braces: bool = True) -> None:
        tone = Tone.CURSOR if self.dress.cursor else self.dress.light
        marks = BRACKETS.get(tone or Tone.PLAIN)
        if not marks and braces and (flag := self.dress.flag) and flag.braced:
            tone, marks = flag.tone, "{}"
        if tone and marks:
            for x, char in zip((left, right), marks, strict=True):
                lay(row, x, [(char, solid(tone, bold=True))])


_BARE = Dress()


class HexMap(Picture):
    def __init__(self, board: HexBoard) -> None:
        super().__init__()
        self._board = board
        self._dresses: dict[str, Dress] = {}
        self._hexes: dict[Place, Hex | None] = {}
        self._roads = Roads(self._terrain)
        self._links = self._roads.links
        self._in_sight: frozenset[str] | None = None

    def box(self, cell: str) -> Box | None:
        return self._box(column_row(cell)) if cell in self._board.cells else None

    def step(self, cell: str, across: int, down: int) -> str:
        column, row = column_row(cell)
        there = hex_id(column + across, row + down)
        return there if there in self._board.cells else cell

    def ruler_row(self, cell: str) -> int:
        return self._box((1, column_row(cell)[1])).y

    @abstractmethod
    def _box(self, place: Place) -> Box: ...

    def _dress(self, scene: Scene, cursor: str | None) -> Iterable[int]:
        counters = {counter.cell: counter for counter in scene.counters}
        lights, grounds, badges = scene.lights, scene.grounds, scene.badges
        cells = {*counters, *lights, *grounds, *badges, *scene.flags, cursor or ""}
        old, self._dresses = self._dresses, {}
        for cell in cells:
            if cell in self._board.cells:
                on_it = counters.get(cell), lights.get(cell), grounds.get(cell)
                self._dresses[cell] = Dress(
                    *on_it,
                    badges.get(cell, ""),
                    cell == cursor,
                    scene.signs.get(cell, ""),
                    scene.flags.get(cell),
                )
        for place in map(column_row, [*changed(old, self._dresses), *self._refog(scene.in_sight)]):
            self._hexes.pop(place, None)
            box = self._box(place)
            yield from range(box.y, box.bottom)

    def _forget(self, cells: Sequence[str]) -> Iterable[int]:
        for place in map(column_row, cells):
            self._roads.forget(place)
            self._hexes.pop(place, None)
            box, reach = self._box(place), 2 * self.stride[1]  # a road's choice of way spreads
            yield from range(box.y - reach, box.bottom + reach)

    def _terrain(self, place: Place) -> str | None:
        cell = self._board.cells.get(hex_id(*place))
        return cell.terrain if cell else None

    def _link(self, place: Place, *ways: int) -> list[Glyph]:
        """One character of what leaves a hex by any of some ways. A road lies over a river."""
        links = self._links(place)
        kinds = [links[way] for way in ways if way in links]
        return (
            stroke(min(kinds, key=list(_STROKES).index), ways[0] in (NORTH, SOUTH)) if kinds else []
        )

    def _refog(self, in_sight: frozenset[str] | None) -> Iterable[str]:
        """Note what is in sight now, and return the hexes for which that is a change."""
        old, self._in_sight = self._in_sight, in_sight
        if old is in_sight:
            return ()
        return self._board.cells if old is None or in_sight is None else old ^ in_sight

    def _hex(self, place: Place) -> Hex | None:
        if place not in self._hexes:
            self._hexes[place] = self._look_up(hex_id(*place))
        return self._hexes[place]

    def _look_up(self, name: str) -> Hex | None:
        cell = self._board.cells.get(name)
        if cell is None:
            return None
        dress = self._dresses.get(name, _BARE)
        terrain = TERRAINS[cell.terrain]
        light = ground_light(dress.light)
        if cell.terrain == "bridge" and light is not Tone.TARGET:
            light = Tone.RIVER
        level = HEIGHTS[cell.altitude][1] if cell.altitude in HEIGHTS else None
        fogged = not (self._in_sight is None or name in self._in_sight or cell.terrain == "edge")
        if fogged and terrain.ground is not Tone.RIVER:
            level = Tone.FOG_HILL if level else Tone.FOG
        ground = light or dress.ground or level or terrain.ground
        return Hex(name, terrain, cell.altitude, ground, dress, fogged)

    def _number_columns(self) -> list[Glyph]:
        numbers = "".join(f" {column:02}" for column in range(1, self._board.columns + 1))
        return toned(numbers + " ", Tone.MARGIN)
