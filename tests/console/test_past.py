"""Dice, undo, rewind, replay and records."""

import re
from collections import Counter
from random import Random

import pytest

from instantwar.engine.dice import KeyedDice
from instantwar.storage.save_format import decode_game, encode_game
from tests.console.battles import DUEL, FIVE, some_orders, where
from tests.helpers import Sitting, position, run


def test_the_dice_are_fair():
    dice = KeyedDice("key", 1, Counter(), ())
    counts = Counter(dice.roll("a", "x", 6000))
    # Chi-squared with five degrees of freedom is under 20.5 in 999 trials of 1,000.
    assert sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7)) < 20.5


def test_changing_the_order_of_two_fights_does_not_move_a_roll():
    one, other = (KeyedDice("key", 1, Counter(), ()) for _ in range(2))
    first = one.roll("a", "north", 9), one.roll("a", "south", 9)
    assert first[::-1] == (other.roll("a", "south", 9), other.roll("a", "north", 9))


def test_given_faces_come_first_and_the_score_card_says_so(tmp_path):
    sitting = Sitting(DUEL, tmp_path, dice="3,5")
    assert "die 3" in sitting.do("attack t1 t1")["text"]
    assert "die 5" in sitting.do("scenario " + str(tmp_path / "test.toml"), "attack t1 t1")["text"]
    assert "--dice" in sitting.do("score")["text"]


def test_a_loaded_game_goes_on_with_its_own_given_faces(tmp_path):
    sitting = Sitting(DUEL, tmp_path, dice="4,6")
    first = sitting.do("save a", "attack t1 t1")["text"]
    assert sitting.do("load a", "attack t1 t1")["text"] == first


def test_a_face_that_the_die_lacks_is_passed_over_aloud(tmp_path):
    assert "no 8" in Sitting(DUEL, tmp_path, dice="8").do("attack t1 t1")["text"]


@pytest.mark.parametrize("name", FIVE)
def test_doing_and_undoing_twice_loses_nothing(tmp_path, name):
    sitting, rng, undone = Sitting(name, tmp_path, ai="random"), Random(6), 0
    for _ in range(25):
        before, line = encode_game(sitting.game), rng.choice(sitting.last["legal"])
        for _ in range(2):
            played = len(sitting.game.timeline)
            if sitting.do(line)["confirm"]:
                sitting.do("y")
            if sitting.game.timeline.entries[played].final or not sitting.send("undo")["ok"]:
                break
            assert encode_game(sitting.game) == before
            undone += 1
        else:
            some_orders(sitting, 1, rng)
        if sitting.last["over"]:
            break
    assert undone


def test_a_roll_cannot_be_undone_and_comes_again_after_loading(tmp_path):
    sitting = Sitting(DUEL, tmp_path, seed=None)
    rolls = set()
    sitting.do("save before")
    for _ in range(5):
        rolls.add(sitting.do("load before", "attack t1 t1")["text"])
        answer = sitting.send("undo")
        assert not answer["ok"] and "rolled dice" in answer["text"]
    assert len(rolls) == 1


def test_undo_works_after_continue_and_stops_at_the_enemy_s_turn(tmp_path):
    Sitting(DUEL, tmp_path, dice="6").do("next", "move t1 0201", "move t2 0204")
    sitting = Sitting("", tmp_path, resume=True)
    assert where(sitting.do("undo", "undo")) == ["0102", "0104"]
    assert "other side has acted" in sitting.send("undo")["text"]


@pytest.mark.parametrize("name", FIVE)
def test_thinking_neither_reads_nor_moves_the_dice(tmp_path, name):
    ends = []
    for thinks in True, False:
        sitting, rng = Sitting(name, tmp_path, ai="random"), Random(9)
        for _ in range(3):
            if thinks:
                sitting.do("hint")
            some_orders(sitting, 8, rng)
        ends.append(sitting.game.timeline.entries)
    assert ends[0] == ends[1]


