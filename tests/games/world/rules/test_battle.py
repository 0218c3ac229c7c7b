"""Battles on land and at sea: fire, casualties, submarines and retreat."""

import re

import pytest

from instantwar.games.world.rules import casualties, combat
from instantwar.games.world.state import Stack
from tests.games.world.sandbox import Sandbox


def on_land(attackers, defenders, **more):
    game = Sandbox(f"kar ussr {attackers}; ukr germany {defenders}", **more)
    return game.do("move kar ukr all", "next")


def at_sea(attackers, defenders, **more):
    game = Sandbox(f"zbal germany {attackers}; znor uk {defenders}", **more)
    return game.do("move zbal znor all", "next")


def test_w5_w38_dice_go_lowest_value_first_and_hit_at_or_under_it():
    game = on_land("1 infantry 1 armour 1 bomber", "4 infantry 1 bomber")
    game.do("fight ukr", dice=[2, 3, 4]).do("next", dice=[2, 3, 3, 3, 3])
    volleys = [(v.kind, v.needs, v.dice, v.hits) for v in game.state.battle.volleys]
    assert volleys == [
        ("infantry", 1, (2,), 0),
        ("armour", 3, (3,), 1),
        ("bomber", 4, (4,), 1),
        ("bomber", 1, (2,), 0),
        ("infantry", 2, (3, 3, 3, 3), 0),
    ]


def test_w38_w40_each_side_picks_its_own_casualties_which_still_fire():
    game = on_land("1 infantry 2 armour", "1 infantry 1 fighter").do("fight ukr", dice=[6, 1, 6])
    assert (game.status.seat, game.status.owner) == ("germany", "ussr")
    assert game.legal() == ["lose 1 infantry", "lose 1 fighter", "next"]
    game.refuses("lose 2 inf", "Only 1 hit").do("lose 1 ftr", dice=[6, 4])
    assert game.status.seat == "ussr"
    assert game.do("lose 1 arm").at("ukr") == {"infantry": 2, "armour": 1}


def test_w40_surplus_hits_are_lost_and_installations_are_never_casualties():
    game = on_land("3 armour", "1 infantry 1 aa_gun 1 industry").do("fight ukr", dice=[1, 1, 1, 6])
    assert game.at("ukr", "ussr") == {"armour": 3, "aa_gun": 1, "industry": 1}


def test_w41_the_suggested_order():
    kinds = [
        "battleship",
        "carrier",
        "bomber",
        "fighter",
        "submarine",
        "transport",
        "armour",
        "infantry",
    ]
    force = [Stack("uk", kind) for kind in kinds]
    assert casualties.loss_order(force) == kinds[::-1]
    assert casualties.loss_order(force[2:4] + force[6:], keep_land=True) == [
        "infantry",
        "fighter",
        "bomber",
        "armour",
    ]
    assert casualties.loss_order(force[:2], two_hit=True) == ["damage", "carrier", "battleship"]


def test_w41_of_two_fighters_that_with_less_range_left_goes_first():
    game = Sandbox("kar ussr 1 fighter; rus ussr 1 fighter; ukr germany 1 infantry")
    game.do("move kar ukr all", "move rus ukr all", "next", "fight ukr", dice=[1, 6, 1])
    assert game.do("move ukr nov 1 ftr").at("nov") == {"fighter": 1}


def test_w41_empty_transports_go_first():
    game = at_sea("1 battleship", "2 transport 1 armour").do("fight znor", "next", dice=[1, 6, 6])
    assert game.at("znor", "uk") == {"transport": 1, "armour": 1}


@pytest.mark.parametrize(("orders", "owner"), [([], "germany"), (["keep"], "ussr")])
def test_w41_keeping_a_land_unit_turns_a_win_into_a_capture(orders, owner):
    game = on_land("1 infantry 1 bomber", "1 fighter").do(*orders, "storm ukr", dice=[6, 1, 1])
    assert game.owner("ukr") == owner


@pytest.mark.parametrize(
    ("attackers", "dice", "owner", "result"),
    [
        ("1 infantry", [1, 6], "ussr", "captured"),
        ("1 fighter", [1, 6], "germany", "cleared"),
        ("1 infantry", [6, 1], "germany", "repulsed"),
        ("1 infantry", [1, 1], "germany", "both_destroyed"),
    ],
)
def test_w42_how_a_land_battle_ends(attackers, dice, owner, result):
    game = on_land(attackers, "1 infantry").do("fight ukr", dice=dice)
    assert (game.owner("ukr"), game.state.last_battle.result) == (owner, result)
    deed = {"captured": "took", "cleared": "won at"}.get(result, "failed at")
    assert any(event.brief.startswith(f"USSR {deed} UKR, ") for event in game.do("next").events)


