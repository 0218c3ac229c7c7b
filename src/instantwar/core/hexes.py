"""Flat-topped hexes in columns, with the even columns half a hex lower (tank rule T1)."""

import re
from functools import cache

MAX_SIDE = 99

Place = tuple[int, int]  # column and row, from 1; it may lie off the map
NORTH, NORTH_EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, NORTH_WEST = WAYS = range(6)

_WRITTEN = re.compile(r"([0-9]{1,2})\s*[,.\s]\s*([0-9]{1,2})|([0-9]{1,2})([0-9]{2})")


def hex_id(column: int, row: int) -> str:
    """The name of a hex, from a column and a row that count from 1."""
    return f"{column:02}{row:02}"


def column_row(cell: str) -> tuple[int, int]:
    return int(cell[:2]), int(cell[2:])


def read_hex(text: str) -> str | None:
    """The hex meant by `0305`, `305` or `03,05`, whether or not it is on the map."""
    found = _WRITTEN.fullmatch(text.strip())
    if found is None:
        return None
    column, row = (int(part) for part in found.groups() if part is not None)
    return hex_id(column, row)


def all_hexes(columns: int, rows: int) -> list[str]:
    """Every hex of a map, row by row."""
    return [hex_id(c, r) for r in range(1, rows + 1) for c in range(1, columns + 1)]


def beyond(place: Place, way: int) -> Place:
    column, row = place
    upper = row - column % 2
    across = (0, 1, 1, 0, -1, -1)[way]
    return column + across, (row - 1, upper, upper + 1, row + 1, upper + 1, upper)[way]


def neighbours(cell: str, columns: int, rows: int) -> tuple[str, ...]:
    """The hexes that touch `cell` on a map of this size: north, south, west, then east."""
    place, ways = column_row(cell), (NORTH, SOUTH, NORTH_WEST, SOUTH_WEST, NORTH_EAST, SOUTH_EAST)
    around = [beyond(place, way) for way in ways]
    return tuple(hex_id(x, y) for x, y in around if 1 <= x <= columns and 1 <= y <= rows)


@cache
def _axial(cell: str) -> tuple[int, int]:
    column, row = column_row(cell)
    return column, row - (column + 1) // 2


def distance(one: str, other: str) -> int:
    """The number of steps between two hexes."""
    (q1, r1), (q2, r2) = _axial(one), _axial(other)
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))
