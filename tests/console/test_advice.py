"""`hint` with its other plans, and `review`."""

from random import Random

import pytest

from instantwar.console.commands.review import verdict
from instantwar.core.advice import Mistake
from instantwar.core.bots import Budget, Plan
from instantwar.engine.advice import Review
from tests.console.battles import DUEL, FIVE, some_orders, where
from tests.games.junqi.positions import text_of
from tests.games.world.sandbox import unit_tables
from tests.helpers import Sitting, position


def units(*rows):
    return [dict(zip(("side", "kind", "at"), row.split(), strict=True)) for row in rows]


# In each the first side has a plain way to gain, and the orders throw it away.
FREE_SHOT = DUEL | {
    "units": [
        {"side": "commons", "kind": "tank", "at": "0102"},
        {"side": "liberation", "kind": "infantry", "at": "0302", "order": "patrol", "radius": 0},
        {"side": "liberation", "kind": "infantry", "at": "0804", "order": "patrol", "radius": 0},
    ]
}
OPEN_DOOR = {
    "game": "hq",
    "title": "A blunder",
    "map": {"terrain": ". . . . . . . . .\n" * 12},
    "units": units("south hq e1", "south tank e10", "north hq e12", "north infantry e3"),
}
LAST_STEP = {
    "game": "tyke",
    "title": "A blunder",
    "map": {"terrain": ". . . ~ , , ,\n. . . b , , ,\n. . . ~ , , ,\n"},
    "units": units("west base 0102", "west mobile 0602", "east base 0702", "east infantry 0302"),
}
RAIDER = {
    "game": "junqi",
    "title": "A blunder",
    "mode": "dark",
    "to_act": "red",
    "position": text_of("BM b3, CO e6, lt b2"),
}
LONE_CONVOY = {
    "game": "world",
    "title": "A blunder",
    "to_act": "ussr",
    "treasury": {"ussr": 0},
    "units": unit_tables("kar ussr 4 infantry 3 fighter; zbal germany 3 transport"),
}


@pytest.mark.parametrize(
    ("scenario", "orders", "better"),
    [
        (FREE_SHOT, ["next"], "attack"),
        (OPEN_DOOR, ["march", "next"], "move e10 e12"),
        (LAST_STEP, ["next"], "move 0602 0702"),
        (RAIDER, ["e6 e5"], "attack b3 b2"),
        (LONE_CONVOY, ["card", "next"], "move kar zbal"),
    ],
    ids=["tank", "hq", "tyke", "junqi", "world"],
)
def test_review_finds_a_plain_blunder_and_rewind_goes_to_it(tmp_path, scenario, orders, better):
    sitting = Sitting(scenario, tmp_path, ai="recruit")
    before = position(sitting.do(*orders[:-1]))
    now = position(sitting.do(orders[-1]))
    answer = sitting.do("review")
    assert position(answer) == now
    assert better in " ".join(answer["text"].split()).partition("Better:")[2]
    assert better in sitting.do("rewind mistake 1")["text"]
    assert sitting.do("rewind play", "y")["pieces"] == before["pieces"]


@pytest.mark.parametrize("objective", ["cau", "kaz"])
def test_in_a_short_war_a_review_counts_an_objective_that_is_left_open(tmp_path, objective):
    scenario = LONE_CONVOY | {
        "units": unit_tables("cau ussr 4 infantry; ukr germany 3 infantry; rus ussr 9 infantry"),
        "goal": {"side": "axis", "hold": [objective], "needed": 1, "last_round": 3},
    }
    sitting = Sitting(scenario, tmp_path, ai="recruit")
    sitting.do("card", "next", "move cau rus 4 infantry", "next", "review")
    costs = [finding.mistake.cost for finding in sitting.console._session.findings]
    assert (max(costs, default=0) > 100) == (objective == "cau")


