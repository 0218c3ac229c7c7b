"""What the player is looking at: the console's screen, and where each part of it is scrolled."""

from typing import Literal

from instantwar.console.reply import Screen
from instantwar.core.tones import Tone
from instantwar.frontends.tui.flow import Flow
from instantwar.frontends.tui.keys import Mode
from instantwar.frontends.tui.layers import Layer, Reader
from instantwar.frontends.tui.line_editor import LineEditor
from instantwar.frontends.tui.menus import OpenMenu
from instantwar.render.viewport import Viewport, picture_of

_LARGEST = (500, 200)  # of the drawn area, whatever size a terminal claims


class View:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.editor = LineEditor()
        self.size = (80, 24)
        self.terminal: tuple[int, int] | None = None  # its whole size
        self.log_rows = 0  # with the prompt
        self.selected: list[str] = []
        self.parked = False  # the scene's own layer is put aside, to show the map
        self._own = Layer(None, None)  # the scene's sheet and menu, which lie under the stack
        self._asked: object = None
        self._screen: Screen | None = None
        self._viewport: Viewport | None = None
        self._home: object = None
        self._turn: object = None
        self._opened: object = None  # the last turn of the player's
        self._framing: Literal["turn", "window"] | None = None  # why the army must be framed anew

    def resize(self, columns: int, rows: int) -> None:
        self.terminal = (columns, rows)
        self.size = (min(columns, _LARGEST[0]), min(rows, _LARGEST[1]))
        self.flow.console.resize(*self.size)
        self.flow.version += 1
        self._framing = self._framing or "window"

    def fit_map(self, width: int, height: int, reserved: int = 0) -> None:
        flow, viewport = self.flow, self.viewport
        resized, watched = viewport.size != (width, height), not viewport.side(flow.cursor or "")
        narrowed = viewport.size[0] != width
        viewport.resize(width, height, reserved)
        if self._framing and not flow.frame:
            self._frame_army()
        elif self.screen.scene.front and (flow.sights or resized):
            self._keep_front(narrowed)
        elif resized and watched and viewport.side(flow.cursor or ""):
            self.look_at(flow.cursor)
        viewport.follow(flow.sights)
        flow.sights.clear()
        self.viewport.picture.show(self.screen.scene, self.cursor)

    def _keep_front(self, anew: bool) -> None:
        """The map stays on its front, and moves only for a cell that must be seen."""
        flow, scene, viewport = self.flow, self.screen.scene, self.viewport
        needed = [*flow.sights, flow.cursor or ""]
        if anew or any(map(viewport.side, needed)):
            pointed = [cell for cell, tone in scene.lights.items() if tone is Tone.LESSON]
            near = needed[-1:] * len(needed) + needed + pointed
            viewport.frame(near, scene.front, [])
        flow.sights.clear()

    def _frame_army(self) -> None:
        """Show as much of the player's army as fits, and the cursor, which a new turn may move."""
        flow, scene, viewport = self.flow, self.screen.scene, self.viewport
        own, others = flow.console.armies()
        untouched = self._framing == "turn" and not flow.sights and not self.selected
        # A home that is a unit gives way to the army. A capital or a base does not.
        free = untouched and own and (scene.home is None or (scene.counters and scene.home in own))
        army, others = (scene.front, []) if scene.front else (own, [*others, *scene.lights])
        viewport.frame([] if free else [flow.cursor or ""], army, others)
        shown = [cell for cell in own if not viewport.side(cell)]
        if free and shown and flow.cursor not in shown:
            stop: str | None = None  # the first in Tab's order that is in view
            stops = (stop := flow.console.cycle(stop, 1) for _ in own)
            flow.cursor = next((cell for cell in stops if cell in shown), shown[0])
        self._framing = None
        flow.sights.clear()

    def look_at(self, cell: str | None) -> None:
        if cell:
            self.flow.cursor = cell
            self.flow.sights.append(cell)

    @property
    def cursor(self) -> str | None:
        return None if self.flow.frame else self.flow.cursor

    @property
    def screen(self) -> Screen:
        """The game as it is now. The console is asked only if something has changed."""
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
    def page(self) -> Reader | None:
        return self.flow.stack[-1].reader if self.flow.stack else None

    @property
    def sheet(self) -> Reader | None:
        return None if self.screen.curtain or self.parked else self._own.reader

    @property
    def menu(self) -> OpenMenu | None:
        """The menu that has the arrows."""
        flow, _ = self.flow, self.screen
        own = None if flow.busy or self.parked else self._own.menu
        return None if flow.console.asking else flow.stack[-1].menu if flow.stack else own

    @property
    def mode(self) -> Mode:
        modes = (
            (Mode.TYPING, self.editor.text),
            (Mode.MENU, self.menu),
            (Mode.PAGE, self.page),
            (Mode.CURTAIN, self.screen.curtain),
            (Mode.WATCHING, not self.screen.active),
            (Mode.PARKED, self.parked),
            (Mode.SELECTED, self.selected),
        )
        return next((mode for mode, holds in modes if holds), Mode.CHOOSING)

    @property
    def aiming(self) -> bool:
        """Whether there is a target for the mouse to point at."""
        return not (self.page or self.menu) and Tone.TARGET in self.screen.scene.lights.values()

    def _ask(self, typed: str) -> Screen:
        flow, old = self.flow, self._screen
        screen = flow.console.screen(flow.cursor, typed, flow.frame)
        if flow.cursor is None:
            self._opened = None  # another game, or another seat
        if old and self._viewport and screen.board is old.board:
            self._viewport.picture.forget(screen.repainted[len(old.repainted) :])
        if old is None or screen.board is not old.board or screen.zoom != old.zoom:
            self._viewport = Viewport(picture_of(screen.board, screen.zoom))
            self._framing = self._framing or "window"
        if place := self._new_place(screen):
            self.look_at(place)
            screen = flow.console.screen(flow.cursor, typed, flow.frame)
        if screen.active and not flow.busy and screen.turn != self._opened:
            self._opened, self._framing = screen.turn, "turn"
            flow.sights.clear()
        if screen.focus and (old is None or screen.focus != old.focus):
            self.look_at(screen.focus)
        if self._own.content != (screen.scene.sheet, screen.scene.menu):
            self._own, self.parked = Layer(screen.scene.sheet, screen.scene.menu, self._own), False
        self.editor.use_history(screen.audience)
        selected = [cell for cell, tone in screen.scene.lights.items() if tone is Tone.SELECTED]
        if selected != self.selected:
            self.selected = selected
            flow.sights[:0] = selected
        return screen

    def _new_place(self, screen: Screen) -> str | None:
        """Where the cursor must go: to a new home, or the same in a new turn, or onto the board."""
        scene, cells = screen.scene, screen.board.cells
        lost = self.flow.cursor not in cells
        self._turn = screen.turn or self._turn
        if scene.home in cells and (lost or self._home != (scene.home, self._turn)):
            self._home = (scene.home, self._turn)
            return scene.home
        return (self.flow.console.cycle(None, 1) or next(iter(cells))) if lost else None
