"""A driver that sends only the cells that changed.

Textual repaints whole rows. This keeps a shadow of the screen and trims what Textual writes.
Any sequence that it does not know is passed on as it came.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from textual.drivers.linux_driver import LinuxDriver

from instantwar.render.glyphs import columns

_TOKENS = re.compile(r"\x1b\[([0-9;]*)([mH])|(\x1b\[\?[0-9;]*\$?[a-z])|([^\x00-\x1f]+)|(\n)|(.)")
_ATTRIBUTES = {"1": "22", "4": "24", "7": "27"}  # bold, underline and reverse, and what ends each
_NEAR = 4  # fewer unchanged cells than this are cheaper to write again than to jump


class _Style(NamedTuple):
    ink: str = "39"
    ground: str = "49"
    attributes: frozenset[str] = frozenset()


_Row = dict[int, tuple[str, _Style]]  # by column
_Run = tuple[int, int, str]


class Shadow:
    """What the terminal shows, as far as that is known."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._rows: dict[int, _Row] = {}
        self._at: tuple[int, int] | None = None
        self._style: _Style | None = None

    def trim(self, data: str) -> str:
        """Output with the same effect on the screen as `data`."""
        tokens = _TOKENS.findall(data)
        if tokens and all(mode for _, _, mode, *_ in tokens):
            return data
        try:
            writes = _writes(tokens)
        except ValueError:
            reset = "" if self._style is None else "\x1b[0m"
            self.forget()
            return reset + data
        # A jump is shorter than a change of colour, so all the runs of one style go together.
        runs: dict[_Style, list[_Run]] = {}
        for y, cells in writes.items():
            known = self._rows.setdefault(y, {})
            for style, run in _runs(y, cells, known):
                runs.setdefault(style, []).append(run)
            known.update(cells)
        out: list[str] = []
        for style in sorted(runs, key=lambda style: (style.ground, style.ink)):
            codes, self._style = _change(self._style, style)
            out.append(codes)
            for x, y, text in runs[style]:
                out.append(self._move(x, y) + text)
                # Terminals disagree on the width of other characters: never count on it.
                self._at = (x + len(text), y) if text.isascii() else None
        return "".join(out)

    def _move(self, x: int, y: int) -> str:
        if self._at is None or self._at[1] != y or self._at[0] > x:
            return f"\x1b[{y + 1};{x + 1}H"
        gap = x - self._at[0]
        return ("", "\x1b[C")[gap] if gap < 2 else f"\x1b[{gap}C"


def _runs(y: int, cells: _Row, known: _Row) -> Iterator[tuple[_Style, _Run]]:
    """The cells of a row that differ from what is known, in runs of one style."""
    start, text, style = 0, "", _Style()
    for x, cell in cells.items():
        if cell == known.get(x) or not cell[0]:
            continue
        end = start + len(text)
        if text and text.isascii() and 0 <= x - end < _NEAR:
            more, shared = text, style
            for at in range(end, x + 1):
                char, other = cells.get(at, ("", style))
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


def _writes(tokens: list[Any]) -> dict[int, _Row]:
    """The cells that a repaint writes, by row. Raises `ValueError` if it does anything else."""
    rows: dict[int, _Row] = {}
    x, y, style = 0, None, _Style()
    for numbers, final, _, text, newline, _ in tokens:
        if final == "m":
            style = _styled(style, numbers)
        elif final:
            y, x = (int(number) - 1 for number in numbers.split(";"))
        elif text and y is not None:
            # The ink of a blank cannot be seen, so it need not be sent.
            blank = style if style.attributes - {"1"} else _Style("", style.ground)
            row = rows.setdefault(y, {})
            for char in columns(text):
                row[x] = (char, blank if char == " " else style)
                x += 1
        elif newline and y is not None:
            x, y = 0, y + 1
        else:
            raise ValueError
    return rows


@lru_cache(maxsize=4096)
def _styled(style: _Style, numbers: str) -> _Style:
    codes = numbers.split(";")
    while codes:
        length = (5 if codes[1:2] == ["2"] else 3) if codes[0] in ("38", "48") else 1
        number, code, codes = int(codes[0] or 0), ";".join(codes[:length]), codes[length:]
        if number == 0:
            style = _Style()
        elif code in _ATTRIBUTES:
            style = style._replace(attributes=style.attributes | {code})
        elif number // 10 in (3, 9):
            style = style._replace(ink=code)
        elif number // 10 in (4, 10):
            style = style._replace(ground=code)
        else:
            raise ValueError
    return style


@lru_cache(maxsize=4096)
def _change(old: _Style | None, new: _Style) -> tuple[str, _Style]:
    """The shortest way from one style to another, and the style that the terminal then has."""
    codes = [] if old else ["0"]
    old = old or _Style()
    if not new.ink:
        new = _Style(old.ink, new.ground, old.attributes & {"1"})
    codes += (_ATTRIBUTES[code] for code in sorted(old.attributes - new.attributes))
    codes += sorted(new.attributes - old.attributes)
    codes += (now for was, now in ((old.ink, new.ink), (old.ground, new.ground)) if was != now)
    return (f"\x1b[{';'.join(codes)}m" if codes else ""), new


class DiffingDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        self.shadow = Shadow()
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        if trimmed := self.shadow.trim(data):
            super().write(trimmed)

    def stop_application_mode(self) -> None:
        super().write("\x1b[0m")
        super().stop_application_mode()
