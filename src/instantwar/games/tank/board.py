"""The map, and how units move over it (T1-T10)."""

from collections.abc import Container, Iterable, Mapping
from heapq import heappop, heappush

from instantwar.core import hexes

EDGE = "edge"  # closed to all; it gives a map a ragged outline
TOWN = "town"
FOREST = "forest"
TERRAINS = {
    ".": "field",
    ",": "brown_field",
    "f": FOREST,
    "s": "swamp",
    "~": "river",
    "=": "road",
    ":": "dirt_road",
    "#": TOWN,
    "b": "bridge",
    "_": EDGE,
}
TERRAIN_NAMES = {name: name.replace("_", " ") for name in TERRAINS.values()} | {
    "field": "green field",
    "road": "paved road",
    EDGE: "edge of map",
}

# Each terrain that is open to a unit, with its cost in tenths of a movement point.
Costs = tuple[tuple[str, int], ...]


def points(tenths: int) -> str:
    """Movement points as the rules print them: 3, or 0.5."""
    return f"{tenths // 10}.{tenths % 10}".removesuffix(".0")


class Ground:
    """The terrain and altitude of every hex, and the names of places."""

    def __init__(
        self,
        terrain: Mapping[str, str],
        altitude: Mapping[str, int],
        names: Mapping[str, str],
    ) -> None:
        self.columns, self.rows = hexes.column_row(max(terrain))
        self.terrain = terrain
        self.altitude = altitude
        self.names = names
        self._neighbours: dict[str, tuple[str, ...]] = {}
        self._within: dict[tuple[str, int], tuple[str, ...]] = {}
        self._steps: dict[Costs, Steps] = {}

    def neighbours(self, cell: str) -> tuple[str, ...]:
        if cell not in self._neighbours:
            self._neighbours[cell] = hexes.neighbours(cell, self.columns, self.rows)
        return self._neighbours[cell]

    def within(self, cell: str, radius: int) -> tuple[str, ...]:
        """The other hexes at most `radius` steps from `cell`, in the order of their names."""
        found = self._within.get((cell, radius))
        if found is None:
            column, row = hexes.column_row(cell)
            square = (
                hexes.hex_id(c, r)
                for c in range(max(1, column - radius), min(self.columns, column + radius) + 1)
                for r in range(max(1, row - radius), min(self.rows, row + radius) + 1)
            )
            found = tuple(other for other in square if 0 < hexes.distance(cell, other) <= radius)
            if radius <= 3:  # wider circles would fill the memory
                self._within[cell, radius] = found
        return found

    def spread(self, cells: Iterable[str], radius: int) -> set[str]:
        """The given hexes, and all that are within `radius` of any of them."""
        covered = rim = set(cells)
        for _ in range(radius):
            rim = {other for cell in rim for other in self.neighbours(cell)} - covered
            covered |= rim
        return covered

    def picture(self) -> dict[str, str]:
        """The `[map]` of a scenario that has this ground."""
        characters = {terrain: character for character, terrain in TERRAINS.items()}
        cells = hexes.all_hexes(self.columns, self.rows)
        rows = [cells[n : n + self.columns] for n in range(0, len(cells), self.columns)]
        terrain = (" ".join(characters[self.terrain[cell]] for cell in row) for row in rows)
        altitude = (" ".join(str(self.altitude[cell]) for cell in row) for row in rows)
        return {"terrain": "\n".join([*terrain, ""]), "altitude": "\n".join([*altitude, ""])}

    def steps(self, costs: Costs) -> "Steps":
        if costs not in self._steps:
            self._steps[costs] = Steps(self, costs)
        return self._steps[costs]


class Steps(dict[str, tuple[tuple[str, int], ...]]):
    """For each hex, its open neighbours with the cost of stepping there, filled in on demand."""

    def __init__(self, ground: Ground, costs: Costs) -> None:
        self._ground = ground
        self._costs = dict(costs)

    def is_open(self, cell: str) -> bool:
        return self._ground.terrain[cell] in self._costs

    def __missing__(self, cell: str) -> tuple[tuple[str, int], ...]:
        around = self._ground.neighbours(cell) if self.is_open(cell) else ()
        steps = tuple((other, self.cost(cell, other)) for other in around if self.is_open(other))
        self[cell] = steps
        return steps

    def cost(self, left: str, entered: str) -> int:
        terrain, altitude = self._ground.terrain, self._ground.altitude
        cost = max(self._costs[terrain[left]], self._costs[terrain[entered]])  # T6
        if altitude[entered] > altitude[left]:  # T7
            return cost + (cost + 9) // 10
        return (cost + 1) // 2 if altitude[entered] < altitude[left] else cost

    def travel(
        self,
        starts: Iterable[str],
        limit: int = 10**9,
        blocked: Container[str] = (),
        stops: Container[str] = (),
    ) -> dict[str, int]:
        """The cheapest cost from any of `starts` to each hex that costs at most `limit`.

        A way may enter one of `stops`, but not go on from it.
        """
        best = dict.fromkeys(starts, 0)
        frontier = sorted((0, cell) for cell in best)
        while frontier:
            spent, cell = heappop(frontier)
            if spent > best[cell]:
                continue
            for other, cost in self[cell]:
                total = spent + cost
                if total < best.get(other, limit + 1) and other not in blocked:
                    best[other] = total
                    if other not in stops:
                        heappush(frontier, (total, other))
        return best

    def path(
        self, start: str, goal: str, blocked: Container[str], stops: Container[str]
    ) -> list[str]:
        """The hexes entered on the cheapest way to a goal in reach; to a neighbour, one step."""
        came_from: dict[str, str] = {}
        frontier = [(0, start, start)]
        if goal in self._ground.neighbours(start):
            return [goal]
        while goal not in came_from:
            spent, cell, before = heappop(frontier)
            if cell not in came_from:
                came_from[cell] = before
                for other, cost in self[cell] if cell == start or cell not in stops else ():
                    if other not in blocked:
                        heappush(frontier, (spent + cost, other, cell))
        way = [goal]
        while came_from[way[-1]] != start:
            way.append(came_from[way[-1]])
        return way[::-1]

    def reach(
        self, start: str, move: int, occupied: Container[str], stops: Container[str] = ()
    ) -> dict[str, int]:
        """The hexes to which a unit with `move` tenths may go, with their costs (T8-T10, M11)."""
        found = self.travel((start,), move, occupied, stops)
        del found[start]
        for other, cost in self[start]:
            if other not in occupied:
                found.setdefault(other, cost)  # T9
        return found
