"""Fit an opponent's weights by play, as `tuning/GAME.toml` says, and write them to its file.

The method is SPSA (Spall, 1992): shift all the weights at random, play the shift and its opposite
on one seed, and step toward the better. It needs no more than that one noisy result for a step,
where the optimisers of libraries want a ranking that would cost hundreds of games.
"""

import os
import tomllib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

import click
import msgspec
import tomli_w

from instantwar.core.rules import DRAW
from instantwar.engine import match
from instantwar.engine.bot_jobs import Job, Opponents
from instantwar.scenarios.library import find_scenario
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import teams
from instantwar.system.files import replace_file
from instantwar.system.paths import Paths

ROOT = Path(__file__).parent.parent
PLANS = Path(__file__).parent / "tuning"
BATCH = 16  # trials between steps; fixed, so that the result does not depend on the cores

Weights = dict[str, float]


class Opponent(msgspec.Struct, forbid_unknown_fields=True):
    level: str
    share: float = 1.0  # of the games
    weights: Weights = {}  # in place of those that it has now


class Tuning(msgspec.Struct, forbid_unknown_fields=True):
    file: str  # of weights, with a table for each level
    level: str
    scenarios: list[str]
    pool: list[Opponent]
    shifts: Weights  # the weights to fit, each with a change that is large enough to matter
    signed: list[str]  # those of them that may fall below 0
    trials: int  # of two games each
    rate: float  # the part of its shift that a weight moves for each point of margin, at first
    effort: float
    seed: int
    prefixes: list[str] = []  # if any, each name above stands for a weight with each of these


class Progress(msgspec.Struct):
    tuning: Tuning
    weights: Weights
    trials: int = 0


@cache
def _scenario(name: str) -> Scenario:
    return find_scenario(Paths.find(), name)


def margin(tuning: Tuning, weights: Weights, trial: int) -> float:
    """The result of a trial's game for these weights, less the luck of its dice."""
    rng = Random(f"{tuning.seed}/{trial}/game")
    scenario = _scenario(rng.choice(tuning.scenarios))
    (opponent,) = rng.choices(tuning.pool, [each.share for each in tuning.pool])
    sides = teams(scenario.rules.seats)
    own = rng.choice(sides)
    bots, rules = scenario.definition.bots, scenario.rules.public()
    changes = {"weights": opponent.weights} if opponent.weights else {}
    tuned, other = (
        bots[tuning.level](rules, weights=weights),
        bots[opponent.level](rules, **changes),
    )
    game = match.computer_game(scenario, dict.fromkeys(sides, tuning.level), tuning.seed + trial)
    opponents = Opponents(game)
    while (seat := game.status.seat) and game.status.turn <= game.rules.turn_cap:
        job = Job(game, tuned if game.team_of(seat) == own else other, "", tuning.effort)
        job.run()
        list(opponents.follow(job))
    outcome, score = game.status.outcome, game.status.score
    if score is None:
        return 0.0 if not outcome or outcome.winner == DRAW else (outcome.winner == own) * 2 - 1.0
    luck = sum(
        (roll.actual - roll.expected) * (1 if game.team_of(roll.seat) == own else -1)
        for entry in game.timeline.entries
        for event in entry.events
        if (roll := event.luck)
    )
    return (score if own == sides[0] else -score) - luck


def shifted(tuning: Tuning, weights: Weights, direction: Weights, amount: float) -> Weights:
    moved = {name: weights[name] + amount * direction[name] for name in weights}
    return {
        name: value if name in tuning.signed else max(0.0, value) for name, value in moved.items()
    }


def slope(
    tuning: Tuning, judge: Callable[[Tuning, Weights, int], float], weights: Weights, trial: int
) -> Weights:
    """One trial's shift, times what it gained."""
    rng = Random(f"{tuning.seed}/{trial}/shift")
    shift = {name: rng.choice((-size, size)) for name, size in tuning.shifts.items()}
    more, less = (judge(tuning, shifted(tuning, weights, shift, way), trial) for way in (1, -1))
    return {name: size * (more - less) / 2 for name, size in shift.items()}


def fit(
    tuning: Tuning,
    start: Weights,
    checkpoint: Path,
    jobs: int,
    judge: Callable[[Tuning, Weights, int], float] = margin,
) -> Weights:
    """The fitted weights. It goes on from `checkpoint`, and rewrites that after every batch."""
    progress = Progress(tuning, {name: start[name] for name in tuning.shifts})
    if checkpoint.exists():
        progress = msgspec.json.decode(checkpoint.read_bytes(), type=Progress)
    if progress.tuning != tuning:
        raise click.ClickException(f"{checkpoint} is of another run. Delete it to start this one.")
    with (
        ProcessPoolExecutor(jobs) as pool,
        click.progressbar(length=tuning.trials, label="Trials", show_pos=True) as bar,
    ):
        bar.update(progress.trials)
        while batch := range(progress.trials, min(progress.trials + BATCH, tuning.trials)):
            rate = tuning.rate * (1 - batch.start / tuning.trials)
            for step in pool.map(partial(slope, tuning, judge, progress.weights), batch):
                progress.weights = shifted(tuning, progress.weights, step, rate)
                bar.update(1)
            progress.trials = batch.stop
            replace_file(checkpoint, msgspec.json.encode(progress))
    return progress.weights


def read_tuning(game: str) -> Tuning:
    tuning = msgspec.toml.decode((PLANS / f"{game}.toml").read_bytes(), type=Tuning)
    prefixes = tuning.prefixes or [""]
    tuning.shifts = {p + name: size for name, size in tuning.shifts.items() for p in prefixes}
    tuning.signed = [p + name for name in tuning.signed for p in prefixes]
    return tuning


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(sorted(path.stem for path in PLANS.glob("*.toml"))))
@click.option("--trials", type=click.IntRange(1), help="In place of the number in its file.")
@click.option("--level", help="In place of the level in its file.")
@click.option("--jobs", default=os.cpu_count() or 1, type=click.IntRange(1))
def main(game: str, trials: int | None, level: str | None, jobs: int) -> None:
    tuning = read_tuning(game)
    tuning.trials, tuning.level = trials or tuning.trials, level or tuning.level
    file, checkpoint = ROOT / tuning.file, ROOT / f".tune-{game}.json"
    levels = tomllib.loads(file.read_text(encoding="utf-8"))
    if tuning.level not in levels:
        raise click.UsageError(f"{tuning.file} has no table for {tuning.level}.")
    fitted = fit(tuning, levels[tuning.level], checkpoint, jobs)
    for name, value in fitted.items():
        click.echo(f"{name}: {levels[tuning.level][name]:g} -> {value:.3f}")
        levels[tuning.level][name] = round(value, 3)
    replace_file(file, tomli_w.dumps(levels).encode())
    checkpoint.unlink()
    click.echo(f"Wrote {tuning.file}. Check it with: make ladder GAME={game.split('-')[0]}")


if __name__ == "__main__":
    main()
