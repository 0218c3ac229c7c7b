"""What the terminal shows, and the fewest bytes that make it show the next frame."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from instantwar.core.tones import Tone
from instantwar.render.glyphs import Paint, Row, width_of
from instantwar.render.palettes import Colour, pen

_ATTRIBUTES = {"1": "22", "4": "24", "7": "27"}  # bold, underline and reverse, and what ends each
_FLICKER = 1000  # bytes; a longer frame may come in parts, so the cursor is hidden while it does
_NEAR = 4  # fewer unchanged cells than this are cheaper to write again than to jump


class _Style(NamedTuple):
    ink: str = "39"
    ground: str = "49"
    attributes: frozenset[str] = frozenset()


_Cell = tuple[str, _Style]
_Run = tuple[int, int, str]


class Shadow:
    def __init__(self, encoding: str = "utf-8", whole_rows: bool = False) -> None:
        self._encoding, self._whole_rows = encoding, whole_rows
        self._depth = ""
        self.forget()

    def forget(self) -> None:
        self._rows: dict[int, Row] = {}
        self._at: tuple[int, int] | None = None

    def frame(self, rows: Sequence[Row], depth: str, cursor: tuple[int, int]) -> str:
        """It leaves no colour open, in case the link drops, and the cursor where it is wanted."""
        if depth != self._depth:
            self.forget()
        first, self._depth = not self._rows, depth
        # A jump is shorter than a change of colour, so all the runs of one style go together.
        runs: dict[_Style, list[_Run]] = {}
        for y, row in enumerate(rows):
            if row != (old := self._rows.get(y, ())):
                known = [] if self._whole_rows else self._cells(old)
                for style, run in _runs(y, self._cells(row), known):
                    runs.setdefault(style, []).append(run)
                self._rows[y] = row
        out, now = [], _Style()
        while runs:
            style = min((len(_change(now, it)[0]), n, it) for n, it in enumerate(runs))[2]
            codes, now = _change(now, style)
            out.append(codes)
            for x, y, text in runs.pop(style):
                out.append(self._move(x, y) + text)
                # Terminals disagree on the width of other characters: never count on it.
                known_end = text.isascii() and x + len(text) < len(rows[y])
                self._at = (x + len(text), y) if known_end else None
        frame = "".join(out) + "\x1b[m" * (now != _Style()) + self._move(*cursor)
        self._at = cursor
        return f"\x1b[?25l\x1b[m{frame}\x1b[?25h" if first or len(frame) > _FLICKER else frame

    def _cells(self, row: Row) -> list[_Cell]:
        return [_cell(*glyph, self._depth, self._encoding) for glyph in row]

    def _move(self, x: int, y: int) -> str:
        """A vertical tab moves down, and unlike a line feed is never given a carriage return."""
        ways = [f"\x1b[{y + 1};{x + 1}H"]
        if self._at:
            across, down = x - self._at[0], y - self._at[1]
            along = "\b" * -across if -_NEAR < across < 0 else _steps(across, "DC")
            ways.append(("\v" * down if 0 < down < _NEAR else _steps(down, "AB")) + along)
        return min(ways, key=len)


def _steps(count: int, finals: str) -> str:
    return f"\x1b[{abs(count) if abs(count) > 1 else ''}{finals[count > 0]}" if count else ""


@lru_cache(maxsize=4096)
def _cell(char: str, paint: Paint, depth: str, encoding: str) -> _Cell:
    ink, ground, *flags = pen(paint, depth)
    if paint.ink is Tone.MONOCHROME and depth != "none":
        char = " "
    attributes = frozenset(code for code, on in zip(_ATTRIBUTES, flags, strict=True) if on)
    if char == " " and attributes <= {"1"}:  # the ink of a blank cannot be seen, and is not sent
        return char, _Style("", _code(ground, 40))
    if not char.isascii() and not char.encode(encoding, "ignore"):
        char = "?" * width_of(char)
    return char, _Style(_code(ink, 30), _code(ground, 40), attributes)


@cache
def _code(colour: Colour, base: int) -> str:
    if isinstance(colour, str):
        return ";".join(map(str, (base + 8, 2, *bytes.fromhex(colour[1:]))))
    if colour is None or colour < 16:
        return str(base + (9 if colour is None else colour % 8 + colour // 8 * 60))
    return f"{base + 8};5;{colour}"


def _runs(y: int, cells: list[_Cell], known: list[_Cell]) -> Iterator[tuple[_Style, _Run]]:
    """The cells of a row that differ from what is known, in runs of one style."""
    start, text, style = 0, "", _Style()
    for x, cell in enumerate(cells):
        if (x < len(known) and cell == known[x]) or not cell[0]:
            continue
        end = start + len(text)
        if text and text.isascii() and 0 <= x - end < _NEAR:
            more, shared = text, style
            for char, other in cells[end : x + 1]:
                if not (char and char.isascii() and (both := _serving(shared, other))):
                    break
                more, shared = more + char, both
            else:
                text, style = more, shared
                continue
        if text:
            yield style, (start, y, text)
        start, (text, style) = x, cell
    if text:
        yield style, (start, y, text)


def _serving(one: _Style, other: _Style) -> _Style | None:
    """A style that will do for two, if they are the same or one is a blank's on the same ground."""
    if one == other:
        return one
    inked, blank = (one, other) if one.ink else (other, one)
    return (
        inked
        if blank.ground == inked.ground and not blank.ink and inked.attributes <= {"1"}
        else None
    )


@lru_cache(maxsize=4096)
def _change(old: _Style, new: _Style) -> tuple[str, _Style]:
    """The shortest way from one style to another, and the style that the terminal then has."""
    if not new.ink:
        new = _Style(old.ink, new.ground, old.attributes & {"1"})
    codes = [_ATTRIBUTES[code] for code in sorted(old.attributes - new.attributes)]
    codes += sorted(new.attributes - old.attributes)
    codes += (now for was, now in ((old.ink, new.ink), (old.ground, new.ground)) if was != now)
    return (f"\x1b[{';'.join(codes)}m" if codes else ""), new
