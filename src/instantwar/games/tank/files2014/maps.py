"""The map file (T28, T29, T32). Its hexes lie in rows, so it is turned a quarter turn clockwise."""

from math import dist

from instantwar.core.definition import Document
from instantwar.core.hexes import MAX_SIDE, all_hexes, hex_id
from instantwar.core.words import fold, listing, quoted
from instantwar.games.tank.board import EDGE, TOWN, Ground
from instantwar.games.tank.files2014.elements import Element
from instantwar.games.tank.mission import MAX_NAME
from instantwar.games.tank.scenario import MAX_TOWNS

# Each type of tile, with the terrains that it stands for: the plain one first.
TYPES = {
    "grass": ("field", "brown_field"),
    "forest": ("forest",),
    "swamp": ("swamp",),
    "river": ("river",),
    "road": ("road", "bridge"),
    "dirtroad": ("dirt_road",),
    "town": (TOWN,),
    "edge": (EDGE,),
}
_PICTURES = {"grass": "dirt1", "road": "bridge"}  # a tile with this picture is the other terrain
_LEVELS = {".": 1, "*": 2, "#": 3}
_HEX_WIDTH, _ROW_STEP = 64, 54.4  # pixels
_CAPTION_REACH = 3 * _HEX_WIDTH
_MOST_PIXELS = 100_000


class OldMap:
    def __init__(self, root: Element) -> None:
        self._root = root
        tiles = _tiles(root)
        rows = root.listed("rows", "row")
        lines = [row.text.strip("\t\r\n" if " " in tiles else None) for row in rows]
        self.width, self.height = max(map(len, lines), default=0), len(lines)
        self._columns = self.height + self.height % 2
        if not self.width:
            root.fault("The map has no <rows>. A .sc file names the map on its first line.")
        elif max(self.width, self._columns) > MAX_SIDE:
            size = f"{self._columns:,} by {self.width:,}"
            root.fault(f"Turned, the map is {size}, and the limit is {MAX_SIDE} by {MAX_SIDE}.")
        root.report.check()
        terrain = dict.fromkeys(all_hexes(self._columns, self.width), EDGE)
        for y, (row, codes) in enumerate(zip(rows, lines, strict=True)):
            if len(codes) < self.width:
                row.warn(f"This row has {len(codes)} hexes of {self.width}. The rest are closed.")
            if unknown := [code for code in codes if code not in tiles]:
                row.fault(f"No <tile> has the code {quoted(unknown[0])}.")
            terrain |= {self.hex(x, y): tiles.get(code, EDGE) for x, code in enumerate(codes)}
        self.ground = Ground(terrain, dict.fromkeys(terrain, 1) | self._altitudes(), {})

    def hex(self, x: int, y: int) -> str:
        return hex_id(self._columns - y, x + 1)

    def towns(self) -> list[Document]:
        """A caption is printed beside its town, so it names the nearest town hex, if any."""
        centres = {
            self.hex(x, y): ((x + 1 - y % 2 / 2) * _HEX_WIDTH, (y + 0.5) * _ROW_STEP)
            for y in range(self.height)
            for x in range(self.width)
        }
        towns = []
        for caption in self._root.listed("captions", "caption")[:MAX_TOWNS]:
            name = caption.word("label", "")[:MAX_NAME]
            point = [caption.number(axis, -_MOST_PIXELS, _MOST_PIXELS, 0) for axis in "xy"]
            x = min(max(point[0] // _HEX_WIDTH, 0), self.width - 1)
            y = min(max(int(point[1] / _ROW_STEP), 0), self.height - 1)
            near = sorted(
                (away, cell)
                for cell in self.ground.spread([self.hex(x, y)], 4)
                if self.ground.terrain[cell] == TOWN
                and (away := dist(centres[cell], point)) <= _CAPTION_REACH
            )
            if name:
                towns.append({"name": name, "at": near[0][1] if near else self.hex(x, y)})
        return towns

    def _altitudes(self) -> dict[str, int]:
        altitudes: dict[str, int] = {}
        for y, row in enumerate(self._root.listed("levelrows", "row")[: self.height]):
            # A space is a stray altitude (T32), unless the row is whole without it.
            marks = row.text.strip(None if len(row.text.strip()) >= self.width else "\t\r\n")
            marks = marks[: self.width]
            if stray := [mark for mark in marks if mark not in _LEVELS]:
                row.warn(f"The altitude {quoted(stray[0])} is not . * or #, so it is level 1.")
            altitudes |= {self.hex(x, y): _LEVELS.get(mark, 1) for x, mark in enumerate(marks)}
        return altitudes


def _tiles(root: Element) -> dict[str, str]:
    tiles: dict[str, str] = {}
    for tile in root.listed("tiles", "tile"):
        code = "".join(each.text.strip() or each.text for each in tile.all("code")[:1])
        written = tile.word("type", "")
        family = fold(written).replace("_", "")
        if len(code) != 1:
            tile.fault(f"Expected one character in <code>, not {quoted(code)}.")
        elif code in tiles:
            tile.warn(f"The tile code {quoted(code)} is defined twice. It keeps its first meaning.")
        elif family not in TYPES:
            tile.fault(f"Expected {listing(TYPES, 'or')} in <type>, not {quoted(written)}.")
        else:
            picture = tile.word("file", "").lower().replace("\\", "/").rpartition("/")[2]
            tiles[code] = TYPES[family][family in _PICTURES and _PICTURES[family] in picture]
    return tiles
