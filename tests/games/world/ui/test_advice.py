"""Reminders, reasons and the small things that are done for the player."""

from instantwar.core.presenter import Viewer
from instantwar.games.world.rules import casualties
from instantwar.games.world.ui.presenter import WorldPresenter
from tests.games.world.sandbox import Sandbox
from tests.games.world.ui.test_console import sit
from tests.helpers import Sitting

OPEN_BERLIN = (
    "ger germany 1 industry 1 infantry; eeu germany 1 infantry; zbal uk 2 transport 2 armour"
)


def reminder(box):
    return WorldPresenter(box.rules).reminder(box.state, ("next",), Viewer(box.state.power))


def test_next_warns_of_a_capital_likely_to_fall_until_it_is_guarded():
    box = Sandbox(OPEN_BERLIN, "non_combat_move")
    assert "Germany falls 9" in reminder(box)
    box = Sandbox(OPEN_BERLIN, "purchase").do("buy 6 infantry", "next", "next")
    assert not reminder(box)
    assert "Germany falls 9" in reminder(box.do("next"))
    assert not reminder(box.do("place all"))


def test_the_line_modes_are_never_asked_about_the_capital(tmp_path):
    table = sit(tmp_path, "ger germany 1 infantry; zbal uk 2 transport; zbal uk 2 armour")
    assert not any(table.do("next")["confirm"] for _ in range(3))
    assert table.last["to_act"] == "uk"


def test_a_bomber_with_only_an_industry_to_attack_raids_it(tmp_path):
    table = sit(tmp_path, "gbr uk 1 bomber; ger germany 1 industry", dice="3")
    assert table.do("next", "move gbr ger 1 bmb", "next")["treasury"]["germany"] == 32 - 3


def test_a_bomber_that_comes_with_troops_leaves_the_treasury_to_be_seized(tmp_path):
    table = sit(tmp_path, "gbr uk 1 bomber; zbal uk 1 transport 1 armour; ger germany 1 industry")
    answer = table.do("next", "move gbr ger 1 bmb", "move zbal ger 1 arm", "next")
    assert answer["treasury"]["uk"] == 30 + 32


def test_the_reason_for_losing_a_fighter_is_the_unit_that_is_kept():
    for keep, reason in ((["keep"], "kept until last"), ([], "cheapest")):
        box = Sandbox("kar ussr 1 infantry 1 fighter; fin germany 1 infantry")
        box.do("move kar fin all", *keep, "next").do("fight fin", dice=[6, 6, 1])
        assert reason in casualties.reason(box.war, box.state)


def test_keep_can_be_a_preference_and_does_not_stand_in_the_way_of_undo(tmp_path):
    table = sit(tmp_path, "kar ussr 1 infantry 1 bomber; fin germany 1 fighter")
    table.do("set keep on", "next")
    assert "capture 81.2%" in table.do("move kar fin all", "odds fin")["text"]
    assert table.do("undo", "undo")["phase"] == "purchase"


def test_prices_step_through_round_figures_to_both_ends(tmp_path):
    table = Sitting("world", tmp_path)
    table.do("setup world")
    (row,) = (row for row in table.reply.menu.choices if row.label.startswith("axis_prices"))
    assert row.values[:3] == ("1", "5", "10")
    assert row.values[19:22] == ("95", "100", "105")
    assert row.values[-1] == "1000"
