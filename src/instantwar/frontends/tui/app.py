"""Textual's part: it owns the terminal, and shows the rows that the layout draws."""

import asyncio
import contextlib
import gc
import os
import sys
import time
from collections.abc import Callable
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import ClassVar

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import constants, events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from instantwar.console.console import Console
from instantwar.frontends.tui.controls import Controls
from instantwar.frontends.tui.flow import Flow
from instantwar.frontends.tui.layout import draw
from instantwar.frontends.tui.view import View
from instantwar.render.glyphs import Paint, Row
from instantwar.render.palettes import Colour, pen

POSIX = os.name == "posix"
if POSIX:
    from instantwar.frontends.tui import posix
    from instantwar.frontends.tui.driver import DiffingDriver

_SWITCH_INTERVAL = 0.0003  # seconds that a thinking opponent may keep a key waiting, each time
_WHEEL: dict[type, tuple[int, int]] = {
    events.MouseScrollUp: (0, -1),
    events.MouseScrollDown: (0, 1),
    events.MouseScrollLeft: (-1, 0),
    events.MouseScrollRight: (1, 0),
}


def _colour(colour: Colour) -> Color:
    return Color.from_ansi(colour) if isinstance(colour, int) else Color.parse(colour or "default")


@cache
def _style(paint: Paint, depth: str) -> Style:
    ink, ground, bold, underline, reverse = pen(paint, depth)
    return Style(
        color=_colour(ink), bgcolor=_colour(ground), bold=bold, underline=underline, reverse=reverse
    )


class Window(Widget):
    """The whole window as one widget, so that there is no focus for a key to race with."""

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__()
        self._resized = resized
        self._shown: list[Row] = []
        self._laid_out = False
        self._depth = ""
        self._unicode = (sys.stderr.encoding or "").lower().startswith("utf")

    def on_resize(self) -> None:
        """Until now Textual drew at the old size, and a shrunken terminal piled up the surplus."""
        if self._laid_out:
            self._resized()
        self._laid_out = True

    def show(self, rows: list[Row], depth: str) -> None:
        old = self._shown if depth == self._depth else []
        self._shown, self._depth = rows, depth
        for y, row in enumerate(rows):
            if y >= len(old) or row != old[y]:
                self.refresh(Region(0, y, len(row), 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        row = self._shown[y] if y < len(self._shown) else ()
        if not self._unicode:
            row = [(char if char and char.isascii() else "?", paint) for char, paint in row]
        segments = [
            Segment("".join([char for char, _ in run]), _style(paint, self._depth))
            for paint, run in groupby(row, itemgetter(1))
        ]
        return Strip(segments, len(row))


class TableApp(App[None], inherit_bindings=False):
    CSS = "Screen {overflow: hidden;}"
    ENABLE_COMMAND_PALETTE: ClassVar[bool] = False
    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self, console: Console, depth: Callable[[], str]) -> None:
        super().__init__(ansi_color=True)
        self._depth = depth
        self._flow = Flow(console, self._wake_from_thread)
        self._view = View(self._flow)
        self._controls = Controls(self._view)
        self._window = Window(self._repaint)
        self._alarm: asyncio.TimerHandle | None = None
        self._paint_due = False
        self._failure: Exception | None = None

    def play(self, mouse: bool) -> int:
        interval = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        if POSIX:
            posix.mend_input(self._flow.hush)
        try:
            with posix.restoring_on_signals() if POSIX else contextlib.nullcontext():
                self.run(mouse=mouse)
        finally:
            self._flow.stop()
            sys.setswitchinterval(interval)
        if self._failure:
            raise self._failure
        return self.return_code or 0

    def get_driver_class(self) -> type[Driver]:
        return DiffingDriver if POSIX and not constants.DRIVER else super().get_driver_class()

    def get_line_filters(self) -> list[LineFilter]:
        return []

    def compose(self) -> ComposeResult:
        yield self._window

    def on_mount(self) -> None:
        if POSIX:
            posix.take_job_control(self._suspend)
        self._view.resize(*self.size)
        self._flow.open()
        self._paint()

    def on_ready(self) -> None:
        gc.freeze()  # or each full collection would stall a key to look through all of Textual
        gc.enable()

    def post_display_hook(self) -> None:
        self._flow.echoed()

    async def on_event(self, event: events.Event) -> None:
        """All input is dealt with here, at once and in order, so that type-ahead stays whole."""
        if isinstance(event, events.InputEvent | events.Paste):
            if not self._flow.over and self._route(event):
                self._wake()
        elif not isinstance(event, events.AppFocus | events.AppBlur):
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self._view.resize(*event.size)
                self._repaint()

    def _route(self, event: events.Event) -> bool:
        """Pass an event to the controls, and say whether the screen may have changed."""
        controls = self._controls
        if isinstance(event, events.MouseMove):
            return controls.hover(event.x, event.y)
        controls.notice(event.time)
        if isinstance(event, events.Paste):
            controls.paste(event.text)
        elif isinstance(event, events.Key):
            self._press(event)
        elif isinstance(event, events.MouseDown):
            controls.click(event.x, event.y, event.button)
        elif isinstance(event, events.MouseEvent) and type(event) in _WHEEL:
            across, down = _WHEEL[type(event)]
            controls.wheel(*((down, across) if event.shift else (across, down)))
        return not isinstance(event, events.MouseUp)

    def _press(self, event: events.Key) -> None:
        if event.key == "ctrl+l":
            self._repaint()
        elif event.key == "ctrl+z":
            self._suspend()
        elif event.character and event.is_printable:
            if event.key.startswith("alt+"):  # Escape, with a letter hard on its heels
                self._controls.press("escape")
            self._controls.type(event.character)
        else:
            self._controls.press(event.key)

    def _suspend(self) -> None:
        if POSIX:
            posix.suspend(self)
            self._repaint()

    def _repaint(self) -> None:
        """Send every cell again: the terminal may no longer show what it was sent."""
        if POSIX and isinstance(self._driver, DiffingDriver):
            self._driver.shadow.forget()
        self._window.refresh()
        self._wake()

    def _wake(self) -> None:
        """Paint once, after all the input that has already arrived."""
        if not self._paint_due:
            self._paint_due = self.call_later(self._paint)

    def _wake_from_thread(self) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self.call_later(self._wake)

    def _paint(self) -> None:
        self._paint_due = False
        delay = self._flow.advance()
        if self._flow.over:
            self.exit()
            return
        self._window.show(list(draw(self._view).rows), self._depth())
        self._controls.shown(time.monotonic())
        if self._alarm:
            self._alarm.cancel()
        if delay is not None:
            self._alarm = asyncio.get_running_loop().call_later(delay, self._wake)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, and with them the enemy's secrets."""
        self._failure = self._failure or error
        self.panic()
