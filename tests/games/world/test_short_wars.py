"""A war of some powers, on a part of the map, with a goal of its own (W99)."""

import pytest

from instantwar.core.errors import BadFile
from instantwar.scenarios.library import find_scenario
from instantwar.system.paths import Paths
from tests.games.world.sandbox import unit_tables, world_rules
from tests.helpers import Sitting

FRONT = {
    "powers": ["ussr", "germany"],
    "areas": ["kar", "ukr", "cau", "rus"],
    "units": unit_tables("ukr germany 1 infantry; rus ussr 1 infantry 1 industry"),
    "goal": {"side": "axis", "hold": ["Karelia", "cau"], "needed": 1, "last_round": 2},
}


def sit(folder):
    return Sitting({"game": "world", "title": "Front", **FRONT}, folder, side="all")


def play_until(table, **wanted):
    while any(table.last[key] != value for key, value in wanted.items()):
        table.do("next")
    return table


def test_only_the_powers_and_areas_named_take_part(tmp_path):
    table = sit(tmp_path)
    assert [seat.id for seat in table.game.rules.seats] == ["ussr", "germany"]
    assert "outside this war" in table.do("look eeu")["text"]
    play_until(table, to_act="germany", phase="combat_move")
    assert not table.send("move ukr eeu 1 inf")["ok"]
    # Berlin is off the map: it pays nothing, and Germany still collects for Ukraine.
    assert play_until(table, to_act="ussr").last["treasury"]["germany"] == 32 + 3


def test_the_side_with_the_goal_wins_as_a_round_ends(tmp_path):
    table = play_until(sit(tmp_path), to_act="germany", phase="combat_move")
    table.do("move ukr kar 1 inf")
    assert "The Axis win: they hold Karelia." in table.do("next")["text"]


def test_the_other_side_wins_when_the_last_round_is_over(tmp_path):
    table = sit(tmp_path)
    assert "1 of Karelia and Caucasus" in " ".join(table.do("card")["text"].split())
    play_until(table, to_act=None)
    assert (table.last["turn"], table.game.status.outcome.winner) == (2, "allies")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"powers": ["ussr", "uk"]}, "Each side needs a power"),
        ({"to_act": "japan"}, "not among this war's powers"),
        ({"units": unit_tables("kar uk 1 infantry")}, "not among this war's powers"),
        ({"owners": {"fin": "ussr"}}, "not among this war's areas"),
        ({"areas": ["kar", "cau", "ukr", "rus", "atlantis"]}, "atlantis"),
        ({"round": 3}, "round"),
        ({"goal": {"side": "axis", "last_round": 2}}, "Name the territories"),
        ({"goal": {"side": "axis", "hold": ["ger"], "last_round": 2}}, "not among"),
        ({"goal": {"side": "axis", "hold": ["kar"], "needed": 2, "last_round": 2}}, "needed"),
        ({"goal": None}, "needs a \\[goal\\]"),
    ],
)
def test_a_faulty_theatre_is_refused_with_the_cause(change, reason):
    with pytest.raises(BadFile, match=reason):
        world_rules({key: value for key, value in (FRONT | change).items() if value})


@pytest.mark.parametrize("name", ["world-east", "world-pacific", "world-1944"])
def test_a_shipped_one_lasts_at_most_six_rounds(tmp_path, name):
    assert find_scenario(Paths.find(tmp_path), name).rules.war.goal.last_round <= 6


@pytest.mark.parametrize(
    ("written", "meant"),
    [("w", "world"), ("worl", "world"), ("world-", "world-tutorial"), ("world-e", "world-east")],
)
def test_the_short_forms_of_older_names_keep_their_meaning(tmp_path, written, meant):
    assert find_scenario(Paths.find(tmp_path), written).name == meant
