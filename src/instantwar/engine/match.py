"""Games between computer players, in pairs on one seed with the sides swapped."""

import math
import multiprocessing
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from msgspec import Struct

from instantwar.core.definition import Document, GameSetup
from instantwar.core.rules import DRAW, SETUP
from instantwar.core.words import fold, resolve
from instantwar.engine.bot_jobs import Opponents, Programs
from instantwar.engine.game import Game
from instantwar.scenarios.scenario import Scenario, read_scenario
from instantwar.scenarios.seating import teams

_FORFEIT = 1e9  # the margin of a game that is forfeited: more than any score
_SPREAD = {"min": 1e-9, "p25": 0.25, "p50": 0.5, "p75": 0.75, "max": 1}


class Fixture(Struct, frozen=True):
    name: str
    document: Document
    players: tuple[str, str]
    swapped: bool  # the second player leads the first team
    seed: int
    effort: float
    programs: Programs = {}


class Result(Struct, frozen=True):
    """One game, from the first player's side."""

    points: float  # 1, 0.5 or 0
    margin: float  # what a pair is decided by: the score where there is one, else the win
    turn_seconds: tuple[list[float], list[float]]
    sides: tuple[str, ...] = ()  # the first player's team, and the other's
    score: int | None = None  # in a game that is won on points
    forfeit: str = ""


class Tally(Struct):
    name: str
    wins: int
    draws: int
    losses: int
    pairs_won: int
    pairs_lost: int
    turn_seconds: dict[str, float]


class SideTally(Struct, omit_defaults=True):
    wins: int
    draws: int
    losses: int
    score: dict[str, float] = {}  # its spread, in a game that is won on points


class Share(Struct, frozen=True):
    """The part that was won, a draw counting half, and its 95% Wilson interval."""

    estimate: float
    low: float
    high: float

    @classmethod
    def of(cls, won: int, lost: int, played: int) -> "Share":
        if not played:
            return cls(0.5, 0.0, 1.0)
        share, spread = (played + won - lost) / (2 * played), 1.96**2 / played
        half = math.sqrt(spread * (share * (1 - share) + spread / 4))
        middle = share + spread / 2
        return cls(share, max(0, middle - half) / (1 + spread), (middle + half) / (1 + spread))

    def __str__(self) -> str:
        return f"{self.estimate:.1%} ({self.low:.0%} to {self.high:.0%})"


def play_out(
    game: Game, effort: float = 1.0, programs: Programs | None = None
) -> dict[str, list[float]]:
    """Play to the end or the cap on turns. Gives each team's processor time for each turn."""
    opponents = Opponents(game, programs)
    spent: dict[tuple[str, int, int, bool], float] = defaultdict(float)
    with closing(opponents):
        while (seat := game.status.seat) and game.status.turn <= game.rules.turn_cap:
            player = game.info.players[seat]
            now = time.perf_counter if player in (programs or ()) else time.process_time
            job, clock, began = opponents.job(player, effort=effort), game.clock, now()
            job.run()
            for _ in opponents.follow(job):
                pass
            if seat == clock.owner:
                spent[seat, clock.battle, clock.turn, clock.phase == SETUP] += now() - began
    seconds: dict[str, list[float]] = {team: [] for team in teams(game.rules.seats)}
    for (seat, *_), taken in spent.items():
        seconds[game.team_of(seat)].append(taken)
    return seconds


def computer_game(scenario: Scenario, players: Mapping[str, str], seed: int) -> Game:
    """A new game in which `players` gives each team's level."""
    seats = {seat.id: players[seat.team] for seat in scenario.rules.seats}
    return Game.begin(scenario, seats, f"{seed}/0")


def fixtures(
    scenarios: Sequence[Scenario],
    players: Sequence[str],
    games: int,
    seed: int,
    effort: float,
    programs: Programs | None = None,
) -> list[Fixture]:
    """The games of a match. The pairs go to each scenario in turn."""
    schedule, programs = [], programs or {}
    for number in range(games):
        pair, swapped = divmod(number, 2)
        scenario = scenarios[pair % len(scenarios)]
        one, other = (
            name if name in programs else resolve(fold(name), scenario.definition.bots, "player")
            for name in players
        )
        schedule.append(
            Fixture(
                scenario.name,
                scenario.document,
                (one, other),
                bool(swapped),
                seed + pair,
                effort,
                programs,
            )
        )
    return schedule


def play_fixture(fixture: Fixture) -> Result:
    scenario = read_scenario(fixture.document, fixture.name, GameSetup())
    sides = teams(scenario.rules.seats)[:: -1 if fixture.swapped else 1]
    game = computer_game(scenario, dict(zip(sides, fixture.players, strict=True)), fixture.seed)
    seconds = play_out(game, fixture.effort, fixture.programs)
    outcome, score = game.status.outcome, game.status.score
    points = 0.5 if not outcome or outcome.winner == DRAW else float(outcome.winner == sides[0])
    score = None if score is None or game.info.forfeit else -score if fixture.swapped else score
    margin = (points - 0.5) * (_FORFEIT if game.info.forfeit else 1) if score is None else score
    forfeit = outcome.reason if outcome and game.info.forfeit else ""
    times = seconds[sides[0]], seconds[sides[1]]
    return Result(points, margin, times, tuple(sides), score, forfeit)


def play_fixtures(schedule: Sequence[Fixture], jobs: int) -> Iterator[Result]:
    """Each game's result, in order."""
    if jobs == 1:
        yield from map(play_fixture, schedule)
        return
    pool = ProcessPoolExecutor(min(jobs, len(schedule)), initializer=_end_with_parent)
    try:
        yield from pool.map(play_fixture, schedule)
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def tally(players: Sequence[str], results: Iterable[Result]) -> tuple[Tally, Tally]:
    played = list(results)
    pairs = [one.margin + two.margin for one, two in zip(played[::2], played[1::2], strict=False)]

    def one_side(index: int, sign: int) -> Tally:
        edges = [sign * (result.points - 0.5) for result in played]
        seconds = sorted(taken for result in played for taken in result.turn_seconds[index])
        return Tally(
            players[index],
            _count(edges, lambda edge: edge > 0),
            edges.count(0),
            _count(edges, lambda edge: edge < 0),
            _count(pairs, lambda margin: sign * margin > 0),
            _count(pairs, lambda margin: sign * margin < 0),
            {
                name: _rank(seconds, part)
                for name, part in (("p50", 0.5), ("p95", 0.95), ("max", 1))
            },
        )

    return one_side(0, 1), one_side(1, -1)


def by_side(results: Iterable[Result]) -> dict[str, SideTally]:
    """How each side did, whoever led it."""
    points: dict[str, list[float]] = defaultdict(list)
    scores: dict[str, list[float]] = defaultdict(list)
    for result in results:
        for side, sign in zip(result.sides, (1, -1), strict=True):
            points[side].append(sign * (result.points - 0.5))
            scores[side] += [] if result.score is None else [sign * result.score]
    return {
        side: SideTally(
            own.count(0.5),
            own.count(0),
            own.count(-0.5),
            {
                name: _rank(sorted(scores[side]), part)
                for name, part in _SPREAD.items()
                if scores[side]
            },
        )
        for side, own in points.items()
    }


def _count(values: Iterable[float], test: Callable[[float], bool]) -> int:
    return sum(map(test, values))


def _rank(ordered: Sequence[float], part: float) -> float:
    return round(ordered[math.ceil(part * len(ordered)) - 1], 4) if ordered else 0.0
