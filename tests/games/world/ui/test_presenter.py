"""What the player sees of the world war: labels, panel, menus, battle board and preferences."""

import re
from random import Random

import pytest

from instantwar.core.board import STANDARD, THEATRE, ZOOMS
from instantwar.core.dice import SampledDice
from instantwar.core.presenter import Viewer
from instantwar.core.text import PAGE_WIDTH, plain
from instantwar.core.tones import Tone
from instantwar.games.world import GAME
from instantwar.games.world.names import read_area
from instantwar.games.world.rules import turn
from instantwar.games.world.ui.presenter import WorldPresenter
from instantwar.render.plain import board_text, page_text
from tests.helpers import Sitting, rules_of

PREFERENCES = {option.name: option.default for option in WorldPresenter.preferences}
FINLAND = ("next", "move kar fin all", "move rus fin all")


def position(*units, to_act="ussr", **keys):
    """A scenario with only these units, each written as "ussr 3 infantry kar"."""
    tables = [dict(zip(("side", "count", "kind", "at"), u.split(), strict=True)) for u in units]
    return {"game": "world", "title": "Test", "to_act": to_act, "units": tables, **keys}


def scene_of(sitting, cursor="kar"):
    sitting.console.resize(80, 24)
    sitting.console._session.set_zoom(STANDARD)
    return sitting.console.screen(cursor).scene


def text_in(sitting, area):
    """What is written on one area of the standard map."""
    sitting.console.resize(80, 24)
    sitting.console._session.set_zoom(STANDARD)
    screen = sitting.console.screen(area)
    owners = screen.board.drawings[STANDARD].owners
    here = (stamp for stamp in screen.scene.stamps if owners[stamp.y][stamp.x + 1] == area)
    return [plain(stamp.text).strip() for stamp in sorted(here, key=lambda s: (s.y, s.x))]


def panel_of(scene):
    return [" ".join(plain(line).split()) for line in scene.panel]


def labels_of(scene):
    return [" ".join(choice.label.split()) for choice in scene.menu.choices]


@pytest.fixture
def war(tmp_path):
    return Sitting("world", tmp_path, side="all")


def test_an_area_shows_its_name_owner_code_income_and_forces(war):
    assert text_in(war, "rus") == ["Russia", "RU", "RUS 8@", "4i 2a 1f ^#"]
    assert text_in(war, "zbal") == ["Baltic Sea", "ZBAL", "GE 1T 1S"]


def test_every_territory_has_a_name_on_the_standard_map_that_can_be_typed(war):
    board = war.game.rules.war
    for area in board.board.territories:
        names = [text for text in text_in(war, area) if re.match(r"[A-Z].*[a-z]", text)]
        if board.name(area) in (plain(stamp.text) for stamp in scene_of(war).stamps):
            continue  # perhaps beside the code, if the area is small
        assert names and read_area(board, names[0].lower().split()) == area, area


def test_w92_text_on_map_off_leaves_only_owners_and_forces(war):
    war.do("set text_on_map off")
    assert text_in(war, "rus") == ["RU", "4i 2a 1f ^#"]


def test_a_crowded_zone_shows_every_power_with_its_cargo(tmp_path):
    fleets = [
        *("uk 2 battleship znor", "uk 4 transport znor", "uk 6 infantry znor"),
        *("usa 1 carrier znor", "usa 2 fighter znor", "ussr 1 submarine znor"),
    ]
    sitting = Sitting(position(*fleets), tmp_path)
    assert " ".join(text_in(sitting, "znor")).endswith("RU 1S UK 2B 4T 6i US 1C 2f")
    assert "6 infantry aboard" in panel_of(scene_of(sitting, "znor"))


def test_every_area_can_show_an_army_or_a_fleet_without_hiding_another_label():
    board = rules_of("world").war.board
    land = [f"{board.areas[a].owner} 12 infantry {a}" for a in board.territories]
    fleets = [f"usa 12 submarine {zone}" for zone in board.zones]
    rules = rules_of(position(*(unit for unit in land if not unit.startswith("None")), *fleets))
    state = rules.start(SampledDice(Random(0))).state
    presenter = WorldPresenter(rules)
    scene = presenter.scene(state, Viewer("ussr", preferences=PREFERENCES))
    drawn = "\n".join(board_text(presenter.board(None), STANDARD, scene))
    assert (drawn.count("12i"), drawn.count("12S")) == (56, 57)
    assert all(area.upper() in drawn for area in board.areas)


def test_the_panel_lists_an_areas_forces_and_neighbours(war):
    war.do("next")
    panel = " ".join(panel_of(scene_of(war, "ukr")))
    assert "Germany 3 IPC GE 3 infantry, 2 armour 1 fighter Next to CAU EEU KAR ZBLA" in panel


