"""Paragraphs and pages, wrapped to a width."""

from collections.abc import Iterable

from instantwar.core.text import Block, Prose
from instantwar.core.tones import Tone
from instantwar.render.glyphs import Glyph, fit, line_row, toned


def wrap(text: str, width: int, tone: Tone = Tone.PLAIN, lead: str = "") -> list[list[Glyph]]:
    """Rows of at most `width` columns. Nothing is lost: a word that is too long is broken."""
    hanging = toned(lead, tone)
    rows = []
    if len(hanging) > width // 2 and lead.strip():
        rows, hanging = wrap(lead.rstrip(), width, tone), toned("  ")
    room = max(2, width - len(hanging))
    for paragraph in text.split("\n"):
        for part in _broken(toned(paragraph.rstrip(), tone), room):
            rows.append(hanging + part)
            hanging = fit((), len(hanging), tone)
    return rows


def block_rows(blocks: Iterable[Block], width: int) -> list[list[Glyph]]:
    """The body of a page. Prose is wrapped; a line is left as long as it is."""
    rows = []
    for block in blocks:
        if isinstance(block, Prose):
            rows += wrap(block.text, width, block.tone, block.lead)
        else:
            rows.append(line_row(block))
    return rows


def _broken(row: list[Glyph], room: int) -> Iterable[list[Glyph]]:
    start = 0
    while len(row) - start > room:
        spaces = (x for x in range(start + room, start, -1) if row[x][0] == " ")
        stop = next(spaces, start + room - (not row[start + room][0]))
        yield row[start:stop]
        start = stop
        while row[start][0] == " " and start < len(row) - 1:
            start += 1
    yield row[start:]
