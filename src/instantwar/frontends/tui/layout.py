"""Where everything goes in a window of any size. What scrolls is fitted to its place here."""

import re
from dataclasses import dataclass, field

from instantwar.core.text import Page, Prose
from instantwar.frontends.tui import bars, map_pane
from instantwar.frontends.tui.canvas import centred
from instantwar.frontends.tui.layers import Reader
from instantwar.frontends.tui.menus import OpenMenu
from instantwar.frontends.tui.view import View
from instantwar.render.glyphs import Box, Glyph, line_row
from instantwar.render.pages import block_rows, wrap

_SMALLEST = (72, 18)  # down to this the game goes on, with a little cut off
_LOG_ROWS, _MOST_LOG_ROWS = 3, 10  # with the prompt
_PANEL_ROWS = 19
_PANEL_HEAD = 3  # the rows of a panel that a menu must leave
_PAGE_COLUMNS = 80
_PROSE_COLUMNS = 40  # the least that a sheet's paragraphs are wrapped to
_LEAST_MAP_ROWS = 14  # above a sheet
_SHEET_ROWS = 16  # below a map, so that the map stays still as the sheet changes
_LESSON_ROWS = 6  # kept free where the window allows, so that the map stays still as lessons change
_ORDER = re.compile(r"(?<=: )[a-z][a-z0-9 ]{,24}(?=[.;]|$)")  # in a lesson: "type: move t1 0603"
_NO_BREAK = "\N{NO-BREAK SPACE}"
_MENU_ROWS = 5  # the least that a menu below a sheet is cut to


@dataclass
class Layout:
    """The box of each part that is shown."""

    body: Box  # between the title bar and the foot
    foot: list[list[Glyph]]
    lesson: list[list[Glyph]] = field(default_factory=list)  # at the bottom left of the body
    lesson_width: int = 0
    board: Box | None = None
    panel: Box | None = None
    sheet: Box | None = None
    frame: Box | None = None  # round the page
    page: Box | None = None
    menu: Box | None = None
    menu_framed: bool = False


