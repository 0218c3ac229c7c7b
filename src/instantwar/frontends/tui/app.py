"""The running screen: input goes to the controls, and each change is painted once."""

import asyncio
import contextlib
import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable

from textual import events

from instantwar.console.base import BaseConsole
from instantwar.frontends.tui import driver
from instantwar.frontends.tui.controls import Controls
from instantwar.frontends.tui.flow import Flow
from instantwar.frontends.tui.layout import arrange
from instantwar.frontends.tui.paint import draw
from instantwar.frontends.tui.shadow import Shadow
from instantwar.frontends.tui.view import View

_POSIX = os.name == "posix"
_SWITCH_INTERVAL = 0.0003  # seconds that a thinking opponent may keep a key waiting, each time
_CLICKS, _DRAGS, _MOTION = 1000, 1002, 1003  # what the mouse reports
_WHEEL: dict[type, tuple[int, int]] = {
    events.MouseScrollUp: (0, -1),
    events.MouseScrollDown: (0, 1),
    events.MouseScrollLeft: (-1, 0),
    events.MouseScrollRight: (1, 0),
}


class ScreenApp(driver.TerminalApp, inherit_bindings=False):
    def __init__(self, console: BaseConsole, depth: Callable[[], str]) -> None:
        super().__init__(ansi_color=True)
        console.use_encoding(sys.stderr.encoding)
        self._depth = depth
        self._flow = Flow(console, lambda: self._from_thread(self._wake))
        self._view = View(self._flow)
        self._controls = Controls(self._view)
        self._shadow = Shadow(sys.stderr.encoding, whole_rows="TEXTUAL_DRIVER" in os.environ)
        self._alarm: asyncio.Handle | None = None
        self._has_mouse, self._reports = False, _CLICKS

    def play(self, mouse: bool) -> int:
        self._has_mouse = mouse
        interval = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        try:
            with driver.restoring_on_signals() if _POSIX else contextlib.nullcontext():
                self.run(mouse=mouse)
        finally:
            self._flow.stop()
            sys.setswitchinterval(interval)
        if self.failure:
            raise self.failure
        return self.return_code or 0

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self._events.set_exception_handler(
            lambda _, fault: self.fail(fault.get("exception") or RuntimeError(fault["message"]))
        )
        threading.excepthook = lambda fault: self._from_thread(self.fail, fault.exc_value)
        self._view.resize(*self.size)
        self._flow.open()
        self._paint()
        if _POSIX:
            driver.listen(self._take, self._suspend)
        gc.freeze()  # or each full collection would stall a key to look through all of Textual
        gc.enable()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste):
            self._take([event])
        elif isinstance(event, events.Resize):
            if self._view.terminal and event.size != self._view.terminal:
                self._view.resize(*event.size)
                self._repaint()
        else:
            await super().on_event(event)

    def _take(self, arrived: Iterable[events.Event]) -> None:
        """All input is dealt with here, at once and in order, so that type-ahead stays whole."""
        now = time.monotonic()
        for event in arrived:
            if not (self._flow.over or self.failure) and self._route(event, now):
                self._wake()

    def _route(self, event: events.Event, now: float) -> bool:
        """Pass an event to the controls, and say whether the screen may have changed."""
        controls = self._controls
        if isinstance(event, events.MouseMove) and event.button == 1:
            return controls.drag(event.x, event.y)
        if isinstance(event, events.MouseMove | events.MouseUp):
            return controls.hover(event.x, event.y)
        self._flow.hush()
        controls.notice(now)
        match event:
            case events.Paste(text=text):
                controls.paste(text)
            case events.Key(key="ctrl+l"):
                self._repaint()
            case events.Key(key="ctrl+z"):
                self._suspend()
            case events.Key(character=str(text), is_printable=True):
                controls.type(text)
            case events.Key(key=key):
                controls.press(key)
            case events.MouseDown(x=x, y=y, button=button):
                controls.click(x, y, button)
            case events.MouseEvent() if type(event) in _WHEEL:
                across, down = _WHEEL[type(event)]
                controls.wheel(event.y, *((down, across) if event.shift else (across, down)))
        return True

    def _suspend(self) -> None:
        if _POSIX:
            driver.suspend(self)
            self._reports = _CLICKS
            self._view.resize(*os.get_terminal_size())
            self._repaint()

    def _repaint(self) -> None:
        """Send every cell again: the terminal may no longer show what it was sent."""
        self._shadow.forget()
        self._wake()

    def _wake(self, delay: float | None = 0.0) -> None:
        """Paint once, after all the input that has already arrived."""
        if self._alarm:
            self._alarm.cancel()
        if delay is not None:
            self._alarm = self._events.call_later(delay, self._paint)

    def _from_thread(self, call: Callable[..., None], *arguments: object) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._events.call_soon_threadsafe(call, *arguments)

    def _paint(self) -> None:
        delay = None if self.failure else self._flow.advance()
        if self._flow.over or self.failure:
            self.exit()
            return
        canvas = draw(self._view, arrange(self._view))
        frame = self._shadow.frame(canvas.rows, self._depth(), canvas.cursor)
        # If the link drops while motion is reported, each movement types junk into the shell.
        wanted = _MOTION if self._view.aiming else _DRAGS if self._view.screen.paints else _CLICKS
        if self._has_mouse and wanted != self._reports:
            frame += f"\x1b[?{self._reports}l" * (self._reports != _CLICKS) + f"\x1b[?{wanted}h"
            self._reports = wanted
        self.write(frame + self._flow.bell.sound(at_rest=not self._flow.busy))
        self._flow.echoed()
        self._controls.shown(time.monotonic())
        self._wake(delay)
