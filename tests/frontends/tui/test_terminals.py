"""Every kind of terminal, and every way of leaving one."""

import fcntl
import os
import re
import signal
import struct
import sys
import termios

import pyte
import pytest

from tests.frontends.tui.battles import SKIRMISH, written
from tests.frontends.tui.player import PROGRAM, patched
from tests.ptydrive import Terminal

STOCK = {"TEXTUAL_DRIVER": "textual.drivers.linux_driver:LinuxDriver"}


def modes_left_on(terminal):
    """Beyond those that `restored` knows of. The cursor and line wrap are on by default."""
    switched = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output))
    return {int(mode) for mode, state in switched.items() if state == b"h"} - {7, 25}


def looks(player):
    """What can be seen of each cell. A blank has no ink."""
    cells = (player.cell(x, y) for y in range(player.size[1]) for x in range(player.size[0]))
    return [c.bg if c.char == " " and not (c.underline or c.reverse) else c for c in cells]


@pytest.mark.parametrize(
    ("env", "codes"),
    [
        ({"TERM": "xterm"}, {"16"}),
        ({"TERM": "xterm-256color"}, {"256"}),
        ({"TERM": "tmux-256color"}, {"256"}),
        ({"COLORTERM": "truecolor"}, {"true"}),
        ({"NO_COLOR": "1"}, set()),
    ],
    ids=str,
)
def test_each_terminal_gets_its_palette_and_the_same_characters(start, tmp_path, env, codes):
    player = start(written(tmp_path), env=env)
    player.say("move t1 0403", "move i1 0107", "undo", "t1")
    assert "!i1!" in player.text
    player.say("0106")
    x, y = player.find("\\_+/")
    reach, field = player.cell(x + 2, y), player.cell(x + 26, y)
    assert (reach.char, field.char) == ("+", "_")
    assert (reach.fg, reach.bg, reach.bold) != (field.fg, field.bg, field.bold)
    assert bytes(player.output).isascii()
    styles = b" ".join(re.findall(rb"\x1b\[([\d;]*)m", player.output)).decode()
    styles = re.sub(r"\b[34]8;5;\d+", "=256", re.sub(r"\b[34]8;2(;\d+){3}", "=true", styles))
    styles = re.sub(r"\b(3|4|9|10)[0-7]\b", "=16", styles)
    assert set(re.findall(r"=(\w+)", styles)) == codes


def test_set_changes_the_colours_at_once(start, tmp_path):
    player = start(written(tmp_path))
    player.say("set colours none")
    assert {look if isinstance(look, str) else look.bg for look in looks(player)} == {"default"}


def test_whole_rows_can_be_asked_for_and_leave_the_same_screen(start, tmp_path):
    path = written(tmp_path, SKIRMISH | {"title": "\u53f8\u4ee4 e\u0301"})
    ours, stock = (
        start(path, "--seed", 1, home=tmp_path / str(len(env)), env=env) for env in ({}, STOCK)
    )
    for burst in ("t1\r", "\u519b\u65d7a", "\x01x", "\x1b[3~\x1b[3~", "\x15zoom\r", "card\r", "\r"):
        for player in ours, stock:
            player.send(burst)
            player.settle()
        assert ours.text == stock.text
        assert looks(ours) == looks(stock)
    assert ours.byte_count < stock.byte_count


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT])
def test_a_signal_leaves_the_terminal_as_it_was(start, tmp_path, number):
    player = start(written(tmp_path))
    assert {1000, 1049} <= player.modes
    player.send_signal(number)
    assert player.wait_exit() == 128 + number
    assert player.restored
    assert not modes_left_on(player)


def test_quitting_restores_the_terminal_even_after_being_frozen(start, tmp_path):
    player = start(written(tmp_path), "--no-mouse")
    assert 1000 not in player.modes
    player.send_signal(signal.SIGSTOP)
    player.send_signal(signal.SIGCONT)
    assert player.quit() == 0
    assert player.restored
    assert not modes_left_on(player)


@pytest.mark.parametrize("broken", ["console.Console.cycle", "bot_jobs.Job.run"])
def test_an_internal_error_restores_the_terminal_and_shows_no_traceback(start, tmp_path, broken):
    fault = f"""
from instantwar.console import console
from instantwar.engine import bot_jobs
import fcntl
import os
import struct
import termios
sound = {broken}
{broken} = lambda *given: 1 / 0 if os.path.exists("break") else sound(*given)
"""
    player = start(written(tmp_path), program=patched(fault))
    (tmp_path / "break").touch()
    player.send("\tnext\r")
    assert player.wait_exit() > 0
    assert player.restored
    assert b"ZeroDivisionError" not in player.output
    assert "ZeroDivisionError" in next(tmp_path.glob("saves/reports/*")).read_text()


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_switch_nothing_on(flag):
    with Terminal([*PROGRAM, flag]) as terminal:
        assert terminal.wait_exit() == 0
        assert b"\x1b" not in terminal.output


def test_ctrl_z_returns_to_the_shell_and_fg_to_the_game(tmp_path):
    env = {"HOME": str(tmp_path), "PS1": "shell: ", "ENV": None}
    with Terminal(["sh", "-i"], env=env, cwd=tmp_path) as shell:
        shell.send(f"'{sys.executable}' -m instantwar '{written(tmp_path)}' --saves saves\n")
        shell.wait_for("any key begins")
        shell.press("x", "ctrl+z")
        shell.wait_for("Stopped")
        assert not modes_left_on(shell)
        shell.send("fg\n")
        shell.wait_for(" > x")
        shell.wait_for("Turn 1/99")
        shell.press("ctrl+c", "ctrl+c")
        shell.wait_until(lambda: os.tcgetpgrp(shell.fd) == shell.pid, "the shell")
        shell.wait_quiet()
        assert not modes_left_on(shell)


