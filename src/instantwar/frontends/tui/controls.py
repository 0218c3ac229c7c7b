"""What each key and click does. Whatever prints goes to the console line."""

import math
import re

from instantwar.console.base import BaseConsole
from instantwar.core.tones import Tone
from instantwar.frontends.tui.canvas import AskNext, Choose, Look, OnMap, Press, Send
from instantwar.frontends.tui.flow import Source
from instantwar.frontends.tui.keys import Action, Mode, action_of
from instantwar.frontends.tui.layers import Layer, Reader
from instantwar.frontends.tui.layout import arrange
from instantwar.frontends.tui.menus import OpenMenu
from instantwar.frontends.tui.paint import draw
from instantwar.frontends.tui.view import View

_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace", "shift+escape": "escape"}
_COMMANDS = {"f1": "help", "f2": "zoom", "f3": "danger", "f4": "undo"}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PAGING = {"pageup": (0, -1), "pagedown": (0, 1), "home": (-1, 0), "end": (1, 0)}
_BACKWARD = ("shift+tab", "up", "left", "ctrl+p")
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3
_BURST = 0.02  # seconds; keys closer than this were sent together, and not in answer to anything
_DELIBERATE = 0.5  # seconds of calm that tell a new press from a double or a held one


class Controls:
    def __init__(self, view: View) -> None:
        self._view, self._flow, self._editor = view, view.flow, view.editor
        # A choice that the computer's turn puts to the player is answered only by who has seen it.
        self._shown: tuple[object, float] = (None, 0.0)
        self._seen: object = None
        self._line_seen: object = None
        self._last_input = self._calm = 0.0
        self._curtain_since = math.inf
        self._pressed_on_map = False
        self._answered = 0.0  # when the screen came to rest after the last line
        self._ahead = False  # the line in hand was begun before that

    @property
    def _console(self) -> BaseConsole:
        return self._flow.console

    def shown(self, now: float) -> None:
        """Note that the screen has been painted."""
        self._answered = math.inf if self._flow.busy else min(self._answered, now)
        choice = None if self._flow.busy else self._flow.choice
        if choice != self._shown[0]:
            self._shown = (choice, now)
        self._curtain_since = (
            min(self._curtain_since, now) if self._view.mode is Mode.CURTAIN else math.inf
        )

    def notice(self, when: float) -> None:
        """Note the time at which the next key or click arrived."""
        if when > self._shown[1] and when - self._last_input > _BURST:
            self._seen = self._shown[0]
        self._calm = when - max(self._last_input, self._curtain_since)
        if not self._editor.text:
            self._line_seen = self._seen
            self._ahead = when < self._answered or when - self._last_input <= _BURST
        self._last_input = when

    def type(self, text: str) -> None:
        self._interrupt()
        for at, char in enumerate(text):
            if self._editor.text:
                self._editor.insert(text[at:])
                return
            if char == " " and self._view.page:
                self._scroll("pagedown")
            elif char in self._view.screen.keys:
                self._send(self._view.screen.keys[char])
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
        key, spent = _ALIASES.get(key, key), self._interrupt()
        mode, screen = self._view.mode, self._view.screen
        action = action_of(key, mode)
        if spent and mode is not Mode.TYPING and action != action_of(key, Mode.ANY):
            return  # only the keys that work anywhere do more than skip
        if key in screen.keys and mode in Mode.MAP and not self._console.asking:
            self._send(screen.keys[key])
        elif action:
            self._do(action, key)

    def _do(self, action: Action, key: str) -> None:
        view, flow, editor = self._view, self._flow, self._editor
        step = -1 if key in _BACKWARD else 1
        match action:
            case "cursor" | "cycle" | "pick":
                self._press_map(action, key, step)
            case "cancel":
                self._cancel()
            case "scroll":
                self._scroll(key)
            case "menu" if view.menu:
                self._press_menu(view.menu, key, step)
            case "close" | "drop":
                (flow.stack if action == "close" else flow.waiting).clear()
            case "lift" if self._calm >= _DELIBERATE:
                self._send("")
            case "submit":
                self._submit()
            case "complete":
                editor.complete(self._console.complete, step)
            case "edit":
                editor.edit(key)
            case "recall":
                editor.recall(-step)
            case "command" | "next":
                self._send_by_key(key)
            case "commands":
                self._toggle_menu()
            case "quit":
                editor.edit("escape")
                flow.quit()

    def _send_by_key(self, key: str) -> None:
        if key in _COMMANDS:
            self._send(_COMMANDS[key])
        elif self._in_time() and not self._flow.busy:
            self._flow.act(self._console.next_by_key())

    def click(self, x: int, y: int, button: int) -> None:
        target = draw(self._view, arrange(self._view)).target(x, y)
        self._pressed_on_map = isinstance(target, OnMap) and button == _LEFT_BUTTON
        if self._interrupt() and not isinstance(target, Press | Send):
            return
        if button == _RIGHT_BUTTON:
            self._cancel()
        match target if button == _LEFT_BUTTON else None:
            case Press(key):
                self._editor.edit("escape")
                self.press(key)
            case Send(line):
                self._send(line)
            case AskNext() if self._in_time():
                self._flow.act(self._console.ask_next())
            case Look(cell):
                self._view.look_at(cell)
            case Choose(row, step) if menu := self._view.menu:
                menu.row, menu.log_rows = row, self._view.log_rows if step else 0
                self._press_menu(menu, {-1: "left", 0: "enter", 1: "right"}[step], step)
            case OnMap(left, top) if found := self._view.viewport.cell_at(x - left, y - top):
                self._editor.edit("escape")
                self._view.look_at(found)
                self._pick()

    def drag(self, x: int, y: int) -> bool:
        """The mouse has moved with its left button down. The map stays still under it."""
        view = self._view
        cell = view.viewport.cell_at(x, y - 1) if self._pressed_on_map else None
        if cell is None or cell == self._flow.cursor or not view.screen.paints:
            return self.hover(x, y)
        self._flow.cursor = cell
        self._stroke()
        return True

    def _stroke(self) -> None:
        flow = self._flow
        if flow.cursor and not flow.busy and not self._console.asking:
            flow.act(self._console.drag(flow.cursor))

    def hover(self, x: int, y: int) -> bool:
        """The cursor follows the mouse onto a target, so that its odds are seen before a click."""
        view = self._view
        cell = view.viewport.cell_at(x, y - 1) if view.aiming else None  # under the title bar
        if cell == self._flow.cursor or view.screen.scene.lights.get(cell or "") is not Tone.TARGET:
            return False
        self._flow.cursor = cell
        return True

    def wheel(self, y: int, across: int, down: int) -> None:
        """Many terminals keep Shift+wheel for themselves, so the top rows scroll sideways too."""
        if reader := self._reader():
            reader.scroll(3 * down)
        elif menu := self._view.menu:
            menu.row = max(0, min(len(menu.menu.choices) - 1, menu.row + down))
        else:
            viewport = self._view.viewport
            if y <= 1 or viewport.size[1] >= viewport.whole[1]:
                across, down = across or down, 0
            self._scroll_map(across, down, (4, 2))

    def _scroll_map(self, across: int, down: int, usual: tuple[int, int]) -> None:
        """By the cells that `set scroll` asks for, or else by the usual ones."""
        viewport, chosen = self._view.viewport, self._console.preferences["scroll"]
        (x, y), cells = viewport.picture.stride, (int(chosen),) * 2 if chosen.isdigit() else usual
        viewport.scroll(across * cells[0] * x, down * cells[1] * y)

    def _interrupt(self) -> bool:
        """Clear the splash and skip the frames. True if there was either to spend a key on."""
        flow = self._flow
        spent = bool(flow.splash or (flow.frame and not flow.frame.keeps_keys))
        if flow.splash:
            flow.clear_splash()
        flow.skip()
        return spent

    def _press_map(self, action: Action, key: str, step: int) -> None:
        view, flow = self._view, self._flow
        flow.answer = min(1, flow.answer)  # a long answer gives the map its rows back
        if action == "cursor" and (reader := self._reader()):
            reader.scroll(_ARROWS[key][1])
        elif action == "cursor" and flow.cursor:
            view.look_at(view.viewport.picture.step(flow.cursor, *_ARROWS[key]))
            if view.screen.pen_down:
                self._stroke()
        elif view.parked and not self._console.cycle(flow.cursor, 1):
            view.parked = False
        elif action == "cycle":
            view.look_at(self._console.cycle(flow.cursor, step))
        else:
            self._pick()

    def _press_menu(self, menu: OpenMenu, key: str, step: int) -> None:
        if key.endswith("tab") and menu.menu.on_map:
            self._flow.stack.clear()
            self._flow.act(self._console.cancel())
            self._press_map("cycle", key, step)
        elif key not in ("left", "right", "enter"):
            menu.move(step)
        elif key == "enter" and menu.choice.enter and self._in_time():
            self._send(menu.choice.line.replace("{}", menu.choice.enter), "stepped")
        elif key == "enter" and menu.is_setting:
            self._press_menu(menu, "right", 1)
        elif self._in_time() and (key == "enter" or menu.step(step)):
            self._send(menu.line, "chosen" if key == "enter" else "stepped")

    def _reader(self) -> Reader | None:
        """The page or sheet in view, if it has more than it can show."""
        reader = self._view.page or self._view.sheet
        return reader if reader and reader.overflows else None

    def _scroll(self, key: str) -> None:
        view = self._view
        arrange(view)  # the page may have come in this same burst of keys
        across, down = _PAGING.get(key) or _ARROWS[key]
        if reader := self._reader():
            reader.scroll(
                down * (1 if key in _ARROWS else max(1, reader.room - 1)) + across * 100_000
            )
        elif view.menu:
            view.menu.turn(down or across * len(view.menu.menu.choices))
        elif not view.page:
            (x, y), area = view.viewport.picture.stride, view.viewport.area
            self._scroll_map(across, down, (area.width // 2 // x, area.height * 2 // 3 // y))

    def _toggle_menu(self) -> None:
        stack, menu = self._flow.stack, self._console.command_menu()
        self._editor.edit("escape")
        if self._view.parked and not stack:
            self._view.parked = False
        else:
            stack[:] = [] if stack and stack[-1].content == (None, menu) else [Layer(None, menu)]

    def _in_time(self) -> bool:
        """Whether this key can have been meant for the decision that is now open."""
        return self._flow.choice in (None, self._seen)

    def _pick(self) -> None:
        flow = self._flow
        free = not self._console.asking or (self._console.skips_reminder("") and not self._ahead)
        if flow.cursor and not flow.busy and free and self._in_time():
            flow.act(self._console.pick(flow.cursor))

    def _cancel(self) -> None:
        flow, view = self._flow, self._view
        if self._console.is_working:
            flow.act(self._console.cancel())
            return
        if len(flow.stack) > 1 or (view.page and not view.menu):
            flow.stack.pop()
            return
        before, covered = view.screen.scene, bool(flow.stack)
        flow.act(self._console.cancel())
        if view.screen.scene == before and not covered:  # there was nothing to cancel
            view.parked = not view.parked and bool(before.menu or before.sheet)

    def _submit(self) -> None:
        _ = self._view.screen  # which knows whose history the line belongs to
        if line := self._editor.take():
            self._flow.enter(line, self._line_seen, ahead=self._ahead)
            self._answered, self._ahead = math.inf, True
        self._line_seen = self._seen

    def _send(self, line: str, source: Source = "typed") -> None:
        self._flow.enter(line, self._seen, source, self._ahead)
