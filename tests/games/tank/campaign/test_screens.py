"""The pause between battles, at 80x24 and in the line modes."""

from tests.frontends.tui.rig import Rig
from tests.games.tank.campaign.wars import War, battle, war
from tests.helpers import run

RICH = war(battle("One"), battle("Two"), supply={"start": 6})


def test_the_mouse_alone_leads_from_the_front_to_the_battle(tmp_path):
    rig = Rig(RICH, tmp_path)
    rig.tap("Read the briefing", "Get ready", "Buy truck", "Buy truck", "Go on")
    rig.tap("[x] Old Bees", "[ ] Dogs", "Go on", "(ooo)", "o-=-o")
    assert "Deployment" in rig.lines[0]
    assert rig.orders == [
        *("next", "next", "buy truck", "buy truck", "next"),
        *("choose old_bees", "choose dogs", "next", "move 0101 0102"),
    ]


def test_the_keys_alone_do_too_and_a_purchase_keeps_its_row(tmp_path):
    rig = Rig(RICH, tmp_path)
    rig.hit("enter", "enter", "down", "down", "enter", "enter", "home", "enter")
    rig.hit("down", "down", "enter", "down", "enter", "home", "enter", "enter", "right", "enter")
    assert rig.orders == [
        *("next", "next", "buy truck", "buy truck", "next"),
        *("choose old_bees", "choose cats", "next", "move 0101 0201"),
    ]


def test_leaving_the_depot_with_places_that_supply_would_fill_asks_first(tmp_path):
    rig = Rig(RICH | {"army": RICH["army"][:1]}, tmp_path)
    rig.hit("enter", "enter", "enter")
    assert "You have 6 supply, and room for 1 platoon" in rig.text


def test_every_sheet_of_the_shipped_campaign_is_whole_at_80x24(tmp_path):
    rig, sheets = Rig("campaign", tmp_path), 0
    while not rig.sitting.game.status.outcome:
        if sheet := rig.view.screen.scene.sheet:
            last = sheet.body[-1]
            words = last.text if hasattr(last, "text") else last[-1].text
            assert words.split()[-1] in rig.text and "PgDn" not in rig.text, rig.text
            sheets += 1
        rig.say(*(("retreat", "y") if rig.sitting.game.status.turn else ("auto phase",)))
    assert sheets >= 29  # a front and a briefing for each battle, and a debrief for nine
    assert "The Long Road Back" in rig.text


def test_both_line_modes_print_each_sheet(tmp_path):
    orders = ["next", "next", "buy tank", "next", "next", "next", "attack t1 0301", "next", "next"]
    game = War(tmp_path, RICH)
    in_json = "\n".join(game.do(order)["text"] for order in orders)
    plain = run("test.toml", "--plain", "--side", "all", folder=tmp_path, lines=orders).stdout
    for text in in_json, plain:
        words = " ".join(text.split())
        assert "The briefing of One." in words
        assert "Price Have Advised tank 6 1 1 Ants" in words
        assert "Resting Cats (tank)" in words
        assert "Debrief 1: One Marginal victory (+1)." in words
        assert "Destroyed 1 enemy unit (Ants 1)" in words
