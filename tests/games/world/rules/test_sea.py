"""Ships, canals and transports."""

import pytest

from tests.games.world.sandbox import Sandbox


def at_peace(units, **more):
    return Sandbox(units, "non_combat_move", **more)


@pytest.mark.parametrize("blocker", ["transport", "submarine"])
def test_w4_w21_any_enemy_ship_stops_a_fleet(blocker):
    game = Sandbox(f"zbal germany 1 submarine; znor uk 1 {blocker}; zlab uk 1 transport")
    game.refuses("move zbal zlab 1 sub", "North Sea is hostile").do("move zbal znor 1 sub")
    game.refuses("move znor zlab 1 sub", "cannot move again")


def test_w21_ships_go_two_zones_and_never_ashore():
    game = at_peace("zbal germany 1 battleship")
    game.refuses("move zbal zusa 1 bat", "two steps").refuses("move zbal ger 1 bat", "is land")
    game.do("move zbal znor 1 bat", "move znor zlab 1 bat").refuses("move zlab zusa 1 bat", "W13")


def test_w14_w16_ships_attack_in_phase_2_and_cruise_in_phase_4():
    game = Sandbox("zbal germany 2 submarine; znor uk 1 transport; zcme germany 1 battleship")
    game.refuses("move zcme zwme 1 bat", "nothing to attack")
    game.do("move zbal znor 1 sub", "next", "fight znor", dice=[1])
    game.refuses("move znor zbal 1 sub", "W13").do("move zbal zlab 1 sub")
    at_peace("zbal germany 1 submarine; znor uk 1 transport").refuses("move zbal znor 1 sub", "W16")


def test_w22_ships_in_a_hostile_zone_leave_or_fight():
    units = "znor uk 1 battleship 1 transport; znor germany 1 submarine"
    game = Sandbox(units).do("move znor zbal 1 trn").refuses("move zbal znor 1 trn", "W22")
    assert game.do("next").legal("fight") == ["fight znor"]
    game = Sandbox(units).do("move znor zlab all", "next")
    assert game.decision == "non_combat_move"
    game.refuses("move zlab zusa 1 bat", "W13")


def test_w23_suez_needs_both_banks_and_allies_may_hold_one_each():
    at_peace("zeme uk 1 submarine", owners={"syr": "ussr"}).do("move zeme zarb 1 sub")
    at_peace("zeme uk 1 submarine", owners={"syr": "japan"}).refuses("move zeme zarb 1 sub", "Suez")
    at_peace("zeme uk 1 fighter 1 carrier", owners={"syr": "japan"}).do(
        "move zeme per 1 ftr via zarb"
    )


def test_w23_a_canal_taken_this_turn_opens_next_turn():
    game = Sandbox("mex usa 1 infantry; zcrb usa 1 battleship", owners={"pan": "japan"})
    game.do("move mex pan 1 inf", "next").refuses("move zcrb zpan 1 bat", "Panama Canal")
    game.until("usa", "non_combat_move").do("move zcrb zpan 1 bat")


def test_w23_gibraltar_and_turkey_close_nothing():
    at_peace("zwme germany 1 submarine; zcme germany 1 transport").do(
        "move zwme znea 1 sub", "move zcme zbla 1 trn"
    )


def test_w24_a_transport_holds_two_infantry_or_one_larger_unit():
    units = "gbr uk 3 infantry 1 armour 1 aa_gun; znor uk 1 transport"
    at_peace(units).refuses("move gbr znor 3 inf", "room for 2 infantry")
    at_peace(units).do("move gbr znor 1 inf").refuses("move gbr znor 1 arm", "room for 0")
    game = at_peace(units).do("move gbr znor 1 aa").refuses("move gbr znor 1 inf", "room for 0")
    game.refuses("move znor zlab 1 aa", "move the transport").do("move znor zlab 1 trn")
    assert game.until("uk").at("zlab") == {"transport": 1, "aa_gun": 1}


def test_w24_cargo_never_fires_and_sinks_with_its_own_ship():
    game = Sandbox("zbal germany 1 battleship; znor uk 2 transport 1 armour")
    game.do("move zbal znor 1 bat", "next", "fight znor", dice=[1])
    assert game.legal("lose") == ["lose 1 transport"]
    game.refuses("lose 1 arm", "0 armour").do("lose t1", dice=[6, 6])
    assert game.at("znor", "uk") == {"transport": 1}


def test_w25_two_infantry_may_board_in_different_places():
    game = at_peace(
        "eca uk 1 infantry; gbr uk 1 infantry; zlab uk 1 transport", owners={"kar": "uk"}
    )
    game.do("move eca zlab 1 inf", "move zlab znor 1 trn", "move gbr znor 1 inf")
    game.do("move znor zbar 1 trn", "move zbar kar 2 inf").refuses("move kar rus 1 inf", "W13")


def test_w25_no_boarding_after_a_move_or_in_a_hostile_zone():
    game = at_peace("wca uk 1 armour; zlab uk 1 transport").do("move wca eca 1 arm")
    game.refuses("move eca zlab 1 arm", "has not moved")
    game = Sandbox("gbr uk 1 infantry; znor uk 1 transport; znor germany 1 submarine")
    game.refuses("move gbr znor 1 inf", "hostile").refuses("move gbr weu 1 inf", "no transport")


def test_w26_unloading_ends_a_transports_turn():
    game = at_peace("zlab uk 1 transport 2 infantry; gbr uk 1 infantry", owners={"fin": "uk"})
    game.do("move zlab znor 1 trn", "move znor gbr 1 inf").refuses("move znor zbal 1 trn", "W26")
    game.refuses("move znor fin 1 inf", "already unloaded").refuses("move gbr znor 1 inf", "W26")
    game.refuses("move znor weu 1 inf", "W16").do("move znor gbr 1 inf")


