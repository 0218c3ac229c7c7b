"""The hex board: its river, its halves, and the ways across it (Y1, Y3, Y4, Y9)."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Final

from instantwar.core.hexes import all_hexes, column_row, neighbours
from instantwar.games.tyke.state import ENEMY, MOVE, SIDES, Side, Stack, State

# The characters of a tank map. Only the river and its bridges matter; the rest is scenery.
LEGEND: Final = {
    ".": "field",
    ",": "brown_field",
    "~": "river",
    "b": "bridge",
    "f": "forest",
    "s": "swamp",
    "=": "road",
    ":": "dirt_road",
    "#": "town",
}
STANDARD_MAP: Final = (
    ".....~,,,,,",
    ".....~,,,,,",
    ".....b,,,,,",
    ".....~,,,,,",
    ".....~,,,,,",
    ".....~,,,,,",
    ".....b,,,,,",
    ".....~,,,,,",
    ".....~,,,,,",
)


class Board:
    def __init__(self, grid: Sequence[Sequence[str]]) -> None:
        self.columns, self.rows = columns, rows = len(grid[0]), len(grid)
        names = (terrain for row in grid for terrain in row)
        self.terrain = dict(zip(all_hexes(columns, rows), names, strict=True))
        self.neighbours = {cell: neighbours(cell, columns, rows) for cell in self.terrain}
        # From each hex that can be entered, those next to it that can be.
        self.steps = {
            cell: tuple(near for near in around if self.terrain[near] != "river")
            for cell, around in self.neighbours.items()
            if self.terrain[cell] != "river"
        }
        self.owner = self._halves()
        self.halves = {
            s: [cell for cell in self.terrain if self.owner.get(cell) == s] for s in SIDES
        }

    @classmethod
    def standard(cls) -> "Board":
        return cls([[LEGEND[char] for char in row] for row in STANDARD_MAP])

    def _halves(self) -> dict[str, Side]:
        """The two banks; or, where no river divides the board, the columns beside the middle."""
        bridges = {cell for cell in self.steps if self.terrain[cell] == "bridge"}
        land = {cell: column_row(cell)[0] for cell in self.steps if cell not in bridges}
        west, east = (
            self.flood([cell for cell in land if land[cell] == edge], bridges)
            for edge in (1, self.columns)
        )
        if west.keys().isdisjoint(east):
            return {cell: "west" if cell in west else "east" for cell in (*west, *east)}
        middle = (self.columns + 1) / 2
        return {cell: "west" if c < middle else "east" for cell, c in land.items() if c != middle}

    def flood(
        self, starts: Iterable[str], barred: Container[str] = (), until: Side | None = None
    ) -> dict[str, str]:
        """Each hex that can be walked to, nearest first, with the one that it is reached from.

        With `until`, the last is the first that lies in that side's half, if any does.
        """
        reached = {cell: cell for cell in starts}
        queue = list(reached)
        for cell in queue:
            for near in self.steps[cell]:
                if near not in reached and near not in barred:
                    reached[near] = cell
                    if until and self.owner.get(near) == until:
                        return reached
                    queue.append(near)
        return reached

    def way_out(self, side: Side, base: str, walls: Container[str]) -> list[str]:
        """A route from the enemy's half to a Base past its own walls; empty if there is none."""
        before = self.flood([base], walls, until=ENEMY[side])
        route = [next(reversed(before))]
        if self.owner.get(route[0]) != ENEMY[side]:
            return []
        while route[-1] != base:
            route.append(before[route[-1]])
        return route

    def on_the_edge(self, cell: str) -> bool:
        column, row = column_row(cell)
        return column in (1, self.columns) or row in (1, self.rows)

    def base_sites(self, side: Side) -> list[str]:
        linked = self.flood(self.halves[ENEMY[side]])
        return [cell for cell in self.halves[side] if self.on_the_edge(cell) and cell in linked]

    def wall_sites(self, view: State) -> Iterator[str]:
        """Where the side to act may put a wall (Y4)."""
        side = view.to_act
        base, walls = view.bases[side], view.walls_of(side)
        route = self.way_out(side, base, walls)
        for cell in self.halves[side]:
            empty = cell != base and cell not in walls
            if empty and (cell not in route or self.way_out(side, base, [*walls, cell])):
                yield cell

    def paths(self, view: State, stack: Stack, most: int) -> Mapping[str, int]:
        """The steps to each hex that a stack could pass or stop on (Y9)."""
        barred = {other.at for other in view.stacks if other.side != stack.side}
        barred |= {*view.walls, *view.bases.values(), stack.at}
        goal = view.bases[ENEMY[stack.side]]
        costs: dict[str, int] = {}
        frontier, cost = [stack.at], 0
        while frontier and cost < most:
            reached, frontier, cost = frontier, [], cost + 1
            for cell in (near for at in reached for near in self.steps[at]):
                if cell == goal:
                    costs.setdefault(cell, cost)
                elif cell not in costs and cell not in barred:
                    costs[cell] = cost
                    frontier.append(cell)
        return costs

    def reach(self, view: State, stack: Stack) -> list[str]:
        """Where a stack's move can end."""
        others = {cell for cell, other in view.in_the_field().items() if other.kind != stack.kind}
        return [cell for cell in self.paths(view, stack, MOVE[stack.kind]) if cell not in others]

    def across(self, view: State, side: Side) -> int:
        """How many of a side's pieces are in the enemy's half (Y18)."""
        return sum(s.count for s in view.army(side) if self.owner.get(s.at) == ENEMY[side])
