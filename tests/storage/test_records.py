"""Records, and the other files of one fact a line."""

import pytest

from instantwar.storage.key_values import Settings
from instantwar.storage.records import Records
from tests.console.battles import DUEL
from tests.helpers import Sitting


def marks(sitting):
    sitting.do("resign", "y")
    ((record,),) = Records(sitting.home).best().values()
    return record.marks


@pytest.mark.parametrize("damage", [b"\0", b"\0" * 3, b"\0" * 4095, b'{"format":1,"name":"\xc3'])
def test_a_power_cut_costs_only_the_damaged_line(tmp_path, damage):
    path = tmp_path / "shelf.jsonl"
    Settings(path).update({"before": "Pe\u00f1a"})
    path.write_bytes(path.read_bytes() + damage)
    Settings(path).update({"after": "\u519b\u68cb"})
    assert Settings(path).values == {"before": "Pe\u00f1a", "after": "\u519b\u68cb"}


@pytest.mark.parametrize(("limit", "expected"), [("50", ()), ("20", ("options",))])
def test_changed_options_mark_the_record_even_after_a_load_and_new(tmp_path, limit, expected):
    Sitting("hq", tmp_path, ai="random", options={"quiet_limit": limit}).do("save one")
    sitting = Sitting("", tmp_path, load="one")
    assert ("options were changed" in sitting.do("score")["text"]) == bool(expected)
    sitting.do("new", "y", "auto")
    assert marks(sitting) == expected


def test_a_scenario_s_own_options_mark_nothing(tmp_path):
    sitting = Sitting({"game": "hq", "title": "Brief", "options": {"quiet_limit": 20}}, tmp_path)
    sitting.do("auto")
    assert marks(sitting) == ()


@pytest.mark.parametrize(("lines", "expected"), [([], ()), (["attack t1 0302"], ("rewind",))])
def test_loading_to_before_a_roll_is_a_rewind(tmp_path, lines, expected):
    Sitting(DUEL, tmp_path).do("move t2 0204", "save one", *lines)
    assert marks(Sitting("", tmp_path, load="one")) == expected
