"""The commands that change the map. One that is given no hex becomes the brush."""

import re
from collections.abc import Sequence
from functools import partial

from instantwar.console.reply import Reply
from instantwar.console.tokens import Tokens
from instantwar.core.definition import Document
from instantwar.core.errors import Refusal
from instantwar.core.hexes import MAX_SIDE, column_row
from instantwar.core.words import fold, plural, resolve, whole_number, without_fillers
from instantwar.editor import ground, things
from instantwar.editor.command import (
    Command,
    apply,
    hexes,
    one_hex,
    split_at_hexes,
    take_brush,
    thing_on,
    where,
)
from instantwar.editor.session import EditSession
from instantwar.editor.things import EXITS, OBJECTIVES, TOWNS, UNITS
from instantwar.games.tank.board import TERRAINS, TOWN
from instantwar.games.tank.units import KINDS, SIDES

_ALIASES = {"green_field": "field", "paved_road": "road", "edge_of_map": "edge"}
_LINES = {"road": "road", "track": "dirt_road", "river": "river"}
# The rules have no standard artillery, so the campaign's is written into a file that wants one.
_GUN = {"attack": 8, "defence": 2, "move": 2, "min_range": 2, "range": 5, "move_or_fire": True}


def kinds(session: EditSession) -> list[str]:
    return list(dict.fromkeys([*KINDS, *_own_kinds(session), "gun"]))


def _own_kinds(session: EditSession) -> list[str]:
    own = session.draft.document.get("kinds")
    return [fold(name) for name in own] if isinstance(own, dict) else []


def use_brush(session: EditSession, cells: Sequence[str]) -> Reply:
    name, *words = session.brush.split()
    command = next(command for command in COMMANDS if command.name == name)
    if name in _LINES:  # the hexes touch already, but for those that the stroke has come back over
        return _draw(session, name, [[cell] for cell in cells])
    return command.run(session, Tokens((name, *words, *cells), " ".join((*words, *cells))))


def _size(session: EditSession, line: Tokens) -> Reply:
    draft = session.draft
    sides = [
        whole_number(word) or 0 for word in re.split(r"\s*(?:by|[x,\s])\s*", line.rest.lower())
    ]
    if len(sides) != 2 or not all(1 <= side <= MAX_SIDE for side in sides):
        raise Refusal(
            f"The map is {draft.ground.columns} by {draft.ground.rows}. Give its columns and "
            f"rows, each from 1 to {MAX_SIDE}, as in: size 12 8"
        )
    whole = ground.resized(draft, *sides)
    document = things.cropped(whole, lambda cell: all(map(int.__le__, column_row(cell), sides)))
    resize = partial(apply, session, document, f"size {sides[0]} by {sides[1]}", None)
    lost = sum(len(whole.get(key, [])) - len(document[key]) for key in things.KEYS)
    if lost:
        return session.ask(
            f"That leaves {plural(lost, 'thing')} off the map. Erase, and go on?", resize
        )
    return resize()


def _paint(session: EditSession, line: Tokens) -> Reply:
    named, places = split_at_hexes(line.arguments)
    written = TERRAINS.get("".join(named)) or fold(" ".join(named))
    terrain = resolve(_ALIASES.get(written, written), TERRAINS.values(), "terrain")
    if not places:
        return take_brush(session, "paint", terrain)
    cells = hexes(session, places)
    text = f"{terrain.replace('_', ' ')} on {where(cells)}"
    return apply(session, ground.painted(session.draft, terrain, cells), text, cells[-1])


def _lift(name: str, step: int, session: EditSession, line: Tokens) -> Reply:
    if not (cells := hexes(session, line.arguments)):
        return take_brush(session, name)
    text = f"{'raised' if step > 0 else 'lowered'} {where(cells)}"
    return apply(session, ground.raised(session.draft, cells, step), text, cells[-1])


