"""Small facts kept between runs, one JSON line each.

A change is one appended line, so two logins never undo each other and need no lock. A line that
cannot be read is passed over.
"""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.system.files import append_file, cause, make_folder, read_file

T = TypeVar("T", bound=Struct)

FORMAT = 1


class Ledger(Generic[T]):
    def __init__(self, path: Path, row: type[T]) -> None:
        self.path = path
        self._decoder = msgspec.json.Decoder(row)

    def __iter__(self) -> Iterator[T]:
        try:
            data = read_file(self.path, self.path.name, 16)
        except Refusal:
            return
        for line in re.finditer(rb"\{[^\n\r\0]*", data):  # a power cut can leave zeros
            with contextlib.suppress(msgspec.MsgspecError, RecursionError, UnicodeError):
                yield self._decoder.decode(line[0])

    def add(self, row: T) -> None:
        try:
            make_folder(self.path.parent)
            # The line feed comes first too, in case a full disk tore the line before.
            append_file(self.path, b"\n" + msgspec.json.encode(row) + b"\n", create=True)
        except OSError as error:
            raise Refusal(f"It could not be kept for next time: {cause(error)}.") from None
