"""Random battles. A map is the same when turned half round, so neither side has better ground.

Only whole numbers and `Random.random` are used, as they are alike on every machine and Python.
"""

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from random import Random
from typing import TypeVar

from instantwar.core.definition import Document
from instantwar.core.hexes import all_hexes, column_row, distance, hex_id, neighbours
from instantwar.games.tank.board import TOWN, Ground
from instantwar.games.tank.units import COMMONS, KINDS, LIBERATION

T = TypeVar("T")

# A half turn maps hexes on to hexes only if the number of columns is even.
COLUMNS, ROWS = 20, 14

_HEXES = all_hexes(COLUMNS, ROWS)
_AROUND = {cell: neighbours(cell, COLUMNS, ROWS) for cell in _HEXES}
_CENTRE = hex_id(COLUMNS // 2, ROWS // 2)
_PAVED = ("road", "bridge", TOWN)
_ROUGH = {"forest": 25, "swamp": 90, "river": 160}  # what a road builder would rather avoid
_STEMS = ("Alba", "Bel", "Campo", "Fuente", "Hondo", "Mira", "Monte", "Pozo", "Torre", "Valde")
_ENDINGS = ("lara", "luna", "mar", "nueva", "real", "rosa", "seca", "sol", "verde", "viento")


def opposite(cell: str) -> str:
    column, row = column_row(cell)
    return hex_id(COLUMNS + 1 - column, ROWS + 1 - row)


def generate(seed: int) -> Document:
    rng = Random(f"tank battle {seed}")
    country = _Country(rng)
    while not country.is_connected():
        country = _Country(rng)
    sites = [site for town in country.towns for site in (town, opposite(town))]
    stems, endings = country.shuffled(_STEMS), country.shuffled(_ENDINGS)
    names = [stem + ending for stem, ending in zip(stems, endings, strict=True)]
    force = country.deploy()
    return {
        "game": "tank",
        "title": f"The Road to {names[1]}",
        "place": f"Uncharted country, sheet {seed}",
        "briefing": (
            f"The Commons have mustered at {names[0]} and the Liberation at {names[1]}. The forces "
            f"are matched, and so is the ground. {names[2]} and {names[3]} lie between them: "
            "whoever is first on the heights will choose where the battle is fought."
        ),
        "turns": 12,
        "map": country.ground().picture(),
        "towns": [{"name": name, "at": site} for name, site in zip(names, sites, strict=False)],
        "units": [
            {"side": side, "kind": kind, "at": cell if side == COMMONS else opposite(cell)}
            for side in (COMMONS, LIBERATION)
            for kind, cell in force
        ],
    }


class _Country:
    """A map, made in the order that nature and people would: water, hills, woods, towns, roads."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.terrain = dict.fromkeys(_HEXES, "field")
        self.altitude = dict.fromkeys(_HEXES, 1)
        self.towns: list[str] = []  # those of the western half, the Commons' own first
        self._run_river()
        self._raise_hills()
        self._plant()
        self._found_towns()
        self._build_roads()
        self._plough()

    def ground(self) -> Ground:
        return Ground(self.terrain, self.altitude, {})

    def is_connected(self) -> bool:
        """Whether a tank can get to all dry land, and never along a river by a chain of bridges."""
        land = self.ground().steps(KINDS["tank"][COMMONS].costs).travel(self.towns[:1])
        bridges = self._all("bridge")
        return len(land) + len(self._all("river")) == len(_HEXES) and not any(
            self._touches(bridge, "bridge") for bridge in bridges
        )

    def deploy(self) -> list[tuple[str, str]]:
        """The Commons' kinds and hexes: infantry nearest the home town, and tanks furthest out."""
        kinds = ["infantry"] * self._between(2, 3) + ["amphibian"] * self._between(1, 2)
        kinds += ["truck"] * self._between(2, 3) + ["tank"] * self._between(3, 5)
        home = self.towns[0]
        firm = [
            cell
            for cell in self.shuffled(self._region(range(3, 7), range(1, ROWS + 1)))
            if self.terrain[cell] not in ("river", "swamp")
        ]
        firm.sort(key=lambda cell: distance(cell, home) + (self.terrain[cell] == "forest"))
        cells = sorted(firm[: len(kinds)], key=lambda cell: column_row(cell)[0])
        return list(zip(kinds, cells, strict=True))[::-1]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._rng.random())

    def _run_river(self) -> None:
        """One river through the middle, or one across each flank."""
        bends = self._noise(1)
        source, mouth = _CENTRE, hex_id(self._between(6, 16), 1)
        if self._rng.random() < 0.3:
            source, mouth = hex_id(self._between(8, 12), 1), hex_id(COLUMNS, self._between(3, 5))

        def cost(_: str, cell: str) -> int | None:
            row = column_row(cell)[1]
            inland = row > 1 or cell == mouth
            return 1 + bends[cell] ** 3 if inland and row < ROWS // 2 else None

        self._paint(_cheapest(source, mouth, cost), "river")

    def _raise_hills(self) -> None:
        relief = self._noise(3)
        dry = [cell for cell in _HEXES if not self._touches(cell, "river")]
        # Hills are worth most between the armies, so they are rarer towards either end.
        middle = (COLUMNS + 1) // 2
        inward = {cell: min(column_row(cell)[0], column_row(opposite(cell))[0]) for cell in dry}
        high = [cell for cell in dry if relief[cell] >= 50 + 5 * (middle - inward[cell])]
        for cell in high:
            if sum(other in high for other in _AROUND[cell]) >= 2:
                self.altitude[cell] = 2
        for cell in high:
            if all(self.altitude[other] > 1 for other in (cell, *_AROUND[cell])):
                self.altitude[cell] = 3

    def _plant(self) -> None:
        trees, damp = self._noise(2), self._noise(2)
        tree_line = self._between(76, 86)
        for cell in self._all("field"):
            if damp[cell] >= 65 and self._touches(cell, "river"):
                self.terrain[cell] = "swamp"
            elif trees[cell] >= tree_line:
                self.terrain[cell] = "forest"

    def _found_towns(self) -> None:
        for columns, rows in (range(4, 6), range(5, 11)), (range(7, 10), range(2, ROWS)):
            sites = self.shuffled(self._region(columns, rows))
            site = min(
                sites,
                key=lambda cell: (
                    self._touches(cell, "river") or self.terrain[cell] == "river",
                    any(distance(cell, town) < 5 for town in (*self.towns, opposite(cell))),
                    self.altitude[cell],
                ),
            )
            suburbs = [cell for cell in _AROUND[site] if self.terrain[cell] != "river"]
            self._paint([site, *self.shuffled(suburbs)[: self._between(1, 2)]], TOWN)
            self.towns.append(site)

    def _build_roads(self) -> None:
        home, village = self.towns
        gate = hex_id(1, column_row(home)[1] + self._between(-2, 2))
        flank = hex_id(self._between(5, 9), 1 if column_row(village)[1] > ROWS // 2 else ROWS)
        self._build_road(home, gate, "road")
        self._build_road(home, village, "road")
        self._build_road(village, opposite(home), "road")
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

        for cell in _cheapest(start, end, cost):
            if terrain[cell] not in _PAVED:
                self._paint([cell], "bridge" if terrain[cell] == "river" else surface)

    def _plough(self) -> None:
        """Brown fields play as green ones do, so they alone need not match."""
        for town in (*self.towns, *map(opposite, self.towns)):
            farms = [cell for cell in self._all("field") if distance(cell, town) == 2]
            for farm in self.shuffled(farms)[:2]:
                for cell in farm, *_AROUND[farm]:
                    if self.terrain[cell] == "field" and self.altitude[cell] == 1:
                        self.terrain[cell] = "brown_field"

    def _noise(self, smoothing: int) -> dict[str, int]:
        """A rank from 0 to 99 for each hex, near to its neighbours' and equal to its opposite's."""
        values: dict[str, int] = {}
        for cell in _HEXES[: len(_HEXES) // 2]:
            values[cell] = values[opposite(cell)] = self._between(-(10**9), 10**9)
        for _ in range(smoothing):
            values = {c: values[c] + sum(values[other] for other in _AROUND[c]) for c in _HEXES}
        ranks = {value: rank for rank, value in enumerate(sorted(values.values()))}
        return {cell: ranks[value] * 100 // len(_HEXES) for cell, value in values.items()}

    def _between(self, low: int, high: int) -> int:
        return low + int(self._rng.random() * (high - low + 1))

    def _paint(self, cells: Iterable[str], terrain: str) -> None:
        for cell in cells:
            self.terrain[cell] = self.terrain[opposite(cell)] = terrain

    def _all(self, terrain: str) -> list[str]:
        return [cell for cell in _HEXES if self.terrain[cell] == terrain]

    def _touches(self, cell: str, terrain: str) -> bool:
        return any(self.terrain[other] == terrain for other in _AROUND[cell])

    @staticmethod
    def _region(columns: range, rows: range) -> list[str]:
        return [hex_id(column, row) for column in columns for row in rows]


def _cheapest(start: str, end: str, cost: Callable[[str, str], int | None]) -> Sequence[str]:
    """The path of least cost, both ends included. `cost` gives None for a step not allowed."""
    frontier: list[tuple[int, tuple[str, ...]]] = [(0, (start,))]
    done = set()
    while frontier:
        spent, path = heappop(frontier)
        if path[-1] == end:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for cell in _AROUND[path[-1]]:
                if cell not in done and (step := cost(path[-1], cell)) is not None:
                    heappush(frontier, (spent + step, (*path, cell)))
    return ()
