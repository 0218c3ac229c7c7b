"""The danger to an area, and the question that tells it."""

import pytest

from benchmarks.world_danger import CASES, TOLERANCE, compare
from instantwar.games.world.advice.danger import Dangers, counter_attack
from instantwar.games.world.rules import combat
from tests.games.world.sandbox import Sandbox
from tests.games.world.ui.test_console import sit

# One infantry against another wins 1 time in 4, and both fall 1 time in 8.
WIN, DRAW, LOSS = 1 / 4, 1 / 8, 5 / 8


def danger(box, area, power=None):
    return Dangers(box.war, box.state, power or box.state.power).at(area)


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_it_is_within_three_points_of_the_battles_played(name):
    said, played, attackers = compare(CASES[name], 3_000)
    assert attackers in (2, 3)
    assert said == pytest.approx(played, abs=TOLERANCE)


def test_each_power_meets_what_the_last_one_left():
    box = Sandbox("eeu germany 1 infantry; kar uk 1 infantry; kar ussr 1 infantry")
    found = danger(box, "eeu")
    assert [blow.power for blow in found.blows] == ["uk", "ussr"]
    assert found.capture == pytest.approx(WIN + DRAW + LOSS * WIN)


def test_only_the_powers_that_move_before_ones_next_turn_count():
    units = "kar uk 1 infantry; kar ussr 1 infantry; eeu germany 1 infantry"
    assert [blow.power for blow in danger(Sandbox(units), "eeu", "japan").blows] == ["uk"]
    spent = Sandbox(units, "non_combat_move")
    assert [blow.power for blow in danger(spent, "eeu", "germany").blows] == ["ussr"]


def test_a_landing_counts_the_fleet_that_bars_it():
    box = Sandbox(
        "zbal germany 1 battleship; znor uk 1 submarine; zbal usa 1 transport; zbal uk 1 infantry"
    )
    assert danger(box, "ger").capture == pytest.approx(3 / 7)


def test_troops_at_sea_threaten_every_shore_that_they_can_sail_to():
    box = Sandbox("ger germany 1 infantry; zlab uk 1 transport 1 infantry")
    assert "fin" in Dangers(box.war, box.state, "germany").areas
    assert danger(box, "fin").capture == 1


def test_aircraft_do_not_guard_the_land_that_they_cannot_stay_in():
    box = Sandbox("kar ussr 1 infantry 1 fighter; eeu germany 1 infantry")
    box.do("move kar ukr all", "next")
    assert danger(box, "ukr").capture == pytest.approx(WIN)


def test_a_counter_attack_meets_the_survivors():
    box = Sandbox("kar ussr 1 infantry; ukr germany 1 infantry; eeu germany 1 infantry")
    (attack,) = combat.planned_attacks(box.war, box.do("move kar ukr all").state)
    assert counter_attack(box.war, box.state, attack, box.state).capture == pytest.approx(WIN)


def test_the_answer_counts_the_units_in_hand_and_says_so(tmp_path):
    table = sit(tmp_path, "ger germany 1 industry; znor uk 1 transport; znor uk 1 infantry")
    assert table.do("danger ger")["danger"] == {"capture": 1, "by": ["uk"]}
    answer = table.do("buy 1 infantry", "danger ger")
    assert answer["danger"] == {"capture": WIN, "by": ["uk"]}
    assert "25% of the time before your next turn, counting 1 new unit" in answer["text"]
    answer = table.do("danger")
    assert "GER 25%" in answer["text"]
    assert "counts the 1 new unit in hand" in answer["text"]
    assert "danger" not in answer
