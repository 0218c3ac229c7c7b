"""The command line. Each subcommand imports what it needs when it runs, to start quickly."""

import os
import signal
import sys

import click

from instantwar import __version__
from instantwar.cli.edit import edit
from instantwar.cli.match import match
from instantwar.cli.odds import odds
from instantwar.cli.play import play
from instantwar.cli.scenarios import check, generate, list_scenarios
from instantwar.cli.shared import Program

instantwar = Program(play, [list_scenarios, edit, check, generate, match, odds])
click.version_option(__version__, prog_name="instantwar")(play)


def main() -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if sys.stdin is None:
        sys.stdin = open(os.devnull)  # noqa: PTH123, SIM115 - it stays open, as stdin does
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    instantwar.main(prog_name="instantwar")
