"""Two people with secrets at one keyboard."""

import pytest

from tests.helpers import Sitting

HANDOVER = "Nothing was done. Pass the keyboard to Blue, who presses Enter."


def handed_over(folder, window=None, program=False):
    sitting = Sitting("junqi", folder, side="all", program=program)
    if window:
        sitting.console.resize(*window)
    sitting.do("next")
    assert sitting.console.screen().curtain
    return sitting


@pytest.mark.parametrize("window", [None, (80, 24)], ids=["plain", "screen"])
@pytest.mark.parametrize("line", ["flag a1", "look b12", "b12", "danger", "board", "log", "hint"])
def test_a_person_s_line_shows_nothing_and_lifts_nothing(tmp_path, window, line):
    sitting = handed_over(tmp_path, window)
    assert sitting.send(line)["text"] == HANDOVER
    assert sitting.console.screen().curtain


def test_on_the_screen_neither_a_click_nor_an_order_lifts_it(tmp_path):
    sitting = handed_over(tmp_path, (80, 24))
    sitting.pick("b12")
    assert sitting.send("next")["text"] == HANDOVER
    assert sitting.console.screen().curtain and sitting.game.status.seat == "blue"


@pytest.mark.parametrize("program", [False, True], ids=["plain", "json"])
def test_a_script_s_next_order_stands_for_enter_but_a_refused_one_tells_nothing(tmp_path, program):
    sitting = handed_over(tmp_path, program=program)
    assert sitting.send("swap b12 a1")["text"] == HANDOVER
    assert sitting.do("next")["phase"] != "setup"
