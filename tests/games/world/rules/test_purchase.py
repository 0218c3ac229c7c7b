"""Research, purchase, placement and income."""

import pytest

from instantwar.games.world.rules import placement, purchase
from instantwar.games.world.units import TECHNOLOGIES
from tests.games.world.sandbox import Sandbox


def shop(units=None, **more):
    return Sandbox(units, "purchase", **more)


def placing(units, basket, **more):
    power = units.split()[1]
    return shop(units, treasury={power: 200}, **more).do(f"buy {basket}").until(power, "place")


def test_w9_research_is_paid_for_and_rolled_once_before_buying():
    game = shop()
    assert game.legal("research") == [f"research {n}" for n in (1, 2, 3, 4)]
    game.do("research 2", dice=[5, 1]).refuses("research 1", "once a turn")
    assert (game.money("ussr"), game.state.technologies["ussr"]) == (14, ())
    shop().do("buy 1 inf").refuses("research 1", "before buying")
    shop(treasury={"ussr": 99}).refuses("research 7", "At most 6")
    shop().refuses("research 5", "25 IPC, and USSR has 24")


def test_w10_each_six_rolls_for_a_technology_until_it_is_new():
    game = shop().do("research 3", dice=[6, 2, 6, 4, 4, 4, 1])
    assert game.state.technologies["ussr"] == ("long_range_aircraft", "jet_power")
    assert game.state.technologies["uk"] == ()


def test_w10_nothing_lies_beyond_the_sixth_technology():
    game = shop(technologies={"ussr": ",".join(list(TECHNOLOGIES)[1:])})
    game.do("research 2", dice=[6, 6, 1]).until("ussr").refuses("research 1", "all six")


def test_w11_industrial_technology_cheapens_this_turns_units_but_not_dice():
    game = shop().do("research 1", dice=[6, 5]).do("buy 2 inf, 1 arm")
    assert game.money("ussr") == 24 - 5 - 2 * 2 - 4
    game = shop(technologies={"ussr": "industrial technology"}).do("research 1", dice=[1])
    assert game.money("ussr") == 19


def test_w12_units_are_paid_for_and_wait_off_the_board():
    game = shop().do("buy 7 inf")
    assert (game.money("ussr"), game.at("rus")["infantry"]) == (3, 4)
    game.refuses("buy 1 arm", "5 IPC, and USSR has 3").refuses("refund 1 arm", "bought 0")
    assert game.do("refund 2 inf").money("ussr") == 9
    assert game.state.bought == {"infantry": 5}


def test_w12_buying_more_than_can_be_placed_is_legal_after_a_warning():
    game = shop("ind uk 1 industry")
    assert not game.warning("buy 3 inf")
    assert "1 unit would have no room" in game.warning("buy 4 inf")
    assert game.do("buy 4 inf").state.bought == {"infantry": 4}
    assert shop("rus ussr 1 industry").warning("buy 1 sub")


def test_w82_no_research_leaves_the_axis_advantage_w86():
    assert shop().state.technologies["germany"] == ()
    game = shop(no_research="on", axis_advantage="on").refuses("research 1", "no_research")
    assert game.state.technologies["germany"] == ("jet_power",)
    assert game.state.technologies["japan"] == ("super_submarines",)


def test_w83_no_new_industry():
    shop().do("buy 1 factory")
    shop(no_new_industry="on").refuses("buy 1 factory", "no_new_industry")


@pytest.mark.parametrize(
    ("options", "prices"),
    [
        ({}, (3, 5, 3, 3)),
        ({"allied_prices": 150}, (5, 8, 5, 3)),
        ({"allied_prices": 150, "uk_prices": 50}, (5, 8, 2, 3)),
        ({"axis_prices": 1}, (3, 5, 3, 1)),
        ({"ussr_prices": 200, "ussr_armour_price": 7}, (6, 7, 3, 3)),
    ],
)
def test_w91_prices_by_side_by_power_and_by_unit(options, prices):
    game = shop(**options)
    asked = [("ussr", "infantry"), ("ussr", "armour"), ("uk", "infantry"), ("japan", "infantry")]
    assert tuple(purchase.price(game.war, game.state, *pair) for pair in asked) == prices


def test_w91_no_price_falls_below_one():
    game = shop(ussr_infantry_price=1, technologies={"ussr": "industrial_technology"})
    assert game.do("buy 4 inf").money("ussr") == 20


def test_the_limit_of_5000_units_holds_in_play():
    game = shop("rus ussr 4997 infantry 1 industry")
    game.do("buy 1 inf").refuses("buy 1 inf", "limit of 5,000")


def test_w66_only_the_powers_own_industries_of_the_turns_start_serve():
    game = shop("kar ussr 1 infantry 1 industry; ukr germany 1 industry; ind uk 1 industry")
    game.do("buy 1 inf, 1 factory", "next", "move kar ukr 1 inf", "next", "next", "place 1 fac cau")
    for area in ("ukr", "ind", "cau"):
        game.refuses(f"place 1 inf {area}", "W66")
    assert game.legal("place") == ["place 1 infantry kar"]


