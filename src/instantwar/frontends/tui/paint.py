"""Draws a view in its layout. Drawing changes nothing but the canvas."""

from collections.abc import Sequence

from instantwar.core.text import Prose
from instantwar.core.tones import Tone
from instantwar.frontends.tui import bars, map_pane
from instantwar.frontends.tui.canvas import Canvas, Press, Target, centred
from instantwar.frontends.tui.layers import Reader
from instantwar.frontends.tui.layout import Layout
from instantwar.frontends.tui.splash import draw_splash
from instantwar.frontends.tui.view import View
from instantwar.render.glyphs import Box, Paint, Row, fit, toned
from instantwar.render.pages import block_rows, wrap

_NOTICE_COLUMNS = 64
_LESSON = Paint(Tone.INK, Tone.YELLOW_LAND, bold=True)


def draw(view: View, layout: Layout | None) -> Canvas:
    canvas, flow, screen = Canvas(*view.size), view.flow, view.screen
    if layout is None:
        prompt = screen.scene.prompt if flow.console.asking else "The game goes on."
        _draw_notice(
            canvas, f"The window is {canvas.width}x{canvas.height}, and needs 80x23. {prompt}"
        )
    elif screen.curtain and not flow.stack:
        _draw_curtain(canvas, view)
    else:
        bars.draw_title(canvas, screen)
        canvas.fill(Box(1, layout.body.bottom, canvas.width - 1, len(layout.foot)), layout.foot)
        _draw_body(canvas, view, layout)
    bars.draw_console(canvas, view)
    return canvas


def _draw_curtain(canvas: Canvas, view: View) -> None:
    """Only what both players may read: the public news, and the answer to a `save`."""
    scene = view.screen.scene
    news = list(scene.sheet.body) if scene.sheet else []
    answer = list(view.flow.log)[-view.flow.recent :] if view.flow.recent else []
    if all(message.text != scene.prompt for message in answer):
        news += [Prose(message.text, message.tone) for message in answer]
    _draw_notice(canvas, scene.prompt, [*block_rows(news, _NOTICE_COLUMNS), []])


def _draw_notice(canvas: Canvas, text: str, above: Sequence[Row] = ()) -> None:
    rows = [*above, *wrap(text, min(_NOTICE_COLUMNS, canvas.width), Tone.HEADING)]
    window = Box(0, 0, canvas.width, canvas.height - 1)
    canvas.fill(centred(window, max(map(len, rows)), len(rows)), rows)


def _draw_body(canvas: Canvas, view: View, layout: Layout) -> None:
    body, menu, notes = layout.body, view.menu, []
    for y, line in enumerate(layout.lesson, body.bottom - len(layout.lesson)):
        row = fit(toned(" | ") + line, layout.lesson_width)
        canvas.write(0, y, [(char, _LESSON) for char, _ in row])
    if layout.board and layout.panel:
        map_pane.draw_map(canvas, view, layout.board)
        notes = map_pane.draw_notes(canvas, view, layout.board, layout.panel)
    if layout.panel:
        map_pane.draw_panel(canvas, view, layout.panel, notes, layout.board)
    if layout.board:
        map_pane.draw_edges(canvas, view, layout.board)
    if layout.sheet and view.sheet:
        _draw_text(canvas, layout.sheet, view.sheet, None)
    closes = None if menu else Press("enter")
    if layout.frame:
        canvas.cover(body, closes)
        canvas.frame(layout.frame, closes)
    if layout.page and view.page:
        _draw_text(canvas, layout.page, view.page, closes)
    if layout.menu and menu:
        if layout.menu_framed:
            canvas.frame(layout.menu)
        menu.draw(canvas)
    if view.flow.splash:
        draw_splash(
            canvas,
            layout.board or body._replace(height=body.height - len(layout.lesson)),
            body,
            view.flow.splash,
        )


def _draw_text(canvas: Canvas, box: Box, reader: Reader, click: Target | None) -> None:
    rows = reader.rows[reader.top : reader.top + reader.room]
    canvas.fill(box, target=click)
    title = toned(reader.page.title, Tone.HEADING)
    canvas.fill(Box(box.x + 1, box.y, box.width - 1, box.height), [title, *rows], click)
    canvas.cursor = (box.x, box.y)
    if reader.overflows:
        last = reader.top + len(rows)
        place = toned(f" {reader.top + 1}-{last} of {len(reader.rows)} ", Tone.QUIET)
        turn = Press("pagedown" if last < len(reader.rows) else "home")
        canvas.write(box.right - len(place), box.y, place, turn)
