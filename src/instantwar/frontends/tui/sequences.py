"""A terminal's input cut into whole keys, reports and runs of text, however lag splits it."""

import re
from collections.abc import Iterator

ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# The old mouse report, the Linux console's F keys, rxvt's shifted keys, and ECMA-48's two forms.
_SEQUENCE = r"\x1b(?:\[M...|\[\[[A-E]|\[\d+\$|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[0-9;]*[@-~])"
_UNFINISHED = r"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]{0,64}|O[0-9;]{0,8})?\Z"
_UNIT = re.compile(rf"{_SEQUENCE}|(?P<unfinished>{_UNFINISHED})|[^\x00-\x1f\x7f]+|.", re.DOTALL)
_ESCAPE_WAIT, _SEQUENCE_WAIT = 0.3, 2.0  # seconds


class Splitter:
    def __init__(self) -> None:
        self._held = ""
        self._pasting = False
        self._escape_given = False  # the held Escape has counted as a key, but may yet go on

    @property
    def patience(self) -> float | None:
        """How long a silence may last before `expire` is due."""
        if self._held == ESCAPE and not (self._pasting or self._escape_given):
            return _ESCAPE_WAIT
        return _SEQUENCE_WAIT if self._held or self._pasting else None

    def feed(self, text: str) -> Iterator[tuple[str, bool]]:
        """Each unit that is now whole, and whether it was pasted."""
        if self._escape_given and not text.startswith("["):
            self._held = ""
        text, self._held, self._escape_given = self._held + text, "", False
        for found in _UNIT.finditer(text):
            unit = found[0]
            if found["unfinished"]:
                self._held = unit
            elif unit in (_PASTE_START, _PASTE_END):
                self._pasting = unit == _PASTE_START
            elif not (self._pasting and unit.startswith(ESCAPE)):
                yield unit, self._pasting

    def expire(self) -> Iterator[tuple[str, bool]]:
        """Nothing more has come. A lone Escape was the key, and anything else is lost."""
        self._escape_given = self.patience == _ESCAPE_WAIT
        if self._escape_given:
            yield ESCAPE, False
        else:
            self._held, self._pasting = "", False
