"""Killed at any moment, or failing by itself, the program loses at most the order in hand."""

import json
import subprocess
import sys
import time
from random import Random

import pytest

from tests.console.battles import FIVE
from tests.helpers import PROGRAM, Sitting, position
from tests.ptydrive import Terminal

BREAK_THE_SCORE_CARD = """
from instantwar.cli import main
from instantwar.games.tank.ui.presenter import TankPresenter
TankPresenter.score = lambda *arguments: 1 / 0
main()
"""


def script(name, folder, rng):
    """The lines of a game, and its position after each."""
    sitting = Sitting(name, folder, ai="random", seed=2)
    lines, positions = [], []
    while len(lines) < 40 and not sitting.last["over"]:
        lines.append("y" if sitting.last["confirm"] else rng.choice(sitting.last["legal"]))
        positions.append(position(sitting.do(lines[-1])) | {"confirm": False})
    return lines[:-1], positions[:-1]


@pytest.mark.parametrize("kills", [2, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", FIVE)
def test_killed_at_any_moment_continue_is_at_most_one_order_old(tmp_path, name, kills):
    rng = Random(name)
    lines, positions = script(name, tmp_path / "whole", rng)
    for number in range(kills):
        folder = tmp_path / str(number)
        command = [*PROGRAM, name, "--json", "--ai", "random", "--seed", "2", "--saves", folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
            program.stdin.write("".join(f"{line}\n" for line in lines).encode())
            program.stdin.flush()
            seen = [program.stdout.readline() for _ in range(rng.randrange(3, len(lines)))]
            time.sleep(rng.random() * 0.004)
            program.kill()
            answered = sum(line.endswith(b"\n") for line in [*seen, *program.stdout]) - 1
        assert json.loads(seen[-1])["ok"]
        again = position(Sitting("", folder, resume=True).last)
        assert again in positions[answered - 1 : answered + 1]


@pytest.mark.parametrize("mode", [[], ["--plain"]], ids=["screen", "plain"])
def test_an_internal_error_saves_restores_reports_and_fails(tmp_path, mode):
    command = [sys.executable, "-c", BREAK_THE_SCORE_CARD, "--saves", tmp_path, *mode]
    with Terminal(command) as terminal:
        terminal.wait_for("sc1" if not mode else "Turn 1")
        terminal.send("move t1 0504\rscore\r")
        assert terminal.wait_exit() == 70
        assert terminal.restored
        assert b"Your game is saved" in terminal.output and b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in next((tmp_path / "reports").iterdir()).read_text()
    assert "0504" in Sitting("", tmp_path, resume=True).last["text"]
