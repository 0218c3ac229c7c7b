"""Two fixed plans that are strong for their simplicity: the rush, and waiting to shoot first.

The rush sends each stack at the enemy Base at full speed, firing as it goes. The other stays in its
Base until it has a shot, and races only once that is plainly best. Neither falls for Y16.
"""

from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import NEXT
from instantwar.games.tyke.bots.evaluate import Weights
from instantwar.games.tyke.bots.explain import Turn
from instantwar.games.tyke.bots.search import Mover
from instantwar.games.tyke.bots.setups import set_up
from instantwar.games.tyke.rules import TykesWar, combat
from instantwar.games.tyke.state import ENEMY, State


def _biggest(view: State, cells: list[str], hits: int) -> str | None:
    stacks = (stack for cell, stack in view.in_the_field().items() if cell in cells)
    safe = (stack for stack in stacks if not view.hands_them_the_game(stack, hits))
    return max(((stack.count, stack.kind, stack.at) for stack in safe), default=(0, "", None))[2]


class FixedPlan:
    def __init__(self, rules: TykesWar, waits: bool) -> None:
        self._rules, self._waits = rules, waits

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.in_setup:
            return set_up(self._rules, view, rng)
        if view.spill:
            cell = _biggest(view, combat.spill_targets(view, view.spill), view.spill.hits)
            return Plan((("spill", cell) if cell else NEXT,))
        turn, enemy = Turn(self._rules, view, Weights()), ENEMY[view.to_act]
        search = turn.search

        def ambush(mover: Mover, end: int) -> float:
            shot = search.into_range(mover, end)
            return shot if shot > 0 else -(end != mover.unit.at)

        outnumbers = view.pieces(view.to_act) >= 2 * view.pieces(enemy)
        races = not self._waits or outnumbers or view.entered(enemy) > 0
        posting = search.towards(search.forwards if races else ambush)
        return turn.orders(
            posting, lambda n, cells: _biggest(view, cells, turn.stacks[n].dice), races
        )
