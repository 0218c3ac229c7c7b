"""Trying orders on a copy of the position."""

from bisect import bisect_left

from instantwar.core.dice import FixedDice
from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.games.world.rules import decisions, forces, turn
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import State
from instantwar.games.world.units import MAX_UNITS
from instantwar.games.world.war import War


class Rehearsal:
    """The actions so far, and the position after them if no gun hits."""

    def __init__(self, war: War, state: State) -> None:
        self.war = war
        self.state = state
        self.actions: list[Action] = []

    def outcome(self, action: Action) -> State | None:
        orders = decisions.DECISIONS[turn.decision(self.war, self.state)].orders
        if action[0] not in orders or action[0] in ("research", "fight", "storm", "rocket", "land"):
            return None
        play = Play(self.war, self.state, FixedDice([6] * MAX_UNITS))
        try:
            orders[action[0]](play, action)
        except Refusal:
            return None
        return play.state

    def add(self, action: Action) -> None:
        self.actions.append(action)
        self.state = self.outcome(action) or self.state

    def add_most(self, head: Action, tail: Action, most: int = 0) -> int:
        """Add the action with the largest number that is legal between `head` and `tail`.

        Returns the number, which is at most `most` if that is given.
        """

        def fails(number: int) -> bool:
            return self.outcome((*head, str(number), *tail)) is None

        if fails(1):
            return 0
        # Most often all that are there can go.
        moving = len(head) == 3 and forces.count(self.state, head[1], self.state.power, tail[0])
        most = most or moving or MAX_UNITS
        if fails(most):
            most = bisect_left(range(1, most), True, key=fails)
        self.add((*head, str(most), *tail))
        return most
