"""What each key and click does. There are no modes: whatever prints goes to the console line."""

import re

from instantwar.core.tones import Tone
from instantwar.frontends.tui.canvas import Choose, Look, OnMap, Press, Send
from instantwar.frontends.tui.layout import draw
from instantwar.frontends.tui.menus import OpenMenu
from instantwar.frontends.tui.view import Reader, View

_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace", "shift+escape": "escape"}
_COMMANDS = {"f1": "help", "f2": "zoom", "f3": "danger", "f4": "undo"}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PAGING = {"pageup": (0, -1), "pagedown": (0, 1), "home": (-1, 0), "end": (1, 0)}
_TABS = {"tab": 1, "shift+tab": -1}
_HISTORY = {"ctrl+p": 1, "ctrl+n": -1}
_CANCELS = ("escape", "backspace")
_RIGHT_BUTTON = 3
_BURST = 0.02  # seconds; keys closer than this were sent together, and not in answer to anything


class Controls:
    def __init__(self, view: View) -> None:
        self._view, self._flow, self._editor = view, view.flow, view.editor
        self._console = view.flow.console
        # A choice that the computer's turn puts to the player is answered only by who has seen it.
        self._shown: tuple[object, float] = (None, 0.0)
        self._seen: object = None
        self._line_seen: object = None
        self._last_input = 0.0

    def shown(self, now: float) -> None:
        """Note that the screen has been painted."""
        choice = None if self._flow.busy else self._flow.choice
        if choice != self._shown[0]:
            self._shown = (choice, now)

    def notice(self, when: float) -> None:
        """Note the time at which the next key or click arrived."""
        if when > self._shown[1] and when - self._last_input > _BURST:
            self._seen = self._shown[0]
        self._last_input = when
        if not self._editor.text:
            self._line_seen = self._seen

    def type(self, char: str) -> None:
        self._interrupt()
        if not self._editor.text and char in self._view.screen.keys:
            self._send(self._view.screen.keys[char])
        elif not self._editor.text and char == " " and self._flow.page:
            self._page(0, 1)
        else:
            self._editor.insert(char)

    def paste(self, text: str) -> None:
        self._interrupt()
        *lines, rest = re.split(r"\r\n?|\n", text.lstrip("\ufeff"))
        for line in lines:
            self._editor.insert(line)
            self._submit()
        self._editor.insert(rest)

    def press(self, key: str) -> None:
        """A key that does not print."""
        editor = self._editor
        key = _ALIASES.get(key, key)
        spent = self._interrupt()
        if key in ("ctrl+c", "ctrl+q") or (key == "ctrl+d" and not editor.text):
            editor.edit("escape")
            self._flow.quit()
        elif key in _COMMANDS:
            self._send(_COMMANDS[key])
        elif key == "f5":
            self._toggle_menu()
        elif key in _HISTORY:
            editor.recall(_HISTORY[key])
        elif editor.text:
            self._press_typing(key)
        elif key == "ctrl+u":
            self._flow.waiting.clear()
        elif not spent:
            self._press_idle(key)

    def click(self, x: int, y: int, button: int) -> None:
        target = draw(self._view).target(x, y)
        if self._interrupt() and not isinstance(target, Press | Send):
            return
        if button == _RIGHT_BUTTON:
            self._cancel()
            return
        match target:
            case Press(key):
                self._editor.edit("escape")
                self.press(key)
            case Send(line):
                self._send(line)
            case Look(cell):
                self._view.look_at(cell)
            case Choose(row, step) if menu := self._view.menu:
                menu.row, menu.log_rows = row, self._view.log_rows if step else 0
                self._press_menu(menu, {-1: "left", 0: "enter", 1: "right"}[step])
            case OnMap(left, top) if found := self._view.viewport.cell_at(x - left, y - top):
                self._editor.edit("escape")
                self._view.look_at(found)
                self._pick()

    def hover(self, x: int, y: int) -> bool:
        """The cursor follows the mouse onto a target, so that its odds are seen before a click."""
        view = self._view
        lights = view.screen.scene.lights
        if Tone.TARGET not in lights.values() or self._flow.page or view.menu:
            return False
        cell = view.viewport.cell_at(x, y - 1)  # the map lies under the title bar
        if cell is None or cell == self._flow.cursor or lights.get(cell) is not Tone.TARGET:
            return False
        self._flow.cursor = cell
        return True

    def wheel(self, across: int, down: int) -> None:
        if reader := self._reader():
            reader.scroll(3 * down)
        elif menu := self._view.menu:
            menu.row = max(0, min(len(menu.menu.choices) - 1, menu.row + down))
        else:
            viewport = self._view.viewport
            stride = viewport.picture.stride
            viewport.scroll(4 * across * stride[0], 2 * down * stride[1])

    def _interrupt(self) -> bool:
        """Clear the splash and skip the frames. True if there was either to spend a key on."""
        flow = self._flow
        spent = bool(flow.splash or flow.frame)
        if flow.splash:
            flow.clear_splash()
        flow.skip()
        return spent

    def _press_typing(self, key: str) -> None:
        if key == "enter":
            self._submit()
        elif key in _TABS:
            self._editor.complete(self._console.complete, _TABS[key])
        elif key in ("up", "down"):
            self._editor.recall(-_ARROWS[key][1])
        elif key in ("pageup", "pagedown"):
            self._page(*_PAGING[key])
        else:
            self._editor.edit(key)

    def _press_idle(self, key: str) -> None:
        view, flow = self._view, self._flow
        screen, menu = view.screen, view.menu
        if key in screen.keys and not (flow.page or flow.menu or self._console.asking):
            self._send(screen.keys[key])
        elif screen.curtain:
            if key == "enter":
                self._send("")
        elif key in _CANCELS:
            self._cancel()
        elif key in _PAGING and (self._reader() or not menu):
            self._page(*_PAGING[key])
        elif menu:
            self._press_menu(menu, key)
        elif flow.page and key == "enter":
            flow.page = None
        elif key in _ARROWS and (reader := self._reader()):
            reader.scroll(_ARROWS[key][1])
        elif not flow.page:
            self._press_map(key)

    def _press_map(self, key: str) -> None:
        view, cursor = self._view, self._flow.cursor
        self._flow.answer = min(1, self._flow.answer)  # a long answer gives the map its rows back
        if key in _ARROWS and cursor:
            view.look_at(view.viewport.picture.step(cursor, *_ARROWS[key]))
        elif view.parked and key in ("enter", *_TABS) and not self._console.cycle(cursor, 1):
            view.parked = None
        elif key in _TABS:
            view.look_at(self._console.cycle(cursor, _TABS[key]))
        elif key == "enter":
            self._pick()

    def _press_menu(self, menu: OpenMenu, key: str) -> None:
        if key in ("left", "right"):
            if self._in_time() and menu.step(_ARROWS[key][0]):
                form = self._flow.menu
                self._send(menu.line)
                self._flow.menu = self._flow.menu or form  # it stays open, renewed or not
        elif key in _ARROWS or key in _TABS:
            menu.move(_TABS.get(key) or _ARROWS[key][1])
        elif key in _PAGING:
            ends, pages = _PAGING[key]
            menu.turn(pages or ends * len(menu.menu.choices))
        elif key == "enter" and self._in_time():
            self._send(menu.line)

    def _reader(self) -> Reader | None:
        """The page or sheet in view, if it has more than it can show."""
        view = self._view
        reader = view.page_reader if self._flow.page else view.sheet_reader if view.sheet else None
        return reader if reader and reader.overflows else None

    def _page(self, across: int, down: int) -> None:
        if reader := self._reader():
            reader.scroll(down * max(1, reader.room - 1) + across * 100_000)
        elif not self._flow.page:
            viewport = self._view.viewport
            (x, y), area = viewport.picture.stride, viewport.area
            viewport.scroll(
                across * (area.width // 2 // x * x), down * (area.height * 2 // 3 // y * y)
            )

    def _toggle_menu(self) -> None:
        flow, view = self._flow, self._view
        self._editor.edit("escape")
        if view.parked and not flow.menu:
            view.parked = None
        else:
            menu = self._console.command_menu()
            flow.page, flow.menu = None, None if flow.menu == menu else menu

    def _in_time(self) -> bool:
        """Whether this key can have been meant for the decision that is now open."""
        return self._flow.choice in (None, self._seen)

    def _pick(self) -> None:
        flow = self._flow
        if flow.cursor and not flow.busy and not self._console.asking and self._in_time():
            flow.act(self._console.pick(flow.cursor))

    def _cancel(self) -> None:
        flow, view = self._flow, self._view
        if flow.page and not flow.menu:
            flow.page = None
            return
        before, covered = view.screen.scene, flow.menu
        flow.act(self._console.cancel())
        if view.screen.scene == before and not covered:  # there was nothing to cancel
            if view.parked:
                view.parked = None
            else:
                view.park()

    def _submit(self) -> None:
        if line := self._editor.take():
            self._flow.enter(line, self._line_seen)
        self._line_seen = self._seen

    def _send(self, line: str) -> None:
        self._flow.enter(line, self._seen)
