"""The square board: names, terrain, paths and lines of fire (H1, H3, H7, H8, H12)."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from string import ascii_lowercase
from typing import Final

from instantwar.games.hq.state import LONGEST_RANGE, SIDES, Kind, Piece, Side

LEGEND: Final = {".": "open", "B": "building", "F": "forest", "M": "mountain", "L": "lake"}
STANDARD_MAP: Final = (
    "...B...B...",
    "...........",
    "...........",
    "...........",
    "..MM....FF.",
    "..M...L..F.",
    "L..F..L....",
    "....L..F..L",
    ".F..L...M..",
    ".FF....MM..",
    "...........",
    "...........",
    "...........",
    "...B...B...",
)

GROUND: Final[Mapping[Kind, tuple[str, ...]]] = {  # H8
    "tank": ("open", "mountain"),
    "infantry": ("open", "forest", "lake"),
    "artillery": ("open",),
    "hq": ("open",),
}
SHOT_OVER: Final = ("open", "lake")  # H12
HOME_ROWS: Final = 3  # H3

_DIRECTIONS = ((0, 1), (0, -1), (-1, 0), (1, 0))
_WRITTEN = re.compile(r"([a-z]{1,2})\s*0?([1-9][0-9]?)")


def column_name(column: int) -> str:
    """The letter of a column that counts from 0. After z come aa and ab."""
    first, last = divmod(column, len(ascii_lowercase))
    return (ascii_lowercase[first - 1] if first else "") + ascii_lowercase[last]


def read_square(text: str) -> str | None:
    """The square meant by `c3`, `C3` or `c03`, whether or not it is on the board."""
    found = _WRITTEN.fullmatch(text.strip().lower())
    return "".join(found.groups()) if found else None


class Board:
    def __init__(self, grid: Sequence[Sequence[str]]) -> None:
        """`grid` holds the terrain of each row, the northernmost first."""
        self.columns, self.rows = len(grid[0]), len(grid)
        self.names = {
            (x, y): f"{column_name(x)}{y + 1}"
            for y in range(self.rows)
            for x in range(self.columns)
        }
        self.places = {square: place for place, square in self.names.items()}
        self.terrain = {square: grid[-1 - y][x] for square, (x, y) in self.places.items()}
        # The squares outward from each square in each direction, as far as any shot carries.
        self.rays = {square: tuple(self._rays(*place)) for square, place in self.places.items()}
        self.neighbours = {at: tuple(ray[0] for ray in rays) for at, rays in self.rays.items()}

    @classmethod
    def standard(cls) -> "Board":
        return cls([[LEGEND[char] for char in row] for row in STANDARD_MAP])

    def _rays(self, x: int, y: int) -> Iterator[tuple[str, ...]]:
        for dx, dy in _DIRECTIONS:
            places = ((x + dx * n, y + dy * n) for n in range(1, LONGEST_RANGE + 1))
            if ray := tuple(self.names[place] for place in places if place in self.names):
                yield ray

    @property
    def extent(self) -> str:
        return f"a1 to {self.names[self.columns - 1, self.rows - 1]}"

    def home_rows(self, side: Side) -> range:
        """The rows, counted from 0, in which a side sets up."""
        deep = min(HOME_ROWS, self.rows // 2)
        return range(deep) if side == "south" else range(self.rows - deep, self.rows)

    @cached_property
    def homes(self) -> Mapping[Side, tuple[str, ...]]:
        """The squares on which each side may set up."""
        return {
            side: tuple(
                square
                for square, (_, y) in self.places.items()
                if y in self.home_rows(side) and self.terrain[square] != "building"
            )
            for side in SIDES
        }

    @cached_property
    def hq_sites(self) -> Mapping[Side, tuple[str, ...]]:
        """The open squares of each home that have a building to both east and west."""
        return {side: tuple(filter(self._between_buildings, self.homes[side])) for side in SIDES}

    def _between_buildings(self, square: str) -> bool:
        x, y = self.places[square]
        row = [self.terrain[self.names[column, y]] for column in range(self.columns)]
        return row[x] == "open" and "building" in row[:x] and "building" in row[x:]

    def offset(self, one: str, other: str) -> tuple[int, int]:
        """How many columns, and how many rows, lie from one square to the other."""
        (x1, y1), (x2, y2) = self.places[one], self.places[other]
        return abs(x1 - x2), abs(y1 - y2)

    def distance(self, one: str, other: str) -> int:
        return sum(self.offset(one, other))

    def admits(self, kind: Kind, square: str) -> bool:
        return self.terrain[square] in GROUND[kind]

    def reach(self, piece: Piece, steps: int, squares: Mapping[str, Piece]) -> dict[str, int]:
        """Each square that a piece can walk to, with the steps it takes (H7, H8, H13)."""
        ground = GROUND[piece.kind]
        costs: dict[str, int] = {}
        frontier = [piece.at]
        for cost in range(1, steps + 1):
            reached, frontier = frontier, []
            for square in (near for at in reached for near in self.neighbours[at]):
                if square in costs or self.terrain[square] not in ground:
                    continue
                if (holder := squares.get(square)) is None:
                    costs[square] = cost
                    frontier.append(square)
                elif holder.kind == "hq" and holder.side != piece.side:
                    costs[square] = cost
        return costs

    def fire(self, origin: str, far: int, occupied: Container[str]) -> dict[str, int]:
        """Each square that a shot from `origin` can reach, with its range (H10, H12)."""
        ranges = {}
        for ray in self.rays[origin]:
            for length, square in enumerate(ray[:far], 1):
                ranges[square] = length
                if square in occupied or self.terrain[square] not in SHOT_OVER:
                    break
        return ranges

    def has_room(self, side: Side, unplaced: Mapping[Kind, int], taken: Container[str]) -> bool:
        """Whether all of these pieces can still be set up."""
        if unplaced.get("hq") and all(site in taken for site in self.hq_sites[side]):
            return False
        free = [self.terrain[square] for square in self.homes[side] if square not in taken]
        # No two kinds share any rough ground, so each fills its own before it needs the open.
        in_the_open = sum(
            max(0, number - sum(map(free.count, GROUND[kind][1:])))
            for kind, number in unplaced.items()
        )
        return in_the_open <= free.count("open")
