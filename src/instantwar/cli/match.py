"""`instantwar match`: two computer players against each other."""

import json
import os
import sys

import click

from instantwar.cli.shared import Subcommand, complete_scenario, home_of, rule_options, saves_option
from instantwar.core.text import plain, table


@click.command(cls=Subcommand)
@click.argument("scenarios", nargs=-1, required=True, shell_complete=complete_scenario)
@click.option("--players", required=True, metavar="A,B", help="Two levels, or fixed plans.")
@click.option("--games", type=click.IntRange(1, 1_000_000), default=20, help="Games in all.")
@click.option("--seed", type=int, default=1, help="The first pair's seed.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes; one a core by default.")
@click.option(
    "--effort",
    type=click.FloatRange(0, 100, min_open=True),
    default=1.0,
    help="The part of their thinking budget that both players get.",
)
@rule_options
@click.option("--json", "as_json", is_flag=True, help="Print the result for a program.")
@saves_option
@click.pass_context
def match(
    context: click.Context,
    scenarios: tuple[str, ...],
    players: str,
    games: int,
    seed: int,
    jobs: int | None,
    effort: float,
    options: dict[str, str],
    as_json: bool,
    saves: object,
) -> None:
    """Play pairs of games between two computer players."""
    import msgspec

    from instantwar.engine import match
    from instantwar.scenarios.library import find_scenario

    if len(names := players.split(",")) != 2:
        raise click.BadParameter("Name two, as in veteran,recruit.", param_hint="--players")
    if effort != effort:
        raise click.BadParameter("That is not a number.", param_hint="--effort")
    found = [find_scenario(home_of(context), name).with_options(options) for name in scenarios]
    schedule = match.fixtures(found, names, games, seed, effort)
    if games % (2 * len(found)):
        click.echo(
            f"For whole pairs on each scenario, give a multiple of {2 * len(found)} games.",
            err=True,
        )
    results = match.play_fixtures(schedule, jobs or os.cpu_count() or 1)
    hidden = not sys.stderr.isatty()
    with click.progressbar(results, games, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        tallies = match.tally(schedule[0].players, bar)
    if as_json:
        click.echo(json.dumps({"games": games, "players": msgspec.to_builtins(tallies)}))
        return
    rows = [["player", "won-drawn-lost", "games (95%)", "pairs (95%)", "p95 turn"]]
    rows += [
        [
            side.name,
            f"{side.wins}-{side.draws}-{side.losses}",
            str(match.Share.of(side.wins, side.losses, games)),
            str(match.Share.of(side.pairs_won, side.pairs_lost, games // 2)),
            f"{side.turn_seconds['p95']:.2f} s",
        ]
        for side in tallies
    ]
    click.echo("\n".join(map(plain, table(rows, "<>>>>"))))
