"""The odds against world-odds.json, whose `about` and `outside` fields credit its sources."""

import json
from pathlib import Path

import pytest

from instantwar.core.errors import Refusal
from instantwar.games.world.odds import calculate, exact, percent
from instantwar.games.world.odds.forces import Matchup, group_of, line_up
from instantwar.games.world.odds.summary import odds_of
from instantwar.games.world.units import LOSS_ORDER

BATTLES = json.loads(Path(__file__).with_name("world-odds.json").read_text())["battles"]
each_battle = pytest.mark.parametrize("battle", BATTLES, ids=lambda battle: battle["id"])


def figures(odds):
    return {"win": odds.win, "draw": odds.draw, "loss": odds.loss, "capture": odds.capture}


def in_words(force):
    return ", ".join(f"{count} {kind}" for kind, count in force.items())


def has_suggested_order(battle):
    orders = (battle["attacker_loss_order"], battle["defender_loss_order"])
    return all(order == sorted(order, key=LOSS_ORDER.index) for order in orders)


def reference_odds(battle):
    if has_suggested_order(battle):
        return calculate(
            in_words(battle["attacker"]),
            in_words(battle["defender"]) + ", 1 aa_gun" * battle["aa_gun"],
            bombard=battle["bombard"],
            keep_land=battle["keep_one_land"],
            two_hit=battle["two_hit_battleships"],
            attacker_tech=battle["attacker_tech"],
            defender_tech=battle["defender_tech"],
        )
    forces = [
        (
            line_up(
                [
                    group_of(kind, battle[side][kind], battle[f"{side}_tech"], side == "attacker")
                    for kind in battle[f"{side}_loss_order"]
                ],
                two_hit=battle["two_hit_battleships"],
            )
        )
        for side in ("attacker", "defender")
    ]
    return odds_of(Matchup(*forces), at_sea=battle["area"] == "sea")


def test_the_reference_has_37_battles():
    assert len(BATTLES) == 37


@each_battle
def test_w38_w39_exact_odds_match_the_reference(battle):
    odds = reference_odds(battle)
    assert odds.exact
    assert figures(odds) == pytest.approx(battle["exact"], abs=1e-9)


@each_battle
def test_an_estimate_is_within_two_points_and_says_so(battle, monkeypatch):
    monkeypatch.setattr(exact, "WORK_LIMIT", 0)
    odds = reference_odds(battle)
    assert figures(odds) == pytest.approx(battle["exact"], abs=0.02)
    assert "estimated" in odds.describe()[-1]
    assert "~" in odds.brief()


def test_a_vast_battle_is_estimated_the_same_way_each_time():
    first, second = (calculate("100 inf, 30 arm, 9 ftr", "118 inf, 1 aa") for _ in range(2))
    assert not first.exact
    assert first == second


def test_survivors_and_cost_of_the_smallest_battle():
    # The attacker lives 1 time in 4 and the defender 5 in 8; infantry costs 3.
    odds = calculate("1 infantry", "1 infantry")
    assert odds.attacker.survivors == pytest.approx({"infantry": 1 / 4})
    assert odds.defender.survivors == pytest.approx({"infantry": 5 / 8})
    assert (odds.attacker.cost, odds.defender.cost) == pytest.approx((3 * 3 / 4, 3 * 3 / 8))


def test_w89_a_spare_hit_is_no_survivor_and_costs_nothing():
    odds = calculate("1 submarine", "1 battleship", two_hit=True)
    assert odds.defender.left == pytest.approx(odds.loss)
    assert odds.defender.cost == pytest.approx(24 * (1 - odds.loss))


def test_w11_a_heavy_bomber_attacks_with_three_dice():
    hit, hit_back = 1 - (2 / 6) ** 3, 2 / 6
    odds = calculate("1 bomber", "1 infantry", attacker_tech=["Heavy Bombers"])
    assert odds.win == pytest.approx(hit * (1 - hit_back) / (1 - (1 - hit) * (1 - hit_back)))


def test_w43_a_lone_gun_fires_and_does_not_stop_a_capture():
    odds = calculate("1 infantry, 1 bomber", "1 aa gun", bombard=1)
    assert (odds.capture, odds.attacker.cost) == pytest.approx((1, 15 / 6))


def test_the_display_shows_the_capture_chance():
    assert calculate("infantry, bomber", "fighter").brief() == "win 85%, capture 27%"
    kept = calculate("infantry, bomber", "fighter", keep_land=True).describe()[0]
    assert kept.startswith("Win 81.2%")
    assert kept.endswith("capture 81.2%.")


@pytest.mark.parametrize(
    "words", ["3 INF 2 Tanks", "3inf+2arm", "2 armor and 3 infantry,", "1 inf, 2 arm, 2 infant"]
)
def test_forces_may_be_written_loosely(words):
    assert calculate(words, "2 inf") == calculate("3 infantry, 2 armour", "2 infantry")


@pytest.mark.parametrize(
    ("attacker", "defender", "extras", "reason"),
    [
        ("", "1 inf", {}, "attacker has no units"),
        ("1 inf", "0 inf", {}, "defender has no units"),
        ("3", "1 inf", {}, "needs a count and a unit"),
        ("-3 inf", "1 inf", {}, "needs a count and a unit"),
        ("1.5 inf", "1 inf", {}, "needs a count and a unit"),
        ("3 infantyr", "1 inf", {}, "Did you mean infantry"),
        ("5001 inf", "1 inf", {}, "limit is 5,000"),
        ("1 aa", "1 inf", {}, "do not attack"),
        ("1 inf, 1 battleship", "1 inf", {}, "--bombard"),
        ("1 sub", "1 sub", {"bombard": 1}, "only in support"),
        ("1 inf", "1 inf", {"bombard": -1}, "may bombard"),
        ("1 inf", "1 inf", {"defender_tech": ["lasers"]}, "no technology"),
    ],
)
def test_bad_words_are_refused(attacker, defender, extras, reason):
    with pytest.raises(Refusal, match=reason):
        calculate(attacker, defender, **extras)


def test_a_chance_never_rounds_to_a_false_certainty():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
