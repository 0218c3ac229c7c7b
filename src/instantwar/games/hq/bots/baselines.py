"""Two fixed plans that are strong for their simplicity: the rush, and the ring.

Both take a win that is there and every shot that they roll. The rush sends its foremost pieces at
the enemy headquarters. The ring packs round its own, and steps out only to shoot.
"""

from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.games.hq.bots.evaluate import Judge, Weights
from instantwar.games.hq.bots.explain import choice, orders, roll_chance, size_up
from instantwar.games.hq.bots.field import each
from instantwar.games.hq.bots.search import WIN, Planner, Turn
from instantwar.games.hq.bots.setups import set_up
from instantwar.games.hq.rules import Headquarters
from instantwar.games.hq.state import LONGEST_RANGE, MOST_STEPS, State


class FixedPlan:
    def __init__(self, rules: Headquarters, rushes: bool) -> None:
        self._rules, self._rushes = rules, rushes

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.phase == "setup":
            return set_up(self._rules, view, rng, huddle=not self._rushes)
        situation = size_up(self._rules, view)
        planner = Planner(Judge(situation.field, situation.side, Weights()), 0, rng)
        start = planner.begin(situation.position, situation.used)
        if view.phase == "choice":
            shots = list(planner.shots(start, MOST_STEPS, LONGEST_RANGE))
            worth_a_roll = roll_chance(shots) > (0.5 if self._rushes else 0)
            return choice(
                situation, start, worth_a_roll and not planner.capture(start, MOST_STEPS), shots
            )
        steps, far = view.steps_left, view.shot_range
        turn = planner.capture(start, steps) or min(
            planner.shots(start, steps, far) if far else (),
            key=lambda shot: (
                shot.worth != WIN,
                situation.field.to_goal[shot.orders[-1].target],
                shot.steps,
            ),
            default=start,
        )
        return orders(
            situation, start, turn if turn.worth == WIN else self._close_in(planner, turn, steps)
        )

    def _close_in(self, planner: Planner, turn: Turn, steps: int) -> Turn:
        away = planner.field.to_goal if self._rushes else planner.field.to_home
        for spot in sorted(planner.own(turn), key=away.__getitem__):
            reach = enumerate(planner.reach(turn, spot, steps))
            _, cost, to = min(
                (away[to], cost, to) for cost, squares in reach for to in each(squares)
            )
            turn = planner.moved(turn, spot, to, cost, judged=False) if cost else turn
        return turn
