"""Named texts that are kept between runs: the preferences, and each game's shelf."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.storage.jsonl import FORMAT, Ledger
from instantwar.system.files import MB, replace_file

_MOST_SETTINGS = 500


class _Setting(Struct):
    format: int
    name: str
    value: str


class Settings:
    """The last line for a name holds, and an empty value removes it."""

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
