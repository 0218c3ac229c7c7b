"""Train the network by which the world war's general judges a turn, and rewrite its file.

The general plays a pool of opponents, with the network as it stands. After each batch, the chance
that the network gave each turn is moved toward those that it gave the turns after, and toward the
result: TD(lambda) (Sutton, 1988), with Adam's steps. The network that plays is a running average.
"""

import os
import pickle
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np

from instantwar.core.dice import FixedDice
from instantwar.core.rules import SETUP
from instantwar.engine import match
from instantwar.engine.bot_jobs import Job, Opponents
from instantwar.games.world.bots import BOTS, valuation
from instantwar.games.world.bots.valuation import network as networks
from instantwar.games.world.bots.valuation.network import Inputs, Layer, Matrix, Network
from instantwar.games.world.bots.valuation.reading import Reader
from instantwar.games.world.bots.valuation.snapshot import Snapshot, forces_of
from instantwar.games.world.powers import ALLIES, AXIS, SIDE
from instantwar.scenarios.library import open_scenario
from instantwar.system.files import make_folder, replace_file
from instantwar.system.paths import shipped

FILE = Path(valuation.__file__).parent / networks.FILE
FOLDER = Path(__file__).parent.parent / ".tune-world-network"
SEED = 3_000_000
HIDDEN = 96

# Who leads the Allies and the Axis, the share of the games, and the most that the Axis may bid.
# Bids keep the games close, and only close games teach anything.
POOL = (
    ("general", "general", 2, 6),
    ("veteran", "general", 3, 0),
    ("recruit", "general", 3, 0),
    ("general", "veteran", 3, 15),
    ("general", "recruit", 1, 15),
)
DECIDED, SURELY = 3.8, 7.0  # log-odds at which a game is stopped; one in four goes to the second
LAST_ROUND = 24

BATCH = 16  # games; fixed, so that the result does not depend on the cores
STEPS, GAMES_A_STEP = 28, 4  # so each game is learnt from seven times
KEPT = 1_000  # the latest games, at about 0.3 MB each
LAMBDA = 0.8
RATES = Layer(hidden=8e-4, places=8e-4, output=8e-5, direct=2e-5)
DECAY = Layer(hidden=0.005, places=0.1, output=0.05, direct=0.0)
AVERAGING = 0.001


class Record(NamedTuple):
    """The rows of every turn of one game, together."""

    inputs: dict[str, Inputs]
    turns: dict[str, np.ndarray]  # for each row
    result: float | None  # 1 if the Allies won, 0 if the Axis; None if it was stopped


@dataclass
class Progress:
    weights: Network
    average: Network
    momentum: Network
    variance: Network
    games: int = 0
    steps: int = 0


def each(function: Callable[..., Matrix], *nets: Network) -> Network:
    """A network of what `function` makes of the like matrices of some others."""
    return {name: Layer(*map(function, *(net[name] for net in nets))) for name in nets[0]}


def record_of(turns: list[dict[str, Inputs]], result: float | None) -> Record:
    inputs, indices = {}, {}
    for name in {name: None for turn in turns for name in turn}:
        found = {n: turn[name] for n, turn in enumerate(turns) if name in turn}
        numbers, places, sizes = map(np.concatenate, zip(*found.values(), strict=True))
        inputs[name] = Inputs(numbers.astype(np.float16), places, sizes.astype(np.float16))
        indices[name] = np.repeat(list(found), [len(rows.places) for rows in found.values()])
    return Record(inputs, indices, result)


def play(network: Network, number: int, last_round: int = LAST_ROUND) -> Record:
    rng = Random(f"{SEED}/{number}")
    ((allies, axis, _, bid),) = rng.choices(POOL, [share for *_, share, _ in POOL])
    levels, stop = {ALLIES: allies, AXIS: axis}, rng.choice([DECIDED] * 3 + [SURELY])
    scenario = open_scenario(shipped("scenarios") / "world.toml", "world")
    scenario = scenario.with_options({"axis_bid": str(rng.randint(0, bid))})
    rules, generals = scenario.rules, [side for side in levels if levels[side] == "general"]
    bots = {
        side: BOTS[level](rules, network=network) if side in generals else BOTS[level](rules)
        for side, level in levels.items()
    }
    game = match.computer_game(scenario, levels, SEED + number)
    opponents, turns, mover = Opponents(game), [], ""
    while seat := game.status.seat:
        state = game.view(None)
        if state.phase != SETUP and state.power != mover:
            mover, snapshot = state.power, Snapshot(rules.war, state, generals)
            turns.append(Reader(snapshot).read(forces_of(state)))
            if state.round > last_round or abs(networks.log_odds(network, turns[-1])) > stop:
                return record_of(turns, None)
        job = Job(game, bots[SIDE[seat]], "")
        job.run()
        list(opponents.follow(job))
    return record_of(turns, float(game.status.outcome.winner == ALLIES))


def log_odds(network: Network, record: Record) -> Matrix:
    """Of each turn."""
    count = len(record.turns["overview"])
    return sum(
        np.bincount(record.turns[name], network[name].worths(rows), count)
        for name, rows in record.inputs.items()
    )


