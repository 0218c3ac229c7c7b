"""Play the missions and whole campaigns, and print tables of them for the manual."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import mean, quantiles
from typing import Any, NamedTuple, cast

import click

from instantwar.core.bots import DEFAULT_LEVEL
from instantwar.core.rules import NEXT
from instantwar.engine import match
from instantwar.engine.bot_jobs import Opponents
from instantwar.engine.game import Game
from instantwar.games.tank.campaign.state import BATTLE, CampaignState
from instantwar.games.tank.units import COMMONS, LIBERATION
from instantwar.scenarios.library import open_scenario
from instantwar.scenarios.scenario import Scenario
from instantwar.system.paths import shipped

MISSIONS = range(1, 11)
DEFENSIVE = (8,)
WINNING_ENDS = {"recruit": 90, "veteran": 50, "general": 20}  # percent, by the enemy's level
TOLERANCE = 15
FORCED_DEFEATS = 3
CONTACT_BY = 3
SECONDS = {"veteran": 0.5, "general": 2.0}
EVERY_OPTION = {"zones": "on", "cover": "on", "fog": "on"}

Row = tuple[str, str, str, bool]  # what, the figure, the target, and whether it holds


class Run(NamedTuple):
    seeds: range
    effort: float
    each: Callable[..., Iterator[Any]]  # `map`, over several processes


class War(NamedTuple):
    won: bool
    ending: str
    scores: list[int]
    first_shots: list[int]  # the turn in each battle; 99 if there was none
    fallen: int
    promoted: int  # of the platoons that live


@cache
def scenario(name: str) -> Scenario:
    folder = shipped("scenarios") / ("" if name == "campaign" else "missions")
    return open_scenario(folder / f"{name}.toml", name)


def begin(played: Scenario, commons: str, liberation: str, seed: int) -> Game:
    return match.computer_game(played, {COMMONS: commons, LIBERATION: liberation}, seed)


def fight(effort: float, number: int, commons: str, liberation: str, seed: int) -> int:
    """One mission, with its own force. Gives the score."""
    game = begin(scenario(f"mission{number}"), commons, liberation, seed)
    match.play_out(game, effort)
    return game.status.score or 0


def wage(effort: float, enemy: str, thrown: int, seed: int) -> War:
    """A campaign by `auto`. Its first `thrown` battles are stood through, and then given up."""
    game = begin(scenario("campaign"), DEFAULT_LEVEL, enemy, seed)
    opponents, campaign = Opponents(game), cast(Any, game.rules).campaign
    while seat := game.status.seat:
        state = cast(CampaignState, game.snapshot())
        if seat == COMMONS and state.phase == BATTLE and game.status.battle <= thrown:
            last = game.status.turn == cast(Any, game.rules).battle(state).scenario.turns
            game.play(("retreat",) if last else NEXT)
            continue
        job = opponents.job(game.info.players[seat], effort=effort)
        job.run()
        list(opponents.follow(job))
    state, entries = cast(CampaignState, game.snapshot()), game.timeline.entries
    shots = [entry.clock for entry in entries if entry.dice]
    ending = campaign.ending(state.results)
    return War(
        ending.winner == COMMONS,
        ending.title,
        [result.score for result in state.results],
        [min((c.turn for c in shots if c.battle == n), default=99) for n in MISSIONS],
        len(state.army) - len(state.living),
        sum(platoon.kills >= 3 for platoon in state.living),
    )


def timed(seed: int) -> dict[str, list[float]]:
    """Seconds for each turn of a mission at full effort, by level."""
    levels = list(SECONDS)[:: 1 if seed // len(MISSIONS) % 2 else -1]
    played = scenario(f"mission{MISSIONS[seed % len(MISSIONS)]}").with_options(EVERY_OPTION)
    seconds = match.play_out(begin(played, levels[0], levels[1], seed))
    return dict(zip(levels, (seconds[COMMONS], seconds[LIBERATION]), strict=True))


def percentages(wins: Sequence[Sequence[bool]]) -> str:
    return " ".join(f"{100 * mean(column):.0f}" for column in wins)


def share(wins: Sequence[bool]) -> str:
    return (
        f"{sum(wins)} of {len(wins)}, {match.Share.of(sum(wins), len(wins) - sum(wins), len(wins))}"
    )


def passive_rows(run: Run) -> Iterator[Row]:
    for player, what in ("idle", "only `next`"), ("sitter", "stays put and fires"):
        games = (partial(fight, run.effort, n, player, DEFAULT_LEVEL) for n in MISSIONS)
        wins = [[score > 0 for score in run.each(game, run.seeds)] for game in games]
        limits = (0.25 if number in DEFENSIVE else 0.1 for number in MISSIONS)
        holds = all(mean(won) < limit for won, limit in zip(wins, limits, strict=True))
        yield f"{what}: % won, by mission", percentages(wins), "under 10; 25 in the 8th", holds


def blind_rows(run: Run) -> Iterator[Row]:
    """A pair is one mission and one seed, fought with each general as the Commons."""
    numbers = [MISSIONS[seed % len(MISSIONS)] for seed in run.seeds]
    seeing, blind = (
        run.each(partial(fight, run.effort), numbers, *([p] * len(numbers) for p in two), run.seeds)
        for two in (("general", "blind"), ("blind", "general"))
    )
    lost = [one > other for one, other in zip(seeing, blind, strict=True)]
    yield "pairs lost by a `general` blind to objectives", share(lost), "80%", mean(lost) >= 0.8


def auto_rows(enemy: str, run: Run) -> Iterator[Row]:
    wars: list[War] = list(run.each(partial(wage, run.effort, enemy, 0), run.seeds))
    wins, target = [war.won for war in wars], WINNING_ENDS[enemy]
    holds = abs(100 * mean(wins) - target) <= TOLERANCE
    yield f"`auto` v `{enemy}`: winning ends", share(wins), f"{target}%", holds
    by_mission = [[war.scores[n - 1] > 0 for war in wars] for n in MISSIONS]
    yield "- % won, by mission", percentages(by_mission), "", True
    latest = [max(war.first_shots[n - 1] for war in wars) for n in MISSIONS]
    shown = " ".join(map(str, latest))
    yield "- first shot, at latest", shown, f"turn {CONTACT_BY}", max(latest) <= CONTACT_BY
    endings = Counter(war.ending for war in wars).most_common()
    yield "- endings", ", ".join(f"{title} {count}" for title, count in endings), "", True
    fallen, promoted = mean(war.fallen for war in wars), mean(war.promoted for war in wars)
    yield "- platoons fallen; left with a rank", f"{fallen:.0f}; {promoted:.1f}", "", True


def recovery_rows(run: Run) -> Iterator[Row]:
    wars = run.each(partial(wage, run.effort, DEFAULT_LEVEL, FORCED_DEFEATS), run.seeds)
    wins = [score > 0 for war in wars for score in war.scores[FORCED_DEFEATS:]]
    yield "battles won after three forced defeats", share(wins), "a third", mean(wins) >= 1 / 3


def time_rows(run: Run) -> Iterator[Row]:
    games = list(run.each(timed, run.seeds))
    for level, limit in SECONDS.items():
        turns = [seconds for game in games for seconds in game[level]]
        slow = quantiles(turns, n=20)[-1]
        figure = f"{slow:.2f} s, of {len(turns)} turns"
        yield f"a `{level}`'s turn at p95, every option on", figure, f"{limit} s", slow <= limit


ROWS: dict[str, Callable[[Run], Iterator[Row]]] = {
    "passive": passive_rows,
    "blind": blind_rows,
    **{enemy: partial(auto_rows, enemy) for enemy in WINNING_ENDS},
    "recovery": recovery_rows,
    "time": time_rows,
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--games", default=40, type=click.IntRange(1), help="To a row, or to a mission.")
@click.option("--seed", default=150_000, help="Of the first game. Tune on others.")
@click.option("--effort", default=1.0, help="Of every bot, but in the row of times.")
@click.option("--jobs", default=os.cpu_count() or 1)
def main(names: tuple[str, ...], games: int, seed: int, effort: float, jobs: int) -> None:
    print("| | measured | target |\n|---|---|---|", flush=True)
    missed = False
    with ProcessPoolExecutor(jobs) as pool:
        run = Run(range(seed, seed + games), effort, pool.map)
        for name in names or ROWS:
            for what, figure, target, holds in ROWS[name](run):
                verdict = f"{target}: {'holds' if holds else 'MISSED'}" if target else ""
                print(f"| {what} | {figure} | {verdict} |", flush=True)
                missed |= not holds
    sys.exit(missed)


if __name__ == "__main__":
    main()
