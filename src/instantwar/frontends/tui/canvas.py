"""One painting of the window: its rows, and what a click on each part of it means."""

from collections.abc import Iterable
from typing import NamedTuple

from instantwar.core.tones import Tone
from instantwar.render.glyphs import Box, Row, fit, lay, toned


class Press(NamedTuple):
    key: str


class Send(NamedTuple):
    line: str


class AskNext(NamedTuple):
    """End the turn or the phase, once the player has said yes."""


class Choose(NamedTuple):
    """A row of the open menu, or with `step` one arrow of its stepper."""

    row: int
    step: int = 0


class Look(NamedTuple):
    cell: str


class OnMap(NamedTuple):
    """The map, whose window starts here."""

    x: int
    y: int


Target = Press | Send | AskNext | Choose | Look | OnMap


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [fit((), width) for _ in range(height)]
        self.cursor = (3, height - 1)  # the terminal's own, where the player's attention is
        self._zones: list[tuple[Box, Target | None]] = []

    def write(self, x: int, y: int, row: Row, target: Target | None = None) -> None:
        if 0 <= y < self.height:
            lay(self.rows[y], x, row)
        if target is not None:
            self.cover(Box(x, y, len(row), 1), target)

    def fill(
        self,
        box: Box,
        rows: Iterable[Row] = (),
        target: Target | None = None,
        tone: Tone = Tone.PLAIN,
    ) -> None:
        """Cover a box, for the eye and for the mouse alike."""
        lines = iter(rows)
        for y in range(box.y, box.bottom):
            self.write(box.x, y, fit(next(lines, ()), box.width, tone))
        self.cover(box, target)

    def cover(self, box: Box, target: Target | None) -> None:
        """Take the clicks in a box, and leave it as it looks."""
        self._zones.append((box, target))

    def frame(self, box: Box, target: Target | None = None) -> Box:
        """Cover a box and rule a line round it. Returns the room inside."""
        edge = toned("+" + "-" * (box.width - 2) + "+", Tone.QUIET)
        side = toned("|" + " " * (box.width - 2) + "|", Tone.QUIET)
        self.fill(box, [edge, *[side] * (box.height - 2), edge], target)
        return box.inside

    def is_blank(self, box: Box) -> bool:
        rows = self.rows[box.y : box.bottom]
        return all(char == " " for row in rows for char, _ in row[box.x : box.right])

    def target(self, x: int, y: int) -> Target | None:
        return next((target for box, target in reversed(self._zones) if box.holds(x, y)), None)


def centred(within: Box, width: int, height: int) -> Box:
    width, height = min(width, within.width), min(height, within.height)
    x, y = (within.width - width) // 2, (within.height - height) // 2
    return Box(within.x + x, within.y + y, width, height)
