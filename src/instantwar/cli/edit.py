"""`instantwar edit FILE`."""

from typing import Any

import click

from instantwar.cli.frontend import prepare, show, terminal_options
from instantwar.cli.shared import Subcommand, complete_scenario, home_of, saves_option


@click.command(cls=Subcommand)
@click.argument("file", shell_complete=complete_scenario)
@click.option("--seed", type=int, help="The same seed gives the same dice in a trial.")
@saves_option
@terminal_options
@click.pass_context
def edit(context: click.Context, /, file: str, seed: int | None, **flags: Any) -> None:
    """Make or change a tank scenario, on the game's own map.

    FILE is a path, or the name of a scenario. One that does not exist is begun.
    """
    prepare(flags["kiosk"])
    from instantwar.editor.console import Editor
    from instantwar.engine.launch import Launch

    editor = Editor(home_of(context), file, Launch(seed=seed, program=flags["as_json"]))
    show(editor, flags, "Your edits are kept: the same command brings them back.")
