"""Play two veterans on random maps of each kind of mission, and print a table for the manual."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import quantiles

import click

from instantwar.engine import match
from instantwar.games.tank.generate.missions import KINDS
from instantwar.scenarios.generated import Recipe

FAIR = 0.4, 0.6  # the Commons' share, a draw counting half


def fight(choices: dict[str, str], seed: int) -> int:
    players = {"commons": "veteran", "liberation": "veteran"}
    game = match.computer_game(Recipe(seed, choices).scenario(), players, seed)
    match.play_out(game)
    return game.status.score or 0


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, type=click.Choice(list(KINDS)))
@click.option("--maps", default=200, type=click.IntRange(2), help="One game on each.")
@click.option("--seed", default=0, help="Of the first map. Tune on others than the default.")
@click.option("--size", default="20x14")
@click.option("--units", default="any")
@click.option("--jobs", default=os.cpu_count() or 1)
def main(kinds: tuple[str, ...], maps: int, seed: int, jobs: int, **choices: str) -> None:
    print("| mission | won-drawn-lost | the Commons' share (95%) | quartiles of the score |")
    print("|---" * 4 + "|", flush=True)
    missed = False
    with ProcessPoolExecutor(jobs) as pool:
        for kind in kinds or KINDS:
            play = partial(fight, choices | {"mission": kind})
            scores = list(pool.map(play, range(seed, seed + maps)))
            won, lost = sum(score > 0 for score in scores), sum(score < 0 for score in scores)
            share = match.Share.of(won, lost, maps)
            spread = " ".join(f"{each:+.0f}" for each in quantiles(scores))
            print(f"| {kind} | {won}-{scores.count(0)}-{lost} | {share} | {spread} |", flush=True)
            missed |= not FAIR[0] <= share.estimate <= FAIR[1]
    sys.exit(missed)


if __name__ == "__main__":
    main()
