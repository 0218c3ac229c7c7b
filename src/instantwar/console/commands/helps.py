"""`help` and `rules`."""

from collections.abc import Callable, Iterable, Sequence

from instantwar.console import manual
from instantwar.console.commands.command import Command, Word
from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.text import Block, Page, Prose, line
from instantwar.core.tones import Tone

_GENERAL_TOPICS = ("commands", "keys", "saves")
_WIDEST_USAGE = 22


def commands(table: Callable[[], Iterable[Command]]) -> tuple[Command, ...]:
    """`table` gives every command, these among them."""
    return (
        Command(
            "help [TOPIC]",
            "How to play, or one topic of the manual.",
            lambda session, tokens: Reply(page=_help(session, tokens, list(table()))),
            _topics,
            immediate=True,
            blind=True,
        ),
        Command(
            "rules",
            "This game's rules, tables and legend.",
            lambda session, tokens: Reply(page=manual.game_rules(session.game.scenario.game)),
            immediate=True,
            blind=True,
        ),
    )


def _help(session: Session, tokens: Tokens, table: Sequence[Command]) -> Page:
    own: Sequence[Word] = [*session.presenter.verbs.values(), *session.presenter.queries.values()]
    names = [word.usage.split()[0] for word in own]
    common = [command for command in table if command.name not in names]
    if not tokens.arguments:
        return _primer(session, own, common)
    names += (command.name for command in common)
    wanted = " ".join(tokens.arguments)
    body: list[Block] = []
    for name, word in zip(names, [*own, *common], strict=True):
        if name == wanted:
            body += line(word.usage, Tone.HEADING), Prose(word.help)
    if body and wanted in manual.page_names():
        body += (), *manual.manual_page(wanted).body
    if body:
        return Page(f"Help: {wanted}", tuple(body))
    return manual.find_topic(tokens.arguments, session.game.scenario.game, names)


def _primer(session: Session, own: Sequence[Word], common: Sequence[Word]) -> Page:
    body: list[Block] = []
    for paragraph in session.presenter.primer:
        body += [Prose(paragraph), ()]
    for heading, words in ("This game", own), ("Every game", common):
        width = min(_WIDEST_USAGE, max(len(word.usage) for word in words))
        body.append(line(heading, Tone.HEADING))
        for word in words:
            fits = len(word.usage) <= width
            if not fits:
                body.append(line(word.usage))
            body.append(Prose(word.help, lead=(word.usage if fits else "").ljust(width + 2)))
        body.append(())
    body.append(Prose(", ".join(_topics(session)), lead="More with help TOPIC: "))
    return Page(f"Help: {session.game.scenario.game_name}", tuple(body))


def _topics(session: Session) -> list[str]:
    return [*_GENERAL_TOPICS, *manual.topics(session.game.scenario.game)]
