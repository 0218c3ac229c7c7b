"""Capture, liberation, capitals and scorched earth."""

from instantwar.core.dice import FixedDice
from instantwar.games.world.rules import forces
from tests.games.world.sandbox import Sandbox


def test_w61_installations_pass_intact_and_incomes_change_at_once():
    game = Sandbox("eeu germany 1 infantry; kar ussr 1 industry; kar uk 1 aa_gun")
    game.do("move eeu kar 1 inf", "next")
    assert game.at("kar", "germany") == {"infantry": 1, "aa_gun": 1, "industry": 1}
    assert [forces.income(game.war, game.state, p) for p in ("germany", "ussr")] == [35, 21]


def test_w62_liberated_land_goes_back_with_its_installations():
    game = Sandbox("per ussr 1 infantry; ind japan 1 industry 1 aa_gun", owners={"ind": "japan"})
    game.do("move per ind 1 inf", "next")
    assert (game.owner("ind"), game.at("ind", "ussr")) == ("uk", {"infantry": 1})
    assert game.at("ind", "uk") == {"aa_gun": 1, "industry": 1}


def test_w63_minded_land_returns_when_the_capital_is_freed_but_not_its_gun():
    units = (
        "per ussr 1 infantry; ind japan 1 industry 1 aa_gun;"
        " znor usa 1 transport 1 infantry 1 submarine"
    )
    game = Sandbox(units, owners={"ind": "japan", "gbr": "germany"}).do(
        "move per ind 1 inf", "next"
    )
    assert game.owner("ind") == "ussr"
    assert game.until("usa", "combat_move").money("ussr") == 24 + 27
    before = dict(game.state.treasury)
    game.do("move znor gbr 1 inf", "next")
    assert (game.owner("gbr"), game.owner("ind")) == ("uk", "uk")
    assert game.at("ind", "uk") == {"industry": 1}
    assert game.at("ind", "ussr") == {"infantry": 1, "aa_gun": 1}
    assert game.state.treasury == before  # W64
    assert game.until("uk").until("japan").money("uk") == before["uk"] + 30  # W71


def test_w64_w65_a_lost_capital_costs_the_treasury_and_all_income():
    game = Sandbox("kar germany 1 infantry; yak ussr 1 infantry", owners={"kar": "germany"})
    game.do("move kar rus 1 inf", "next")
    assert (game.money("germany"), game.money("ussr")) == (32 + 24, 0)
    game.until("ussr", "combat_move").do("move yak man 1 inf", "next", "next")
    assert (game.owner("man"), game.money("ussr")) == ("ussr", 0)


def test_w65_without_its_capital_a_power_cannot_spend_and_is_not_robbed_again():
    game = Sandbox("yak ussr 1 infantry", owners={"rus": "germany"})
    game.refuses("buy 1 inf", "This is the combat move")
    assert game.rules.start(FixedDice()).state.phase == "combat_move"
    assert game.until("ussr", "combat_move").money("ussr") == 24


def test_w64_w71_retaking_ones_capital_pays_nothing_until_next_turn():
    units = "kar ussr 1 infantry; cau germany 1 infantry; zbal germany 1 submarine"
    game = Sandbox(units, owners={"rus": "germany", "cau": "germany"}, treasury={"ussr": 7})
    game.do("move kar rus 1 inf", "next", "next")
    assert (game.owner("rus"), game.money("ussr"), game.money("germany")) == ("ussr", 7, 32)
    game.do("next", "move cau rus 1 inf", "next", "fight rus", dice=[1, 6])
    assert (game.money("ussr"), game.money("germany")) == (0, 39)


def test_w81_scorched_earth_is_the_losers_choice_for_each_installation():
    units = "eeu germany 1 infantry; kar ussr 1 industry 2 aa_gun; rus ussr 1 infantry"
    assert Sandbox(units).do("move eeu kar 1 inf", "next").owner("kar") == "germany"
    game = Sandbox(units, scorched_earth="on").do("move eeu kar 1 inf", "next")
    assert (game.status.seat, game.owner("kar")) == ("ussr", "ussr")
    game.refuses("scorch 1 inf", "0 infantry").do("scorch 1 fac", "scorch 1 aa", "next")
    assert game.at("kar", "germany") == {"infantry": 1, "aa_gun": 1}

    game.until("ussr", "combat_move").do("move rus kar 1 inf", "next", "fight", "next", dice=[1, 6])
    game.until("ussr").do("buy 1 fac").until("ussr", "place").do("place 1 fac kar")
    assert game.until("ussr").state.industries == {"kar": 3}