def test_w26_phase_2_lands_only_troops_and_only_to_attack():
    game = Sandbox("znor uk 2 transport 1 infantry 1 aa_gun")
    game.refuses("move znor gbr 1 inf", "friendly").refuses("move znor weu 1 aa", "AA guns")


def test_w27_a_transport_that_stays_may_split_one_load():
    game = Sandbox("gbr uk 3 infantry; znor uk 1 transport")
    game.do("move gbr fin 1 inf", "move gbr weu 1 inf").refuses("move gbr znor 1 inf", "room for 0")
    assert game.do("next").owner("fin") == game.owner("weu") == "uk"


def test_w28_after_a_sea_battle_a_transport_may_only_unload():
    game = Sandbox(
        "zlab uk 1 battleship 1 transport 1 infantry; gbr uk 1 infantry; znor germany 1 transport"
    )
    game.do("move zlab znor all", "next", "fight znor", dice=[1, 6])
    game.refuses("move gbr znor 1 inf", "W28").refuses("move znor zbal 1 trn", "W13")
    assert game.do("move znor gbr 1 inf").at("gbr") == {"infantry": 2}


def test_w29_troops_ride_an_allys_transport_over_three_turns():
    game = Sandbox("gbr usa 1 armour; znor uk 1 transport; chi usa 1 infantry")
    game.refuses("move gbr znor 1 arm", "own power's").do("next", "move gbr znor 1 arm")
    game.refuses("move znor gbr 1 arm", "W29").until("uk", "non_combat_move")
    game.do("move znor zbal 1 trn").refuses("move zbal kar 1 arm", "0 armour")
    game.until("usa", "combat_move").do("move zbal eeu 1 arm", "next")
    assert game.owner("eeu") == "usa"
    game.until("uk", "non_combat_move").do("move zbal zlab 1 trn")


def test_as_few_transports_as_possible_are_used():
    units = (
        "eca uk 2 infantry; gbr uk 1 infantry; zlab uk 3 transport 2 infantry; znor uk 1 transport"
    )
    game = Sandbox(units).do(
        "move eca zlab 1 inf t2", "move eca zlab 1 inf t3", "move zlab znor 3 trn"
    )
    assert "transport t1" in game.do("move znor fin 2 inf").log
    game.do("move znor weu 1 inf", "move znor eir 1 inf", "next", "move gbr znor 1 inf")
    assert [game.owner(area) for area in ("fin", "weu", "eir")] == ["uk"] * 3
    assert "transport t4" in game.log


def test_a_transport_unloads_in_one_phase_only():
    game = Sandbox("znea usa 1 transport 2 infantry").do("move znea alg 1 inf", "next")
    game.refuses("move znea alg 1 inf", "already unloaded")


def test_one_order_ships_troops_from_shore_to_shore():
    game = Sandbox("eus usa 2 infantry 1 armour; zusa usa 2 transport")
    game.do("move eus fin 2 inf, 1 arm", "next")
    assert (game.owner("fin"), game.at("fin")) == ("usa", {"infantry": 2, "armour": 1})
    assert game.at("znor") == {"transport": 2}


def test_a_second_order_fills_a_transport_that_passed_the_port():
    game = Sandbox(
        "eus usa 1 infantry; eca usa 1 infantry; mex usa 1 infantry; zusa usa 1 transport"
    )
    game.do("move eus weu 1 inf via zlab znor").refuses("move mex weu 1 inf", "transport")
    assert game.do("move eca weu 1 inf", "next").at("weu") == {"infantry": 2}


def test_a_crossing_shuns_a_hostile_zone_unless_told():
    units = "eca uk 1 armour; zlab uk 1 transport; znor germany 1 submarine"
    assert Sandbox(units).do("move eca weu 1 arm").at("znea") == {"transport": 1, "armour": 1}
    assert "sea battle" in Sandbox(units).do("move eca weu 1 arm via znor").log


def test_w14_a_voyage_that_ends_in_no_attack_is_called_back():
    game = Sandbox("eca uk 1 armour; zlab uk 1 transport 1 battleship")
    game.refuses("move zlab znor 1 bat", "order the landing first")
    game.do("move eca zlab 1 arm").refuses("move zlab zmex 1 trn", "nothing to attack")
    game.do("move zlab znor all")
    assert "North Sea" in game.warning("next")
    assert game.do("next").at("eca") == {"armour": 1}
    game.do("move eca gbr 1 arm", "move zlab zmex 1 bat")


def test_w25_troops_ordered_to_a_far_zone_are_loaded_and_sailed_there():
    units = "jap japan 3 infantry; zjap japan 1 transport; zphi japan 1 transport"
    box = Sandbox(units, "non_combat_move")
    box.refuses("move jap zcpa 3 inf", "have room for 2 infantry")
    assert box.do("move jap zcpa 2 inf").at("zcpa") == {"transport": 1, "infantry": 2}
    assert box.do("move jap znwp 1 inf").at("znwp") == {"transport": 1, "infantry": 1}


def test_w25_what_has_landed_is_told_that_it_has_moved():
    units = "gbr uk 1 armour; znor uk 1 transport; zbal uk 1 transport"
    box = Sandbox(units, "non_combat_move", owners={"fin": "uk"}).do("move gbr fin 1 arm")
    box.refuses("move fin kar 1 arm", "has landed or fought in Finland/Norway has moved")
