"""Signals and raw input on a POSIX terminal, where Textual's own handling falls short."""

import asyncio
import codecs
import contextlib
import os
import re
import signal
import termios
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.app import App
from textual.drivers import linux_driver

_ENDINGS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_MODES_OFF = "".join(f"\x1b[?{mode}l" for mode in (1000, 1003, 1004, 1006, 1015, 2004, 1049))
_RESTORE = f"\x1b[0m{_MODES_OFF}\x1b[?7h\x1b[?25h".encode()
# Textual would take what follows for part of a sequence. It reads \x9b at once, as Shift+Escape.
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O\t])")
_MOUSE = b"\x1b[<"
_PATIENCE = 0.5  # seconds to wait on a terminal that takes no more output


class _Decoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    """Survives bytes that are not UTF-8, and ends at end of input instead of spinning."""

    def __init__(self, on_key: Callable[[], None]) -> None:
        super().__init__("replace")
        self._on_key = on_key

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data:
            os.kill(os.getpid(), signal.SIGHUP)
        if not data.startswith(_MOUSE):
            self._on_key()
        return _LONE_ESCAPE.sub("\x9b", super().decode(data, final))


def mend_input(on_key: Callable[[], None]) -> None:
    """`on_key` is called in the input thread, as soon as a key arrives."""
    vars(linux_driver)["getincrementaldecoder"] = lambda _: partial(_Decoder, on_key)
    # Escape and then a letter, close together, are two keys here and not a jump by a word.
    keys: Any = ANSI_SEQUENCES_KEYS
    for letter in "bf":
        keys.pop("\x1b" + letter, None)


@contextlib.contextmanager
def restoring_on_signals() -> Iterator[None]:
    """Leave at once on a fatal signal, with the terminal as it was found.

    Every order is already saved. An orderly exit would wait for ever on a link that has frozen.
    """
    found = termios.tcgetattr(0)

    def leave(number: int, _: object) -> None:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, _PATIENCE)
        with contextlib.suppress(OSError, termios.error):
            termios.tcsetattr(0, termios.TCSANOW, found)
            os.write(2, _RESTORE)
        os._exit(128 + number)

    before = {number: signal.signal(number, leave) for number in _ENDINGS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def take_job_control(on_stop: Callable[[], None]) -> None:
    """Textual would start a second time on any SIGCONT, even one that follows a SIGSTOP."""
    signal.signal(signal.SIGCONT, signal.SIG_DFL)
    asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, on_stop)


def suspend(app: App[Any]) -> None:
    """Ctrl+Z. Without a shell to return to, as for a guest, the kernel ignores the signal."""
    with app.suspend():
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        termios.tcsetattr(0, termios.TCSANOW, termios.tcgetattr(0))  # after `bg`, waits for `fg`
        signal.signal(signal.SIGTSTP, handler)
