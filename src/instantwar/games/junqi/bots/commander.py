"""The recruit, the veteran and the general: one way of thinking, taken to three depths."""

from random import Random

from msgspec import Struct

from instantwar.core.bots import Budget, Plan
from instantwar.games.junqi.bots.deployment import bold_setup, review_setup
from instantwar.games.junqi.bots.evaluate import Appraisal
from instantwar.games.junqi.bots.explain import explain
from instantwar.games.junqi.bots.flips import flip_values
from instantwar.games.junqi.bots.prospects import Prospects
from instantwar.games.junqi.bots.pull import pulls
from instantwar.games.junqi.bots.search import INFINITY, OutOfNodes, Search, Try
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.moves import as_action, legal_moves
from instantwar.games.junqi.rules.repetition import is_drawn, returning_moves
from instantwar.games.junqi.state import EMPTY, Move, State

_CONTEMPT = 40.0  # it plays for a win until it is this far behind
_HASTE = 0.6  # a good step counts for more now than later, or it would be put off for ever
_TEDIUM = 3.0  # what it will pay to keep a position from coming again


class Level(Struct, frozen=True):
    plies: int  # the most that it looks ahead, before the fights that follow; 0 sees no reply
    nodes: int
    whim: float  # the most that chance adds to a move's score
    shrewd: bool  # it sets up for a purpose, reads the enemy's pieces, and knows it is read


LEVELS = {
    "recruit": Level(plies=0, nodes=1, whim=0.3, shrewd=False),
    "veteran": Level(plies=3, nodes=2_000, whim=0.1, shrewd=False),
    "general": Level(plies=8, nodes=20_000, whim=0.05, shrewd=True),
}


class _Candidate(Struct):
    move: Move
    outcomes: list[tuple[float, Try]] | None  # empty for a flip, and None for a move that draws
    bonus: float  # what the search knows nothing of
    score: float


class Commander:
    def __init__(self, rules: JunqiRules, level: str) -> None:
        self._rules, self._level = rules, LEVELS[level]

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.setups_due and self._level.shrewd:
            return bold_setup(view, rng)
        if view.setups_due:
            return review_setup(view, self._rules.settings)
        moves = legal_moves(view, self._rules.settings)
        if view.colour is None:
            flip = as_action(view, rng.choice(moves))
            return Plan((flip,), "Until the colours are settled, one flip is as good as another.")
        budget.grant(self._level.nodes)
        appraisal = Appraisal(view, view.colour, self._rules, self._level.shrewd)
        prospects = Prospects(appraisal, self._level.shrewd)
        search = Search(appraisal, prospects, pulls(appraisal), budget)
        candidates = self._candidates(appraisal, search, moves, rng)
        move = self._deepen(search, candidates).move if candidates else moves[0]
        return Plan((as_action(view, move),), explain(appraisal, prospects, move))

    def _candidates(
        self, appraisal: Appraisal, search: Search, moves: list[Move], rng: Random
    ) -> list[_Candidate]:
        view, whim = appraisal.view, self._level.whim * (1 + 4 * appraisal.staleness)
        found = []
        if view.face_down:
            values = flip_values(appraisal)
            bonus, point = max((value + whim * rng.random(), at) for at, value in values.items())
            found.append(_Candidate((point, point), [], bonus, bonus))
        returns, ambition = returning_moves(view), appraisal.lead + _CONTEMPT
        for move in moves:
            quiet = view.board[move[1]] == EMPTY
            if quiet and returns[move] and is_drawn(view, move, appraisal.settings):
                found.append(_Candidate(move, None, -ambition, -ambition))
            elif move[0] != move[1] and (outcomes := search.outcomes(*move)):
                gain = sum(chance * outcome[0] for chance, outcome in outcomes)
                bonus = whim * rng.random()
                if quiet:
                    bonus += _HASTE * gain - _TEDIUM * returns[move] * (ambition > 0)
                found.append(_Candidate(move, outcomes, bonus, gain + bonus))
        return found

    def _deepen(self, search: Search, candidates: list[_Candidate]) -> _Candidate:
        """Search one ply deeper each time, the best so far first, until the budget is spent."""
        candidates.sort(key=lambda candidate: -candidate.score)
        best = candidates[0]
        for depth in range(self._level.plies if len(candidates) > 1 else 0):
            alpha = -INFINITY
            try:
                for candidate in candidates:
                    if candidate.outcomes is not None:
                        value = search.value(candidate.outcomes, depth, alpha - candidate.bonus)
                        candidate.score = value + candidate.bonus
                    if candidate.score > alpha + 1e-9:
                        best, alpha = candidate, candidate.score
            except OutOfNodes:
                break
            if abs(alpha) >= search.stakes:
                break
            search.may_stop = True
            candidates.sort(key=lambda candidate: (candidate is not best, -candidate.score))
        return best
