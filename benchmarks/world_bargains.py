"""What each level leaves for the enemy to have cheaply, in IPC a turn.

A bargain is an area where one enemy power, with all that it can bring, destroys the defence at
85% or better and expects to lose under half its price. The figure is the price of the mover's own
units in such areas as its turn ends. The odds are those shown to a player, not the opponents' own.
"""

import os
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from instantwar.engine import match
from instantwar.engine.bot_jobs import Opponents
from instantwar.games.world.odds.reach import targets
from instantwar.games.world.odds.strike import best_strike
from instantwar.games.world.powers import ENEMIES, SIDE_NAMES
from instantwar.games.world.rules import forces, turn
from instantwar.games.world.state import Stack
from instantwar.games.world.units import ARMOUR, INFANTRY, INSTALLATIONS
from instantwar.scenarios.library import find_scenario
from instantwar.system.paths import Paths

SURE = 0.85
ROUNDS = 8
KINDS = (INFANTRY, ARMOUR, "aircraft and ships")


def bargains(war, state, power):
    """The units of `power`'s side in each area that is a bargain for its enemies."""
    found = {}
    for enemy in ENEMIES[power]:
        theirs = turn.as_found_by(war, state, enemy)
        for area in sorted(targets(war, theirs) - found.keys()):
            units = [s for s in forces.everyone(theirs, area) if s.power not in ENEMIES[power]]
            units = [stack for stack in units if stack.kind not in INSTALLATIONS]
            strike = best_strike(war, theirs, area) if units else None
            if strike and strike[1].win >= SURE and strike[1].attacker.cost < price(units) / 2:
                found[area] = units
    return found


def price(stacks):
    """Without their cargo, which is listed beside them."""
    return forces.value(Stack(stack.power, stack.kind, stack.count) for stack in stacks)


def left_by(war, state, power):
    """The price of one power's units in bargains, by kind."""
    left = Counter()
    for units in bargains(war, state, power).values():
        for stack in (stack for stack in units if stack.power == power):
            left[stack.kind if stack.kind in KINDS else KINDS[-1]] += price([stack])
    return left


def turns_of(level, seed):
    scenario = find_scenario(Paths.find(), "world")
    game = match.computer_game(scenario, dict.fromkeys(SIDE_NAMES, level), seed)
    opponents, turns = Opponents(game), []
    while game.status.seat and game.status.turn <= ROUNDS:
        mover, job = game.view(None).power, opponents.job(level)
        job.run()
        list(opponents.follow(job))
        if game.view(None).power != mover:
            turns.append(left_by(game.rules.war, game.view(None), mover))
    return turns


@click.command(help=__doc__)
@click.option("--games", default=10)
@click.option("--seed", default=97_000)
@click.option("--level", "levels", multiple=True, default=["veteran", "general"])
@click.option("--jobs", default=os.cpu_count() or 1)
def main(games, seed, levels, jobs):
    print(f"| level | turns | IPC a turn | {' | '.join(KINDS)} |\n|{'---|' * (3 + len(KINDS))}")
    for level in levels:
        with ProcessPoolExecutor(jobs) as pool:
            wars = pool.map(partial(turns_of, level), range(seed, seed + games))
            turns = [left for war in wars for left in war]
        means = [statistics.mean(left[kind] for left in turns) for kind in KINDS]
        figures = " | ".join(f"{mean:.1f}" for mean in (sum(means), *means))
        print(f"| {level} | {len(turns)} | {figures} |")


if __name__ == "__main__":
    main()
