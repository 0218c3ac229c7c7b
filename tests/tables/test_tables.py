"""Hosting, joining and playing at a shared table."""

import os
import shutil
import subprocess
import sys

import pytest

from instantwar.tables import journal, lobby, referee, table
from tests.console.battles import DUEL, where
from tests.helpers import ROOT, Sitting, position
from tests.tables.people import person, seated


def orders(sitting):
    return [" ".join(entry.do) for entry in sitting.game.timeline.entries[1:]]


def test_each_sees_the_other_s_orders_and_gives_only_their_own(tmp_path):
    north, south = seated(tmp_path)
    assert "south now leads Liberation" in north.last["text"]
    north.do("move 0102 0101")
    answer = south.send("next")
    assert "T1 moves 0102 to 0101" in answer["text"] and "not your decision" in answer["text"]
    assert (answer["ok"], answer["legal"]) == (False, [])
    assert north.do("next")["table"]["awaited"] == "south"
    assert south.do("wait")["to_act"] == "liberation"
    assert south.do("next")["turn"] == 2


def test_the_hosted_game_moves_to_the_table(tmp_path):
    north = person(tmp_path, "north")
    assert where(north.do("move 0102 0101", "host duel")) == ["0101", "0104"]
    assert not north.send("continue")["ok"]


def test_the_computer_plays_a_seat_until_somebody_takes_it_or_it_is_kept_for_one(tmp_path):
    north = person(tmp_path, "north")
    assert north.do("host duel", "next")["turn"] == 2
    assert north.do("seat liberation human", "next")["to_act"] == "liberation"
    assert north.console.screen().scene.corner == "Awaiting a player"


def test_an_undo_and_a_new_order_between_two_looks_are_both_told(tmp_path):
    north, south = seated(tmp_path)
    north.do("move 0102 0101")
    south.do("")
    north.do("undo", "move 0104 0103")
    answer = south.do("")
    assert "0104 to 0103" in answer["text"] and "taken back" in answer["text"]
    assert where(answer) == ["0102", "0103"]


def test_of_two_writers_one_wins_and_the_other_s_order_is_not_played(tmp_path, monkeypatch):
    north, _ = seated(tmp_path)
    twin = person(tmp_path, "north")
    twin.do("join duel")
    add = journal.Journal.add

    def frozen_meanwhile(self, number, data):
        monkeypatch.undo()
        twin.do("move 0104 0103")
        return add(self, number, data)

    monkeypatch.setattr(journal.Journal, "add", frozen_meanwhile)
    assert not north.send("move 0102 0101")["ok"]
    assert "0104 to 0103" in north.do("")["text"]
    assert orders(north) == ["move 0104 0103"]


def test_old_steps_are_emptied_and_a_late_reader_and_writer_are_still_right(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "_MOST_STEPS", 2)
    north, south = seated(tmp_path)
    for _ in range(4):
        north.do("move 0102 0101", "undo")
    north.do("move 0104 0103")
    folder = tmp_path / "lobby" / "duel"
    assert sum(bool(path.stat().st_size) for path in folder.glob("*.step")) <= 3
    assert not journal.Journal(folder).add(3, b"late")
    assert where(south.do("")) == ["0102", "0103"]


def test_an_order_that_cannot_be_written_is_not_played(tmp_path, monkeypatch):
    north, _ = seated(tmp_path)

    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "link", full)
    answer = north.send("move 0102 0101")
    assert "the disk is full" in answer["text"] and where(answer) == ["0102", "0104"]


@pytest.mark.parametrize(
    "line",
    ["join duel commons", "seat commons human", "seat commons recruit", "seat all human", "undo"],
)
def test_nobody_takes_another_s_seat_or_order(tmp_path, line):
    north, south = seated(tmp_path)
    north.do("move 0102 0101", "next")
    before = position(south.do(""))
    assert not south.send(line)["ok"]
    assert position(south.last) == before


