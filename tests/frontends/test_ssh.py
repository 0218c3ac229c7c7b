"""The hosting page, followed with a real OpenSSH server on the loopback address."""

import getpass
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.helpers import ROOT
from tests.ptydrive import Terminal

pytestmark = pytest.mark.ssh


def block(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]


@pytest.fixture
def ssh(tmp_path, request):
    """Gives the command with which a guest logs in."""
    for name in "host", "guest1", "guest2":
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
    lines = (
        block(getattr(request, "param", "authorized_keys"))
        .replace("/srv/instantwar/guest1", str(tmp_path / "saves" / guest))
        .replace("/srv/instantwar/lobby", str(tmp_path / "lobby"))
        .replace("--name guest1", f"--name {guest}")
        .replace("/opt/instantwar/bin/instantwar", f"{sys.executable} -m instantwar")
        .replace("KEY", (tmp_path / f"{guest}.pub").read_text().strip())
        for guest in ("guest1", "guest2")
    )
    (tmp_path / "keys").write_text("".join(lines))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile none\nStrictModes no\n"
        + "PermitUserEnvironment no\n"  # as a drop-in may say, ahead of all that a host adds
        + block("sshd_config")
        .replace("User play", f"User {getpass.getuser()}")
        .replace("/etc/ssh/instantwar_keys", str(tmp_path / "keys"))
    )
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    log, sshd = tmp_path / "log", shutil.which("sshd") or "/usr/sbin/sshd"
    log.touch()
    server = subprocess.Popen([sshd, "-D", "-f", tmp_path / "sshd_config", "-E", log])
    while "listening" not in log.read_text():
        assert server.poll() is None, log.read_text()
        time.sleep(0.05)
    yield lambda guest="guest1", terminal="-tt": [
        *("ssh", terminal, "-F", "none", "-p", str(port), "-i", str(tmp_path / guest)),
        *("-o", f"UserKnownHostsFile={tmp_path}/known", "-o", "IdentitiesOnly=yes"),
        *("-o", "BatchMode=yes", f"{getpass.getuser()}@127.0.0.1"),
    ]
    server.terminate()
    server.wait()


@pytest.mark.parametrize("drop", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_dropped_game_is_continued(ssh, drop):
    with Terminal(ssh()) as first:
        first.wait_for("sc1")
        first.send("next\r")
        first.wait_for(re.compile(r"Turn 2/\d+ +Commons"))
        first.send("move t1 0504\r")
        first.wait_for("T1 moves")
        first.send_signal(drop)
        with Terminal(ssh()) as second:
            second.wait_for("continue")
            second.send("continue\r")
            second.wait_for("T1 moves 0505 to 0504")
            second.send("undo\r")
            second.wait_for("Taken back")
            if drop == signal.SIGSTOP:
                first.send_signal(signal.SIGCONT)
                first.send("next\r")
                first.wait_for("continued in another window")
            second.send("quit\ry\r")
            assert second.wait_exit() == 0


def test_a_guest_reaches_no_shell_and_no_other_folder(ssh, tmp_path):
    def session(guest, lines, *command):
        done = subprocess.run(
            [*ssh(guest, "-T"), *command], input=lines, capture_output=True, text=True
        )
        return done.stdout

    assert "Saved" in session("guest1", "next\nsave mine\n", f"touch {tmp_path}/escaped")
    assert not (tmp_path / "escaped").exists()
    tries = [
        "continue",
        "load mine",
        "load ../guest1/mine.save",
        f"scenario {ROOT}/scenarios/sc2.toml",
    ]
    seen = session("guest2", "".join(f"{line}\n" for line in tries))
    assert not re.search("Loaded|Continuing|sc2:", seen)
    assert "by name, not by a path" in seen
    assert (tmp_path / "saves/guest1/mine.save").exists()


def test_ctrl_z_neither_gives_a_shell_nor_hangs_the_game(ssh):
    with Terminal(ssh()) as guest:
        guest.wait_for("sc1")
        guest.press("ctrl+z")
        guest.wait_quiet(1.0)
        guest.send("card\r")
        guest.wait_for("12-8-3")


@pytest.mark.parametrize("ssh", ["lobby_keys"], indirect=True)
@pytest.mark.parametrize("drop", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_two_keys_play_a_game_while_one_drops_and_returns(ssh, drop):
    with Terminal(ssh()) as host, Terminal(ssh("guest2")) as guest:
        host.wait_for("sc1")
        host.send("set reminders off\rhost duel\r")
        host.wait_for("join duel")
        guest.wait_for("sc1")
        guest.send("join duel\r")
        guest.wait_for("Awaiting guest1")
        host.send("move t1 0504\r")
        guest.wait_for("T1 moves 0505 to 0504")
        guest.send_signal(drop)
        host.send("next\r")
        host.wait_for("Awaiting guest2 (away)" if drop == signal.SIGKILL else "Awaiting guest2")
        with Terminal(ssh("guest2")) as back:
            back.wait_for("your move at duel")
            back.send("set reminders off\rjoin duel\r")
            for turn in range(1, 11):
                for player in [host, back][turn == 1 :]:
                    player.wait_for(re.compile(rf"Turn {turn}/.*Your move"))
                    player.send("next\r")
            for player in host, back:
                player.wait_for("Final score")
