from random import Random

import pytest

from instantwar.core.bots import Budget, Cancelled
from instantwar.engine.match import computer_game, play_out
from instantwar.games.hq import GAME
from instantwar.games.hq.rules import chances
from tests.games.hq.positions import CRAMPED, Play, on_map
from tests.helpers import scenario_of

levels = pytest.mark.parametrize("level", ["recruit", "veteran", "general"])


def think(play, level, seed=0):
    view = play.rules.observe(play.state, play.state.to_act)
    plan = GAME.bots[level](play.rules).plan(view, view.to_act, Random(seed), Budget(0.2))
    assert plan.reason.endswith(".") and len(plan.reason) <= 78
    return plan


def follow(play, level, seed=0):
    for action in think(play, level, seed).actions:
        play.do(" ".join(action))
    return play


@levels
def test_h13_it_marches_to_a_sure_win_rather_than_shoot(level):
    play = Play("TKf11 ine11 ina1")
    assert think(play, level).actions == (("march",),)
    assert follow(play.do("march", 5, 6), level).status.outcome.winner == "south"


@levels
def test_h13_it_shoots_the_guard_and_steps_in(level):
    play = Play("TKf12 inf13 ine14 ing14 ine12")
    assert think(play, level).reason == "An assault wins the game 83% of the time."
    assert follow(play.do("assault", 2, 1), level).status.outcome.winner == "south"


@levels
def test_h6_it_assaults_when_a_kill_is_likely_and_marches_when_there_is_none(level):
    assert think(Play("TKf4 inf7 ina14"), level).actions == (("assault",),)
    assert think(Play("TKf4 arf7 ina14"), level).actions == (("march",),)


@levels
def test_it_guards_its_headquarters_against_the_next_march(level):
    play = Play("HQe1 TKc2 TKg2 TKh2 ine4 ina14")
    assert chances.capture_chance(play.rules.board, play.state.pieces, "north") == 1
    follow(play.do("march", 5, 6), level)
    assert chances.capture_chance(play.rules.board, play.state.pieces, "north") == 0


@levels
def test_it_shoots_the_runner_before_any_other(level):
    play = follow(Play("TKd3 inf3 tkd4 ina14").do("assault", 1, 2), level)
    assert "f3" not in play.state.squares()


@pytest.mark.parametrize("level", ["veteran", "general"])
def test_h11_it_keeps_from_its_hunter_and_closes_on_its_prey(level):
    hunted = follow(Play("INf6 tkf11").do("march", 5, 6), level)
    assert chances.any_shot(hunted.rules.board, hunted.state.pieces, "north") == 0
    hunting = follow(Play("TKf4 inf11").do("march", 5, 6), level)
    assert chances.any_shot(hunting.rules.board, hunting.state.pieces, "south") > 0.5


@levels
def test_it_carries_on_a_turn_that_the_player_began(level):
    play = Play("TKa1 TKb1 INc1 tka14").do("march", 5, 6).do("move a1 a4").do("move b1 b3")
    assert follow(play, level).status.seat == "north"


def test_set_ups_are_varied_and_shut_every_door():
    seen = set()
    for seed in range(20):
        state = follow(play := Play("hq"), "veteran", seed).state
        seen.add(frozenset(state.pieces))
        doors = play.rules.board.neighbours[state.headquarters("south").at]
        assert all(d in state.squares() or play.rules.board.terrain[d] != "open" for d in doors)
    assert len(seen) == 20


def test_a_set_up_that_was_begun_is_finished():
    play = follow(Play("hq").do("place tank e1").do("place tank g1"), "veteran")
    assert play.state.headquarters("south").at == "f1"
    assert play.status.seat == "north"


def test_the_general_can_be_cancelled():
    play = Play("TKa1 tka14").do("march", 5, 6)
    with pytest.raises(Cancelled):
        GAME.bots["general"](play.rules).plan(
            play.state, "south", Random(0), Budget(1, lambda: True)
        )


@pytest.mark.parametrize("level", ["recruit", "veteran", "general", "rush", "ring"])
@pytest.mark.parametrize("source", ["hq", on_map(CRAMPED)], ids=["standard", "cramped"])
def test_every_plan_is_legal_to_the_end_of_a_game(level, source):
    game = computer_game(scenario_of(source), {"south": level, "north": "recruit"}, 1)
    play_out(game, 0.05)
    assert game.status.outcome
