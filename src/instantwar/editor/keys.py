"""The commands for what is not on the map, and `set` for any key of the file."""

from functools import partial

from instantwar.console.commands.forms import field
from instantwar.console.reply import Reply
from instantwar.console.tokens import Tokens
from instantwar.core.bots import DEFAULT_LEVEL, LEVELS
from instantwar.core.definition import Document
from instantwar.core.errors import Refusal
from instantwar.core.options import Option
from instantwar.core.scene import Menu
from instantwar.core.text import Page, Prose
from instantwar.core.tones import Tone
from instantwar.core.words import fold, quoted, whole_number
from instantwar.editor import things
from instantwar.editor.command import (
    Command,
    apply,
    one_hex,
    thing_on,
)
from instantwar.editor.session import EditSession
from instantwar.editor.things import EXITS, OBJECTIVES
from instantwar.games.tank.options import OPTIONS
from instantwar.games.tank.units import COMMONS, SIDES

_OBJECTIVE_KEYS = ("holder", "points", "per_turn")
_FIXED = ("game", "format", "base", "map", *things.KEYS, "events", "lessons", "battles")
_FORM = (
    Option("turns", "12", "How long the battle lasts", (), range(1, 100)),
    Option("side", COMMONS, "Whom the player leads", SIDES),
    Option("ai", DEFAULT_LEVEL, "The enemy's level", LEVELS),
    Option("to_act", COMMONS, "Who moves first", SIDES),
    Option("start_score", "0", "The Commons' score at the start", (), range(-50, 51)),
    *OPTIONS,
)


def _event(session: EditSession, line: Tokens) -> Reply:
    when, _, text = line.rest.partition(" ")
    turn, document = whole_number(when), session.draft.document
    if turn is None or not text.strip():
        raise Refusal("Give a turn and its news, as in: event 4 Relief is near. To remove: none")
    others = [it for it in document.get("events", []) if str(it.get("turn")) != str(turn)]
    event = [] if text.strip().lower() == "none" else [{"turn": turn, "say": text.strip()}]
    return apply(
        session, document | {"events": others + event}, f"event in turn {turn}", None, True
    )


def _briefing(session: EditSession, line: Tokens) -> Reply:
    document = session.draft.document
    old = str(document.get("briefing", "")).strip()
    if not line.rest:
        advice = Prose("briefing TEXT writes it, and briefing + TEXT adds a paragraph.", Tone.QUIET)
        return Reply(page=Page("Briefing", (*(Prose(row) for row in old.split("\n")), (), advice)))
    new = " ".join(line.rest.removeprefix("+").split())
    text = f"{old}\n\n{new}".strip() if line.rest.startswith("+") else new
    return apply(session, document | {"briefing": f"{text}\n"}, "briefing written", None, True)


def _set(session: EditSession, line: Tokens) -> Reply:
    document, words = session.draft.document, line.rest.split()
    if not words:
        return Reply(menu=_form(document))
    cell = one_hex(session, words.pop(0)) if words[0][0].isdigit() else None
    if len(words) < 2:
        raise Refusal("Give a key and a value: set turns 8, or for a hex: set 0203 order patrol")
    way, text = [fold(part) for part in words[0].split(".")], " ".join(words[1:])
    value = None if text.lower() == "none" else things.value_of(way[-1], text)
    done = f"removed {'.'.join(way)}" if value is None else f"set {'.'.join(way)} to {text}"
    if cell:
        keys = (OBJECTIVES, EXITS) if way[0] in _OBJECTIVE_KEYS else things.KEYS
        key, number = thing_on(session, cell, keys)
        item = things.with_key(document[key][number], way, value)
        done = f"{done}, for the {things.NOUNS[key]} on {cell}"
        return apply(session, things.changed(document, key, number, item), done, cell, True)
    if way[0] in _FIXED or len(way) > 5:
        raise Refusal(f"{quoted(words[0])} cannot be changed with set. Type help for the commands.")
    way = ["options", *way] if way[0] in (option.name for option in OPTIONS) else way
    return apply(session, things.with_key(document, way, value), done, None, sound=True)


def _form(document: Document) -> Menu:
    options = document.get("options")
    values, rows = document | (options if isinstance(options, dict) else {}), []
    for option in _FORM:
        try:
            value = option.read(str(values.get(option.name, option.default)))
        except Refusal:
            continue  # it has a value that only typing can give
        rows.append(field("set", option, value, max(len(each.name) for each in _FORM)))
    return Menu("The battle", tuple(rows))


def _as_set(name: str, session: EditSession, line: Tokens) -> Reply:
    if not line.rest:
        raise Refusal(
            f"Give the new {name} after the word. Now: {session.draft.document.get(name)}"
        )
    return _set(session, Tokens(line.words, f"{name} {line.rest}"))


COMMANDS = (
    Command("title TEXT", "Names the battle.", partial(_as_set, "title")),
    Command("briefing [+] TEXT", "Writes the briefing; with +, adds a paragraph.", _briefing),
    Command("turns N", "Sets how long the battle lasts.", partial(_as_set, "turns")),
    Command("event TURN TEXT", "Tells the player something in that turn.", _event),
    Command(
        "set [HEX] KEY VALUE",
        "Any key: set fog on, set 0203 order patrol. Alone, a form.",
        _set,
        lambda session: (option.name for option in _FORM),
    ),
)
