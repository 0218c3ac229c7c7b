"""The table of doctrines, and the reading of the balance of forces that it weighs."""

import pytest

from instantwar.games.world.bots.balance import Balance
from instantwar.games.world.bots.doctrine import Doctrine, doctrines
from instantwar.games.world.bots.position import Position
from instantwar.games.world.powers import POWERS
from tests.games.world.sandbox import Sandbox


def test_a_weight_for_a_power_prevails_over_its_sides_and_that_over_one_for_all():
    found = doctrines("recruit", {"tie": 1.0, "axis_tie": 2.0, "japan_tie": 3.0})
    assert [found[power].tie for power in POWERS] == [1, 2, 1, 3, 1]


def test_a_misspelt_weight_is_refused():
    with pytest.raises(ValueError, match="no weight japan_feer"):
        doctrines("general", {"japan_feer": 1.0})


def test_the_recruit_has_the_defaults():
    assert set(doctrines("recruit", {}).values()) == {Doctrine()}


def balance(units):
    box = Sandbox(units)
    position = Position(box.war, box.state, Doctrine(sway=1.0, next_door=1.0, inertia=1.0))
    return Balance(position, position.standing())


@pytest.mark.parametrize(("ours", "theirs", "control"), [(5, 5, 0.5), (8, 2, 0.9), (2, 8, 0.1)])
def test_control_goes_by_the_square_of_numbers(ours, theirs, control):
    found = balance(f"egy uk {ours} infantry; lib germany {theirs} infantry")
    assert found.control["egy"] == pytest.approx(control)


def test_a_unit_counts_for_more_on_an_even_front_than_on_a_won_one():
    even, won = (balance(f"egy uk {n} infantry; lib germany 5 infantry") for n in (5, 40))
    assert even.pull["egy"] > 5 * won.pull["egy"]


def test_transports_carry_strength_to_the_coasts_in_their_reach():
    found = balance("zlab uk 4 transport")
    assert found.control["weu"] > 0.9
    assert found.control["ukr"] == 0.5
