"""How the costs of a tank battle grow with its size and its length, as ratios in one run."""

import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

from instantwar.console.console import Console
from instantwar.engine.launch import Launch
from instantwar.scenarios.toml_text import write
from instantwar.system.paths import Paths


def battle(
    columns: int, rows: int, counters: int, gap: int, turns: int = 999, **factors: int
) -> str:
    """Two blocks of tanks on open ground, with `gap` columns between them."""
    units = []
    for number in range(counters // 2):
        depth, row = divmod(number, rows)
        west = (columns - gap) // 2 - depth
        for side, column in ("commons", west), ("liberation", west + gap + 1 + 2 * depth):
            at = f"{column:02}{row + 1:02}"
            units.append({"side": side, "kind": "tank", "at": at, **factors})
    terrain = ("." * columns + "\n") * rows
    return write(
        {
            "game": "tank",
            "title": "Scale",
            "turns": turns,
            "map": {"terrain": terrain},
            "units": units,
        }
    )


def opened(folder: Path, text: str, **launch: str) -> Console:
    (folder / "scale.toml").write_text(text)
    return Console(
        Paths.find(folder), Launch(scenario=str(folder / "scale.toml"), seed=1, **launch)
    )


def timed(act, times: int = 1) -> float:
    """The mean processor time, in milliseconds."""
    began = time.process_time()
    for _ in range(times):
        act()
    return (time.process_time() - began) * 1000 / times


def costs(text: str, turns: int) -> dict[str, float]:
    """Play so many turns with one counter going to and fro, and measure."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        found = {"open the scenario, ms": timed(lambda: opened(folder, text, side="all"), 3)}
        console = opened(folder, text, side="all")
        _, start, end = console.report()["legal"][0].split()
        orders = []
        for _ in range(turns):
            for line in f"move {start} {end}", "next", "next":
                orders.append(timed(lambda line=line: console.send(line)))
            start, end = end, start
        assert console.report()["turn"] == turns + 1
        found["an order and its autosave, ms"] = statistics.mean(orders[-len(orders) // 2 :])
        found["a named save, ms"] = timed(lambda: console.send("save scale"), 3)
        load = Launch(load="scale")
        found["load, ms"] = timed(lambda: Console(Paths.find(folder), load), 3)
        found["the save, kB"] = (folder / "scale.save").stat().st_size / 1000
        tracemalloc.start()
        Console(Paths.find(folder), load).screen()
        found["peak memory of a loaded game, kB"] = tracemalloc.get_traced_memory()[1] / 1000
        tracemalloc.stop()
    return found


def turn_at_the_limits(level: str, **factors: int) -> float:
    with tempfile.TemporaryDirectory() as name:
        console = opened(Path(name), battle(99, 99, 500, gap=3, **factors), ai=level)
        console.send("next")

        def think() -> None:
            while job := console.job():
                job.run()
                console.deliver(job)

        return timed(think) / 1000


def main() -> None:
    small, large = battle(20, 14, 40, gap=8), battle(63, 45, 400, gap=8)
    costs(small, 2)  # imports are no part of any cost
    base, bigger, longer = costs(small, 60), costs(large, 60), costs(small, 600)
    print("| | 280 hexes, 40 counters, 60 turns | ten times the size | ten times as long |")
    print("|---|---|---|---|")
    for name, cost in base.items():
        print(f"| {name} | {cost:,.1f} | x{bigger[name] / cost:.1f} | x{longer[name] / cost:.1f} |")
    for level in "recruit", "veteran", "general":
        usual, long = turn_at_the_limits(level), turn_at_the_limits(level, range=20)
        print(
            f"{level}'s turn on 99 by 99 with 500 counters: {usual:.1f} s, "
            f"and x{long / usual:.1f} with guns of range 20"
        )


if __name__ == "__main__":
    main()
