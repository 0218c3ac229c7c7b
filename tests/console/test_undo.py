"""`undo N`, `undo all` and `redo`."""

from random import Random

import pytest

from tests.console.battles import DUEL, FIVE, where
from tests.helpers import Sitting, position

TWO_MOVES = ("move 0102 0101", "move 0104 0204")
QUIET = ("move", "place", "swap", "buy")


def test_undo_takes_back_as_many_orders_as_it_is_asked_and_says_when_there_are_fewer(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    assert where(sitting.do(*TWO_MOVES, "undo 1")) == ["0101", "0104"]
    answer = sitting.do("redo", "undo 5")
    assert where(answer) == ["0102", "0104"]
    assert "2 orders" in answer["text"] and "No earlier order" in answer["text"]


def test_undo_all_stops_at_a_roll(tmp_path):
    sitting = Sitting(DUEL, tmp_path, dice="6")
    fired = position(sitting.do("attack 0102 0302"))
    assert position(sitting.do("move 0104 0204", "undo all")) == fired
    assert "rolled dice" in sitting.send("undo all")["text"]


@pytest.mark.parametrize("line", ["undo 0", "undo -1", "undo some", "undo 1 2", "redo"])
def test_a_wrong_count_or_a_redo_without_an_undo_changes_nothing(tmp_path, line):
    sitting = Sitting(DUEL, tmp_path)
    before = position(sitting.do(*TWO_MOVES))
    assert not sitting.send(line)["ok"]
    assert position(sitting.last) == before


def test_another_order_ends_redo_but_a_refused_one_does_not(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    sitting.do(*TWO_MOVES, "undo all")
    assert not sitting.send("move 0102 0804")["ok"]
    sitting.do("redo", "move 0104 0103")
    assert not sitting.send("redo")["ok"]


@pytest.mark.parametrize("name", [name for name in FIVE if name != "junqi"] + ["junqi-open"])
def test_redo_retraces_what_undo_all_took_back(tmp_path, name):
    sitting, rng = Sitting(name, tmp_path, ai="random"), Random(3)
    if name == "tyke":
        sitting.do("auto")
    seen = [position(sitting.last)]
    for _ in range(2):
        quiet = [line for line in sitting.last["legal"] if line.split()[0] in QUIET]
        seen.append(position(sitting.do(quiet[0] if name == "world" else rng.choice(quiet))))
    assert position(sitting.do("undo all")) == seen[0]
    assert [position(sitting.do("redo")) for _ in range(2)] == seen[1:]