def arrange(view: View) -> Layout | None:
    """None if the window is too small."""
    (width, height), menu, page, sheet = view.size, view.menu, view.page, view.sheet
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return None
    usual = max(_log_rows(view), menu.log_rows if menu else 0)
    most, pane = max(usual, height // 2) + 1, 0
    if sheet and not page:  # the log must not grow into it
        pane = len(block_rows(sheet.page.body, _PAGE_COLUMNS - 2)) + 2
        pane += menu.height(0) if menu and not view.flow.stack else 0
        most = min(most, max(_LOG_ROWS, menu.log_rows if menu else 0, height - 2 - pane))
    foot = bars.foot_rows(view, width - 2, min(usual, most), most)
    view.log_rows = len(foot)
    layout = Layout(Box(0, 1, width, height - 2 - len(foot)), foot)
    framed = width >= _PAGE_COLUMNS + 6
    covered = view.screen.curtain or (page and not framed)
    body = _place_lesson(layout, view, layout.body) if covered or sheet else layout.body
    beside = width - view.viewport.whole[0] - view.viewport.picture.panel_width - 2
    if sheet and not covered and beside >= max(_PAGE_COLUMNS - 2, _widest(sheet.page) + 2):
        _place_map_beside_sheet(layout, view, body, beside)
    elif sheet and not covered and pane and body.height - pane >= _LEAST_MAP_ROWS:
        pane = min(max(pane, _SHEET_ROWS), body.height - _LEAST_MAP_ROWS)
        _place_map_over_sheet(layout, view, body, pane)
    elif sheet and not covered:
        _place_sheet(layout, view, body, sheet, None if view.flow.stack else menu)
    elif not covered:
        _place_map(layout, view, body, None if page else menu)
    if page:
        _place_page(layout, body, page, menu, framed)
    elif menu and not layout.menu:
        layout.menu, layout.menu_framed = centred(body, *_menu_size(menu, body)), True
    if menu and layout.menu:
        menu.fit(layout.menu, layout.menu_framed)
    return layout


def _log_rows(view: View) -> int:
    """The log gives up a row to make the map whole, and takes the rows that the map leaves."""
    width, height = view.size
    if view.page and width < _PAGE_COLUMNS + 6:
        return 1
    columns = width - view.viewport.picture.panel_width - 6
    lesson, story = view.screen.lesson, view.screen.story
    told = _lesson_rows(lesson, columns) if lesson else wrap(story, columns) if story else []
    left = height - 2 - view.viewport.whole[1] - len(told)
    if height < 24 or left == _LOG_ROWS - 1:
        return _LOG_ROWS - 1
    return max(_LOG_ROWS, min(left, (height - 2 - _PANEL_ROWS) // 2 + 2, _MOST_LOG_ROWS))


def _lesson_rows(lesson: str, width: int) -> list[list[Glyph]]:
    """An order stays on one row, or a pupil would type only the half of it."""
    joined = _ORDER.sub(lambda order: order[0].replace(" ", _NO_BREAK), lesson)
    return [
        [(char.replace(_NO_BREAK, " "), paint) for char, paint in row]
        for row in wrap(joined, width)
    ]


def _place_lesson(layout: Layout, view: View, box: Box) -> Box:
    """Put the lesson at the foot of a box, and return what is left of the box."""
    if view.screen.lesson:
        layout.lesson = _lesson_rows(view.screen.lesson, box.width - 4)
        layout.lesson_width = box.width
    elif view.screen.story and not (view.page or view.sheet):  # the log has it too, and in full
        layout.lesson = wrap(view.screen.story, box.width - 4)[: box.height // 3]
        layout.lesson_width = box.width
    return box._replace(height=box.height - len(layout.lesson))


def _place_map(layout: Layout, view: View, body: Box, menu: OpenMenu | None) -> None:
    """A menu goes beside the board if it can, and else on a quiet corner."""
    side, depth = view.viewport.picture.panel_width + 2, 0
    room = max(side, body.width - view.viewport.whole[0])
    if view.viewport.picture.wraps and view.viewport.whole[0] > body.width:
        room = max(room, body.width // 3 + 2)  # such a map only scrolls a little more
    if menu and menu.width <= room and menu.height(0) <= body.height - _PANEL_HEAD:
        side, depth = max(side, menu.width), menu.height(0)
        layout.menu = Box(body.right - side, body.bottom - depth, side, depth)
    layout.panel = Box(body.right - side, body.y, side, body.height - depth)
    layout.board = board = _place_lesson(layout, view, body._replace(width=body.width - side))
    sure = view.size[1] - 2 - _MOST_LOG_ROWS - _LESSON_ROWS if view.screen.lesson else board.height
    view.fit_map(board.width, board.height, max(0, board.height - sure))
    if menu and not depth:
        layout.menu, layout.menu_framed = _menu_corner(view, menu, board, body), True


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
    return min(corners, key=lambda corner: map_pane.hidden(view, board, corner, view.selected))


def _place_map_beside_sheet(layout: Layout, view: View, body: Box, columns: int) -> None:
    assert view.sheet
    layout.board = body._replace(width=view.viewport.whole[0])
    box = body._replace(x=layout.board.right, width=columns)
    layout.panel = body._replace(x=box.right, width=body.right - box.right)
    view.fit_map(layout.board.width, body.height)
    layout.sheet = _place_text(layout, box, view.sheet, None if view.flow.stack else view.menu)


def _place_map_over_sheet(layout: Layout, view: View, body: Box, rows: int) -> None:
    """A tall window has room for both, with the panel beside them."""
    assert view.sheet
    side = view.viewport.picture.panel_width + 2
    width = body.width - side * (body.width - side >= _widest(view.sheet.page) + 2)
    layout.board = Box(0, body.y, body.width - side, body.height - rows)
    layout.panel = Box(body.right - side, body.y, side, body.height - rows * (width == body.width))
    view.fit_map(layout.board.width, layout.board.height)
    box = Box(0, layout.board.bottom, width, rows)
    layout.sheet = _place_text(layout, box, view.sheet, None if view.flow.stack else view.menu)


def _place_sheet(
    layout: Layout, view: View, body: Box, sheet: Reader, menu: OpenMenu | None
) -> None:
    """A sheet covers the map. Its menu goes below it, or beside it in a shallow window."""
    side = view.viewport.picture.panel_width + 2 if view.screen.scene.panel else 0
    room = body.width - max(_widest(sheet.page), _PROSE_COLUMNS) - 2
    rows = len(block_rows(sheet.page.body, body.width - side - 2)) + 2  # with the title and a gap
    depth = 0
    if menu and menu.width <= room and rows + menu.height(0) > body.height:
        side, depth = max(menu.width, min(side, room)), min(body.height, menu.height(0))
        layout.menu, menu = Box(body.right - side, body.y, side, depth), None
    if 0 < side <= room and not (menu and menu.width > body.width - side):
        layout.panel = Box(body.right - side, body.y + depth, side, body.height - depth)
        body = body._replace(width=body.width - side)
    layout.sheet = _place_text(layout, body, sheet, menu)


def _place_page(
    layout: Layout, body: Box, page: Reader, menu: OpenMenu | None, framed: bool
) -> None:
    if framed:
        widest = max(_PAGE_COLUMNS, _widest(page.page) + 2, menu.width if menu else 0)
        width = min(body.width - 2, widest)
        rows = page.wrap(width - 2) + 2 + (menu.height(0) if menu else 0)
        layout.frame = centred(body, width + 2, rows + 2)
        body = layout.frame.inside
    layout.page = _place_text(layout, body, page, menu)


def _place_text(layout: Layout, box: Box, reader: Reader, menu: OpenMenu | None) -> Box:
    """The box of a page under its title, with a menu below it."""
    rows = reader.wrap(box.width - 2)
    if menu:
        free = box.height - 1 - rows
        depth = min(menu.height(0), max(free, min(menu.height(box.width), box.height // 2)))
        depth = max(depth, min(_MENU_ROWS, menu.height(box.width)))
        box = box._replace(height=min(box.height - depth, 1 + rows + (free > depth)))
        layout.menu = Box(box.x, box.bottom, box.width, depth)
    reader.room = max(1, box.height - 1)
    reader.scroll(0)
    return box


def _widest(page: Page) -> int:
    lines = (block for block in page.body if not isinstance(block, Prose))
    return max((len(line_row(line)) for line in lines), default=0)
