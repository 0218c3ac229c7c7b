"""What playing and editing share: the flags for the terminal, and the choice of a front end."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from instantwar.storage.preferences import COLOURS

if TYPE_CHECKING:
    from instantwar.console.base import BaseConsole

F = TypeVar("F", bound=Callable[..., Any])

_FLAGS = (
    click.option("--plain", is_flag=True, help="Line mode, for screen readers and pipes."),
    click.option("--json", "as_json", is_flag=True, help="Line mode for programs."),
    click.option(
        "--colors",
        "--colours",
        type=click.Choice(COLOURS, case_sensitive=False),
        default="auto",
        help="Override what the terminal claims.",
    ),
    click.option("--no-mouse", is_flag=True, help="Leave the mouse to the terminal."),
    click.option("--kiosk", is_flag=True, help="For a guest: only the --saves folder, with caps."),
)


def terminal_options(command: F) -> F:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def prepare(kiosk: bool) -> None:
    gc.disable()  # starting makes much that lasts and little garbage; the screen turns it on again
    if hasattr(signal, "SIGHUP"):  # it ends a game even under nohup, since that is on disk already
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    for variable in list(os.environ):
        if kiosk and variable.startswith("TEXTUAL"):  # they name files to write, and code to run
            del os.environ[variable]


def show(console: "BaseConsole", flags: dict[str, Any], if_rescued: str) -> None:
    """Run the front end that the flags and the terminal call for."""
    from instantwar.frontends.tui.terminal import lacks_screen

    try:
        by_choice = flags["as_json"] or flags["plain"] or not all(map(os.isatty, (0, 1, 2)))
        if by_choice or (reason := lacks_screen(os.environ)):
            from instantwar.frontends.line import run_json, run_plain

            gc.enable()
            scripted = flags["as_json"] or not os.isatty(0)
            if flags["as_json"]:
                run_json(console)
            else:
                run_plain(console, "" if by_choice else f"{reason}, so this is line mode.")
            if scripted:  # a terminal's input also ends when its link drops
                console.result_seen()
        else:
            from instantwar.frontends.tui import run

            sys.exit(run(console, colors=flags["colors"], mouse=not flags["no_mouse"]))
    except Exception as error:
        if console.rescue():
            error.add_note(if_rescued)
        raise
    finally:
        console.close()
