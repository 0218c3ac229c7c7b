"""The warnings of `instantwar check`: those too slow to look for whenever a scenario is opened."""

from collections.abc import Iterator

from instantwar.core.bots import DEFAULT_LEVEL
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.rules import DRAW
from instantwar.core.words import quoted
from instantwar.engine.match import computer_game, play_out
from instantwar.scenarios.generated import RANDOM
from instantwar.scenarios.library import find_scenario
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import team_name, teams
from instantwar.system.paths import Paths

# A side that wins two games in three wins all of these less than one time in a hundred.
TRIALS = 12


def inspect(scenario: Scenario, paths: Paths) -> Iterator[str]:
    """Each warning, after the field that it is about."""
    definition = scenario.definition
    if scenario.sequel not in ("", RANDOM):
        try:
            find_scenario(paths, scenario.sequel)
        except BadFile:
            yield f"next: The scenario {quoted(scenario.sequel)} cannot be opened. Check it too."
        except Refusal as refusal:
            yield f"next: {refusal}"
    if definition.review:
        yield from definition.review(scenario.rules)
    # A tutorial is meant to be won.
    if definition.is_quick(scenario.rules) and not scenario.lessons:
        yield from _one_sided(scenario)


def _one_sided(scenario: Scenario) -> Iterator[str]:
    seats, winners = scenario.rules.seats, set()
    for seed in range(TRIALS):
        game = computer_game(scenario, dict.fromkeys(teams(seats), DEFAULT_LEVEL), seed)
        play_out(game)
        winners.add(game.status.outcome.winner if game.status.outcome else DRAW)
        if len(winners) > 1 or DRAW in winners:
            return
    yield (
        f"The battle is one-sided: between two {DEFAULT_LEVEL}s, the "
        f"{team_name(seats, winners.pop())} won all {TRIALS} games of a quick match."
    )