def test_ctrl_z_does_not_freeze_a_guest_who_has_no_shell(start, tmp_path):
    player = start(written(tmp_path))
    player.press("ctrl+z")
    player.wait_until(lambda: player.output.count(b"?1049h") == 2, "the screen to return")
    player.wait_for("Turn 1/99")
    assert player.quit() == 0
    assert player.restored


def test_stray_bytes_and_old_mouse_reports_do_no_harm(start, tmp_path):
    player = start(written(tmp_path))
    player.say("move 0106 0107")
    player.send(b"\xe9\xff\x00\x1b[M !!\x1b[M#\xe9!\x1b[32;5;5M\x15")
    player.say("move 0203 0303")
    assert "T1 moves" in player.text
    assert "I1 moves" in player.text
    assert player.quit() == 0


def test_resizing_from_1x1_to_250x70_with_dialogs_open(start, tmp_path):
    player = start(written(tmp_path), env={"COLUMNS": "80", "LINES": "24"})
    player.say("t1")
    player.hit("right")
    board = player.lines[1:20]
    for dialog in ("help\r", "\x1b[15~"):
        player.send(dialog)
        for size in ((1, 1), (250, 70), (20, 5), (3, 60), (200, 2), (40, 10)):
            player.resize(*size)
            player.pump(0.02)
        player.wait_for("needs 80x23")
    player.resize(250, 70)
    player.wait_for("/0101")
    player.resize(80, 24)
    player.hit("f5")
    assert player.lines[1:20] == board


def test_a_turn_can_be_played_at_80x23_and_ctrl_l_repaints(start, tmp_path):
    player = start(written(tmp_path), size=(80, 23))
    player.say("move t1 0403", "odds t1 i1", "hold all", "next")
    assert "Turn 2/99" in player.lines[0]
    before = player.byte_count
    player.hit("ctrl+l")
    assert b"Turn 2/99" in player.output[before:]


def test_the_console_line_outlives_a_shrinking_window(start):
    player = start("tyke", size=(160, 48))
    for size in ((80, 24), (80, 23)):
        player.resize(*size)
        player.pump(0.5)
        player.send("x\x7f")
        assert player.lines[-1].startswith(" > ")
        assert player.lines[-1].rstrip().endswith("F1 help")


def test_odd_keys_reports_and_buttons_type_nothing_and_give_no_order(start, tmp_path):
    player = start(written(tmp_path))
    player.send("t1\r\x7f")
    player.settle()
    x, y = player.find("T1]")
    assert player.cursor == (x - 1, y)
    assert 1003 not in player.modes
    player.send("\x1b[27;2;13~\x1b[2;5~\x1b[1;3P\x1b[48;24;80;0;0t\x1b[<35;21;9M")
    player.send("\x1b[48;24;80;480;800t")
    player.tap((x, y))
    for button in (1, 128, 129):
        player.tap((x + 6, y), button)
    assert "\\_+/" in player.text
    assert "moves" not in player.text
    player.send("\x1b")
    player.pump(0.1)
    player.send("[C")
    player.hit("right")
    assert player.cursor == (x + 5, y)
    player.hit("enter", "enter")
    assert 1003 in player.modes  # a target is lit
    player.send("ab\x01\x1bOwc")
    player.settle()
    assert player.lines[-1].startswith(" > abc ")
    assert player.cursor == (6, 23)
    assert re.findall(rb"\x1b\[([\d;]*)m", player.output)[-1] == b""
    player.hit("ctrl+u", "backspace")
    assert 1003 not in player.modes
    assert player.quit() == 0
    plain = pyte.Screen(80, 24)  # which has no alternate screen
    pyte.ByteStream(plain).feed(bytes(player.output))
    assert not "".join(plain.display).strip()
    assert (plain.cursor.x, plain.cursor.y) == (0, 0)


def test_a_huge_window_and_a_flood_of_letters_are_bounded(start, tmp_path):
    player = start(written(tmp_path))
    player.send("x" * 100_000 + "\r")
    player.wait_for("longer than the limit")
    before = player.byte_count
    fcntl.ioctl(player.fd, termios.TIOCSWINSZ, struct.pack("HHHH", 3000, 3000, 0, 0))
    player.wait_until(lambda: b"F1 help" in player.output[before:], "the repaint")
    player.wait_idle()
    places = re.findall(rb"\x1b\[(\d+);(\d+)H", player.output[before:])
    assert max(int(row) for row, _ in places) == 200
    assert max(int(column) for _, column in places) <= 500


def test_a_crash_in_any_thread_is_reported_with_a_failing_status(tmp_path):
    fault = """
import threading
from instantwar.console.console import Console
Console.cycle = lambda *_: threading.Thread(target=lambda: 1 / 0).start()
"""
    with Terminal([*patched(fault), "--saves", tmp_path]) as terminal:
        terminal.wait_until(lambda: b"?1049h" in terminal.output, "the screen")
        terminal.send("\r\t")
        assert terminal.wait_exit() == 70
        assert terminal.restored
    assert "ZeroDivisionError" in next(tmp_path.glob("reports/*")).read_text()


def test_without_term_line_mode_says_why_and_can_ring(tmp_path):
    with Terminal([*PROGRAM, written(tmp_path), "--saves", tmp_path], env={"TERM": None}) as plain:
        plain.wait_for("TERM is not set, so this is line mode.")
        plain.send("set bell turn\nnext\n")
        plain.wait_until(lambda: b"\a" in plain.output, "the bell")
