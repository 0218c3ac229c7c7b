"""Whole games and whole turns through a real pty."""

import re

import pytest

from tests.frontends.tui.battles import SKIRMISH, battle, written
from tests.frontends.tui.player import patched
from tests.helpers import Sitting

# The computer thinks until the test lets it finish, by making a file.
GATED = patched("""
import os, time
from instantwar.engine.bot_jobs import Job
think = Job.run
def run(job, *more):
    while not os.path.exists("go"):
        time.sleep(0.02)
    think(job, *more)
Job.run = run
""")


def orders_kept(folder):
    """The player's orders, as the autosave has them."""
    game = Sitting("sc1", folder / "saves", resume=True).game
    return [" ".join(entry.do) for entry in game.timeline.entries if entry.human]


def test_sc1_by_typing_with_a_save_a_quit_and_a_load(start):
    first = start("--seed", 1, "--ai", "recruit", splash=True)
    assert "Tank Battles" in first.text
    first.say("move t1 0605")  # T22: the key that clears the splash is not lost
    first.say("set pace instant", "next", 'save "game1"')
    board = first.lines[0], sorted(re.findall(r"[A-Z]\d \d\S+ +\d{4}", first.text))
    first.say("quit")
    first.send("y\r")
    assert first.wait_exit() == 0
    assert first.restored

    second = start("sc2")
    second.say('load "game1"', "look 0605")
    assert "Turn 2/" in board[0]
    assert second.lines[0] == board[0]
    assert "T1" in second.lines[-3] + second.lines[-4] + second.lines[1]
    while "Game over" not in second.text:
        second.say("next")
    assert "Final score" in second.text
    assert second.quit() == 0


def test_move_and_attack_by_mouse(start, tmp_path):
    player = start(written(tmp_path), "--dice", 1)
    x, y = player.find("T1]")
    player.tap((x, y))
    player.tap((x + 6, y))
    player.tap((x + 6, y))
    player.tap("i1!")
    assert "Score +1" in player.lines[0]
    player.quit()
    assert orders_kept(tmp_path) == ["move 0203 0403", "attack 0403 0603"]


def test_a_whole_battle_by_keys_alone_and_without_escape(start, tmp_path):
    duel = battle("commons tank 0203", "liberation infantry 0603")
    player = start(written(tmp_path, duel), "--dice", 6 * "6," + "1")
    player.hit("enter", "right", "right", "enter")
    while "Game over" not in player.text:
        if "0 can act" in player.lines[0]:
            player.hit("f5", "down", "enter")
        player.hit("tab", "enter", "tab", "enter")
    assert "Score +1" in player.lines[0]


def test_escape_and_then_at_once_a_letter(start, tmp_path):
    player = start(written(tmp_path))
    player.send("junk\x1bboard")
    player.wait_for(" > board ")
    player.say("\x1bmove 0106 0107\rmove 0203 0303\rmove 0303 0403")
    player.quit()
    assert orders_kept(tmp_path) == ["move 0106 0107", "move 0203 0303"]


def test_tab_visits_the_units_that_can_act_and_no_others(start, tmp_path):
    three = battle(
        "commons tank 0203", "commons tank 0206", "commons tank 0108", "liberation infantry 0603"
    )
    player = start(written(tmp_path, three))
    player.say("move 0203 0403", "move 0206 0207")
    visited = set()
    for _ in range(4):
        player.hit("tab")
        visited.add(re.search(r"\[(..)\]", player.text)[1])
    assert visited == {"T1", "T3"}  # T1 has moved and may fire; T2 has moved and has no target
    assert "2 can act" in player.lines[0]


def test_no_single_key_or_click_ends_a_turn(start, tmp_path):
    player = start(written(tmp_path))
    keys = [*(f"f{n}" for n in range(1, 13)), "enter", "tab", "space", "n", "y", "end", "delete"]
    for key in keys:
        player.press(key, "ctrl+u", "backspace")
    for place in (
        player.find("next when"),
        *((x, y) for x in range(0, 80, 5) for y in (0, 22, 23)),
    ):
        player.click(*place)
        player.press("backspace")
    player.say("board")
    assert "Turn 1/99" in player.lines[0]
    assert "2 can act" in player.lines[0]


@pytest.mark.parametrize("way", ["send", "paste"])
def test_a_hundred_commands_in_the_computer_s_turn_arrive_in_order(start, tmp_path, way):
    there_and_back = ["move 0106 0107", "next", "move 0107 0106", "next"] * 25
    player = start(written(tmp_path), program=GATED)
    player.send("next\r")
    player.wait_for("any key skips")
    typed = "".join(f"{line}\r" for line in there_and_back)
    getattr(player, way)(typed.replace("next", "nexx\x7ft") if way == "send" else typed)
    player.wait_for("100 lines waiting")
    (tmp_path / "go").touch()
    player.wait_for("Turn 52/99")
    player.quit()
    assert orders_kept(tmp_path) == ["next", *there_and_back]


def test_the_screen_answers_and_quits_while_the_computer_thinks(start, tmp_path):
    player = start(written(tmp_path), program=GATED)
    player.send("next\r")
    player.wait_for("thinking [")
    player.send("help\r")
    player.wait_for("Enter closes")
    player.send("move 0106 0107\rquit\r")
    player.wait_for("Quit?")
    player.send("y\r")
    assert player.wait_exit() == 0
    assert orders_kept(tmp_path) == ["next"]


@pytest.mark.parametrize(
    ("then", "shown", "kept"),
    [("", "", []), ("next\r", "any key skips", ["next"]), ("new\r", "(y/n)", [])],
    ids=["own turn", "enemy turn", "dialog"],
)
def test_closing_the_terminal_ends_the_program_and_loses_nothing(
    start, tmp_path, then, shown, kept
):
    player = start(written(tmp_path), program=GATED)
    player.say("move 0106 0107")
    player.send(then)
    player.wait_for(shown)
    player.hangup()
    assert player.wait_exit() != 0
    assert orders_kept(tmp_path) == ["move 0106 0107", *kept]


def test_wide_text_and_brackets_stay_text(start, tmp_path):
    title = "\u53f8\u4ee4 \U0001f600 e\u0301 [/x]"
    player = start(written(tmp_path, SKIRMISH | {"title": title, "briefing": "[b [i2] [/"}))
    assert "\u53f8\u4ee4 \U0001f600 \u00e9 [/x]" in player.lines[0]
    assert player.find("can act") == (72, 0)
    assert player.find("Att Def")[0] == 64
    assert "\n".join(player.lines[1:20]).isascii()
    player.say("card")
    assert "[b [i2] [/" in player.text
    for text in ("[/", "[b", "[i2]"):
        player.say(f"load {text}")
        assert text in player.lines[-3] + player.lines[-4]
