"""Coasts and borders in ASCII, traced from a mask."""

from collections.abc import Container

from instantwar.core.tones import Tone
from instantwar.games.world.ui.mask import ICE, LAKE, WASTE, Mask

_SCENERY_TONES = {ICE: Tone.MARGIN, WASTE: Tone.MARGIN, LAKE: Tone.SEA_2}

# An edge, by whether the same ground goes on above it and below it.
_WEST_EDGE = {(True, True): "|", (False, True): "/", (True, False): "\\", (False, False): "("}
_EAST_EDGE = {(True, True): "|", (False, True): "\\", (True, False): "/", (False, False): ")"}

Glyph = tuple[str, Tone]


def trace(mask: Mask, territories: Container[str]) -> list[list[Glyph]]:
    """Land is outlined and left clear, zones are dotted round, and water has waves."""
    rows, last = mask.rows, len(mask.rows) - 1
    dry = [[area in territories or area == WASTE for area in row] for row in rows]
    glyphs = []
    for y, row in enumerate(rows):
        up, down = max(0, y - 1), min(last, y + 1)
        line = []
        for x, area in enumerate(row):
            east = (x + 1) % len(row)
            if not dry[y][x]:
                glyph = _water(area, row[east], rows[down][x], dry[y][east], dry[down][x], x, y)
            elif not dry[y][x - 1]:
                glyph = _WEST_EDGE[dry[up][x], dry[down][x]], Tone.INK
            elif not dry[y][east]:
                glyph = _EAST_EDGE[dry[up][x], dry[down][x]], Tone.INK
            elif row[east] != area:
                glyph = _EAST_EDGE[rows[up][x] == area, rows[down][x] == area], Tone.INK
            else:
                glyph = " " if rows[down][x] == area else "_", Tone.INK
            line.append((glyph[0], _SCENERY_TONES.get(area, glyph[1])))
        glyphs.append(line)
    return glyphs


def _water(
    area: str, east: str, south: str, dry_east: bool, dry_south: bool, x: int, y: int
) -> Glyph:
    if dry_south:
        return "_", Tone.INK
    if area == ICE:
        return " ", Tone.GRID
    if east != area and not dry_east:
        return ":", Tone.INK
    if south != area:
        return ".", Tone.INK
    return "~" if (x + 3 * y) % 6 == 0 else " ", Tone.GRID
