"""How wars between two equal opponents go, and how long a turn takes on a very large front."""

import os
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import click

from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT
from instantwar.engine import match
from instantwar.engine.bot_jobs import BadPlan, Opponents
from instantwar.games.world.powers import POWERS, SIDE_NAMES
from instantwar.games.world.rules import forces, landing
from instantwar.games.world.state import COMBAT, COMBAT_MOVE, NON_COMBAT_MOVE
from instantwar.scenarios.library import find_scenario
from instantwar.scenarios.scenario import read_scenario
from instantwar.system.paths import Paths

SEAFARERS = ("uk", "japan", "usa")
ENDINGS = {"surrendered": "surrender", "an income": "income", "hold": "arms"}
DECIDED, INVADED, ONE_SIDED = 0.85, 0.9, 0.75  # the targets, as shares of the wars
FRONT = {
    "game": "world",
    "title": "A hundred a side",
    "round": 10,
    "add_units": [
        {"side": side, "kind": kind, "at": area, "count": count}
        for side, area in (("ussr", "kar"), ("germany", "eeu"))
        for kind, count in (("infantry", 97), ("armour", 20), ("fighter", 5))
    ],
}


class War(NamedTuple):
    winner: str
    condition: str
    rounds: int
    landed: set[str]  # the powers that put troops on enemy ground by round 6
    ditched: int
    avoidable: int  # of those, the aircraft that the rules' own `land` would have saved
    illegal: bool
    seconds: list[float]


def astray(rules, state):
    return forces.total(stack for _, stack in landing.astray(rules.war, state))


def beyond_saving(rules, state):
    if rules.war.options.always_active_aa or not rules.allows(state, ("land",)):
        return astray(rules, state)
    return astray(rules, rules.apply(state, ("land",), FixedDice()).state)


def wage(document, level, effort, last_round, seed):
    scenario = read_scenario(document, "world")
    game = match.computer_game(scenario, dict.fromkeys(SIDE_NAMES, level), seed)
    rules, opponents = game.rules, Opponents(game)
    landed, seconds = set(), Counter()
    ditched = avoidable = doomed = 0
    illegal = False
    while game.status.seat and game.status.turn <= last_round and not illegal:
        state = game.view(None)
        if state.phase == NON_COMBAT_MOVE:
            doomed = beyond_saving(rules, state)
        began, turn = time.process_time(), (state.round, state.power)
        job = opponents.job(level, effort=effort)
        job.run()
        try:
            for entry in opponents.follow(job):
                if state.phase == NON_COMBAT_MOVE and entry.do == NEXT:
                    ditched += astray(rules, state)
                    avoidable += max(0, astray(rules, state) - doomed)
                if state.phase in (COMBAT_MOVE, COMBAT) and state.round <= 6:
                    words = f"{POWERS[state.power].name} lands "
                    if any(event.text.startswith(words) for event in entry.events):
                        landed.add(state.power)
                state = game.view(None)
        except BadPlan as fault:
            print(f"Seed {seed}: {fault} {fault.__cause__!r}")
            illegal = True
        seconds[turn] += time.process_time() - began
    outcome = game.status.outcome
    return War(
        outcome.winner if outcome else "",
        next(name for word, name in ENDINGS.items() if word in outcome.reason) if outcome else "",
        min(game.status.turn, last_round),
        landed,
        ditched,
        avoidable,
        illegal,
        list(seconds.values()),
    )


def times(wars):
    seconds = sorted(taken for war in wars for taken in war.seconds)
    p95 = seconds[-(-len(seconds) * 95 // 100) - 1]
    return f"p95 {p95:.2f} s, longest {seconds[-1]:.2f} s, of {len(seconds)} turns"


def report(wars):
    """Print the measures, and say whether all their targets hold."""
    games, verdicts = len(wars), []

    def row(measure, result, target="", holds=True):
        verdicts.append(holds)
        verdict = target and f"{target}: {'holds' if holds else 'MISSED'}"
        print(f"| {measure} | {result} | {verdict} |")

    def share(count):
        return match.Share.of(count, games - count, games)

    print("| measure | result | target |\n|---|---|---|")
    decided = share(sum(bool(war.winner) for war in wars))
    row("decided within 30 rounds", decided, f"{DECIDED:.0%}", decided.estimate >= DECIDED)
    invaded = share(sum(war.landed.issuperset(SEAFARERS) for war in wars))
    measure = "the UK, Japan and the USA each land by round 6"
    row(measure, invaded, f"{INVADED:.0%}", invaded.estimate >= INVADED)
    for power in SEAFARERS:
        count = sum(power in war.landed for war in wars)
        row(f"{POWERS[power].name} lands by round 6", f"{count} of {games}")
    for side, name in SIDE_NAMES.items():
        won = share(sum(war.winner == side for war in wars))
        row(f"won by the {name}", won, f"at most {ONE_SIDED:.0%}", won.estimate <= ONE_SIDED)
    row("aircraft lost with nowhere to land", sum(war.ditched for war in wars))
    avoidable = sum(war.avoidable for war in wars)
    row("of those, with a place that they had", avoidable, "0", not avoidable)
    illegal = sum(war.illegal for war in wars)
    row("illegal orders", illegal, "0", not illegal)
    row("a power's turn", times(wars))
    print("\n| winner | by | games | before round 6 | rounds: first, median, last |")
    print("|---|---|---|---|---|")
    for ending in sorted({(war.winner, war.condition) for war in wars if war.winner}):
        rounds = [war.rounds for war in wars if (war.winner, war.condition) == ending]
        span = f"{min(rounds)}, {statistics.median(rounds):g}, {max(rounds)}"
        early = sum(number < 6 for number in rounds)
        print(f"| {SIDE_NAMES[ending[0]]} | {ending[1]} | {len(rounds)} | {early} | {span} |")
    return all(verdicts)


@click.command(help=__doc__)
@click.option("--games", default=120)
@click.option("--seed", default=96_000)
@click.option("--level", default="veteran")
@click.option("--effort", default=1.0)
@click.option("--option", "options", multiple=True, metavar="K=V")
@click.option("--jobs", default=os.cpu_count() or 1)
def main(games, seed, level, effort, options, jobs):
    scenario = find_scenario(Paths.find(), "world")
    scenario = scenario.with_options(dict(option.split("=") for option in options))
    one_war = partial(wage, scenario.document, level, effort, scenario.rules.turn_cap)
    with ProcessPoolExecutor(jobs) as pool:
        holds = not games or report(list(pool.map(one_war, range(seed, seed + games))))
    print("\n| level | a turn with 100 infantry on each side of the Karelia front |\n|---|---|")
    for each in ("veteran", "general"):
        print(f"| {each} | {times([wage(FRONT, each, 1.0, 11, seed + n) for n in range(3)])} |")
    sys.exit(not holds)


if __name__ == "__main__":
    main()
