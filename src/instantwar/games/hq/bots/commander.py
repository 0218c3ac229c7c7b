"""The three levels. They share one way of thinking, and differ in what they see and how far."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from instantwar.core.bots import Budget, Plan
from instantwar.games.hq.bots.evaluate import Judge, Weights
from instantwar.games.hq.bots.explain import Situation, choice, orders, size_up
from instantwar.games.hq.bots.field import Bitboards
from instantwar.games.hq.bots.search import WIN, Planner, Temper, Turn, by_worth
from instantwar.games.hq.bots.setups import set_up
from instantwar.games.hq.rules import Headquarters
from instantwar.games.hq.rules.chances import ROLLS
from instantwar.games.hq.state import ENEMY, LONGEST_RANGE, MOST_STEPS, State

_USUAL_MARCH = 12  # eight marches in nine have at least this many steps
_EAGERNESS = 0.05  # what a step forward is worth, at the last, on top of its usual weight
_PATIENCE = 8  # turns a side without a kill, after which it takes ever more risk

_BRISK, _RECKLESS = Temper(0.3, 0.3), Temper(0.1, 0.1)


class Level(NamedTuple):
    weights: Weights
    temper: Temper
    width: int  # squares judged for each piece
    dashes: int  # bold marches that are tried beside the careful one
    foresight: int = 0  # at full effort, the turns of its own for which it works out the reply


LEVELS = {
    "recruit": Level(
        Weights(exposure=0, covered=0, siege=0), Temper(0, 0.2, 0.1), width=1, dashes=0
    ),
    "veteran": Level(Weights(), Temper(0.5, 0.2, 0.01), width=2, dashes=1),
    "general": Level(Weights(), Temper(0.5, 0.2, 0.01), width=3, dashes=1, foresight=40),
}


class Commander:
    def __init__(self, rules: Headquarters, level: str) -> None:
        self._rules, self._level = rules, LEVELS[level]

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.phase == "setup":
            return set_up(self._rules, view, rng)
        situation = size_up(self._rules, view)
        thought = Thought(situation, self._level, self._weights(view), rng, budget)
        if view.phase == "choice":
            return max(thought.options(), key=lambda option: option[0])[1]
        return orders(situation, thought.start, thought.best(thought.turns(view)))

    def _weights(self, view: State) -> Weights:
        """A side that is not losing grows bolder as the draw comes nearer (H15)."""
        weights = self._level.weights
        own, enemy = (len(view.army(side)) for side in (view.to_act, ENEMY[view.to_act]))
        overdue = view.quiet // 2 - min(_PATIENCE, self._rules.quiet_limit // 4)
        boldness = 0 if own + 3 < enemy else min(6, max(0, overdue) // 2) / 6
        return weights._replace(
            exposure=weights.exposure * (1 - boldness),
            # Against a few enemies, a piece does more by hunting them than by minding a door.
            guard=weights.guard * (1 - boldness) * min(1, enemy / 4),
            advance=weights.advance + _EAGERNESS * boldness,
        )


class Thought:
    """The work of one decision."""

    def __init__(
        self, situation: Situation, level: Level, weights: Weights, rng: Random, budget: Budget
    ) -> None:
        self.situation, self._level, self._rng, self._budget = situation, level, rng, budget
        self._planner = Planner(Judge(situation.field, situation.side, weights), level.width, rng)
        self._enemy = Planner(Judge(situation.field, 1 - situation.side, level.weights), 1, rng)
        self._foresight = budget.grant(level.foresight) if level.foresight else 0
        self._reply = cache(self._best_reply)
        self.start = self._planner.begin(situation.position, situation.used)

    def options(self) -> list[tuple[float, Plan]]:
        """An assault, where it could bring a shot, and a march; each with its worth."""
        if self._planner.capture(self.start, MOST_STEPS):
            return [(1.0, choice(self.situation, self.start, assault=False))]
        assaults = self.assaults(MOST_STEPS, LONGEST_RANGE)
        if not any(turn.range for turn in assaults):
            return [(self.start.worth, choice(self.situation, self.start, assault=False))]
        assault = _expected(assaults, lambda turns: self.best(turns, 0.25).worth)
        march = self.best(self.marches(_USUAL_MARCH, 0.5), 0.5).worth
        return [
            (assault, choice(self.situation, self.start, True, assaults)),
            (march, choice(self.situation, self.start, False, assaults)),
        ]

    def turns(self, view: State) -> list[Turn]:
        """Ways to use the dice that have been rolled."""
        if view.phase == "assault":
            return self.assaults(view.steps_left, view.shot_range)
        return self.marches(view.steps_left)

    def assaults(self, steps: int, far: int) -> list[Turn]:
        return _assaults(self._planner, self.start, steps, far, self._level.temper, 2)

    def marches(self, steps: int, share: float = 1.0) -> list[Turn]:
        planner, start, rng = self._planner, self.start, self._rng
        if win := planner.capture(start, steps):
            return [win]
        prospects = planner.prospects(start, self._level.temper)
        turns = [planner.complete(start, steps, prospects)[-1]]
        for number in range(self._level.dashes + round(self._foresight * share)):
            self._budget.spend(0)
            temper = Temper(0.1, 0.3, 0.01)
            if number:
                temper = Temper(rng.uniform(0, 0.6), rng.uniform(0, 0.4), rng.uniform(0, 0.08))
            spare = rng.choice((0, 0, 3, 6)) if number else 0
            dash = planner.dash(start, steps - spare, planner.prospects(start, temper))
            turns.append(planner.complete(dash, steps, prospects)[-1])
        return turns

    def best(self, turns: list[Turn], share: float = 1.0) -> Turn:
        """The best turn. With foresight, the likeliest few are weighed by the reply to each."""
        ranked = sorted(turns, key=by_worth, reverse=True)
        if not self._foresight or ranked[0].worth == WIN:
            return ranked[0]
        distinct = list({turn.position.pieces: turn for turn in ranked}.values())
        weighed = (
            turn._replace(worth=(turn.worth + 1 - self._reply(turn.position)) / 2)
            for turn in distinct[: max(1, round(self._foresight * share))]
        )
        return max(weighed, key=by_worth)

    def after_reply(self, position: Bitboards) -> float:
        """The worth of ending the turn in a position, as `best` would weigh it."""
        return (self._planner.begin(position, {}).worth + 1 - self._reply(position)) / 2

    def _best_reply(self, position: Bitboards) -> float:
        """The enemy's chance of winning by its best answer to a position."""
        self._budget.spend()
        enemy = self._enemy
        start = enemy.begin(position, {})
        if enemy.capture(start, MOST_STEPS):
            return 1.0
        shots = [start, *enemy.shots(start, MOST_STEPS, LONGEST_RANGE)]
        dash = enemy.dash(start, _USUAL_MARCH, enemy.prospects(start, _BRISK))
        chance = max(_expected(shots, _top), dash.worth)
        # A rush at the headquarters may look no better than any march, and yet have no answer.
        if enemy.field.at_the_gate(dash.position, enemy.side):
            storm = enemy.dash(start, _USUAL_MARCH, enemy.prospects(start, _RECKLESS))
            chance = max(chance, 1 - self._defence(storm.position))
        return chance

    def _defence(self, position: Bitboards) -> float:
        """Our chance of winning, with a turn in which to meet a rush."""
        planner, temper = self._planner, self._level.temper
        start = planner.begin(position, {})
        if planner.capture(start, MOST_STEPS):
            return 1.0
        march = planner.complete(start, _USUAL_MARCH, planner.prospects(start, temper))[-1]
        return max(
            march.worth,
            _expected(_assaults(planner, start, MOST_STEPS, LONGEST_RANGE, temper, 0), _top),
        )


def _top(turns: list[Turn]) -> float:
    return max(turn.worth for turn in turns)


def _assaults(
    planner: Planner, start: Turn, steps: int, far: int, temper: Temper, followed: int
) -> list[Turn]:
    """Turns for every roll up to this one: shots, the steps left after the best, and no shot."""
    if win := planner.capture(start, steps):
        return [win]
    shots = sorted(planner.shots(start, steps, far), key=by_worth, reverse=True) if far else []
    turns = list(shots)
    for cost in range(steps):
        for shot in [shot for shot in shots if shot.steps == cost and shot.worth < WIN][:followed]:
            turns += planner.complete(shot, steps, planner.prospects(shot, temper))
    return turns + planner.complete(start, steps, planner.prospects(start, temper))


def _expected(turns: list[Turn], worth: Callable[[list[Turn]], float]) -> float:
    """The worth of an assault before its dice are rolled."""
    return sum(
        share * min(1.0, worth([t for t in turns if t.steps <= green and t.range <= red]))
        for (green, red), share in ROLLS.items()
    )
