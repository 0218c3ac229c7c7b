"""The slowest order and query in the ten battles. Fails if one takes over 100 ms."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from instantwar.console.console import Console
from instantwar.engine.launch import Launch
from instantwar.frontends.line import with_turns
from instantwar.system.paths import Paths

BUDGET = 100  # ms
TURNS = 5


def lines(console: Console) -> Iterator[str]:
    """Every question about the position, and then each kind of order."""
    pieces = console.report()["pieces"]
    own = [piece["at"] for piece in pieces if piece["side"] == "commons"]
    enemies = [piece["at"] for piece in pieces if piece["side"] != "commons"]
    yield "danger"
    yield from (f"danger {cell}" for cell in own)
    yield from (f"odds {cell}" for cell in enemies)
    yield from (f"goto all {enemies[0]}", "undo", f"hold {own[0]}")
    yield from (f"strike {cell} {enemy}" for cell in own[::2] for enemy in enemies)
    yield from (f"goto all {enemies[-1]}", "next")


def main() -> int:
    slowest: dict[str, tuple[float, str]] = {}
    for name in (f"sc{number}" for number in range(1, 11)):
        with tempfile.TemporaryDirectory() as folder:
            console = Console(Paths.find(Path(folder)), Launch(scenario=name, seed=1, ai="recruit"))
            console.resize(80, 24)
            for _ in range(TURNS):
                for line in () if console.report()["over"] else lines(console):
                    began = time.process_time()
                    reply = console.send(line)
                    console.screen(reply.cursor)
                    cost, verb = (time.process_time() - began) * 1000, line.split()[0]
                    slowest[verb] = max(slowest.get(verb, (0, "")), (cost, f"{name}: {line}"))
                    list(with_turns(console, reply))
    print(f"| tank order, with its screen | slowest, ms (budget {BUDGET}) | where |\n|---|---|---|")
    for verb, (cost, where) in slowest.items():
        print(f"| {verb} | {cost:.0f} | {where} |")
    return int(max(slowest.values())[0] > BUDGET)


if __name__ == "__main__":
    sys.exit(main())
