"""What holds for every opponent in every battle."""

import cProfile
import pstats
from random import Random

import pytest

from instantwar.core.bots import LEVELS, Budget, Cancelled
from instantwar.core.hexes import distance
from instantwar.games.tank import GAME
from instantwar.games.tank.bots.arms import arms_of
from tests.games.tank.battles import Battle, unit
from tests.games.tank.players import BATTLES, Shipped, fight, odd_ground, plan_of, play_half
from tests.helpers import rules_of

THINKERS = ["recruit", "veteran", "general"]


@pytest.mark.parametrize("name", BATTLES)
def test_every_turn_of_every_battle_ends(name):
    battle = Shipped(name)
    fight(battle, ("general", "veteran"), seed=1)
    assert battle.status.outcome


@pytest.mark.slow
@pytest.mark.parametrize("name", BATTLES)
@pytest.mark.parametrize("seed", range(8))
def test_every_turn_ends_whoever_plays_and_whatever_the_dice(name, seed):
    battle = Shipped(name)
    fight(battle, (LEVELS[seed % 4], LEVELS[(seed + 1 + seed // 4) % 4]), seed)
    assert battle.status.outcome


AWKWARD = {
    "boxed in": (["T0101", "T0201", "T0102", "t0505"], "..~../.~~../~~~../...../....."),
    "no bridge": (["T0101", "A0102", "I0202", "t0901", "i0902"], "...~~~.../...~~~..."),
    "no room": (["T0101", "t0201"], ".."),
    "split by the edge": (["M0101", "m0501"], ".___."),
    "unarmed": ([unit("T0101", attack=0), unit("t0501", attack=0, move=0)], "....."),
    "out of its class": (["I0101", unit("t0501", defence=999, range=20, move=99)], "....."),
}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_positions_end(level, case):
    units, terrain = AWKWARD[case]
    battle = Battle(*units, terrain=terrain, turns=4)
    fight(battle, (level, level), seed=2)
    assert battle.status.outcome


@pytest.mark.parametrize("seed", range(12))
def test_every_plan_is_legal_among_odd_kinds_on_odd_ground(seed):
    rng = Random(seed)
    terrain, altitude, dry = odd_ground(rng, 8, 7)
    units = [
        unit(rng.choice("tami" if n % 2 else "TAMI") + cell, dispersed=rng.random() < 0.3)
        | rng.choice([{}, {"move": rng.randrange(12)}, {"range": rng.randrange(1, 6)}])
        for n, cell in enumerate(rng.sample(dry, 12))
    ]
    kinds = {"truck": {"costs": {"road": 0, "town": 0, "field": 0}}}
    battle = Battle(*units, terrain=terrain, altitude=altitude, turns=3, kinds=kinds)
    fight(battle, rng.sample(THINKERS, 2), seed)
    assert battle.status.outcome


@pytest.mark.parametrize("level", ["veteran", "general"])
def test_an_army_too_large_for_one_sector_uses_all_its_guns(level):
    columns = [f"{column:02}" for column in range(1, 80, 2)]
    units = [code for c in columns for code in (f"T{c}01", unit(f"i{c}03", attack=0))]
    battle = Battle(*units, terrain="/".join(["." * 80] * 3))
    play_half(battle, level, effort=0.05)
    assert battle.status.score >= 36


@pytest.mark.parametrize("level", ["veteran", "general"])
@pytest.mark.parametrize("factors", [{"range": 20}, {"range": 20, "move": 99}])
def test_long_guns_and_long_strides_add_little_work_to_a_decision(level, factors):
    def calls(**factors):
        codes = [code for row in range(1, 32) for code in (f"T18{row:02}", f"t22{row:02}")]
        units = (unit(code, **factors) for code in codes)
        battle = Battle(*units, terrain="/".join(["." * 40] * 31))
        with cProfile.Profile() as profile:
            plan_of(battle, level)
        return pstats.Stats(profile).total_calls

    assert calls(**factors) < 3 * calls()


def test_a_seed_gives_one_game_whatever_was_thought_before():
    warm = Shipped("sc2")
    start = warm.state
    fight(warm, ("veteran", "general"), seed=5, halves=6)
    warm.state = start
    players = "general", "veteran"
    assert fight(warm, players, seed=3, halves=6) == fight(Shipped("sc2"), players, 3, 6)


@pytest.mark.parametrize("level", THINKERS)
def test_thinking_shows_progress_and_can_be_cancelled(level):
    battle, budget = Shipped("sc4"), Budget()
    plan_of(battle, level, budget=budget)
    assert budget.spent > 0
    with pytest.raises(Cancelled):
        plan_of(battle, level, budget=Budget(cancelled=lambda: True))


def test_less_effort_means_fewer_nodes():
    battle, little, much = Shipped("sc4"), Budget(0.1), Budget(1.0)
    for budget in little, much:
        plan_of(battle, "general", budget=budget)
    assert little.spent < much.spent / 2


def test_remembered_reach_and_fire_agree_with_the_rules():
    rules, rng = rules_of("sc5"), Random(4)
    ground, arms = rules.ground, arms_of(rules)
    for number, each in enumerate(rules.units):
        for _ in range(3):
            occupied = frozenset(rng.sample(ground.within(each.start, 3), 5))
            reach = arms[number].movement.reach(each.start, occupied)
            posts = {each.start, *rules.steps[number].reach(each.start, each.kind.move, occupied)}
            assert set(reach.costs) == posts
            lines = [
                (post, cell)
                for post in posts
                for cell in (post, *ground.within(post, 3))
                if distance(post, cell) <= each.kind.range
            ]
            assert reach.zone == arms[0].masks.of(cell for _, cell in lines)
            below = {cell for post, cell in lines if ground.altitude[post] > ground.altitude[cell]}
            assert reach.overlooked == arms[0].masks.of(below)


def test_no_level_is_anothers_alias():
    assert len({GAME.bots[level] for level in LEVELS}) == len(LEVELS)
