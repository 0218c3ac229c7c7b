"""Pages, menus and forms. They lie on one stack, whose top is shown and has the keys."""

import sys

from instantwar.core.scene import Menu
from instantwar.core.text import Page
from instantwar.frontends.tui.menus import OpenMenu
from instantwar.render.glyphs import Glyph
from instantwar.render.pages import block_rows


class Reader:
    """A page or sheet, wrapped and scrolled."""

    def __init__(self, page: Page, before: "Reader | None" = None) -> None:
        self.page = page
        same = before if before and before.page.title == page.title else None
        self.top: int = same.top if same else sys.maxsize if page.from_end else 0
        self.room = 1  # rows in view
        self.rows: list[list[Glyph]] = []
        self._width = 0

    @property
    def overflows(self) -> bool:
        return len(self.rows) > self.room

    def wrap(self, width: int) -> int:
        """Returns the number of rows."""
        if width != self._width:
            self._width, self.rows = width, block_rows(self.page.body, width)
        return len(self.rows)

    def scroll(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, len(self.rows) - self.room))


class Layer:
    """A page, a menu, or a page with a menu below it. It keeps the place that it had `before`."""

    def __init__(self, page: Page | None, menu: Menu | None, before: "Layer | None" = None) -> None:
        self.content = (page, menu)
        self.reader: Reader | None = (
            Reader(page, before.reader if before else None) if page else None
        )
        old: OpenMenu | None = before.menu if before else None
        self.menu: OpenMenu | None = OpenMenu(menu, old) if menu and menu.choices else None

    def renewed_by(self, menu: Menu | None) -> bool:
        """A form comes back changed after each step."""
        old = self.menu
        return bool(old and menu and (old.choice.live or old.menu.title == menu.title))
