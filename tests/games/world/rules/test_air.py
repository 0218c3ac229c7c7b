"""Aircraft, carriers, anti-aircraft fire, raids, rockets and paratroopers."""

from itertools import product
from random import Random

from instantwar.games.world.rules import air, landing
from instantwar.games.world.state import Stack
from tests.games.world.sandbox import Sandbox

NO_PACIFIC_LAND = {"wak": "usa", "sol": "usa"}


def test_w30_aircraft_pay_for_every_step_and_islands_count():
    game = Sandbox("gbr uk 1 fighter 1 bomber", "non_combat_move")
    game.refuses("move gbr wus 1 ftr", "5 steps").do("move gbr rus 1 ftr", "move gbr wus 1 bmb")
    game.refuses("move rus nov 1 ftr", "have 0 left")


def test_w11_long_range_aircraft():
    game = Sandbox(
        "gbr uk 1 fighter 1 bomber", "non_combat_move", technologies={"uk": "long range aircraft"}
    )
    game.refuses("move gbr sfe 1 ftr", "have 6 left").do("move gbr yak 1 ftr", "move gbr haw 1 bmb")


def test_w13_w30_one_allowance_serves_both_phases():
    game = Sandbox("rus ussr 1 fighter").refuses("move rus kar 1 ftr", "nothing to attack")
    game.do("move rus ukr 1 ftr", "next").refuses("move ukr nov 1 ftr", "have 2 left")
    assert game.do("move ukr rus 1 ftr").owner("ukr") == "germany"


def test_w31_w33_aircraft_cannot_stay_on_land_taken_this_turn():
    game = Sandbox("kar ussr 1 infantry 2 fighter").do("move kar fin 1 inf, 1 ftr", "next")
    game.refuses("move kar fin 1 ftr", "taken this turn")
    assert "1 fighter in Finland/Norway will be lost" in game.warning("next")
    assert "move fin kar 1 fighter" in game.legal("move", "fin")
    assert game.do("next").at("fin") == {"infantry": 1}


def test_w31_decks_hold_two_fighters_and_no_bomber():
    game = Sandbox("gbr uk 3 fighter 1 bomber; znor usa 1 carrier", "non_combat_move")
    game.refuses("move gbr znor 1 bmb", "never land at sea").refuses(
        "move gbr znor 3 ftr", "2 fighters"
    )
    game.refuses("move gbr zbal 1 ftr", "0 fighters").do("move gbr znor 2 ftr")
    assert not game.warning("next")


def test_w32_w84_no_attack_without_a_way_home_except_for_kamikazes():
    units = "gbr uk 1 fighter; seu germany 1 infantry"
    Sandbox(units).refuses("move gbr seu 1 ftr", "W32")
    game = Sandbox(units, kamikazes="on").do("move gbr seu 1 ftr", "next", "fight seu", dice=[1, 6])
    assert game.at("seu") == {"fighter": 1}
    assert "lost" in game.warning("next")
    assert game.refuses("land", "No landing place").do("next").at("seu") == {}


def test_w32_newly_taken_land_is_not_counted_on():
    game = Sandbox("gbr uk 1 fighter; znor uk 1 transport 1 infantry").do("move znor weu 1 inf")
    game.refuses("move gbr seu 1 ftr", "W32")


def test_two_attacks_cannot_count_on_one_deck():
    units = "phi japan 3 fighter; zcar japan 1 carrier; zcpa usa 1 transport; zara usa 1 transport"
    game = Sandbox(units).do("move phi zcpa 1 ftr", "move phi zcpa 1 ftr")
    game.refuses("move phi zcpa 1 ftr", "W32").refuses("move zcar zara 1 carrier", "W32")
    game.do("next", "fight zcpa", dice=[1, 1, 6]).do("land")
    assert game.at("zcpa") == {"fighter": 2, "carrier": 1}
    Sandbox(units, kamikazes="on").do("move phi zcpa 3 ftr", "move zcar zara 1 carrier")


def test_w32_the_plan_shares_out_carriers_that_could_go_either_way():
    # The Caroline carrier reaches both battles, and the other only that in the Central Pacific.
    units = (
        "phi japan 5 fighter; zcar japan 1 carrier; zala japan 1 carrier; zcpa usa 1 transport;"
        " ztas usa 1 transport"
    )
    game = Sandbox(units, owners=NO_PACIFIC_LAND).do("move phi zcpa 2 ftr", "move phi ztas 2 ftr")
    game.refuses("move phi zcpa 1 ftr", "W32")
    game.do("next", "storm all", dice=[1, 1, 6, 1, 1, 6]).do("land")
    assert game.at("zcpa") == game.at("ztas") == {"fighter": 2, "carrier": 1}


