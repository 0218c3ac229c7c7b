"""Rows of characters with the tones that they are painted in. No colour is chosen yet."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from instantwar.core.text import Line
from instantwar.core.tones import Tone
from instantwar.core.words import printable

TEXT_TONES = frozenset({Tone.PLAIN, Tone.QUIET, Tone.HEADING, Tone.GOOD, Tone.BAD})
INK_TONES = frozenset({Tone.INK, Tone.BOLD_INK, Tone.NUMBER, Tone.GRID, Tone.MONOCHROME})


class Paint(NamedTuple):
    """The ink of one tone on the ground of another."""

    ink: Tone
    ground: Tone
    beside: Tone | None = None  # the ground across a slanted edge
    bold: bool = False
    underline: bool = False
    reverse: bool = False


# One column of the terminal. A wide character is followed by a glyph whose text is empty.
Glyph = tuple[str, Paint]
Row = Sequence[Glyph]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def inside(self) -> "Box":
        return Box(self.x + 1, self.y + 1, self.width - 2, self.height - 2)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def meets(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


@cache
def solid(tone: Tone, bold: bool = False) -> Paint:
    """A tone on its own ground. Ink alone lies on the panel's."""
    if tone in INK_TONES:
        text = Tone.QUIET if tone in (Tone.NUMBER, Tone.GRID) else Tone.PLAIN
        return Paint(text, text, bold=bold or tone is Tone.BOLD_INK)
    return Paint(tone, tone, bold=bold)


def columns(text: str) -> Sequence[str]:
    """What each column of the terminal holds when `text` is shown. Controls become `?`."""
    text = printable(text).replace("\n", " ")
    if text.isascii():
        return text
    from rich.cells import get_character_cell_size  # line mode seldom needs Rich at all

    shown: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        size = get_character_cell_size(char)
        if size:
            shown += (char, "")[:size]
        elif shown and unicodedata.combining(char):
            shown[-1 if shown[-1] else -2] += char
        # Whatever else has no width is left out, since terminals disagree on what it does.
    return shown


def width_of(text: str) -> int:
    return len(columns(text))


def painted(text: str, paint: Paint) -> list[Glyph]:
    return [(char, paint) for char in columns(text)]


def toned(text: str, tone: Tone = Tone.PLAIN, bold: bool = False) -> list[Glyph]:
    return painted(text, solid(tone, bold))


def line_row(text: Line) -> list[Glyph]:
    return [glyph for span in text for glyph in toned(span.text, span.tone)]


def cut(row: Row, start: int, stop: int) -> list[Glyph]:
    """Columns of a row. Half of a wide character becomes a space."""
    part = list(row[start:stop])
    if part and not part[0][0]:
        part[0] = (" ", part[0][1])
    if part and stop < len(row) and not row[stop][0]:
        part[-1] = (" ", part[-1][1])
    return part


def fit(row: Row, width: int, tone: Tone = Tone.PLAIN) -> list[Glyph]:
    """A row cut or padded to a width."""
    return cut(row, 0, max(0, width)) + [(" ", solid(tone))] * (width - len(row))


def lay(row: list[Glyph], x: int, glyphs: Row) -> None:
    """Write over a row from column `x`. What falls outside it is lost."""
    start, stop = max(0, x), min(len(row), x + len(glyphs))
    if start >= stop:
        return
    if start and not row[start][0]:
        row[start - 1] = (" ", row[start - 1][1])
    if stop < len(row) and not row[stop][0]:
        row[stop] = (" ", row[stop][1])
    row[start:stop] = cut(glyphs, start - x, stop - x)


def text_of(row: Row) -> str:
    return "".join(char for char, _ in row).rstrip()
