"""The thinking behind `hint` and `review`. It is safe in any thread."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import groupby, islice
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from instantwar.core.advice import Adviser, Decision, Mistake
from instantwar.core.bots import Bot, Budget, Plan
from instantwar.core.rules import SETUP
from instantwar.engine.game import Game
from instantwar.engine.timeline import Clock

MOST_PLANS = 3
MOST_MISTAKES = 3


def adviser_of(game: Game) -> Adviser[Any] | None:
    make = game.scenario.definition.adviser
    return make(game.rules.public()) if make else None


class WithAlternatives:
    """A bot whose plan comes with others, each of which begins with a different order."""

    def __init__(self, bot: Bot[Any], adviser: Adviser[Any]) -> None:
        self._bot, self._adviser = bot, adviser

    def plan(self, view: object, seat: str, rng: Random, budget: Budget) -> Plan:
        best = self._bot.plan(view, seat, rng, budget)

        def different() -> Iterator[Plan]:
            given = {best.actions[:1]}
            for plan in self._adviser.plans(view, seat, rng, budget):
                if plan.actions[:1] not in given:
                    given.add(plan.actions[:1])
                    yield plan

        return replace(best, alternatives=tuple(islice(different(), MOST_PLANS - 1)))


class Finding(NamedTuple):
    position: int  # at which the decision was still to be made
    clock: Clock
    mistake: Mistake


class Review:
    """Some seats' turns so far. Even once the game is over, its views keep every secret."""

    def __init__(self, game: Game, adviser: Adviser[Any], seats: Sequence[str]) -> None:
        self._rules, self._timeline, self._adviser = game.rules, game.timeline.copy(), adviser
        entries = self._timeline.entries
        own = (
            position
            for position, entry in enumerate(entries)
            if entry.seat in seats
            and entry.seat == entry.clock.owner
            and entry.clock.phase != SETUP
        )
        by_turn = groupby(own, lambda position: entries[position].clock._replace(phase=""))
        self.turns = [list(positions) for _, positions in by_turn]

    def worst(self, budget: Budget) -> list[Finding]:
        """The costliest first. Only the worst of a turn counts: the rest may follow from it."""
        budget.grant(len(self.turns))
        found: list[Finding] = []
        for positions in self.turns:
            found += nlargest(1, self._judge(positions, budget.part()), key=_cost)
            budget.spend()
        # A chance that is passed over turn after turn is one mistake.
        costliest = {
            each.mistake.better.actions: each
            for each in sorted(found, key=_cost, reverse=True)[::-1]
        }
        return nlargest(MOST_MISTAKES, costliest.values(), key=_cost)

    def _judge(self, positions: list[int], budget: Budget) -> Iterator[Finding]:
        entries = [self._timeline.entries[position] for position in positions]
        states = [self._timeline.state_at(position) for position in positions]
        if any(state is None for state in states):  # the rules have been mended since
            return
        seat = entries[0].seat
        turn = [
            Decision(self._rules.observe(state, seat), entry.do)
            for state, entry in zip(states, entries, strict=True)
        ]
        for mistake in self._adviser.mistakes(turn, seat, Random(positions[0]), budget):
            yield Finding(positions[mistake.index], entries[mistake.index].clock, mistake)


def _cost(finding: Finding) -> float:
    return finding.mistake.cost