def errors(chances: Matrix, result: float | None) -> Matrix:
    """By how much each turn's chance falls short of what followed, the nearest turns most."""
    changes = np.diff(chances, append=chances[-1] if result is None else result)
    for turn in reversed(range(len(changes) - 1)):
        changes[turn] += LAMBDA * changes[turn + 1]
    return changes


def gradient(network: Network, record: Record, weights: Matrix) -> Network:
    """Of the turns' log-odds, each times its weight."""
    found = dict(each(np.zeros_like, network))
    for name, rows in record.inputs.items():
        layer, sizes = network[name], rows.sizes * weights[record.turns[name], None]
        activations, places = layer.activations(rows), found[name].places
        hidden = sizes @ layer.output.T * (activations > 0)
        np.add.at(places, rows.places, hidden)
        numbers = rows.numbers.T
        found[name] = Layer(numbers @ hidden, places, activations.T @ sizes, numbers @ sizes)
    return found


def lesson(network: Network, record: Record) -> Network:
    chances = 1 / (1 + np.exp(-log_odds(network, record)))
    # A lopsided turn has small errors, but its choices must still be told apart.
    emphasis = (4 * chances * (1 - chances) + 0.02) ** -0.4
    return gradient(network, record, errors(chances, record.result) * emphasis)


def step(progress: Progress, records: list[Record]) -> None:
    slope = each(lambda *parts: sum(parts), *(lesson(progress.weights, r) for r in records))
    progress.steps += 1
    progress.momentum = each(lambda old, new: old + 0.1 * (new - old), progress.momentum, slope)
    share = max(0.001, 1 / progress.steps)
    progress.variance = each(lambda old, g: old + share * (g * g - old), progress.variance, slope)
    progress.weights = each(
        lambda w, m, v, rate, decay: w + rate * (m / (np.sqrt(v) + 0.003) - decay * w),
        progress.weights,
        progress.momentum,
        progress.variance,
        dict.fromkeys(slope, RATES),
        dict.fromkeys(slope, DECAY),
    )
    progress.average = each(
        lambda a, w: a + AVERAGING * (w - a), progress.average, progress.weights
    )


def train(
    start: Network,
    games: int,
    folder: Path,
    jobs: int,
    player: Callable[[Network, int], Record] = play,
) -> Network:
    """It goes on from what is in `folder`, and rewrites that after every batch."""
    make_folder(folder)
    saved = folder / "progress"
    zeros = each(np.zeros_like, start)
    progress = (
        pickle.loads(saved.read_bytes()) if saved.exists() else Progress(start, start, zeros, zeros)
    )
    with (
        ProcessPoolExecutor(jobs) as pool,
        click.progressbar(length=games, label="Games", show_pos=True) as bar,
    ):
        bar.update(progress.games)
        while batch := range(progress.games, min(progress.games + BATCH, games)):
            records = pool.map(partial(player, progress.average), batch)
            for number, record in zip(batch, records, strict=True):
                replace_file(folder / str(number % (KEPT + BATCH)), pickle.dumps(record))
                bar.update(1)
            for lessons in _recalled(folder, batch.stop):
                step(progress, lessons)
            progress.games = batch.stop
            replace_file(saved, pickle.dumps(progress))
    return progress.average


def _recalled(folder: Path, played: int) -> Iterator[list[Record]]:
    """Games for each step, the latest most often."""
    rng = Random(f"{SEED}/{played}/recall")
    for _ in range(STEPS):
        ages = (int(min(played, KEPT) * rng.random() ** 2) for _ in range(GAMES_A_STEP))
        files = (folder / str((played - 1 - age) % (KEPT + BATCH)) for age in ages)
        yield [pickle.loads(file.read_bytes()) for file in files]


def blank() -> Network:
    """One that finds every position even, in the shape that the rows now have."""
    rules = open_scenario(shipped("scenarios") / "world.toml", "world").rules
    state, rng = rules.start(FixedDice()).state, np.random.default_rng(SEED)
    places = {"territories": rules.war.board.territories, "fleets": rules.war.board.zones}
    return {
        name: Layer(
            rng.uniform(-0.3, 0.3, (numbers.shape[1], HIDDEN)),
            np.zeros((2 * len(places[name]) if name in places else 1, HIDDEN)),
            np.zeros((HIDDEN, sizes.shape[1])),
            np.zeros((numbers.shape[1], sizes.shape[1])),
        )
        for name, (numbers, _, sizes) in (
            Reader(Snapshot(rules.war, state, ())).read(forces_of(state)).items()
        )
    }


@click.command(help=__doc__)
@click.option("--games", default=60_000, type=click.IntRange(1))
@click.option("--afresh", is_flag=True, help="Start from nothing, as after a change to the rows.")
@click.option("--jobs", default=os.cpu_count() or 1, type=click.IntRange(1))
def main(games: int, afresh: bool, jobs: int) -> None:
    trained = train(blank() if afresh else networks.shipped(), games, FOLDER, jobs)
    replace_file(FILE, networks.encoded(trained))
    shutil.rmtree(FOLDER)
    click.echo(f"Wrote {FILE.name}. Check it with: make ladder GAME=world")


if __name__ == "__main__":
    main()