def test_w42_a_gun_can_end_a_battle_before_its_first_round():
    game = on_land("1 fighter", "1 infantry 1 aa_gun").do("fight ukr", dice=[1])
    assert game.decision == "non_combat_move"


def test_w43_an_undefended_territory_falls_without_a_round_but_its_gun_fires():
    assert on_land("1 infantry", "1 aa_gun").owner("ukr") == "ussr"
    game = on_land("1 infantry 1 fighter", "1 aa_gun")
    assert game.owner("ukr") == "germany"
    assert game.do("fight ukr", dice=[1]).at("ukr", "ussr") == {"infantry": 1, "aa_gun": 1}


def test_w44_allies_defend_as_one_each_with_its_own_technology():
    game = on_land(
        "1 armour", "2 fighter; ukr japan 1 fighter", technologies={"germany": "jet_power"}
    )
    game.do("fight ukr", dice=[1])
    assert (game.status.seat, game.status.partners) == ("germany", ("japan",))
    game.do("lose 1 ftr japan", dice=[5, 6, 6])
    assert game.at("ukr") == {"fighter": 2, "armour": 1}
    assert game.at("ukr", "japan") == {}
    assert game.do("fight ukr", dice=[6, 5, 6]).at("ukr", "ussr") == {}


def test_w44_the_attackers_allies_stand_aside():
    game = at_sea("1 battleship", "1 battleship; znor japan 1 battleship").do(
        "fight znor", dice=[6, 1]
    )
    assert (game.at("znor", "germany"), game.at("znor", "japan")) == ({}, {"battleship": 1})


def test_w11_technology_changes_only_the_value_it_names():
    known = {"ussr": "jet_power, heavy_bombers", "germany": "heavy_bombers"}
    game = on_land("1 fighter 1 bomber", "3 bomber", technologies=known)
    assert game.do("fight ukr", dice=[4, 4, 4, 5, 2, 2, 2]).at("ukr", "germany") == {"bomber": 1}
    known = dict.fromkeys(["germany", "uk"], "super_submarines")
    game = at_sea("1 submarine", "2 submarine", technologies=known).do("fight znor", dice=[3, 3])
    assert game.at("znor") == {"submarine": 2}


def test_w37_the_attacker_chooses_the_order_and_finishes_one_battle_first():
    game = Sandbox("kar ussr 2 infantry; ukr germany 1 infantry; fin germany 1 infantry")
    game.do("move kar ukr 1 inf", "move kar fin 1 inf")
    assert [attack.area for attack in combat.planned_attacks(game.war, game.state)] == [
        "fin",
        "ukr",
    ]
    game.do("next").refuses("fight eeu", "no battle").do("fight ukr", dice=[6, 6])
    game.refuses("fight fin", "must end first").do("storm all", dice=[6, 6, 1, 6, 1, 6])
    assert game.owner("ukr") == game.owner("fin") == "ussr"


def test_w37_overflights_captures_the_rocket_and_raids_come_in_that_order():
    units = (
        "gbr uk 1 bomber 1 aa_gun; weu germany 1 aa_gun; seu germany 1 industry; egy uk 1 infantry"
    )
    game = Sandbox(units, technologies={"uk": "rockets"})
    game.do("raid gbr seu 1 via weu", "move egy lib 1 inf", "next", "rocket", dice=[2, 3, 4])
    story = ["AA gun", "takes Libya", "rocket from", "to bomb"]
    assert [part for e in game.events for part in story if part in e.text] == story
    assert game.money("germany") == 32 - 3 - 4


def test_w39_w47_attacking_submarines_strike_first_in_every_round():
    game = at_sea("1 submarine", "2 battleship").do("fight znor", dice=[6, 6, 6])
    assert game.do("fight znor", dice=[1, 6]).at("znor", "uk") == {"battleship": 1}


def test_w47_defending_submarines_do_not_and_aircraft_can_hit_them():
    game = at_sea("1 battleship", "1 submarine").do("fight znor", dice=[1, 1])
    assert game.at("znor") == {}
    game = Sandbox("ger germany 1 fighter; zbal uk 1 submarine").do("move ger zbal 1 ftr", "next")
    assert game.do("fight zbal", dice=[1, 1]).at("zbal") == {"fighter": 1}


