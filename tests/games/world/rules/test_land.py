"""Movement in general and on land: the blitz, and neutrals."""

from tests.games.world.sandbox import Sandbox


def test_w13_a_land_unit_moves_in_one_phase_only():
    game = Sandbox("kar ussr 2 armour").do("move kar ukr 1 arm", "next")
    game.refuses("move ukr kar 1 arm", "cannot move again").do("move kar ukr 1 arm")
    game.refuses("move ukr kar 2 arm", "Only 1 armour").do("move ukr cau 1 arm")


def test_w13_movement_is_not_carried_over():
    game = Sandbox("rus ussr 1 infantry", "non_combat_move").until("ussr", "non_combat_move")
    game.refuses("move rus yak 1 inf", "does not border")


def test_w14_phase_2_is_for_attacks_and_not_for_guns():
    game = Sandbox("kar ussr 1 infantry 1 armour 1 aa_gun 1 industry; zbar ussr 1 transport")
    game.refuses("move kar rus 1 inf", "W14").refuses("move kar nov 1 arm", "W14")
    game.refuses("move kar fin 1 aa", "AA guns").refuses("move kar zbar 1 aa", "AA guns")
    game.refuses("move kar fin 1 fac", "never moves").refuses(
        "move kar fin 2 inf", "only 1 infantry"
    )


def test_w15_nothing_is_taken_until_phase_2_ends():
    game = Sandbox("kar ussr 2 infantry; ukr germany 1 infantry").do("move kar fin 1 inf")
    game.do("move kar ukr 1 inf").refuses("move ukr kar 1 inf", "cannot move again")
    assert game.owner("fin") == "germany"
    assert game.do("next").owner("fin") == "ussr"
    game.refuses("move fin ukr 1 inf", "A battle is to be chosen")


def test_w16_phase_4_enters_only_friendly_land_new_conquests_included():
    game = Sandbox("kar ussr 3 infantry 1 aa_gun; cau ussr 1 infantry").do(
        "move kar fin 1 inf", "next"
    )
    game.refuses("move kar eeu 1 inf", "W16").refuses("move cau tur 1 inf", "neutral")
    assert game.do("move kar fin 2 inf, 1 aa").at("fin") == {"infantry": 3, "aa_gun": 1}


def test_w17_armour_may_cross_friendly_land_to_attack():
    game = Sandbox("rus ussr 1 infantry 1 armour; fin germany 1 infantry")
    game.refuses("move rus fin 1 inf", "does not border").refuses("move rus ger 1 arm", "two steps")
    assert game.do("move rus fin 1 arm").at("fin", "ussr") == {"armour": 1}


def test_w18_a_blitz_takes_the_first_territory_and_leaves_nobody():
    game = Sandbox("kar ussr 1 armour; ger germany 1 infantry").do("move kar ger 1 arm", "next")
    assert (game.owner("eeu"), game.at("eeu"), game.legal("fight")) == ("ussr", {}, ["fight ger"])


def test_w18_a_blitz_may_come_home_in_one_order_or_in_two():
    for lines in (["move kar kar 1 arm via fin"], ["move kar fin 1 arm", "move fin kar 1 arm"]):
        game = Sandbox("kar ussr 1 armour").do(*lines, "next")
        assert (game.owner("fin"), game.at("kar")) == ("ussr", {"armour": 1})
        game.refuses("move kar rus 1 arm", "cannot move again")


def test_w18_the_player_may_choose_what_is_blitzed():
    game = Sandbox("cau ussr 1 armour; eeu germany 1 infantry").do(
        "move cau eeu 1 arm via kar", "next"
    )
    assert game.owner("ukr") == "germany"
    game = Sandbox("cau ussr 1 armour; eeu germany 1 infantry").do("move cau eeu 1 arm", "next")
    assert game.owner("ukr") == "ussr"


def test_w18_an_installation_or_a_neutral_stops_a_blitz():
    Sandbox("kar ussr 1 armour; eeu germany 1 aa_gun").refuses("move kar ger 1 arm", "bars the way")
    game = Sandbox("weu germany 1 armour").refuses("move weu gib 1 arm", "Spain bars the way")
    game.do("move weu spa 1 arm").refuses("move spa gib 1 arm", "cannot move again")


def test_w18_infantry_does_not_blitz():
    game = Sandbox("kar ussr 1 infantry").do("move kar eeu 1 inf")
    game.refuses("move eeu ger 1 inf", "cannot move again")


def test_w19_a_neutral_costs_three_once():
    game = Sandbox("cau ussr 2 infantry; kaz ussr 1 infantry", treasury={"ussr": 5})
    assert game.do("move cau tur 1 inf", "move cau tur 1 inf").money("ussr") == 2
    game.refuses("move kaz afg 1 inf", "Entering costs 3 IPC, and USSR has 2")


def test_w19_the_fee_comes_back_if_nobody_arrives():
    game = Sandbox("znor uk 1 transport 1 infantry; znor germany 1 battleship")
    assert game.do("move znor eir 1 inf").money("uk") == 27
    game.do("next", "fight znor", dice=[1])
    assert (game.money("uk"), game.owner("eir")) == (30, None)


def test_w20_a_taken_neutral_is_ordinary_land_with_no_first_owner():
    game = Sandbox("cau ussr 1 infantry; syr germany 2 infantry", owners={"syr": "germany"})
    game.do("move cau tur 1 inf", "next").until("germany", "combat_move")
    assert game.owner("tur") == "ussr"
    game.do("move syr tur 1 inf", "next", "fight tur", dice=[1, 6])
    assert (game.owner("tur"), game.money("germany")) == ("germany", 32)


def test_w20_aircraft_neither_enter_nor_cross_a_neutral():
    game = Sandbox("weu germany 1 fighter; gib uk 1 infantry")
    game.refuses("move weu spa 1 ftr", "neutral").refuses("move weu gib 1 ftr via spa", "neutral")


def test_w20_a_neutral_lengthens_a_flight_until_it_is_taken():
    def steps(**owners):
        game = Sandbox("sin usa 1 fighter", "non_combat_move", owners=owners)
        return game.do("move sin yak 1 ftr via mon" if owners else "move sin yak 1 ftr via chi")

    assert steps().state.units["yak"][0].moved == 3
    assert steps(mon="japan").state.units["yak"][0].moved == 2
