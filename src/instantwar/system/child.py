"""Another program, which answers a line with a line. It cannot hang, flood or outlive this one."""

import contextlib
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Callable

from instantwar.core.words import quoted

_TICK = 0.05  # seconds between calls of `waiting`
_GRACE = 0.2  # seconds in which it may end by itself
_LAST_WORDS = 200  # bytes of its standard error
# When its input ends, as it does however this process ends, it kills the child's whole group.
_WATCHDOG = 'read -r _; kill -s KILL -- "-$0"'


class Misbehaved(Exception):
    """Its text follows "the program"."""


class Child:
    def __init__(self, command: str) -> None:
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        # Its end is kept open here too, or a write after its exit would kill us with SIGPIPE.
        self._its_input, self._input = os.pipe()
        self._process = subprocess.Popen(
            command,
            shell=True,
            stdin=self._its_input,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
        )
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(self._process.pid)],
            stdin=pipe,
            stdout=nothing,
            stderr=nothing,
            start_new_session=True,
        )
        streams = self._process.stdout, self._process.stderr
        self._streams = [stream for stream in streams if stream]
        self._output, self._errors = (stream.fileno() for stream in self._streams)
        os.set_blocking(self._input, False)
        self._complaint = b""

    def ask(
        self, line: bytes, seconds: float, longest: int, waiting: Callable[[], object]
    ) -> bytes:
        unsent, answer, deadline = line + b"\n", b"", time.monotonic() + seconds
        with selectors.DefaultSelector() as selector:
            selector.register(self._input, selectors.EVENT_WRITE)
            selector.register(self._output, selectors.EVENT_READ)
            selector.register(self._errors, selectors.EVENT_READ)
            while unsent or not answer.endswith(b"\n"):
                waiting()
                if time.monotonic() > deadline:
                    raise Misbehaved(f"gave no answer in {seconds:g} seconds")
                for key, _ in selector.select(_TICK):
                    if key.fd == self._input:
                        unsent = unsent[os.write(self._input, unsent) :]
                        if not unsent:
                            selector.unregister(key.fd)
                    elif key.fd == self._errors:
                        if not self._read_errors():
                            selector.unregister(key.fd)
                    elif data := os.read(key.fd, 1 << 16):
                        answer += data
                    else:
                        raise self._gone()
                if len(answer) > longest or b"\n" in answer[:-1]:
                    raise Misbehaved(f"wrote more than one line of {longest:,} characters")
        return answer

    def close(self) -> None:
        os.close(self._input)
        os.close(self._its_input)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        with contextlib.suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._watchdog.kill()
        self._watchdog.communicate()
        self._process.wait()
        for stream in self._streams:
            stream.close()

    def _read_errors(self) -> bool:
        data = os.read(self._errors, 1 << 16)
        self._complaint = (self._complaint + data)[-_LAST_WORDS:]
        return bool(data)

    def _gone(self) -> Misbehaved:
        try:
            deed = f"exited with status {self._process.wait(_GRACE)}"
        except subprocess.TimeoutExpired:
            deed = "closed its output"
        os.set_blocking(self._errors, False)
        with contextlib.suppress(BlockingIOError):
            self._read_errors()
        said = self._complaint.decode(errors="replace").strip().rpartition("\n")[2]
        return Misbehaved(f"{deed}, saying {quoted(said, _LAST_WORDS)}" if said else deed)
