"""What shared tables cost: 40 people waiting on 80x24 screens, and how soon an order crosses.

The baseline is an idle solo screen in the same run. Exits with 1 if a budget is missed.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.frontends.tui.player import Player

TABLES, IDLE_SECONDS, ORDERS = 20, 20, 60


def cpu_seconds(player):
    threads = Path(f"/proc/{player.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def idle(players):
    """Bytes sent, and the percentage of one core used, by them all."""
    before = [(player.byte_count, cpu_seconds(player)) for player in players]
    time.sleep(IDLE_SECONDS)
    used = sum(map(cpu_seconds, players)) - sum(cpu for _, cpu in before)
    for player in players:
        player.pump(0.01)
    sent = sum(player.byte_count for player in players) - sum(count for count, _ in before)
    return sent, 100 * used / IDLE_SECONDS


def crossing_seconds(host, guest):
    for number in range(ORDERS):
        time.sleep(number % 7 / 30)  # so that orders do not keep step with the looks at the table
        line = "undo" if number % 2 else "move t1 0504"
        guest.pump(0.01)
        before, began = guest.byte_count, time.perf_counter()
        host.send(line + "\r")
        guest.wait_until(lambda before=before: guest.byte_count > before, "the order")
        yield time.perf_counter() - began
        host.wait_idle()
        guest.wait_idle()


def main():
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as stack:
        folder = Path(temporary)

        def login(name, *flags):
            return stack.enter_context(Player("sc1", "--seed", "1", *flags, home=folder / name))

        solo, people = login("solo"), []
        for table in range(TABLES):
            for command in "host", "join":
                name = f"{command}{table}"
                people.append(login(name, "--lobby", folder / "lobby", "--name", name))
                people[-1].say(f"{command} t{table}")
        time.sleep(3)
        for player in people:
            player.pump(0.01)
        alone, (sent, used) = idle([solo])[1], idle(people)
        p95 = statistics.quantiles(crossing_seconds(*people[:2]), n=20)[-1]
    each = used / len(people)
    print(f"{len(people)} people waiting: {sent} bytes in {IDLE_SECONDS} s (budget 0)")
    print(f"  {used:.1f}% of a core (budget 10); each {each:.3f}%, and a solo screen {alone:.3f}%")
    print(f"an order reaches the other screen in {p95:.2f} s at p95 (budget 0.5)")
    return int(sent > 0 or used >= 10 or p95 > 0.5)


if __name__ == "__main__":
    sys.exit(main())
