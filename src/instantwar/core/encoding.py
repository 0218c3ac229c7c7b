"""A player's file, as editors really save it. The program's own files are always UTF-8."""

import codecs
import re

from instantwar.core.errors import Refusal

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Almost any bytes pass for Windows-1252. These are UTF-8's pairs, and words in other alphabets.
_NOT_WESTERN = re.compile(
    rb"[\xc2-\xc5\xe2][\x80-\xbf]|[\xb0-\xff][\x80-\x9f\xa1-\xff]{3}|\B[\xc0-\xff]{3}\B"
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, without its byte order mark and with `\\n` line ends."""
    return _text(data).replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes) -> str:
    data, stray = data.removeprefix(codecs.BOM_UTF8), 0
    try:
        if b"\0" not in data:
            return data.decode()
    except UnicodeDecodeError as error:
        stray = error.start
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    # No threshold of disorder: a map is all punctuation.
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best()
    text = "" if best is None else str(best)
    if b"\0" in data:
        if not re.match(r"[\s -~]", text) or "\0" in text:
            raise Refusal("This is not a text file.")
    elif best is None or best.encoding != "cp1252" or _NOT_WESTERN.search(data):
        line = data.count(b"\n", 0, stray) + 1
        raise Refusal(
            f"Line {line} has a byte that is not UTF-8, and the file is not Windows-1252 either. "
            "Mend that line, or save the file as UTF-8."
        )
    return text
