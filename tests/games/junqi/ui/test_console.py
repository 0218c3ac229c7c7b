"""Military chess at the real console, and on the real screen."""

import pytest

from tests.frontends.tui.player import Player
from tests.games.junqi.positions import text_of
from tests.helpers import Sitting


def document(pieces, mode="dark"):
    return {"game": "junqi", "title": "Test", "mode": mode, "position": text_of(pieces)}


def kinds(answer, side):
    return {piece["at"]: piece["kind"] for piece in answer["pieces"] if piece["side"] == side}


def test_a_swap_or_a_whole_new_setup_is_undone_in_one_step(tmp_path):
    sitting = Sitting("junqi", tmp_path)
    before = kinds(sitting.last, "red")
    for order in ("swap fm gn", "shuffle"):
        assert kinds(sitting.do(order), "red") != before
        assert kinds(sitting.do("undo"), "red") == before
    assert not sitting.send("next", "a6 b5", "undo")["ok"]


def test_a_favourite_outlasts_its_game(tmp_path):
    kept = kinds(Sitting("junqi", tmp_path).do("shuffle", 'keep "My Wall"'), "red")
    later = Sitting("junqi-open", tmp_path, seed=2)
    assert kinds(later.last, "red") != kept
    assert kinds(later.do("deploy my wall"), "red") == kept


def test_a_guess_is_saved(tmp_path):
    Sitting("junqi", tmp_path).do("next", "guess b12 flag", "save war")
    assert "guess is the Flag" in Sitting("junqi", tmp_path).do("load war", "look b12")["text"]


def test_j31_to_resign_shows_all_and_rewind_keeps_it_shown(tmp_path):
    sitting = Sitting(document("CP c3, mi a11, gn e11"), tmp_path)
    assert set(kinds(sitting.do("c3 c4"), "blue").values()) == {"?"}
    ended = sitting.do("resign", "y")
    assert (ended["winner"], kinds(ended, "blue")["a11"]) == ("blue", "mi")
    assert "over" in sitting.console.screen().scene.prompt
    sitting.do("rewind")
    faces = [stamp.text[0].text for stamp in sitting.console.screen().scene.stamps]
    assert {"CP", "mi", "gn", "fl"} <= set(faces)


def test_one_pick_does_not_flip_and_two_do(tmp_path):
    sitting = Sitting("junqi-flip", tmp_path)
    assert sitting.pick("c6")["turn"] == 1
    assert sitting.pick("c6")["turn"] == 2


def test_j35_after_the_first_flip_the_sides_are_the_colours(tmp_path):
    drawn = set()
    for seed in range(6):
        sitting = Sitting("junqi-flip", tmp_path / str(seed), seed=seed, side="all")
        assert not sitting.last["settled"]
        answer = sitting.do("flip c6")
        (own,) = (piece["side"] for piece in answer["pieces"] if piece["at"] == "c6")
        assert answer["settled"]
        assert {own, answer["to_act"]} == {"red", "blue"}
        assert sitting.do("resign", "y")["winner"] == own
        drawn.add(own)
    assert drawn == {"red", "blue"}


@pytest.mark.parametrize("scenario", ["junqi", "junqi-open", "junqi-flip"])
def test_a_game_is_played_to_its_end_through_a_pty(scenario, tmp_path):
    """A console on the same seed finds the moves, and the screen must come to the same end."""
    sitting = Sitting(scenario, tmp_path / "guide", seed=1, ai="recruit")
    orders = [] if scenario == "junqi-flip" else ["next"]
    sitting.do(*orders)
    while not sitting.last["over"]:
        orders.append(min(sitting.last["legal"]))
        sitting.do(orders[-1])
    with Player(scenario, "--seed", "1", "--ai", "recruit", home=tmp_path / "home") as player:
        player.say("set pace instant")
        for start in range(0, len(orders), 10):
            player.say("\r".join(orders[start : start + 10]))
        assert sitting.game.status.outcome.reason[:70] in player.text
        assert "??" not in player.text
        assert player.quit() == 0


@pytest.mark.parametrize("line", ["rewind start", "rewind 1"])
def test_the_start_of_a_finished_game_has_the_armies_that_played(tmp_path, line):
    sitting = Sitting("junqi", tmp_path, seed=5, ai="general")
    played = sitting.do("next", "resign", "y")["pieces"]
    sitting = Sitting("junqi", tmp_path, seed=5, ai="general")
    assert sitting.do("next", "a6 a7", "resign", "y", line)["pieces"] == played


def test_a_fight_and_the_fight_that_answers_it_are_both_shown(tmp_path):
    fixed = [{"say": "Probe.", "await": "attack", "reply": "attack e7 e6"}]
    sitting = Sitting(document("CP a6, BG e6, LT c3, gn a7, mg e7") | {"lessons": fixed}, tmp_path)
    report = sitting.do("a6 a7")["text"].splitlines()[-1]
    assert report == "Lost: 1 Captain at a7; 1 Brigadier at e6."
    assert [note.brief for note in sitting.console.screen().notes] == ["a6-a7 LOSS", "e7-e6 WIN"]


def test_tab_offers_a_camp_before_a_step_forward_or_back(tmp_path):
    sitting = Sitting(document("CP c2, gn e11"), tmp_path)
    sitting.pick("c2")
    assert sitting.console.cycle("c2", 1) in ("b3", "d3")


def test_tab_visits_the_foremost_piece_first(tmp_path):
    console = Sitting(document("CP a2, LT e6, gn e11"), tmp_path).console
    assert [console.cycle(at, 1) for at in ("e11", "e6")] == ["e6", "a2"]


def test_a_reply_that_is_one_quiet_move_leaves_both_moves_in_the_two_rows_of_the_log(tmp_path):
    said = Sitting(document("CP a2, gn e11"), tmp_path).do("a2 a3")["text"].splitlines()
    assert [line[:8] for line in said] == ["Red a2-a", "Blue e11"]
