"""The map and the panel, with the enemy's deeds and the units out of view."""

from collections.abc import Sequence

from instantwar.core.board import HexBoard
from instantwar.core.tones import Tone
from instantwar.frontends.tui.canvas import Canvas, Look, OnMap, Press
from instantwar.frontends.tui.view import View
from instantwar.render.glyphs import Box, Glyph, Row, line_row, toned
from instantwar.render.pages import wrap

_SIDES = {
    "above": ("pageup", "^"),
    "left": ("home", "<"),
    "right": ("end", ">"),
    "below": ("pagedown", "v"),
}
_UNNEEDED = frozenset(" /\\_|.&~=:")  # what an arrow may cover
_SURE_LINES = 18  # of a panel, which nothing else may take


def draw_map(canvas: Canvas, view: View, box: Box) -> None:
    canvas.fill(box, view.viewport.rows(view.cursor), OnMap(box.x, box.y))
    if (at := view.viewport.box(view.cursor or "")) and view.viewport.area.holds(at.x, at.y):
        canvas.cursor = (box.x + at.x, box.y + at.y)


def draw_edges(canvas: Canvas, view: View, box: Box) -> None:
    """Arrows along each edge where the map goes on. A coloured one points at a unit or a flag."""
    viewport, scene = view.viewport, view.screen.scene
    if not isinstance(view.screen.board, HexBoard) and not viewport.picture.wraps:
        return  # such a board has no character to spare, and the panel says where it goes on
    area = viewport.area._replace(x=box.x + viewport.area.x, y=box.y + viewport.area.y)
    tones = {counter.cell: counter.tone for counter in scene.counters}
    tones |= {cell: flag.tone for cell, flag in scene.flags.items() if cell not in tones}
    cells = (*scene.lights, view.cursor or "", *tones)
    taken = [at for cell in cells if not viewport.side(cell) and (at := viewport.box(cell))]

    def put(side: str, x: int, y: int, tone: Tone) -> None:
        x, y = max(area.x, min(x, area.right - 1)), max(area.y, min(y, area.bottom - 1))
        y = {"above": max(box.y, area.y - 1), "below": area.bottom - 1}.get(side, y)
        edge = {"left": [area.x], "right": [area.right - 1]}.get(side, [x, x + 1, x - 1])
        for x in edge:
            needed = any(at.holds(x - box.x, y - box.y) for at in taken)
            if canvas.rows[y][x][0] in _UNNEEDED and not needed:
                key, arrow = _SIDES[side]
                canvas.write(x, y, toned(arrow, tone, bold=True), Press(key))
                return

    for cell, tone in tones.items():
        if (side := viewport.side(cell)) and (at := viewport.box(cell)):
            put(side, box.x + at.x, box.y + at.y, tone)
    for side in viewport.goes_on():
        for part in (3,) if viewport.picture.wraps else (1, 3, 5):
            x, y = area.x + area.width * part // 18 * 3, area.y + area.height * part // 6
            put(side, x, y, Tone.TITLE)


def draw_panel(
    canvas: Canvas, view: View, box: Box, above: Sequence[Row], board: Box | None
) -> None:
    rows = [*above, *map(line_row, view.screen.scene.panel)]
    if len(rows) > box.height > 1 and not rows[box.height - 2]:
        del rows[box.height - 1 :]  # a heading with nothing under it
    cut_off = board and view.viewport.whole[0] > board.width
    # Without colour, only a rule keeps such a map from running into the panel.
    canvas.fill(box, [toned("|" if cut_off else "", Tone.QUIET)] * box.height)
    canvas.fill(Box(box.x + 1, box.y, box.width - 1, box.height), rows)
    if board:
        spare = box.height - max(len(above), min(len(rows), _SURE_LINES))
        _draw_unseen(canvas, view, Box(box.x + 1, box.bottom - spare, box.width - 1, spare))