def test_w39_transports_roll_only_in_defence():
    assert (
        at_sea("1 transport", "1 transport").do("fight znor", dice=[1]).at("znor", "germany") == {}
    )


def test_w40_a_submarines_hit_falls_on_a_ship_and_every_hit_is_absorbed():
    game = at_sea("1 submarine", "1 carrier 1 transport 1 fighter").do("fight znor", dice=[1])
    assert game.legal("lose") == ["lose 1 transport", "lose 1 carrier"]
    game.refuses("lose 1 ftr", "submarine's")
    game = at_sea("1 carrier 2 fighter", "1 submarine 1 battleship")
    game.do("fight znor", dice=[6, 6, 6, 1, 1])
    assert game.at("znor", "germany") == {"fighter": 1}


def test_w48_w49_one_submarine_submerges_and_the_rest_retreat():
    game = at_sea("2 submarine 1 transport", "1 battleship").refuses("submerge 1", "to be chosen")
    game.do("fight znor", dice=[6, 6, 6]).do("submerge 1", "retreat zbal")
    assert game.at("zbal") == {"submarine": 1, "transport": 1}
    game.refuses("move znor zbal 1 sub", "W13").until("uk", "combat_move")
    assert game.do("next").legal("fight") == ["fight znor"]


def after_a_round_of_submarines():
    return at_sea("2 submarine", "1 submarine 1 transport").do("fight znor", dice=[6, 6, 6, 6])


def test_w39_w48_defending_submarines_decide_before_a_retreat_or_another_round():
    game = after_a_round_of_submarines().refuses("withdraw zlab 1", "Baltic Sea")
    game.do("withdraw zbal 1", "retreat zbal")
    assert (game.status.seat, game.at("zbal")) == ("uk", {"submarine": 1})
    assert game.do("next").at("zbal") == {"submarine": 2}
    after_a_round_of_submarines().do("fight znor").do("next", dice=[6, 6, 6, 6])


def test_w39_the_attacker_thinks_again_once_a_defender_has_broken_off():
    game = after_a_round_of_submarines().do("retreat zbal", "submerge")
    assert (game.status.seat, game.legal("retreat")) == ("germany", ["retreat zbal"])
    game.refuses("submerge", "A round is over").do("fight znor", dice=[1, 6])


def test_w48_a_defender_withdraws_where_there_is_no_enemy_and_no_battle():
    units = (
        "zbal germany 1 battleship 1 transport; weu germany 1 fighter; znor uk 1 submarine;"
        " znea uk 1 transport"
    )
    game = Sandbox(units).do("move zbal znor 1 bat", "move weu znea 1 ftr", "next")
    game.do("fight znor", dice=[6, 6])
    assert game.legal("withdraw") == ["withdraw zbar 1 submarine", "withdraw zlab 1 submarine"]
    assert game.do("withdraw zlab").at("zlab") == {"submarine": 1}


def test_w23_w48_no_withdrawal_through_a_closed_canal():
    game = Sandbox("zcme germany 1 battleship; zeme uk 1 submarine", owners={"egy": "germany"})
    game.do("move zcme zeme 1 bat", "next", "fight zeme", dice=[6, 6])
    assert [line.split()[1] for line in game.legal("withdraw")] == ["zbla", "zcme"]


def test_w77_defenders_submerge_only_with_the_option():
    game = at_sea("1 battleship", "1 submarine", submerge="off").do("fight znor", dice=[6, 6])
    game.refuses("submerge", "option submerge")
    game = at_sea("1 battleship", "1 submarine").do("fight znor", dice=[6, 6]).do("submerge")
    assert game.state.last_battle.result == "cleared"
    at_sea("1 submarine", "1 transport", submerge="off").do("fight znor", dice=[6, 6]).do(
        "submerge"
    )


def test_w50_w51_the_whole_force_retreats_to_one_friendly_neighbour():
    game = on_land("1 infantry 1 armour 1 fighter", "1 infantry").refuses(
        "retreat kar", "to be chosen"
    )
    game.do("fight ukr", dice=[6, 6, 6, 6]).refuses("retreat eeu", "Caucasus or Karelia")
    game.do("retreat cau").refuses("move cau rus 1 arm", "W13")
    assert (game.at("cau"), game.at("ukr", "ussr")) == (
        {"infantry": 1, "armour": 1},
        {"fighter": 1},
    )
    assert game.do("move ukr nov 1 ftr").state.last_battle.result == "retreated"


