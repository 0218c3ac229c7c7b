"""Commands that show something and change nothing."""

from instantwar.core.text import Block, Page, Prose, line
from instantwar.core.tones import Tone
from instantwar.play import manual
from instantwar.play.cards import scenario_card, score_card
from instantwar.play.commands.command import Command
from instantwar.play.narration import witnessed
from instantwar.play.reply import Reply
from instantwar.play.room import Room
from instantwar.play.typed import Typed

_LONGEST_LOG = 3000  # actions
_GENERAL_TOPICS = ("commands", "keys", "saves")


def _help(room: Room, typed: Typed) -> Reply:
    game = room.game.scenario.game
    if not typed.arguments:
        return Reply(page=_primer(room))
    word, own = " ".join(typed.arguments), _own_words(room)
    entries = [(usage, text) for usage, text in own if usage.split()[0] == word]
    entries = entries or [entry for entry in manual.commands() if entry[0].split()[0] == word]
    if not entries:
        return Reply(
            page=manual.find_topic(typed.arguments, game, [usage.split()[0] for usage, _ in own])
        )
    body = [block for usage, text in entries for block in (line(usage, Tone.HEADING), Prose(text))]
    return Reply(page=Page(f"Help: {word}", tuple(body)))


def _own_words(room: Room) -> list[tuple[str, str]]:
    verbs = [(verb.usage, verb.help) for verb in room.presenter.verbs.values()]
    return verbs + [(query.usage, query.help) for query in room.presenter.queries.values()]


def _primer(room: Room) -> Page:
    scenario = room.game.scenario
    body: list[Block] = []
    for paragraph in room.presenter.primer:
        body += [Prose(paragraph), ()]
    own = _own_words(room)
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
    body.append(Prose(", ".join(_topics(room)), lead="More with help TOPIC: "))
    return Page(f"Help: {scenario.box.name}", tuple(body))


def _topics(room: Room) -> list[str]:
    return [*_GENERAL_TOPICS, *manual.topics(room.game.scenario.game)]


def _log(room: Room, typed: Typed) -> Reply:
    entries = room.game.timeline.entries[: room.browsing]
    body: list[Block] = []
    if len(entries) > _LONGEST_LOG:
        body.append(Prose("Type rewind for what came before this.", Tone.QUIET))
    heading = ""
    for entry in entries[-_LONGEST_LOG:]:
        for event in witnessed([entry], room.viewer):
            title = f"Turn {entry.clock.turn}: {room.game.seat_name(entry.clock.owner)}"
            if entry.seat and title != heading:
                body.append(line(heading := title, Tone.HEADING))
            body.append(Prose(event.text, lead="  "))
    return Reply(
        page=Page("Log", tuple(body or [line("Nothing has happened yet.")]), from_end=True)
    )


COMMANDS = (
    Command("card", lambda room, typed: Reply(page=scenario_card(room))),
    Command("score", lambda room, typed: Reply(page=score_card(room))),
    Command("help [TOPIC]", _help, _topics, prompt=True, blind=True),
    Command(
        "rules",
        lambda room, typed: Reply(page=manual.game_rules(room.game.scenario.game)),
        prompt=True,
        blind=True,
    ),
    Command("log", _log),
    Command("board", lambda room, typed: Reply(show_board=True)),
)
