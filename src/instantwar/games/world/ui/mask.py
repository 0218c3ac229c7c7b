"""The shape of every area, read from `map.txt`, or from `theatre.txt`, which is made from it.

The file is a picture of the board. An area is a patch of one character with its code written in
it, where its label goes; patches that touch use different characters. Land is any of `#%&@` and
sea any of `.,-~`. The rest is scenery: `_` is ice, `+` land and `=` a lake.
"""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import product

from msgspec import Struct

ICE, WASTE, LAKE = "_", "+", "="

Point = tuple[int, int]

_CODE = re.compile(r"[A-Z]+")


class Mask(Struct, frozen=True):
    rows: tuple[tuple[str, ...], ...]  # the area, or the scenery, under each character
    anchors: Mapping[str, Point]  # where each area's code begins
    fills: Mapping[str, str]  # each area's character, which differs from its neighbours'

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def span(self, area: str, x: int, y: int) -> range:
        """The columns of row `y` that lie in `area` without a break from `x`."""
        if not 0 <= y < len(self.rows) or self.rows[y][x] != area:
            return range(0)
        row, left, right = self.rows[y], x, x + 1
        while left > 0 and row[left - 1] == area:
            left -= 1
        while right < len(row) and row[right] == area:
            right += 1
        return range(left, right)

    def renamed(self, old: str, new: str) -> "Mask":
        """With one area made part of another."""
        rows = tuple(tuple(new if area == old else area for area in row) for row in self.rows)
        return Mask(rows, {a: at for a, at in self.anchors.items() if a != old}, self.fills)

    def joined(self, zone: str, shore: str) -> "Mask":
        """With a zone stretched westward to a shore, along the row where the gap is least."""
        gaps = []
        for y, row in enumerate(self.rows):
            if zone in row and shore in row:
                east = row.index(zone)
                west = max((x for x in range(east) if row[x] == shore), default=-self.width)
                gaps.append((east - west, y, west))
        gap, y, west = min(gaps)
        row = (*self.rows[y][: west + 1], *[zone] * (gap - 1), *self.rows[y][west + gap :])
        return Mask((*self.rows[:y], row, *self.rows[y + 1 :]), self.anchors, self.fills)

    def shrunk(self, width: int, height: int, label: Point) -> "Mask":
        """A smaller copy, in which each area keeps a place for a label of the given size."""
        across, down = self.width / width, len(self.rows) / height
        columns = [slice(int(x * across), int((x + 1) * across)) for x in range(width)]
        rows = []
        for y in range(height):
            band = self.rows[int(y * down) : int((y + 1) * down)]
            blocks = (Counter(area for row in band for area in row[part]) for part in columns)
            rows.append([max(block, key=block.__getitem__) for block in blocks])
        anchors: dict[str, Point] = {}
        taken: set[Point] = set()
        # Land goes first, because a zone has more room to give way.
        for area in sorted(self.anchors, key=len):
            x, y = self.anchors[area]
            size = min(label[0], len(area))
            wanted = ((x + 1.5) / across - size / 2, (y + 1) / down - label[1] / 2)
            x, y = anchors[area] = _berth(rows, taken, area, label, wanted)
            rows[y][x : x + size] = [area] * size
            taken.update(product(range(x - 1, x + size + 1), range(y, y + label[1])))
        return Mask(tuple(map(tuple, rows)), anchors, self.fills)


def _berth(
    rows: list[list[str]], taken: set[Point], area: str, label: Point, wanted: tuple[float, float]
) -> Point:
    """The free place near `wanted` at which a label lies most nearly within its area."""
    width, height = label

    def fault(at: Point) -> float:
        covered = list(product(range(at[0], at[0] + width), range(at[1], at[1] + height)))
        strays = sum(rows[y][x] != area for x, y in covered)
        away = abs(at[0] - wanted[0]) + 2 * abs(at[1] - wanted[1])
        return 99 * len(taken.intersection(covered)) + 3 * strays / height + away

    left, top = round(wanted[0]), round(wanted[1])
    columns = range(max(1, left - 3), min(len(rows[0]) - width, left + 4))
    lines = range(max(0, top - 2), min(len(rows) - height + 1, top + 3))
    return min(product(columns, lines), key=fault)


@cache
def world_mask(name: str = "map.txt") -> Mask:
    lines = files(__package__).joinpath(name).read_text("ascii").splitlines()
    anchors = {
        code[0].lower(): (code.start(), y)
        for y, line in enumerate(lines)
        for code in _CODE.finditer(line)
    }
    filled = [_CODE.sub(lambda c: c.string[c.start() - 1] * len(c[0]), line) for line in lines]
    rows = [list(line) for line in filled]
    for area, at in anchors.items():
        _flood(rows, area, at)
    fills = {area: filled[y][x] for area, (x, y) in anchors.items()}
    return Mask(tuple(map(tuple, rows)), anchors, fills)


def _flood(rows: list[list[str]], area: str, start: Point) -> None:
    fill, width, edge = rows[start[1]][start[0]], len(rows[0]), [start]
    while edge:
        x, y = edge.pop()
        if 0 <= y < len(rows) and rows[y][x] == fill:
            rows[y][x] = area
            edge += ((x - 1) % width, y), ((x + 1) % width, y), (x, y - 1), (x, y + 1)
