"""Changing a TOML file so that all which did not change stays as its author wrote it.

tomlkit gives the comments above a header to the table before it, so they would go wherever that
went. So the file is cut at its headers, and tomlkit edits the keys of one section at a time.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

import tomlkit

from instantwar.core.definition import Document
from instantwar.core.fields import Path
from instantwar.core.words import fold
from instantwar.scenarios.toml_text import strict_lines

_PIECE = re.compile(r".{1,78}$|.{1,76} (?=\S)|\S+ *")  # of a long line of prose
_LIKENESSES = (("side", "at", "turn", "taken"), ("side", "kind", "name"))  # in place, or moved


class _Section:
    def __init__(self, path: Path | None, above: str = "", header: str = "") -> None:
        self.path = path  # None for comments that head nothing
        self.above = above  # blank lines and comments
        self.header = header
        self.body = ""
        self._keys: tomlkit.TOMLDocument | None = None

    @property
    def keys(self) -> tomlkit.TOMLDocument:
        if self._keys is None:
            self._keys = tomlkit.parse(self.body)
        return self._keys

    def is_under(self, path: Path) -> bool:
        return self.path is not None and self.path[: len(path)] == path

    def __str__(self) -> str:
        body = self.body if self._keys is None else self._keys.as_string()
        return self.above + self.header + body


def rewrite(name: str, text: str, old: Document, new: Document) -> str:
    """`text`, which reads as `old`, changed to read as `new`. Their keys are folded."""
    file = _File(name, text)
    file.update((), old, new)
    return "".join(map(str, file.sections))


class _File:
    def __init__(self, name: str, text: str) -> None:
        self.sections, idle = [_Section(())], ""
        for line, path in strict_lines(name, text.removesuffix("\n")):
            if path == ():
                idle += f"{line}\n"
                continue
            if path is None:
                self.sections[-1].body += f"{idle}{line}\n"
            else:
                self.sections.append(_Section(path, idle, f"{line}\n"))
            idle = ""
        self.sections.append(_Section(None, idle))

    def update(self, path: Path, old: Document, new: Document) -> None:
        for key in old:
            if key not in new:
                self._remove((*path, key))
        for key, value in new.items():
            way, before = (*path, key), old.get(key)
            if before == value:
                continue
            if isinstance(value, dict) and isinstance(before, dict | None):
                self.update(way, before or {}, value)
            elif value and _is_tables(value):
                # A list that comes from a base is not in this file, and is written out whole.
                self._update_list(way, before if before and self._has(way) else [], value)
            else:
                self._drop_sections(way)
                self._set(way, value)

    def _update_list(self, path: Path, old: Sequence[Document], new: Sequence[Document]) -> None:
        if not old:
            self._remove(path)
        end, last = len(old), len(new)
        for was, now in [*_pairs(old, new, _LIKENESSES)[::-1], (-1, -1)]:  # so numbers stay true
            self._insert(path, end, new[now + 1 : last])
            for number in range(end - 1, was, -1):
                self._remove((*path, number))
            if was >= 0:
                self.update((*path, was), old[was], new[now])
            end, last = was, now

    def _insert(self, path: Path, before: int, items: Sequence[Document]) -> None:
        if not items:
            return
        if (inline := self._inline(path)) is not None:
            for item in reversed(items):
                inline.insert(before, _value(item))
            return
        places = list(self._places(path))
        earlier = list(self._places((*path, before - 1)))
        at = earlier[-1] + 1 if earlier else places[0] if places else len(self.sections) - 1
        for item in reversed(items):
            section = _Section(None, "\n", f"[[{_dotted(path)}]]\n")
            section.keys.update({key: _value(value, key) for key, value in item.items()})
            self.sections.insert(at, section)

    def _set(self, path: Path, value: object) -> None:
        section, rest = self._owner(path[:-1])
        in_list = any(isinstance(part, int) for part in path)
        if rest and not in_list and _spelling(section.keys, rest[0]) not in section.keys:
            section, rest = _Section(path[:-1], "\n", f"[{_dotted(path[:-1])}]\n"), ()
            self.sections.insert(1, section)
        table: Any = section.keys
        for part in rest:
            if isinstance(part, str) and _spelling(table, part) not in table:
                table[part] = tomlkit.inline_table()
            table = table[_spelling(table, part)]
        table[_spelling(table, path[-1])] = _value(value, path[-1])

    def _remove(self, path: Path) -> None:
        self._drop_sections(path)
        if self._inline(path) is not None:
            table = self._inline(path[:-1])
            del table[_spelling(table, path[-1])]

    def _drop_sections(self, path: Path) -> None:
        """A comment above one stays, as it may well speak of those that follow."""
        for at in self._places(path):
            above = self.sections[at].above
            self.sections[at] = _Section(None, above if above.strip() else "")

    def _has(self, path: Path) -> bool:
        return any(True for _ in self._places(path)) or self._inline(path) is not None

    def _places(self, path: Path) -> Iterator[int]:
        return (at for at, section in enumerate(self.sections) if section.is_under(path))

    def _owner(self, path: Path) -> tuple[_Section, Path]:
        """The deepest section on the way to a value, and the rest of the way."""
        found = {section.path: section for section in self.sections}
        depth = next(n for n in range(len(path), -1, -1) if path[:n] in found)
        return found[path[:depth]], path[depth:]

    def _inline(self, path: Path) -> Any:
        """What is written among a section's keys, or None. A section's own path gives them all."""
        section, rest = self._owner(path)
        found: Any = section.keys
        for part in rest:
            if isinstance(part, str) and _spelling(found, part) not in found:
                return None
            found = found[_spelling(found, part)]
        return found


def _pairs(
    old: Sequence[Document], new: Sequence[Document], likenesses: Sequence[Sequence[str]]
) -> list[tuple[int, int]]:
    """Which old item each new one is, so that a comment stays with its unit."""
    if not likenesses:
        return []
    before, after = ([repr([*map(it.get, likenesses[0])]) for it in items] for items in (old, new))
    pairs = []
    for tag, start, end, first, last in SequenceMatcher(None, before, after, False).get_opcodes():
        found = [(n, n) for n in range(end - start)]
        if tag != "equal":
            found = _pairs(old[start:end], new[first:last], likenesses[1:])
        pairs += [(start + was, first + now) for was, now in found]
    return pairs


def _spelling(table: Any, key: str | int) -> str | int:
    return key if isinstance(key, int) else next((k for k in table if fold(k) == key), key)


def _dotted(path: Path) -> str:
    return ".".join(tomlkit.key(str(part)).as_string() for part in path)


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _value(value: object, key: str | int = "") -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _value(item) for name, item in value.items()})
        return table
    if not (isinstance(value, str) and "\n" in value):
        return tomlkit.item(value)
    lines = [tomlkit.string(line).as_string()[1:-1] for line in value.split("\n")]
    if key == "briefing":
        lines = ["\\\n".join(_PIECE.findall(line)) for line in lines]
    return tomlkit.value('"""\n' + "\n".join(lines) + '"""')
