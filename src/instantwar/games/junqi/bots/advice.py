"""Other plans for `hint`, and the mistake of a turn for `review`."""

from collections.abc import Iterator, Sequence
from random import Random

from instantwar.core.advice import Decision, Mistake
from instantwar.core.bots import Budget, Plan
from instantwar.games.junqi.bots.commander import Level, Thought
from instantwar.games.junqi.bots.evaluate import OURS, Appraisal
from instantwar.games.junqi.bots.weights import weights_of
from instantwar.games.junqi.pieces import LIEUTENANT, MARSHAL, a
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.moves import as_move, legal_moves
from instantwar.games.junqi.state import State

# Its nodes are ample, since only scores from one depth can be compared.
_LEVEL = Level(plies=2, nodes=20_000, whim=0.0, shrewd=False)
_CLEAR = 10.0  # about a Colonel; a smaller difference may be the judge's own error
_WORTH_A_THOUGHT = 30.0  # how far below the best a plan may be, and still be offered


class Adviser:
    def __init__(self, rules: JunqiRules) -> None:
        self._rules, self._weights = rules, weights_of("veteran")

    def plans(self, view: State, seat: str, rng: Random, budget: Budget) -> Iterator[Plan]:
        if view.setups_due or view.colour is None:
            return
        thought = Thought(view, view.colour, self._rules, _LEVEL, self._weights)
        moves, least = legal_moves(view, self._rules.settings), None
        while best := thought.best(moves, rng, budget):
            least = best.score - _WORTH_A_THOUGHT if least is None else least
            if best.score < least:
                return
            yield thought.plan(best.move)
            moves.remove(best.move)

    def mistakes(
        self, turn: Sequence[Decision[State]], seat: str, rng: Random, budget: Budget
    ) -> Iterator[Mistake]:
        view, action = turn[0].view, turn[0].action
        if view.colour is None:
            return
        thought = Thought(view, view.colour, self._rules, _LEVEL, self._weights)
        appraisal, move = thought.appraisal, as_move(action)
        best = thought.best(legal_moves(view, self._rules.settings), rng, budget)
        if best and best.move != move:
            played = thought.best([move], rng, budget)
            score = played.score if played else -appraisal.worth(view.board[move[0]])
            # However it is lost, a game is lost only once.
            stakes = self._weights.stakes
            cost = min(max(-stakes, min(best.score, stakes)) - max(-stakes, score), stakes)
            if cost >= _CLEAR:
                yield Mistake(
                    0, (action,), thought.plan(best.move), cost, _measure(appraisal, cost)
                )


def _measure(appraisal: Appraisal, cost: float) -> str:
    worths = appraisal.worths[OURS]
    if cost > 1.5 * worths[MARSHAL]:
        return "as much as the flag"
    ranks = range(LIEUTENANT, MARSHAL + 1)
    return f"as much as {a(min(ranks, key=lambda rank: abs(worths[rank] - cost)))}"