def test_who_has_sat_on_one_side_can_never_sit_on_the_other(tmp_path):
    north = person(tmp_path, "north", "junqi")
    north.do("host duel", "seat red human")
    assert "only for Red" in north.send("join duel blue")["text"]
    assert north.do("join duel")["table"]["seats"] == {"red": "north"}


def test_the_past_can_be_seen_but_not_played_again(tmp_path):
    north, _ = seated(tmp_path)
    north.do("attack 0102 0302", "rewind start", "rewind play")
    assert not north.send("y")["ok"]
    assert orders(north) == ["attack 0102 0302"]


@pytest.mark.parametrize("scenario", ["junqi", "junqi-flip"])
@pytest.mark.parametrize("line", ["save copy", "new", "setup", "setup start"])
def test_no_copy_of_a_game_with_secrets_can_be_made(tmp_path, scenario, line):
    north, _ = seated(tmp_path, scenario)
    assert "has secrets" in north.send(line)["text"]


def test_neither_an_earlier_save_nor_a_copy_has_the_table_s_dice(tmp_path):
    north = person(tmp_path, "north", seed=None)
    keys = [north.game.keys.dice]
    for lines in ["host duel"], ["save copy", "load copy"]:
        north.do(*lines)
        keys.append(north.game.keys.dice)
    assert len(set(keys)) == 3


def test_a_campaign_can_be_shared_from_one_battle_into_the_next(tmp_path):
    north, south = seated(tmp_path, "campaign")
    while north.do("")["campaign"]["battle"] < 2 or north.last["phase"] != south.last["phase"]:
        (north if north.last["legal"] else south).do("auto")
        south.do("")
    assert north.do("board")["cells"] == south.do("board")["cells"]


def test_five_people_share_the_world_war(tmp_path):
    host = person(tmp_path, "p0", "world", side="ussr")
    host.do("host war")
    for number in range(1, 5):
        person(tmp_path, f"p{number}").do("join war")
    assert sorted(host.do("")["table"]["seats"].values()) == [f"p{n}" for n in range(5)]
    assert "No seat is free" in person(tmp_path, "p5").send("join war")["text"]


@pytest.mark.parametrize(("defence", "awaited"), [("ask", "south"), ("auto", "north")])
def test_a_defender_who_is_away_may_leave_its_choices_to_the_suggestion(tmp_path, defence, awaited):
    north, south = seated(tmp_path, "world", side="ussr", dice="1")
    south.do(f"set defence {defence}", "scenario sc1")
    north.do("next", "move cau ukr 3 infantry", "next")
    assert north.do("fight ukr")["table"]["awaited"] == awaited


def test_when_time_is_up_the_safe_default_ends_the_turn(tmp_path, monkeypatch):
    now = [1e9]
    monkeypatch.setattr(referee.time, "time", lambda: now[0])
    north, south = seated(tmp_path, host="host duel timer 90s")
    now[0] += 60
    assert north.do("move 0102 0101")["table"]["seconds_left"] == 30
    now[0] += 29
    assert south.do("")["to_act"] == "commons"
    now[0] += 1
    answer = south.do("")
    assert "Time is up for Commons" in answer["text"]
    assert (answer["to_act"], answer["table"]["seconds_left"]) == ("liberation", 90)


def test_the_title_bar_says_who_is_awaited_and_who_is_away(tmp_path, monkeypatch):
    monkeypatch.setattr(referee, "_PRESENCE_EVERY", -1)
    north, south = seated(tmp_path)
    assert south.console.screen().scene.corner == "Awaiting north"
    north.do("scenario sc1")
    assert south.console.screen().scene.corner == "Awaiting north (away)"
    north.do("join duel")
    south.do("scenario sc1")
    assert north.console.screen().scene.corner == "Your move, south away"


def test_the_title_and_the_list_say_where_it_is_your_move(tmp_path):
    seated(tmp_path)
    assert "your move at duel" in person(tmp_path, "north").console.offer()
    assert "duel" not in person(tmp_path, "south").console.offer()
    listed = person(tmp_path, "third").do("tables")["text"]
    assert "watch duel" in listed and "north to move (commons north, liberation south)" in listed