def _line(name: str, session: EditSession, line: Tokens) -> Reply:
    points = [
        one_hex(session, part)
        for word in without_fillers(line.arguments)
        for part in word.split("-")
        if part
    ]
    return _draw(session, name, [points]) if points else take_brush(session, name)


def _draw(session: EditSession, name: str, lines: Sequence[Sequence[str]]) -> Reply:
    draft, first, last = session.draft, lines[0][0], lines[-1][-1]
    cells = [cell for points in lines for cell in ground.line_through(draft.ground, points)]
    text = f"{name} on {first}" if first == last else f"{name} from {first} to {last}"
    return apply(session, ground.drawn(draft, _LINES[name], cells), text, last)


def _put(session: EditSession, line: Tokens) -> Reply:
    named, rest = split_at_hexes(line.arguments)
    named = without_fillers([*named, "0101"])[:-1]
    if len(named) < 2:
        raise Refusal("Name a side, a kind and a hex, as in: put commons tank 0203")
    side = resolve(named[0], SIDES, "side")
    kind = resolve(fold(" ".join(named[1:])), kinds(session), "kind")
    if not rest:
        return take_brush(session, "put", side, kind)
    at = next((n for n, word in enumerate(rest) if word[0].isalpha()), len(rest))
    cells, pairs = hexes(session, rest[:at]), [word for word in rest[at:] if word != ","]
    if len(pairs) % 2:
        raise Refusal("After the hexes, each key needs a value: put commons tank 0203 arrives 3")
    keys = {
        fold(key): things.value_of(key, value)
        for key, value in zip(pairs[::2], pairs[1::2], strict=True)
    }
    units = ({"side": side, "kind": kind, "at": cell} | keys for cell in cells)
    document = things.added(session.draft.document, UNITS, units)
    text = f"{side.title()} {kind.replace('_', ' ')} on {where(cells)}"
    if kind == "gun" and kind not in _own_kinds(session):
        document = things.with_key(document, ["kinds", kind], dict(_GUN))
        text += ". It is the campaign's gun; to change it: set kinds.gun.range 4"
    return apply(session, document, text, cells[-1], sound=True)


def _erase(session: EditSession, line: Tokens) -> Reply:
    if not (cells := hexes(session, line.arguments)):
        return take_brush(session, "erase")
    before = session.draft.document
    if (document := things.erased(before, cells)) is before:
        raise Refusal(f"Nothing stands on {where(cells)}. To clear the ground, paint it field.")
    top = things.on_hex(before, cells[0]) if len(cells) == 1 else None
    what = f"the {things.NOUNS[top[0]]}" if top else "what stood"
    return apply(session, document, f"erased {what} on {where(cells)}", cells[-1])


def _move(session: EditSession, line: Tokens) -> Reply:
    cells = [one_hex(session, word) for word in without_fillers(line.arguments)]
    if len(cells) != 2:
        raise Refusal("Name two hexes, as in: move 0203 0304")
    document, (start, end) = session.draft.document, cells
    key, number = thing_on(session, start, things.KEYS)
    item = document[key][number]
    at = [end if cell == start else cell for cell in things.hexes_of(item)] if key == EXITS else end
    moved = things.changed(document, key, number, item | {"at": at})
    return apply(session, moved, f"moved the {things.NOUNS[key]} to {end}", end, sound=True)


def _placed(session: EditSession, line: Tokens, example: str) -> tuple[str, list[str]]:
    """The hex that a line begins with, or else the cursor's, and the other words as typed."""
    words = line.rest.split()
    cell = one_hex(session, words.pop(0)) if words and words[0][0].isdigit() else session.cursor
    if not (cell and words):
        raise Refusal(f"Give a hex and more, as in: {example}")
    return cell, words


