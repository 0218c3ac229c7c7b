"""Commands that end a turn, or have the computer help with it."""

from instantwar.console import bot_turns, orders
from instantwar.console.commands.command import Command
from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.rules import NEXT
from instantwar.core.words import resolve


def _next(session: Session, line: Tokens) -> Reply:
    if bot_turns.paused(session):
        session.attend()
        return Reply()
    return orders.give(session, [NEXT])


def _hint(session: Session, line: Tokens) -> Reply:
    session.require_turn()
    session.request_assist(hint=True)
    return Reply()


def _auto(session: Session, line: Tokens) -> Reply:
    session.require_turn()
    span = resolve(" ".join(line.arguments) or "turn", ("turn", "phase"), "kind of auto")
    session.request_assist(one_phase=span == "phase")
    session.select()
    session.attend()
    return Reply()


COMMANDS = (
    Command("next", "Ends the turn, the phase or the set-up.", _next),
    Command("hint", "Suggests up to three orders, and says why.", _hint),
    Command(
        "auto [phase]",
        "Plays the rest of your turn, set-up or phase.",
        _auto,
        lambda session: ["phase"],
    ),
)
