"""Just enough XML: elements with their text and line. Nothing in a file can define an entity."""

import re
from collections.abc import Iterator
from pyexpat import ErrorString, ExpatError, ParserCreate

from instantwar.core.encoding import decode
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.words import fold, printable, quoted, whole_number

MAX_DEPTH = 20
MAX_ELEMENTS = 50_000
_MOST_NOTES = 100

_DECLARATION = re.compile(r"\A(\s*)<\?xml[^>\n]*\?>", re.IGNORECASE)


class Report:
    """The faults and warnings of a whole set of files."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def check(self) -> None:
        if self.errors:
            raise BadFile(self.errors)


class Element:
    """Like `Fields`, a getter records a fault and returns a stand-in, so that reading goes on."""

    def __init__(self, report: Report, file: str, line: int, tag: str) -> None:
        self.report = report
        self.file = file
        self.line = line
        self.tag = tag
        self.parts: list[str] = []
        self.children: list[Element] = []

    @property
    def text(self) -> str:
        return "".join(self.parts)

    def fault(self, message: str) -> None:
        self.report.errors.append(self._describe(message))
        if len(self.report.errors) >= _MOST_NOTES:
            self.report.check()

    def warn(self, message: str) -> None:
        if len(self.report.warnings) < _MOST_NOTES:
            self.report.warnings.append(self._describe(message))

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def listed(self, group: str, tag: str) -> list["Element"]:
        return [child for parent in self.all(group) for child in parent.all(tag)]

    def anywhere(self, tag: str) -> Iterator["Element"]:
        for child in self.children:
            yield from [child] if child.tag == tag else child.anywhere(tag)

    def word(self, tag: str, default: str | None = None) -> str:
        """The text of a child, on one line. Without a default the child is required."""
        found = self.all(tag)
        if not found and default is None:
            self.fault(f"This <{self.tag}> has no <{tag}>.")
        text = found[0].text if found else default or ""
        return printable(" ".join(text.replace("\N{ZERO WIDTH JOINER}", "").split()))

    def number(self, tag: str, low: int, high: int, default: int | None = None) -> int:
        written = self.word(tag, None if default is None else str(default))
        number = whole_number(re.sub(r"\.0+\Z", "", written))
        if number is not None and low <= number <= high:
            return number
        for child in self.all(tag)[:1]:
            wanted = f"a whole number from {low:,} to {high:,}"
            child.fault(f"Expected {wanted} in <{tag}>, not {quoted(written)}.")
        return low if default is None else default

    def _describe(self, message: str) -> str:
        return printable(f"{self.file}, line {self.line}: {message}")


def parse(report: Report, file: str, data: bytes) -> Element:
    """The root element of a file, or `BadFile`."""
    parser = ParserCreate()
    path = [Element(report, file, 1, "")]
    count = 0

    def start(tag: str, attributes: object) -> None:
        nonlocal count
        count += 1
        if len(path) > MAX_DEPTH:
            raise Refusal(f"Elements are nested deeper than the limit of {MAX_DEPTH}.")
        if count > MAX_ELEMENTS:
            raise Refusal(f"There are more elements than the limit of {MAX_ELEMENTS:,}.")
        element = Element(report, file, parser.CurrentLineNumber, fold(tag))
        path[-1].children.append(element)
        path.append(element)

    def doctype(name: str, system: str | None, public: str | None, internal: bool) -> None:
        if system or public or internal:
            raise Refusal("A DOCTYPE could define entities, which are never expanded. Remove it.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: path.pop()
    parser.CharacterDataHandler = lambda text: path[-1].parts.append(text)
    parser.StartDoctypeDeclHandler = doctype
    try:
        # Editors change a file's encoding, and leave its declaration as it was.
        parser.Parse(_DECLARATION.sub(r"\1", decode(data)), True)
    except ExpatError as error:
        where = f"line {error.lineno}, column {error.offset + 1}"
        fault = f"{file}, {where}: This is not sound XML: {ErrorString(error.code)}."
        raise BadFile([printable(fault)]) from None
    except Refusal as refusal:
        raise BadFile([printable(f"{file}, line {parser.CurrentLineNumber}: {refusal}")]) from None
    return path[0].children[0]