def test_land_saves_as_many_as_it_can_when_decks_are_short():
    units = "phi japan 3 fighter; zcar japan 1 carrier; zcpa usa 1 transport"
    game = Sandbox(units, kamikazes="on").do("move phi zcpa 3 ftr", "next")
    game.do("fight zcpa", dice=[1, 1, 1, 6]).do("land")
    assert "1 fighter in Central Pacific" in game.warning("next")
    assert "land" not in game.legal()


def test_land_prefers_a_territory_that_is_guarded():
    units = "kar ussr 1 fighter; rus ussr 5 infantry; eeu germany 4 armour"
    game = Sandbox(units).do("move kar fin 1 ftr", "next")
    assert game.rules.default(game.state) == ("land",)
    assert game.do("land").at("rus")["fighter"] == 1


def test_w34_a_carrier_leaves_its_owners_fighters_behind():
    game = Sandbox("zcar japan 1 carrier 1 fighter", "non_combat_move").do(
        "move zcar zsol 1 carrier"
    )
    assert game.at("zcar") == {"fighter": 1}
    assert game.warning("next")
    assert not game.do("move zcar zsol 1 ftr").warning("next")


def test_w34_fighters_in_a_zone_join_their_powers_attack_there():
    units = "zcar japan 1 carrier 1 fighter; zcar usa 1 transport"
    Sandbox(units).do("next", "fight zcar", dice=[6, 1, 6])
    assert Sandbox(units).do("move zcar zsol 1 carrier", "next").decision == "non_combat_move"
    Sandbox(units).do(
        "move zcar zsol 1 carrier", "move zcar zcar 1 ftr", "next", "fight", dice=[1, 6]
    )


def test_w35_an_allys_fighters_ride_free():
    game = Sandbox("znor uk 1 carrier; znor usa 2 fighter", "non_combat_move")
    assert game.do("move znor zusa 1 carrier").at("zusa") == {"carrier": 1, "fighter": 2}


def test_being_cargo_lasts_only_for_the_carriers_turn():
    game = Sandbox("znor uk 1 carrier; znor usa 2 fighter; weu germany 1 infantry")
    game.until("usa", "combat_move").do("move znor weu 2 ftr", "next")
    game.do("fight weu", dice=[6, 6, 6]).do("fight weu", dice=[6, 6, 6])


def test_an_allys_fighter_neither_fires_nor_is_a_loss_and_sinks_with_the_carrier():
    game = Sandbox("znor uk 1 carrier; znor usa 1 fighter; zbal germany 1 submarine")
    game.do("move znor zbal 1 carrier", "next", "fight zbal", dice=[6, 1])
    assert game.at("zbal") == {"submarine": 1}


def sinking(more="", **options):
    game = Sandbox(f"zsol japan 1 submarine; zcpa usa 1 carrier 1 fighter; {more}", **options)
    return game.do("move zsol zcpa 1 sub", "next", "fight zcpa", dice=[1, 6]).do("withdraw zsol")


def test_w36_a_fighter_that_lost_its_carrier_steps_ashore_or_is_lost():
    assert sinking().at("haw") == {"fighter": 1}
    game = sinking(owners={"haw": "japan"})
    assert (game.at("haw"), game.at("zcpa"), game.decision) == ({}, {}, "non_combat_move")


def test_w36_its_owner_chooses_between_landing_places():
    game = sinking("znep uk 1 carrier")
    assert (game.status.seat, game.status.owner) == ("usa", "japan")
    assert game.legal("move") == ["move zcpa haw 1 fighter", "move zcpa znep 1 fighter"]
    game.refuses("move zcpa wus 1 ftr", "W36").do("move zcpa znep all")
    assert game.at("znep", "usa") == {"fighter": 1}
    assert sinking("znep uk 1 carrier").do("next").at("haw") == {"fighter": 1}


def test_w45_one_die_for_each_aircraft_once_and_it_kills_that_aircraft():
    game = Sandbox("gbr uk 2 fighter 1 bomber; weu germany 2 aa_gun 1 infantry")
    game.do("move gbr weu all", "next", "fight weu", dice=[4, 5, 1, 6, 6, 6])
    assert (game.at("weu", "uk"), game.decision) == ({"fighter": 2}, "retreat")
    game.do("fight weu", dice=[6, 6, 6])


