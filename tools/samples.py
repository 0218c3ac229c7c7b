"""Write the samples of the present save format, which every later version must open.

Run it for a format that is not released yet. A released format's samples are never written again.
"""

import json
import shutil
from random import Random

from instantwar.storage.save_format import FORMAT
from tests.console.battles import some_orders
from tests.helpers import ROOT, Sitting, position

FOLDER = ROOT / f"tests/fixtures/format-{FORMAT}"
HOME = FOLDER / "home"
SAVES = {"tank": "sc1"} | {name: name for name in ("hq", "tyke", "junqi", "junqi-flip", "world")}
# What a state holds only in some games: a roster, sightings and marches, bids and a goal.
LATER = {
    "army": ("campaign", {}, ["auto"] * 3),
    "fog": ("mission7", {}, ["auto", "auto", "goto all 1406"]),
    "east": ("world-east", {"low_luck": "on", "allied_bid": "6"}, ["auto"] * 2),
}


def main():
    shutil.rmtree(FOLDER, ignore_errors=True)
    positions = {}
    for name, scenario in SAVES.items():
        sitting = Sitting(scenario, HOME, ai="recruit")
        some_orders(sitting, 40 if name == "world" else 12, Random(1))
        positions[name] = position(sitting.do(f"save {name}"))
    for name, (scenario, options, lines) in LATER.items():
        sitting = Sitting(scenario, HOME, ai="recruit", options=options)
        positions[name] = position(sitting.do(*lines, f"save {name}"))
    (FOLDER / "positions.json").write_text(json.dumps(positions) + "\n")

    Sitting("junqi", HOME).do(
        "set pace fast", "set colours 16", "set pieces chinese", "keep fortress"
    )
    shutil.copytree(FOLDER.with_name("format-1") / "home/scenarios", HOME / "scenarios")
    Sitting("duel", HOME, ai="recruit", dice="1").do("attack t1 0301")
    shutil.rmtree(HOME / "games")
    Sitting("sc1", HOME).do("move t1 0504", "undo", "move t1 0504")


if __name__ == "__main__":
    main()
