import re
from functools import partial

from instantwar.core.dice import FixedDice
from instantwar.games.tank import GAME
from tests.frontends.tui.player import Player
from tests.helpers import Sitting, scenario_of

# The command that each lesson spells out.
COMMAND = re.compile(r"(?i:type)?: ((?:move|attack|odds) \w+ \w+|danger|next)")
LESSONS = [lesson for lesson in scenario_of("tutorial").lessons if lesson.awaited != ()]


def test_the_lessons_teach_all_that_they_should_and_fit_the_screen():
    lessons = scenario_of("tutorial").lessons
    said = " ".join(lesson.say for lesson in lessons)
    for topic in "move", "attack", "odds", "higher ground", "town", "dispersed", "next":
        assert topic in said
    assert max(len(lesson.say) for lesson in lessons) <= 230


def test_the_dice_bear_out_what_the_lessons_say(tmp_path):
    sitting = Sitting("tutorial", tmp_path)
    log = [sitting.do(COMMAND.search(each.say)[1])["text"] for each in LESSONS]
    assert re.findall(r"(\w\d) fires on (\w\d).*: ([a-z ]+)\.", "\n".join(log)) == [
        ("T1", "a1", "dispersed"),
        ("T2", "a1", "killed"),
        ("t1", "T1", "no effect"),
        ("T1", "t1", "dispersed"),
        ("T2", "t1", "killed"),
        ("I1", "a2", "killed"),
    ]


def test_tab_leads_to_the_hex_that_the_first_lesson_names():
    scenario = scenario_of("tutorial")
    rules, state = scenario.rules, scenario.rules.start(FixedDice()).state
    rank = partial(GAME.presenter(rules).rank_target, state)
    assert max(rules.actions(state, ("move", "0303")), key=rank) == ("move", "0303", "0603")


def test_a_newcomer_types_what_the_screen_says_and_wins(tmp_path):
    with Player("tutorial", home=tmp_path) as player:
        for _ in LESSONS:
            banner = " ".join(row[3:62].strip() for row in player.lines if row.startswith(" | "))
            player.say(COMMAND.search(banner)[1])
        assert "decisive victory (+3)" in player.text
        assert "scenario sc1" in player.text


def test_no_lesson_reports_a_shot_that_a_straying_player_never_saw(tmp_path):
    sitting = Sitting("tutorial", tmp_path)
    answer = sitting.do("next")
    assert "fires" not in answer["text"]
    assert "missed" not in answer["lesson"]
    assert "move t1 0603" in answer["lesson"]
