"""The screen without a terminal: the real console, controls and layout, in this process."""

import itertools
import threading

from instantwar.frontends.tui.controls import Controls
from instantwar.frontends.tui.flow import Flow
from instantwar.frontends.tui.layout import arrange
from instantwar.frontends.tui.paint import draw
from instantwar.frontends.tui.view import View
from instantwar.render.glyphs import text_of
from tests.helpers import Sitting


class Rig:
    """Each call is one burst of input, a second after the last."""

    def __init__(self, scenario, folder, size=(80, 24), pace="instant", splash=False, **launch):
        self.sitting = Sitting(scenario, folder, program=False, **launch)
        self.sitting.do(f"set pace {pace}")
        self._woken = threading.Event()
        self._clock = itertools.count(1)
        self.flow = Flow(self.sitting.console, self._woken.set)
        self.view = View(self.flow)
        self.controls = Controls(self.view)
        self.view.resize(*size)
        self.flow.open()
        if not splash:
            self.flow.clear_splash()
        self.settle()

    @property
    def canvas(self):
        return draw(self.view, arrange(self.view))

    @property
    def lines(self):
        return [text_of(row) for row in self.canvas.rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def orders(self):
        return [" ".join(entry.do) for entry in self.sitting.game.timeline.entries if entry.human]

    def settle(self):
        while True:
            self._woken.clear()
            delay = self.flow.advance()
            if not self.flow.busy:
                break
            self._woken.wait(delay)
        arrange(self.view)
        self.controls.shown(next(self._clock))

    def type(self, text, wait=True):
        now = next(self._clock)
        for char in text:
            self.controls.notice(now)
            self.controls.press("enter") if char == "\r" else self.controls.type(char)
        if wait:
            self.settle()

    def say(self, *lines):
        for line in lines:
            self.type(line + "\r")

    def hit(self, *keys):
        for key in keys:
            self.controls.notice(next(self._clock))
            self.controls.press(key)
            self.settle()

    def find(self, text):
        found = [(line.find(text), y) for y, line in enumerate(self.lines) if text in line]
        assert found, f"{text!r} is not in\n{self.text}"
        return found[0]

    def tap(self, *places, button=1):
        for place in places:
            self.controls.notice(next(self._clock))
            self.controls.click(*(self.find(place) if isinstance(place, str) else place), button)
            self.settle()
