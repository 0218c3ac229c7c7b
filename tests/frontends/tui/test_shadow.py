"""Frames sent as differences leave the screen that whole frames would."""

import random
import re

import pyte
import pytest

from instantwar.core.tones import Tone
from instantwar.frontends.tui.shadow import Shadow
from instantwar.render.glyphs import Paint, fit, painted, solid, text_of, toned
from instantwar.render.palettes import DEPTHS

PAINTS = (
    *map(solid, (Tone.PLAIN, Tone.BLUE, Tone.CURSOR, Tone.BAD)),
    Paint(Tone.GRID, Tone.FIELD, underline=True),
    Paint(Tone.HEADING, Tone.HEADING, reverse=True),
)
WORDS = ("a", " ", "   ", "/\\", "__", "\u53f8", "\u4ee4\u519b", "\u00e9", "x\u0301")


def look(char):
    """What can be seen of a cell. A blank has no ink, nor has the right half of a wide one."""
    blank = char.data in " " and not (char.underscore or char.reverse)
    return (char.data, char.bg) if blank else char


def screen_after(writes):
    screen = pyte.Screen(60, 4)
    pyte.Stream(screen).feed("".join(writes))
    cells = [[look(screen.buffer[y][x]) for x in range(32)] for y in range(4)]
    return cells, (screen.cursor.x, screen.cursor.y)


@pytest.mark.parametrize("depth", DEPTHS)
def test_differences_leave_the_same_screen_as_a_whole_frame(depth):
    rng, shadow, sent = random.Random(depth), Shadow(), []
    words = [[toned(" ")] * 8 for _ in range(4)]
    for _ in range(12):
        for y in rng.sample(range(4), 2) * 3:
            words[y][rng.randrange(8)] = painted(rng.choice(WORDS), rng.choice(PAINTS))
        rows = [fit([glyph for word in row for glyph in word], 32) for row in words]
        cursor = rng.randrange(32), rng.randrange(4)
        sent.append(shadow.frame(rows, depth, cursor))
        cells, at = screen_after(sent)
        assert (cells, at) == screen_after([Shadow().frame(rows, depth, cursor)])
        assert at == cursor
        assert "".join(cell[0] for cell in cells[0]).rstrip() == text_of(rows[0])


def test_only_what_changed_is_sent_and_no_colour_is_left_open():
    shadow = Shadow()
    shadow.frame([toned("one two", Tone.BAD)], "16", (0, 0))
    assert shadow.frame([toned("one two", Tone.BAD)], "16", (0, 0)) == ""
    sent = shadow.frame([toned("one too", Tone.BAD)], "16", (6, 0))
    assert sent == "\x1b[91;40m\x1b[5Co\x1b[m"


@pytest.mark.parametrize(
    ("encoding", "shown"), [("gbk", "\u519b ?"), ("latin-1", "?? \u00f1"), ("ascii", "?? ?")]
)
def test_each_character_is_sent_if_the_locale_can_write_it(encoding, shown):
    sent = Shadow(encoding).frame([toned("\u519b \u00f1")], "none", (0, 0))
    assert re.sub(r"\x1b\[[?\d;]*[a-zA-Z]|\x08", "", sent) == shown
