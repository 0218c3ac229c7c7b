"""The board with its Bases and walls, as tables that an opponent can consult at once.

Hexes are numbers, a set of hexes is an integer with a bit for each, and sides and kinds are their
places in `SIDES` and `ORDER`. The tables take no account of pieces.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.games.tyke.board import Board
from instantwar.games.tyke.state import MOVE, ORDER, RANGE, SIDES, WALL_HITS, Side, Stack, State

MOVES = tuple(MOVE[kind] for kind in ORDER)
RANGES = tuple(RANGE[kind] for kind in ORDER)
TO_BREAK = tuple(WALL_HITS[kind] for kind in ORDER)
_BREACH = 3  # steps that an enemy wall is taken to cost, for the time spent in breaking it
_NO_WAY = 12  # steps more for a piece that must wait for another to break one


class Unit(NamedTuple):
    """A stack that has yet to enter the enemy Base."""

    kind: int
    at: int
    pieces: float  # after a roll that is still to come, the number expected


class Army(NamedTuple):
    units: list[Unit]
    entered: float


class Theatre:
    def __init__(
        self, board: Board, bases: tuple[str, ...], walls: tuple[tuple[str, Side], ...]
    ) -> None:
        self._board, self._bases, self._walls = board, bases, walls
        self.names = list(board.terrain)
        self.number = {cell: number for number, cell in enumerate(self.names)}
        self.homes = [self.number[base] for base in bases]
        self.halves = [sum(1 << self.number[cell] for cell in board.halves[side]) for side in SIDES]
        self._barred = {*bases, *dict(walls)}
        self.within = cache(self._within)
        self.reach = cache(self._reach)
        self.zone = cache(self._zone)
        self.stand = cache(self._stand)
        # By side: the steps to the enemy Base for pieces that can break a wall, and for others.
        self.breaking = [self._distances(side, _BREACH) for side in (0, 1)]
        self.walking = [self._distances(side, _NO_WAY) for side in (0, 1)]

    def without(self, wall: str) -> "Theatre":
        return _theatre(self._board, self._bases, tuple(w for w in self._walls if w[0] != wall))

    def unit(self, stack: Stack) -> Unit:
        return Unit(ORDER.index(stack.kind), self.number[stack.at], stack.count)

    def army(self, view: State, side: Side) -> Army:
        units = [self.unit(stack) for stack in view.army(side) if not view.has_entered(stack)]
        return Army(sorted(units), view.entered(side))

    def to_go(self, side: int, unit: Unit) -> int:
        breaks = unit.pieces > TO_BREAK[unit.kind] - 1
        return (self.breaking if breaks else self.walking)[side][unit.at]

    def apart(self, one: int, other: int) -> int:
        return distance(self.names[one], self.names[other])

    def _distances(self, side: int, breach: int) -> list[int]:
        walls, home = dict(self._walls), self._bases[side]
        steps = [len(self.names)] * len(self.names)
        queue = [(0, self._bases[1 - side])]
        while queue:
            cost, cell = heappop(queue)
            if cost >= steps[self.number[cell]]:
                continue
            steps[self.number[cell]] = cost
            if cell != home and walls.get(cell) != SIDES[side]:
                for near in self._board.steps[cell]:
                    heappush(queue, (cost + 1 + breach * (cell in walls), near))
        return steps

    def _spread(self, start: int, steps: int, over_anything: bool) -> Iterator[int]:
        links = self._board.neighbours if over_anything else self._board.steps
        reached = {self.names[start]}
        for _ in range(steps):
            around = {near for cell in reached for near in links[cell]}
            reached |= around if over_anything else around - self._barred
        return (self.number[cell] for cell in reached if cell not in self._bases)

    def _within(self, kind: int, at: int) -> int:
        """The hexes that a stack can hit from where it stands. A Base neither fires nor is hit."""
        return 0 if at in self.homes else sum(1 << n for n in self._spread(at, RANGES[kind], True))

    def _reach(self, kind: int, at: int) -> list[int]:
        return sorted(self._spread(at, MOVES[kind], False))

    def _zone(self, kind: int, at: int) -> int:
        """The hexes that a stack can hit by moving and firing."""
        zone = 0
        for stand in self.reach(kind, at):
            zone |= self.within(kind, stand)
        return zone

    def _stand(self, kind: int, at: int, target: int) -> int:
        """Where a careful stack ends a turn in which it fires at `target`."""
        stands = self.reach(kind, at)
        if not self.within(kind, at) >> target & 1:
            stands = [stand for stand in stands if self.within(kind, stand) >> target & 1]
        return max(stands, key=lambda stand: (self.apart(stand, target), -self.apart(stand, at)))


_theatre = lru_cache(maxsize=16)(Theatre)


def survey(board: Board, view: State) -> Theatre:
    return _theatre(board, tuple(view.bases[side] for side in SIDES), tuple(view.walls.items()))
