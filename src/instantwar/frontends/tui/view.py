"""What the player is looking at: the console's screen, and where each part of it is scrolled."""

import sys

from instantwar.console.reply import Screen
from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.frontends.tui.editor import Editor
from instantwar.frontends.tui.flow import Flow
from instantwar.frontends.tui.menus import OpenMenu
from instantwar.render.glyphs import Glyph
from instantwar.render.pages import block_rows
from instantwar.render.viewport import Viewport, picture_of


class Reader:
    """A page or sheet, wrapped and scrolled."""

    def __init__(self) -> None:
        self.top = 0
        self.room = 1  # rows in view, as last drawn
        self._page: Page | None = None
        self._width = 0
        self._rows: list[list[Glyph]] = []

    @property
    def overflows(self) -> bool:
        return len(self._rows) > self.room

    def rows(self, page: Page, width: int) -> list[list[Glyph]]:
        if self._page is None or self._page.title != page.title:
            self.top = sys.maxsize if page.from_end else 0
        if (page, width) != (self._page, self._width):
            self._page, self._width, self._rows = page, width, block_rows(page.body, width)
        return self._rows

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, len(self._rows) - self.room))

    def close(self) -> None:
        self._page = None


class View:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.editor = Editor()
        self.page_reader, self.sheet_reader = Reader(), Reader()
        self.size = (80, 24)
        self.log_rows = 0  # with the prompt, as last drawn
        self.parked: object = None  # the scene's menu and sheet, while put aside to show the map
        self._asked: object = None
        self._screen: Screen | None = None
        self._viewport: Viewport | None = None
        self._menus: dict[bool, OpenMenu] = {}  # the console's own, and the scene's
        self._selected: list[str] = []
        self._home: object = None

    def resize(self, columns: int, rows: int) -> None:
        self.size = (columns, rows)
        self.flow.console.resize(columns, rows)
        self.flow.version += 1
        self.look_at(self.flow.cursor)

    def look_at(self, cell: str | None) -> None:
        if cell:
            self.flow.cursor = cell
            self.flow.sights.append(cell)

    def park(self) -> None:
        scene = self.screen.scene
        self.parked = (scene.menu, scene.sheet) if scene.menu or scene.sheet else None

    @property
    def screen(self) -> Screen:
        """The table as it is now. The console is asked only if something has changed."""
        flow = self.flow
        typed = "" if flow.busy else self.editor.text
        if self._screen is None or self._asked != (flow.version, flow.cursor, typed):
            self._screen = self._ask(typed)
            self._asked = (flow.version, flow.cursor, typed)
        return self._screen

    @property
    def viewport(self) -> Viewport:
        _ = self.screen  # which makes a new one for a new board or zoom
        assert self._viewport is not None
        return self._viewport

    @property
    def sheet(self) -> Page | None:
        frame, scene = self.flow.frame, self.screen.scene
        return (frame and frame.sheet) or (None if self.parked else scene.sheet)

    @property
    def menu(self) -> OpenMenu | None:
        """The menu that has the arrows."""
        flow = self.flow
        menu, own = flow.menu, True
        if menu is None:
            self._menus.pop(True, None)
            menu, own = self.screen.scene.menu, False
            if flow.page or flow.busy or self.parked:
                return None
        if menu is None or not menu.choices or flow.console.asking:
            return None
        if own not in self._menus or self._menus[own].menu != menu:
            self._menus[own] = OpenMenu(menu, self._menus.get(own))
        return self._menus[own]

    def _ask(self, typed: str) -> Screen:
        flow, old = self.flow, self._screen
        screen = flow.console.screen(flow.cursor, typed, flow.frame)
        if old is None or screen.board is not old.board or screen.zoom != old.zoom:
            self._viewport = Viewport(picture_of(screen.board, screen.zoom))
            self.look_at(flow.cursor)
        if place := self._new_place(screen):
            self.look_at(place)
            screen = flow.console.screen(flow.cursor, typed, flow.frame)
        if screen.focus and (old is None or screen.focus != old.focus):
            self.look_at(screen.focus)
        if screen.scene.menu is None:
            self._menus.pop(False, None)
        if self.parked != (screen.scene.menu, screen.scene.sheet):
            self.parked = None
        selected = [cell for cell, tone in screen.scene.lights.items() if tone is Tone.SELECTED]
        if selected != self._selected:
            self._selected = selected
            flow.sights[:0] = selected
        return screen

    def _new_place(self, screen: Screen) -> str | None:
        """Where the cursor must go: to a new home, or the same in a new turn, or onto the board."""
        scene, cells = screen.scene, screen.board.cells
        lost = self.flow.cursor not in cells
        if scene.home in cells and (lost or self._home != (scene.home, scene.headline[:1])):
            self._home = (scene.home, scene.headline[:1])
            return scene.home
        return (self.flow.console.cycle(None, 1) or next(iter(cells))) if lost else None
