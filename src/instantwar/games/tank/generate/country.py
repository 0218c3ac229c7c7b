"""A random map. It is the same when turned half round, so neither side has better ground."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from heapq import heappop, heappush
from random import Random
from typing import TypeVar

from instantwar.core.hexes import all_hexes, column_row, distance, hex_id, neighbours
from instantwar.games.tank.board import TOWN, Ground
from instantwar.games.tank.units import COMMONS, KINDS

T = TypeVar("T")

COLUMNS, ROWS = 20, 14  # places are given as on a map of this size, and scaled

_PAVED = ("road", "bridge", TOWN)
_ROUGH = {"forest": 25, "swamp": 90, "river": 160}  # what a road builder would rather avoid


class Rivers(Enum):
    MIDDLE = auto()  # one, between the armies
    FLANKS = auto()  # one across each of two corners
    EITHER = auto()


class Country:
    """A map, made in the order that nature and people would: water, hills, woods, towns, roads."""

    def __init__(self, rng: Random, columns: int, rows: int, rivers: Rivers) -> None:
        self._rng = rng
        # A half turn maps hexes on to hexes only if the number of columns is even.
        self.columns, self.rows, self._width = columns - columns % 2, rows, columns
        middle = self.columns // 2
        self.centre = hex_id(middle, (rows + 1 + middle % 2) // 2)  # it touches its opposite
        self._hexes = all_hexes(self.columns, rows)
        self._around = {cell: neighbours(cell, self.columns, rows) for cell in self._hexes}
        self.terrain = dict.fromkeys(self._hexes, "field")
        self.altitude = dict.fromkeys(self._hexes, 1)
        self.towns: list[str] = []  # those of the western half, the Commons' own first
        self._run_river(rivers)
        self._raise_hills()
        self._plant()
        self._found_towns()
        row = column_row(self.towns[0])[1] + self.between(-2, 2)
        self.gate = hex_id(1, max(1, min(rows, row)))  # where the road leaves the west edge
        self._build_roads()
        self._plough()

    def opposite(self, cell: str) -> str:
        column, row = column_row(cell)
        return hex_id(self.columns + 1 - column, self.rows + 1 - row)

    def picture(self) -> dict[str, str]:
        """The scenario's `[map]`. An odd last column is a copy of the one before."""
        source = {
            cell: cell if cell in self.terrain else hex_id(self.columns, column_row(cell)[1])
            for cell in all_hexes(self._width, self.rows)
        }
        terrain = {cell: self.terrain[like] for cell, like in source.items()}
        altitude = {cell: self.altitude[like] for cell, like in source.items()}
        return Ground(terrain, altitude, {}).picture()

    @cached_property
    def firm(self) -> list[str]:
        """The hexes on which any unit may start, in a random order."""
        return self.shuffled(filter(self._is_firm, self._hexes))

    def ground(self) -> Ground:
        return Ground(self.terrain, self.altitude, {})

    def is_connected(self) -> bool:
        """Whether a tank can get to all dry land, and never along a river by a chain of bridges."""
        land = self.ground().steps(KINDS["tank"][COMMONS].costs).travel(self.towns[:1])
        bridges = self.all("bridge")
        return len(land) + len(self.all("river")) == len(self._hexes) and not any(
            self._touches(bridge, "bridge") for bridge in bridges
        )

    def deploy(self, kinds: Sequence[str]) -> list[tuple[str, str]]:
        """A hex for each kind, near the western town. The last goes furthest, and is first."""
        home, rows = self.towns[0], range(1, self.rows + 1)
        firm = [*filter(self._is_firm, self.shuffled(self._region(self._across(3, 6), rows)))]
        if len(firm) < len(kinds):
            west = (cell for cell in self.firm if column_row(cell)[0] <= self.columns // 2)
            firm = sorted(west, key=lambda cell: cell[:2])[: len(kinds)]
        firm.sort(key=lambda cell: distance(cell, home) + (self.terrain[cell] == "forest"))
        cells = sorted(firm[: len(kinds)], key=lambda cell: column_row(cell)[0])
        return list(zip(kinds, cells, strict=True))[::-1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._rng.random())

    def _run_river(self, rivers: Rivers) -> None:
        bends = self._noise(1)
        north = self._across(9, 12) if rivers is Rivers.MIDDLE else self._across(6, 16)
        source, mouth = self.centre, hex_id(self._one_of(north), 1)
        if (self._rng.random() < 0.3 and rivers is Rivers.EITHER) or rivers is Rivers.FLANKS:
            source = hex_id(self._one_of(self._across(8, 12)), 1)
            mouth = hex_id(self.columns, min(self._one_of(self._down(3, 5)), self.rows // 2 - 1))

        def cost(_: str, cell: str) -> int | None:
            row = column_row(cell)[1]
            inland = row > 1 or cell == mouth
            return 1 + bends[cell] ** 3 if inland and row < column_row(self.centre)[1] else None

        self._paint(self._cheapest(source, mouth, cost), "river")

    def _raise_hills(self) -> None:
        relief = self._noise(3)
        dry = [cell for cell in self._hexes if not self._touches(cell, "river")]
        # Hills are worth most between the armies, so they are rarer towards either end.
        middle = (self.columns + 1) // 2
        inward = {
            cell: min(column_row(cell)[0], column_row(self.opposite(cell))[0]) for cell in dry
        }
        high = {c for c in dry if relief[c] >= 50 + 50 * (middle - inward[c]) // middle}
        for cell in high:
            if sum(other in high for other in self._around[cell]) >= 2:
                self.altitude[cell] = 2
        for cell in high:
            if all(self.altitude[other] > 1 for other in (cell, *self._around[cell])):
                self.altitude[cell] = 3

    def _plant(self) -> None:
        trees, damp = self._noise(2), self._noise(2)
        tree_line = self.between(76, 86)
        for cell in self.all("field"):
            if damp[cell] >= 65 and self._touches(cell, "river"):
                self.terrain[cell] = "swamp"
            elif trees[cell] >= tree_line:
                self.terrain[cell] = "forest"

    def _found_towns(self) -> None:
        home, village = self._across(4, 5), self._across(7, 9)
        for columns, rows in (home, self._down(5, 10)), (village, range(2, self.rows)):
            sites = self.shuffled(self._region(columns, rows))
            site = min(
                sites,
                key=lambda cell: (
                    self._touches(cell, "river") or self.terrain[cell] == "river",
                    any(distance(cell, town) < 5 for town in (*self.towns, self.opposite(cell))),
                    self.altitude[cell],
                ),
            )
            suburbs = [cell for cell in self._around[site] if self.terrain[cell] != "river"]
            self._paint([site, *self.shuffled(suburbs)[: self.between(1, 2)]], TOWN)
            self.towns.append(site)

    def _build_roads(self) -> None:
        home, village = self.towns
        edge = 1 if column_row(village)[1] > self.rows // 2 else self.rows
        flank = hex_id(self._one_of(self._across(5, 9)), edge)
        self._build_road(home, self.gate, "road")
        self._build_road(home, village, "road")
        self._build_road(village, self.opposite(home), "road")
        self._build_road(home, flank, "dirt_road")

    def _build_road(self, start: str, end: str, surface: str) -> None:
        terrain, whims = self.terrain, self._noise(1)

        def cost(left: str, cell: str) -> int | None:
            if {terrain[left], terrain[cell]} in ({"river"}, {"river", "bridge"}):
                return None
            if terrain[cell] in (*_PAVED, "dirt_road"):
                return 8
            climb = abs(self.altitude[cell] - self.altitude[left])
            crowding = self._touches(cell, "road") + 9 * self._touches(cell, "bridge")
            return 10 + whims[cell] // 5 + _ROUGH.get(terrain[cell], 0) + 15 * (climb + crowding)

        for cell in self._cheapest(start, end, cost):
            if terrain[cell] not in _PAVED:
                self._paint([cell], "bridge" if terrain[cell] == "river" else surface)

    def _plough(self) -> None:
        """Brown fields play as green ones do, so they alone need not match."""
        for town in (*self.towns, *map(self.opposite, self.towns)):
            farms = [cell for cell in self.all("field") if distance(cell, town) == 2]
            for farm in self.shuffled(farms)[:2]:
                for cell in farm, *self._around[farm]:
                    if self.terrain[cell] == "field" and self.altitude[cell] == 1:
                        self.terrain[cell] = "brown_field"

    def _noise(self, smoothing: int) -> dict[str, int]:
        """A rank from 0 to 99 for each hex, near to its neighbours' and equal to its opposite's."""
        values: dict[str, int] = {}
        for cell in self._hexes[: len(self._hexes) // 2]:
            values[cell] = values[self.opposite(cell)] = self.between(-(10**9), 10**9)
        for _ in range(smoothing):
            values = {
                c: values[c] + sum(values[other] for other in self._around[c]) for c in self._hexes
            }
        ranks = {value: rank for rank, value in enumerate(sorted(values.values()))}
        return {cell: ranks[value] * 100 // len(self._hexes) for cell, value in values.items()}

    def between(self, low: int, high: int) -> int:
        return low + int(self._rng.random() * (high - low + 1))

    def _one_of(self, numbers: range) -> int:
        return self.between(numbers[0], numbers[-1])

    def _across(self, first: int, last: int) -> range:
        return range(
            _scaled(first, self.columns, COLUMNS), _scaled(last, self.columns, COLUMNS) + 1
        )

    def _down(self, first: int, last: int) -> range:
        return range(_scaled(first, self.rows, ROWS), _scaled(last, self.rows, ROWS) + 1)

    def _is_firm(self, cell: str) -> bool:
        return self.terrain[cell] not in ("river", "swamp")

    def _paint(self, cells: Iterable[str], terrain: str) -> None:
        for cell in cells:
            self.terrain[cell] = self.terrain[self.opposite(cell)] = terrain

    def all(self, terrain: str) -> list[str]:
        return [cell for cell in self._hexes if self.terrain[cell] == terrain]

    def _touches(self, cell: str, terrain: str) -> bool:
        return any(self.terrain[other] == terrain for other in self._around[cell])

    @staticmethod
    def _region(columns: range, rows: range) -> list[str]:
        return [hex_id(column, row) for column in columns for row in rows]

    def _cheapest(
        self, start: str, end: str, cost: Callable[[str, str], int | None]
    ) -> Sequence[str]:
        """The path of least cost, both ends included. `cost` gives None for a step not allowed."""
        frontier: list[tuple[int, tuple[str, ...]]] = [(0, (start,))]
        done = set()
        while frontier:
            spent, path = heappop(frontier)
            if path[-1] == end:
                return path
            if path[-1] not in done:
                done.add(path[-1])
                for cell in self._around[path[-1]]:
                    if cell not in done and (step := cost(path[-1], cell)) is not None:
                        heappush(frontier, (spent + step, (*path, cell)))
        return ()


def _scaled(place: int, length: int, usual: int) -> int:
    return (place * length + usual // 2) // usual
