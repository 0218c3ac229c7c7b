"""How long the world war's advice takes: in round 10 of a war, and beside fleets of 300 ships.

Each time is CPU time with no battle remembered, and is also given as a multiple of a plain loop.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from world_danger import position, rules_of
from world_odds import baseline, best_time
from world_orders import ENDLESS

from instantwar.core.bots import Budget
from instantwar.core.dice import FixedDice, SampledDice
from instantwar.core.presenter import Viewer
from instantwar.core.rules import NEXT
from instantwar.games.world import GAME
from instantwar.games.world.advice.danger import Dangers
from instantwar.games.world.advice.landing import landing_orders
from instantwar.games.world.advice.placing import placing_orders
from instantwar.games.world.odds import summary
from instantwar.games.world.rules import WorldRules, combat
from instantwar.games.world.state import State
from instantwar.games.world.ui import forecasts, outlook, threats
from instantwar.games.world.ui.position import PositionCache

ROUND = 10
WARS = 3
TARGET_MS = 1000

Jobs = Iterator[tuple[str, Callable[[], object]]]


def jobs_at(rules: WorldRules, state: State) -> Jobs:
    war, viewer = rules.war, Viewer(state.power)
    if state.phase == "combat_move":
        for area in PositionCache(war, state).targets:
            yield "`odds AREA`", partial(forecasts.odds, war, state, [area], viewer)
    elif state.phase == "non_combat_move":
        yield "`danger`", partial(threats.danger, war, state, [], viewer)
        for area in Dangers(war, state, state.power).areas:
            yield "`danger AREA`", partial(threats.danger, war, state, [area], viewer)
        yield "`land`", partial(landing_orders, war, state)
    elif state.phase == "place":
        yield "`place all`", partial(placing_orders, war, state)


def late_war(seed: int) -> Jobs:
    """At the start of each phase that veterans play, and after each of their attack orders."""
    rules, rng = rules_of({"options": ENDLESS}), Random(seed)
    state, bot = rules.start(FixedDice()).state, GAME.bots["veteran"](rules)
    while state.round <= ROUND and not state.outcome:
        yield from jobs_at(rules, state) if state.round == ROUND else ()
        for action in bot.plan(state, rules.status(state).seat, rng, Budget()).actions:
            action = NEXT if action == ("surrender",) else action
            state = rules.apply(state, action, SampledDice(rng)).state
            planning = (state.round, state.phase, action[0]) == (ROUND, "combat_move", "move")
            if planning and combat.planned_attack(rules.war, state, action[2]):
                job = partial(outlook.of_plan, PositionCache(rules.war, state), action[2])
                yield "a plan's odds and counter-attack", job


def great_fleets() -> Jobs:
    rules = rules_of(position("fleet30"))
    state = rules.start(FixedDice()).state
    for _ in ("combat move", "non-combat move"):
        state = rules.apply(state, NEXT, FixedDice()).state
        yield from ((f"{name}, great fleets", job) for name, job in jobs_at(rules, state))


def main() -> int:
    unit, times = best_time(baseline) * 1000, defaultdict(list)
    for jobs in (*map(late_war, range(WARS)), great_fleets()):
        for name, job in jobs:
            summary.remembered_endings.cache_clear()
            summary.remembered_odds.cache_clear()
            start = time.process_time()
            job()
            times[name].append((time.process_time() - start) * 1000)
    print("| advice | times asked | median, ms | p95 | slowest | p95 in loops |")
    print("|---" * 6 + "|")
    for name, taken in times.items():
        median, p95, most = (sorted(taken)[int(p * (len(taken) - 1))] for p in (0.5, 0.95, 1))
        print(
            f"| {name} | {len(taken)} | {median:.0f} | {p95:.0f} | {most:.0f} | {p95 / unit:.1f} |"
        )
    print(f"\nThe loop: {unit:.0f} ms. No answer should take over {TARGET_MS} ms.")
    return max(map(max, times.values())) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
