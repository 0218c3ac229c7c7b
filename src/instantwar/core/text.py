"""Toned text: the lines of a panel, and pages such as the card, the score and the help."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from instantwar.core.tones import Tone

PAGE_WIDTH = 76  # what a page has in the narrowest window


class Span(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


# Shown as it is, and cut off if it is too long. The empty line is ().
Line = tuple[Span, ...]


class Prose(Struct, frozen=True):
    """A paragraph, wrapped to the window. `lead` hangs to the left of its first line."""

    text: str
    tone: Tone = Tone.PLAIN
    lead: str = ""


Block = Line | Prose


class Page(Struct, frozen=True):
    title: str
    body: tuple[Block, ...]
    from_end: bool = False  # it opens at its last line, as a log does


def line(text: str, tone: Tone = Tone.PLAIN) -> Line:
    return (Span(text, tone),)


def spread(left: str, right: str, width: int, tone: Tone = Tone.PLAIN) -> Line:
    """A line with text at both ends. Where both do not fit, the left is cut."""
    room = max(0, width - len(right) - bool(right))
    return line(left[:room].ljust(width - len(right)) + right, tone)


def table(rows: Iterable[Sequence[object]], align: str = "") -> list[Line]:
    """Rows in columns under a heading row. `align` has `<` or `>` for each column, or is short."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    sides = align.ljust(len(widths), "<")
    return [
        line(
            "  ".join(f"{cell:{sides[i]}{widths[i]}}" for i, cell in enumerate(row)).rstrip(),
            Tone.PLAIN if number else Tone.QUIET,
        )
        for number, row in enumerate(cells)
    ]


def plain(text: Line) -> str:
    return "".join(span.text for span in text)
