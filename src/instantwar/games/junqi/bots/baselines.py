"""Two opponents that do not think: chance, and a fixed rush down one side railway."""

from random import Random

from instantwar.core.bots import Budget, Plan, RandomBot
from instantwar.core.rules import NEXT
from instantwar.games.junqi.board import HQS, POINTS, STEPS, members, mirror, named, row_of
from instantwar.games.junqi.pieces import (
    BOMB,
    COLOUR,
    FLAG,
    KIND,
    LABELS,
    MAJOR_GENERAL,
    MINE,
    ROSTER,
)
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.moves import as_action, legal_moves
from instantwar.games.junqi.rules.setups import HOME, breach, seen_by, swaps
from instantwar.games.junqi.state import EMPTY, Move, State


class Haphazard(RandomBot[State]):
    """Any legal set-up, in place of the hundreds of swaps that chance would take to find `next`."""

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if not view.setups_due:
            return super().plan(view, seat, rng, budget)
        placed: dict[int, int] = {}
        for kind in sorted(ROSTER, key=lambda kind: (kind != FLAG, kind != MINE, kind != BOMB)):
            free = [point for point in HOME if point not in placed and not breach(kind, point)]
            placed[rng.choice(free)] = kind
        setup = tuple(placed[point] for point in HOME)
        return Plan((*swaps(view, view.player, setup), NEXT), "It is as good as a guess.")


# For a rush down the left, from the back row to the front.
_COLUMN = "LT LT MI FL MI  BM BM BG MI CP  MG EN EN  MG CO CP LT  GN EN MJ  FM BG CO MJ CP"
_ROUTE = named("a2 a3 a4 a5 a6 a7 a8 a9 a10 a11 b11")


class Rush:
    """The top ranks, then the bombs, then the rest go down one railway and through all in the way.

    It goes for the nearer headquarters, then the other, or for the flag once that is shown. It
    never defends. It is a test of an opponent's flag defence.
    """

    def __init__(self, rules: JunqiRules, left: bool) -> None:
        self._rules, self._left = rules, left

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.setups_due:
            kinds = dict(zip(HOME, (KIND[label] for label in _COLUMN.split()), strict=True))
            setup = tuple(kinds[point if self._left else mirror(point)] for point in HOME)
            return Plan((*swaps(view, view.player, setup), NEXT), "The strongest go in front.")
        moves, colour = legal_moves(view, self._rules.settings), view.colour
        move = rng.choice(moves)
        if colour is not None:
            far = self._distances(view, colour)
            onward = [(start, end) for start, end in moves if far[end] < far[start]]
            move = min(onward, key=lambda move: _order(view, move, far), default=move)
        return Plan((as_action(view, move),), "Forward.")

    def _distances(self, view: State, colour: int) -> list[float]:
        """How far each point is from the goal, by way of the chosen railway."""
        route = [seen_by(colour, at if self._left else mirror(at)) for at in _ROUTE]
        flag = [at for at, label in view.standing() if label == LABELS[1 - colour][FLAG]]
        hqs = sorted(members(HQS), key=lambda point: STEPS[route[-1]][point])
        held = [at for at in hqs if COLOUR[view.label_at(at)] == 1 - colour]
        steps = STEPS[[*flag, *held, *hqs][0]]
        far: list[float] = []
        for point in POINTS:
            arrived = STEPS[route[-1]][point] < 4 and row_of(seen_by(colour, point)) >= 11
            joined = min(2 * STEPS[point][at] + len(route) - 1 - n for n, at in enumerate(route))
            far.append(steps[point] if arrived else steps[route[-1]] + joined)
        return far


def _order(view: State, move: Move, far: list[float]) -> tuple[float, ...]:
    start, end = move
    kind = KIND[view.label_at(start)]
    wave = 1 if kind == BOMB else 0 if kind >= MAJOR_GENERAL else 2
    return far[end] > 0, wave, far[start], -kind, far[end], view.board[end] == EMPTY
