import re
import tomllib
from itertools import pairwise

import pytest

from instantwar.core.hexes import distance
from instantwar.editor import commands
from instantwar.editor.ground import line_through
from instantwar.games.tank.board import Ground
from tests.editor.editing import DUEL, Editing
from tests.helpers import ROOT, Sitting, position, run

MANUAL = (ROOT / "docs" / "editor.md").read_text("utf-8")


@pytest.fixture
def editing(tmp_path):
    return Editing(tmp_path / "new.toml", tmp_path)


def only(cells, value):
    return sorted(cell for cell, found in cells.items() if found == value)


def test_the_manual_gives_each_command_as_the_table_has_it():
    rows = re.findall(
        r"^\| `(.+?)` \| (.*) \|$", MANUAL.split("## Commands")[1].split("##")[0], re.M
    )
    assert dict(rows) == {it.usage: it.help for it in commands.table(None).values()}


def test_the_manual_s_first_mission_can_be_made_and_played(editing, tmp_path):
    lines = MANUAL.split("```")[1].strip().replace("balance", "balance 2").splitlines()
    assert editing.do(*lines)["saved"]
    answer = Sitting(tmp_path / "new.toml", tmp_path).do("card")
    assert "Relief is eight turns away." in answer["text"]
    assert len(answer["pieces"]) == 6
    assert answer["objectives"] == [
        {"at": "0705", "name": "The Bridge", "holder": "commons", "points": 3, "per_turn": 0}
    ]


def test_painting_and_heights(editing):
    editing.do("size 12 8", "paint forest 0305 03,06", "paint dirt road 0101-0202")
    terrain = editing.cells("terrain")
    assert len(terrain) == 96 and only(terrain, "forest") == ["0305", "0306"]
    assert only(terrain, "dirt_road") == ["0101", "0102", "0201", "0202"]
    editing.do(*["raise 0305 0306"] * 3, "lower 0305 0101")
    heights = editing.cells("altitude")
    assert (heights["0305"], heights["0306"], heights["0101"]) == (2, 3, 1)


def test_a_road_bridges_a_river_and_leaves_a_town_and_a_track_leaves_the_road(editing):
    editing.do("river 0701 0709", "town 0403 Olmedo", "road 0103 1203", "track 0201 0205")
    terrain = editing.cells("terrain")
    assert only(terrain, "road") == [f"{n:02}03" for n in range(1, 13) if n not in (4, 7)]
    assert (terrain["0703"], terrain["0403"]) == ("bridge", "town")
    assert editing.do("river 1001 1005") and editing.cells("terrain")["1003"] == "bridge"


def test_a_line_is_a_shortest_chain_of_hexes_that_touch():
    cells = [f"{column:02}{row:02}" for column in range(1, 7) for row in range(1, 6)]
    ground = Ground(dict.fromkeys(cells, "field"), {}, {})
    for start in cells:
        for end in cells:
            line = line_through(ground, [start, end])
            assert (line[0], line[-1], len(line)) == (start, end, distance(start, end) + 1)
            assert all(distance(*step) == 1 for step in pairwise(line))


def test_erase_takes_the_topmost_thing_and_undo_gives_each_back(editing):
    editing.do(*DUEL, "objective 0203 Mill 3", "exit commons 0203 0204 2")
    whole = position(editing.last)
    assert len(editing.do("erase 0203")["pieces"]) == 1 and editing.last["objectives"]
    assert not editing.do("erase 0203")["objectives"]
    assert "Exit" not in editing.do("erase 0203", "look 0203")["text"]
    assert "Exit: side commons, points 2." in editing.do("look 0204")["text"]
    assert position(editing.do("undo 3")) == whole
    assert not editing.do("redo all")["objectives"]


def test_a_smaller_map_asks_before_it_drops_what_stood_there(editing):
    assert editing.do(*DUEL, "size 4 4")["confirm"]
    assert len(editing.do("n")["pieces"]) == 2
    assert [piece["at"] for piece in editing.do("size 4x4", "y")["pieces"]] == ["0203"]


