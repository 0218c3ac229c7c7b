"""M21: a campaign is one game, to the saves, the past and the orders of a battle."""

import json

import pytest

from instantwar.core.presenter import Presenter
from instantwar.games.tank.campaign.ui.presenter import CampaignPresenter
from instantwar.games.tank.ui.presenter import TankPresenter
from instantwar.storage.save_format import encode_game
from tests.games.tank.campaign.wars import War, battle, war
from tests.helpers import Sitting, position

# From the first front to the second battle, through every phase.
ORDERS = (
    *("next", "next", "move t1 0201", "next", "attack t1 0301", "next", "next"),
    *("next", "next", "next", "buy tank", "next", "choose old", "choose cats", "next", "next"),
)


def test_m21_every_order_is_on_disk_at_once_and_needs_no_file(tmp_path):
    whole, phases = War(tmp_path / "whole"), set()
    War(tmp_path / "killed").do(ORDERS[0])
    whole.do(ORDERS[0])
    (tmp_path / "killed" / "test.toml").unlink()
    for order in ORDERS[1:]:
        resumed = Sitting("", tmp_path / "killed", resume=True)
        assert position(resumed.last) == position(whole.last)
        assert position(resumed.do(order)) == position(whole.do(order))
        phases.add(whole.last["phase"])
    assert phases == {"debrief", "front", "briefing", "supply", "roster", "setup", "orders"}


def test_m21_it_is_one_game_to_save_load_and_games(tmp_path):
    game = War(tmp_path)
    before = position(game.do(*ORDERS[:11], "save pause"))
    game.do(*ORDERS[11:])
    assert game.do("games")["text"].count("A Small War, battle 2, turn 1") == 1
    loaded = game.do("load pause")
    assert position(loaded) == before
    assert "before battle 2" in loaded["text"]


def test_the_board_follows_the_battle_into_the_past_and_back(tmp_path):
    game = War(tmp_path)
    game.do(*ORDERS)
    assert len(game.do("board")["cells"]) == 9 * 3
    assert game.do("rewind 1")["campaign"]["battle"] == 2
    game.do("rewind start")
    assert len(game.do("board")["cells"]) == 8 * 3
    game.do("rewind 1", "rewind play", "y", *ORDERS[4:])
    assert len(game.do("board")["cells"]) == 9 * 3
    assert "Battle 1, turn 1: Commons" in game.do("log")["text"]


def test_auto_always_makes_progress_and_only_the_last_battle_ends_the_game(tmp_path):
    game, seen = War(tmp_path, side="commons"), []
    while not game.last["over"]:
        seen.append((game.last["campaign"]["battle"], game.last["turn"]))
        assert len(seen) < 9
        game.do("auto")
    assert seen == [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)]


def test_a_standing_order_ends_with_its_battle(tmp_path):
    ants, bees, _, cook = battle("")["units"]
    game = War(tmp_path, war(*[battle("Far", turns=2, units=[ants, bees, cook])] * 2))
    game.reach("orders")
    game.do("goto i1 0503", "next", "next", "next")
    assert game.own["Old Bees"].startswith("03")
    game.do("next")
    game.reach("orders")
    game.do("next")
    assert game.own["Old Bees"] == "0102"


def test_strike_can_end_a_battle(tmp_path):
    game = War(tmp_path, war(battle("One", units=battle("")["units"][:3]), battle("Two")))
    assert "has not begun" in game.send("strike t1 0301")["text"]
    game.reach("orders")
    assert game.do("strike t1 0301")["phase"] == "debrief"


def test_all_that_a_battle_s_presenter_does_is_passed_on():
    hooks = {name for name, member in vars(Presenter).items() if callable(member)}
    assert hooks & set(vars(TankPresenter)) <= set(vars(CampaignPresenter))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"phase": "siesta"}, "no phase"),
        ({"phase": "end"}, "after 1 of 3 battles"),
        ({"supply": -1}, "below 0"),
        ({"army": []}, "No platoon"),
        ({"army": [{"name": "\x1b[2J", "kind": "tank"}]}, "cannot be a platoon's name"),
        ({"army": [{"name": "Ants", "kind": "dragon"}]}, "no kind"),
        ({"army": [{"name": "Imps", "kind": "tank"}]}, "not in the army"),
        ({"line_up": []}, "line-up is empty"),
    ],
)
def test_a_save_that_could_not_be_played_on_is_refused(tmp_path, change, why):
    game = War(tmp_path)
    before = position(game.do(*ORDERS[:11]))
    *lines, last = map(json.loads, encode_game(game.game).splitlines())
    last["current"] |= change
    (tmp_path / "bad.save").write_text("".join(json.dumps(line) + "\n" for line in (*lines, last)))
    assert why in game.send("load bad")["text"]
    assert position(game.last) == before
