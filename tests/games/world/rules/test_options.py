"""Low luck, bids, bonuses and long submerging (W95 to W98)."""

from random import Random

import pytest

from instantwar.core.bots import Budget
from instantwar.core.dice import FixedDice, SampledDice
from instantwar.games.world import GAME
from instantwar.games.world.advice.danger import Dangers
from instantwar.games.world.odds import calculate
from instantwar.games.world.rules import forces
from tests.games.world.sandbox import Sandbox, world_rules
from tests.helpers import Sitting


def test_w95_a_volley_hits_once_for_each_6_and_rolls_one_die_for_the_rest():
    box = Sandbox("kar ussr 2 infantry 4 armour; fin germany 6 infantry", low_luck=True)
    box.do("move kar fin all", "next").do("fight fin", dice=[2])
    assert "strength 14, so 2 sure hits and a roll of 2 (needs 2): 3 hits" in box.log
    box.do("next")
    assert (box.at("fin", "germany"), box.at("fin", "ussr")) == ({"infantry": 3}, {"armour": 4})


def test_w95_submarines_fire_a_volley_of_their_own():
    units = "ger germany 3 fighter; zbal uk 3 submarine 1 transport"
    box = Sandbox(units, low_luck=True).do("move ger zbal all", "next")
    box.do("fight zbal", dice=[6]).do("next", dice=[6])
    assert box.at("zbal", "germany") == {"fighter": 3}


def test_w95_a_gun_shoots_down_one_aircraft_in_six():
    box = Sandbox("kar ussr 7 fighter; fin germany 1 aa_gun", low_luck=True)
    box.do("move kar fin all", "next").do("fight fin", dice=[2])
    assert box.at("fin", "ussr") == {"fighter": 6}


def test_w95_the_odds_are_exact():
    # Two armour are sure of a hit. They lose one to the 2 in 6 of the defender's only volley.
    odds = calculate("2 armour", "1 infantry", low_luck=True)
    assert (odds.exact, odds.capture, odds.attacker.cost) == pytest.approx((True, 1, 5 / 3))
    assert calculate("2 armour", "6 infantry", low_luck=True).defender.left == pytest.approx(5)


def bidding(**options):
    box = Sandbox(None, "setup", **options)
    assert box.state.phase == "setup"
    return box


def test_w96_a_bid_buys_units_where_the_side_has_some_and_the_change_is_kept():
    box = bidding(axis_bid=20)
    assert (box.status.seat, box.status.partners) == ("germany", ("japan",))
    box.refuses("place 1 inf kar", "where the Axis have units")
    box.refuses("place 1 sub znor", "where the Axis have units")
    box.refuses("place 1 inf zbal", "room for 0 infantry")
    box.refuses("place 1 industry lib", "room for 0 industries")
    box.refuses("place 7 inf lib", "would cost 21 IPC, and 20 are left")
    box.do("place 2 inf lib", "place 1 ftr zcar")
    assert (box.at("lib", "germany")["infantry"], box.at("zcar", "japan")["fighter"]) == (3, 2)
    box.do("next")
    assert (box.status.seat, box.state.phase, box.money("germany")) == ("ussr", "purchase", 34)


def test_w96_each_side_spends_its_own_bid_and_then_the_scenario_begins():
    box = bidding(axis_bid=3, allied_bid=6, to_act="uk")
    army = sum(forces.army_value(box.state, power) for power in box.war.powers)
    assert Dangers(box.war, box.state, "ussr").at("sfe").blows
    box.do("place all", "next", "place all", "next")
    assert sum(forces.army_value(box.state, power) for power in box.war.powers) == army + 9
    assert (box.state.round, box.status.seat) == (1, "uk")


def test_w96_the_person_on_a_side_spends_its_bid_and_a_save_keeps_it(tmp_path):
    table = Sitting("world", tmp_path, side="uk", options={"allied_bid": "5", "axis_bid": "9"})
    assert (table.last["to_act"], table.last["phase"]) == ("uk", "setup")
    assert "place 1 armour egy" in table.last["legal"]
    table.do("save bid", "load bid", "place 1 arm egy")
    assert "Axis have a bid of 9" in table.do("next")["text"]


def test_w97_a_bonus_is_paid_to_each_power_of_the_side_with_its_income():
    box = Sandbox(None, "purchase", allied_bonus=5).until("ussr")
    collected = [box.money(power) for power in ("ussr", "germany", "uk")]
    assert collected == [24 * 2 + 5, 32 * 2, 30 * 2 + 5]


@pytest.mark.parametrize("long_submerge", [True, False])
def test_w98_a_submarine_stays_down_until_its_own_turn(long_submerge):
    units = "gbr uk 1 fighter; gbr usa 1 fighter; znor germany 1 submarine"
    box = Sandbox(units, long_submerge=long_submerge).do("move gbr znor 1 ftr", "next")
    box.do("fight znor", dice=[6, 6]).do("submerge", "land")
    box.until("usa", "purchase")
    assert forces.is_hostile(box.state, "znor", "usa") != long_submerge
    assert bool(Dangers(box.war, box.state, "germany").at("znor").blows) != long_submerge
    assert forces.is_hostile(box.until("germany").state, "znor", "usa")


@pytest.mark.parametrize("level", ["recruit", pytest.param("general", marks=pytest.mark.slow)])
def test_the_opponents_play_under_them_all(level):
    rules = world_rules(low_luck=True, long_submerge=True, axis_bid=12, allied_bonus=3)
    state, rng, bot = rules.start(FixedDice()).state, Random(1), GAME.bots[level](rules)
    while state.round < (2 if level == "recruit" else 6) and not state.outcome:
        for action in bot.plan(state, rules.status(state).seat, rng, Budget()).actions:
            assert rules.allows(state, action), rules.why_not(state, action)
            state = rules.apply(state, action, SampledDice(rng)).state
        rules.check(state)
    assert state.losses["ussr"] and state.losses["germany"]
