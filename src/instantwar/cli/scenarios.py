"""`list`, `check` and `generate`: the subcommands about scenario files."""

import click

from instantwar.cli.shared import Subcommand, complete_scenario, home_of, saves_option
from instantwar.core.errors import Refusal
from instantwar.core.text import plain, table
from instantwar.core.words import plural, printable
from instantwar.system.files import path_of


@click.command("list", cls=Subcommand)
@saves_option
@click.pass_context
def list_scenarios(context: click.Context, saves: object) -> None:
    """List the scenarios, with your best results."""
    from instantwar.storage.catalogue import catalogue

    rows = [["name", "game", "title", "best result"]]
    for item in catalogue(home_of(context)):
        first, *others = [record.describe() for record in item.records] or [""]
        rows += [
            [item.name, item.game, item.title, first],
            *(["", "", "", best] for best in others),
        ]
    click.echo("\n".join(map(plain, table(rows))))


@click.command(cls=Subcommand)
@click.argument("files", nargs=-1, required=True, shell_complete=complete_scenario)
@saves_option
@click.pass_context
def check(context: click.Context, files: tuple[str, ...], saves: object) -> None:
    """Check scenario files, and report all their faults."""
    from instantwar.engine.inspection import inspect
    from instantwar.scenarios.library import find_scenario, is_path, open_scenario

    failed = False
    for name in files:
        try:
            if is_path(name):
                scenario = open_scenario(path_of(name), name, paths=home_of(context))
            else:
                scenario = find_scenario(home_of(context), name)
        except Refusal as refusal:
            click.echo(printable(str(refusal)))
            failed = True
            continue
        found = inspect(scenario, home_of(context))
        warnings = [*scenario.warnings, *(f"{name}: {warning}" for warning in found)]
        verdict = f"ok, with {plural(len(warnings), 'warning')}" if warnings else "ok"
        lines = [*(f"warning: {warning}" for warning in warnings), f"{name}: {verdict}"]
        click.echo(printable("\n".join(lines)))
    context.exit(int(failed))


@click.command(cls=Subcommand)
@click.option("--seed", type=int, help="The same seed gives the same battle.")
@click.option("--size", metavar="COLUMNSxROWS", help="From 12x8 to 99x99; 20x14 by default.")
@click.option("--units", metavar="N", help="How many each side has.")
@click.option("--mission", metavar="KIND", help="meeting, assault, defence, crossing or convoy.")
@saves_option
def generate(seed: int | None, saves: object, **choices: str | None) -> None:
    """Print a random, fair tank scenario."""
    from random import randrange

    from instantwar.scenarios import toml_text
    from instantwar.scenarios.generated import Recipe

    recipe = Recipe(randrange(100_000) if seed is None else seed)
    for name, value in choices.items():
        try:
            recipe = recipe if value is None else recipe.changed(name, value)
        except Refusal as refusal:
            raise click.BadParameter(str(refusal), param_hint=f"--{name}") from None
    click.echo(toml_text.write(recipe.document()), nl=False)
