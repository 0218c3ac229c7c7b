"""A game's own drawing of its board, with the scene's stamps, grounds and lights on it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from instantwar.core.board import Drawing, Slot
from instantwar.core.scene import Scene, Stamp
from instantwar.core.text import plain
from instantwar.core.tones import Tone
from instantwar.render.glyphs import (
    INK_TONES,
    TEXT_TONES,
    Box,
    Glyph,
    Paint,
    Row,
    columns,
    lay,
    solid,
    toned,
    width_of,
)
from instantwar.render.picture import BRACKETS, SIGNS, Picture, changed, ground_light

_NO_GROUND = INK_TONES | TEXT_TONES
_HALO = 5  # columns on either side of a slot


class DrawnMap(Picture):
    stride = (6, 2)

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self._drawing = drawing
        self.width, self.height = len(drawing.rows[0]), len(drawing.rows)
        self.wraps, self.panel_width = drawing.wraps, drawing.panel_width
        self.halo = (_HALO, 2) if self.wraps else (0, 0)
        self.row_ruler = drawing.row_ruler
        self.column_ruler = toned(drawing.column_ruler, Tone.MARGIN)
        self._lights: dict[str, Tone] = {}
        self._grounds: dict[str, Tone] = {}
        self._stamps: dict[int, list[Stamp]] = {}
        self._cursor: str | None = None
        self._slots_on: dict[int, list[str]] = defaultdict(list)
        self._rows_of: dict[str | None, set[int]] = defaultdict(set)
        for cell, slot in drawing.slots.items():
            self._slots_on[slot.y].append(cell)
            self._rows_of[cell].add(slot.y)
        tones: dict[str | None, Counter[Tone]] = defaultdict(Counter)
        for y, owners in enumerate(drawing.owners):
            for (owner, tone), count in Counter(zip(owners, drawing.tones[y], strict=True)).items():
                self._rows_of[owner].add(y)
                if tone not in _NO_GROUND:
                    tones[owner][tone] += count
        # A cell's own ground is the one that most of it is drawn in.
        self._own = {owner: counts.most_common(1)[0][0] for owner, counts in tones.items()}
        self._paper = self._own.get(None, Tone.MARGIN)

    def cell_at(self, x: int, y: int) -> str | None:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self._drawing.owners[y][x] if inside else None

    def box(self, cell: str) -> Box | None:
        slot = self._drawing.slots.get(cell)
        return Box(slot.x - 1, slot.y, slot.width + 2, 1) if slot else None

    def splits_text(self, x: int, y: int) -> bool:
        return any(0 < (x - span.start) % self.width < len(span) for span in self._spans(y, True))

    def continued(self, y: int, other: int) -> list[int]:
        if not self.wraps:
            return []  # on a grid each piece is one row
        spans, owners = self._spans(y, False), self._drawing.owners
        more = {
            owners[other][(s.start + s.stop) // 2 % self.width] for s in self._spans(other, True)
        }
        ends = {owners[y][(s.start + s.stop) // 2 % self.width]: s.stop for s in spans}
        return [x for cell, x in ends.items() if cell in more]

    def _spans(self, y: int, stacks_only: bool) -> list[range]:
        stamps = [it for it in self._stamps.get(y, ()) if not stacks_only or _is_stack(it)]
        return [range(it.x, it.x + width_of(plain(it.text).rstrip())) for it in stamps]

    def ruler_row(self, cell: str) -> int:
        return self._drawing.slots[cell].y

    def step(self, cell: str, across: int, down: int) -> str:
        slots = self._drawing.slots
        costs = [
            (cost, other)
            for other, slot in slots.items()
            if (cost := self._cost(slots[cell], slot, across, down)) is not None
        ]
        return min(costs)[1] if costs else cell

    def _cost(self, start: Slot, end: Slot, across: int, down: int) -> float | None:
        """How far out of an arrow's way a slot lies, or None if it is not that way at all."""
        dx = end.x + end.width / 2 - start.x - start.width / 2
        if self.wraps:
            dx = (dx + self.width / 2) % self.width - self.width / 2
        dy = 2 * (end.y - start.y)  # a character is twice as tall as it is wide
        ahead, aside = (dx * across, abs(dy)) if across else (dy * down, abs(dx))
        return ahead + 2 * aside if ahead > 0 and aside <= 4 * ahead else None

    def _dress(self, scene: Scene, cursor: str | None) -> Iterable[int]:
        stamps: dict[int, list[Stamp]] = {}
        for stamp in scene.stamps:
            stamps.setdefault(stamp.y, []).append(stamp)
        rows = changed(self._stamps, stamps)
        for cell in changed(self._lights, scene.lights) + changed(self._grounds, scene.grounds):
            rows += self._rows_of[cell]
        if cursor != self._cursor:
            rows += (box.y for cell in (cursor, self._cursor) if cell and (box := self.box(cell)))
        self._lights, self._grounds = dict(scene.lights), dict(scene.grounds)
        self._stamps, self._cursor = stamps, cursor
        return rows

    def _draw(self, y: int) -> list[Glyph]:
        drawing = self._drawing
        looks = list(zip(drawing.tones[y], drawing.owners[y], strict=True))
        paints = {look: self._paint(*look, None) for look in set(looks)}
        row = [(char, paints[look]) for char, look in zip(drawing.rows[y], looks, strict=True)]
        self._light(row, y, looks)
        stamped: set[int] = set()
        for stamp in self._stamps.get(y, ()):
            chars = [(char, span.tone) for span in stamp.text for char in columns(span.text)]
            glyphs = []
            for x, (char, tone) in enumerate(chars, stamp.x):
                glyphs.append((char, _lying_on(tone, row[x % self.width][1].ground)))
                if char != " ":
                    stamped.add(x)
            self._lay(row, stamp.x, glyphs)
        for cell in sorted(self._slots_on[y], key=lambda cell: cell == self._cursor):
            self._mark(row, cell, stamped)
        return row

    def _light(self, row: list[Glyph], y: int, looks: list[tuple[Tone, str | None]]) -> None:
        """A light falls only near its slot, so that a wide area still shows whose it is."""
        for cell in (cell for near in (y - 1, y, y + 1) for cell in self._slots_on[near]):
            if light := ground_light(self._lights.get(cell)):
                slot = self._drawing.slots[cell]
                for column in range(slot.x - _HALO, slot.x + slot.width + _HALO):
                    tone, owner = looks[x := column % self.width]
                    if owner == cell:
                        row[x] = (row[x][0], self._paint(tone, cell, light))

    def _paint(self, tone: Tone, cell: str | None, light: Tone | None) -> Paint:
        own = self._own.get(cell, self._paper)
        ground = light or self._grounds.get(cell or "", own)
        return solid(ground) if tone is own else _lying_on(tone, ground)

    def _mark(self, row: list[Glyph], cell: str, stamped: set[int]) -> None:
        slot, light = self._drawing.slots[cell], self._lights.get(cell)
        left, right = slot.x - 1, slot.x + slot.width
        if light is Tone.SELECTED:
            inside = row[slot.x : right]
            self._lay(row, slot.x, [(char, solid(Tone.SELECTED)) for char, _ in inside])
        tone = Tone.CURSOR if cell == self._cursor else light
        if tone in BRACKETS:
            for x, char in zip((left, right), BRACKETS[tone], strict=True):
                self._lay(row, x, toned(char, tone, bold=True))
        elif tone in SIGNS:
            vacant = right - 1 not in stamped and row[(right - 1) % self.width][0] in (" ", ".")
            x = right - 1 if vacant else left if right in stamped else right
            self._lay(row, x, toned(SIGNS[tone], tone, bold=True))

    def _lay(self, row: list[Glyph], x: int, glyphs: Row) -> None:
        for turn in (-self.width, 0, self.width) if self.wraps else (0,):
            lay(row, x + turn, glyphs)


def _is_stack(stamp: Stamp) -> bool:
    counter = any(span.tone not in _NO_GROUND for span in stamp.text)
    return counter and not plain(stamp.text).isalpha()  # letters alone only name the owner


def _lying_on(tone: Tone, ground: Tone) -> Paint:
    if tone in _NO_GROUND:
        return Paint(tone if tone in INK_TONES else Tone.INK, ground)
    return solid(tone)
