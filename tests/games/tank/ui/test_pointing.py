"""Strikes, marches and the reminder, on the screen."""

import pytest

from tests.frontends.tui.battles import battle, written
from tests.frontends.tui.player import Player
from tests.frontends.tui.rig import Rig
from tests.helpers import Sitting

FIELD = battle(
    "commons tank 0203",
    "commons infantry 0103",
    "commons infantry 0108",
    "liberation truck 0703",
    "liberation infantry 1208",
)
STRIKE = ["move 0203 0502", "attack 0502 0703"]


@pytest.fixture
def rig(tmp_path):
    return Rig(FIELD, tmp_path, dice="6,6,6")


def spot(rig, cell):
    box = rig.view.viewport.box(cell)
    return box.x + 1, box.y + 1


def test_an_enemy_in_reach_is_lit_then_shown_with_hex_odds_and_risk_then_struck(rig):
    rig.tap(spot(rig, "0203"))
    assert "!a1!" in rig.text and "!i1!" not in rig.text
    rig.tap(spot(rig, "0703"))
    assert "From 0502: kill 17%, disperse 67%, risk 0%." in rig.text
    assert rig.text.count("_o/") == 2 and rig.text.count("\\_@/") == 1
    assert rig.orders == []
    rig.tap(spot(rig, "0703"))
    assert rig.orders == STRIKE


def test_a_strike_that_is_shown_can_be_called_off(rig):
    rig.hit("enter", "tab", "enter", "backspace", "enter")
    assert rig.orders == []


def test_the_path_shows_before_a_move_and_as_a_strike_is_typed(rig):
    rig.hit("enter", "down", "down")
    assert rig.text.count("\\_o/") == rig.text.count("\\_@/") == 1
    rig.hit("backspace")
    rig.type("strike t1 a1")
    assert "From       0502" in rig.text


@pytest.mark.parametrize(("row", "count"), [("T1 alone", 1), ("With 1 near", 2), ("All 3", 3)])
def test_a_hex_out_of_reach_offers_the_march(rig, row, count):
    rig.tap(spot(rig, "0203"), spot(rig, "0208"))
    assert "T1 can march to 0208 in 2 turns." in rig.text and "\\_./" in rig.text
    rig.tap(row)
    assert len(rig.orders) == count
    assert "T1 12-8-3 0206g" in rig.text


def test_the_menu_holds_the_unit_under_the_cursor(rig):
    rig.hit("f5")
    rig.tap("hold T1")
    assert "T1 12-8-3 0203h" in rig.text and "2 can act" in rig.text


@pytest.mark.parametrize("answer", ["next", "y"])
def test_a_good_shot_is_not_dropped_in_silence(rig, answer):
    rig.say(STRIKE[0], "next")
    assert "T1 can still fire on a1 at 2:1. End the turn? (y/n)" in rig.text
    assert "next" not in rig.orders
    rig.say(answer)
    assert rig.orders == [STRIKE[0], "next"]


def test_going_back_to_the_map_answers_the_reminder(rig):
    rig.say(STRIKE[0], "next")
    rig.hit("enter", "tab", "enter")
    assert rig.orders == STRIKE


@pytest.mark.parametrize("line", ["set reminders off", "hold t1", "attack t1 a1"])
def test_no_reminder_where_the_player_has_decided(rig, line):
    rig.say(STRIKE[0], line, "next")
    assert rig.orders[-1] == "next"


def test_lines_that_are_typed_ahead_are_not_interrupted(rig):
    rig.type(f"{STRIKE[0]}\rnext\r")
    assert rig.orders == [STRIKE[0], "next"]


def test_a_line_that_was_typed_before_the_reminder_showed_goes_to_the_next_turn(rig):
    rig.say(STRIKE[0])
    rig.type("next\rmove 0103 0102\r")
    assert rig.orders == [STRIKE[0], "next", "move 0103 0102"]


def test_on_a_terminal_a_strike_takes_five_keys_or_three_clicks(tmp_path):
    with Player(written(tmp_path, FIELD), "--dice", "6,6", home=tmp_path) as player:
        player.tap("a1\\")  # the cursor would start on T1, and save a key
        player.hit("tab", "enter", "tab", "enter", "enter")
        assert "T1 fires on a1" in player.text
        player.say("rewind start", "rewind play", "y")
        for place in "T1", "a1", "a1":
            rows = (line[:63] for line in player.lines[:20])
            player.tap(next((row.find(place), y) for y, row in enumerate(rows) if place in row))
        assert "T1 moves 0203 to 0502." in player.lines[-4] and "T1 fires on a1" in player.lines[-3]


def test_on_a_terminal_one_line_marches_all_twenty_units_of_sc10(tmp_path):
    start = Sitting("sc10", tmp_path / "other").last["pieces"]
    with Player("sc10", "--seed", "1", home=tmp_path) as player:
        player.say("goto all 0614")
        assert "toward 0614" in player.text
    now = Sitting("", tmp_path / "saves", resume=True).last["pieces"]
    moved = [old != new for old, new in zip(start, now, strict=True) if old["side"] == "commons"]
    assert moved == [True] * 20
