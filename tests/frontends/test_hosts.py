"""The program on a server: its environment, its guests and its signals."""

import os
import pwd
import signal
import subprocess
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from instantwar.cli import instantwar
from instantwar.system.paths import Paths, shipped
from tests.helpers import PROGRAM, Sitting
from tests.ptydrive import Terminal


def invoke(*arguments):
    return CliRunner().invoke(instantwar, arguments, env={"INSTANTWAR_SAVES": None})


@pytest.mark.parametrize("command", instantwar.commands)
def test_each_subcommand_takes_h_for_help(command):
    result = invoke(command, "-h")
    assert result.exit_code == 0 and "Usage:" in result.output


def test_a_kiosk_must_be_told_whose_folder_to_use():
    done = subprocess.run(
        [*PROGRAM, "--kiosk"],
        input=b"",
        capture_output=True,
        env=os.environ | {"INSTANTWAR_SAVES": ""},
    )
    assert done.returncode == 1 and b"--kiosk needs --saves" in done.stderr


def test_a_guest_reads_only_the_shipped_scenarios_and_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for folder in "instantwar", "instantwar/scenarios", "scenarios", "guest/scenarios":
        (tmp_path / folder).mkdir(parents=True)
        name = "own" if "guest" in folder else "private"
        (tmp_path / folder / f"{name}.toml").symlink_to(shipped("scenarios") / "sc1.toml")
    guest = Sitting("own", tmp_path / "guest", kiosk=True)
    assert "There is no scenario" in guest.send("scenario private")["text"]


def test_a_guest_s_textual_variables_are_ignored(tmp_path):
    command = [*PROGRAM, "--kiosk", "--saves", str(tmp_path / "guest")]
    with Terminal(["env", f"TEXTUAL_LOG={tmp_path}/log", *command]) as guest:
        guest.wait_for("sc1")
    assert not (tmp_path / "log").exists()


def test_a_tilde_in_saves_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "home/games/scenarios").mkdir(parents=True)
    (tmp_path / "home/games/scenarios/mine.toml").symlink_to(shipped("scenarios") / "sc1.toml")
    assert invoke("check", "mine", "--saves=~/games").exit_code == 0


def test_an_account_with_no_home_can_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", lambda uid: {}[uid])
    assert "Saved" in Sitting("sc1", tmp_path / "given").do("save one")["text"]
    assert Paths.find().data == tmp_path / ".instantwar"


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="finds the workers in /proc")
def test_a_match_outlasts_a_hang_up_under_nohup_and_its_workers_end_with_it():
    arguments = "match", "sc1", "--players", "veteran,veteran", "--games", "2000", "--jobs", "2"
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    match = subprocess.Popen(["nohup", *PROGRAM, *arguments], **quiet)
    children = Path(f"/proc/{match.pid}/task/{match.pid}/children")
    try:
        until(lambda: len(children.read_text().split()) >= 2)
        workers = children.read_text().split()
        match.send_signal(signal.SIGHUP)
    finally:
        match.terminate()
    assert match.wait() == -signal.SIGTERM
    until(lambda: not any(map(running, workers)))
