"""The diffing driver leaves the screen that Textual's own would."""

import random

import pyte
import pytest

from instantwar.frontends.tui.driver import Shadow

STYLES = ("", "1;38;5;16;48;5;214", "4;31;40", "7;39;49", "38;2;1;2;3;48;2;4;5;6", "97;104")
WORDS = ("a", " ", "   ", "/\\", "__", "\u53f8", "\u4ee4\u519b", "\u00e9", "x\u0301")


def look(char):
    """What can be seen of a cell. A blank has no ink, nor has the right half of a wide one."""
    blank = char.data in " " and not (char.underscore or char.reverse)
    return (char.data, char.bg) if blank else char


def repaint(rows, chosen):
    painted = (
        f"\x1b[{y + 1};1H" + "".join(f"\x1b[{style}m{word}\x1b[0m" for style, word in rows[y])
        for y in chosen
    )
    return "\n".join(painted) + "\x1b[1;1H"


def screen_after(writes):
    screen = pyte.Screen(60, 4)
    pyte.Stream(screen).feed("".join(writes))
    return [[look(screen.buffer[y][x]) for x in range(30)] for y in range(4)]


@pytest.mark.parametrize("seed", range(12))
def test_trimmed_output_leaves_the_same_screen(seed):
    rng = random.Random(seed)
    rows = [[("", " ")] * 8 + [("", " " * 24)] for _ in range(4)]
    shadow, stock, trimmed = Shadow(), [], []
    for _ in range(12):
        chosen = sorted(rng.sample(range(4), 2))
        for y in chosen * 3:
            rows[y][rng.randrange(8)] = (rng.choice(STYLES), rng.choice(WORDS))
        stock.append(repaint(rows, chosen))
        trimmed.append(shadow.trim(stock[-1]))
        assert screen_after(trimmed) == screen_after(stock)


def test_only_what_changed_is_sent():
    shadow = Shadow()
    shadow.trim("\x1b[1;1H\x1b[31mone two three\x1b[0m")
    assert shadow.trim("\x1b[1;1H\x1b[31mone two three\x1b[0m") == ""
    assert shadow.trim("\x1b[1;1H\x1b[31mone too three\x1b[0m") == "\x1b[1;6Ho"


def test_what_it_does_not_know_passes_through_and_nothing_is_then_assumed():
    shadow = Shadow()
    shadow.trim("\x1b[1;1Hone")
    assert shadow.trim("\x1b[?25l") == "\x1b[?25l"
    assert shadow.trim("\x1b[2J").endswith("\x1b[2J")
    assert "one" in shadow.trim("\x1b[1;1Hone")
