"""What a computer opponent is given, and what it answers."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from instantwar.core.rules import Action, Rules, S

LEVELS = ("random", "recruit", "veteran", "general")
DEFAULT_LEVEL = "veteran"
STAFF = "staff"  # a game's bot for `hint` and `auto`, if the default level will not do
EXEC = "exec"  # a program from outside, named on the command line as `exec:COMMAND`

S_contra = TypeVar("S_contra", contravariant=True)


class Cancelled(Exception):
    """Nobody is waiting for this plan any more."""


class Forfeit(Exception):
    """A player from outside loses the game. The text follows "its program"."""


class Budget:
    """Thinking time, counted in nodes so that a seed gives the same game on any machine."""

    def __init__(self, effort: float = 1.0, cancelled: Callable[[], bool] = lambda: False) -> None:
        self.effort = effort
        self.spent = 0
        self._granted = 0
        self._cancelled = cancelled

    def grant(self, nodes: float) -> int:
        """Allow, from now, what is `nodes` at full effort. Returns the number allowed."""
        allowed = max(1, round(nodes * self.effort))
        self._granted = self.spent + allowed
        return allowed

    def spend(self, nodes: int = 1) -> bool:
        """Count work, and say whether any allowance is left. Call it every few milliseconds."""
        if self._cancelled():
            raise Cancelled
        self.spent += nodes
        return self.spent < self._granted

    def part(self) -> "Budget":
        """For one step of a long job. It stops with this one, and has its own count."""
        return Budget(self.effort, self._cancelled)

    @property
    def progress(self) -> float:
        return min(1.0, self.spent / self._granted) if self._granted else 0.0


class Plan(Struct, frozen=True):
    """Actions to play in order. What follows a roll, a reveal or a change of seat is dropped."""

    actions: tuple[Action, ...]
    reason: str = ""  # a sentence on the first action, for `hint`
    alternatives: tuple["Plan", ...] = ()  # only for `hint`


class Bot(Protocol[S_contra]):
    """Built from the public rules alone. No answer may depend on an earlier call."""

    def plan(self, view: S_contra, seat: str, rng: Random, budget: Budget) -> Plan: ...


# By name, what makes each of a game's bots from its rules: the four levels, and any fixed plans.
Bots = Mapping[str, Callable[[Any], Bot[Any]]]


class RandomBot(Generic[S]):
    """Any legal action, each as likely as another."""

    def __init__(self, rules: Rules[S]) -> None:
        self._rules = rules

    def plan(self, view: S, seat: str, rng: Random, budget: Budget) -> Plan:
        return Plan((rng.choice(list(self._rules.actions(view))),), "It is as good as a guess.")
