"""Commands that show something and change nothing."""

from instantwar.console import manual
from instantwar.console.cards import scenario_card, score_card
from instantwar.console.commands.command import Command
from instantwar.console.narration import witnessed
from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.text import Block, Page, Prose, line
from instantwar.core.tones import Tone

_LONGEST_LOG = 3000  # actions
_GENERAL_TOPICS = ("commands", "keys", "saves")


def _help(session: Session, tokens: Tokens) -> Reply:
    game = session.game.scenario.game
    if not tokens.arguments:
        return Reply(page=_primer(session))
    word, own = " ".join(tokens.arguments), _own_words(session)
    entries = [(usage, text) for usage, text in own if usage.split()[0] == word]
    entries = entries or [entry for entry in manual.commands() if entry[0].split()[0] == word]
    if not entries:
        return Reply(
            page=manual.find_topic(tokens.arguments, game, [usage.split()[0] for usage, _ in own])
        )
    body = [block for usage, text in entries for block in (line(usage, Tone.HEADING), Prose(text))]
    return Reply(page=Page(f"Help: {word}", tuple(body)))


def _own_words(session: Session) -> list[tuple[str, str]]:
    verbs = [(verb.usage, verb.help) for verb in session.presenter.verbs.values()]
    return verbs + [(query.usage, query.help) for query in session.presenter.queries.values()]


def _primer(session: Session) -> Page:
    scenario = session.game.scenario
    body: list[Block] = []
    for paragraph in session.presenter.primer:
        body += [Prose(paragraph), ()]
    own = _own_words(session)
    taken = {usage.split()[0] for usage, _ in own}
    common = [entry for entry in manual.commands() if entry[0].split()[0] not in taken]
    for heading, entries in ("This game", own), ("Every game", common):
        width = min(22, max(len(usage) for usage, _ in entries))
        body.append(line(heading, Tone.HEADING))
        for usage, text in entries:
            if len(usage) > width:
                body.append(line(usage))
            body.append(Prose(text, lead=(usage if len(usage) <= width else "").ljust(width + 2)))
        body.append(())
    body.append(Prose(", ".join(_topics(session)), lead="More with help TOPIC: "))
    return Page(f"Help: {scenario.definition.name}", tuple(body))


def _topics(session: Session) -> list[str]:
    return [*_GENERAL_TOPICS, *manual.topics(session.game.scenario.game)]


def _log(session: Session, tokens: Tokens) -> Reply:
    entries = session.game.timeline.entries[: session.browsing]
    body: list[Block] = []
    if len(entries) > _LONGEST_LOG:
        body.append(Prose("Type rewind for what came before this.", Tone.QUIET))
    heading = ""
    for entry in entries[-_LONGEST_LOG:]:
        for event in witnessed([entry], session.seat):
            title = f"Turn {entry.clock.turn}: {session.game.seat_name(entry.clock.owner)}"
            if entry.seat and title != heading:
                body.append(line(heading := title, Tone.HEADING))
            body.append(Prose(event.text, lead="  "))
    return Reply(
        page=Page("Log", tuple(body or [line("Nothing has happened yet.")]), from_end=True)
    )


COMMANDS = (
    Command("card", lambda session, tokens: Reply(page=scenario_card(session))),
    Command("score", lambda session, tokens: Reply(page=score_card(session))),
    Command("help [TOPIC]", _help, _topics, immediate=True, blind=True),
    Command(
        "rules",
        lambda session, tokens: Reply(page=manual.game_rules(session.game.scenario.game)),
        immediate=True,
        blind=True,
    ),
    Command("log", _log),
    Command("board", lambda session, tokens: Reply(show_board=True)),
)