def test_w66_an_industry_handed_back_this_turn_still_serves():
    game = shop(
        "zusa usa 1 transport 1 infantry; ind usa 1 industry; znor usa 1 transport 1 infantry",
        owners={"gbr": "germany", "ind": "usa"},
    )
    game.do("buy 1 inf", "next", "move znor gbr 1 inf", "next", "next", "place 1 inf ind")
    assert (game.owner("ind"), game.at("ind", "usa")) == ("uk", {"infantry": 1})


def test_w67_ships_go_to_sea_and_the_rest_on_land():
    game = placing("gbr uk 1 industry; znor uk 1 carrier 1 transport", "1 ftr, 1 inf, 1 sub, 1 aa")
    game.refuses("place 1 ftr znor", "territory").refuses("place 1 inf znor", "territory")
    game.refuses("place 1 sub gbr", "zone").refuses("place 1 sub zbal", "borders no industry")
    game.refuses("place 2 sub znor", "left to place").do("place all gbr", "place sub")
    assert game.at("gbr") == {"infantry": 1, "fighter": 1, "aa_gun": 1, "industry": 1}
    assert game.at("znor")["submarine"] == 1


def test_w78_naval_occupation_and_w22_after_it():
    units = "gbr uk 1 industry; znor germany 1 submarine"
    placing(units, "1 bat", naval_occupation="off").refuses("place 1 bat znor", "hostile")
    game = placing(units, "1 bat").do("place 1 bat znor").until("germany", "combat_move")
    assert game.at("znor") == {"battleship": 1, "submarine": 1}
    assert game.do("next").legal("fight") == ["fight znor"]


def test_w68_only_a_starting_industry_in_its_owners_hands_is_unlimited():
    units = "kar ussr 1 industry; cau ussr 1 industry; seu ussr 1 industry; gib ussr 1 industry"
    game = placing(units, "40 inf", owners={"seu": "ussr", "gib": "ussr"})
    room = placement.sites(game.war, game.state, "infantry")
    assert (room["cau"], room["seu"], room["gib"]) == (3, 6, 1)
    game.do("place 30 inf kar", "place 2 inf cau").refuses("place 2 inf cau", "1 more unit")


def test_w68_a_ship_counts_against_whichever_industry_has_room():
    game = placing(
        "man japan 1 industry; sfe japan 1 industry; kwa japan 1 industry",
        "9 inf, 3 trn",
        owners={"sfe": "japan"},
    )
    game.do("place 2 trn zjap", "place 1 inf man").refuses("place 1 inf man", "0 more")
    game = placing("fin germany 1 industry; eeu germany 1 industry", "9 inf, 3 trn")
    game.do("place 2 trn zbal", "place 3 inf eeu").refuses("place 1 inf fin", "0 more")
    game = placing("fin germany 1 industry; eeu germany 1 industry", "9 inf, 3 trn")
    game.do("place 2 trn zbal", "place 2 inf fin").refuses("place 2 inf eeu", "1 more")


def test_w69_a_new_industry_needs_land_held_all_turn_and_no_other_industry():
    game = shop("kar ussr 1 infantry", treasury={"ussr": 45})
    game.do("buy 3 fac", "next", "move kar fin 1 inf", "next", "next", "place 1 fac kar")
    game.refuses("place 1 fac fin", "since its last turn").refuses("place 1 fac ind", "itself")
    game.refuses("place 1 fac kar", "only one").refuses("place 2 fac cau", "only one")
    assert game.until("ussr").state.industries == {"kar": 3}


def test_w70_units_not_placed_are_lost_after_a_warning():
    game = placing("rus ussr 1 industry", "2 arm").do("place 1 arm rus")
    assert "1 armour will be lost" in game.warning("next")
    assert game.rules.default(game.state) == ("place", "1", "armour", "rus")
    assert (game.do("next").money("ussr"), game.at("rus")["armour"]) == (200 - 10 + 24, 1)


def test_w71_income_is_that_of_what_is_held_as_the_turn_ends():
    game = Sandbox("kar ussr 1 infantry").do("move kar ukr 1 inf", "next", "next")
    assert game.money("ussr") == 24 + 24 + 3
    assert "USSR ends its turn: took Ukraine SSR; collects 27 IPC and has 51." in game.log


def test_w69_no_industry_goes_where_an_ally_has_only_just_driven_out_the_enemy():
    box = Sandbox("ukr germany 1 infantry; per uk 1 infantry")
    box.do("move ukr cau 1 inf", "next").until("uk", "combat_move")
    box.do("move per cau 1 inf", "next").do("fight cau", dice=[1, 6])
    assert box.owner("cau") == "ussr"
    box.until("ussr").do("buy 1 industry").until("ussr", "place")
    box.refuses("place 1 industry cau", "since its last turn")
    box.do("place 1 industry kaz").until("ussr").do("buy 1 industry").until("ussr", "place")
    assert box.do("place 1 industry cau").at("cau", "ussr") == {"industry": 1}
