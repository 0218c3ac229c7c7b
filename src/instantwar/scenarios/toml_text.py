"""TOML as people type it: small slips are mended, and each key's line is remembered."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from instantwar.core.definition import Document
from instantwar.core.errors import BadFile
from instantwar.core.fields import Path
from instantwar.core.words import fold, printable

_DEEPEST = 12
_TOO_DEEP = f"Lists and tables are nested more than {_DEEPEST} deep, which is the limit."
# Enough for the 5,000 units of the largest game, and few enough to be read in a moment.
_MOST_PARTS = 40_000
_TOO_MANY = (
    f"This is past the limit of {_MOST_PARTS:,} keys, tables and list items. "
    "A scenario has at most 500 counters, or 5,000 units in the world war."
)
_CURLY = re.compile("[\u2018\u2019\u201c\u201d\u201e]")
_LONG_CURLY = re.compile(_CURLY.pattern + "{3}")
_HEADER = re.compile(r"\s*(\[\[?)([\w\s.-]+)\]\]?\s*(#.*)?")
_KEY = re.compile(r"""\s*([\w."'-][\w."' \t-]*)=""")
# A text or a comment. The named groups match when a text goes on past this line.
_STRING = re.compile(
    r"\"{3}(?:[^\"\\]|\\.?|\"(?!\"\"))*+(?:\"{3,5}|(?P<open>))"
    r"|'{3}(?:.*?'{3,5}|(?P<open_raw>.*))"
    r"""|"(?:[^"\\]|\\.?)*+"?|'[^']*+'?|#.*"""
)
# Bare words that TOML refuses, though their meaning is plain: 0305, True.
_BARE = re.compile(
    rf"{_STRING.pattern}|(?P<equals>=\s*)(?P<word>0\d+|true|false|on|off)(?=\s*(?:[,}}#]|$))", re.I
)
_FLAG = re.compile('"(true|false)"')  # which TOML takes bare, so its quotes are no mending
_LONG_QUOTES = re.compile("\"\"\"|'''")
# What a paste from a web page brings unseen: soft hyphens, zero widths and marks of direction.
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.S)


def parse(name: str, text: str) -> tuple[Document, dict[Path, int]]:
    """A file's document, and the line on which each table, key and row of text stands."""
    source = _source(text)
    scan = _Scan(name)
    tidied = "\n".join(scan.take(number, line) for number, line in enumerate(source, 1))
    try:
        return plain_data(tomllib.loads(tidied)), scan.lines
    except tomllib.TOMLDecodeError as error:
        raise BadFile([printable(f"{name}, {_explain(str(error), source)}")]) from None
    except RecursionError:
        raise BadFile([f"{name}: {_TOO_DEEP}"]) from None
    except ValueError:
        raise BadFile([f"{name}: A number has too many digits."]) from None


def strict_lines(name: str, text: str) -> Iterator[tuple[str, Path | None]]:
    """The lines of a file that `parse` accepts, as strict TOML with their comments.

    Each comes with its table if it heads one, with () if it is blank or a comment, else with None.
    """
    scan = _Scan(name)
    for number, line in enumerate(_source(text), 1):
        in_text, tidied = scan.in_text, scan.take(number, line)
        if in_text or not tidied:
            yield (tidied, None) if in_text else (line, ())
        elif header := _HEADER.fullmatch(line):
            names = ".".join(fold(part) for part in header[2].split("."))
            yield line.replace(header[2], names, 1), scan.table
        else:
            yield line if _FLAG.sub(r"\1", tidied) == _FLAG.sub(r"\1", line) else tidied, None


def _source(text: str) -> list[str]:
    return _UNSEEN.sub("", text).replace("\N{NO-BREAK SPACE}", " ").split("\n")


def plain_data(document: Document) -> Document:
    """A document with only what a save can hold. Raises `RecursionError` if it is too deep."""

    def convert(value: object, depth: int) -> object:
        if depth > _DEEPEST:
            raise RecursionError
        if isinstance(value, dict):
            return {key: convert(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [convert(item, depth + 1) for item in value]
        if isinstance(value, int):
            return value if value.bit_length() < 64 else "a number that is too large"
        return value if isinstance(value, float) and math.isfinite(value) else str(value)

    return {key: convert(value, 1) for key, value in document.items()}


class _Scan:
    """Follows a file line by line, just closely enough to know which key each line belongs to."""

    def __init__(self, name: str) -> None:
        self.lines: dict[Path, int] = {}
        self._name = name
        self._counts: Counter[Path] = Counter()
        self.table: Path = ()
        self._key: Path = ()
        self._quotes = ""  # those of the text of several lines that is open
        self._row = 0
        self._parts = 0

    @property
    def in_text(self) -> bool:
        return bool(self._quotes)

    def take(self, number: int, line: str) -> str:
        if not self._quotes and line.lstrip()[:1] in ("", "#"):
            return ""
        code = _STRING.sub("", self._quotes + line)
        self._parts += (not self._quotes) + sum(map(code.count, ",{"))
        if self._parts > _MOST_PARTS:
            raise BadFile([f"{self._name}, line {number}: {_TOO_MANY}"])
        if code.count(".") > _DEEPEST and re.search(rf"(\.[^.=,]*+){{{_DEEPEST}}}", code):
            raise BadFile([f"{self._name}, line {number}: {_TOO_DEEP}"])
        if self._quotes:
            self._next_row(number)
            return self._mend(self._quotes + line)[3:]
        if header := _HEADER.fullmatch(line):
            return self._header(number, header[1], self._path(number, header[2]))
        if key := _KEY.match(line):
            self._key, self._row = (*self.table, *self._path(number, key[1])), 0
            self.lines.setdefault(self._key, number)
            if _LONG_QUOTES.match(rest := line[key.end() :].lstrip()) and rest[3:]:
                self._next_row(number)
        elif code.lstrip().startswith("{"):
            self._next_row(number)
        return self._mend(line)

    def _mend(self, line: str) -> str:
        """Quote the bare words, and note a text that is left open."""

        def mend(found: re.Match[str]) -> str:
            if found.lastgroup in ("open", "open_raw"):
                self._quotes = found[0][:3]
            return f'{found["equals"]}"{found["word"]}"' if found["word"] else found[0]

        self._quotes = ""
        return _BARE.sub(mend, line)

    def _next_row(self, number: int) -> None:
        if self._row < _MOST_PARTS:
            self.lines[(*self._key, self._row)] = number
        self._row += 1

    def _header(self, number: int, brackets: str, path: tuple[str, ...]) -> str:
        way: Path = ()
        for depth, part in enumerate(path, 1):
            way = (*way, part)
            if brackets == "[[" and depth == len(path):
                self._counts[way] += 1
            if self._counts[way]:  # a list of tables stands for its latest
                way = (*way, self._counts[way] - 1)
        self.table = way
        self.lines.setdefault(self.table, number)
        names = ".".join(f'"{part}"' for part in path)
        return brackets + names + "]" * len(brackets)

    def _path(self, number: int, dotted: str) -> tuple[str, ...]:
        if dotted.count(".") >= _DEEPEST:
            raise BadFile([f"{self._name}, line {number}: {_TOO_DEEP}"])
        return tuple(fold(part.strip().strip("\"'")) for part in dotted.split("."))


def _explain(error: str, source: list[str]) -> str:
    found = _POSITION.fullmatch(error)
    cause = found[1][:200] if found else error[:200]
    if found is None or found[2] is None:
        number, where = len(source), f"line {len(source)} (the end)"
    else:
        number, where = int(found[2]), f"line {found[2]}, column {found[3]}"
    line = source[number - 1]
    curly = (n for n, text in enumerate(source[:number], 1) if _LONG_CURLY.search(text))
    if earlier := next(curly, None):
        return f'line {earlier}: This line has curly quotes. Use straight ones: """.'
    if _CURLY.search(line):
        return f'{where}: This line has curly quotes. Use straight ones: ".'
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        return f"{where}: This key or table is given twice."
    if cause.startswith("Invalid statement"):
        return f"{where}: A line must be key = value, a [table], or a comment after #."
    if cause.startswith("Invalid value"):
        return f'{where}: A value is missing, or is text without quotes. Write it as "text".'
    if re.search(r"=\s*\d+\s*,\s*\d+", line):
        return f'{where}: A hex with a comma needs quotes, as in "03,05".'
    if "Unterminated" in cause or cause.startswith("Illegal character '\\n'"):
        return f"{where}: A text has no closing quotes."
    if "character" in cause and "\\x" in cause:
        return f"{where}: This holds a control character. Remove it."
    return f"{where}: {cause}."


def write(document: Document) -> str:
    """A document as a file to be edited by hand: a `[[table]]` for each unit, and maps in rows."""
    import tomli_w  # only `generate` needs it

    def text(table: Document) -> str:
        return tomli_w.dumps(table, multiline_strings=True)

    lists = {
        key: items
        for key, items in document.items()
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items)
    }
    parts = [text({key: value for key, value in document.items() if key not in lists})]
    parts += [
        f"[[{key}]]\n" + text({key: item}).removeprefix(f"[{key}]\n")
        for key, items in lists.items()
        for item in items
    ]
    return "\n".join(parts)
