"""Text as editors really save it."""

import codecs

from instantwar.core.errors import Refusal


def encoding_of(start: bytes) -> str | None:
    """UTF-16, if a file's start shows it by the zeros beside ASCII, with a mark or without."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16" if len(start) == 2 or 0 in start[:256] else None
    zeros = [byte == 0 for byte in start[:4]]
    if zeros in ([True, False] * 2, [False, True] * 2):
        return "utf-16-be" if zeros[0] else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, without its byte order mark and with `\\n` line ends."""
    wide = encoding_of(data)
    for encoding in (wide,) if wide else ("utf-8", "cp1252"):
        try:
            text = (
                data.decode(encoding)
                if wide
                else data.removeprefix(codecs.BOM_UTF8).decode(encoding)
            )
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("This is not a text file.")
