"""Tutorials: what they ask for can always be done, whatever the pupil did before."""

import re
from random import Random

import pytest

from instantwar.scenarios.library import find_scenario
from instantwar.system.paths import Paths
from tests.helpers import SHIPPED, Sitting, scenario_of

TUTORIALS = [name for name in SHIPPED if name.endswith("tutorial")]
_COMMAND = re.compile(
    r": ((?:move|attack|spill|odds|look|danger|next|march|assault|buy|keep|fight|storm|land|place)"
    r"\b[^.]*)"
)


def command_in(lesson):
    return _COMMAND.findall(lesson)[-1]


def give(sitting, line):
    answer = sitting.do(line)
    return sitting.do("y") if answer["confirm"] else answer


def follow(sitting):
    """Type what each lesson says. Returns the lessons, and all that was answered."""
    seen, log = [], ""
    while lesson := sitting.last.get("lesson"):
        assert lesson not in seen
        seen.append(lesson)
        log += sitting.do(command_in(lesson))["text"] + "\n"
    return seen, log


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", TUTORIALS)
def test_a_pupil_who_obeys_sees_every_step_and_wins(name, seed, tmp_path):
    sitting = Sitting(name, tmp_path, seed=seed)
    seen, log = follow(sitting)
    assert seen == [lesson.say for lesson in scenario_of(name).lessons if lesson.awaited != ()]
    assert "rolled instead" not in log
    assert name == "world-tutorial" or sitting.last["winner"] == sitting.game.humans[0]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("hq-tutorial", ["North's tank on c7", "North's artillery on f7", "takes the headq"]),
        ("tyke-tutorial", ["the wall falls", "3 artillery destroyed", "in the enemy Base"]),
        ("junqi-tutorial", ["c6-c7 WIN", "a6-a7 LOSS", "a3-a7 BOTH", "a2-b11 WIN", "flag is"]),
    ],
)
def test_what_the_lessons_promise_comes_to_pass(name, told, tmp_path):
    _, log = follow(Sitting(name, tmp_path))
    assert re.search(".*".join(told), log, re.DOTALL)


@pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(3, 100), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize("name", TUTORIALS)
def test_a_pupil_who_gives_random_orders_is_never_stranded(name, seeds, tmp_path):
    for seed in seeds:
        sitting, rng = Sitting(name, tmp_path, seed=seed), Random(seed)
        answer, whim = sitting.last, (0.15, 0.4, 0.8)[seed % 3]
        for _ in range(40):
            # The world's tutorial is one turn, after which the war goes on without it.
            if answer["over"] or (name == "world-tutorial" and sitting.game.clock[:2] != (1, "uk")):
                break
            assert answer.get("lesson"), f"seed {seed}: no lesson"
            if rng.random() < whim:
                verb = rng.choice(sorted({order.split()[0] for order in answer["legal"]}))
                orders = [order for order in answer["legal"] if order.split()[0] == verb]
                answer = give(sitting, rng.choice(orders))
            else:
                before = sitting.game.revision, answer["lesson"]
                answer = give(sitting, command_in(answer["lesson"]))
                assert (sitting.game.revision, answer.get("lesson")) != before


def test_a_tank_that_went_elsewhere_is_not_asked_for_until_it_can_come(tmp_path):
    sitting = Sitting("tutorial", tmp_path)
    answer = sitting.do("move t2 0503", "move t1 0603", "odds t1 a1", "attack t1 a1")
    assert command_in(answer["lesson"]) == "next"


def test_no_lesson_speaks_of_a_battle_that_is_over(tmp_path):
    sitting = Sitting("world-tutorial", tmp_path)
    while "Fight FIN" not in sitting.last["lesson"]:
        sitting.do(command_in(sitting.last["lesson"]))
    answer = sitting.do("storm fin")
    assert (answer["phase"], command_in(answer["lesson"])) == ("non_combat_move", "land")


def test_undo_brings_a_lesson_back_and_a_resumed_game_keeps_the_fixed_reply(tmp_path):
    sitting = Sitting("hq-tutorial", tmp_path)
    asked = sitting.do("march")["lesson"]
    assert sitting.do("move f2 f5", "undo")["lesson"] == asked
    sitting.do("move f2 f5", "move i2 i5", "move c1 c4", "save here")
    give(sitting, "load here")
    assert "k8 to h8" in sitting.do("next")["text"]


def test_a_lesson_without_conditions_waits_even_for_what_cannot_be_done_yet(tmp_path):
    lessons = [{"say": "Close in, then fire.", "await": "attack"}, {"say": "Well done."}]
    sitting = Sitting(scenario_of("tutorial").document | {"lessons": lessons}, tmp_path)
    assert sitting.do("move t1 0603")["lesson"] == "Close in, then fire."
    assert sitting.do("attack t1 a1", "next")["lesson"] == "Well done."


@pytest.mark.parametrize(("short", "name"), [("h", "hq"), ("ty", "tyke"), ("hq-t", "hq-tutorial")])
def test_a_tutorial_takes_no_short_form_from_its_game(short, name, tmp_path):
    assert find_scenario(Paths.find(tmp_path), short).name == name


@pytest.mark.parametrize("name", ["tutorial", "hq-tutorial", "tyke-tutorial", "junqi-tutorial"])
def test_enter_tab_and_enter_give_each_order_that_a_lesson_points_at(name, tmp_path):
    sitting = Sitting(name, tmp_path)
    while lesson := sitting.last.get("lesson"):
        line, position = command_in(lesson), len(sitting.game.timeline)
        if not line.startswith(("move", "attack", "spill")):
            sitting.do(line)
            continue
        presenter = sitting.game.scenario.definition.presenter(sitting.game.rules)
        order = presenter.spell(sitting.game.view(sitting.game.status.seat), line.split())
        sitting.pick(cursor := sitting.console.screen().scene.home)
        if not line.startswith("spill"):
            sitting.pick(sitting.console.cycle(cursor, 1))
        if menu := sitting.reply.menu:
            sitting.do(menu.choices[0].line.replace("{}", menu.choices[0].value))
        assert sitting.game.timeline.entries[position].do == order
    assert sitting.last["winner"] == sitting.game.humans[0]


def test_a_pupil_who_strays_is_not_told_of_the_tutorial_s_dice(tmp_path):
    sitting = Sitting("hq-tutorial", tmp_path)
    sitting.do("march", "move f2 f5", "move i2 i5", "next", "assault", "move f5 f7", "next")
    assert sitting.do("march")["text"].startswith("South marches")
