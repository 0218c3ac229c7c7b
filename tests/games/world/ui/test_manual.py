"""The tutorial and the manual's first turn, followed word for word."""

import re

import pytest

from tests.helpers import ROOT, Sitting


def count(answer, side, kind, at):
    here = {(piece["side"], piece["kind"], piece["at"]): piece for piece in answer["pieces"]}
    return here.get((side, kind, at), {"count": 0})["count"]


def test_the_tutorial_can_be_followed_by_typing_what_it_says(tmp_path):
    sitting = Sitting("world-tutorial", tmp_path)
    *lessons, last = (each for each in sitting.game.scenario.lessons if each.awaited != ())
    for lesson in lessons:
        assert sitting.last["lesson"] == lesson.say
        answer = sitting.do(re.split(r"[Tt]ype: ", lesson.say)[-1])
    assert (answer["lesson"], answer["owners"]["fin"]) == (last.say, "uk")
    assert count(answer, "uk", "armour", "fin") == 2
    assert count(answer, "uk", "fighter", "fin") == 0
    assert count(answer, "uk", "infantry", "gbr") == 5
    assert "lesson" not in sitting.do("next")


def test_the_manuals_first_turn_can_be_typed(tmp_path):
    manual = (ROOT / "docs" / "world.md").read_text("ascii")
    lines = manual.partition("The same turn, typed:")[2].split("```")[1].strip().splitlines()
    sitting = Sitting("world", tmp_path, ai="recruit")
    answer = sitting.do(*lines[:-1])
    assert answer["owners"]["fin"] == "ussr"
    assert count(answer, "ussr", "infantry", "kar") == 11
    assert "USSR ends its turn" in sitting.do(lines[-1])["text"]


@pytest.mark.parametrize(
    ("power", "advice"),
    [
        ("ussr", "hold Karelia above all"),
        ("germany", "Russia comes first"),
        ("uk", "keep the North Sea"),
        ("japan", "press Russia from the east"),
        ("usa", "secure Africa"),
    ],
)
def test_help_strategy_gives_each_power_its_own_advice(tmp_path, power, advice):
    text = " ".join(Sitting("world", tmp_path).do(f"help strategy {power}")["text"].split())
    assert advice in text
    assert text.count("Later") == 1


def test_a_newcomer_who_planned_no_attack_is_not_asked_to_fight(tmp_path):
    sitting = Sitting("world-tutorial", tmp_path)
    assert "move syr egy all" in sitting.do("buy 1 infantry", "next", "next")["lesson"]
    assert sitting.do("undo")["lesson"].startswith("Now plan attacks")
