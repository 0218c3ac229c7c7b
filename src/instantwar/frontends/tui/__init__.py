"""The full screen. Importing this package costs nothing: Textual loads when it is run."""

import gc
import os

from instantwar.console.console import Console
from instantwar.render.palettes import depth_of

# Textual reads these as it is imported.
_SETTINGS = {
    "TEXTUAL_COLOR_SYSTEM": "truecolor",  # the palettes choose the colours, and none is reduced
    "TEXTUAL_DISABLE_KITTY_KEY": "1",  # or Shift alone would count as a key
    "TEXTUAL_FPS": "500",  # a repaint waits for the next frame, and so would a key's echo
    "TEXTUAL_SMOOTH_SCROLL": "0",  # or clicks come in pixels, which some terminals misplace
}


def run(console: Console, *, colors: str, mouse: bool) -> int:
    """Play until the player quits. An internal error is raised once the terminal is restored."""
    claimed = depth_of(os.environ)
    os.environ.update(_SETTINGS)
    for name in ("NO_COLOR", "COLUMNS", "LINES"):  # the last two would freeze the window's size
        os.environ.pop(name, None)
    gc.disable()  # until the first frame: starting makes much that lasts, and little garbage
    from instantwar.frontends.tui.app import TableApp

    def depth() -> str:
        choices = (colors, console.preferences["colours"], claimed)
        return next(choice for choice in choices if choice != "auto")

    return TableApp(console, depth).play(mouse)