def test_the_score_card_counts_the_faces_in_the_log(tmp_path):
    sitting = Sitting("sc1", tmp_path, side="none", ai="recruit")
    log, score = (" ".join(sitting.do(page)["text"].split()) for page in ("log", "score"))
    for side, label in ("Commons", "[A-Z]"), ("Liberation", "[a-z]"):
        shots = re.findall(rf"{label}\w fires on [^.]*?die (\d)[^.]*?: ([a-z ]+)\.", log)
        faces = " ".join(str(sum(face == str(n) for face, _ in shots)) for n in range(1, 7))
        kills = sum(result == "killed" for _, result in shots)
        assert shots
        assert re.search(rf"{side} {faces} \d+\.\d {kills}\b", score)


def test_expected_kills_come_from_the_table(tmp_path):
    # 12 v 2 is 4:1, where every face kills (T15).
    units = [DUEL["units"][0], DUEL["units"][3] | {"at": "0302"}]
    score = Sitting(DUEL | {"units": units}, tmp_path, dice="6").do("attack t1 i1")["text"]
    assert re.search(r"Commons +0 +0 +0 +0 +0 +1 +1\.0 +1", score)


def test_rewind_browses_without_changing_anything(tmp_path):
    sitting = Sitting(DUEL, tmp_path, dice="6,6")
    present = position(sitting.do("move t1 0201", "next", "move t2 0204", "next"))
    assert where(sitting.do("rewind start")) == ["0102", "0104"]
    assert where(sitting.do("rewind forward order")) == ["0104", "0201"]
    assert sitting.do("rewind forward turn")["to_act"] == "liberation"
    assert sitting.do("forward round")["turn"] == 2
    assert not sitting.send("next")["ok"]
    assert position(sitting.do("rewind stop")) == present


def test_playing_on_from_the_past_asks_repeats_the_dice_and_is_counted(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    first = sitting.do("attack t1 t1")["text"]
    assert sitting.do("next", "rewind 1", "rewind play")["confirm"]
    assert sitting.do("y", "attack t1 t1")["text"] == first
    assert "1 rewind" in sitting.do("score")["text"]
    assert position(Sitting("", tmp_path, resume=True).last) == position(sitting.last)


def test_a_past_that_the_rules_no_longer_give_is_passed_over(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    sitting.do("move t1 0201", "move t2 0204")
    game = decode_game(
        "old", encode_game(sitting.game).replace(b'"0102","0201"]', b'"0102","0801"]')
    )
    assert [game.timeline.state_at(n) is not None for n in (1, 2, 3)] == [True, False, True]


def test_replay_shows_the_enemy_s_last_turn_again(tmp_path):
    sitting = Sitting(DUEL, tmp_path, dice="6")
    assert not sitting.send("replay")["ok"]
    turn = sitting.do("next")["text"].partition("\nNo losses")[0]
    present = position(sitting.do("move t1 0201"))
    assert sitting.do("replay")["text"] == f"Replay:\n{turn}"
    assert sitting.reply.frames
    assert position(sitting.last) == present


def test_the_best_result_is_kept_by_level_and_helps_are_marked(tmp_path):
    easy = DUEL | {"units": [DUEL["units"][0], DUEL["units"][3] | {"at": "0302"}]}
    folder = tmp_path / "scenarios"
    Sitting(easy, folder)
    Sitting("test", tmp_path, dice="1").do("attack t1 i1")
    Sitting("test", tmp_path, ai="general").do("attack t1 i1")
    Sitting("test", tmp_path, ai="general").do("move t1 0201", "resign", "y")
    listed = run("list", folder=tmp_path).stdout
    assert re.search(r"victory \(\+1\) v general\n.*victory \(\+1\) v recruit \[dice\]", listed)
    assert "v general" in Sitting("sc1", tmp_path).do("scenario")["text"]
