"""The general in whole battles: it attacks, it varies, and it punishes a player who sits."""

from itertools import groupby

import pytest

from instantwar.games.tank.rules.danger import threats
from tests.games.tank.players import Shipped, fight, play_half, shots

SEEDS = [pytest.param(seed, marks=[pytest.mark.slow] * (seed > 1)) for seed in range(1, 7)]


def longest_run(flags):
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["sc2", "sc6", "sc10"])
def test_it_attacks_in_good_time_and_keeps_on_against_a_player_who_only_ends_turns(name, seed):
    battle = Shipped(name)
    halves = fight(battle, ("idle", "general"), seed)[1::2]
    assert longest_run(not orders for orders in halves) <= 2
    assert any(map(shots, halves[:7]))
    assert battle.status.score <= -3


@pytest.mark.parametrize("seed", SEEDS)
def test_it_soon_gives_a_player_who_waits_something_to_answer(seed):
    battle, quiet = Shipped("sc8"), []
    for turn in range(8):
        fight(battle, ("sitter", "general"), 100 * seed + turn, halves=1)
        (orders,) = fight(battle, ("sitter", "general"), 100 * seed + 50 + turn, halves=1)
        under_fire = threats(battle.rules, battle.state, "liberation")
        pressed = any(
            p.at in under_fire for p in battle.state.pieces if battle.rules.side(p) == "commons"
        )
        quiet.append(not shots(orders) and not pressed)
    assert longest_run(quiet) <= 3


def test_it_beats_a_player_who_stays_put_and_fires():
    scores = []
    for seed in range(1, 11):
        battle = Shipped("sc1")
        fight(battle, ("sitter", "general"), seed)
        scores.append(battle.status.score)
    assert sum(score < 0 for score in scores) >= 8


@pytest.mark.parametrize("side", ["commons", "liberation"])
@pytest.mark.parametrize("name", ["sc1", "sc5", "sc8", "sc10"])
def test_its_opening_varies_with_the_seed(name, side):
    openings = set()
    for seed in range(6):
        battle = Shipped(name)
        if side == "liberation":
            battle.play("next")
        play_half(battle, "general", seed=seed, effort=0.05)
        openings.add(frozenset(piece.at for piece in battle.state.pieces))
    assert len(openings) >= 3
