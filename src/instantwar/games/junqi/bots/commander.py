"""The recruit, the veteran and the general: one way of thinking, taken to three depths."""

from collections.abc import Mapping
from random import Random

from msgspec import Struct

from instantwar.core.bots import Budget, Plan
from instantwar.games.junqi.bots.deployment import deploy, review_setup
from instantwar.games.junqi.bots.evaluate import Appraisal
from instantwar.games.junqi.bots.explain import explain
from instantwar.games.junqi.bots.flips import flip_values
from instantwar.games.junqi.bots.prospects import Prospects
from instantwar.games.junqi.bots.pull import pulls
from instantwar.games.junqi.bots.search import INFINITY, OutOfNodes, Search, Try
from instantwar.games.junqi.bots.weights import Weights, weights_of
from instantwar.games.junqi.options import DARK
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.moves import as_action, legal_moves
from instantwar.games.junqi.rules.repetition import is_drawn, returning_moves
from instantwar.games.junqi.state import EMPTY, Move, State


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


class Candidate(Struct):
    move: Move
    outcomes: list[tuple[float, Try]] | None  # empty for a flip, and None for a move that draws
    bonus: float  # what the search knows nothing of
    score: float


class Commander:
    def __init__(
        self, rules: JunqiRules, level: str, weights: Mapping[str, float] | None = None
    ) -> None:
        self._rules, self._level = rules, LEVELS[level]
        # The general's own numbers are for the dark: they put a price on secrets.
        own = self._level.shrewd and rules.settings.mode == DARK
        self._weights = weights_of("general" if own else "veteran", weights)

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.setups_due:
            return deploy(view, self._weights, rng)
        moves = legal_moves(view, self._rules.settings)
        if view.colour is None:
            flip = as_action(view, rng.choice(moves))
            return Plan((flip,), "Until the colours are settled, one flip is as good as another.")
        thought = Thought(view, view.colour, self._rules, self._level, self._weights)
        best = thought.best(moves, rng, budget) if len(moves) > 1 else None
        return thought.plan(best.move if best else moves[0])


class Staff(Commander):
    """The veteran, at the service of a person: it keeps their set-up, and only mends its faults."""

    def __init__(self, rules: JunqiRules) -> None:
        super().__init__(rules, "veteran")

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.setups_due:
            return review_setup(view, self._rules.settings)
        return super().plan(view, seat, rng, budget)


class Thought:
    """The work of one decision."""

    def __init__(
        self, view: State, colour: int, rules: JunqiRules, level: Level, weights: Weights
    ) -> None:
        self._level, self._weights = level, weights
        self.appraisal = Appraisal(view, colour, rules, level.shrewd, weights)
        self._prospects = Prospects(self.appraisal, level.shrewd)
        self._pulls = pulls(self.appraisal)

    def best(self, moves: list[Move], rng: Random, budget: Budget) -> Candidate | None:
        """None if every one of the moves is an attack that is sure to lose."""
        budget.grant(self._level.nodes)
        search = Search(self.appraisal, self._prospects, self._pulls, budget)
        candidates = self._candidates(search, moves, rng)
        return self._deepen(search, candidates) if candidates else None

    def plan(self, move: Move) -> Plan:
        action = as_action(self.appraisal.view, move)
        return Plan((action,), explain(self.appraisal, self._prospects, move))

    def _candidates(self, search: Search, moves: list[Move], rng: Random) -> list[Candidate]:
        appraisal = self.appraisal
        view, whim = appraisal.view, self._level.whim * (1 + 4 * appraisal.staleness)
        found = []
        if flips := [start for start, end in moves if start == end]:
            values = flip_values(appraisal)
            bonus, point = max((values[at] + whim * rng.random(), at) for at in flips)
            found.append(Candidate((point, point), [], bonus, bonus))
        returns, ambition = returning_moves(view), appraisal.lead + self._weights.contempt
        for move in moves:
            quiet = view.board[move[1]] == EMPTY
            if quiet and returns[move] and is_drawn(view, move, appraisal.settings):
                found.append(Candidate(move, None, -ambition, -ambition))
            elif move[0] != move[1] and (outcomes := search.outcomes(*move)):
                gain = sum(chance * outcome[0] for chance, outcome in outcomes)
                bonus = whim * rng.random()
                if quiet:
                    bonus += self._weights.haste * gain
                    bonus -= self._weights.tedium * returns[move] * (ambition > 0)
                found.append(Candidate(move, outcomes, bonus, gain + bonus))
        return found

    def _deepen(self, search: Search, candidates: list[Candidate]) -> Candidate:
        """Search one ply deeper each time, the best so far first, until the budget is spent."""
        candidates.sort(key=lambda candidate: -candidate.score)
        best = candidates[0]
        for depth in range(self._level.plies):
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