def _put_named(session: EditSession, key: str, item: Document, document: Document) -> Reply:
    """One that is on that hex already is changed."""
    if found := things.on_hex(document, item["at"], [key]):
        document = things.changed(document, *found, document[key][found[1]] | item)
    else:
        document = things.added(document, key, [item])
    text = f"{key.removesuffix('s')} {item['name']} on {item['at']}"
    return apply(session, document, text, item["at"], sound=True)


def _objective(session: EditSession, line: Tokens) -> Reply:
    cell, words = _placed(session, line, "objective 0703 Molinos 3")
    holder = {"holder": words.pop().lower()} if words[1:] and words[-1].lower() in SIDES else {}
    points = whole_number(words[-1]) if words[1:] else None
    name = " ".join(words if points is None else words[:-1]).strip("\"'")
    item = {"at": cell, "name": name, **holder, "points": 1 if points is None else points}
    return _put_named(session, OBJECTIVES, item, session.draft.document)


def _town(session: EditSession, line: Tokens) -> Reply:
    cell, words = _placed(session, line, "town 0703 Molinos")
    document = ground.painted(session.draft, TOWN, [cell])
    return _put_named(session, TOWNS, {"name": " ".join(words), "at": cell}, document)


def _exit(session: EditSession, line: Tokens) -> Reply:
    named, rest = split_at_hexes(line.arguments)
    if not named:
        raise Refusal("Name a side, its hexes and the points, as in: exit commons 1203 1204 2")
    side = resolve(named[0], SIDES, "side")
    if not rest:
        return take_brush(session, "exit", side)
    worth = whole_number(rest[-1]) if len(rest[-1]) < 3 and rest[-2:-1] not in ([], [","]) else None
    cells, document = hexes(session, rest if worth is None else rest[:-1]), session.draft.document
    alike = (
        n
        for n, item in enumerate(document.get(EXITS, []))
        if item.get("side") == side and "kind" not in item and worth in (None, item.get("points"))
    )
    if (number := next(alike, None)) is None:
        item = {"side": side, "at": cells, "points": 1 if worth is None else worth}
        document = things.added(document, EXITS, [item])
    else:
        item = document[EXITS][number]
        item = item | {"at": list(dict.fromkeys([*things.hexes_of(item), *cells]))}
        document = things.changed(document, EXITS, number, item)
    return apply(session, document, f"{side.title()} exit on {where(cells)}", cells[-1], True)


COMMANDS = (
    Command("size COLUMNS ROWS", "Makes the map larger or smaller: size 12 8", _size),
    Command(
        "paint TERRAIN HEXES",
        "paint forest 0305 0306, or a block: paint swamp 0101-0304",
        _paint,
        lambda session: TERRAINS.values(),
    ),
    Command("raise HEXES", "Lifts the ground by a level.", partial(_lift, "raise", 1)),
    Command("lower HEXES", "Sinks it by a level.", partial(_lift, "lower", -1)),
    Command(
        "road HEX HEX...", "Joins them by a paved road: road 0103 1203", partial(_line, "road")
    ),
    Command("track HEX HEX...", "Joins them by a dirt road.", partial(_line, "track")),
    Command(
        "river HEX HEX...",
        "Joins them by a river. A crossing gets a bridge.",
        partial(_line, "river"),
    ),
    Command("town HEX NAME", "Builds a town, and names it.", _town),
    Command(
        "put SIDE KIND HEXES",
        "put commons tank 0203; keys may follow: arrives 3",
        _put,
        lambda session: (f"{side} {kind}" for side in SIDES for kind in kinds(session)),
    ),
    Command("objective HEX NAME N", "objective 0703 Molinos 3; its holder may follow.", _objective),
    Command(
        "exit SIDE HEXES N",
        "exit commons 1203 1204 2, for 2 points a unit.",
        _exit,
        lambda session: SIDES,
    ),
    Command("move HEX HEX", "Moves a unit, or whatever else is there.", _move),
    Command("erase HEXES", "Removes the unit; if none, the objective, exit or name.", _erase),
)
