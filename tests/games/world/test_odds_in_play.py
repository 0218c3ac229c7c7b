"""The odds that a game shows agree with the battles that its rules then fight."""

from math import sqrt
from random import Random

import pytest

from instantwar.core.dice import SampledDice
from instantwar.core.rules import NEXT
from instantwar.games.world.odds import attack_odds, battle_odds, calculate, trial_odds
from instantwar.games.world.rules import combat, forces
from tests.games.world.sandbox import Sandbox
from tests.games.world.ui.test_console import sit
from tests.helpers import Sitting

BATTLES = 400

# The target, the position, the orders and the options.
CASES = {
    "aa fire": (
        "fin",
        "kar ussr 3 infantry 1 armour 2 fighter 1 bomber;"
        " fin germany 4 infantry 1 fighter 1 aa_gun",
        ["move kar fin all"],
        {},
    ),
    "a kept land unit": (
        "fin",
        "kar ussr 1 infantry 1 bomber; fin germany 1 fighter",
        ["move kar fin all", "keep"],
        {},
    ),
    "bombardment": (
        "weu",
        "gbr uk 2 infantry; znor uk 1 transport 2 battleship; weu germany 3 infantry",
        ["move gbr weu 2 infantry"],
        {},
    ),
    "submarines on both sides": (
        "znor",
        "zbal germany 3 submarine 1 battleship; ger germany 2 fighter;"
        " znor uk 2 submarine 1 carrier 2 fighter 1 battleship",
        ["move zbal znor all", "move ger znor all"],
        {"two_hit_battleships": True},
    ),
    "a landing behind a sea battle": (
        "ger",
        "gbr uk 4 infantry 1 bomber; znor uk 2 transport 1 battleship;"
        " zbal germany 1 submarine 1 transport; ger germany 1 infantry",
        ["move gbr ger 4 infantry", "move znor zbal 1 battleship", "move gbr ger 1 bomber", "keep"],
        {},
    ),
    "paratroopers and an overflight": (
        "seu",
        "gbr uk 2 infantry 3 bomber; weu germany 1 aa_gun; seu germany 1 infantry 1 aa_gun",
        ["drop gbr seu 2 infantry via weu", "move gbr seu 1 bomber via weu"],
        {"paratroopers": True},
    ),
}


def fought(box, rng):
    state, dice = box.state, SampledDice(rng)
    while state.power == box.state.power and state.phase in ("combat_move", "combat"):
        state = box.rules.apply(state, NEXT, dice).state
    return state


@pytest.mark.parametrize("case", CASES)
def test_battles_fought_by_the_rules_agree_with_the_odds(case):
    target, units, orders, options = CASES[case]
    box, rng = Sandbox(units, **options).do(*orders), Random(20)
    (attack,) = (a for a in combat.planned_attacks(box.war, box.state) if a.area == target)
    odds, mover = attack_odds(box.war, box.state, attack), box.state.power
    ends = [fought(box, rng) for _ in range(BATTLES)]
    standing = [forces.total(forces.defenders(end, target)) for end in ends]

    def agrees(samples, expected):
        mean = sum(samples) / BATTLES
        error = sqrt(sum((sample - mean) ** 2 for sample in samples)) / BATTLES
        return abs(mean - expected) <= 3.5 * error + 1e-9

    assert odds.exact
    assert 0.02 < odds.loss < 0.98
    assert agrees([left > 0 for left in standing], odds.loss)
    assert agrees([end.owners.get(target) == mover for end in ends], odds.capture)
    assert agrees(standing, odds.defender.left)


def test_the_odds_of_a_battle_follow_its_rounds():
    box = Sandbox("kar ussr 3 infantry 1 fighter; fin germany 2 infantry 1 aa_gun")
    box.do("move kar fin all", "next").do("fight fin", dice=[6, 1, 6, 6, 6, 6, 6])
    assert battle_odds(box.war, box.state).win == calculate("3 inf, 1 ftr", "1 inf").win


