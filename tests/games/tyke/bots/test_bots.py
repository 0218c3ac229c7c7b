from random import Random

import pytest

from instantwar.core.bots import Budget, Cancelled
from instantwar.engine.match import computer_game, play_out
from instantwar.games.tyke import GAME
from instantwar.games.tyke.rules.danger import dice_on
from tests.games.tyke.positions import CRAMPED, Play
from tests.helpers import scenario_of

levels = pytest.mark.parametrize("level", ["recruit", "veteran", "general"])


def think(play, level, seed=0):
    state = play.state
    plan = GAME.bots[level](play.rules).plan(state, state.to_act, Random(seed), Budget(0.1))
    assert plan.reason.endswith(".") and len(plan.reason) <= 78
    return plan


def take_turn(play, level, face=6, seed=0):
    """Play a turn in which every die shows `face`, and give its orders."""
    side, orders = play.state.to_act, []
    while play.status.seat == side:
        for action in think(play, level, seed).actions:
            dice = play.state.in_the_field()[action[1]].dice if action[0] == "attack" else 0
            orders.append(" ".join(action))
            if play.do(orders[-1], *[face] * dice).winner or dice:
                break
    return orders


@levels
def test_y16_it_takes_a_win_that_is_there(level):
    play = Play("A:1104 I2:0905 M:0805 i:0806 m3:1001")
    take_turn(play, level, face=1)
    assert play.winner == "west"


@levels
@pytest.mark.parametrize("straggler", ["a:0704", "a3:0704"])
def test_y16_it_never_shoots_the_last_straggler(level, straggler):
    play = Play(f"m:0105 {straggler} A3:0505 M3:0504")
    take_turn(play, level)
    assert play.winner is None


@levels
def test_y16_nor_does_it_spill_on_the_last_straggler(level):
    play = Play("m:0105 i:0704 a:0705 A3:0505").do("attack 0505 0704", 6, 6, 6)
    assert think(play, level).actions == (("next",),)


@levels
def test_y14_it_spills_its_hits(level):
    play = Play("i:0704 a2:0705 m:1109 A3:0505").do("attack 0505 0704", 6, 6, 6)
    assert think(play, level).actions == (("spill", "0705"),)


@levels
def test_y8_it_leaves_the_base_in_stacks(level):
    play = Play("A3:0105 I3:0105 M3:0105 a3:1105 i3:1105 m3:1105")
    take_turn(play, level)
    assert {stack.count for stack in play.state.in_the_field().values()} == {3}


@levels
def test_y13_it_breaks_the_wall_that_bars_its_way(level):
    play = Play("A3:0503 w:0703 w:0704 i:1105")
    take_turn(play, level)
    assert len(play.state.walls) < 2


@levels
def test_it_races_once_it_has_a_piece_in(level):
    play = Play("M:1105 I:0703 a3:1109 i:0708")
    for _ in range(3):
        take_turn(play, level, face=1)
        if not play.winner:
            play.do("next")
    assert play.winner == "west"


@pytest.mark.parametrize("level", ["veteran", "general"])
def test_y5_it_fires_and_falls_back_out_of_the_infantrys_reach(level):
    play = Play("M3:0305 i3:0303")
    assert "attack 0305 0303" in take_turn(play, level, face=1)
    (stack,) = play.state.army("west")
    assert not dice_on(play.rules.board, play.state, "east")[stack.at]


@pytest.mark.parametrize("level", ["veteran", "general"])
def test_y18_it_crosses_on_the_last_turn_to_win_the_tie_break(level):
    play = Play("I:0503 a:1109", "east", quiet_limit=1).do("next")
    take_turn(play, level)
    assert play.winner == "west"


def test_set_ups_are_varied():
    seen = set()
    for seed in range(12):
        play = Play("tyke")
        for _ in range(4):
            take_turn(play, "veteran", seed=seed)
        seen.add((play.state.bases["west"], *play.state.walls_of("west")))
    assert len(seen) >= 10 and len({base for base, *_ in seen}) >= 5


def test_the_general_can_be_cancelled():
    play = Play("M3:0305 i3:0803")
    with pytest.raises(Cancelled):
        GAME.bots["general"](play.rules).plan(
            play.state, "west", Random(0), Budget(1, lambda: True)
        )


@pytest.mark.parametrize("level", ["recruit", "veteran", "general", "rush", "wait"])
@pytest.mark.parametrize("source", ["tyke", CRAMPED], ids=["standard", "cramped"])
@pytest.mark.parametrize("splits", ["on", "off"])
def test_every_plan_is_legal_to_the_end_of_a_game(level, source, splits):
    scenario = scenario_of(source, split_stacks=splits, quiet_limit=10)
    game = computer_game(scenario, {"west": level, "east": "random"}, 1)
    play_out(game, 0.05)
    assert game.status.outcome
