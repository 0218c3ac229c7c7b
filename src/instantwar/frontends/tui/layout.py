"""Where everything goes in a window of any size."""

from collections.abc import Sequence

from instantwar.core.text import Page, Prose
from instantwar.core.tones import Tone
from instantwar.frontends.tui import bars, table
from instantwar.frontends.tui.canvas import Canvas, Press, Target, centred
from instantwar.frontends.tui.menus import OpenMenu
from instantwar.frontends.tui.splash import draw_splash
from instantwar.frontends.tui.view import Reader, View
from instantwar.render.glyphs import Box, Paint, Row, fit, line_row, toned
from instantwar.render.pages import block_rows, wrap

NEEDED = (80, 23)
_SMALLEST = (72, 18)  # down to this the game goes on, with a little cut off
_LOG_ROWS, _MOST_LOG_ROWS = 3, 10  # with the prompt
_PANEL_ROWS = 19
_PANEL_HEAD = 3  # the rows of a panel that a menu must leave
_PAGE_COLUMNS = 80
_NOTICE_COLUMNS = 64
_PROSE_COLUMNS = 40  # the least that a sheet's paragraphs are wrapped to
_MENU_ROWS = 5  # the least that a menu below a sheet is cut to
_LESSON = Paint(Tone.INK, Tone.YELLOW_LAND, bold=True)


def draw(view: View) -> Canvas:
    canvas = Canvas(*view.size)
    flow, screen = view.flow, view.screen
    window = Box(0, 0, *view.size)
    if not flow.page:
        view.page_reader.close()
    if window.width < _SMALLEST[0] or window.height < _SMALLEST[1]:
        need = f"The window is {window.width}x{window.height}, and needs {NEEDED[0]}x{NEEDED[1]}."
        prompt = screen.scene.prompt if flow.console.asking else "The game goes on."
        _draw_notice(canvas, window._replace(height=window.height - 1), f"{need} {prompt}")
    elif screen.curtain and not flow.page and not flow.menu:
        _draw_curtain(canvas, view, window)
    else:
        held = view.menu.log_rows if view.menu else 0
        foot = bars.foot_rows(view, window.width - 2, max(_log_rows(view), held))
        view.log_rows = len(foot)
        body = Box(0, 1, window.width, window.height - 2 - len(foot))
        bars.draw_title(canvas, screen)
        canvas.fill(Box(1, body.bottom, window.width - 1, len(foot)), foot)
        _draw_body(canvas, view, body)
    bars.draw_console(canvas, view)
    return canvas


def _draw_curtain(canvas: Canvas, view: View, window: Box) -> None:
    """Only what both players may read: the public news, and the answer to a `save`."""
    scene = view.screen.scene
    news = list(scene.sheet.body) if scene.sheet else []
    answer = list(view.flow.log)[-view.flow.recent :] if view.flow.recent else []
    if all(message.text != scene.prompt for message in answer):
        news += [Prose(message.text, message.tone) for message in answer]
    rows = [*block_rows(news, _NOTICE_COLUMNS), []]
    _draw_notice(canvas, window, scene.prompt, rows, Press("enter"))


def _draw_notice(
    canvas: Canvas, box: Box, text: str, above: Sequence[Row] = (), target: Target | None = None
) -> None:
    rows = [*above, *wrap(text, min(_NOTICE_COLUMNS, box.width), Tone.HEADING)]
    canvas.fill(box, target=target)
    canvas.fill(centred(box, max(map(len, rows)), len(rows)), rows, target)


