"""Fit the tells of dark chess to games between the computer's players, and rewrite their table.

After each batch of games, a tell's figure for a kind rises if the pieces that showed it were of
that kind more often than the general believed, and falls if less: Newton's step for a logistic
model. It starts from the present figures.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle
from math import exp, log
from pathlib import Path
from random import Random

import click

from instantwar.core.bots import Budget
from instantwar.core.dice import SampledDice
from instantwar.games.junqi import bots
from instantwar.games.junqi.bots.beliefs import believe
from instantwar.games.junqi.bots.tells import likelihoods, tells
from instantwar.games.junqi.pieces import ARMY, BLUE, COLOURS, KIND, KINDS, RED
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.deduction import Chances
from instantwar.games.junqi.state import State
from instantwar.scenarios.library import open_scenario
from instantwar.system.files import replace_file
from instantwar.system.paths import shipped

FILE = Path(bots.__file__).parent / "tells.toml"
POOL = ("general", "veteran", "general", "recruit")
SEED, EFFORT, BATCH = 2_000_000, 0.02, 50
EVERY, UNTIL = 8, 160  # plies
DOUBT = 5.0  # how hard a figure is drawn back to 1, so that a rare tell says little

Table = dict[str, list[float]]
Sighting = tuple[str, int, Chances]  # a tell, the true kind, and what was believed


def positions(rules: JunqiRules, level: str, seed: int) -> Iterator[State]:
    """Some of one game, with the general as Red."""
    players = [bots.BOTS[name](rules.public()) for name in ("general", level)]
    rng = Random(seed)
    dice = SampledDice(rng)
    state = rules.start(dice).state
    while not state.ending and state.plies <= UNTIL:
        if state.plies and not state.plies % EVERY:
            yield state
        seat = COLOURS[state.player]
        plan = players[state.player].plan(rules.observe(state, seat), seat, rng, Budget(EFFORT))
        for action in plan.actions:
            state = rules.apply(state, action, dice).state


def sightings(rules: JunqiRules, state: State) -> Iterator[Sighting]:
    view = rules.observe(state, COLOURS[RED])
    believed = believe(view, BLUE, rules, shrewd=True)
    for piece, tell in tells(view, BLUE):
        yield tell, KIND[state.pieces[piece]], believed[piece]


def refitted(table: Table, seen: Sequence[Sighting], rate: float) -> Table:
    surprise: dict[tuple[str, int], float] = defaultdict(float)
    spread: dict[tuple[str, int], float] = defaultdict(float)
    for tell, truth, believed in seen:
        for kind, chance in enumerate(believed):
            surprise[tell, kind] += (kind == truth) - chance
            spread[tell, kind] += chance * (1 - chance)

    def figure(tell: str, kind: int) -> float:
        now = table[tell][kind]
        step = (surprise[tell, kind] - DOUBT * log(now)) / (spread[tell, kind] + DOUBT)
        return now * exp(rate * max(-1.0, min(step, 1.0)))

    return {tell: list(map(partial(figure, tell), KINDS)) for tell in table}


def as_toml(table: Mapping[str, Sequence[float]]) -> str:
    width = max(map(len, table))
    lines = [
        "# How much likelier each tell makes each kind. Written by `make tune GAME=junqi-tells`.",
        "#".ljust(width + 4) + "    ".join(kind.label.upper() for kind in ARMY),
    ]
    for tell, row in table.items():
        lines.append(f"{tell:{width}} = [{', '.join(f'{figure:.2f}' for figure in row)}]")
    return "\n".join(lines) + "\n"


@click.command(help=__doc__)
@click.option("--batches", default=50, type=click.IntRange(1), help=f"Of {BATCH} games each.")
def main(batches: int) -> None:
    rules = open_scenario(shipped("scenarios") / "junqi.toml", "junqi").rules
    assert isinstance(rules, JunqiRules)
    with click.progressbar(range(batches), label="Batches", show_pos=True) as bar:
        for batch in bar:
            seeds = range(SEED + batch * BATCH, SEED + (batch + 1) * BATCH)
            games = map(partial(positions, rules), cycle(POOL), seeds)
            seen = [each for game in games for state in game for each in sightings(rules, state)]
            # The players read this same table, and so use the new figures from here on.
            likelihoods().update(refitted(likelihoods(), seen, min(0.5, 3 / (batch + 1))))
    replace_file(FILE, as_toml(likelihoods()).encode())
    click.echo(f"Wrote {FILE.name}. Check it with: make ladder GAME=junqi")


if __name__ == "__main__":
    main()
