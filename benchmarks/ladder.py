"""Play the rows of `ladder/GAME.toml`, and print them as a table for the manual."""

import os
import sys
import tomllib
from pathlib import Path

import click
import msgspec

from instantwar.engine import match
from instantwar.games.registry import GAMES
from instantwar.scenarios.library import find_scenario
from instantwar.system.paths import Paths


class Row(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    scenarios: list[str]
    players: tuple[str, str]
    games: int
    seed: int
    effort: float = 1.0
    target: float | None = None
    measure: str = "games"  # or "pairs"; or "sides", where no side may win more than the target
    options: dict[str, str | int | bool] = {}


def read_rows(game: str) -> list[Row]:
    text = (Path(__file__).parent / "ladder" / f"{game}.toml").read_text()
    return msgspec.convert(tomllib.loads(text)["rows"], list[Row])


def play_row(row: Row, jobs: int) -> tuple[list[str], bool]:
    """The row's cells, and whether it holds."""
    options = {name: str(value) for name, value in row.options.items()}
    scenarios = [find_scenario(Paths.find(), name).with_options(options) for name in row.scenarios]
    step = 2 if row.measure == "sides" else 1  # between equals, a pair is one game played twice
    schedule = match.fixtures(scenarios, row.players, row.games * step, row.seed, row.effort)[
        ::step
    ]
    results = list(match.play_fixtures(schedule, jobs))
    one, other = match.tally(row.players, results)
    name = row.name
    if row.measure == "pairs":
        won, lost, played = one.pairs_won, one.pairs_lost, row.games // 2
    elif row.measure == "sides":
        side, best = max(match.by_side(results).items(), key=lambda pair: pair[1].wins)
        won, lost, played, name = best.wins, best.losses, row.games, f"{name}: {side}"
    else:
        won, lost, played = one.wins, one.losses, row.games
    share = match.Share.of(won, lost, played)
    holds = row.target is None or (share.estimate >= row.target and share.low > 0.5)
    if row.measure == "sides":
        holds = share.estimate <= row.target
    return [
        name,
        f"{played} {'pairs' if row.measure == 'pairs' else 'games'}",
        f"{row.effort:g}",
        f"{won}-{played - won - lost}-{lost}",
        str(share),
        "" if row.target is None else f"{row.target:.0%}: {'holds' if holds else 'MISSED'}",
        " / ".join(f"{side.turn_seconds['p95']:.2f}" for side in (one, other)),
    ], holds


@click.command(help=__doc__)
@click.argument("game", required=False, type=click.Choice(list(GAMES)))
@click.argument("name", required=False)
@click.option("--jobs", default=os.cpu_count() or 1)
def main(game: str | None, name: str | None, jobs: int) -> None:
    games = [game] if game else GAMES
    rows = [(each, row) for each in games for row in read_rows(each) if name in (None, row.name)]
    if not rows:
        raise click.UsageError(f"There is no row named {name}.")
    print("| game | row | sample | effort | won-drawn-lost | share (95%) | target | p95 turn, s |")
    print("|---" * 8 + "|", flush=True)
    missed = False
    for each, row in rows:
        cells, holds = play_row(row, jobs)
        print(f"| {each} | {' | '.join(cells)} |", flush=True)
        missed |= not holds
    sys.exit(missed)


if __name__ == "__main__":
    main()
