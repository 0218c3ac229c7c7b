"""A brush stroke on the largest map, from the click to the drawn frame. Fails over 50 ms."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from scale import battle

from instantwar.editor.console import Editor
from instantwar.engine.launch import Launch
from instantwar.frontends.tui.controls import Controls
from instantwar.frontends.tui.flow import Flow
from instantwar.frontends.tui.layout import arrange
from instantwar.frontends.tui.paint import draw
from instantwar.frontends.tui.view import View
from instantwar.system.paths import Paths

BUDGET = 50  # ms


def strokes(text: str) -> list[float]:
    """Processor time for each click and each step of a drag, with the check and the draft."""
    with tempfile.TemporaryDirectory() as name:
        (file := Path(name, "map.toml")).write_text(text)
        flow = Flow(Editor(Paths.find(Path(name)), str(file), Launch()), lambda: None)
        view = View(flow)
        controls, costs = Controls(view), []
        view.resize(80, 24)
        flow.open()
        for row, brush in enumerate("356+"):
            controls.type(brush)
            draw(view, arrange(view))
            for step in range(15):
                x, y, began = 4 + 3 * step, 4 + 4 * row, time.process_time()
                controls.drag(x, y) if step else controls.click(x, y, 1)
                draw(view, arrange(view))
                costs.append((time.process_time() - began) * 1000)
        assert not flow.console.report()["saved"]
    return costs


def main() -> int:
    maps = {
        "20 by 14, 40 units": battle(20, 14, 40, gap=8),
        "99 by 99, no units": battle(99, 99, 0, gap=8),
        "99 by 99, 40 units": battle(99, 99, 40, gap=8),
        "99 by 99, 500 units": battle(99, 99, 500, gap=8),
    }
    print(f"| a brush stroke | median, ms | slowest (budget {BUDGET}) | against the first |")
    print("|---|---|---|---|")
    measured = {name: strokes(text) for name, text in maps.items()}
    base = statistics.median(next(iter(measured.values())))
    for name, costs in measured.items():
        median = statistics.median(costs)
        print(f"| {name} | {median:.0f} | {max(costs):.0f} | x{median / base:.1f} |")
    return int(max(map(max, measured.values())) > BUDGET)


if __name__ == "__main__":
    sys.exit(main())
