"""The rules that any battle may add (M11-M13), and the choices for a random one."""

import re

from instantwar.core.errors import Refusal
from instantwar.core.hexes import MAX_SIDE
from instantwar.core.maps import MAX_COUNTERS
from instantwar.core.options import Option
from instantwar.core.words import quoted

OPTIONS = (
    Option("zones", "off", "A move ends next to an undispersed enemy"),
    Option("cover", "off", "Forest shields a unit, and infantry that stays put digs in"),
    Option("fog", "off", "Enemy units are hidden until one of yours sees them"),
)

NO_MISSION, ANY, USUAL_SIZE = "none", "any", "20x14"
_LEAST_COLUMNS, _LEAST_ROWS = 12, 8


class _Size(Option, frozen=True):
    """Its words are those that arrows offer, and any other size may be typed."""

    def read(self, written: str) -> str:
        found = re.fullmatch(
            r"\s*([0-9]{1,9})\s*(?:[x*\N{MULTIPLICATION SIGN}]|by)\s*([0-9]{1,9})\s*",
            written.lower(),
        )
        columns, rows = map(int, found.groups()) if found else (0, 0)
        if _LEAST_COLUMNS <= columns <= MAX_SIDE and _LEAST_ROWS <= rows <= MAX_SIDE:
            return f"{columns}x{rows}"
        span = f"{_LEAST_COLUMNS}x{_LEAST_ROWS} to {MAX_SIDE}x{MAX_SIDE}"
        raise Refusal(f"size takes columns and rows from {span}, not {quoted(written)}.")


GENERATOR_OPTIONS = (
    Option(
        "mission",
        NO_MISSION,
        "What the battle is about. With none, only kills count",
        (NO_MISSION, "meeting", "assault", "defence", "crossing", "convoy"),
    ),
    _Size("size", USUAL_SIZE, "The map's columns and rows", ("16x9", USUAL_SIZE, "24x16", "32x20")),
    Option("units", ANY, "How many each side has", (ANY,), range(2, MAX_COUNTERS // 2 + 1)),
)
