"""Commands that end a turn, or have the computer help with it."""

from instantwar.console import bot_turns, orders
from instantwar.console.commands.command import Command
from instantwar.console.reply import Reply
from instantwar.console.session import AssistRequest, Session
from instantwar.console.tokens import Tokens
from instantwar.core.rules import NEXT
from instantwar.core.words import resolve


def _next(session: Session, line: Tokens) -> Reply:
    if bot_turns.paused(session):
        session.attended = session.game.status.turn
        return Reply()
    return orders.give(session, [NEXT])


def _hint(session: Session, line: Tokens) -> Reply:
    session.require_turn()
    session.assist = AssistRequest(
        session.seat or "", session.game.clock, session.game.revision, hint=True
    )
    return Reply()


def _auto(session: Session, line: Tokens) -> Reply:
    session.require_turn()
    span = resolve(" ".join(line.arguments) or "turn", ("turn", "phase"), "kind of auto")
    session.assist = AssistRequest(
        session.seat or "", session.game.clock, session.game.revision, one_phase=span == "phase"
    )
    session.picks, session.attended = (), session.game.status.turn
    return Reply()


COMMANDS = (
    Command("next", _next),
    Command("hint", _hint),
    Command("auto [phase]", _auto, lambda session: ["phase"]),
)
