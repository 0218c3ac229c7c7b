"""`instantwar match`: two computer players against each other."""

import json
import os
import sys
from collections import Counter

import click

from instantwar.cli.shared import (
    Subcommand,
    complete_scenario,
    home_of,
    program_of,
    rule_options,
    saves_option,
)
from instantwar.core.text import plain, table
from instantwar.core.words import plural, quoted


@click.command(cls=Subcommand)
@click.argument("scenarios", nargs=-1, required=True, shell_complete=complete_scenario)
@click.option(
    "--players", required=True, metavar="A,B", help="Two levels, fixed plans or exec:COMMAND."
)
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

    # A command may have commas of its own.
    if ",exec:" in players:
        names = players.replace(",exec:", "\0exec:", 1).split("\0")
    else:
        names = players.rsplit(",", 1 if players.startswith("exec:") else -1)
    if len(names) != 2:
        raise click.BadParameter("Name two, as in veteran,recruit.", param_hint="--players")
    programs = {name: program for name in names if (program := program_of(name))}
    if effort != effort:
        raise click.BadParameter("That is not a number.", param_hint="--effort")
    found = [find_scenario(home_of(context), name).with_options(options) for name in scenarios]
    schedule = match.fixtures(found, names, games, seed, effort, programs)
    if games % (2 * len(found)):
        click.echo(
            f"For whole pairs on each scenario, give a multiple of {2 * len(found)} games.",
            err=True,
        )
    results = match.play_fixtures(schedule, jobs or os.cpu_count() or 1)
    hidden = not sys.stderr.isatty()
    with click.progressbar(results, games, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        played = list(bar)
    tallies, sides = match.tally(schedule[0].players, played), match.by_side(played)
    forfeits = [
        {"game": number, "player": tallies[int(result.points)].name, "reason": result.forfeit}
        for number, result in enumerate(played, 1)
        if result.forfeit
    ]
    if as_json:
        report = {"games": games, "players": tallies, "sides": sides, "forfeits": forfeits}
        click.echo(json.dumps(msgspec.to_builtins(report)))
        return
    rows = [["player", "won-drawn-lost", "games (95%)", "pairs (95%)", "p95 turn"]]
    rows += [
        [
            quoted(side.name, 20).strip('"'),
            f"{side.wins}-{side.draws}-{side.losses}",
            str(match.Share.of(side.wins, side.losses, games)),
            str(match.Share.of(side.pairs_won, side.pairs_lost, games // 2)),
            f"{side.turn_seconds['p95']:.2f} s",
        ]
        for side in tallies
    ]
    click.echo("\n".join(map(plain, table(rows, "<>>>>"))))
    scored = any(side.score for side in sides.values())
    rows = [["side", "won-drawn-lost", *(["score: least, quartiles, most"] if scored else [])]]
    for name, side in sides.items():
        spread = "  ".join(f"{score:+g}" for score in side.score.values())
        rows.append(
            [name, f"{side.wins}-{side.draws}-{side.losses}", *([spread] if scored else [])]
        )
    click.echo("\n" + "\n".join(map(plain, table(rows, "<>>"))))
    for reason, count in Counter(result.forfeit for result in played if result.forfeit).items():
        click.echo(f"{plural(count, 'game')}: {reason}")
