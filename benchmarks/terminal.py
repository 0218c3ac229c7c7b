"""What the screen costs, through a pty, beside an empty Textual app in the same run.

The battle is the largest, at 80x24 in 256 colours. Exits with 1 if a budget is missed.
"""

import compileall
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.frontends.tui.player import PROGRAM, Player  # noqa: E402
from tests.ptydrive import KEYS, Terminal  # noqa: E402

BATTLE = ("sc10", "--seed", "1", "--ai", "general")
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("F1 help")
Empty().run()
"""
STARTS, IDLE_SECONDS, ECHOES = 9, 10, 200


def start_seconds(command, home):
    """Until the last row of the first frame has been sent."""
    with Terminal(command, env={"HOME": str(home)}, cwd=home) as terminal:
        terminal.wait_until(lambda: b"help" in terminal.output, "the first frame")
        return terminal.last_output_at - terminal.started_at


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(terminal):
    status = Path(f"/proc/{terminal.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def idle(terminal):
    """Bytes sent, and the percentage of a core used."""
    terminal.wait_idle()
    before = cpu_seconds(terminal)
    sent = terminal.pump(IDLE_SECONDS)
    return sent, 100 * (cpu_seconds(terminal) - before) / IDLE_SECONDS


def cost(player, data):
    before = player.byte_count
    player.send(data)
    player.wait_idle()
    return player.byte_count - before


def unscrolled(player, keys):
    """The cost of each of some keys, but for those that scroll the map."""
    for key in keys:
        rulers = _rulers(player)
        sent = cost(player, KEYS[key])
        if _rulers(player) == rulers:
            yield key, sent


def _rulers(player):
    lines = player.lines
    return lines[1][:60], [line[:2] for line in lines[2:20]]


def byte_costs(player):
    typed = [cost(player, char) for char in "score"]
    player.hit("ctrl+u")
    lap = ["right"] * 19 + ["down"] + ["left"] * 19 + ["up"] * 2 + ["right"] * 19
    player.hit("tab")
    steps = [sent for _, sent in unscrolled(player, lap)]
    units = int(re.search(r"(\d+) can act", player.text)[1])
    selections = unscrolled(player, ["tab", "enter", "backspace"] * units)
    return max(typed), max(steps), max(sent for key, sent in selections if key == "enter")


def while_thinking(home):
    """The delay to each key's echo, and the memory, while the general plays both sides."""
    delays, memory = [], 0
    while len(delays) < ECHOES:
        with Player(*BATTLE, "--side", "none", home=home, splash=True) as player:
            player.press("enter")
            player.wait_for("any key skips")
            while len(delays) < ECHOES:
                run = [echo_seconds(player) for _ in range(10)]
                player.press("ctrl+u")
                player.wait_for(re.compile("any key skips|Game over"))
                if "Game over" in player.text:
                    break
                delays += run
            memory = max(memory, megabytes(player))
    return [1000 * delay for delay in delays], memory


def echo_seconds(player):
    player.pump(0.03)
    before, start = player.byte_count, time.perf_counter()
    player.send("@")  # nothing else on the screen has one, so a move is not taken for an echo
    player.wait_until(lambda: b"@" in player.output[before:], "the echo")
    return player.last_output_at - start


def main():
    compileall.compile_dir(ROOT / "src", quiet=1)
    empty = (sys.executable, "-c", EMPTY)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        ours = (*PROGRAM, *BATTLE, "--saves", home / "starts")
        starts = [(start_seconds(ours, home), start_seconds(empty, home)) for _ in range(STARTS)]
        start, empty_start = map(statistics.median, zip(*starts, strict=True))
        with Terminal(empty) as terminal:
            terminal.wait_for("F1 help")
            empty_idle, empty_memory = idle(terminal), megabytes(terminal)
        with Player(*BATTLE, home=home) as player:
            typed, step, selection = byte_costs(player)
            idle_bytes, idle_cpu = idle(player)
        delays, memory = while_thinking(home)
    print(f"Median echo: {statistics.median(delays):.1f} ms. Load: {os.getloadavg()[0]:.1f}.\n")
    echo = statistics.quantiles(delays, n=20)[-1]
    rows = [
        ("a typed character, most bytes", typed, 100, ""),
        ("a cursor step, most bytes", step, 500, ""),
        ("selecting a unit, most bytes", selection, 3000, ""),
        ("idle, bytes", idle_bytes, 0, empty_idle[0]),
        ("idle, % of a core", idle_cpu, 1, f"{empty_idle[1]:.1f}"),
        (
            f"start ({start * 1000:.0f} ms), ratio",
            start / empty_start,
            1.5,
            f"{empty_start * 1000:.0f} ms",
        ),
        ("peak memory, MB", memory, 60, f"{empty_memory:.0f}"),
        (f"echo of {len(delays)} keys while thinking, p95 ms", echo, 30, ""),
    ]
    print("| | measured | at most | empty app | |\n|---|---|---|---|---|")
    for name, value, budget, baseline in rows:
        verdict = "met" if value <= budget else "MISSED"
        print(f"| {name} | {round(value, 2):,} | {budget:,} | {baseline} | {verdict} |")
    return int(any(value > budget for _, value, budget, _ in rows))


if __name__ == "__main__":
    sys.exit(main())
