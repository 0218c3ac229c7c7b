"""What the subcommands have in common: flags, completion and the way that they fail."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.shell_completion import CompletionItem

from instantwar.core.bots import EXEC
from instantwar.core.errors import Refusal
from instantwar.core.words import fold, printable, quoted
from instantwar.storage.crash import report_fault
from instantwar.system.files import path_of
from instantwar.system.paths import Paths

if TYPE_CHECKING:
    from instantwar.engine.bot_jobs import Program as OutsideProgram
    from instantwar.scenarios.scenario import Scenario

INTERNAL_ERROR = 70  # EX_SOFTWARE

_SAVES_VARIABLE = "INSTANTWAR_SAVES"

saves_option = click.option(
    "--saves",
    type=click.Path(path_type=Path, readable=False),
    envvar=_SAVES_VARIABLE,
    metavar="DIR",
    help=f"Keep all that is written in this folder. Also {_SAVES_VARIABLE}.",
)


def _read_options(
    context: click.Context, flag: click.Parameter, given: Iterable[str]
) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    for name, equals, _ in pairs:
        if not equals:
            raise click.BadParameter(f"Write it as NAME=VALUE, not {quoted(name)}.")
    return {fold(name): value for name, _, value in pairs}


rule_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="K=V",
    callback=_read_options,
    help="Set a rule option; repeatable. Switches take on and off.",
)


def home_of(context: click.Context) -> Paths:
    saves = context.params.get("saves") or os.environ.get(_SAVES_VARIABLE)
    return Paths.find(path_of(str(saves)) if saves else None, bool(context.params.get("kiosk")))


def complete_scenario(context: click.Context, flag: object, begun: str) -> list[CompletionItem]:
    from instantwar.scenarios.library import scenario_files

    names = _completions(scenario_files(home_of(context)), begun)
    return [CompletionItem(name) for name in names] or [CompletionItem(begun, type="file")]


def complete_save(context: click.Context, flag: object, begun: str) -> list[str]:
    from instantwar.storage.saves import Saves

    return _completions(Saves(home_of(context)).files(), begun)


def _completions(names: Iterable[str], begun: str) -> list[str]:
    """Bash puts a completion on the line as it is; the other shells quote it themselves."""
    quote = shlex.quote if os.environ.get("_INSTANTWAR_COMPLETE") == "bash_complete" else str
    return [quote(name) for name in names if name.lower().startswith(begun.lower())]


class Subcommand(click.Command):
    """Ends with a sentence and a status, and never with a traceback."""

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["-h", "--help"]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Refusal as refusal:
            click.echo(printable(str(refusal)), err=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(130)
        except Exception as error:
            notes = [*getattr(error, "__notes__", ()), report_fault(home_of(ctx), error)]
            click.echo(" ".join(["Sorry: instantwar has met an internal error.", *notes]), err=True)
            ctx.exit(INTERNAL_ERROR)


class Program(click.Group):
    """Subcommands, and one more that runs when none is named."""

    def __init__(self, default: click.Command, commands: Sequence[click.Command]) -> None:
        super().__init__("instantwar", commands)
        self._default = default
        rows = (f"  {command.name:10}{command.get_short_help_str(66)}" for command in commands)
        default.epilog = "\b\nOther commands, each with its own --help:\n" + "\n".join(rows)

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        # `--saves DIR list` is as natural as `list --saves DIR`.
        at = 2 if args[:1] == ["--saves"] else int(bool(args) and args[0].startswith("--saves="))
        command = self.commands.get("".join(args[at : at + 1]))
        if command and not self._is_scenario(command, args):
            rest = args[:at] + args[at + 1 :]
            return command.make_context(f"{info_name} {command.name}", rest, parent, **extra)
        return self._default.make_context(info_name, args, parent, **extra)

    def _is_scenario(self, command: click.Command, args: list[str]) -> bool:
        """`edit` with no file is still a player's own scenario of that name, if there is one."""
        if command.name != "edit":
            return False
        from instantwar.scenarios.library import scenario_files

        context = self._default.make_context(None, args[:], resilient_parsing=True)
        return not context.args and command.name in scenario_files(home_of(context))

    def invoke(self, ctx: click.Context) -> Any:
        return ctx.command.invoke(ctx)


def program_of(player: str) -> "Callable[[Scenario], OutsideProgram] | None":
    """What starts the player `exec:COMMAND`."""
    kind, colon, command = player.strip().partition(":")
    if kind.lower() != EXEC or not colon:
        return None
    if not command.strip():
        raise click.UsageError("After exec: comes a command, as in exec:./bot.py")
    from instantwar.console.outside import OutsideBot

    return partial(OutsideBot, command)
