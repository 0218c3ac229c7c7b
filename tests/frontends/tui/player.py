"""The real program on a pty, with the steps that a player takes. Nothing waits on the clock.

with Player("sc1", "--seed", "1", home=tmp_path) as player:
    player.say("move t1 0506")
    assert "moves" in player.text
"""

import re
import sys

from tests.ptydrive import Terminal

PROGRAM = (sys.executable, "-m", "instantwar")
_BUSY = re.compile(r"any key skips|lines? waiting")


def patched(source):
    """The program, with some Python run before it."""
    return (sys.executable, "-c", f"{source}\nfrom instantwar.cli import main\nmain()")


class Player(Terminal):
    """All that the program writes goes under `home`. The splash is cleared unless asked for."""

    def __init__(self, *arguments, home, size=(80, 24), env=None, splash=False, program=PROGRAM):
        self.home = home
        home.mkdir(parents=True, exist_ok=True)
        command = [*program, *arguments, "--saves", home / "saves"]
        super().__init__(command, size=size, env={"HOME": str(home), **(env or {})}, cwd=home)
        try:
            self.wait_until(lambda: self.lines[-1].startswith(" >"), "the first frame")
            self.wait_idle()
            if not splash and "any key begins" in self.lines[-1]:
                self.hit("enter")
        except BaseException:
            self.close()
            raise

    def settle(self):
        """Wait until the computer has played and the screen is at rest."""
        self.wait_idle()
        while _BUSY.search(self.lines[-1]):
            self.wait_until(lambda: not _BUSY.search(self.lines[-1]), "the computer", 120)
            self.wait_idle()

    def say(self, *lines):
        for line in lines:
            self.send(line + "\r")
            self.settle()

    def hit(self, *keys):
        self.press(*keys)
        if keys[-1] == "escape":
            self.pump(0.4)  # the program must wait to see that no sequence follows
        self.settle()

    def tap(self, place, button=0):
        """Click on a position, or on the first place that shows some text."""
        self.click(*(self.find(place) if isinstance(place, str) else place), button)
        self.settle()

    def quit(self):
        """Leave as a player does, and return the exit status."""
        self.press("ctrl+c", "ctrl+c")
        return self.wait_exit()

    def _error(self, message):
        reports = "".join(path.read_text() for path in self.home.glob("saves/reports/*"))
        return super()._error(f"{reports}{message}")
