"""The board (J1-J8), and how far a piece gets on it (J16-J18).

A point is a number from 0 (a1) to 59 (e12), row by row. A set of points is a number too, with one
bit for each point: the opponents ask for a piece's reach a million times in a game.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

COLUMNS = "abcde"
ROWS = 12
NAMES = tuple(f"{column}{row}" for row in range(1, ROWS + 1) for column in COLUMNS)
POINT = {name: point for point, name in enumerate(NAMES)}
POINTS = range(len(NAMES))


def row_of(point: int) -> int:
    return point // len(COLUMNS) + 1


def half_turn(point: int) -> int:
    """The same point as the other side sees it (J8)."""
    return POINTS[-1] - point


def mirror(point: int) -> int:
    row, column = divmod(point, len(COLUMNS))
    return (row + 1) * len(COLUMNS) - 1 - column


def named(names: str) -> tuple[int, ...]:
    return tuple(POINT[name] for name in names.split())


def set_of(points: Iterable[int]) -> int:
    return sum(1 << point for point in set(points))


@lru_cache(maxsize=1 << 14)
def members(points: int) -> tuple[int, ...]:
    """The points of a set, in rising order."""
    found = []
    while points:
        lowest = points & -points
        found.append(lowest.bit_length() - 1)
        points ^= lowest
    return tuple(found)


CAMPS = set_of(named("b3 d3 c4 b5 d5 b8 d8 c9 b10 d10"))
HQS = set_of(named("b1 d1 b12 d12"))
MOUNTAINS = (named("b6 b7"), named("d6 d7"))  # each lies between two points

# J4
LINES = (
    *(tuple(POINT[f"{column}{row}"] for row in range(2, 12)) for column in "ae"),
    *(tuple(POINT[f"{column}{row}"] for column in COLUMNS) for row in (2, 6, 7, 11)),
    named("c6 c7"),
)
RAILWAY = set_of(point for line in LINES for point in line)


def _joined(links: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    neighbours = [0 for _ in POINTS]
    for one, other in links:
        neighbours[one] |= 1 << other
        neighbours[other] |= 1 << one
    return tuple(neighbours)


def _roads() -> tuple[int, ...]:
    """J5: every link of the grid that is not a railway or a mountain, and the camps' diagonals."""
    width = len(COLUMNS)
    across = [(point, point + 1) for point in POINTS if (point + 1) % width]
    up = [(point, point + width) for point in POINTS[:-width]]
    grid = [(a, b) for a, b in across + up if not RAILS[a] >> b & 1 and (a, b) not in MOUNTAINS]
    corners = (-width - 1, -width + 1, width - 1, width + 1)
    return _joined(grid + [(camp, camp + step) for camp in members(CAMPS) for step in corners])


# For each point, the set of its neighbours.
RAILS = _joined(link for line in LINES for link in pairwise(line))
ROADS = _roads()
LINKS = tuple(rails | roads for rails, roads in zip(RAILS, ROADS, strict=True))


class _Reach(dict[int, int]):
    """The reach from one point, by which points of its railway lines are taken."""

    def __init__(self, point: int) -> None:
        self._point = point
        places = [(line, line.index(point)) for line in LINES if point in line]
        self.rays = [ray for line, at in places for ray in (line[:at][::-1], line[at + 1 :])]

    def __missing__(self, taken: int) -> int:
        found = ROADS[self._point]
        for ray in self.rays:
            for point in ray:
                found |= 1 << point
                if taken >> point & 1:
                    break
        self[taken] = found
        return found


REACH = tuple(_Reach(point) for point in POINTS)
# For each point, the points on which a piece would cut its railway moves short.
BLOCKERS = tuple(set_of(point for ray in each.rays for point in ray[:-1]) for each in REACH)


def reach(point: int, taken: int) -> int:
    """One road link, or one railway line up to and with the first taken point (J16, J17)."""
    return REACH[point][taken & BLOCKERS[point]]


def engineer_reach(point: int, taken: int) -> int:
    """The same for an engineer, who turns freely on the railway (J18)."""
    return _any_route(point, taken & RAILWAY) if RAILS[point] else ROADS[point]


@lru_cache(maxsize=1 << 14)
def _any_route(point: int, taken: int) -> int:
    found = RAILS[point] | 1 << point
    ahead = RAILS[point] & ~taken
    while ahead:
        lowest = ahead & -ahead
        new = RAILS[lowest.bit_length() - 1] & ~found
        found |= new
        ahead ^= lowest | new & ~taken
    return found ^ 1 << point | ROADS[point]


def _steps_from(point: int) -> list[int]:
    steps, ring, seen = [len(POINTS) for _ in POINTS], 1 << point, 0
    for distance in POINTS:
        seen |= ring
        for near in members(ring):
            steps[near] = distance
            ring |= LINKS[near]
        if not (ring := ring & ~seen):
            break
    return steps


STEPS = tuple(map(_steps_from, POINTS))  # by road or railway, one link at a time


def terrain(point: int) -> str:
    return "camp" if CAMPS >> point & 1 else "hq" if HQS >> point & 1 else "post"
