"""The way to a distant hex, over the ground alone: units will have moved by the time it matters."""

from heapq import heappop, heappush
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import Piece

_MOST_KEPT = 16


class Route(NamedTuple):
    left: dict[str, int]  # from each hex, the cost of the rest of the way
    onward: dict[str, str]  # and the next hex on it

    def path(self, cell: str) -> list[str]:
        """The hexes after `cell`, to the end."""
        path = []
        while cell in self.onward:
            cell = self.onward[cell]
            path.append(cell)
        return path


class Routes:
    def __init__(self, rules: TankRules) -> None:
        self._rules = rules
        self._known: dict[object, Route] = {}

    def to(self, goal: str, piece: Piece) -> Route:
        """The way to `goal`; if the unit has none, to the nearest hex that it can get to."""
        route = self._exact(goal, piece)
        if piece.at in route.left:
            return route
        within = self._exact(piece.at, piece).left
        return self._exact(min(within, key=lambda c: (distance(c, goal), within[c])), piece)

    def turns(self, route: Route, piece: Piece, start: str) -> int:
        """How many moves take a unit from `start` to the end, if nothing is in its way."""
        move, turns, left = self._rules.units[piece.unit].kind.move, 0, -1
        for cell in route.path(start):
            cost, start = route.left[start] - route.left[cell], cell
            if cost > left:
                turns, left = turns + 1, move
            left -= cost
        return turns

    def _exact(self, goal: str, piece: Piece) -> Route:
        kind = self._rules.units[piece.unit].kind
        key = goal, kind.costs
        if key not in self._known:
            if len(self._known) >= _MOST_KEPT:
                del self._known[next(iter(self._known))]
            self._known[key] = self._search(goal, piece)
        return self._known[key]

    def _search(self, goal: str, piece: Piece) -> Route:
        """Backwards from the goal, since a slope costs more one way than the other (T7)."""
        steps, route = self._rules.steps[piece.unit], Route({goal: 0}, {})
        frontier = [(0, goal)]
        while frontier:
            left, cell = heappop(frontier)
            if left > route.left[cell]:
                continue
            for other, _ in steps[cell]:
                total = left + steps.cost(other, cell)
                if total < route.left.get(other, total + 1):
                    route.left[other], route.onward[other] = total, cell
                    heappush(frontier, (total, other))
        return route