def test_w51_strict_retreat_allows_only_the_way_they_came_and_a_blitz_counts():
    game = on_land("1 infantry", "1 infantry", strict_retreat="on").do("fight ukr", dice=[6, 6])
    assert game.legal("retreat") == ["retreat kar"]
    game = Sandbox("kar ussr 1 armour; ger germany 1 infantry", strict_retreat="on")
    assert game.do("move kar ger 1 arm", "next", "fight", dice=[6, 6]).legal("retreat") == [
        "retreat eeu"
    ]


def test_w51_ships_retreat_only_whence_they_came():
    game = Sandbox("zcme germany 1 battleship; zeme uk 1 submarine")
    game.do("move zcme zeme 1 bat", "next", "fight zeme", "next", dice=[6, 6])
    assert game.legal("retreat") == ["retreat zcme"]
    game = Sandbox("znor germany 1 battleship; znor uk 1 transport").do(
        "next", "fight", dice=[6, 6]
    )
    game.refuses("retreat zbal", "there is none")


def test_w52_aircraft_alone_need_no_retreat_area():
    game = Sandbox("gbr uk 1 bomber; ger germany 1 infantry").do("move gbr ger 1 bmb", "next")
    assert game.do("fight ger", "retreat", "land", dice=[6, 6]).at("ger") == {"infantry": 1}


def test_w89_a_two_hit_battleship_fights_on_and_is_mended():
    assert at_sea("1 submarine", "1 battleship").do("fight znor", dice=[1]).at("znor", "uk") == {}
    game = at_sea("1 submarine", "1 battleship", two_hit_battleships="on")
    assert game.do("fight znor", dice=[1, 4]).state.units["znor"] == (Stack("uk", "battleship"),)
    game = at_sea("2 submarine", "1 battleship", two_hit_battleships="on")
    assert game.do("fight znor", dice=[1, 1]).at("znor", "uk") == {}


def test_w89_the_spare_hit_is_suggested_first_and_may_be_declined():
    def hit():
        game = at_sea("1 submarine", "1 battleship 1 transport", two_hit_battleships="on")
        return game.do("fight znor", dice=[1])

    assert hit().legal() == ["damage 1 battleship", "lose 1 transport", "next"]
    assert len(hit().do("next", dice=[6, 6]).at("znor", "uk")) == 2
    assert len(hit().do("lose 1 bat", dice=[6, 6]).at("znor", "uk")) == 2
    assert hit().do("lose 1 trn", dice=[6]).at("znor", "uk") == {"battleship": 1}


def test_every_die_is_logged_with_what_was_expected_of_it():
    game = on_land("2 infantry 1 armour", "1 infantry").do("fight ukr", dice=[1, 5, 4, 3])
    luck = [(e.luck.seat, e.luck.expected, e.luck.actual) for e in game.events if e.luck]
    assert luck == [("ussr", pytest.approx(5 / 6), 1), ("germany", pytest.approx(2 / 6), 0)]
    assert "inf 1 5 (needs 1), arm 4 (needs 3): 1 hit" in game.log


def test_w38_w44_allies_of_one_value_roll_in_the_order_of_play_and_are_logged_as_rolled():
    units = "eeu germany 1 armour; kar ussr 1 infantry 1 fighter; kar uk 1 infantry 1 fighter"
    game = Sandbox(units).do("move eeu kar all", "next", "fight kar", dice=[6, 3, 4, 5, 6])
    rolled = [(volley.power, *volley.dice) for volley in game.state.battle.volleys[1:]]
    assert rolled == [("ussr", 3), ("uk", 4), ("ussr", 5), ("uk", 6)]
    assert re.findall(r"(\d) \(needs", game.log) == list("63456")


def test_w47_a_submarine_that_faces_only_aircraft_is_credited_with_no_hit():
    game = Sandbox("ger germany 1 fighter; zbal uk 1 submarine").do("move ger zbal 1 ftr", "next")
    assert "sub 1 (cannot hit aircraft): 0 hits" in game.do("fight zbal", dice=[6, 1]).log
    assert game.do("submerge zbal").state.last_battle.result == "cleared"


def test_w54_an_allys_transport_lands_its_troops_if_both_fleets_are_sunk():
    box = Sandbox(
        "znor uk 1 battleship; zbal usa 1 transport; zbal uk 1 infantry; zbal germany 1 battleship"
    )
    box.do("move znor zbal 1 bat", "move zbal fin 1 inf", "next").do("fight zbal", dice=[1, 1])
    assert box.owner("fin") == "uk"
