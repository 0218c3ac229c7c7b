"""Play the ten tank battles against the veteran, and print a table of them for the manual."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

import click

from instantwar.engine import match
from instantwar.scenarios.library import open_scenario
from instantwar.scenarios.scenario import Scenario
from instantwar.system.paths import shipped

# The percentage that a general should win with the Commons, and how far from it will do.
TARGETS = {f"sc{n}": 80 if n <= 3 else 60 if n <= 7 else 45 for n in range(1, 11)}
TOLERANCE = 10
IDLE_LIMIT = 10
FIRST_SHOT_BY = 3


class Fought(NamedTuple):
    score: int
    first_shot: int  # its turn; one past the last if there was none


def battle(name: str) -> Scenario:
    return open_scenario(shipped("scenarios") / f"{name}.toml", name)


def fight(name: str, commons: str, effort: float, seed: int) -> Fought:
    game = match.computer_game(battle(name), {"commons": commons, "liberation": "veteran"}, seed)
    match.play_out(game, effort)
    shots = (entry.clock.turn for entry in game.timeline.entries if entry.dice)
    return Fought(game.status.score or 0, min(shots, default=game.status.turn + 1))


def row(name: str, led: list[Fought], idle: list[Fought]) -> tuple[list[str], bool]:
    """A battle's cells, and whether it meets every target."""
    grades = battle(name).document["grades"]
    scores = [each.score for each in led]
    floors = 1, grades["clear"], grades["decisive"]
    won, clear, decisive = (sum(score >= floor for score in scores) for floor in floors)
    rate, idle_rate = 100 * won / len(led), 100 * sum(each.score > 0 for each in idle) / len(idle)
    first_shot = max(each.first_shot for each in led)
    holds = (
        abs(rate - TARGETS[name]) <= TOLERANCE
        and idle_rate < IDLE_LIMIT
        and first_shot <= FIRST_SHOT_BY
    )
    return [
        name,
        f"{won}-{scores.count(0)}-{len(led) - won - scores.count(0)}",
        str(match.Share.of(won, len(led) - won, len(led))),
        f"{TARGETS[name]}%: {'holds' if holds else 'MISSED'}",
        f"{won - clear}/{clear - decisive}/{decisive}",
        f"{median(scores):+g}",
        str(first_shot),
        f"{idle_rate:.0f}%",
    ], holds


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--games", default=60, type=click.IntRange(1), help="Led by the general, a battle.")
@click.option("--idle-games", default=20, type=click.IntRange(1), help="With only `next` played.")
@click.option("--seed", default=71_000, help="Of the first game.")
@click.option("--effort", default=0.25)
@click.option("--jobs", default=os.cpu_count() or 1)
def main(
    names: tuple[str, ...], games: int, idle_games: int, seed: int, effort: float, jobs: int
) -> None:
    print(
        "| battle | won-drawn-lost | wins (95%) | target | marginal/clear/decisive | median score "
        "| first shot, at latest | idle wins |"
    )
    print("|---" * 8 + "|", flush=True)
    missed = False
    with ProcessPoolExecutor(jobs) as pool:
        for name in names or TARGETS:
            led, idle = (
                list(pool.map(partial(fight, name, commons, effort), range(seed, seed + count)))
                for commons, count in (("general", games), ("idle", idle_games))
            )
            cells, holds = row(name, led, idle)
            print(f"| {' | '.join(cells)} |", flush=True)
            missed |= not holds
    sys.exit(missed)


if __name__ == "__main__":
    main()
