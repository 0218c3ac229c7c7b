"""How wars between two equal opponents go, and how long a turn takes on a very large front."""

import statistics
import time
from collections import Counter
from typing import NamedTuple

import click

from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT
from instantwar.games.world.powers import POWERS, SIDE_NAMES
from instantwar.games.world.rules import forces, landing
from instantwar.games.world.state import COMBAT, COMBAT_MOVE, NON_COMBAT_MOVE
from instantwar.play import arena
from instantwar.play.home import Home
from instantwar.play.library import find_scenario
from instantwar.play.opponent import BadPlan, Opponents
from instantwar.play.scenario import read_scenario

SEAFARERS = ("uk", "japan", "usa")
ENDINGS = {"surrendered": "surrender", "an income": "income", "hold": "arms"}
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


def wage(scenario, level, seed, effort, last_round):
    game = arena.computer_game(scenario, dict.fromkeys(SIDE_NAMES, level), seed)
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


def share(count, games):
    return str(arena.Share.of(count, games - count, games))


def times(wars):
    seconds = sorted(taken for war in wars for taken in war.seconds)
    p95 = seconds[-(-len(seconds) * 95 // 100) - 1]
    return f"p95 {p95:.2f} s, longest {seconds[-1]:.2f} s, of {len(seconds)} turns"


def report(wars):
    games = len(wars)
    print("| measure | result |\n|---|---|")
    print(f"| decided within 30 rounds | {share(sum(bool(w.winner) for w in wars), games)} |")
    invaded = sum(war.landed.issuperset(SEAFARERS) for war in wars)
    print(f"| the UK, Japan and the USA each land by round 6 | {share(invaded, games)} |")
    for power in SEAFARERS:
        count = sum(power in war.landed for war in wars)
        print(f"| {POWERS[power].name} lands by round 6 | {count} of {games} |")
    for side, name in SIDE_NAMES.items():
        print(f"| won by the {name} | {share(sum(w.winner == side for w in wars), games)} |")
    print(f"| aircraft lost with nowhere to land | {sum(war.ditched for war in wars)} |")
    print(f"| of those, with a place that they had | {sum(war.avoidable for war in wars)} |")
    print(f"| illegal orders | {sum(war.illegal for war in wars)} |")
    print(f"| a power's turn | {times(wars)} |")
    print("\n| winner | by | games | before round 6 | rounds: first, median, last |")
    print("|---|---|---|---|---|")
    for ending in sorted({(war.winner, war.condition) for war in wars if war.winner}):
        rounds = [war.rounds for war in wars if (war.winner, war.condition) == ending]
        span = f"{min(rounds)}, {statistics.median(rounds):g}, {max(rounds)}"
        early = sum(number < 6 for number in rounds)
        print(f"| {SIDE_NAMES[ending[0]]} | {ending[1]} | {len(rounds)} | {early} | {span} |")


@click.command(help=__doc__)
@click.option("--games", default=120)
@click.option("--seed", default=96_000)
@click.option("--level", default="veteran")
@click.option("--effort", default=0.4)
@click.option("--option", "options", multiple=True, metavar="K=V")
def main(games, seed, level, effort, options):
    scenario = find_scenario(Home.find(), "world")
    scenario = scenario.with_options(dict(option.split("=") for option in options))
    if games:
        cap = scenario.rules.turn_cap
        report([wage(scenario, level, seed + number, effort, cap) for number in range(games)])
    print("\n| level | a turn with 100 infantry on each side of the Karelia front |\n|---|---|")
    front = read_scenario(FRONT, "front")
    for each in ("veteran", "general"):
        print(f"| {each} | {times([wage(front, each, seed + n, 1.0, 11) for n in range(3)])} |")


if __name__ == "__main__":
    main()
