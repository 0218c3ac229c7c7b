"""The full screen. Importing this package costs nothing: Textual loads when it is run."""

import gc
import os

from instantwar.console.base import BaseConsole
from instantwar.frontends.tui.terminal import depth_of


def run(console: BaseConsole, *, colors: str, mouse: bool) -> int:
    """Play until the player quits. An internal error is raised once the terminal is restored."""
    claimed = depth_of(os.environ)
    for name in ("NO_COLOR", "COLUMNS", "LINES"):  # the last two would freeze the window's size
        os.environ.pop(name, None)
    gc.disable()  # until the first frame: starting makes much that lasts, and little garbage
    from instantwar.frontends.tui.app import ScreenApp

    def depth() -> str:
        choices = (colors, console.preferences["colours"], claimed)
        return next(choice for choice in choices if choice != "auto")

    return ScreenApp(console, depth).play(mouse)
