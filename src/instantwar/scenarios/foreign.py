"""Files of other programs that people try to open as scenarios."""

import re

_NO_MAP = "cannot be opened. To draw a map, use instantwar edit"
_WESNOTH_CODE = rb"(?:\d +)?[A-Z_][a-z]{1,3}(?:\^[A-Z_][a-z/\\|]{1,3})? *"
_KINDS = {
    rb"\AQQGame JQS": "a QQ game record of military chess, and cannot be opened",
    rb"\AQQGame JQL": "a QQ set-up. In the set-up of military chess, type deploy and its name",
    rb"<game[\s>]": "a TripleA game, and cannot be opened. The scenario world has its set-up",
    rb"<map\s[^>]*orientation=": f"a Tiled map, and {_NO_MAP}",
    rb"(?m)^%s(?:, *%s)+\r?$" % (_WESNOTH_CODE, _WESNOTH_CODE): f"a Wesnoth map, and {_NO_MAP}",
}


def foreign_kind(data: bytes) -> str:
    """What a file is, if it has no scenario's `game` and its start shows another program's."""
    start = data[:16_384]
    if re.search(rb"(?im)^\W*(game|base|title)\W*=", start):
        return ""
    return next((kind for pattern, kind in _KINDS.items() if re.search(pattern, start)), "")
