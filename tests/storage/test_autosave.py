import errno
import os
import time
from random import Random

import pytest

from instantwar.console import session
from instantwar.storage import autosave, saves
from instantwar.storage.records import Records
from instantwar.storage.save_format import decode_game
from tests.console.battles import DUEL, FIVE, some_orders, where
from tests.helpers import Sitting, position


def resumed(folder):
    return Sitting("", folder, resume=True)


def files(folder):
    return sorted(folder.glob("games/*/*/game.save"))


@pytest.mark.parametrize("name", FIVE)
def test_continue_resumes_at_the_last_order(tmp_path, name):
    last = some_orders(Sitting(name, tmp_path, ai="random"), 15, Random(3))
    assert position(resumed(tmp_path).last) == position(last)


def test_continue_in_the_computer_s_turn_finishes_it_the_same_way(tmp_path):
    whole = Sitting("sc1", tmp_path / "whole").do("next", "next")
    cut = Sitting("sc1", tmp_path / "cut")
    cut.do("next")
    cut.console.send("next")
    (job := cut.console.job()).run()
    cut.console.deliver(job)
    assert cut.game.status.seat == "liberation"
    again = resumed(tmp_path / "cut").last
    assert position(again) == position(whole)
    assert again["text"].endswith(whole["text"])


def test_a_game_counts_once_an_order_is_given(tmp_path):
    Sitting(DUEL, tmp_path, side="liberation").do("card", "look 0102")
    assert "no unfinished game" in Sitting("sc1", tmp_path).send("continue")["text"]


def test_starting_never_overwrites_and_the_splash_offers_the_newest(tmp_path):
    Sitting(DUEL, tmp_path).do("move t1 0201")
    second = Sitting(DUEL, tmp_path)
    assert any(
        '"continue" to go on with test Duel' in str(block) for block in second.console.splash().body
    )
    second.do("move t1 0202")
    assert "test-1" in second.do("games")["text"] and "test-2" in second.last["text"]
    assert where(second.do("continue test-1")) == ["0104", "0201"]


