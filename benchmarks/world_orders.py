"""The time to answer an order in the world war, with its autosave, early and late in one game."""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from instantwar.core.bots import Budget
from instantwar.games.world import BOX
from instantwar.games.world.rules import forces
from instantwar.play.console import Console
from instantwar.play.home import Home
from instantwar.play.launch import Launch

TARGET_MS = 50
LAST_ROUND = 20
ENDLESS = {
    "allied_victory": "none",
    "allied_income": "off",
    "axis_victory": "none",
    "axis_income": "off",
}


def answer(console: Console, line: str) -> float:
    """Send a line, agree to any question, and make the next screen. Gives milliseconds of CPU."""
    began = time.process_time()
    reply = console.send(line)
    console.screen()
    taken = (time.process_time() - began) * 1000
    assert reply.ok, (line, reply.messages)
    if console.asking:
        return answer(console, "y")
    return taken


def play(rounds: int) -> tuple[dict[int, list[float]], dict[int, int]]:
    """Type the recruit's orders for all five powers. Gives each round's times and units."""
    times, units = defaultdict(list), {}
    with tempfile.TemporaryDirectory() as folder:
        launch = Launch(scenario="world", side="all", seed=1, options=ENDLESS)
        console = Console(Home.find(Path(folder)), launch)
        console.open()
        game, rng = console._room.game, Random(1)
        recruit = BOX.bots["recruit"](game.rules)
        while (status := game.status).turn <= rounds:
            view = game.view(status.seat)
            units[status.turn] = sum(forces.total(forces.everyone(view, a)) for a in view.units)
            for action in recruit.plan(view, status.seat, rng, Budget()).actions:
                line = "next" if action[0] in ("surrender", "accept") else " ".join(action)
                times[status.turn].append(answer(console, line))
                if line == "next" or game.timeline.entries[-1].final or game.status != status:
                    break
    return times, units


def main() -> int:
    play(1)  # imports and the drawing of the map are no part of an order
    times, units = play(LAST_ROUND)
    first = statistics.mean(times[1])
    print("| round | units | orders | mean, ms | slowest, ms | mean against round 1 |")
    print("|---|---|---|---|---|---|")
    for number in (1, LAST_ROUND // 2, LAST_ROUND):
        taken, mean = times[number], statistics.mean(times[number])
        figures = f"{len(taken)} | {mean:.1f} | {max(taken):.1f} | x{mean / first:.1f}"
        print(f"| {number} | {units[number]} | {figures} |")
    every = [taken for round_times in times.values() for taken in round_times]
    print(f"The slowest of all {len(every):,} orders: {max(every):.1f} ms (target {TARGET_MS})")
    return max(every) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
