"""A mission as the player sees it."""

import pytest

from instantwar.core.board import ZOOMS
from instantwar.core.text import plain
from instantwar.render.plain import board_text
from tests.games.tank.battles import GUN, Battle, document, text_of, unit
from tests.helpers import Sitting

MISSION = {
    "turns": 4,
    "objectives": [
        {"at": "0303", "name": "Mill", "holder": "liberation", "points": 3, "per_turn": 1},
        {"at": "0505", "name": "Hill", "points": 2},
    ],
    "exits": [{"side": "commons", "at": ["0109"], "points": 2}],
    "events": [{"turn": 1, "say": "Dawn breaks."}, {"taken": "Mill", "say": "The mill is ours."}],
}
UNITS = [
    unit("T0302", name="Lancers", kills=7),
    "A0109",
    unit("t0909", order="patrol"),
    unit("i0901", arrives=3),
]


@pytest.fixture
def sitting(tmp_path):
    return Sitting(document(*UNITS, game="tank", title="Raid", ai="recruit", **MISSION), tmp_path)


def drawn(battle, zoom="standard", **keys):
    return "\n".join(board_text(battle.presenter.board(None), zoom, battle.scene(**keys)))


def test_json_has_the_objectives_the_names_and_the_score_so_far(sitting):
    answer = sitting.do("move t1 mill", "next")
    assert answer["objectives"] == [
        {"at": "0303", "name": "Mill", "holder": "commons", "points": 3, "per_turn": 1},
        {"at": "0505", "name": "Hill", "holder": None, "points": 2, "per_turn": 0},
    ]
    assert (answer["score"], answer["projected"]) == (1, 4 + 3)
    assert [piece.get("name") for piece in answer["pieces"]] == ["Lancers", None, None]


def test_m4_withdraw_takes_a_label_and_can_be_undone(sitting):
    assert "withdraw 0109" in sitting.last["legal"]
    assert sitting.do("withdraw a1")["score"] == 2
    assert sitting.do("undo")["score"] == 0


def test_m7_an_event_is_said_once_stays_on_screen_until_an_order_and_then_in_the_log(sitting):
    assert sitting.last["text"].count("Dawn breaks.") == 1
    assert sitting.console.screen().story == "Dawn breaks."
    sitting.do("move t1 0303")
    assert sitting.console.screen().story == ""
    assert sitting.do("next")["text"].count("The mill is ours.") == 1
    assert sitting.console.screen().story == "The mill is ours."
    assert "Dawn breaks." in sitting.do("log")["text"]


def test_m3_the_title_bar_shows_how_the_battle_would_end():
    assert Battle(*UNITS, **MISSION).scene().headline[-1] == "Score 0, ends -7"
    assert Battle("T0101", "t0909").scene().headline[-1] == "Score 0"


def test_without_colour_the_map_shows_objectives_holders_exits_and_rank():
    rows = drawn(Battle(*UNITS, **MISSION)).split("\n")

    def hex_at(column, row):
        """Of an odd column: its two lines."""
        return [line[3 * column - 1 : 3 * column + 3] for line in rows[2 * row - 1 : 2 * row + 1]]

    assert hex_at(3, 3) == ["{  }", "\\L_/"]
    assert hex_at(5, 5) == ["{  }", "\\__/"]
    assert hex_at(1, 9) == ["/A1\\", "\\E_/"]
    assert hex_at(3, 2) == ["/T1\\", "\\w_/"]


@pytest.mark.parametrize("zoom", ZOOMS)
def test_every_zoom_marks_the_fog_and_where_an_enemy_was_last_seen(zoom):
    clear, foggy = Battle("T0101", "t0104"), Battle("T0101", "t0104", options={"fog": "on"})
    for battle in clear, foggy:
        battle.do("next", "move 0104 0107", "next")
    assert "t?" in drawn(foggy, zoom)
    assert "t1 was at 0104?" in drawn(foggy, zoom)
    assert drawn(foggy, zoom).count(".") > drawn(clear, zoom).count(".") + 60
    assert foggy.ask("look t1").text.endswith("t1 was last seen here, in turn 1.")


def test_the_panel_lists_holders_and_arrivals_and_flags_an_objective_that_may_pass():
    battle = Battle(*UNITS, **MISSION)
    battle.play("move 0302 0303")
    panel = [plain(line) for line in battle.scene(cursor="0303").panel]
    assert {"Lancers", "Elite", "{Mill}", "+1 in turn 3"} <= {line.strip() for line in panel}
    assert {"L?Mill      3+1", "- Hill        2"} <= set(panel[:18])


def test_m12_the_odds_panel_and_the_log_name_each_modifier():
    battle = Battle(unit("T0101", kills=3), "i0102", terrain="./f", options={"cover": "on"})
    panel = [plain(line).split() for line in battle.scene(picks=("0101",), cursor="0102").panel]
    assert all(
        line in panel for line in (["forest", "+1"], ["dug", "in", "+1"], ["seasoned", "-1"])
    )
    (event,) = battle.play("attack 0101 0102", die=6)
    assert "die 6, forest +1, dug in +1, seasoned -1 = 7: no effect" in event.text


def test_the_card_tells_of_all_that_the_mission_uses():
    options = dict.fromkeys(("zones", "cover", "fog"), "on")
    battle = Battle(*UNITS, unit("M0101", **GUN, arrives="Mill"), **MISSION, options=options)
    card = " ".join(text_of(battle.presenter.card(battle.view, battle.viewer())).split())
    for fact in (
        "Mill 0303 Liberation 3 1",
        "may withdraw from 0109, for 2 points",
        "Commons reinforcements once Mill changes hands: M1 at 0101.",
        "Liberation reinforcements in turn 3: i1.",
        "8-2-2 2-5",
        "cannot both move and fire",
        *("Zones: ", "Cover: ", "units see 3 hexes (truck 4)", "Rank: "),
    ):
        assert fact in card


def test_the_final_score_adds_up_each_sides_points(sitting):
    sitting.do("move t1 0303", "withdraw a1")
    while not sitting.last["over"]:
        sitting.do("next")
    page = " ".join(sitting.last["text"].split())
    assert "Kills Exits By the turn At the end Total Commons 0 2 4 3 9 Liberation 0 0 0 0 0" in page
    assert "withdrew 1, and lost 0 of 2" in page


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Mill Bridge", "Mill Bridge"),
        ("Windmill Hill", "Windmill H."),
        ("Spur Hill 203", "Spur H. 203"),
        ("Puentevieja del Rey", "Puenteviej."),
    ],
)
def test_a_long_name_in_the_panel_is_marked_as_shortened(tmp_path, name, shown):
    objectives = [{"at": "0505", "name": name, "points": 2}]
    battle = document("T0101", "t0909", game="tank", title="Raid", objectives=objectives)
    panel = Sitting(battle, tmp_path).console.screen().scene.panel
    assert f"- {shown} 2" in ["".join(span.text for span in row) for row in panel]