def test_w12_the_purchase_table_shows_prices_and_offers_what_the_money_allows(war):
    war.do("basket 5 infantry", "basket 3 infantry")
    scene = scene_of(war)
    infantry, armour, *_ = scene.menu.choices
    assert labels_of(scene)[:2] == ["Infantry 3 {}", "Armour 5 {}"]
    assert (infantry.value, infantry.values[-1], armour.values[-1]) == ("3", "8", "3")
    assert panel_of(scene)[:2] == ["To spend 15 IPC", "Room: KAR any, RUS any"]


@pytest.mark.parametrize("line", ["basket", "basket -1 inf", "basket 9 inf", "basket 1 dragon"])
def test_a_bad_basket_is_refused(war, line):
    assert not war.send(line)["ok"]
    assert war.last["treasury"]["ussr"] == 24


def test_w68_the_purchase_table_warns_of_too_little_room(tmp_path):
    sitting = Sitting(position("ussr 1 industry yak"), tmp_path)
    sitting.send("buy 3 infantry", "y")
    assert panel_of(scene_of(sitting))[1:3] == ["Room: YAK 2", "No room for 1"]


def test_two_picks_offer_groups_and_numbers_and_stay_open(war):
    war.do("next")
    war.pick("kar")
    assert scene_of(war).lights["fin"] is Tone.TARGET
    war.pick("fin")
    assert labels_of(scene_of(war))[:3] == ["All", "All but 1 infantry", "Infantry and armour"]
    war.do(scene_of(war).menu.choices[1].line)
    assert labels_of(scene_of(war)) == ["1 infantry"]


def test_w24_all_offers_only_what_the_transports_hold_together(war):
    war.do("next")
    war.pick("kar", "ger")
    assert scene_of(war).menu.choices[0].note == "Send 2 infantry, 1 fighter."
    assert "1 armour" in labels_of(scene_of(war))


def test_w15_planned_attacks_are_listed_with_their_odds(war):
    """Section 14 gives 92% and 49% for the Soviet opening."""
    war.do(*FINLAND, "move zbar zbal all")
    scene = scene_of(war)
    assert scene.prompt.startswith("Planned: ZBAL 49%, FIN 92%.")
    assert "Finland/Norway 92%" in panel_of(scene)
    assert text_in(war, "fin")[0] == "ATTACK 92%"
    assert "3 infantry, 3 armour, 2 fighters against 3 infantry" in war.do("odds")["text"]


def test_odds_can_be_tried_before_any_order_and_follow_keep(tmp_path):
    units = "ussr 1 infantry kar", "ussr 1 bomber rus", "germany 1 fighter fin"
    sitting = Sitting(position(*units), tmp_path)
    text = sitting.do("odds karelia russia finland")["text"]
    assert "Win 84.7%" in text
    assert "capture 26.5%" in text
    assert "capture 81.2%" in sitting.do(*FINLAND, "keep", "odds fin")["text"]
    assert not sitting.send("odds kar bra")["ok"]


def test_w38_the_battle_board_has_each_unit_under_its_number_and_the_dice(tmp_path):
    units = "ussr 2 infantry kar", "ussr 1 armour kar", "germany 2 infantry fin"
    sitting = Sitting(position(*units), tmp_path, dice="1,5,4,2,6", side="all")
    sitting.do("next", "move kar fin all", "next", "fight fin")
    scene = scene_of(sitting)
    assert [line.rstrip() for line in page_text(scene.sheet)[3:]] == [
        "+-- 1 ---+-- 2 ---+-- 3 ---+-- 4 ---+  +-- 1 ---+-- 2 ---+-- 3 ---+-- 4 ---+",
        "| 2 inf  |        | 1 arm  |        |  |        | 2 inf  |        |        |",
        "|        |        |        |        |  |        |        |        |        |",
        "+--------+--------+--------+--------+  +--------+--------+--------+--------+",
        "need 1 [1] 5                    1 hit  need 2 [2] 6                    1 hit",
        "need 3  4                      0 hits",
        "                                       Hit: 1 inf",
    ]
    assert labels_of(scene) == ["Lose 1 infantry", "Lose 1 armour", "Fight to the end"]


@pytest.mark.parametrize(("quick", "rolls"), [("off", True), ("on", False)])
def test_w92_quick_roll(war, quick, rolls):
    war.do(f"set quick_roll {quick}", *FINLAND, "next")
    assert any(frame.sheet for frame in war.console.send("fight fin").frames) == rolls


