"""Neutrals, paratroopers, AA guns and an ally's ships: each level uses them where they pay."""

import pytest

from tests.games.world.bots.test_bots import position, turn

pytestmark = pytest.mark.parametrize("level", ["recruit", "veteran", "general"])

CONVOY = "eus usa 10 infantry; zusa usa 5 transport; gbr uk 9 infantry"


def test_troops_land_in_a_neutral_that_is_the_only_open_way_to_the_front(level):
    units = f"{CONVOY}; weu germany 9 infantry; alg germany 30 infantry; fin germany 30 infantry"
    lost = dict.fromkeys(("kar", "fwa"), "germany")
    box = position(
        f"{units}; kar germany 30 infantry; fwa germany 30 infantry",
        "purchase",
        owners=lost,
        treasury={"usa": 4},
    )
    turn(box, level)
    assert box.owner("spa") == "usa"
    assert box.at("spa")["infantry"] >= 8


def test_no_fee_is_paid_where_a_friendly_shore_is_as_near(level):
    box = position(CONVOY, "purchase", owners={"weu": "uk"}, treasury={"usa": 6})
    turn(box, level)
    assert box.owner("spa") is None


@pytest.mark.parametrize("allowed", [False, True])
def test_paratroopers_take_an_empty_territory(level, allowed):
    box = position("gbr uk 4 infantry 1 bomber", paratroopers=allowed)
    drops = [order[2] for order in turn(box, level) if order[0] == "drop"]
    assert len(drops) == allowed
    assert all(box.at(area) == {"infantry": 1} and box.owner(area) == "uk" for area in drops)


def test_a_capital_is_guarded_against_paratroopers(level):
    units = "rus ussr 3 infantry; ger germany 2 infantry 1 bomber"
    box = position(units, "non_combat_move", paratroopers=True)
    turn(box, level)
    assert box.at("rus")


def test_an_idle_gun_moves_to_an_industry_that_bombers_can_reach(level):
    units = "cau ussr 1 aa_gun; rus ussr 1 industry 12 infantry; ger germany 3 bomber"
    box = position(units, "non_combat_move")
    turn(box, level)
    assert "aa_gun" in box.at("rus")


@pytest.mark.parametrize(("bombers", "buys"), [(0, False), (3, True)])
def test_a_gun_is_bought_for_an_industry_that_bombers_can_reach(level, bombers, buys):
    units = "rus ussr 12 infantry 1 industry; ger germany 9 infantry" + " 3 bomber" * bool(bombers)
    box = position(units, "purchase", treasury={"ussr": 24})
    turn(box, level)
    assert ("aa_gun" in box.at("rus")) == buys


def test_troops_cross_on_an_allys_idle_transports(level):
    units = "gbr usa 6 infantry; znor uk 2 transport; fin uk 1 infantry; eeu germany 9 infantry"
    box = position(units, owners={"fin": "uk"})
    turn(box, level)
    assert box.at("znor", "usa") == {"infantry": 4}
    box.until("uk", "combat_move")
    turn(box, level)
    box.until("usa", "combat_move")
    landings = [a for a in turn(box, level) if a[0] == "move" and a[1] in box.war.board.zones]
    assert sum(int(a[3]) for a in landings if a[2] in ("fin", "weu", "kar")) == 4


def test_an_ally_keeps_the_transports_that_its_own_troops_need(level):
    units = "gbr usa 6 infantry; gbr uk 6 infantry; znor uk 2 transport; fin uk 1 infantry"
    box = position(units, owners={"fin": "uk"})
    turn(box, level)
    assert not box.at("znor", "usa")
