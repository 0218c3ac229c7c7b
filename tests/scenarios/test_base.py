"""M10: a scenario that starts from another."""

import pytest

from instantwar.core.errors import Refusal
from instantwar.scenarios.library import find_scenario
from instantwar.storage.catalogue import catalogue
from instantwar.system.paths import Paths
from tests.helpers import Sitting, position, rules_of

FIELD = """game = "tank"
title = "Field"
turns = 5
map.terrain = "....."

[kinds.gun]
attack = 8

[[units]]
side = "commons"
kind = "gun"
at = "0101"

[[units]]
side = "liberation"
kind = "tank"
at = "0501"
"""


@pytest.fixture
def opened(tmp_path):
    """Write files among the player's scenarios, and open the first."""

    def opened(kiosk=False, **files):
        (tmp_path / "scenarios").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "scenarios" / f"{name}.toml").write_text(text)
        return find_scenario(Paths.find(tmp_path, kiosk), next(iter(files)))

    return opened


def test_m10_a_base_gives_its_map_towns_and_units(opened):
    scenario, sc3 = opened(raid='Base = "SC3"\nTitle = "Raid"\nturns = 4'), rules_of("sc3")
    assert (scenario.title, scenario.rules.scenario.turns) == ("Raid", 4)
    assert scenario.rules.units == sc3.units
    assert scenario.rules.ground.terrain == sc3.ground.terrain
    assert scenario.rules.ground.names == sc3.ground.names


def test_m10_a_list_replaces_the_bases_and_a_table_is_joined_to_it(opened):
    units = '[{side="commons",kind="gun",at="0201"}, {side="liberation",kind="gun",at="0301"}]'
    rules = opened(new=f'base = "old"\nunits = {units}\nkinds.gun.range = 4', old=FIELD).rules
    guns = [(unit.start, unit.kind.attack, unit.kind.range) for unit in rules.units]
    assert guns == [("0201", 8, 4), ("0301", 8, 4)]


def test_m10_a_save_holds_the_result_and_needs_neither_file(opened, tmp_path):
    opened(new='base = "old"\nturns = 3', old=FIELD)
    before = Sitting("new", tmp_path).do("move 0101 0201", "save kept")
    for file in (tmp_path / "scenarios").iterdir():
        file.unlink()
    assert position(Sitting("sc1", tmp_path).do("load kept")) == position(before)


def test_a_players_sc3_may_start_from_the_shipped_one(opened):
    assert opened(sc3='base = "sc3"\nturns = 2').rules.units == rules_of("sc3").units


def test_the_list_shows_the_game_and_title_that_a_base_gives(opened, tmp_path):
    opened(new='base = "old"', old=FIELD)
    listed = {item.name: (item.game, item.title) for item in catalogue(Paths.find(tmp_path))}
    assert listed["new"] == ("tank", "Field")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a": '\nbase = "sc33"'}, 'a.toml, line 2, base: There is no scenario "sc33". Did you'),
        ({"a": 'base = "gone.toml"'}, "a.toml, line 1, base: There is no file"),
        ({"a": f'base = "{"x" * 900}.toml"'}, "a.toml, line 1, base: There is no file"),
        ({"a": "base = [3]"}, "a.toml, line 1, base: Expected text"),
        ({"a": 'base = "a"'}, "a.toml, line 1, base: The bases go round in a loop: a, a."),
        ({"a": 'base = "b"', "b": '\n\nbase = "a"'}, "b.toml, line 3, base: The bases go round"),
        ({f"a{n}": f'base = "a{n + 1}"' for n in range(12)}, "base: Bases lie more than 8 deep"),
        ({"a": 'base = "b"\nturns = 0', "b": FIELD}, "a.toml, line 2, turns:"),
        ({"a": 'base = "b"\nmap.terrain = "..."', "b": FIELD}, "b.toml, line 17, units[2].at:"),
    ],
)
def test_a_fault_names_the_file_line_and_field_where_it_stands(opened, files, message):
    with pytest.raises(Refusal) as refusal:
        opened(**files)
    assert message in str(refusal.value)


def test_a_base_may_be_a_path_except_under_kiosk(opened, tmp_path):
    (tmp_path / "field.toml").write_text(FIELD)
    assert opened(a='base = "../field.toml"').title == "Field"
    assert opened(kiosk=True, a='base = "sc3"').game == "tank"
    for written in "../field.toml", "../absent.toml", tmp_path / "field.toml":
        with pytest.raises(Refusal, match="line 1, base: Here a base is given by name"):
            opened(kiosk=True, a=f'base = "{written}"')