def test_the_end_of_ones_own_battle_stays_to_be_read(tmp_path):
    units = "ussr 2 armour kar", "ussr 1 infantry rus", "germany 1 infantry fin"
    sitting = Sitting(position(*units), tmp_path, dice="1,6,6")
    assert "The USSR takes Finland/Norway." in sitting.do(*FINLAND[:2], "next", "fight")["text"]


def test_after_storm_all_the_last_board_tells_of_the_other_battles(tmp_path):
    units = "ussr 2 armour kar", "ussr 1 infantry rus", "germany 1 inf fin", "germany 1 inf ukr"
    sitting = Sitting(position(*units), tmp_path, dice="6,1,1,6")
    sitting.do("next", "move kar fin 1 arm", "move kar ukr 1 arm", "next")
    assert "takes Ukraine SSR.\nEarlier this turn: FIN lost." in sitting.do("storm all")["text"]


@pytest.mark.parametrize(("quick", "shown"), [("off", True), ("on", False)])
def test_w92_quick_ai(tmp_path, quick, shown):
    sitting = Sitting("world", tmp_path, ai="recruit")
    sitting.do(f"set quick_ai {quick}", "next", "next")
    sitting.console.send("next")
    job = sitting.console.job()
    job.run()
    assert bool(sitting.console.deliver(job).frames) == shown


@pytest.mark.parametrize(("defence", "decider"), [("ask", "germany"), ("auto", "ussr")])
def test_w92_defence_auto_takes_the_suggested_losses(tmp_path, defence, decider):
    sitting = Sitting("world", tmp_path, side="all", dice="1,6,6,6,6,6,6,6,6,6,6,6,6")
    answer = sitting.do(f"set defence {defence}", *FINLAND, "next", "fight fin")
    assert answer["to_act"] == decider


@pytest.mark.parametrize("newspaper", ["on", "off"])
def test_w92_the_newspaper_follows_the_round(tmp_path, newspaper):
    sitting = Sitting(position("usa 1 infantry chi", to_act="usa"), tmp_path, side="all")
    sitting.do(f"set newspaper {newspaper}", "next", "move chi kwa all")
    assert ("THE USA TAKES KWANGTUNG FROM JAPAN" in sitting.do("next")["text"]) == (
        newspaper == "on"
    )
    page = sitting.do("newspaper territories")["text"]
    assert "US  39 +3" in page
    assert "Territories after each round" in page


def test_the_newspaper_gives_a_battle_s_losses_as_the_total_of_both_sides(tmp_path):
    start = position("usa 1 infantry chi", "japan 1 infantry kwa", to_act="usa")
    sitting = Sitting(start, tmp_path, side="all", dice="1,1")
    sitting.do("next", "move chi kwa all", "next", "storm kwa")
    assert "Kwangtung, with 6 IPC lost in all" in sitting.do("next", "newspaper")["text"]


def test_w74_the_title_bar_warns_of_a_win_at_the_end_of_the_round(tmp_path):
    document = position("ussr 1 infantry rus", owners={"gbr": "germany", "eus": "japan"})
    sitting = Sitting(document, tmp_path)
    assert scene_of(sitting).corner == "AXIS ABOUT TO WIN"
    assert "the Axis win at the end of this round" in sitting.do("score")["text"]


def test_danger_sees_a_blitz_and_nothing_beyond_it(tmp_path):
    units = "germany 6 armour ukr", "ussr 2 infantry rus", "ussr 1 infantry kar"
    sitting = Sitting(position(*units), tmp_path)
    sitting.do("danger")
    assert scene_of(sitting).lights.keys() == {"cau", "kar", "rus", "per"}
    assert "Germany can attack Russia from UKR" in sitting.do("danger russia")["text"]


def test_w36_fighters_that_lose_their_carrier_are_landed_from_a_menu(tmp_path):
    units = "japan 1 submarine zsol", "usa 1 carrier zcpa", "usa 1 fighter zcpa"
    document = position(*units, "usa 1 carrier znep", to_act="japan")
    sitting = Sitting(document, tmp_path, dice="1,6", side="all")
    sitting.do("next", "move zsol zcpa all", "next", "fight", "submerge")
    assert labels_of(scene_of(sitting))[:3] == ["Land as suggested", "1 to HAW", "1 to ZNEP"]
    answer = sitting.do(scene_of(sitting).menu.choices[1].line)
    assert {"side": "usa", "kind": "fighter", "at": "haw", "count": 1} in answer["pieces"]


def test_w69_an_industry_is_placed_by_pointing_at_a_lit_territory(war):
    war.do("buy 1 industry", "next", "next", "next")
    lit = {"cau", "eve", "kaz", "nov", "sfe", "yak"}
    assert scene_of(war).lights == dict.fromkeys(lit, Tone.REACH)
    assert {"side": "ussr", "kind": "industry", "at": "yak", "count": 1} in war.pick("yak")[
        "pieces"
    ]


