"""Asking the computer for a plan, and playing it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, Protocol, TypeVar

from instantwar.core.bots import Bot, Budget, Cancelled, Forfeit, Plan
from instantwar.engine.advice import WithAlternatives, adviser_of
from instantwar.engine.game import Game, GameFacts
from instantwar.engine.timeline import Entry
from instantwar.scenarios.scenario import Scenario

T = TypeVar("T")

_MOST_ACTIONS = 20_000  # in one turn; far beyond any real one


class BadPlan(Exception):
    """An opponent gave no order, an illegal one, or orders without end."""


class Work(Generic[T]):
    """Something to be thought out from views alone, so that `run` is safe in any thread."""

    def __init__(
        self, game: GameFacts, think: Callable[[Budget], T], label: str, effort: float = 1.0
    ) -> None:
        self.label = label
        self.result: T | None = None
        self.error: Exception | None = None
        self.position = (game.identity, game.revision)
        self.seat = game.status.seat or ""
        self._think = think
        self._stopped = False
        self._give_way: Callable[[], None] = lambda: None
        self._budget = Budget(effort, self._should_stop)

    @property
    def progress(self) -> float:
        return self._budget.progress

    def cancel(self) -> None:
        self._stopped = True

    def run(self, give_way: Callable[[], None] = lambda: None) -> None:
        """`give_way` is called every few milliseconds, so that a screen can have the processor."""
        self._give_way = give_way
        try:
            self.result = self._think(self._budget)
        except Cancelled:
            pass
        except Exception as error:  # kept for whoever takes the result, in their own thread
            self.error = error

    def _should_stop(self) -> bool:
        self._give_way()
        return self._stopped


class Job(Work[Plan]):
    """A bot's plan for the seat that decides."""

    def __init__(self, game: Game, bot: Bot[Any], label: str, effort: float = 1.0) -> None:
        seat = game.status.seat or ""
        view, rng = game.view(seat), game.rng()
        super().__init__(game, lambda budget: bot.plan(view, seat, rng, budget), label, effort)

    @property
    def plan(self) -> Plan | None:
        return self.result


class Program(Bot[Any], Protocol):
    """A bot with a process of its own."""

    def close(self) -> None: ...


# What starts each player that is a program. It comes from the command line, and is never saved.
Programs = Mapping[str, Callable[[Scenario], Program]]


class Opponents:
    """The computer's players in one game."""

    def __init__(self, game: Game, programs: Programs | None = None) -> None:
        self._game = game
        self._programs = programs or {}
        self._running: dict[str, Program] = {}  # by team, so that none is shown two sides' views
        self._bots: dict[str, Bot[Any]] = {}
        self._turn, self._actions = game.clock, 0

    def hint(self, level: str, label: str) -> Job:
        bot, adviser = self._bot(level), adviser_of(self._game)
        return Job(self._game, WithAlternatives(bot, adviser) if adviser else bot, label)

    def job(self, level: str, label: str = "", effort: float = 1.0) -> Job:
        if level in self._programs:
            team = self._game.team_of(self._game.status.seat)
            if team not in self._running:
                self._running[team] = self._programs[level](self._game.scenario)
            return Job(self._game, self._running[team], label)
        return Job(self._game, self._bot(level), label, effort)

    def _bot(self, level: str) -> Bot[Any]:
        if level not in self._bots:
            self._bots[level] = self._game.scenario.definition.bots[level](
                self._game.rules.public()
            )
        return self._bots[level]

    def follow(self, job: Job, human: bool = False) -> Iterator[Entry]:
        """Play a plan until it rolls, reveals or passes the decision on.

        A bad one is a fault of ours; or, if a program gave it, the end of the game.
        """
        game = self._game
        try:
            yield from self._play(job, human)
        except BadPlan as fault:
            if game.info.players[job.seat] not in self._programs or human:
                raise
            deed = job.error if isinstance(job.error, Forfeit) else f"failed. {fault}".rstrip(".")
            game.resign(game.team_of(job.seat), forfeit=f"Its program {deed}.")
        if game.status.outcome:
            self.close()

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()

    def _play(self, job: Job, human: bool) -> Iterator[Entry]:
        game = self._game
        if job.error:
            raise BadPlan("The opponent failed.") from job.error
        if not job.plan or not job.plan.actions:
            raise BadPlan("The plan is empty.")
        for number, action in enumerate(job.plan.actions):
            self._actions = self._actions + 1 if game.clock == self._turn else 0
            self._turn = game.clock
            if self._actions > _MOST_ACTIONS:
                raise BadPlan("The turn does not end.")
            if not game.allows(action):
                why = game.rules.why_not(game.view(game.status.seat), action)
                raise BadPlan(f"{' '.join(action)} is illegal at {game.clock}: {why}")
            entry = game.play(action, human, joined=number > 0)
            yield entry
            if entry.final:
                return
