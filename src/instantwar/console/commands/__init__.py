"""The table of console commands, and which of them or of a game's words a line begins with."""

from collections.abc import Sequence

from instantwar.console.commands import appearance, pages, past, seats, setup, storage, turn
from instantwar.console.commands.command import Command
from instantwar.console.session import Session
from instantwar.core.errors import Refusal
from instantwar.core.words import listing, quoted

COMMANDS: dict[str, Command] = {
    command.name: command
    for module in (turn, pages, past, storage, setup, appearance, seats)
    for command in module.COMMANDS
}


def first_words(session: Session) -> list[str]:
    return list(dict.fromkeys([*session.presenter.verbs, *session.presenter.queries, *COMMANDS]))


def first_word(session: Session, words: Sequence[str]) -> str | None:
    """The command, query or verb that a line's first word is or begins, if any."""
    word, names = words[0], first_words(session)
    if word in names:
        return word
    if word in session.board.cells and len(words) > 1:
        return None
    begun = [name for name in names if name.startswith(word)]
    usual = [name for name in begun if name not in COMMANDS or not COMMANDS[name].minor]
    if len(usual or begun) > 1:
        if word in session.board.cells:
            return None
        raise Refusal(f"{quoted(word)} could be {listing(usual or begun, 'or')}.")
    return next(iter(usual or begun), None)


def order_words(session: Session, words: Sequence[str]) -> tuple[str, ...]:
    """A line's words with its verb spelt out; none if it is a command or a query."""
    name = first_word(session, words) if words else None
    if name is None:
        return tuple(words)
    return (name, *words[1:]) if name in session.presenter.verbs else ()
