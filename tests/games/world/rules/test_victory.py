"""Victory, surrender, and what is remembered for the newspaper."""

import msgspec
import pytest

from instantwar.core.errors import BadFile
from instantwar.games.world.board import world_board
from instantwar.games.world.rules import chronicle, victory
from tests.games.world.sandbox import Sandbox

NO_INCOME = {"axis_income": "off", "allied_income": "off"}
AXIS_TWO = {"rus": "germany", "gbr": "germany"}
ALLIED_TWO = {"ger": "ussr", "jap": "usa"}


def winner(owners, **options):
    game = Sandbox("", "non_combat_move", to_act="usa", owners=owners, **options).do("next")
    return game.status.outcome and game.status.outcome.winner


def test_w72_victory_waits_for_the_end_of_the_round():
    game = Sandbox("", "non_combat_move", to_act="japan", owners=AXIS_TWO)
    assert victory.would_win(game.war, game.state).winner == "axis"
    assert game.do("next").status.seat == "usa"
    status = game.until("ussr").status
    assert (status.seat, status.turn) == (None, 1)
    assert status.outcome.reason == "The Axis win: they hold Russia and United Kingdom."
    assert game.legal() == []


@pytest.mark.parametrize(
    ("owners", "options", "side"),
    [
        ({"rus": "germany"}, {}, None),
        (AXIS_TWO, {}, "axis"),
        (AXIS_TWO, {"axis_victory": "none"}, None),
        (AXIS_TWO, {"axis_victory": "total"}, "axis"),
        (AXIS_TWO | {"jap": "usa"}, {}, "axis"),
        (AXIS_TWO | {"jap": "usa"}, {"axis_victory": "total"}, None),
        (AXIS_TWO, {"axis_victory": "domination"}, None),
        ({"ger": "uk"}, {}, None),
        (ALLIED_TWO | {"rus": "japan"}, {}, "allies"),
        (ALLIED_TWO | {"rus": "japan"}, {"allied_victory": "total"}, None),
        (ALLIED_TWO, {"allied_victory": "total"}, "allies"),
        (ALLIED_TWO | AXIS_TWO, {}, None),
    ],
)
def test_w72_w73_military_conditions(owners, options, side):
    assert winner(owners, **options, **NO_INCOME) == side


def test_w73_domination_needs_all_56_territories_and_no_neutral():
    every = {area.id: "usa" for area in world_board().areas.values() if area.owner}
    every |= {"rus": "ussr", "gbr": "uk", "spa": "germany"}
    assert winner(every, allied_victory="domination") == "allies"
    assert winner(every | {"wak": "japan"}, allied_victory="domination") is None


def test_w74_income_targets():
    gains = dict.fromkeys(["weu", "seu", "eeu", "ukr"], "uk")
    assert winner(gains | {"alg": "uk"}) is None
    assert winner(gains | {"fin": "uk"}) == "allies"
    assert winner(gains | {"fin": "uk"}, allied_income="off") is None
    assert winner(gains | {"fin": "uk"}, allied_victory="total") is None
    assert winner(gains | {"fin": "uk"}, allied_victory="total", allied_income=110) == "allies"
    gains = dict.fromkeys(["wus", "rus", "kar", "cau"], "japan")
    assert (winner(gains | {"chi": "japan"}), winner(gains | {"ind": "japan"})) == (None, "axis")
    assert winner({"per": "japan"}, axis_income=58) == "axis"


@pytest.mark.parametrize(
    "option", [{"axis_income": 57}, {"allied_income": 90}, {"axis_income": 148}]
)
def test_w74_a_target_lies_between_the_start_and_the_whole_world(option):
    with pytest.raises(BadFile, match="to 147 or off"):
        Sandbox(**option)


def test_w72_arms_outrank_income():
    rich = dict.fromkeys(["weu", "seu", "eeu", "ukr"], "usa")
    assert winner(rich, allied_income=91) == "allies"
    assert winner(rich | AXIS_TWO, allied_income=91) == "axis"


def beaten():
    return Sandbox(
        "ger germany 1 infantry; rus ussr 20 infantry", "purchase", owners={"jap": "usa"}
    )


def test_only_a_hopeless_side_may_offer_surrender():
    Sandbox(to_act="germany", phase="purchase").refuses("surrender", "resign")
    assert "surrender" in beaten().legal()


def test_a_surrender_needs_the_whole_side_and_then_the_enemy():
    game = beaten().do("surrender")
    assert (game.status.seat, game.status.partners) == ("germany", ("japan",))
    game.do("accept")
    assert (game.status.seat, game.status.partners) == ("ussr", ("uk", "usa"))
    assert game.do("accept").status.outcome.winner == "allies"


def test_a_refused_surrender_is_not_offered_again_for_three_rounds():
    game = beaten().do("surrender", "accept", "next").refuses("surrender", "round 4")
    assert (game.status.seat, game.status.phase) == ("germany", "purchase")


def test_w92_each_round_leaves_its_figures_and_its_headlines():
    game = Sandbox("kar ussr 2 infantry; ukr germany 1 armour").do("move kar ukr all", "next")
    game.do("fight ukr", dice=[1, 6, 1]).until("ussr")
    before, after = game.state.history
    assert (before.round, after.round) == (0, 1)
    assert msgspec.structs.astuple(after.powers["ussr"]) == (27, 51, 9, 3 + 8, 3)
    assert after.powers["germany"].losses == 5
    news = [(h.kind, h.power, h.area, h.other, h.value) for h in game.state.front_page]
    assert news == [
        ("battle", "ussr", "ukr", "germany", 8),
        ("capture", "ussr", "ukr", "germany", 3),
    ]
    assert game.state.news == ()


def test_the_history_stops_growing():
    game = Sandbox("", "purchase", to_act="ussr")
    for _ in range(chronicle.ROUNDS_KEPT + 2):
        game.until("ussr")
    assert len(game.state.history) == chronicle.ROUNDS_KEPT
