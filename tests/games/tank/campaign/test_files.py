"""The shipped campaign (M16, M19), and campaigns as players write them."""

import re

import pytest

from instantwar.core.errors import BadFile
from instantwar.games.tank.campaign.state import Result
from instantwar.scenarios.library import find_scenario
from instantwar.scenarios.scenario import read_scenario
from instantwar.system.paths import Paths
from tests.games.tank.campaign.wars import battle, unit, war
from tests.helpers import ROOT, Sitting, position, rules_of, scenario_of

HEAD = 'game = "tank"\ntitle = "Mine"\n'


@pytest.fixture(scope="module")
def campaign():
    return rules_of("campaign").campaign


def features(scenario):
    found = {
        "objectives": scenario.objectives,
        "reinforcements": any(each.is_reinforcement for each in scenario.units),
        "artillery": any(each.kind.move_or_fire for each in scenario.units),
        "exits": scenario.exits,
        "zones of control": scenario.zones,
        "cover": scenario.cover,
        "fog": scenario.fog,
        "the clock": any(objective.per_turn for objective in scenario.objectives),
    }
    return {name for name, used in found.items() if used}


def test_m16_ten_missions_on_the_ten_maps_each_name_the_one_thing_that_is_new(campaign):
    known = set()
    assert len(campaign.missions) == 10
    for number, mission in enumerate(campaign.missions, 1):
        assert mission.scenario.ground.picture() == rules_of(f"sc{number}").ground.picture()
        new = features(mission.alone) - known
        assert len(new) <= 1
        assert set(re.findall(r"New: ([a-z ]+)\.", mission.briefing)) == new
        known |= new
    assert features(campaign.missions[0].alone) == {"objectives"}


def test_m19_results_change_later_missions_and_every_ending_can_be_reached(campaign):
    changing = [m for m in campaign.missions if any(c.remove or c.turns for c in m.consequences)]
    assert len(changing) >= 3
    wars = (
        [*[Result(1)] * won, *[Result(-1)] * (9 - won), Result(last)]
        for won in range(10)
        for last in (-1, 1)
    )
    assert {campaign.ending(results) for results in wars} == set(campaign.endings)
    assert len(campaign.endings) >= 3


def test_a_mission_answers_to_its_whole_name_and_takes_no_short_form(tmp_path):
    paths = Paths.find(tmp_path, kiosk=True)
    (tmp_path / "scenarios").mkdir()
    for name in "mill", "castle", "sc3":
        (tmp_path / "scenarios" / f"{name}.toml").write_text(HEAD + 'base = "sc1"')
    assert [find_scenario(paths, short).name for short in ("mi", "ca")] == ["mill", "castle"]
    mission = find_scenario(paths, "mission3")
    assert mission.rules.ground.picture() == rules_of("sc3").ground.picture()


def test_a_player_s_own_campaign_file_still_opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "campaign.toml").write_text(HEAD + 'base = "sc1"')
    game = Sitting("campaign", tmp_path)
    assert "campaign" not in game.last
    assert "campaign: Mine" in game.do("ca")["text"]


def test_check_warns_of_what_a_campaign_can_never_show_and_the_shipped_one_has_nothing():
    endings = [{"victories": 4, "title": "A", "result": "draw"}, {"title": "B", "result": "draw"}]
    far = battle("Far", objectives=[{"at": "0503", "name": "Well", "points": 2}])
    odd, shipped = scenario_of(war(far, front="(2)", endings=endings)), scenario_of("campaign")
    warnings = odd.definition.review(odd.rules)
    assert [text.split(":")[0] for text in warnings] == [
        *("battles[1].objectives[1]", "front", "endings[1]")
    ]
    assert shipped.definition.review(shipped.rules) == []


def test_m21_the_manual_s_campaign_can_be_played(tmp_path):
    text = (ROOT / "docs/campaign.md").read_text().split("```toml\n")[1].split("```")[0]
    (tmp_path / "border.toml").write_text(text)
    game = Sitting(tmp_path / "border.toml", tmp_path)
    assert [each["name"] for each in game.last["campaign"]["roster"]][2:4] == [
        "Anvils",
        "Platoon 4",
    ]
    assert "Retreat." in game.do(*("auto", "retreat", "y") * 2)["text"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("battles = []", "line 3, battles: A campaign needs a battle"),
        ('battles = ["sc1"]', "line 3, battles: Expected tables"),
        ('[[battles]]\nbase = "sc11"', 'line 4, battles[1].base: There is no scenario "sc11"'),
        ('[[battles]]\nbase = "mine"', "line 4, battles[1].base: The bases go round in a loop"),
        ('[[battles]]\nbase = "../sc1.toml"', "line 4, battles[1].base: Here a base is given by"),
        ('[[battles]]\nbase = "hq"', "hq.toml, line 1, game: Expected tank"),
        ('[[battles]]\nbase = "campaign"', "battles: There is no such key"),
        ('[[battles]]\nbase = "sc1"\n' * 51, "battles: There are 51 of these, and the limit is 50"),
        (
            '[[battles]]\nbase = "sc1"\ndeploy = ["0101-9999"]',
            "line 5, battles[1].deploy: Expected",
        ),
        (
            '[[battles]]\nbase = "mission1"\n[[battles.results]]\nheld = "Windmil Hill"',
            'line 6, battles[1].results[1].held: The battle has no objective "Windmil Hill". Did',
        ),
    ],
)
def test_a_wrong_file_is_refused_by_line_and_field_and_the_game_goes_on(tmp_path, text, message):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "mine.toml").write_text(HEAD + text)
    game = Sitting("sc1", tmp_path, kiosk=True)
    before = position(game.last)
    assert message in game.send("scenario mine")["text"]
    assert position(game.last) == before


def test_battles_too_large_for_a_save_are_refused(tmp_path):
    row = "." * 99
    (tmp_path / "big.toml").write_text(f'{HEAD}base = "sc1"\nbriefing = "{row * 100}"\n')
    large = f'[[battles]]\nbase = "big"\nmap.terrain = """{f"{row} " * 99}"""\n'
    (tmp_path / "mine.toml").write_text(HEAD + large * 50)
    with pytest.raises(BadFile, match="past the limit of 1 MB"):
        find_scenario(Paths.find(tmp_path), str(tmp_path / "mine.toml"))


NAMED = [unit("commons", "tank", "0101", name="Lent"), unit("liberation", "tank", "0303")]
RIVER = [unit("commons", "amphibian", "0101"), unit("liberation", "amphibian", "0301")]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (war(names=["Cats", "cats"]), 'names: The name "cats" is given twice'),
        (war(names=["0305"]), "names: A platoon's name is words"),
        (war(army=[{"name": "a, b", "kind": "tank"}]), r"army\[1\].name: A platoon's name"),
        (war(prices={"dragon": 3}), "prices.dragon: There is no such key"),
        (war(endings=[{"title": "A", "result": "draw", "won": True}]), "give it no condition"),
        (war(front="x" * 77), "front: The limit is 30 rows of 76"),
        (war(front="\N{SNOWMAN}"), "front: Draw this map in plain ASCII"),
        (war(battle("A", units=NAMED)), "units: The army needs a place"),
        (war(battle("A", results=[{"remove": ["Cook"]}])), "remove: The next battle has no unit"),
        (war(battle("A", map={"terrain": "~~~\n~~~\n~~~"}, units=RIVER)), "open to a tank"),
    ],
)
def test_a_campaign_that_could_not_be_played_is_refused(document, message):
    with pytest.raises(BadFile, match=message):
        read_scenario(document, "mine")
