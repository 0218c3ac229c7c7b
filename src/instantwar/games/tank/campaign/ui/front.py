"""The map of the front (M20), from the campaign's drawing, in which (3) marks the third battle."""

import re
from collections.abc import Sequence
from itertools import groupby

from instantwar.core.text import Line, Span, line
from instantwar.core.tones import Tone
from instantwar.games.tank.campaign.state import Result

LEGEND = line("[1] won   =1= drawn   x1x lost   >1< next   } the front", Tone.QUIET)

_SITE = re.compile(r"\((\d+)\)")
_FREED, _OCCUPIED = Tone.DIRT_ROAD, Tone.REACH
_TERRAIN = {"~": Tone.RIVER, "&": Tone.FOREST, "^": Tone.LEVEL_2, '"': Tone.SWAMP, ",": Tone.SWAMP}


def front_map(rows: Sequence[str], results: Sequence[Result], battles: int) -> list[Line]:
    """The army advances from left to right, so the front runs down just short of the next site."""
    width = max(map(len, rows))
    chars = [list(row.ljust(width)) for row in rows]
    sites = {
        int(found[1]): (y, found.start(), found.end())
        for y, row in enumerate(rows)
        for found in _SITE.finditer(row)
    }
    if len(results) < battles:
        edge = sites.get(len(results) + 1, (0, 0, 0))[1] - 1
    elif results[-1].score <= 0:
        edge = sites.get(battles, (0, 0, 0))[1] - 1
    else:
        edge = width
    for row in chars if 0 <= edge < width else ():
        if not row[edge].isalnum():
            row[edge] = "}"
    tones = [
        [_TERRAIN.get(char, _FREED if x <= edge else _OCCUPIED) for x, char in enumerate(row)]
        for row in chars
    ]
    for number, (y, left, right) in sites.items():
        if 1 <= number <= min(len(results) + 1, battles):
            marks, tone = _marks(results[number - 1] if number <= len(results) else None)
            chars[y][left], chars[y][right - 1] = marks[0], marks[1]
            tones[y][left:right] = [tone] * (right - left)
    return [_spans(row, row_tones) for row, row_tones in zip(chars, tones, strict=True)]


def _marks(result: Result | None) -> tuple[str, Tone]:
    if result is None:
        return "><", Tone.TARGET
    if result.score < 0:
        return "xx", Tone.BLUE
    return ("[]", Tone.TAN) if result.score else ("==", Tone.GREY)


def _spans(chars: Sequence[str], tones: Sequence[Tone]) -> Line:
    runs = groupby(zip(chars, tones, strict=True), key=lambda pair: pair[1])
    return tuple(Span("".join(char for char, _ in run), tone) for tone, run in runs)
