"""When `set bell` rings."""

from collections.abc import Iterable

from instantwar.console.base import BaseConsole
from instantwar.console.reply import Message


class Bell:
    def __init__(self, console: BaseConsole) -> None:
        self._console = console
        self._waited = self._killed = False

    def hear(self, messages: Iterable[Message]) -> None:
        """Note what is being shown, and whether the player has to wait."""
        self._killed |= any(message.kill for message in messages)
        self._waited |= not self._console.current.active

    def sound(self, at_rest: bool) -> str:
        """What to send to the terminal now."""
        turn = self._waited and at_rest and self._console.current.active
        killed, self._killed, self._waited = self._killed, False, self._waited and not turn
        rings = {"turn": turn, "all": turn or killed}
        return "\a" if (turn or killed) and rings.get(self._console.preferences["bell"]) else ""