def _draw_unseen(canvas: Canvas, view: View, box: Box) -> None:
    """At the foot of the panel, what lies beyond each side of the window. A click goes there."""
    screen, viewport = view.screen, view.viewport
    if box.height < 1:
        return
    if not isinstance(screen.board, HexBoard):
        _draw_arrows(canvas, view, box._replace(y=box.bottom - 1, height=1))
        return
    counters = sorted(screen.scene.counters, key=lambda counter: counter.label)
    placed = [(viewport.side(counter.cell), counter) for counter in counters]
    groups = {side: [counter for at, counter in placed if at == side] for side in _SIDES}
    groups = {side: group for side, group in groups.items() if group}
    if len(groups) > box.height:
        groups = {"beyond": [counter for side, counter in placed if side]}
    for y, (side, group) in enumerate(groups.items(), box.bottom - len(groups)):
        x = box.x + len(side) + 1
        room = box.right - x
        shown = group if 3 * len(group) <= room else group[: (room - len(f" +{len(group)}")) // 3]
        canvas.fill(
            Box(box.x, y, box.width, 1), [toned(side + ":", Tone.QUIET)], Look(group[-1].cell)
        )
        for counter in shown:
            canvas.write(x, y, toned(" ") + toned(counter.label, counter.tone), Look(counter.cell))
            x += 3
        if shown != group:
            canvas.write(x, y, toned(f" +{len(group) - len(shown)}", Tone.QUIET))


def _draw_arrows(canvas: Canvas, view: View, box: Box) -> None:
    """The ways in which a drawn board goes on."""
    arrows = [_SIDES[side] for side in view.viewport.goes_on()]
    if arrows:
        canvas.fill(box, [toned("more:", Tone.QUIET)])
    for number, (key, arrow) in enumerate(arrows):
        x = box.x + len("more:") + 2 * number
        canvas.write(x, box.y, toned(" " + arrow, Tone.QUIET), Press(key))


def draw_notes(canvas: Canvas, view: View, box: Box, panel: Box) -> list[list[Glyph]]:
    """T24: list the enemy's attacks from the top left of the map, if that hides nothing needed.

    They may lie on bare hexes, but not on a ruler, nor on any of a drawn board. Otherwise they are
    returned, to head the panel; on the world's map, only the newest.
    """
    screen = view.screen
    if not screen.notes or view.selected:
        return []
    fighting = [cell for note in screen.notes for cell in note.cells]
    fighting += [counter.cell for counter in screen.scene.counters]
    briefs = [note.brief for note in screen.notes]
    area = view.viewport.area
    left, top = box.x + area.x, box.y + area.y
    terrain = isinstance(screen.board, HexBoard)
    for texts in ([note.text for note in screen.notes], briefs):
        rows = [toned(f" {text} ", Tone.BAD) for text in texts]
        for x, y, bare in ((box.x, box.y, False), (left, top, terrain)):
            cover = Box(x, y, max(map(len, rows)), len(rows))
            fits = cover.right <= box.right and cover.bottom <= box.bottom
            if fits and (bare or canvas.is_blank(cover)) and not hidden(view, box, cover, fighting):
                canvas.fill(cover, rows)
                return []
    wrapped = [wrap(brief, panel.width - 2, Tone.BAD) for brief in briefs]
    while (
        view.viewport.picture.wraps and wrapped[1:] and sum(map(len, wrapped)) > panel.height // 2
    ):
        del wrapped[0]
    listed = [row for rows in wrapped for row in rows]
    # What even the panel has no room for goes on the map after all, in columns.
    rest, listed = listed[panel.height :], listed[: panel.height]
    depth = box.bottom - top
    for number, start in enumerate(range(0, len(rest), depth)):
        column = [toned(" ") + row for row in rest[start : start + depth]]
        canvas.fill(Box(left + number * panel.width, top, panel.width, len(column)), column)
    return [*listed, toned("more: report" if len(wrapped) < len(briefs) else "", Tone.QUIET)]


def hidden(view: View, box: Box, cover: Box, cells: Sequence[str]) -> int:
    """How many of some cells, and the cursor's, lie under a cover on the map in `box`."""
    cover = cover._replace(x=cover.x - box.x, y=cover.y - box.y)
    boxes = (view.viewport.box(cell) for cell in (*cells, view.flow.cursor or ""))
    return sum(found.meets(cover) for found in boxes if found)
