"""Changes to the map. They are made in its text, so that its layout stays the author's."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from instantwar.core.definition import Document
from instantwar.core.hexes import column_row, distance
from instantwar.editor.draft import Draft
from instantwar.games.tank.board import TERRAINS, TOWN, Ground

_CHARACTERS = {name: character for character, name in TERRAINS.items()}
_ROADS = ("road", "dirt_road")
_BLANKS = {"terrain": ".", "altitude": "1"}
_LOWEST, _HIGHEST = 1, 3


def painted(draft: Draft, terrain: str, cells: Iterable[str]) -> Document:
    return _with_terrain(draft, dict.fromkeys(cells, terrain))


def drawn(draft: Draft, terrain: str, cells: Iterable[str]) -> Document:
    """A road or a river. It crosses by a bridge, and leaves towns and better roads alone."""
    crossed = ("bridge", *(_ROADS if terrain == "river" else ("river",)))
    kept = (TOWN, "road") if terrain == "dirt_road" else (TOWN,)
    was = {cell: draft.ground.terrain[cell] for cell in cells}
    return _with_terrain(
        draft,
        {
            cell: "bridge" if old in crossed else terrain
            for cell, old in was.items()
            if old not in kept
        },
    )


def raised(draft: Draft, cells: Iterable[str], step: int) -> Document:
    ground = draft.ground
    levels = {cell: max(_LOWEST, min(_HIGHEST, ground.altitude[cell] + step)) for cell in cells}
    changes = {cell: str(n) for cell, n in levels.items() if n != ground.altitude[cell]}
    return _with_grid(draft, "altitude", changes)


def resized(draft: Draft, columns: int, rows: int) -> Document:
    """The north-west corner stays, and new hexes are level fields."""
    grids = dict(draft.document["map"])
    for key, blank in _BLANKS.items():
        if lines := [line.strip() for line in grids.get(key, "").split("\n") if line.strip()]:
            gap = " " if " " in lines[0] or len(lines[0]) == 1 else ""
            lines = ["".join(line.split()) for line in lines] + [""] * rows
            fitted = (gap.join(line[:columns].ljust(columns, blank)) for line in lines[:rows])
            grids[key] = "\n".join([*fitted, ""])
    return draft.document | {"map": grids}


def line_through(ground: Ground, points: Sequence[str]) -> list[str]:
    """The hexes that join some points, each touching the last, as straight as hexes allow."""
    cells = list(points[:1])
    for start, end in pairwise(points):
        (x, y), (to_x, to_y), row = _centre(start), _centre(end), column_row(start)[1]
        while cells[-1] != end:
            ranked = []
            for cell in ground.neighbours(cells[-1]):
                here_x, here_y = _centre(cell)
                astray = abs((here_x - x) * (to_y - y) - (here_y - y) * (to_x - x))
                off_row = abs(column_row(cell)[1] - row)
                ranked.append((distance(cell, end), round(astray, 6), off_row, cell))
            cells.append(min(ranked)[-1])
    return cells


def _centre(cell: str) -> tuple[float, float]:
    column, row = column_row(cell)
    return column * math.sqrt(3) / 2, row - column % 2 / 2


def _with_terrain(draft: Draft, terrains: Mapping[str, str]) -> Document:
    was = draft.ground.terrain
    changes = {cell: _CHARACTERS[name] for cell, name in terrains.items() if name != was[cell]}
    return _with_grid(draft, "terrain", changes)


def _with_grid(draft: Draft, key: str, changes: Mapping[str, str]) -> Document:
    if not changes:
        return draft.document
    grids = draft.document["map"]
    text = grids.get(key, "")
    if not text.strip():
        text = re.sub(r"\S", _BLANKS[key], grids["terrain"])
    lines, by_row = text.split("\n"), dict[int, dict[int, str]]()
    rows = [number for number, line in enumerate(lines) if line.strip()]
    for cell, character in changes.items():
        column, row = column_row(cell)
        by_row.setdefault(rows[row - 1], {})[column - 1] = character
    for number, wanted in by_row.items():
        characters = list(lines[number])
        places = [at for at, character in enumerate(characters) if not character.isspace()]
        for column, character in wanted.items():
            characters[places[column]] = character
        lines[number] = "".join(characters)
    return draft.document | {"map": grids | {key: "\n".join(lines)}}
