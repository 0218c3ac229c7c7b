"""Amphibious assault and shore bombardment."""

from instantwar.games.world.rules import combat
from tests.games.world.sandbox import Sandbox


def test_w53_land_air_and_several_zones_join_one_battle():
    units = (
        "kar ussr 1 infantry 1 fighter; zbal ussr 1 transport 1 armour;"
        " znor ussr 1 transport 1 infantry 1 battleship; fin germany 1 infantry"
    )
    game = Sandbox(units).do("move kar fin all", "move zbal fin all", "move znor fin all")
    (attack,) = combat.planned_attacks(game.war, game.state)
    assert (sum(s.count for s in attack.attackers), attack.zones, attack.bombarding) == (
        4,
        ("zbal", "znor"),
        1,
    )
    game.do("next", "fight fin", dice=[6, 6, 6, 1, 6, 6])
    assert game.at("fin") == {"infantry": 2, "armour": 1, "fighter": 1}


def invasion(more=""):
    fleet = "zbal germany 1 submarine 1 transport 2 infantry"
    return Sandbox(f"{fleet}; znor uk 1 battleship; gbr uk 1 infantry; {more}").do(
        "move zbal znor all", "move znor gbr 2 inf"
    )


def test_w54_the_sea_battle_comes_first():
    game = invasion().do("next").refuses("fight gbr", "comes before this landing")
    assert game.do("fight znor", dice=[1]).do("fight gbr", dice=[1, 6, 6]).owner("gbr") == "germany"


def test_w54_troops_leave_with_a_fleet_that_retreats():
    game = invasion().do("next", "fight znor", dice=[6, 6]).do("retreat zbal")
    assert game.at("zbal") == {"transport": 1, "infantry": 2, "submarine": 1}
    assert game.decision == "non_combat_move"
    game.refuses("move zbal ger 1 inf", "retreated")


def test_w55_the_other_attackers_fight_a_round_and_may_then_retreat():
    game = invasion("weu germany 1 fighter").do("move weu gbr 1 ftr", "next")
    game.do("fight znor", dice=[6, 1]).do("lose 1 trn", "submerge")
    assert game.legal("fight") == ["fight gbr"]
    assert not game.do("fight gbr", dice=[6, 6]).state.battle.amphibious
    assert game.legal("retreat") == ["retreat gbr"]


def test_w49_a_submerged_submarine_does_not_block_a_landing():
    game = Sandbox("zlab uk 1 transport 1 infantry; znor germany 1 submarine")
    game.do(
        "move zlab znor 1 trn", "move znor fin 1 inf", "next", "fight znor", "submerge", dice=[6]
    )
    assert game.owner("fin") == "uk"


def test_w54_nobody_lands_from_an_allys_ship_in_a_zone_that_is_not_cleared():
    units = "gbr usa 1 fighter; znor uk 1 transport; znor usa 1 infantry; znor germany 1 battleship"
    game = Sandbox(units).refuses("move znor fin 1 inf", "must be cleared")
    game.do("move gbr znor 1 ftr", "move znor fin 1 inf", "next", "fight znor", dice=[6, 1])
    assert (game.owner("fin"), game.at("znor", "usa")) == ("germany", {"infantry": 1})


BEACH = "znor uk 1 transport 1 infantry 1 battleship; weu germany 1 infantry"


def test_w56_victims_of_bombardment_fire_back():
    game = Sandbox(BEACH).do("move znor weu 1 inf", "next", "fight weu", dice=[3, 6, 2])
    assert (game.at("weu"), game.owner("weu")) == ({}, "germany")
    game.refuses("move znor zlab 1 bat", "W13")


def test_w56_every_battleship_fires_once_however_few_land():
    game = Sandbox(f"{BEACH}; zlab uk 2 battleship; znea uk 1 battleship; weu germany 3 infantry")
    game.do("move znor weu 1 inf", "move zlab znor 2 bat", "next")
    game.do("fight weu", dice=[4, 4, 5, 6, 6, 6, 6, 6]).do("fight weu", dice=[6, 6, 6])
    assert game.at("weu", "germany") == {"infantry": 2}


def test_w56_no_bombardment_from_a_zone_that_saw_a_battle():
    game = Sandbox(f"{BEACH}; znor germany 1 transport").do("move znor weu 1 inf", "next")
    game.do("fight znor", dice=[1, 6]).do("fight weu", dice=[6, 6])


def test_w56_a_battleship_serves_one_beach_or_holds_its_fire():
    def landing():
        game = Sandbox(f"{BEACH}; znor uk 1 infantry; fin germany 1 infantry")
        return game.do("move znor weu 1 inf", "move znor fin 1 inf", "next")

    landing().do("fight weu", dice=[1, 6, 6]).do("fight fin", dice=[1, 6])
    landing().do("bombard znor fin 1", "fight weu", dice=[1, 6]).do("fight fin", dice=[1, 6, 6])
    landing().do("hold znor", "storm all", dice=[1, 6, 1, 6]).do("move znor zlab 1 bat")


def test_w57_w79_after_a_landing_only_aircraft_may_leave_and_only_by_option():
    def first_round(**options):
        units = (
            "kar ussr 1 infantry 1 fighter; zbal ussr 1 transport 1 infantry;"
            " fin germany 1 infantry"
        )
        game = Sandbox(units, **options).do("move kar fin all", "move zbal fin all", "next")
        return game.do("fight fin", dice=[6, 6, 6, 6])

    assert first_round(aerial_retreat="off").refuses("retreat kar", "W57").legal("retreat") == []
    game = first_round().refuses("retreat kar", "Only aircraft").do("retreat")
    assert game.legal("retreat") == []
    game.do("fight fin", dice=[6, 6, 6])


def test_w40_the_attacker_chooses_between_transports_bound_for_different_beaches():
    game = Sandbox("zlab uk 2 transport 4 infantry; gbr uk 1 fighter; znor germany 1 submarine")
    game.do("move zlab znor 2 trn", "move znor fin 2 inf", "move znor weu 2 inf")
    game.do("move gbr znor 1 ftr", "next", "fight znor", dice=[1, 1]).do("lose t2")
    assert (game.owner("fin"), game.owner("weu")) == ("uk", "germany")