def test_a_load_makes_a_game_only_with_its_first_order(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    sitting.do("move t1 0201", "save one", "scenario sc1", "move t1 0504", *["load one"] * 3)
    assert len(files(tmp_path)) == 2
    sitting.do("move t2 0204")
    assert len(files(tmp_path)) == 3
    assert where(resumed(tmp_path).last) == ["0201", "0204"]


def test_a_finished_game_is_kept_but_not_offered(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    sitting.do("move t1 0201", "resign", "y")
    assert not sitting.send("continue")["ok"]
    assert sitting.do("continue test-1")["over"]


def test_a_frozen_process_can_no_longer_write_to_a_game_that_was_taken_over(tmp_path):
    frozen = Sitting(DUEL, tmp_path)
    frozen.do("move t1 0201")
    resumed(tmp_path).do("move t2 0204")
    assert "another window" in frozen.send("move t2 0203")["text"]
    # Even one that had passed that check when it froze.
    frozen.game.play(("move", "0104", "0203"), human=True)
    for _ in ("appending", "writing afresh"):
        frozen.console.rescue()
    assert len(files(tmp_path)) == 1
    assert where(frozen.do("continue")) == ["0201", "0204"]


def test_a_write_torn_anywhere_leaves_the_order_before(tmp_path):
    sitting = Sitting(DUEL, tmp_path)
    sitting.do("move t1 0201")
    (path,) = files(tmp_path)
    before, whole = sitting.game.snapshot(), path.stat().st_size
    sitting.do("move t2 0204")
    data = path.read_bytes()
    for end in range(whole, len(data), 7):
        for junk in b"", b"\0\0\xff\n":
            assert decode_game("torn", data[:end] + junk, torn=True).snapshot() == before


def test_a_full_disk_is_reported_once_and_play_goes_on(tmp_path, monkeypatch):
    sitting = Sitting(DUEL, tmp_path, dice="6")
    sitting.do("move t1 0201")

    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fdopen", full)
        assert "disk is full" in sitting.do("move t2 0204")["text"]
        assert "disk" not in sitting.do("next")["text"]
        assert "NOT autosaved" in sitting.do("quit")["text"]
        assert sitting.do("n", "scenario sc1")["confirm"]
        assert decode_game("old", files(tmp_path)[0].read_bytes()).orders == 1
    assert "autosaved again" in sitting.do("n", "move t2 0203")["text"]
    assert where(resumed(tmp_path).last) == ["0201", "0203"]


def test_a_folder_that_cannot_be_made_is_reported_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    sitting = Sitting("sc1", tmp_path / "file" / "saves", ai="recruit")
    assert "could not be autosaved" in sitting.do("next")["text"]
    assert "could not be kept" in sitting.do("set pace fast")["text"]
    assert sitting.console.preferences["pace"] == "fast"


def test_a_failure_is_reported_as_the_keyboard_changes_hands(tmp_path):
    (tmp_path / "file").touch()
    sitting = Sitting("junqi", tmp_path / "file" / "saves", side="all")
    assert "could not be autosaved" in sitting.do("next")["text"]


def test_a_guest_s_finished_games_make_room_and_unfinished_ones_never_do(tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "KIOSK_GAMES", 2)
    guest = Sitting("sc1", tmp_path, kiosk=True)
    guest.do("move t1 0504", "resign", "y", *["new", "y", "move t1 0504"] * 2)
    assert [path.parts[-3] for path in files(tmp_path)] == ["sc1-2", "sc1-3"]
    assert "limit here is 2" in guest.do("new", "y", "move t1 0504")["text"]


def test_a_scenario_on_the_command_line_chooses_which_game_to_continue(tmp_path):
    for name in "sc2", "sc1":
        Sitting(name, tmp_path, ai="random").do("next")
    assert '"hq" was not opened' in Sitting("hq", tmp_path, resume=True).last["text"]
    assert Sitting("sc2", tmp_path, resume=True).last["scenario"] == "sc2"


def test_the_file_does_not_grow_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "_SLACK", 2000)
    sitting = Sitting(DUEL, tmp_path)
    sitting.do(*["move t1 0201", "undo"] * 50)
    assert files(tmp_path)[0].stat().st_size < 8000


def test_only_games_barely_begun_and_long_left_are_pruned(tmp_path):
    Sitting(DUEL, tmp_path).do("move t1 0201")
    Sitting(DUEL, tmp_path).do("next")
    Sitting(DUEL, tmp_path).do("move t1 0201")
    for path, days in zip(files(tmp_path), (31, 3000, 29), strict=True):
        os.utime(path, (time.time() - days * 86400,) * 2)
    Sitting(DUEL, tmp_path).do("next")
    assert [path.parts[-3] for path in files(tmp_path)] == ["test-2", "test-3", "test-4"]


def test_a_torn_character_costs_only_its_line(tmp_path):
    Sitting(DUEL | {"title": "Pe\u00f1a Alta"}, tmp_path).do("move t1 0201")
    with files(tmp_path)[0].open("ab") as file:
        file.write(b"\xc3")
    assert "Pe\u00f1a Alta" in resumed(tmp_path).last["text"]
    assert "Pe\u00f1a Alta" in files(tmp_path)[0].read_text("utf-8")


def test_a_result_lost_with_the_link_is_shown_once_and_recorded(tmp_path):
    Sitting("sc1", tmp_path).do("move t1 0504")
    Sitting(DUEL, tmp_path).do("move t1 0201", "resign", "y")
    (tmp_path / "records.jsonl").unlink()  # as if it died before it could write one
    again = resumed(tmp_path)
    assert again.last["over"] and "resigned" in again.last["text"]
    assert [record.result for record in Records(again.home).best()["test", "Duel"]] == ["resigned"]
    assert resumed(tmp_path).last["scenario"] == "sc1"


@pytest.mark.parametrize("misdated", [0, 1])
def test_continue_takes_the_game_last_played_whatever_the_dates(tmp_path, misdated):
    Sitting("sc1", tmp_path).do("move t1 0504")
    Sitting(DUEL, tmp_path).do("move t1 0201")
    os.utime(files(tmp_path)[misdated], (time.time() + 86400,) * 2)
    assert resumed(tmp_path).last["scenario"] == "test"


@pytest.mark.parametrize("written", ["my_map", "MY_MAP", "my_map.toml", "SC2", "2"])
def test_a_scenario_s_game_is_continued_however_it_is_written(tmp_path, monkeypatch, written):
    monkeypatch.chdir(tmp_path)
    Sitting(DUEL, tmp_path)
    (tmp_path / "test.toml").rename("my_map.toml")
    for name in "my_map.toml", "sc2", "sc1":
        Sitting(name, tmp_path, ai="random").do("next")
    answer = Sitting(written, tmp_path, resume=True).last
    assert answer["scenario"] == ("sc2" if "2" in written else "my_map")
    assert "not opened" not in answer["text"]


@pytest.mark.parametrize("line", ["quit", "move t2 0204"])
def test_a_game_discarded_under_its_player_is_kept_afresh(tmp_path, line):
    first = Sitting(DUEL, tmp_path)
    first.do("move t1 0201")
    Sitting(DUEL, tmp_path).do("discard test-1", "y", "move t1 0202")
    assert "discarded in another window. It is now kept as test-2" in first.do(line)["text"]
    assert "0201" in where(resumed(tmp_path).last)
    assert "0202" in where(resumed(tmp_path).do("continue test-1"))


def test_a_guest_s_bytes_have_a_cap_and_finished_games_make_room(tmp_path, monkeypatch):
    guest = Sitting("sc1", tmp_path, kiosk=True)
    guest.do("move t1 0504")
    monkeypatch.setattr(saves, "KIOSK_MEGABYTES", 1.8 * files(tmp_path)[0].stat().st_size / 2**20)
    assert "limit here" in guest.send("save one")["text"]
    guest.do("resign", "y", "new", "y", "move t1 0504")
    assert [path.parts[-3] for path in files(tmp_path)] == ["sc1-2"]
    assert "limit here" in guest.do("new", "y", "move t1 0504")["text"]


def test_a_guest_s_watched_game_rests_while_no_key_is_pressed(tmp_path, monkeypatch):
    watch = {"side": "none", "ai": "random"}
    assert Sitting("sc1", tmp_path, kiosk=True, **watch).last["over"]
    monkeypatch.setattr(session, "KIOSK_IDLE_SECONDS", 0)
    assert Sitting("sc1", tmp_path, **watch).last["over"]
    guest = Sitting("sc1", tmp_path, kiosk=True, **watch)
    assert guest.last["turn"] == 3 and "Type next to watch more" in guest.last["text"]
    assert guest.do("next")["turn"] == 5


def test_a_key_keeps_a_guest_s_watched_game_going(tmp_path, monkeypatch):
    guest, now = Sitting("sc1", tmp_path, kiosk=True, ai="random"), [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    guest.console.send("seat all random")
    while job := guest.console.job():
        now[0] += 1000
        guest.console.hear_key()
        job.run()
        guest.console.deliver(job)
    assert guest.game.status.outcome