def test_what_is_said_stays_text_and_has_a_limit(tmp_path):
    north, south = seated(tmp_path)
    north.do("say [bold]Your Move\x1b[2J")
    assert south.do("")["text"] == "<north> [bold]Your Move?[2J"
    assert "limit of 200" in north.send("say " + "a" * 201)["text"]


@pytest.mark.parametrize(
    "line",
    ["host ../up", "host .x", "host a b", "host " + "a" * 25, "host a timer 0", "join ../lobby"],
)
def test_a_bad_name_or_timer_makes_no_table(tmp_path, line):
    assert not person(tmp_path, "north").send(line)["ok"]
    assert not list(tmp_path.glob("**/*.step"))


def test_a_name_that_is_taken_is_refused_and_its_game_is_untouched(tmp_path):
    north, _ = seated(tmp_path)
    assert "already" in person(tmp_path, "third").send("host Duel")["text"]
    assert north.do("")["table"]["seats"] == {"commons": "north", "liberation": "south"}


@pytest.mark.parametrize("damage", [b"", b"\0" * 99, b'{"format": 99}\n'])
def test_a_damaged_table_is_named_and_passed_over(tmp_path, damage):
    north, _ = seated(tmp_path)
    person(tmp_path, "third").do("host sound")
    steps = journal.Journal(tmp_path / "lobby" / "duel")
    steps.add(steps.last() + 1, damage)
    listed = north.do("tables")["text"]
    assert "duel   (damaged)" in listed and "sound" in listed
    assert "cannot be opened" in person(tmp_path, "south").send("join duel")["text"]
    assert north.do("scenario sc1")["scenario"] == "sc1"


def test_spectators_have_a_limit_and_give_no_orders(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_SPECTATORS", 1)
    seated(tmp_path)
    first = person(tmp_path, "first")
    assert first.do("watch duel")["legal"] == [] and not first.send("next")["ok"]
    assert "limit of 1" in person(tmp_path, "second").send("watch duel")["text"]


def test_only_the_host_closes_a_table_and_not_under_another_player(tmp_path):
    north, south = seated(tmp_path)
    north.do("scenario sc1", "close duel")
    assert "south" in north.send("y")["text"]
    south.do("seat liberation recruit", "scenario sc1", "close duel")
    assert "Only its host" in south.send("y")["text"]
    assert "no tables" in north.do("close duel", "y", "tables")["text"]


def test_a_guest_needs_a_name_from_the_operator(tmp_path):
    guest = Sitting("sc1", tmp_path, kiosk=True, lobby=tmp_path / "lobby")
    assert "no names" in guest.send("tables")["text"]


def test_a_table_is_as_open_as_its_lobby_whatever_the_umask(tmp_path):
    (tmp_path / "lobby").mkdir()
    (tmp_path / "lobby").chmod(0o2770)
    umask = os.umask(0o077)
    try:
        seated(tmp_path)[0].do("say hello")
    finally:
        os.umask(umask)
    modes = {path.stat().st_mode & 0o777 for path in (tmp_path / "lobby").rglob("*")}
    assert modes == {0o770, 0o660}


def test_a_table_of_format_1_opens(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/tables-1", tmp_path / "lobby")
    answer = person(tmp_path, "south").do("join duel")
    assert (answer["to_act"], where(answer)) == ("liberation", ["0101", "0104"])


def test_solo_play_loads_none_of_this(tmp_path):
    program = (
        "import sys, pathlib; from tests.helpers import Sitting;"
        f"s = Sitting({DUEL!r}, pathlib.Path({str(tmp_path)!r})); s.do('next', 'help');"
        "s.console.splash(); print([m for m in sys.modules if m.endswith('.tables')])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=ROOT)
    assert done.stdout == b"[]\n", done.stderr
