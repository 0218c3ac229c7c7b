import itertools
import re

import pytest

from tests.games.tank.battles import Battle, text_of, unit

# T15 by columns, for rolls of -1 to 7.
T15 = {
    (1, 4): "D - - - - - - - -",
    (1, 3): "DD D D - - - - - -",
    (1, 2): "X DD D D - - - - -",
    (1, 1): "X DD DD D D - - - -",
    (2, 1): "X X X DD DD D D - -",
    (3, 1): "X X X X X DD DD - -",
    (4, 1): "X X X X X X X X -",
}
# The attacker's level and the target's, whether the target is dispersed, its terrain, the attacker.
CASES = list(itertools.product(["11", "21", "12", "31"], [False, True], ".#", "TI"))


def duel(attack, defence, levels="11", dispersed=False, terrain=".", kind="T"):
    return Battle(
        unit(f"{kind}0101", attack=attack),
        unit("a0102", defence=defence, dispersed=dispersed),
        "i0103",
        terrain=f"./{terrain}/.",
        altitude="/".join(levels + "1"),
    )


def roll_by_t14(die, levels, dispersed, terrain, kind):
    roll = die // 2 if levels[0] > levels[1] else die
    roll -= 2 * dispersed
    if terrain == "#":
        roll += -2 if kind == "I" else 2
    return min(7, max(-1, roll))


def test_the_cases_reach_every_row_of_t15():
    assert {roll_by_t14(die, *case) for case in CASES for die in range(1, 7)} == set(range(-1, 8))


@pytest.mark.parametrize("column", T15)
def test_t14_t15_t16_every_cell_under_every_modifier_and_the_preview_agrees(column):
    """What the panel says of each face is what that face does."""
    for case in CASES:
        battle = duel(*column, *case)
        start, dispersed = battle.state, case[1]
        panel = text_of(battle.scene(picks=("0101",), cursor="0102").panel)
        preview = re.search(r"Die 1 2 3 4 5 6\n(.*)", panel)[1].split()
        assert " ".join(preview) in battle.ask("odds 0101 0102").text
        seen = []
        for die in range(1, 7):
            result = T15[column].split()[roll_by_t14(die, *case) + 1]
            if result == "X" or (result == "DD" and dispersed):
                fate = "killed"
            else:
                fate = "dispersed" if dispersed or result != "-" else "unharmed"
            battle.state = start
            before = battle.fate("0102")
            (event,) = battle.play("attack 0101 0102", die)
            assert battle.fate("0102") == fate, (case, die)
            seen.append("-" if fate == before else "X" if fate == "killed" else "D")
            assert event.luck.actual == (fate == "killed")
        assert preview == seen, case
        assert event.luck.expected == seen.count("X") / 6
        for name, mark in ("Kill", "X"), ("Disperse", "D"), ("No effect", "-"):
            assert re.search(rf"{name} +{round(100 * seen.count(mark) / 6)}%", panel)


@pytest.mark.parametrize("case", CASES)
def test_t14_the_named_modifiers_add_up_to_the_roll(case):
    """In the panel and in the log."""
    battle = duel(1, 1, *case)
    panel = text_of(battle.scene(picks=("0101",), cursor="0102").panel).split("1 v 1 = 1:1")[1]
    (event,) = battle.play("attack 0101 0102", 5)
    steps, _, total = event.text.split("die 5")[1].split(":")[0].partition(" = ")
    assert int(total or 5) == roll_by_t14(5, *case)
    for shown in panel.split("Die")[0], steps:
        roll = (2 if "halve" in shown else 5) + sum(map(int, re.findall(r"[+-]\d", shown)))
        assert max(-1, roll) == roll_by_t14(5, *case)


def test_t11_a_unit_attacks_once_and_then_cannot_move():
    battle = Battle("T0101", "t0102")
    battle.play("attack 0101 0102", 6)
    assert list(battle.rules.actions(battle.state)) == [("next",)]


def test_t11_a_unit_may_move_wait_and_then_attack():
    battle = Battle("T0101", "T0901", "t0105")
    battle.play("move 0101 0103")
    battle.play("move 0901 0902")
    assert battle.legal("attack", "0103") == {"0105"}


def test_t12_any_enemy_in_range_over_anything_with_no_return_fire():
    battle = Battle("T0101", "A0102", "t0103", "i0104", terrain="./f/./.", altitude="1/3/1/1")
    assert battle.legal("attack", "0101") == battle.legal("attack", "0102") == {"0103"}
    battle.play("attack 0101 0103", 6)
    assert battle.fate("0101") == "unharmed"


def test_t12_a_long_range():
    battle = Battle(unit("T0101", range=5), "i0106", "i0107", "I0102")
    assert battle.legal("attack", "0101") == {"0106"}


@pytest.mark.parametrize(
    ("attack", "defence", "column"),
    [
        (12, 9, "1:1"),
        (11, 12, "1:2"),
        (4, 9, "1:3"),
        (3, 9, "1:3"),
        (4, 13, "1:4"),
        (4, 16, "1:4"),
        (11, 4, "2:1"),
        (12, 4, "3:1"),
        (99, 1, "4:1"),
    ],
)
def test_t13_odds_round_down_exactly(attack, defence, column):
    (event,) = duel(attack, defence).play("attack 0101 0102", 6)
    assert f"{attack} v {defence} = {column}," in event.text


@pytest.mark.parametrize(("attack", "defence"), [(4, 17), (0, 1)])
def test_t13_below_one_to_four_is_not_allowed(attack, defence):
    assert "below 1:4" in duel(attack, defence).refusal("attack 0101 0102")


def test_t17_a_dispersed_unit_misses_one_turn_however_often_it_is_hit():
    battle = Battle("T0101", "T0201", "t0102")
    battle.play("attack 0101 0102", 3)
    battle.play("attack 0201 0102", 5)
    battle.play("next")
    assert battle.fate("0102") == "dispersed"
    assert list(battle.rules.actions(battle.state)) == [("next",)]
    battle.play("next")
    assert battle.fate("0102") == "unharmed"


def test_t17_a_commons_unit_stays_dispersed_across_the_change_of_turn():
    battle = Battle("T0101", "t0102", to_act="liberation")
    battle.play("attack 0102 0101", 3)
    battle.play("next")
    assert (battle.status.turn, battle.fate("0101")) == (2, "dispersed")
    battle.play("next")
    assert battle.fate("0101") == "unharmed"


def test_t24_every_attack_has_a_brief_that_fits_the_panel():
    for die, brief in (1, "T1>a1 killed"), (4, "T1>a1 dispersed"), (6, "T1>a1 no effect"):
        (event,) = duel(2, 1).play("attack 0101 0102", die)
        assert (event.brief, event.cells) == (brief, ("0101", "0102"))