def test_faults_show_as_they_come_and_go(editing):
    assert len(editing.last["faults"]) == 2 and not editing.send("check")["ok"]
    assert editing.do(*DUEL, "check")["faults"] == []
    (fault,) = editing.do("paint river 0203")["faults"]
    assert "0203 is river" in fault and "0203 is river" in editing.editor.screen().scene.prompt
    assert "cannot be played yet" in editing.send("try")["text"]
    assert editing.do("move 0203 0204")["faults"] == []


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("size 100 5", "from 1 to 99"),
        ("size", "The map is 16 by 9"),
        ("paint lava 0101", 'no terrain "lava"'),
        ("paint forest 0101 9999", "off the map"),
        ("paint forest 0101 here", '"here" is not a hex'),
        ("paint forest", "Name the hexes"),
        ("put commons 0101", "Name a side, a kind and a hex"),
        ("put commons zeppelin 0101", 'no kind "zeppelin"'),
        ("put commons tank 0101 0203", "a hex holds only one unit"),
        ("put commons tank 0101 arrives", "each key needs a value"),
        ("put commons tank 0101 arrives 99", "from 1 to 12"),
        ("erase 0101", "Nothing stands on 0101"),
        ("move 0101 0102", "There is no unit on 0101"),
        ("objective 0101", "Give a hex and more"),
        ("objective 0101 Mill 99999", "from 0 to 9,999"),
        ("exit 0101", "Name a side"),
        ("turns 0", "from 1 to 999"),
        ("set 0203 oder patrol", "Did you mean order?"),
        ("set map.terrain x", "cannot be changed with set"),
        ("set turns.x 1", "not a table"),
        ("balance 0", "Give up to 1,000 battles"),
        ("try nobody", "nobody"),
        ("undo x", "Give a number"),
        ("redo", "no edit to give back"),
        ("y", "Nothing has been asked"),
        ("piant", "Did you mean paint?"),
    ],
)
def test_a_bad_line_says_why_and_changes_nothing(editing, line, reason):
    before = position(editing.do(*DUEL))
    answer = editing.send(line)
    assert not answer["ok"] and reason in answer["text"]
    assert position(answer) == before and editing.do("undo 2")["pieces"] == []


def test_a_trial_is_a_game_of_which_nothing_is_kept(editing, tmp_path):
    before = position(editing.do(*DUEL, "set 0603 defence 1", "set 0603 order patrol"))
    assert editing.do("try", "strike t1 a1")["winner"] == "commons"
    assert not editing.send("save x")["ok"]
    assert position(editing.do("edit")) == before
    assert editing.do("try liberation")["to_act"] in ("liberation", None)
    assert position(editing.do("quit")) == before
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["drafts"]


def test_balance_finds_the_winner_the_margin_and_where_units_die(editing):
    """The gun kills at 4:1 with any die, before the enemy has moved."""
    editing.do("put commons tank 0203 range 9 attack 99", "put liberation truck 0603")
    answer = editing.do("balance 6")
    assert answer["balance"] == {
        "battles": 6,
        "wins": {"commons": 6, "draw": 0, "liberation": 0},
        "scores": [1] * 6,
        "deaths": {"0603": 6},
    }
    assert "Favours the Commons" in answer["text"]
    assert editing.editor.screen().scene.signs == {"0603": "9"}
    assert "balance" not in editing.do("raise 0101")


def test_edit_alone_still_plays_a_scenario_of_that_name(tmp_path):
    done = run("edit", "edit", "--json", folder=tmp_path, lines=[*DUEL, "try", "edit", "save"])
    assert '"saved": true' in done.stdout.splitlines()[-1]
    assert '"scenario": "edit"' in run("edit", "--json", folder=tmp_path).stdout


def test_the_first_gun_brings_the_campaign_s_kind_and_a_later_one_keeps_yours(editing, tmp_path):
    def gun(file):
        return tomllib.loads(file.read_text("utf-8"))["kinds"]["gun"]

    editing.do(*DUEL, "put commons gun 0101", "save")
    assert gun(tmp_path / "new.toml") == gun(ROOT / "scenarios" / "campaign.toml")
    editing.do("set kinds.gun.range 4", "put liberation gun 0901", "save")
    assert gun(tmp_path / "new.toml")["range"] == 4
