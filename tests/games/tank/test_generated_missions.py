"""`generate --size --units --mission`, and the same choices in `setup`."""

from collections import Counter
from functools import cache

import pytest
from click.testing import CliRunner

from instantwar.cli import instantwar
from instantwar.games.tank import GAME
from instantwar.games.tank.generate.missions import KINDS
from instantwar.games.tank.options import GENERATOR_OPTIONS
from instantwar.scenarios import toml_text
from tests.games.tank.battles import read
from tests.helpers import Sitting


@cache
def made(mission, seed=1, **choices):
    return read(GAME.generate(seed, mission=mission, **choices))


def generate(*arguments):
    return CliRunner().invoke(instantwar, ["generate", "--seed", "7", *arguments])


@pytest.mark.parametrize("mission", GENERATOR_OPTIONS[0].words)
@pytest.mark.parametrize(("columns", "rows", "units"), [(12, 8, 12), (13, 9, 2), (22, 10, 7)])
def test_every_kind_has_the_size_and_forces_asked_for_and_passes_review(
    mission, columns, rows, units
):
    rules = made(mission, seed=units, size=f"{columns}x{rows}", units=str(units))
    assert (rules.ground.columns, rules.ground.rows) == (columns, rows)
    assert Counter(unit.side for unit in rules.units) == {"commons": units, "liberation": units}
    assert GAME.review(rules) == []


@pytest.mark.parametrize(
    ("mission", "holder"),
    [
        ("meeting", ""),
        ("assault", "liberation"),
        ("defence", "commons"),
        ("crossing", "liberation"),
    ],
)
def test_the_defender_holds_the_objectives_and_has_the_reserve(mission, holder):
    rules = made(mission)
    assert {objective.holder for objective in rules.scenario.objectives} == {holder}
    assert {unit.side for unit in rules.units if unit.arrives} == {holder} - {""}


@pytest.mark.parametrize("mission", ["meeting", "assault", "defence"])
def test_the_briefing_names_the_towns_that_are_the_objectives(mission):
    rules, briefing = made(mission), GAME.generate(1, mission=mission)["briefing"]
    for objective in rules.scenario.objectives:
        assert objective.name == rules.ground.names[objective.at]
        assert objective.name in briefing


@pytest.mark.parametrize("size", ["20x14", "14x9", "16x9", "18x12"])
def test_in_a_crossing_no_tank_can_get_to_the_town_but_by_a_bridge(size):
    rules = made("crossing", size=size)
    bridges = {cell for cell, terrain in rules.ground.terrain.items() if terrain == "bridge"}
    *posts, town = (objective.at for objective in rules.scenario.objectives)
    assert set(posts) <= bridges
    assert town not in rules.steps[0].travel([rules.units[0].start], blocked=bridges)


def test_a_convoy_is_lost_unless_its_lorries_get_through():
    scenario = made("convoy").scenario
    assert {unit.kind.id for unit in scenario.units if scenario.exits_of(unit)} == {"lorry"}
    assert scenario.start_score < 0


def test_the_command_and_setup_make_the_same_battle(tmp_path):
    printed = generate("--size", "16 X 10", "--units", "6", "--mission", "Defense").output
    sitting = Sitting("sc1", tmp_path)
    form = sitting.do("setup random 7")["text"]
    assert all(kind in form for kind in KINDS)
    sitting.do("setup fog on", "setup mission defence", "setup units 6", "setup size 16x10")
    assert sitting.do("setup start")["scenario"] == "random-7-defence-16x10-6"
    scenario = sitting.game.scenario
    assert scenario.rules.scenario.fog
    assert scenario.rules.units == read(toml_text.parse("printed", printed)[0]).units
    assert sitting.do("scenario random convoy")["scenario"].endswith("-convoy")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--size", "100x20"], "from 12x8 to 99x99"),
        (["--size", "big"], "from 12x8 to 99x99"),
        (["--units", "251"], "2 to 250"),
        (["--size", "12x8", "--units", "13"], "has room for 12 units a side"),
        (["--mission", "asault"], "Did you mean assault?"),
    ],
)
def test_a_choice_past_the_limits_is_refused_with_the_limit(arguments, message):
    result = generate(*arguments)
    assert result.exit_code
    assert message in result.output
