"""The three levels. They share one way of thinking, and differ in what they see and how far."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from instantwar.core.bots import Budget, Plan
from instantwar.games.hq.bots.field import Position
from instantwar.games.hq.bots.judge import Judge, Weights
from instantwar.games.hq.bots.orders import Scene, choice, orders, scene_of
from instantwar.games.hq.bots.setups import set_up
from instantwar.games.hq.bots.turns import WIN, Planner, Temper, Turn, by_worth
from instantwar.games.hq.chances import ROLLS
from instantwar.games.hq.rules import Headquarters
from instantwar.games.hq.state import LONGEST_RANGE, MOST_STEPS, State

_USUAL_MARCH = 12  # eight marches in nine have at least this many steps
_EAGERNESS = 0.05  # what a step forward is worth, at the last, on top of its usual weight
_PATIENCE = 8  # turns a side without a kill, after which it takes ever more risk


class Level(NamedTuple):
    weights: Weights
    temper: Temper
    width: int  # squares judged for each piece
    dashes: int  # bold marches that are tried beside the careful one
    foresight: int = 0  # at full effort, the turns of its own for which it works out the reply


RECRUIT = Level(Weights(exposure=0, covered=0, siege=0), Temper(0, 0.2, 0.1), width=1, dashes=0)
VETERAN = Level(Weights(), Temper(0.5, 0.2, 0.01), width=2, dashes=1)
GENERAL = Level(Weights(), Temper(0.5, 0.2, 0.01), width=3, dashes=1, foresight=40)


class Commander:
    def __init__(self, rules: Headquarters, level: Level) -> None:
        self._rules, self._level = rules, level

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.phase == "setup":
            return set_up(self._rules, view, rng)
        scene = scene_of(self._rules, view)
        thought = _Thought(scene, self._level, self._weights(view), rng, budget)
        if view.phase == "choice":
            return thought.choose()
        turns = (
            thought.assaults(view.steps_left, view.shot_range)
            if view.phase == "assault"
            else thought.marches(view.steps_left)
        )
        return orders(scene, thought.start, thought.best(turns))

    def _weights(self, view: State) -> Weights:
        """A side that is not losing grows bolder as the draw comes nearer (H15)."""
        weights = self._level.weights
        patience = min(_PATIENCE, self._rules.quiet_limit // 4)
        losing = 2 * len(view.army(view.to_act)) < len(view.pieces) - 3
        boldness = 0 if losing else min(6, max(0, view.quiet // 2 - patience) // 2) / 6
        return weights._replace(
            exposure=weights.exposure * (1 - boldness),
            guard=weights.guard * (1 - boldness),
            advance=weights.advance + _EAGERNESS * boldness,
        )


class _Thought:
    """The work of one decision."""

    def __init__(
        self, scene: Scene, level: Level, weights: Weights, rng: Random, budget: Budget
    ) -> None:
        self._scene, self._level, self._rng, self._budget = scene, level, rng, budget
        self._planner = Planner(Judge(scene.field, scene.side, weights), level.width, rng)
        self._enemy = Planner(Judge(scene.field, 1 - scene.side, level.weights), 1, rng)
        self._foresight = budget.grant(level.foresight) if level.foresight else 0
        self._reply = cache(self._best_reply)
        self.start = self._planner.begin(scene.position, scene.used)

    def choose(self) -> Plan:
        if self._planner.capture(self.start, MOST_STEPS):
            return choice(self._scene, self.start, assault=False)
        assaults = self.assaults(MOST_STEPS, LONGEST_RANGE)
        if not any(turn.range for turn in assaults):
            return choice(self._scene, self.start, assault=False)
        assault = _expected(assaults, lambda turns: self.best(turns, 0.25).worth)
        march = self.best(self.marches(_USUAL_MARCH, 0.5), 0.5).worth
        return choice(self._scene, self.start, assault >= march, assaults)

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

    def _best_reply(self, position: Position) -> float:
        self._budget.spend()
        enemy = self._enemy
        start = enemy.begin(position, {})
        if enemy.capture(start, MOST_STEPS):
            return 1.0
        shots = [start, *enemy.shots(start, MOST_STEPS, LONGEST_RANGE)]
        assault = _expected(shots, lambda turns: max(map(by_worth, turns)))
        dash = enemy.dash(start, _USUAL_MARCH, enemy.prospects(start, Temper(0.3, 0.3)))
        return max(assault, dash.worth)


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
