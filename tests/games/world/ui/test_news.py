"""What the map, the battle board, the newspaper and the cinematics say is true."""

from pathlib import Path

import pytest

from instantwar.core.text import plain
from instantwar.frontends.tui.flow import PACES
from instantwar.games.world.ui import labels
from instantwar.games.world.ui.battle_board import battle_board
from tests.games.world.sandbox import Sandbox, unit_tables
from tests.helpers import Sitting

POSITIONS = Path(__file__).parent.parent / "positions"


@pytest.mark.parametrize(
    ("units", "area", "label"),
    [
        ("sin ussr 4 infantry", "sin", "RU4"),
        ("znor uk 2 transport; znor usa 3 transport; znor ussr 1 submarine", "znor", "AL6"),
    ],
)
def test_the_large_zoom_never_names_the_wrong_power(units, area, label):
    game = Sandbox(units)
    stamps = labels.stamps(game.war.board, game.state, "large", True, {})
    texts = [plain(stamp.text) for stamp in stamps]
    assert texts[texts.index(area.upper()) + 1] == label


def test_the_paper_leaves_out_what_was_undone_within_the_round():
    game = Sandbox(
        "eeu germany 1 infantry; rus ussr 1 infantry; gbr uk 1 armour; znor uk 1 transport"
    )
    game.do("move eeu kar 1 infantry").until("uk", "combat_move").do(
        "move gbr kar 1 armour", "next"
    )
    game.do("storm kar", dice=[1, 6]).until("ussr")
    assert [(story.power, story.area) for story in game.state.front_page] == [("uk", "kar")] * 2


def test_the_paper_comes_out_as_the_round_ends(tmp_path):
    sitting = Sitting("world", tmp_path, side="japan", ai="recruit")
    sitting.do("set defence auto", "next", "next", "next")
    text = sitting.last["text"]
    assert text.index("War Correspondent") < text.index("USSR ends its turn")


def test_a_fleet_is_named_for_the_power_with_most_in_it():
    game = Sandbox("zbal germany 3 submarine; znor ussr 1 transport; znor uk 1 battleship")
    game.do("move zbal znor 3 submarine", "next").do("storm znor", dice=[1, 1, 1])
    assert [story.other for story in game.state.news] == ["uk"]


def test_submarines_score_no_hit_on_the_board_against_aircraft():
    game = Sandbox("weu germany 1 fighter; znor uk 1 submarine")
    game.do("move weu znor 1 fighter", "next").do("fight znor", dice=[6, 1])
    board = battle_board(game.war, game.state, game.state.battle)
    (row,) = [text for text in map(plain, board.body) if "subs" in text]
    assert "[1]" not in row and row.endswith("0 hits")


def test_troops_who_land_are_on_the_board_while_the_first_dice_roll(tmp_path):
    sitting = Sitting(POSITIONS / "landing.toml", tmp_path, side="uk")
    sitting.do("next", "move gbr weu 1 inf", "next", "fight weu")
    first = sitting.reply.frames[0].sheet
    assert "1 inf" in plain(first.body[2])[:37]


def test_the_purchase_table_has_no_research_until_it_is_chosen(tmp_path):
    rows = Sitting("world", tmp_path).console.screen().scene.menu.choices
    (research,) = [row for row in rows if row.line.startswith("research")]
    assert research.values[0] == "0" and research.value in ("", "0")
    assert "Jet Power" in research.note and "Heavy Bombers" in research.note


def test_units_lists_only_where_there_are_some(tmp_path):
    assert "nothing" not in Sitting("world", tmp_path).do("units uk")["text"]


SCENES = {
    "submarines strike": (
        "zbal germany 1 submarine; znor uk 1 transport",
        "attack znor all",
        "storm all",
    ),
    "bombers over": ("ger germany 1 bomber; gbr uk 1 industry", "raid ger gbr 1", ""),
    "battleships shell": (
        "ger germany 1 infantry; zbal germany 1 transport 1 battleship; kar ussr 1 infantry",
        "attack kar all",
        "storm all",
    ),
}


def scenes_of(folder, units, *lines, window=(80, 24), dice=""):
    scenario = {"game": "world", "title": "Film", "to_act": "germany", "units": unit_tables(units)}
    sitting = Sitting(scenario, folder, side="all", dice=dice)
    if window:
        sitting.console.resize(*window)
    frames = []
    for line in lines:
        sitting.do(line)
        frames += (frame for frame in sitting.reply.frames if frame.keeps_keys)
    return frames


@pytest.mark.parametrize("title", SCENES)
def test_a_scene_is_short_and_only_on_a_screen_that_wants_it(tmp_path, title):
    units, order, fight = SCENES[title]
    lines = "next", order, "next", fight
    frames = scenes_of(tmp_path, units, *lines)
    assert frames and all(title in frame.sheet.title for frame in frames)
    assert sum(frame.linger for frame in frames) * PACES["slow"] < 2
    assert not scenes_of(tmp_path, units, *lines, window=None)
    assert not scenes_of(tmp_path, units, "set cinematics off", *lines)


def test_a_new_technology_has_a_scene(tmp_path):
    frames = scenes_of(tmp_path, "ger germany 1 industry", "research 1", dice="6,1")
    assert "Jet Power" in frames[0].sheet.title


def test_a_scene_is_shown_once_a_round(tmp_path):
    units = "zbal germany 1 submarine; znor uk 1 transport;"
    units += "zcme germany 1 submarine; zeme uk 1 transport"
    lines = "next", "attack znor 1 sub", "attack zeme 1 sub", "next", "storm znor", "storm zeme"
    assert len({frame.sheet.title for frame in scenes_of(tmp_path, units, *lines)}) == 1
