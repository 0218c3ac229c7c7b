"""Reading a scenario as people write it: forgiving of spelling, and collecting every error.

A reader asks for each key that it knows. A wrong value is recorded and a stand-in returned, so one
pass finds all of a file's faults; `failed` tells a stand-in from a value. A key that nobody asked
for is an error too.
"""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from instantwar.core.errors import BadFile, Refusal
from instantwar.core.options import Option
from instantwar.core.words import fold, listing, printable, quoted, suggestion, whole_number

# The way to a value: ("units", 2, "kind"). After a text's key, a number is one of its lines.
Path = tuple[str | int, ...]

_MOST_PROBLEMS = 100
_CONTAINERS: dict[type, str] = {dict: "a table", list: "a list"}
_FLAGS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class Row(NamedTuple):
    """A line of a map that is not blank."""

    text: str
    number: int  # for `Fields.fault`


class Origin(NamedTuple):
    """The other file from which a value was taken."""

    findings: "Findings"
    depth: int  # how many first steps of the way to it are not in that file


class Findings:
    """What has been learnt of one file: its faults, its warnings and its options."""

    def __init__(self, name: str, lines: Mapping[Path, int]) -> None:
        self.name = name
        self.lines = lines
        self.origins: dict[Path, Origin] = {}
        self.errors: list[str] = []
        self.faulty: set[Path] = set()  # each value with an error, and each table round it
        self.warnings: list[str] = []
        self.options: dict[Option, str] = {}
        self.tables: list[Fields] = []

    def describe(self, path: Path, message: str) -> str:
        for length in range(1, len(path) + 1):
            if origin := self.origins.get(path[:length]):
                return origin.findings.describe(path[origin.depth :], message)
        known = (path[:length] for length in range(len(path), 0, -1))
        line = next((self.lines[part] for part in known if part in self.lines), None)
        if path and isinstance(path[-1], int) and path[:-1] in self.lines:
            path = path[:-1]
        field = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p[:40]}" for p in path)
        where = [self.name, f"line {line}" if line else "", field.removeprefix(".")]
        return printable(f"{', '.join(filter(None, where))}: {message}")