def test_w45_a_gun_at_sea_or_on_the_shore_does_not_fire_into_a_zone():
    game = Sandbox("gbr uk 1 fighter; znor germany 1 transport 1 aa_gun; weu germany 1 aa_gun")
    assert game.do("move gbr znor 1 ftr", "next", "fight znor", dice=[1, 6]).at("znor") == {
        "fighter": 1
    }


def test_w30_aircraft_with_nothing_to_fight_still_face_the_gun():
    game = Sandbox("gbr uk 2 fighter; weu germany 1 aa_gun").do("move gbr weu 2 ftr", "next")
    assert game.do("fight weu", dice=[1, 2]).at("weu", "uk") == {"fighter": 1}
    assert game.owner("weu") == "germany"


def test_w46_the_suggested_path_crosses_as_few_guns_as_the_range_allows():
    units = "gbr uk 1 bomber; weu germany 1 aa_gun; seu germany 1 infantry"
    Sandbox(units).do("move gbr seu 1 bmb", "next")
    Sandbox(units).do("move gbr seu 1 bmb via weu", "next", dice=[2])
    Sandbox(units).do("move gbr weu 1 bmb", "move weu seu 1 bmb", "next", dice=[2])
    # With Karelia and Gibraltar gone, only the straight way leaves enough to get home.
    far = {"kar": "germany", "gib": "germany", "cau": "germany", "egy": "germany", "syr": "germany"}
    assert (
        Sandbox(units, owners=far).do("move gbr seu 1 bmb", "next", dice=[1]).at("seu", "uk") == {}
    )


def test_w46_guns_fire_in_path_order():
    game = Sandbox("gbr uk 1 bomber; weu germany 1 aa_gun; ger germany 1 aa_gun")
    game.do("move gbr eeu 1 bmb via weu ger", "next", dice=[2, 1])
    assert [event.cells for event in game.events if event.luck] == [("weu",), ("ger",)]


def test_overflight_dice_do_not_depend_on_how_orders_are_grouped_w88():
    units = "gbr uk 3 bomber; weu germany 1 aa_gun; seu germany 1 aa_gun 1 industry"
    for lines in (["raid gbr seu 3 via weu"], ["raid gbr seu 1 via weu"] * 3):
        game = Sandbox(units).do(*lines).do("next", dice=[1, 2, 3, 1, 4, 5])
        assert (game.at("seu", "uk"), game.money("germany")) == ({"bomber": 1}, 27)
    game.do("move seu gbr 1 bmb")
    game = Sandbox(units, always_active_aa="on").do("raid gbr seu 2 via weu")
    game.do("next", dice=[2, 2, 2, 2, 3, 3]).do("move seu gbr 2 bmb", dice=[1, 6])
    assert game.at("gbr") == {"bomber": 1 + 1}


def test_w58_bombers_are_split_between_a_raid_and_the_battle():
    game = Sandbox(
        "gbr uk 2 bomber 1 fighter; ger germany 1 industry 1 infantry; weu germany 1 infantry"
    )
    game.refuses("raid gbr ger 1 ftr", "Only bombers").refuses(
        "raid gbr weu 1", "no enemy industry"
    )
    game.do("move gbr ger 2 bmb", "raid ger 1").do("next", dice=[4])
    assert (game.money("germany"), game.money("uk")) == (28, 30)
    assert game.do("fight ger", dice=[6, 1]).at("ger", "uk") == {"bomber": 1}


def test_w11_w60_heavy_bombers_raid_with_three_dice_and_leave_no_debt():
    game = Sandbox(
        "gbr uk 1 bomber; ger germany 1 industry",
        technologies={"uk": "heavy_bombers"},
        treasury={"germany": 15},
    )
    game.do("raid ger", "next", dice=[6, 6, 6])
    assert (game.money("germany"), game.at("ger", "germany")) == (0, {"industry": 1})


def test_w59_one_rocket_before_the_battles_and_the_gun_may_still_move():
    units = (
        "ger germany 1 aa_gun; weu germany 1 aa_gun; lib germany 1 aa_gun 1 infantry;"
        " gbr uk 1 industry; egy uk 1 infantry"
    )
    game = Sandbox(units, technologies={"germany": "rockets"}, treasury={"uk": 2})
    game.do("move lib egy 1 inf", "next").refuses("fight egy", "rocket strike comes first")
    assert game.legal("rocket") == ["rocket ger gbr", "rocket weu gbr"]
    game.refuses("rocket lib gbr", "3 steps").refuses("rocket weu egy", "no enemy industry")
    game.do("rocket weu gbr", dice=[5]).refuses("rocket ger gbr", "battle is to be chosen")
    assert (game.money("uk"), game.money("germany")) == (0, 32)
    game.do("fight egy", dice=[6, 1]).do("move weu ger 1 aa")


