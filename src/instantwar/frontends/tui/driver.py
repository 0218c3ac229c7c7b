"""Textual as the owner of the terminal. Every private name of Textual's is used here alone.

It sets the terminal's modes and reports its size. Frames are written by `shadow`, since Textual
repaints whole rows, and POSIX input is cut by `sequences`, since its parser fails under lag.
"""

import asyncio
import codecs
import contextlib
import os
import select
import signal
import sys
from collections.abc import Callable, Iterable, Iterator

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver

from instantwar.frontends.tui.sequences import Splitter

_ENDINGS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM")
_CLEAR = "\x1b[m\x1b[H\x1b[J"  # on leaving, for terminals that have no alternate screen
_MODES_OFF = "".join(f"\x1b[?{mode}l" for mode in (1000, 1002, 1003, 1004, 1006, 2004, 1049))
_KITTY = ("\x1b[>", "\x1b[<", "\x1b]22")  # its protocols, which other terminals print in part
_PATIENCE = 0.5  # seconds to wait on a terminal that takes no more output
_CHUNK = 8192  # Python on Windows garbles a longer write
# The keypad is never in application mode, so ESC O w is rxvt's End and not a 7.
_KEYS = {**ANSI_SEQUENCES_KEYS, "\x1bOw": ANSI_SEQUENCES_KEYS["\x1b[F"]}

if sys.platform != "win32":
    import termios

    from textual.drivers.linux_driver import LinuxDriver

    class _PosixDriver(LinuxDriver):
        def write(self, data: str) -> None:
            if not data.startswith(_KITTY):
                super().write(data)

        def run_input_thread(self) -> None:
            """Input is read in the event loop, so that no more can wait than one read holds."""

        def _enable_mouse_support(self) -> None:
            self.write("\x1b[?1000h\x1b[?1006h" * self._mouse)

        def _request_terminal_sync_mode_support(self) -> None:
            self.write("\x1b>\x1b[?1004l")  # no application keypad, and no focus reports

        def _query_in_band_window_resize(self) -> None:
            """The size comes by SIGWINCH."""

        def stop_application_mode(self) -> None:
            self.write(_CLEAR)
            super().stop_application_mode()


class TerminalApp(App[None], inherit_bindings=False):
    """An app that draws nothing itself. The first error anywhere ends it, and is kept."""

    failure: BaseException | None = None

    def get_driver_class(self) -> type[Driver]:
        return super().get_driver_class() if sys.platform == "win32" else _PosixDriver

    def write(self, data: str) -> None:
        assert self._driver
        for start in range(0, len(data), _CHUNK):
            self._driver.write(data[start : start + _CHUNK])

    def _display(self, screen: object, renderable: object) -> None:
        pass

    def fail(self, error: BaseException) -> None:
        self.failure = self.failure or error
        self.panic()

    _handle_exception = fail  # Textual would print every local variable, and so the secrets


def listen(take: Callable[[Iterable[events.Event]], None], on_stop: Callable[[], None]) -> None:
    """Hand over POSIX input as it comes. It survives bytes that the locale cannot read."""
    loop, splitter = asyncio.get_running_loop(), Splitter()
    decode = codecs.getincrementaldecoder(sys.stdin.encoding)("replace").decode
    mice = XTermParser()
    timer: asyncio.Handle | None = None

    def hand_over(units: Iterable[tuple[str, bool]]) -> None:
        nonlocal timer
        if timer:
            timer.cancel()
        take([event for unit in units if (event := _event(*unit, mice))])
        if splitter.patience:
            timer = loop.call_later(splitter.patience, hand_over, splitter.expire())

    def read() -> None:
        if not select.select([0], [], [], 0)[0]:
            return  # leaving the screen has just thrown the input away
        data = b""
        with contextlib.suppress(OSError):
            data = os.read(0, 4096)
        if not data:
            signal.raise_signal(signal.SIGHUP)
        hand_over(splitter.feed(decode(data)))

    loop.add_reader(0, read)
    # Textual would start a second time on any SIGCONT, even one that follows a SIGSTOP.
    signal.signal(signal.SIGCONT, signal.SIG_DFL)
    loop.add_signal_handler(signal.SIGTSTP, on_stop)


def _event(unit: str, pasted: bool, mice: XTermParser) -> events.Event | None:
    """None for a sequence that means nothing here. A run of text is one key."""
    if pasted:
        return events.Paste(unit.replace("\x00", ""))
    if unit.startswith("\x1b[<"):
        code = unit[3:].partition(";")[0]
        known = len(unit) < 32 and code.isdecimal() and int(code) < 128  # not the side buttons
        mouse = mice.parse_mouse_code(unit) if known else None
        return mouse if isinstance(mouse, events.MouseEvent) else None
    if unit[0] >= " " and unit != "\x7f":
        return events.Key("text", "".join(filter(str.isprintable, unit)))
    key = _KEYS.get(unit)
    if isinstance(key, str):
        return events.Key("text", key)
    return events.Key(key[-1].value, None) if isinstance(key, tuple) else None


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
            os.write(2, f"{_CLEAR}{_MODES_OFF}\x1b[?7h\x1b[?25h".encode())
        os._exit(128 + number)

    before = {name: signal.signal(signal.Signals[name], leave) for name in _ENDINGS}
    try:
        yield
    finally:
        for name, handler in before.items():
            signal.signal(signal.Signals[name], handler)


def suspend(app: App[None]) -> None:
    """Ctrl+Z. Without a shell to return to, as for a guest, the kernel ignores the signal."""
    with app.suspend():
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        termios.tcsetattr(0, termios.TCSANOW, termios.tcgetattr(0))  # after `bg`, waits for `fg`
        signal.signal(signal.SIGTSTP, handler)
