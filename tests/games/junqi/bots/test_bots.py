"""The opponents: what each must see, and that they stay within the rules."""

from random import Random

import pytest

from instantwar.core.bots import Budget, Cancelled
from instantwar.games.junqi import GAME
from tests.games.junqi.positions import POINTS, new_game, position, random_options

THINKERS = ["recruit", "veteran", "general"]


def choice(game, level):
    return " ".join(game.plan(level, effort=0.1).actions[0][1:])


def play_out(game, *levels):
    players = dict(zip((seat.id for seat in game.rules.seats), levels, strict=True))
    while not game.status.outcome:
        plan = game.plan(players[game.status.seat], game.state.plies, effort=0.01)
        assert plan.reason.endswith(".")
        for action in plan.actions:
            game.apply(action)
    return game.status.outcome.winner


@pytest.mark.parametrize("level", THINKERS)
def test_it_takes_the_flag_before_anything_else(level):
    assert choice(position("LT b11, FM a6, gn a7"), level) == "b11 b12"


@pytest.mark.parametrize("mode", ["open", "dark"])
@pytest.mark.parametrize("level", THINKERS[1:])
def test_it_defends_the_flag_at_any_price(level, mode):
    game = position("BM b3, FM a9, gn a10, lt a2", mode, "blue").do("a2 b2")
    assert choice(game, level) == "b3 b2"


@pytest.mark.parametrize("level", THINKERS)
def test_it_keeps_a_bomb_for_a_high_rank(level):
    others = "BM c4, CO a2, lt c5, mi a12, mi b11, mi c12, MI a1, MI b2, MI c1"
    assert choice(position(f"{others}, fm c10"), level) != "c4 c5"
    assert choice(position(f"{others}, fm c3"), level) == "c4 c3"


@pytest.mark.parametrize("level", THINKERS)
def test_it_sends_an_engineer_at_a_mine(level):
    assert choice(position("EN c6, GN a8, mi b11, mi a12, mi c12"), level) == "c6 b11"


@pytest.mark.parametrize("level", THINKERS[1:])
def test_it_sees_a_recapture(level):
    assert choice(position("GN a6, mj a7, fm b8"), level) != "a6 a7"


@pytest.mark.parametrize("level", THINKERS)
def test_it_bombs_a_piece_that_has_proved_itself(level):
    game = position("GN c5, BM c4, fm c6", "dark", "blue").do("c6 c5")
    assert choice(game, level) == "c4 c5"


@pytest.mark.parametrize("level", THINKERS)
def test_it_takes_a_camp_in_flip_mode(level):
    assert choice(position("CO c5, ?fm a9, ?LT a10, ?cp e9", "flip"), level) in (
        "c5 b5",
        "c5 d5",
        "c5 c4",
    )


def test_a_hint_mends_a_poor_setup():
    game = new_game()
    spare = next(point for point in ("b1", "d1") if game.at(point) != "FL")
    assert game.at(spare) == "LT"
    plan = game.do(f"swap fm {spare}").plan("staff")
    assert "Field Marshal could never move" in plan.reason
    assert game.apply(plan.actions[0]).at(spare) in ("LT", "CP")


def test_its_advice_on_any_setup_comes_to_an_end():
    for seed in range(60):
        game = new_game(seed=seed)
        for action in game.plan("random", seed).actions[:-1]:
            game.apply(action)
        for _ in range(3):
            if game.status.seat == "red":
                game.apply(game.plan("staff").actions[0])
        assert game.status.seat == "blue"


@pytest.mark.parametrize("mode", ["dark", "open", "flip"])
def test_the_veteran_beats_chance(mode):
    game = new_game(mode)
    assert play_out(game, "random", "veteran") == game.rules.seats[1].id


@pytest.mark.parametrize("mode", ["dark", "open", "flip"])
@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 40), marks=pytest.mark.slow)])
def test_every_player_keeps_the_rules_under_random_options(mode, seeds):
    for seed in seeds:
        game = new_game(mode, seed, **random_options(mode, Random(seed)))
        play_out(game, "general", ("recruit", "rush_left")[seed % 2])
        game.rules.check(game.state)


@pytest.mark.parametrize(("level", "column"), [("rush_left", "a"), ("rush_right", "e")])
def test_the_rush_goes_down_one_railway_with_the_marshal_first(level, column):
    game = new_game()
    for action in game.plan(level).actions:
        game.apply(action)
    assert [game.at(p) for p in POINTS[5:30] if p[0] == column] == ["BM", "MG", "MG", "GN", "FM"]
    assert choice(game.do("next"), level) == f"{column}6 {column}7"


def test_thinking_stops_when_it_is_cancelled():
    game = new_game().do("next, next")
    with pytest.raises(Cancelled):
        GAME.bots["general"](game.rules).plan(
            game.view(), "red", Random(0), Budget(1, lambda: True)
        )


@pytest.mark.parametrize("level", THINKERS)
def test_it_does_not_repeat_a_position_into_a_draw_when_it_is_ahead(level):
    game = position("FM c3, GN d1, MG a2, cp c10", to_act="blue")
    game.do("c10 c9, c3 c4, c9 c10, c4 c3, c10 c9, c3 c4, c9 c10")
    assert choice(game, level) != "c4 c3"


def test_a_bot_takes_its_weights_as_an_argument():
    game = position("BM c4, mg c5, fm c10")
    thrifty = GAME.bots["veteran"](game.rules, weights={"bomb": 1.0})
    assert choice(game, "veteran") == "c4 c5"
    assert thrifty.plan(game.view(), "red", Random(0), Budget(0.1)).actions[0][0] == "move"