def test_the_card_says_how_to_win_and_fits_the_page(war):
    assert "or reach an income of 84" in " ".join(war.do("card")["text"].split())
    lines = (block for block in war.reply.page.body if isinstance(block, tuple))
    assert all(len(plain(line)) <= PAGE_WIDTH for line in lines)


def test_json_mode_reports_pieces_treasuries_and_owners(war):
    answer = war.do("buy 2 infantry")
    assert answer["treasury"] == {"ussr": 18, "germany": 32, "uk": 30, "japan": 25, "usa": 36}
    assert (answer["owners"]["fin"], answer["owners"]["swe"]) == ("germany", "neutral")
    assert {"side": "ussr", "kind": "infantry", "at": "cau", "count": 5} in answer["pieces"]
    assert answer["bought"] == {"infantry": 2}


def test_look_and_units_name_what_is_there(war):
    assert "held by Germany, income 10, capital of Germany" in war.do("look berlin")["text"]
    assert "Suez Canal needs Anglo-Egypt Sudan and Syria/Iraq" in war.do("look zeme")["text"]
    assert "ZBAR Barents Sea              1 transport, 1 submarine" in war.do("units")["text"]


def decisions_in_random_play(rules, seed, steps):
    rng = Random(seed)
    dice, bot = SampledDice(rng), GAME.bots["random"](rules)
    state = rules.start(dice).state
    for _ in range(steps):
        yield state
        (action,) = bot.plan(state, state.power, rng, None).actions
        impatient = state.phase in ("purchase", "non_combat_move") and rng.random() < 0.4
        state = rules.apply(state, rules.default(state) if impatient else action, dice).state


def test_at_every_decision_the_scene_fits_and_each_row_of_its_menu_is_legal():
    document = {"game": "world", "title": "Test", "technologies": {"germany": "rockets"}}
    rules = rules_of(document, scorched_earth="on", two_hit_battleships="on", paratroopers="on")
    presenter, seen = WorldPresenter(rules), set()
    for number, state in enumerate(decisions_in_random_play(rules, 3, 500)):
        zoom, seat = (*ZOOMS, THEATRE)[number % 4], rules.status(state).seat
        move = next(rules.actions(state, ("move",)), ())[1:3]
        viewer = Viewer(seat, True, zoom, (*move, "kar")[-2 if move else 0], move, PREFERENCES)
        scene = presenter.scene(state, viewer)
        seen.add(turn.decision(rules.war, state))
        width = presenter.board(seat).drawings[zoom].panel_width
        assert 0 < len(scene.prompt) <= 78
        assert all(len(plain(line)) <= width for line in scene.panel)
        assert not scene.sheet or all(len(plain(line)) <= PAGE_WIDTH for line in scene.sheet.body)
        for choice in scene.menu.choices if scene.menu else ():
            assert len(choice.note) <= 78 * (2 if choice.line == "research {}" else 1)
            for value in choice.values[:1] + choice.values[-1:] or ("",):
                words = choice.line.replace("{}", value).replace(",", " ,").split()
                if (
                    words[0] not in ("basket", "set", "next")
                    and words != ["research", "0"]
                    and not choice.label.endswith("-")
                ):
                    order = presenter.expand(state, presenter.spell(state, words))
                    after = state
                    for action in order:
                        assert rules.why_not(after, action) == ""
                        after = rules.apply(after, action, SampledDice(Random(0))).state
    assert seen >= {"purchase", "battles", "retreat", "defender_losses", "rocket", "place"}


def test_w44_a_joint_defence_names_who_chooses_and_offers_each_power_s_units(tmp_path):
    units = "germany 1 armour eeu", "ussr 1 infantry kar", "uk 1 infantry kar"
    sitting = Sitting(position(*units, to_act="germany"), tmp_path, side="all", dice="1,6,6")
    sitting.do("next", "move eeu kar all", "next", "fight kar")
    scene = scene_of(sitting)
    assert scene.prompt.startswith("USSR has 1 hit to take")
    lines = {choice.line for choice in scene.menu.choices}
    assert lines >= {"lose 1 infantry ussr", "lose 1 infantry uk"}
    assert "UK loses 1 infantry" in sitting.do("lose 1 infantry uk")["text"]


def test_auto_never_gives_up_the_war_unasked(tmp_path):
    owners = dict.fromkeys(("ger", "weu", "seu", "eeu", "ukr"), "ussr")
    units = "japan 2 infantry jap", "ussr 30 infantry ger"
    sitting = Sitting(position(*units, to_act="japan", owners=owners), tmp_path, side="axis")
    assert "accept" in sitting.do("auto")["legal"]
    assert sitting.do("accept")["winner"] == "allies"
