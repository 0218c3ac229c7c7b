"""A board at one zoom with a scene on it, drawn a row at a time and only when asked for."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from instantwar.core.board import PANEL_WIDTH
from instantwar.core.scene import Scene
from instantwar.core.tones import Tone
from instantwar.render.glyphs import Box, Glyph, Row

K = TypeVar("K")

# Every light has a mark, so that it reads without colour: one on each side, or one alone.
BRACKETS = {Tone.TARGET: "!!", Tone.SELECTED: "><", Tone.CURSOR: "[]"}
SIGNS = {Tone.REACH: "+", Tone.DANGER: "*", Tone.TRAIL: "'", Tone.LOSS: "x", Tone.LESSON: "?"}
SIGNS |= dict.fromkeys((Tone.RISK, Tone.DEADLY), SIGNS[Tone.DANGER])


class Picture(ABC):
    width: int
    height: int
    stride: tuple[int, int]  # from one cell to the next, across and down
    wraps = False
    halo = (0, 0)  # how far round its box what stands in a cell may spread
    panel_width = PANEL_WIDTH
    column_ruler: Row = ()
    row_ruler: tuple[str, ...] = ()

    def __init__(self) -> None:
        self._rows: dict[int, Row] = {}

    def show(self, scene: Scene, cursor: str | None = None) -> None:
        """Lay a scene on the board in place of the last. Only the rows that differ are redrawn."""
        for y in self._dress(scene, cursor):
            self._rows.pop(y, None)

    def forget(self, cells: Sequence[str]) -> None:
        """The board itself has changed at these cells."""
        for y in self._forget(cells):
            self._rows.pop(y, None)

    def _forget(self, cells: Sequence[str]) -> Iterable[int]:
        """Drop what is known of some cells, and return the rows that they bear on."""
        return ()

    def row(self, y: int) -> Row:
        if y not in self._rows:
            self._rows[y] = self._draw(y)
        return self._rows[y]

    def splits_text(self, x: int, y: int) -> bool:
        """Whether an edge just before a column would cut through a stack."""
        return False

    def continued(self, y: int, other: int) -> list[int]:
        """The column after each label in a row whose cell has a stack in another row."""
        return []

    @abstractmethod
    def cell_at(self, x: int, y: int) -> str | None:
        """The cell that owns a character."""

    @abstractmethod
    def box(self, cell: str) -> Box | None:
        """Where a cell's counter and marks are, if the cell is on the board."""

    @abstractmethod
    def step(self, cell: str, across: int, down: int) -> str:
        """Where an arrow key leads from a cell. One of `across` and `down` is 1 or -1."""

    @abstractmethod
    def ruler_row(self, cell: str) -> int:
        """The row of the picture at which the ruler names this cell's row."""

    @abstractmethod
    def _dress(self, scene: Scene, cursor: str | None) -> Iterable[int]:
        """Remember a scene, and return the rows in which it differs from the last."""

    @abstractmethod
    def _draw(self, y: int) -> list[Glyph]: ...


def changed(old: Mapping[K, object], new: Mapping[K, object]) -> list[K]:
    return [key for key in old.keys() | new.keys() if old.get(key) != new.get(key)]


def ground_light(light: Tone | None) -> Tone | None:
    """The ground that a light gives its cell. The selection and the cursor give none."""
    return None if light in (Tone.SELECTED, Tone.CURSOR) else light
