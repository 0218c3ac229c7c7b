"""Other plans for `hint`, and the mistakes of a turn for `review`."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from instantwar.core.advice import Decision, Mistake, in_chances
from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import NEXT
from instantwar.games.tyke.bots import gunnery
from instantwar.games.tyke.bots.evaluate import Weights
from instantwar.games.tyke.bots.explain import Turn
from instantwar.games.tyke.bots.search import Posting, Search
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.state import State

_CLEAR = 0.03  # of the chance to win; a smaller difference may be the judge's own error
_MOST_POSTINGS = 200  # that are turned into orders, in search of ones that begin differently


class Adviser:
    def __init__(self, rules: TykesWar) -> None:
        self._rules = rules

    def plans(self, view: State, seat: str, rng: Random, budget: Budget) -> Iterator[Plan]:
        if view.in_setup or view.spill:
            return
        turn = Turn(self._rules, view, Weights())
        search = turn.search
        least = search.worth(_best(search)) - _CLEAR
        for posting in sorted(search.worths, key=search.worth, reverse=True)[:_MOST_POSTINGS]:
            budget.spend(0)
            if search.worth(posting) >= least:
                yield _orders(turn, posting)

    def mistakes(
        self, turn: Sequence[Decision[State]], seat: str, rng: Random, budget: Budget
    ) -> Iterator[Mistake]:
        """Each run of orders up to a roll is weighed by the best that was left after it."""
        first = 0
        for last, decision in enumerate(turn):
            budget.spend(0)
            if decision.view.spill:
                first = last + 1
            elif decision.action == NEXT or decision.action[0] == "attack":
                before = Turn(self._rules, turn[first].view, Weights())
                posting = _best(before.search)
                cost = min(1.0, before.search.worth(posting)) - self._left(decision)
                if cost >= _CLEAR:
                    played = tuple(each.action for each in turn[first : last + 1])
                    yield Mistake(first, played, _orders(before, posting), cost, in_chances(cost))
                first = last + 1

    def _left(self, decision: Decision[State]) -> float:
        search = Turn(self._rules, decision.view, Weights()).search
        if decision.action != NEXT:
            return max(0.0, search.worth(_best(search)))
        idle = [mover._replace(dice=0) for mover in search.movers]
        ended = Search(search.judge, idle, search.entered, search.enemy, search.eventful)
        return max(0.0, ended.worth(ended.still))


def _best(search: Search) -> Posting:
    starts = (search.towards(way) for way in (search.into_range, search.away, search.forwards))
    return max((search.improve(start, 2) for start in (*starts, search.still)), key=search.worth)


def _orders(turn: Turn, posting: Posting) -> Plan:
    return turn.orders(posting, partial(gunnery.aim, turn, posting), breaks_walls=True)
