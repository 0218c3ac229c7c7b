"""`exec:` players, in a match and against a person."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from instantwar.console import outside
from instantwar.engine import match
from instantwar.scenarios.toml_text import write
from tests.console.battles import DUEL, FIVE
from tests.helpers import PROGRAM, ROOT, Sitting, run, scenario_of

_, MANUAL_BOT = re.findall(r"```python\n(.*?)```", (ROOT / "docs/json.md").read_text(), re.S)


def bot(folder, source):
    (folder / "bot.py").write_text(source)
    return f"{sys.executable} {folder / 'bot.py'}"


def against(folder, command, scenario=DUEL, **launch):
    programs = {"exec": partial(outside.OutsideBot, command)}
    return Sitting(scenario, folder, ai="exec", programs=programs, **launch)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def has_ended(pid):
    deadline = time.monotonic() + 30
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not is_running(pid)


def test_the_manual_s_bot_is_short_and_plays_a_match(tmp_path):
    assert len(MANUAL_BOT.splitlines()) < 30
    players = f"exec:{bot(tmp_path, MANUAL_BOT)} a,b,recruit"
    done = run("match", "sc1", "--players", players, "--games", 2, "--json", folder=tmp_path)
    report = json.loads(done.stdout)
    assert report["forfeits"] == [] and report["players"][1]["name"] == "recruit"


@pytest.mark.parametrize("name", FIVE)
def test_it_plays_every_game(tmp_path, name):
    sitting = against(tmp_path, bot(tmp_path, MANUAL_BOT), name)
    while sitting.last["turn"] < 2:
        assert not sitting.do("auto")["over"], sitting.last["text"]
    sitting.console.close()


def test_it_is_shown_only_its_own_view_and_may_ask_before_it_orders(tmp_path):
    source = """
import sys
with open(sys.argv[1], "w") as seen:
    for line, answer in zip(sys.stdin, ["board", "look a1", "next"]):
        print(line, end="", file=seen, flush=True)
        print(answer, flush=True)
"""
    sitting = against(tmp_path, f"{bot(tmp_path, source)} {tmp_path / 'seen'}", "junqi")
    sitting.do("next")
    sitting.console.close()
    first, board, look = map(json.loads, (tmp_path / "seen").read_text().splitlines())
    assert {piece["kind"] for piece in first["pieces"] if piece["side"] == "red"} == {"?"}
    assert len(board["cells"]) == 60 and "a1" in look["text"]


def test_it_may_strike(tmp_path):
    sitting = against(tmp_path, "read a; echo strike 0302 0104; read a; echo next; read a")
    assert "fires on T2" in sitting.do("next")["text"] and not sitting.last["over"]
    sitting.console.close()


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("sleep 600", "gave no answer in 0.3 seconds"),
        ("read a; echo broken >&2; exit 3", 'exited with status 3, saying "broken"'),
        ("no-such-program-here", "exited with status 127"),
        ("yes next", "more than one line"),
        ("cat /dev/zero", "more than one line"),
        ("cat /dev/zero >&2", "gave no answer"),
        ("read a; printf '\\033[2Jdance\\n'; sleep 600", 'answered "?[2Jdance"'),
        ("read a; echo move 0302 0801; sleep 600", 'answered "move 0302 0801"'),
        ("read a; echo; sleep 600", "no order"),
        ("while read a; do echo danger; done", "gave no order in 5 lines"),
    ],
)
def test_a_bad_one_forfeits_with_the_reason_and_leaves_no_process(
    tmp_path, monkeypatch, command, reason
):
    monkeypatch.setattr(outside, "SECONDS", 0.3 if "no answer" in reason else 60)
    monkeypatch.setattr(outside, "MOST_QUESTIONS", 5)
    helper = f"sleep 600 >/dev/null 2>&1 </dev/null & echo $! > {tmp_path}/pid"
    answer = against(tmp_path, f"{helper}; {command}").do("next")
    assert (answer["winner"], answer["reason"]) == ("commons", "forfeit")
    assert reason in answer["text"]
    assert has_ended(int((tmp_path / "pid").read_text()))


def test_a_forfeit_loses_its_game_and_its_pair():
    programs = {"exec:false": partial(outside.OutsideBot, "false")}
    schedule = match.fixtures([scenario_of(DUEL)], ["recruit", "exec:false"], 2, 1, 1, programs)
    _, loser = match.tally(schedule[0].players, match.play_fixtures(schedule, 1))
    assert (loser.losses, loser.pairs_lost) == (2, 1)


def test_a_match_names_its_forfeits(tmp_path):
    done = run("match", "sc1", "--players", "recruit,exec:false", "--games", 2, folder=tmp_path)
    assert done.returncode == 0 and done.stdout.count("exited with status 1") == 2


def test_it_does_not_outlive_a_game_that_is_killed(tmp_path):
    command = f"exec:echo $$ > {tmp_path}/new; mv {tmp_path}/new {tmp_path}/pid; exec sleep 600"
    arguments = ["sc1", "--json", "--side", "liberation", "--saves", tmp_path, "--ai", command]
    with subprocess.Popen([*PROGRAM, *arguments], stdin=subprocess.PIPE) as game:
        while not (tmp_path / "pid").exists():
            assert game.poll() is None
            time.sleep(0.02)
        time.sleep(0.2)
        os.kill(game.pid, signal.SIGKILL)
    assert has_ended(int((tmp_path / "pid").read_text()))


def test_no_command_comes_from_a_save_a_scenario_or_a_guest(tmp_path):
    command = f"touch {tmp_path}/ran"
    against(tmp_path, command).do("move 0102 0101", "save mine")
    assert b"touch" not in (tmp_path / "mine.save").read_bytes()
    assert Sitting("", tmp_path, load="mine").do("next")["turn"] == 2
    (tmp_path / "sly.toml").write_text(write(DUEL | {"ai": f"exec:{command}"}))
    assert run("sly.toml", folder=tmp_path, lines=["next"]).returncode == 1
    assert (
        run("--kiosk", "--ai", f"exec:{command}", folder=tmp_path, lines=["next"]).returncode == 2
    )
    assert not (tmp_path / "ran").exists()


def test_the_set_up_form_shows_a_program(tmp_path):
    assert "setup ai exec" in against(tmp_path, "cat").do("setup")["text"]
