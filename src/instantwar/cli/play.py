"""`instantwar [SCENARIO]`: open a game, and hand it to the front end that suits the terminal."""

from typing import Any

import click
from click.shell_completion import CompletionItem

from instantwar.cli.frontend import prepare, show, terminal_options
from instantwar.cli.shared import (
    Subcommand,
    complete_save,
    complete_scenario,
    home_of,
    program_of,
    rule_options,
    saves_option,
)
from instantwar.core.bots import EXEC, LEVELS
from instantwar.core.words import listing, quoted
from instantwar.system.files import path_of


def _complete(context: click.Context, flag: object, begun: str) -> list[CompletionItem]:
    from instantwar.cli import instantwar

    commands = [CompletionItem(name) for name in instantwar.commands if name.startswith(begun)]
    scenarios = complete_scenario(context, flag, begun)
    return commands + [item for item in scenarios if item.type == "plain" or not commands]


@click.command(cls=Subcommand)
@click.argument("scenario", required=False, shell_complete=_complete)
@click.option("--load", metavar="NAME", shell_complete=complete_save, help="Start from a save.")
@click.option("--continue", "resume", is_flag=True, help="Go on with the newest unfinished game.")
@click.option("--side", metavar="S[,S]", help="Whom you lead; all is hot seat, none watches.")
@click.option(
    "--ai",
    metavar="LEVEL",
    shell_complete=lambda context, flag, begun: [name for name in LEVELS if name.startswith(begun)],
    help=f"The enemy: {', '.join(LEVELS)} or exec:COMMAND; veteran by default.",
)
@rule_options
@click.option("--seed", type=int, help="The same seed and commands give the same game.")
@click.option("--dice", metavar="3,1,6", help="Roll these faces first.")
@saves_option
@terminal_options
@click.option(
    "--lobby",
    metavar="DIR",
    envvar="INSTANTWAR_LOBBY",
    help="The folder of shared games. Also INSTANTWAR_LOBBY.",
)
@click.option(
    "--name",
    metavar="NAME",
    envvar="INSTANTWAR_PLAYER",
    help="Who you are there; your login by default. Also INSTANTWAR_PLAYER.",
)
@click.pass_context
def play(
    context: click.Context,
    /,
    scenario: str | None,
    load: str | None,
    resume: bool,
    side: str | None,
    ai: str | None,
    options: dict[str, str],
    seed: int | None,
    dice: str | None,
    lobby: str | None,
    name: str | None,
    **flags: Any,
) -> None:
    """Five war games for one player in a terminal.

    SCENARIO is a name from `instantwar list`, or a path; sc1 by default. New players can start
    with `instantwar tutorial`.
    """
    prepare(flags["kiosk"])
    from instantwar.console.console import Console
    from instantwar.engine.launch import Launch
    from instantwar.scenarios.scenario import read_faces

    if load and resume:
        raise click.UsageError("Give --load or --continue, not both.")
    if options and (load or resume):
        raise click.UsageError("A saved game keeps its own options, so --option cannot be given.")
    program = program_of(ai or "")
    if program and flags["kiosk"]:
        raise click.BadParameter("With --kiosk no command is run.", param_hint="--ai")
    if ai and not program and ai.lower() not in LEVELS:
        choices = listing([*LEVELS, "exec:COMMAND"], "or")
        raise click.BadParameter(f"It is {choices}, not {quoted(ai)}.", param_hint="--ai")
    launch = Launch(
        scenario=scenario or "",
        load=load or "",
        resume=resume,
        side=side or "",
        ai=EXEC if program else (ai or "").lower(),
        programs={EXEC: program} if program else {},
        options=options,
        seed=seed,
        dice=read_faces(dice or ""),
        lobby=path_of(lobby).absolute() if lobby else None,
        name=name or "",
        program=flags["as_json"],
    )
    console = Console(home_of(context), launch)
    show(console, flags, "Your game is saved: instantwar --continue brings it back.")
