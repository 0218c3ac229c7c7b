"""`instantwar [SCENARIO]`: open a game, and hand it to the front end that suits the terminal."""

import gc
import os
import signal
import sys

import click
from click.shell_completion import CompletionItem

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
from instantwar.storage.preferences import COLOURS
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
@click.option("--plain", is_flag=True, help="Line mode, for screen readers and pipes.")
@click.option("--json", "as_json", is_flag=True, help="Line mode for programs.")
@click.option(
    "--colors",
    "--colours",
    type=click.Choice(COLOURS, case_sensitive=False),
    default="auto",
    help="Override what the terminal claims.",
)
@click.option("--no-mouse", is_flag=True, help="Leave the mouse to the terminal.")
@click.option("--kiosk", is_flag=True, help="For a guest: only the --saves folder, with caps.")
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
    scenario: str | None,
    load: str | None,
    resume: bool,
    side: str | None,
    ai: str | None,
    options: dict[str, str],
    seed: int | None,
    dice: str | None,
    plain: bool,
    as_json: bool,
    colors: str,
    no_mouse: bool,
    saves: object,
    kiosk: bool,
    lobby: str | None,
    name: str | None,
) -> None:
    """Five war games for one player in a terminal.

    SCENARIO is a name from `instantwar list`, or a path; sc1 by default. New players can start
    with `instantwar tutorial`.
    """
    gc.disable()  # starting makes much that lasts and little garbage; the screen turns it on again
    from instantwar.console.console import Console
    from instantwar.engine.launch import Launch
    from instantwar.frontends.tui.terminal import lacks_screen
    from instantwar.scenarios.scenario import read_faces

    if hasattr(signal, "SIGHUP"):  # it ends a game even under nohup, since that is on disk already
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    for variable in list(os.environ):
        if kiosk and variable.startswith("TEXTUAL"):  # they name files to write, and code to run
            del os.environ[variable]
    if load and resume:
        raise click.UsageError("Give --load or --continue, not both.")
    if options and (load or resume):
        raise click.UsageError("A saved game keeps its own options, so --option cannot be given.")
    program = program_of(ai or "")
    if program and kiosk:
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
        program=as_json,
    )
    console = Console(home_of(context), launch)
    try:
        by_choice = as_json or plain or not all(map(os.isatty, (0, 1, 2)))
        if by_choice or (reason := lacks_screen(os.environ)):
            from instantwar.frontends.line import run_json, run_plain

            gc.enable()
            scripted = as_json or not os.isatty(0)
            if as_json:
                run_json(console)
            else:
                run_plain(console, "" if by_choice else f"{reason}, so this is line mode.")
            if scripted:  # a terminal's input also ends when its link drops
                console.result_seen()
        else:
            from instantwar.frontends.tui import run

            sys.exit(run(console, colors=colors, mouse=not no_mouse))
    except Exception as error:
        if console.rescue():
            error.add_note("Your game is saved: instantwar --continue brings it back.")
        raise
    finally:
        console.close()