def test_w59_a_gun_captured_this_turn_fires_no_rocket():
    game = Sandbox(
        "eeu germany 1 infantry; kar ussr 1 aa_gun; rus ussr 1 industry",
        technologies={"germany": "rockets"},
    )
    assert game.do("move eeu kar 1 inf", "next").decision == "non_combat_move"


PARATROOPS = "gbr uk 1 bomber 1 infantry; weu germany 1 aa_gun"


def test_w80_w90_the_gun_fires_before_paratroopers_take_it():
    Sandbox(PARATROOPS).refuses("drop gbr weu 1", "paratroopers")
    game = Sandbox(PARATROOPS, paratroopers="on").do(
        "drop gbr weu 1", "next", "fight weu", dice=[1]
    )
    assert (game.at("weu"), game.at("gbr"), game.owner("weu")) == ({"aa_gun": 1}, {}, "germany")
    game = Sandbox(PARATROOPS, paratroopers="on").do(
        "drop gbr weu 1", "next", "fight weu", dice=[2]
    )
    assert game.at("weu", "uk") == {"infantry": 1, "bomber": 1, "aa_gun": 1}
    assert game.warning("next")


def test_w90_the_bomber_neither_fires_nor_is_a_loss():
    game = Sandbox("gbr uk 1 bomber 1 infantry; weu germany 2 infantry", paratroopers="on")
    game.do("drop gbr weu 1", "next", "fight weu", dice=[6, 1, 1])
    assert game.at("weu", "uk") == {"bomber": 1}


def test_w90_a_drop_needs_a_way_home_even_for_kamikazes_and_gives_no_way_of_retreat():
    options = {"paratroopers": "on", "kamikazes": "on", "strict_retreat": "on"}
    Sandbox("haw usa 1 bomber 1 infantry", **options).refuses("drop haw phi 1", "W32")
    game = Sandbox("kar ussr 1 bomber 1 infantry; ukr germany 1 infantry", **options)
    assert game.do("drop kar ukr 1", "next", "fight ukr", dice=[6, 6]).legal("retreat") == []


def test_w90_in_phase_4_a_bomber_carries_infantry_to_where_it_lands():
    game = Sandbox("gbr uk 2 bomber 1 infantry", "non_combat_move", paratroopers="on")
    game.refuses("drop gbr rus 2", "only 1 infantry").do("drop gbr rus 1")
    assert game.at("rus") == {"infantry": 1, "bomber": 1}
    game.refuses("move rus kar 1 inf", "W13").refuses("move rus kar 1 bmb", "0 left")


def can_land_by_trying_everything(game, needy, decks):
    reach = [
        [zone for zone, steps in air.distances(game.war, game.state, area).items() if steps <= left]
        for area, stack in needy
        for left in [4 - stack.moved] * stack.count
    ]
    for zones in product(*(deck.courses for deck in decks)):
        for places in product(*([zone for zone in set(zones) if zone in near] for near in reach)):
            if all(places.count(zone) <= 2 * zones.count(zone) for zone in places):
                return True
    return False


def test_w32_the_search_for_a_plan_agrees_with_trying_everything():
    rng, verdicts = Random(1), []
    seas = ["zcpa", "zsol", "zcar", "zwcp", "znwp", "zncp", "zscp", "zara", "zeph"]
    for _ in range(40):
        fleet = "; ".join(f"{zone} japan 1 carrier" for zone in rng.choices(seas, k=3))
        game = Sandbox(fleet, "non_combat_move")
        needy = [
            (zone, Stack("japan", "fighter", rng.randint(1, 3), moved=rng.choice([3, 4, 4])))
            for zone in rng.sample(seas, 3)
        ]
        decks = landing.free_carriers(game.war, game.state)
        verdicts.append(landing.plan_for(game.war, game.state, needy, decks) is not None)
        assert verdicts[-1] == can_land_by_trying_everything(game, needy, decks)
    assert 5 < sum(verdicts) < 35


def test_w90_paratroopers_retreat_only_with_troops_that_came_overland():
    def ways(*orders, dice):
        game = Sandbox("kar ussr 1 bomber 2 infantry; ukr germany 1 infantry", paratroopers="on")
        return game.do("drop kar ukr 1", *orders, "next", "fight", dice=dice).legal("retreat")

    assert ways(dice=[6, 6]) == []
    assert ways("move kar ukr 1 inf", dice=[6, 6, 6]) == ["retreat cau", "retreat kar"]
