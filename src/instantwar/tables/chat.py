"""What is said at a table, one JSON line each. Apart from the game, it holds up no order."""

import contextlib
import os
from pathlib import Path

import msgspec
from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.core.words import printable
from instantwar.system.files import MB, cause
from instantwar.tables.journal import open_shared_file

LONGEST_REMARK = 200

_RECALLED = 5  # lines of what was said before one came


class Remark(Struct, frozen=True):
    person: str
    text: str

    def __str__(self) -> str:
        return printable(f"<{self.person[:40]}> {self.text[:LONGEST_REMARK]}").replace("\n", " ")


class Chat:
    def __init__(self, table: Path) -> None:
        self._path = table / "chat.jsonl"
        self._read = 0
        self._recalled: list[Remark] = []
        self._recalled = self.unread()[-_RECALLED:]

    def has_unread(self) -> bool:
        """Safe in any thread."""
        return bool(self._recalled) or self._size() > self._read

    def unread(self) -> list[Remark]:
        remarks, self._recalled = self._recalled, []
        if (size := self._size()) <= self._read:
            return remarks
        data = b""
        with contextlib.suppress(OSError), self._path.open("rb") as file:
            file.seek(self._read)
            data = file.read(min(size - self._read, 2 * MB))
        self._read = size
        for line in data.split(b"\n"):
            with contextlib.suppress(msgspec.MsgspecError, RecursionError, UnicodeError):
                remarks.append(msgspec.json.decode(line, type=Remark))
        return remarks

    def say(self, person: str, text: str) -> None:
        if len(text) > LONGEST_REMARK:
            raise Refusal(f"That is longer than the limit of {LONGEST_REMARK} characters.")
        if self._size() > MB:
            raise Refusal("This table's talk has reached its limit of 1 MB.")
        try:
            descriptor = open_shared_file(self._path, os.O_WRONLY | os.O_APPEND)
            with os.fdopen(descriptor, "wb") as file:
                # The line feed comes first too, in case a full disk tore the line before.
                file.write(b"\n" + msgspec.json.encode(Remark(person, text)) + b"\n")
        except OSError as error:
            raise Refusal(f"That could not be said: {cause(error)}.") from None

    def _size(self) -> int:
        try:
            return self._path.stat().st_size
        except OSError:
            return 0
