"""What a game tells a player beyond its opponent's plan: other plans, and what went wrong."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Generic, Protocol

from msgspec import Struct

from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import Action, S


class Decision(Struct, Generic[S], frozen=True):
    """An action of the player's, with all that they knew when they gave it."""

    view: S
    action: Action


class Mistake(Struct, frozen=True):
    index: int  # of the decision at which the better plan begins
    played: tuple[Action, ...]  # what is criticised
    better: Plan
    cost: float  # above 0, and on one scale throughout a game
    measure: str  # the cost in words, to follow "It cost about"
    deed: str = ""  # to follow "You", where the orders themselves would say too little


class Adviser(Protocol[S]):
    """Like a bot, it is built from the public rules and is shown views alone."""

    def plans(self, view: S, seat: str, rng: Random, budget: Budget) -> Iterable[Plan]:
        """Plans worth a thought, the best first. `hint` reads on until it has enough."""

    def mistakes(
        self, turn: Sequence[Decision[S]], seat: str, rng: Random, budget: Budget
    ) -> Iterable[Mistake]:
        """Those of one turn, which may be unfinished. The dice that fell are no part of a cost."""


def in_chances(cost: float) -> str:
    return f"{min(cost, 1):.0%} of the chance to win"