def test_a_chance_that_is_passed_over_again_and_again_is_one_mistake(tmp_path):
    sitting = Sitting(FREE_SHOT, tmp_path, ai="idle")
    sitting.do("next", "next", "next")
    verdicts = iter([("attack", 2.0), ("attack", 3.0), ("move", 1.0)])

    class Nagger:
        def mistakes(self, turn, seat, rng, budget):
            verb, cost = next(verdicts)
            return [Mistake(0, (), Plan(((verb,),)), cost, "")]

    found = Review(sitting.game, Nagger(), ["commons"]).worst(Budget())
    assert [finding.mistake.cost for finding in found] == [3.0, 1.0]


def test_a_short_list_of_orders_keeps_those_that_differ():
    same = (("move", "a1", "a2"), ("move", "b1", "b2"))
    mistake = Mistake(0, (*same, ("move", "c1", "c2")), Plan((*same, ("move", "d1", "d2"))), 1, "")
    played, better = verdict(mistake, 2)
    assert "move a1 a2, move c1 c2 and 1 other order" in played
    assert "move a1 a2, move d1 d2 and 1 other order" in better
    assert "move a1 a2, move b1 b2, move d1 d2." in verdict(mistake)[1]


def test_the_cost_of_a_decision_does_not_depend_on_its_dice(tmp_path):
    def reviewed(die):
        weak = DUEL | {"units": units("commons tank 0102", "liberation tank 0302")}
        weak["units"] += units("liberation infantry 0304")
        sitting = Sitting(weak, tmp_path / die, dice=die, ai="sitter")
        survivors = where(sitting.do("attack 0102 0302"), "liberation")
        dispersed = [piece.get("dispersed") for piece in sitting.last["pieces"]]
        sitting.do("next")
        return (survivors, dispersed), sitting.do("review")["text"]

    (lucky, first), (unlucky, second) = reviewed("1"), reviewed("6")
    assert lucky != unlucky
    assert "You had T1 fire from 0102 on t1" in first
    assert first == second


def test_a_review_after_the_end_is_shown_only_what_the_player_saw(tmp_path):
    sitting = Sitting("sc3", tmp_path, options={"fog": "on"}, ai="recruit")
    seen = sitting.console._session.view
    sitting.do("next", "resign", "y")
    assert len(sitting.console._session.view.pieces) > len(seen.pieces)
    shown = []

    class Spy:
        def mistakes(self, turn, seat, rng, budget):
            shown.extend(decision.view for decision in turn)
            return ()

    Review(sitting.game, Spy(), ["commons"]).worst(Budget())
    assert shown == [seen]


@pytest.mark.parametrize("name", [*FIVE, "campaign"])
def test_random_play_is_reviewed_with_three_findings_at_most(tmp_path, name):
    sitting = Sitting(name, tmp_path, ai="random")
    assert "no decision" in sitting.send("review")["text"]
    assert "review first" in sitting.send("auto", "rewind mistake 1")["text"]
    some_orders(sitting, 40, Random(1))
    sitting.do("review")
    costs = [finding.mistake.cost for finding in sitting.console._session.findings]
    assert costs == sorted(costs, reverse=True)
    assert len(costs) <= 3
    assert not sitting.send("rewind mistake 4")["ok"]


@pytest.mark.parametrize(
    ("name", "orders"),
    [
        ("sc3", []),
        ("hq", ["auto", "march"]),
        ("tyke", ["auto"]),
        ("junqi", ["next"]),
        ("world", ["next"]),
    ],
)
def test_a_hint_gives_three_different_legal_orders_with_reasons(tmp_path, name, orders):
    sitting = Sitting(name, tmp_path, ai="random")
    legal = sitting.do(*orders)["legal"]
    lines = sitting.do("hint")["text"].splitlines()
    assert [line.partition(":")[0] for line in lines] == ["Hint", "Or", "Or"]
    advice = dict(line.partition(": ")[2].split(". ", 1) for line in lines)
    assert len(advice) == 3
    assert set(advice) <= set(legal)
    assert all(advice.values())
