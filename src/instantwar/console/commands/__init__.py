"""The table of console commands, and which of them or of a game's words a line begins with."""

from collections.abc import Sequence

from instantwar.console.commands import (
    appearance,
    helps,
    pages,
    past,
    review,
    seats,
    setup,
    storage,
    together,
    turn,
)
from instantwar.console.commands.command import Command, Word
from instantwar.console.session import Session
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Rank
from instantwar.core.words import listing, quoted

COMMANDS: dict[str, Command] = {
    command.name: command
    for group in (
        turn.COMMANDS,
        pages.COMMANDS,
        helps.commands(lambda: COMMANDS.values()),
        past.COMMANDS,
        review.COMMANDS,
        storage.COMMANDS,
        setup.COMMANDS,
        appearance.COMMANDS,
        seats.COMMANDS,
        together.COMMANDS,
    )
    for command in group
}


def first_words(session: Session) -> dict[str, Word]:
    """All that a line can begin with. A game's own word comes before the console's."""
    own: dict[str, Word] = {**session.presenter.verbs}
    own |= {name: query for name, query in session.presenter.queries.items() if name not in own}
    return own | {name: command for name, command in COMMANDS.items() if name not in own}


def first_word(session: Session, words: Sequence[str]) -> str | None:
    """The command, query or verb that a line's first word is or begins, if any."""
    word, known = words[0], first_words(session)
    if word in known:
        return word
    ranks = {name: known[name].rank for name in known if name.startswith(word)}
    lowest = min(ranks.values(), default=None)
    meant = [name for name, rank in ranks.items() if rank == lowest]
    if word in session.board.cells and (len(words) > 1 or len(meant) > 1):
        return None
    if lowest is Rank.ADDED and is_bare_order(session, words[:1]):
        return None
    if len(meant) > 1:
        raise Refusal(f"{quoted(word)} could be {listing(meant, 'or')}.")
    return next(iter(meant), None)


def is_bare_order(session: Session, words: Sequence[str]) -> bool:
    """Whether words make sense to the game with no verb before them."""
    try:
        spelled = session.presenter.spell(session.view, words)
    except Refusal:
        return False
    return any(
        word in session.board.cells or word in session.presenter.verbs for word in spelled[:1]
    )


def order_words(session: Session, words: Sequence[str]) -> tuple[str, ...]:
    """A line's words with its verb spelt out; none if it is a command or a query."""
    name = first_word(session, words) if words else None
    if name is None:
        return tuple(words)
    return (name, *words[1:]) if name in session.presenter.verbs else ()
