"""Small facts kept between runs, one JSON line each.

A change is one appended line, so two logins never undo each other and need no lock. A line that
cannot be read is passed over.
"""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from instantwar.core.encoding import decode
from instantwar.core.errors import Refusal
from instantwar.play.files import MB, append_file, cause, read_file, replace_file

T = TypeVar("T", bound=Struct)

FORMAT = 1

_MOST_SETTINGS = 500


class Ledger(Generic[T]):
    def __init__(self, path: Path, row: type[T]) -> None:
        self.path = path
        self._decoder = msgspec.json.Decoder(row)

    def __iter__(self) -> Iterator[T]:
        try:
            text = decode(read_file(self.path, self.path.name, 16).replace(b"\0\0", b""))
        except Refusal:
            return
        for line in text.split("\n"):
            with contextlib.suppress(msgspec.MsgspecError, RecursionError):
                yield self._decoder.decode(line)

    def add(self, row: T) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # The line feed comes first too, in case a full disk tore the line before.
            append_file(self.path, b"\n" + msgspec.json.encode(row) + b"\n", create=True)
        except OSError as error:
            raise Refusal(f"It could not be kept for next time: {cause(error)}.") from None


class _Setting(Struct):
    format: int
    name: str
    value: str


class Settings:
    """Named texts. The last line for a name holds, and an empty value removes it."""

    def __init__(self, path: Path) -> None:
        self._ledger = Ledger(path, _Setting)
        self.values = self._read()

    def update(self, changes: Mapping[str, str]) -> None:
        """The changes hold for this run, even if the refusal says that they were not kept."""
        merged = {name: value for name, value in {**self.values, **changes}.items() if value}
        if len(merged) > max(_MOST_SETTINGS, len(self.values)):
            raise Refusal(f"No more than {_MOST_SETTINGS} things can be kept.")
        self.values = merged
        for name, value in changes.items():
            self._ledger.add(_Setting(FORMAT, name, value))
        with contextlib.suppress(OSError):
            if changes and self._ledger.path.stat().st_size > MB:
                rows = [_Setting(FORMAT, name, value) for name, value in self._read().items()]
                replace_file(self._ledger.path, msgspec.json.Encoder().encode_lines(rows))

    def _read(self) -> dict[str, str]:
        latest = {row.name: row.value for row in self._ledger}
        return {name: value for name, value in latest.items() if value}
