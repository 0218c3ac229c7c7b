"""A console line, split into words."""

import re
import unicodedata

from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.core.words import QUOTES, printable

LONGEST_LINE = 1000

_UNQUOTED = str.maketrans(dict.fromkeys(QUOTES, ""))
_WORD = re.compile(r",|[^\s,]+")


class Tokens(Struct, frozen=True):
    words: tuple[str, ...]  # in lower case, without quotes; a comma is a word to itself
    rest: str  # all but the first word, as typed but for its quotes: a name or a path

    @classmethod
    def read(cls, line: str) -> "Tokens":
        if len(line) > LONGEST_LINE:
            raise Refusal(f"That line is longer than the limit of {LONGEST_LINE:,} characters.")
        text = printable(unicodedata.normalize("NFC", line).lstrip("\ufeff").strip())
        text = re.sub(f"^([A-Za-z]+)(?=[{QUOTES}]\\S)", r"\1 ", text)  # save"game1"
        words = _WORD.findall(unicodedata.normalize("NFKC", text).translate(_UNQUOTED).lower())
        rest = "".join(text.split(None, 1)[1:]).strip(QUOTES + " ")
        return cls(tuple(words), rest)

    @property
    def arguments(self) -> tuple[str, ...]:
        return self.words[1:]