class Fields:
    """One table of a scenario. A getter with no default requires its key."""

    def __init__(self, data: Mapping[str, object], findings: Findings, path: Path = ()) -> None:
        self.findings = findings
        self._path = path
        self._data: dict[str, object] = {}
        self._asked: set[str] = set()
        self._missing: set[str] = set()
        self._tables: dict[str, Fields] = {}
        findings.tables.append(self)
        for written, value in data.items():
            if fold(written) in self._data:
                self.fault(fold(written), "This key is given twice, in two spellings.")
            self._data[fold(written)] = value

    @classmethod
    def of(cls, data: Mapping[str, object], name: str = "scenario") -> "Fields":
        """The fields of a scenario that has no lines to point to."""
        return cls(data, Findings(name, {}))

    def __contains__(self, key: str) -> bool:
        self._asked.add(key)
        return key in self._data

    def __iter__(self) -> Iterator[str]:
        """The keys that are present, for a table whose keys are names of the author's choosing."""
        self._asked.update(self._data)
        return iter(self._data)

    def fault(self, key: str, message: str, row: Row | None = None) -> None:
        """Record an error in a key, in one row of its text, or with "" in the table itself."""
        way = self._way(key, row)
        error = self.findings.describe(way, message)
        if key in self._missing or error in self.findings.errors:
            return
        self.findings.errors.append(error)
        self.findings.faulty.update(way[:length] for length in range(len(way) + 1))
        if len(self.findings.errors) >= _MOST_PROBLEMS:
            raise BadFile([*self.findings.errors, f"{self.findings.name}: and perhaps more."])

    def failed(self, key: str = "") -> bool:
        """Whether an error has been found in a key or below it; with "", anywhere in this table."""
        return self._way(key, None) in self.findings.faulty

    def warn(self, key: str, message: str) -> None:
        self.findings.warnings.append(self.findings.describe(self._way(key, None), message))

    def check(self) -> None:
        """Stop here if anything is wrong: for a reader that cannot go on with stand-ins."""
        if self.findings.errors:
            raise BadFile(self.findings.errors)

    def finish(self) -> None:
        """Once all is read: fault the keys that nobody asked for, and stop on any error."""
        for table in self.findings.tables:
            for key in table._data:
                if key not in table._asked:
                    table.fault(
                        key, "There is no such key." + suggestion(key, sorted(table._asked))
                    )
        self.check()

    def text(self, key: str, default: str | None = None, longest: int = 10_000) -> str:
        """Text, or a number as text. Control characters are refused."""
        return self._text(key, self._get(key, default), default, longest)

    def texts(self, key: str, most: int = 10_000, longest: int = 10_000) -> list[str]:
        """A list of texts, or one text with commas between them. Empty if it is absent."""
        value = self._get(key, [])
        items = value if isinstance(value, list) else self.text(key).split(",")
        if len(items) > most:
            self.fault(key, f"There are {len(items):,} of these, and the limit is {most:,}.")
            return []
        return [text for item in items if (text := self._text(key, item, None, longest))]

    def _text(self, key: str, value: object, default: str | None, longest: int) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        if not isinstance(value, str | int | float):
            return self._wrong(key, value, "text in quotes", default or "")
        text = str(value).replace("\t", " ").replace("\N{NO-BREAK SPACE}", " ").strip()
        if len(text) > longest:
            self.fault(key, f"This is longer than the limit of {longest:,} characters.")
        elif (shown := printable(joined := text.replace("\N{ZERO WIDTH JOINER}", ""))) != joined:
            at = next(n for n, char in enumerate(joined) if char != shown[n])
            place = f"U+{ord(joined[at]):04X}, after {quoted(joined[:at][-20:])}"
            self.fault(key, f"This holds a control character, {place}. Remove it.")
        else:
            return "\n".join(line.strip() for line in joined.split("\n"))
        return default or ""

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self._get(key, default)
        if key not in self._data:
            return low if default is None else default
        whole = int(value) if isinstance(value, float) and value.is_integer() else value
        number = whole_number(str(whole).strip()) if isinstance(whole, str | int) else None
        if number is None or not low <= number <= high:
            self._wrong(key, value, f"a whole number from {low:,} to {high:,}", "")
            return low if default is None else default
        return number

    def flag(self, key: str, default: bool = False) -> bool:
        word = self.text(key, str(default)).lower()
        if word not in _FLAGS:
            self._wrong(key, word, "true or false", "")
        return _FLAGS.get(word, default)

    def choice(self, key: str, allowed: Iterable[str], default: str | None = None) -> str:
        """One of `allowed`, in any spelling that `fold` mends; the first of them as a stand-in."""
        names, written = list(allowed), self.text(key, default)
        if fold(written) in names or (key not in self._data and default is not None):
            return fold(written)
        if not self.failed(key):
            wanted = listing(names, "or") if len(names) <= 12 else "a known name"
            advice = suggestion(fold(written), names)
            self.fault(key, f"Expected {wanted}, not {quoted(written)}.{advice}")
        return names[0]

    def rows(self, key: str, required: bool = True) -> list[Row]:
        """The lines of a map, stripped, without the blank ones."""
        value = self._get(key, None if required else "")
        if not isinstance(value, str):
            self._wrong(key, value, 'lines of text between """ marks', "")
            return []
        rows = [Row(" ".join(text.split()), n) for n, text in enumerate(value.split("\n"))]
        return [row for row in rows if row.text]

    def picture(self, key: str) -> list[str]:
        """The lines of an optional drawing, with the spaces that `rows` would squeeze."""
        drawn = self.rows(key, required=False)
        lines = str(self._data.get(key)).split("\n")
        span = lines[drawn[0].number : drawn[-1].number + 1] if drawn else []
        return [line.replace("\N{NO-BREAK SPACE}", " ").expandtabs().rstrip() for line in span]

    def table(self, key: str) -> "Fields":
        """A `[table]`; an empty one if it is absent."""
        if key not in self._tables:
            value = self._get(key, {})
            if not isinstance(value, dict):
                self._wrong(key, value, f"a table, headed [{key}]", "")
                value = {}
            self._tables[key] = Fields(value, self.findings, (*self._path, key))
        return self._tables[key]

    def tables(self, key: str, most: int) -> list["Fields"]:
        """The `[[tables]]` of one name. More than `most` of them stops the reading."""
        value = self._get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self._wrong(key, value, f"tables, each headed [[{key}]]", "")
            return []
        if len(value) > most:
            self.fault(key, f"There are {len(value):,} of these, and the limit is {most:,}.")
            self.check()
        return [Fields(item, self.findings, (*self._path, key, n)) for n, item in enumerate(value)]

    def options(self, options: Sequence[Option]) -> dict[str, str]:
        """The value of each option, from `[options]` or by default.

        The set-up screen, the card and the save all learn a game's options from this call. Call it
        again for options whose defaults depend on an earlier one.
        """
        table = self.table("options")
        for option in options:
            try:
                value = option.read(table.text(option.name, option.default))
            except Refusal as refusal:
                table.fault(option.name, str(refusal))
                value = option.default
            self.findings.options[option] = value
        return {option.name: self.findings.options[option] for option in options}

    def _way(self, key: str, row: Row | None) -> Path:
        return (*self._path, *([key] if key else []), *([row.number] if row else []))

    def _get(self, key: str, default: object) -> object:
        if key in self:
            return self._data[key]
        if default is None:
            near = difflib.get_close_matches(
                key, [name for name in self._data if name not in self._asked][:200], n=1, cutoff=0.7
            )
            self.fault(
                key,
                "This key is missing." + "".join(f" Is it {quoted(n)}, misspelt?" for n in near),
            )
            self._missing.add(key)
        return default

    def _wrong(self, key: str, value: object, wanted: str, stand_in: str) -> str:
        shown = _CONTAINERS.get(type(value)) or quoted(value)
        self.fault(key, f"Expected {wanted}, not {shown}.")
        return stand_in
