"""Other plans for `hint`, and the mistakes of a turn for `review`."""

from collections.abc import Iterator, Sequence
from random import Random

from instantwar.core.advice import Decision, Mistake, in_chances
from instantwar.core.bots import Budget, Plan
from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT
from instantwar.games.hq.bots.commander import LEVELS, Thought
from instantwar.games.hq.bots.explain import orders, size_up
from instantwar.games.hq.bots.search import WIN, by_worth
from instantwar.games.hq.rules import ASSAULT, MARCH, Headquarters
from instantwar.games.hq.state import State

_LEVEL = LEVELS["general"]._replace(foresight=6)  # it is asked about every turn of a game
_CLEAR = 0.03  # of the chance to win; a smaller difference may be the judge's own error


class Adviser:
    def __init__(self, rules: Headquarters) -> None:
        self._rules = rules

    def plans(self, view: State, seat: str, rng: Random, budget: Budget) -> Iterator[Plan]:
        if view.phase == "setup":
            return
        thought = self._thought(view, rng, budget)
        if view.phase == "choice":
            options = sorted(thought.options(), key=lambda option: -option[0])
            yield from (plan for _, plan in options)
            return
        turns = sorted(thought.turns(view), key=by_worth, reverse=True)
        for turn in turns:
            if (turn.worth == WIN) == (turns[0].worth == WIN) and turn.worth >= thought.start.worth:
                yield orders(thought.situation, thought.start, turn)

    def mistakes(
        self, turn: Sequence[Decision[State]], seat: str, rng: Random, budget: Budget
    ) -> Iterator[Mistake]:
        rolled = [n for n, decision in enumerate(turn) if decision.view.phase != "choice"]
        if turn[0].action in (ASSAULT, MARCH):
            options = self._thought(turn[0].view, rng, budget).options()
            worths = {plan.actions[0]: worth for worth, plan in options}
            best, plan = max(options, key=lambda option: option[0])
            # An assault with no shot in sight is only a short march.
            cost = best - worths.get(turn[0].action, best - _CLEAR)
            yield from _mistake(0, turn[:1], plan, cost)
        if rolled and (end := self._end(turn[-1], seat)):
            first = rolled[0]
            thought = self._thought(turn[first].view, rng, budget)
            found = thought.best(thought.turns(turn[first].view))
            cost = min(1.0, found.worth) - thought.after_reply(size_up(self._rules, end).position)
            plan = orders(thought.situation, thought.start, found)
            yield from _mistake(first, turn[first:], plan, cost)

    def _thought(self, view: State, rng: Random, budget: Budget) -> Thought:
        return Thought(size_up(self._rules, view), _LEVEL, _LEVEL.weights, rng, budget)

    def _end(self, last: Decision[State], seat: str) -> State | None:
        """The position in which the turn left the enemy; None if it won, or is unfinished."""
        if last.action == NEXT:
            return last.view
        after = self._rules.apply(last.view, last.action, FixedDice()).state
        return after if self._rules.status(after).seat not in (seat, None) else None


def _mistake(
    index: int, played: Sequence[Decision[State]], better: Plan, cost: float
) -> Iterator[Mistake]:
    if cost >= _CLEAR:
        yield Mistake(index, tuple(each.action for each in played), better, cost, in_chances(cost))