def test_a_trial_counts_all_that_could_join():
    box = Sandbox(phase="purchase")
    # The rulebook's opening against Finland/Norway, "92% to capture".
    assert trial_odds(box.war, box.state, ["kar", "rus"], "fin").capture == pytest.approx(
        0.92, abs=0.005
    )
    assert trial_odds(box.war, box.state, ["sfe"], "fin") is None


def test_w90_paratroopers_that_meet_no_gun_fight_as_infantry():
    box = Sandbox("gbr uk 2 infantry 2 bomber; weu germany 1 infantry", paratroopers=True)
    box.do("drop gbr weu 2 infantry")
    (attack,) = combat.planned_attacks(box.war, box.state)
    assert attack_odds(box.war, box.state, attack).capture == pytest.approx(157 / 232)


def shown(box):
    attacks = combat.planned_attacks(box.war, box.state)
    return {attack.area: attack_odds(box.war, box.state, attack) for attack in attacks}


def test_w56_battleships_are_counted_at_one_of_two_beaches():
    box = Sandbox(
        "gbr uk 4 infantry; znor uk 2 transport 2 battleship;"
        " fin germany 1 infantry; weu germany 1 infantry"
    ).do("move gbr fin 2 inf", "move gbr weu 2 inf")
    alone, shelled = 157 / 232, pytest.approx(0.964, abs=0.0005)
    assert [odds.capture for odds in shown(box).values()] == [shelled, pytest.approx(alone)]
    box.do("next", "bombard znor weu 2")
    assert [odds.capture for odds in shown(box).values()] == [pytest.approx(alone), shelled]


def test_w54_a_landing_from_an_allys_transport_waits_for_the_sea_battle():
    box = Sandbox(
        "znor uk 1 submarine; zbal usa 1 transport; zbal uk 2 infantry; zbal germany 1 battleship"
    )
    odds = shown(box.do("move znor zbal 1 sub", "move zbal fin 2 inf"))["fin"]
    # The submarine hits first 1 time in 3, and else is sunk 2 times in 3. The troops never drown.
    assert (odds.capture, odds.loss, odds.attacker.cost) == pytest.approx((3 / 7, 4 / 7, 0))


def test_w54_troops_who_sink_are_a_loss_and_no_draw():
    box = Sandbox("gbr uk 2 infantry; znor uk 1 transport; zbal germany 1 battleship")
    odds = shown(box.do("move gbr ger 2 inf"))["ger"]
    assert (odds.draw, odds.loss, odds.attacker.cost) == pytest.approx((0, 1, 6))


def test_w90_a_gun_that_hits_a_paratrooper_costs_the_bomber_too():
    box = Sandbox("gbr uk 1 infantry 1 bomber; weu germany 1 aa_gun", paratroopers=True)
    assert shown(box.do("drop gbr weu 1"))["weu"].attacker.cost == pytest.approx((3 + 15) / 6)


def test_odds_of_an_area_names_the_force_with_its_landings(tmp_path):
    units = "gbr uk 2 infantry 1 bomber; znor uk 1 transport 1 battleship; weu germany 2 infantry"
    text = sit(tmp_path, units).do("odds weu")["text"]
    assert "2 infantry, 1 bomber (2 infantry by sea), with 1 battleship bombarding against" in text


def test_any_battle_can_be_asked_for_under_the_rules_of_the_game_in_hand(tmp_path):
    document = {"game": "world", "title": "Jets", "technologies": {"germany": "jet_power"}}
    table = Sitting(document, tmp_path)
    # Armour hits 1 time in 2 and a jet misses 1 in 6: 1/12 of the 11/12 that end it.
    assert table.do("odds 1 arm v 1 ftr")["text"].startswith("Win 9.1%")
    assert table.do("odds 2 inf, 1 bat vs 1 inf")["text"].startswith("Win 89.2%")
    assert "do not meet" in table.send("odds 1 sub v 1 inf")["text"]