def _log_rows(view: View) -> int:
    """The log gives up a row to make the map whole, and takes the rows that the map leaves."""
    width, height = view.size
    if view.flow.page and width < _PAGE_COLUMNS + 6:
        return 1
    left = height - 2 - view.viewport.whole[1]
    if height < 24 or left == _LOG_ROWS - 1:
        return _LOG_ROWS - 1
    return max(_LOG_ROWS, min(left, (height - 2 - _PANEL_ROWS) // 2 + 2, _MOST_LOG_ROWS))


def _draw_body(canvas: Canvas, view: View, body: Box) -> None:
    flow, menu, sheet = view.flow, view.menu, view.sheet
    side = view.viewport.picture.panel_width + 2
    framed = body.width >= _PAGE_COLUMNS + 6
    whole = body
    if (flow.page and not framed) or sheet:
        body = _draw_lesson(canvas, view, body)
    board = body
    if view.screen.curtain or (flow.page and not framed):
        canvas.fill(body)
    elif sheet:
        _draw_sheet(canvas, view, body, sheet, None if flow.menu else menu, side)
    else:
        board = _draw_table(canvas, view, body, None if flow.page else menu, side)
    if flow.page:
        _draw_page(canvas, view, body, flow.page, framed)
    elif menu and flow.menu and (sheet or view.screen.curtain):
        menu.draw_framed(canvas, centred(body, *_menu_size(menu, body)))
    if flow.splash:
        draw_splash(canvas, board, whole, flow.splash)


def _draw_lesson(canvas: Canvas, view: View, box: Box) -> Box:
    """Put the lesson at the foot of a box, and return what is left of the box."""
    if not view.screen.lesson:
        return box
    lines = wrap(view.screen.lesson, box.width - 4)
    rows = [[(char, _LESSON) for char, _ in fit(toned(" | ") + line, box.width)] for line in lines]
    canvas.fill(Box(box.x, box.bottom - len(rows), box.width, len(rows)), rows)
    return box._replace(height=box.height - len(rows))


def _draw_table(canvas: Canvas, view: View, body: Box, menu: OpenMenu | None, side: int) -> Box:
    """The map and the panel, and the box that the map got.

    A menu goes beside the board if it can, and else on a quiet corner.
    """
    beside = False
    if menu:
        depth = menu.height(0)
        room = max(side, body.width - view.viewport.whole[0])
        beside = menu.width <= room and depth <= body.height - _PANEL_HEAD
        side = max(side, menu.width) if beside else side
    panel = Box(body.right - side, body.y, side, body.height)
    board = _draw_lesson(canvas, view, body._replace(width=body.width - side))
    table.draw_map(canvas, view, board)
    if menu and beside:
        panel = panel._replace(height=panel.height - depth)
        menu.draw(canvas, Box(panel.x, panel.bottom, side, depth))
    table.draw_panel(canvas, view, panel, table.draw_notes(canvas, view, board, panel))
    if menu and not beside:
        menu.draw_framed(canvas, _menu_corner(view, menu, board, body))
    return board


def _menu_size(menu: OpenMenu, within: Box) -> tuple[int, int]:
    """The size of a menu in its frame: one column, unless more make it whole."""
    width = menu.width
    while menu.height(width) + 1 > within.height and width + menu.column_width + 2 <= within.width:
        width += menu.column_width
    return min(width + 2, within.width), min(menu.height(width) + 1, within.height)


def _menu_corner(view: View, menu: OpenMenu, board: Box, body: Box) -> Box:
    within = board if menu.width + 2 <= board.width else body
    width, height = _menu_size(menu, within)
    if height < menu.height(width - 2) + 1:
        within = body
        width, height = _menu_size(menu, within)
    corners = [
        Box(x, y, width, height)
        for y in (within.bottom - height, within.y)
        for x in (within.right - width, within.x)
    ]
    lit = [cell for cell, tone in view.screen.scene.lights.items() if tone is Tone.SELECTED]
    return min(corners, key=lambda corner: table.hidden(view, board, corner, lit))


def _draw_sheet(
    canvas: Canvas, view: View, body: Box, sheet: Page, menu: OpenMenu | None, side: int
) -> None:
    """A sheet covers the map. Its menu goes below it, or beside it in a shallow window."""
    room = body.width - max(_widest(sheet), _PROSE_COLUMNS) - 2
    rows = len(block_rows(sheet.body, body.width - side - 2)) + 2  # with the title and a gap
    if menu and menu.width <= room and rows + menu.height(0) > body.height:
        side = max(menu.width, min(side, room))
        depth = min(body.height, menu.height(0))
        table.draw_panel(
            canvas, view, Box(body.right - side, body.y + depth, side, body.height - depth)
        )
        menu.draw(canvas, Box(body.right - side, body.y, side, depth))
        body, menu = body._replace(width=body.width - side), None
    elif side <= room and not (menu and menu.width > body.width - side):
        table.draw_panel(canvas, view, Box(body.right - side, body.y, side, body.height))
        body = body._replace(width=body.width - side)
    _draw_text(canvas, body, sheet, view.sheet_reader, menu, None)


def _draw_page(canvas: Canvas, view: View, body: Box, page: Page, framed: bool) -> None:
    menu = view.menu
    closes = None if menu else Press("enter")
    if framed:
        width = min(
            body.width - 2, max(_PAGE_COLUMNS, _widest(page) + 2, menu.width if menu else 0)
        )
        rows = len(view.page_reader.rows(page, width - 2)) + 2 + (menu.height(0) if menu else 0)
        canvas.cover(body, closes)
        body = canvas.frame(centred(body, width + 2, rows + 2), closes)
    _draw_text(canvas, body, page, view.page_reader, menu, closes)


def _draw_text(
    canvas: Canvas,
    box: Box,
    page: Page,
    reader: Reader,
    menu: OpenMenu | None,
    click: Target | None,
) -> None:
    """A page under its title, with a menu below it."""
    rows = reader.rows(page, box.width - 2)
    canvas.fill(box, target=click)
    if menu:
        free = box.height - 1 - len(rows)
        depth = min(menu.height(0), max(free, min(menu.height(box.width), box.height // 2)))
        depth = max(depth, min(_MENU_ROWS, menu.height(box.width)))
        gap = int(free > depth)
        box = box._replace(height=min(box.height - depth, 1 + len(rows) + gap))
        menu.draw(canvas, Box(box.x, box.bottom, box.width, depth))
    reader.room = max(1, box.height - 1)
    reader.scroll(0)
    shown = [toned(page.title, Tone.HEADING), *rows[reader.top : reader.top + reader.room]]
    canvas.fill(Box(box.x + 1, box.y, box.width - 1, box.height), shown, click)
    if reader.overflows:
        last = min(len(rows), reader.top + reader.room)
        place = toned(f" {reader.top + 1}-{last} of {len(rows)} ", Tone.QUIET)
        turn = Press("pagedown" if last < len(rows) else "home")
        canvas.write(box.right - len(place), box.y, place, turn)


def _widest(page: Page) -> int:
    lines = (block for block in page.body if not isinstance(block, Prose))
    return max((len(line_row(line)) for line in lines), default=0)
