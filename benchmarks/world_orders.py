"""The time to answer an order in the world war, with its autosave, early and late in one game."""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from instantwar.console.console import Console
from instantwar.core.bots import Budget
from instantwar.engine.launch import Launch
from instantwar.frontends.line import with_turns
from instantwar.games.world import GAME
from instantwar.games.world.rules import forces
from instantwar.system.paths import Paths

ORDER_MS = 50
PLANNER_MS = 100
ODDS_MS = 300  # the screen after an order shows the odds of each planned attack
LAST_ROUND = 20
ENDLESS = {
    "allied_victory": "none",
    "allied_income": "off",
    "axis_victory": "none",
    "axis_income": "off",
}


def answer(console: Console, line: str) -> tuple[float, float]:
    """Milliseconds of CPU to answer a line, and until the next screen is ready too."""
    began = time.process_time()
    reply = console.send(line)
    answered = time.process_time()
    console.screen()
    shown = time.process_time()
    assert reply.ok, (line, reply.messages)
    if console.asking:
        return answer(console, "y")
    return (answered - began) * 1000, (shown - began) * 1000


def play(rounds: int) -> tuple[dict[int, list[tuple[float, float]]], dict[int, int]]:
    """Type the recruit's orders for all five powers. Gives each round's times and units."""
    times, units = defaultdict(list), {}
    with tempfile.TemporaryDirectory() as folder:
        launch = Launch(scenario="world", side="all", seed=1, options=ENDLESS)
        console = Console(Paths.find(Path(folder)), launch)
        console.open()
        game, rng = console._session.game, Random(1)
        recruit = GAME.bots["recruit"](game.rules)
        while (status := game.status).turn <= rounds:
            view = game.view(status.seat)
            units[status.turn] = sum(forces.total(forces.everyone(view, a)) for a in view.units)
            for action in recruit.plan(view, status.seat, rng, Budget()).actions:
                line = "next" if action[0] in ("surrender", "accept") else " ".join(action)
                times[status.turn].append(answer(console, line))
                if line == "next" or game.timeline.entries[-1].final or game.status != status:
                    break
    return times, units


def planner_changes(console: Console) -> list[float]:
    """Milliseconds for each step of each row, up and down, in a planner for every target."""
    session, times = console._session, []
    for target in session.presenter.tab_stops(session.view):
        for row in console.send(f"attack {target}").menu.choices:
            counts = [*row.values[1:4], row.values[-1], row.values[0]] if row.live else []
            for count in counts:
                began = time.process_time()
                console.send(row.line.replace("{}", count))
                console.screen(target)
                times.append((time.process_time() - began) * 1000)
            if counts:  # so that the next row is added to a force
                console.send(row.line.replace("{}", row.values[-1]))
        console.send(f"cancel {target}")
    return times


def planner_times() -> list[float]:
    """For each power in round 10 of a war that `auto` has played."""
    with tempfile.TemporaryDirectory() as folder:
        launch = Launch(scenario="world", side="all", seed=1, options=ENDLESS)
        console, times = Console(Paths.find(Path(folder)), launch), []
        while (status := console._session.game.status).turn <= LAST_ROUND // 2:
            if (status.turn, status.phase) == (LAST_ROUND // 2, "combat_move"):
                times += planner_changes(console)
            asked = ("accept",) in console._session.picker.beginning(("accept",))
            list(with_turns(console, console.send("next" if asked else "auto phase")))
    return times


def main() -> int:
    play(1)  # imports and the drawing of the map are no part of an order
    times, units = play(LAST_ROUND)
    first = statistics.mean(order for order, _ in times[1])
    print("| round | units | orders | mean, ms | against round 1 | slowest | with the screen |")
    print("|---|---|---|---|---|---|---|")
    for number in (1, LAST_ROUND // 2, LAST_ROUND):
        orders, screens = zip(*times[number], strict=True)
        mean = statistics.mean(orders)
        figures = f"{mean:.1f} | x{mean / first:.1f} | {max(orders):.1f} | {max(screens):.1f}"
        print(f"| {number} | {units[number]} | {len(orders)} | {figures} |")
    orders, screens = zip(*(pair for pairs in times.values() for pair in pairs), strict=True)
    print(f"The slowest of {len(orders):,} orders: {max(orders):.1f} ms (target {ORDER_MS})")
    print(f"The slowest with its screen and odds: {max(screens):.1f} ms (target {ODDS_MS})")
    print(f"Over {ORDER_MS} ms with the screen: {sum(taken > ORDER_MS for taken in screens)}")
    changes = planner_times()
    p95 = statistics.quantiles(changes, n=20)[-1]
    print(
        f"The planner, over {len(changes)} changes in round 10: p95 {p95:.0f} ms (target"
        f" {PLANNER_MS}), x{p95 / first:.0f} an order of round 1; the slowest {max(changes):.0f} ms"
    )
    return max(orders) > ORDER_MS or max(screens) > ODDS_MS or p95 > PLANNER_MS


if __name__ == "__main__":
    sys.exit(main())
