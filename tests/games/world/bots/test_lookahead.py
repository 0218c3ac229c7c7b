"""The general in positions where a look at the enemy's reply changes the turn.

The files are from games against TripleA's Hard opponent, but for `berlin`. What a turn leaves is
judged by the odds shown to a player, and not by the opponents' own forecasts.
"""

import tomllib
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.world_bargains import bargains, price
from instantwar.core.bots import Budget
from instantwar.core.dice import FixedDice
from instantwar.games.world.advice.danger import Dangers
from instantwar.games.world.bots import BOTS
from instantwar.games.world.bots.aftermath import aftermath
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.baskets import Baskets
from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.doctrine import doctrines
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.lookahead import Lookahead
from instantwar.games.world.bots.position import Position
from instantwar.games.world.bots.purchase import Quartermaster
from instantwar.games.world.bots.reply import Reply
from instantwar.games.world.bots.sequel import Sequel
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.bots.valuation.network import shipped
from instantwar.games.world.powers import POWERS
from instantwar.games.world.state import CLEARED, Headline, Stack
from instantwar.games.world.units import AIRCRAFT, SHIPS, TROOPS
from instantwar.scenarios.scenario import read_scenario
from tests.games.world.bots.test_bots import bought, plan, position, turn
from tests.games.world.bots.test_wars import play, seeds
from tests.games.world.sandbox import Sandbox

POSITIONS = Path(__file__).parents[1] / "positions"
SEEDS = seeds(2, 6)


def opened(name, **changes):
    document = tomllib.loads((POSITIONS / f"{name}.toml").read_text()) | changes
    rules = read_scenario(document, name).rules
    return rules, rules.start(FixedDice()).state


def after_its_turn(name, seed, **changes):
    rules, start = opened(name, **changes)
    state, _ = play(rules, start, "general", seed, lambda s: s.power != start.power, effort=1.0)
    return rules.war, state


def passed(rules, state):
    mover = state.power
    while state.power == mover:
        state = rules.apply(state, ("next",), FixedDice()).state
    return state


def cheap(war, state, power, kinds):
    """The price of the units of these kinds that the enemy can have for little, by area."""
    found = bargains(war, state, power).items()
    return {
        area: value
        for area, units in found
        if (value := price(s for s in units if s.kind in kinds))
    }


@SEEDS
def test_the_fleet_is_counted_in_the_price_of_a_landing(seed):
    war, state = after_its_turn("black-sea", seed)
    assert "zbla" not in cheap(war, state, "germany", SHIPS)


@SEEDS
def test_a_fleet_stays_out_of_a_greater_ones_reach(seed):
    war, state = after_its_turn("bering-sea", seed)
    assert sum(cheap(war, state, "japan", SHIPS).values()) <= 8


@SEEDS
def test_an_industry_is_not_left_for_armour_to_walk_into(seed):
    war, state = after_its_turn("empty-industry", seed)
    assert Dangers(war, state, "germany").at("seu").capture < 0.5


@SEEDS
def test_an_allys_aircraft_are_not_left_bare(seed):
    war, state = after_its_turn("bare-aircraft", seed)
    assert "eeu" not in cheap(war, state, "germany", AIRCRAFT)


@SEEDS
def test_armour_is_screened_or_does_not_go(seed):
    war, state = after_its_turn("bare-armour", seed)
    assert cheap(war, state, "ussr", ["armour"]).get("yak", 0) == 0


@SEEDS
def test_two_blows_take_a_capital_that_one_could_not(seed):
    rules, start = opened("berlin")
    state, orders = play(rules, start, "general", seed, lambda s: s.power != "uk", effort=1.0)
    assert ("move", "eeu", "ger", "22", "infantry") in orders
    before, after = (
        Dangers(rules.war, s, "germany").at("ger").capture for s in (passed(rules, start), state)
    )
    assert after > before


@SEEDS
def test_a_capital_is_guarded_against_two_blows(seed):
    war, state = after_its_turn("berlin", seed, to_act="germany")
    assert Dangers(war, state, "germany").at("ger").capture < 0.1


def reply_to(units, **more):
    box = position(units, "non_combat_move", **more)
    left = Position(box.war, box.state, doctrines("general", {})[box.state.power])
    goals = Goals(left)
    left.freeze(lambda squad: True)
    return Reply(left, goals).losses


def test_the_reply_uses_each_enemy_unit_once():
    one = reply_to("znor uk 1 transport; weu germany 1 fighter")
    two = reply_to("znor uk 1 transport; znea uk 1 transport; weu germany 1 fighter")
    assert one["znor"] > 0
    assert sorted((two["znor"], two["znea"])) == [0, one["znor"]]


WOLVES = "weu germany 6 infantry 3 fighter 1 bomber"


@pytest.mark.parametrize("money", [24, 30, 36])
def test_no_ship_is_launched_to_be_sunk_and_the_money_is_not_left_idle(money):
    box = position(f"gbr uk 6 infantry 1 industry; {WOLVES}", "purchase", treasury={"uk": money})
    basket = bought(box, "general")
    turn(box, "general")
    assert basket
    assert not cheap(box.war, box.state, "uk", SHIPS)


