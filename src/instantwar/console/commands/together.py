"""Commands for shared tables. Their code is loaded only once one of them is typed."""

from collections.abc import Callable

from instantwar.console.commands.command import Command
from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.presenter import Rank


def _command(usage: str, text: str, immediate: bool = False) -> Command:
    def run(session: Session, line: Tokens) -> Reply:
        from instantwar.console import tables

        act: Callable[[Session, Tokens], Reply] = tables.ACTIONS[usage.split()[0]]
        return act(session, line)

    choices = _names if usage.startswith(("join", "watch", "close")) else lambda session: []
    return Command(usage, text, run, choices, immediate, blind=True, rank=Rank.ADDED)


def _names(session: Session) -> list[str]:
    from instantwar.console import tables

    return tables.lobby_of(session.services).names()


COMMANDS = (
    _command(
        "host NAME", "Shares this game with others on this machine; add timer 5 for minutes a turn."
    ),
    _command("tables", "Lists the shared games, who sits where, and whose move it is."),
    _command("join NAME [SEAT]", "Takes a seat at a shared game, or your own again."),
    _command("watch NAME", "Looks on at a shared game."),
    _command("say TEXT", "Speaks to the table.", immediate=True),
    _command("wait", "In a line mode, answers once the decision is yours or the game is over."),
    _command("close NAME", "Removes a table of yours, once nobody else needs it."),
)
