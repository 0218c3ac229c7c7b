"""Changes to what stands on the map: units, objectives, exits and the names of towns."""

import re
from collections.abc import Callable, Iterable, Sequence

from instantwar.core.definition import Document
from instantwar.core.hexes import read_hex

UNITS, OBJECTIVES, EXITS, TOWNS = KEYS = ("units", "objectives", "exits", "towns")  # top first
NOUNS = {UNITS: "unit", OBJECTIVES: "objective", EXITS: "exit", TOWNS: "town's name"}

_TEXTS = ("at", "target", "name", "title", "place", "briefing", "next", "say", "taken", "dice")
_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,3})?")


def hexes_of(item: Document) -> list[str]:
    """Where a thing is. Only an exit has several hexes."""
    written = item.get("at", "")
    if not isinstance(written, list):
        written = re.split(r"(?<=[0-9]{3})[\s,]+", str(written))
    return [cell for word in written if (cell := read_hex(str(word)))]


def on_hex(document: Document, cell: str, keys: Sequence[str] = KEYS) -> tuple[str, int] | None:
    """The list and the place in it of the topmost thing on a hex."""
    for key in keys:
        found = [n for n, item in enumerate(document.get(key, [])) if cell in hexes_of(item)]
        if found:
            return key, found[-1]
    return None


def added(document: Document, key: str, items: Iterable[Document]) -> Document:
    return document | {key: [*document.get(key, []), *items]}


def changed(document: Document, key: str, number: int, item: Document | None) -> Document:
    items = list(document[key])
    items[number : number + 1] = [] if item is None else [item]
    return document | {key: items}


def erased(document: Document, cells: Iterable[str]) -> Document:
    """Without the topmost thing on each hex."""
    tops = {
        cell: key for key in KEYS[::-1] for it in document.get(key, []) for cell in hexes_of(it)
    }
    for cell in cells:
        if cell in tops and (found := on_hex(document, cell, [tops[cell]])):
            item = document[found[0]][found[1]]
            document = changed(document, *found, _kept(item, lambda other: other != cell))  # noqa: B023
    return document


def cropped(document: Document, is_on_map: Callable[[str], bool]) -> Document:
    lists = {key: [_kept(item, is_on_map) for item in document.get(key, [])] for key in KEYS}
    return document | {key: [item for item in items if item] for key, items in lists.items()}


def with_key(table: Document, way: Sequence[str], value: object) -> Document:
    """With a key set, or with None removed. `way` leads through the tables round it."""
    key, *rest = way
    if rest:
        inner = table.get(key)
        value = with_key(inner if isinstance(inner, dict) else {}, rest, value) or None
    if value is None:
        return {name: item for name, item in table.items() if name != key}
    return table | {key: value}


def value_of(key: str, text: str) -> object:
    """What a person would write in the file for a typed value."""
    if key in ("at", "target"):
        return read_hex(text) or text
    if key not in _TEXTS and (number := _NUMBER.fullmatch(text)):
        return float(text) if number[1] else int(text)
    is_flag = key not in _TEXTS and text.lower() in ("true", "false")
    return text.lower() == "true" if is_flag else text


def _kept(item: Document, keeps: Callable[[str], bool]) -> Document | None:
    cells = hexes_of(item)
    left = [cell for cell in cells if keeps(cell)]
    return item if left == cells else item | {"at": left} if left else None