def test_a_whole_fleet_is_tried_beside_the_usual_purchase():
    box = position("gbr uk 9 infantry 2 fighter 1 industry", "purchase", treasury={"uk": 37})
    start = Position(box.war, box.state, doctrines("general", {})["uk"])
    assert [+basket for basket in Baskets(start, Quartermaster(start, Goals(start))).fleets()] == [
        {"carrier": 1, "transport": 2, "infantry": 1},
        {"battleship": 1, "transport": 1, "armour": 1},
        {"transport": 4, "armour": 1},
    ]


def test_a_doubtful_attack_is_worth_less_to_the_side_that_leads():
    box = position("kar ussr 6 infantry 2 armour; ukr germany 6 infantry")
    start = Position(box.war, box.state, doctrines("general", {})["ussr"])
    goals = Goals(start)
    attack = next(Offensive(start, goals, start.doctrine).all_in("ukr"))
    left = Deployment(aftermath(start, [attack]), goals, start.doctrine)
    behind, level, ahead = (
        Lookahead(shipped()).worth_of(start, [attack], left, odds) for odds in (-2.0, 0.0, 2.0)
    )
    assert behind > level > ahead


def test_a_blow_at_a_capital_counts_on_one_ally_and_not_on_two():
    def chance(americans):
        units = f"ger germany 20 infantry; eeu uk 20 infantry; eeu ussr 20 infantry{americans}"
        box = position(units, to_act="uk", owners={"eeu": "uk"})
        start = Position(box.war, box.state, doctrines("general", {})["uk"])
        return Sequel(start, "ger", 200.0).chance((20, 0, 0, 0, 0, 0, 0, 0))

    assert chance("; eeu usa 15 infantry") == chance("") > 0


def test_no_carrier_is_bought_without_a_fighter_for_it():
    units = f"eus usa 6 infantry 1 industry; zusa usa 2 transport; {WOLVES}"
    assert "carrier" not in bought(position(units, "purchase", treasury={"usa": 36}), "general")


def test_a_zone_where_a_fleet_was_just_lost_is_feared_more():
    box = position(
        "zlab uk 2 transport; gbr uk 4 infantry; weu germany 2 fighter", "non_combat_move"
    )
    sunk = (Headline("battle", "germany", "znor", "uk", 24, CLEARED),)
    doctrine = doctrines("general", {})["uk"]
    fleet = (0, 0, 2, 0, 0, 0, 0, 0)
    calm, burnt = (
        Threats(found, Goals(found)).risk("znor", fleet)
        for news in ((), sunk)
        for found in [Position(box.war, replace(box.state, news=news), doctrine)]
    )
    assert burnt > calm > 0


def test_the_capital_is_never_left_without_a_fighting_unit():
    box = position(
        "rus ussr 6 infantry 1 industry; kar ussr 9 infantry 1 industry; eeu germany 20 infantry",
        "purchase",
        treasury={"ussr": 24},
    )
    turn(box, "general")
    assert box.at("rus").keys() & set(TROOPS)


def test_aircraft_do_not_land_alone_beside_armour():
    units = "ind uk 1 bomber 2 infantry; egy germany 2 armour; gbr uk 9 infantry"
    box = position(units, "non_combat_move", owners={"egy": "germany"})
    turn(box, "general")
    assert not cheap(box.war, box.state, "uk", AIRCRAFT)


def test_armour_takes_an_empty_territory_and_comes_back():
    box = position(
        "cau ussr 9 infantry 1 armour; eeu germany 6 infantry 2 fighter; kar ussr 12 infantry"
    )
    turn(box, "general")
    assert box.owner("ukr") == "ussr"
    assert "armour" not in box.at("ukr")


@pytest.mark.parametrize(("reinforced", "gambles"), [("ussr", True), ("germany", False)])
def test_japan_gambles_on_research_only_while_its_side_is_losing(reinforced, gambles):
    box = Sandbox(phase="purchase", to_act="japan", round=4)
    capital = POWERS[reinforced].capital
    units = {
        **box.state.units,
        capital: (Stack(reinforced, "armour", 40), *box.state.units[capital]),
    }
    box.state = replace(box.state, units=units)
    assert (plan(box, "general").actions[0][0] == "research") == gambles


def test_heavy_bombers_are_based_where_they_can_raid_two_enemies():
    units = "man japan 3 bomber 4 infantry; rus ussr 9 infantry 1 industry; gbr uk 1 industry"
    box = position(
        f"{units}; ger germany 20 infantry",
        technologies={"japan": "heavy_bombers"},
        treasury={"ussr": 40},
    )
    turn(box, "general")
    assert box.money("ussr") < 40
    assert sum(box.at(area).get("bomber", 0) for area in ("ger", "eeu", "seu", "weu", "fin")) == 3


def test_its_thinking_is_counted_in_nodes():
    rules, state = opened("bering-sea")
    state = rules.apply(state, ("next",), FixedDice()).state
    budgets = [Budget(0.02), Budget(1.0)]
    for budget in budgets:
        BOTS["general"](rules).plan(state, "japan", Random(0), budget)
    assert budgets[0].spent < budgets[1].spent
