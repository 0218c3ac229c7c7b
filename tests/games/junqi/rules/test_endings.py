"""The end of the game (J31, J36-J39), and random play under random options (J40)."""

from collections import Counter
from random import Random

import msgspec
import pytest

from instantwar.games.junqi.rules.repetition import repeating_moves
from instantwar.games.junqi.state import State
from tests.games.junqi.positions import new_game, position, random_options, wander

CHASE = "a6-a7, e7-e6, a7-a6, e6-e7, a6-a7, e7-e6, a7-a6, e6-e7"
SHUFFLE = "c3 c4, c10 c9, c4 c3, c9 c10, c3 c4, c10 c9, c4 c3, c9 c10"


def by_flag(mode):
    return position("CP b11, cp d12", mode, flag_taker="any").do("b11 b12")


def by_exhaustion(mode):
    return position("CP a10, cp a11, mi d12", mode, spares=False).do("a10 a11")


def by_army(mode):
    return position("CP a10, lt a11, cp d12", mode, spares=False, hq_lock="on").do("a10 a11")


def by_block(mode):
    return position("CP c6, lt a12, mi a11", mode, spares=False).do("c6 c5")


def by_repetition(mode):
    return position("CP c3, cp c10", mode).do(SHUFFLE)


def by_quiet(mode):
    game = position("CP c3, cp c10", mode, quiet_limit=20, repetition_draw="off")
    game.do(SHUFFLE).do(SHUFFLE).do("c3 c4, c10 c9, c4 c3")
    assert game.ending is None
    return game.do("c9 c10")


def by_length(mode):
    game = position("CP c3, cp c10", mode, max_plies=200, quiet_limit="off", repetition_draw="off")
    for _ in range(25):
        game.do(SHUFFLE)
    return game


@pytest.mark.parametrize("mode", ["dark", "open", "flip"])
@pytest.mark.parametrize(
    ("play", "winner", "reason"),
    [
        (by_flag, "red", "flag"),
        (by_exhaustion, "draw", "exhausted"),
        (by_army, "red", "army"),
        (by_block, "red", "blocked"),
        (by_repetition, "draw", "repetition"),
        (by_quiet, "draw", "quiet"),
        (by_length, "draw", "length"),
    ],
)
def test_j31_j36_each_ending_is_announced_and_shows_all(play, winner, reason, mode):
    game = play(mode)
    assert game.ending == (winner, reason)
    assert reason in game.status.outcome.reason
    assert game.status.seat is None
    assert game.view("red") == game.view("blue") == game.state
    game.rules.check(game.state)


def test_j36_is_asked_before_the_first_ply():
    assert position("CP a6, mi a11", spares=False).ending == ("red", "army")
    assert position("LT a1, MI a2, cp a7", spares=False).ending == ("blue", "blocked")


def test_j36c_a_side_that_walks_its_last_piece_into_a_headquarters_loses():
    assert position("CP d2, cp a7", spares=False).do("d2 d1").ending == ("blue", "army")


def test_j36a_comes_before_the_loss_of_the_last_piece():
    assert position("BM b11, cp a7", spares=False).do("b11 b12").ending == ("red", "flag")


def test_a_flag_may_stand_anywhere():
    assert position("FL c11, ?fl a2", "flip").do("e1 e2").ending is None


def test_j36_a_player_with_no_move_must_flip():
    game = position("?LT d1, cp a7", "flip", spares=False, hq_lock="on")
    assert (game.ending, game.legal()) == (None, [("flip", "d1")])
    assert game.do("flip d1").ending == ("blue", "army")


@pytest.mark.parametrize(("extra", "order"), [("LT a6, gn a7", "a6 a7"), ("?LT a6", "flip a6")])
def test_j36f_a_lost_fight_or_a_flip_resets_the_count(extra, order):
    options = {"quiet_limit": 20, "repetition_draw": "off", "losing_attacks": "on"}
    game = position(f"CP c3, cp c10, {extra}", "flip", **options)
    game.do(SHUFFLE).do(SHUFFLE).do(order).do("e12 e11").do(SHUFFLE).do(SHUFFLE)
    assert game.ending is None
    assert game.do("c3 c4, c10 c9, c4 c3").ending == ("draw", "quiet")


def test_j37_two_captains_that_change_places_make_a_new_position():
    game = position("CP c3, CP b3, cp c10")
    exchange = "c3 c4, c10 c9, b3 c3, c9 b10, c4 b3, b10 c10"
    assert game.do(exchange).do(exchange).ending is None
    assert game.do(exchange).do(exchange).ending == ("draw", "repetition")


def test_j38_j39_the_chaser_must_vary():
    game = position("GN a6, lt e7").do(CHASE)
    assert game.ending is None
    assert "J38" in game.why_not("a6-a7")
    assert "a8" in game.ends("a6")


def test_j39_without_the_ban_the_eighth_ply_draws():
    assert position("GN a6, lt e7", chase_ban="off").do(CHASE).ending == ("draw", "repetition")


def test_j38_a_piece_in_a_camp_is_not_chased():
    game = position("GN a4, lt c4").do("a4 b4, c4 b5, b4 a4, b5 c4, a4 b4, c4 b5, b4 a4, b5 c4")
    assert game.ending == ("draw", "repetition")


@pytest.mark.parametrize(("spares", "banned"), [(False, False), (True, True)])
def test_j38_a_chase_is_legal_when_there_is_nothing_else(spares, banned):
    # From a1 the Lieutenant can only go to a2, which is on the General's railway.
    game = position("LT a1, gn a9", spares=spares, repetition_draw="off")
    game.do("a1 a2, a9 a8, a2 a1, a8 a9, a1 a2, a9 a8, a2 a1, a8 a9")
    assert game.ends("a1") == (set() if banned else {"a2"})


def test_j39_agrees_with_a_plain_count_of_positions():
    repeats = 0
    for seed in range(6):
        game = position(
            "CP c3, LT b3, cp c10", repetition_draw="off", chase_ban="off", quiet_limit="off"
        )
        rng, seen = Random(seed), Counter([(game.state.board, 0)])
        for _ in range(100):
            near = [a for a in game.legal() if {a[1], a[2]} <= {"c3", "b3", "c4", "c10", "c9"}]
            action, expected = rng.choice(near), repeating_moves(game.state)
            game.apply(action)
            seen[game.state.board, game.state.player] += 1
            third = seen[game.state.board, game.state.player] >= 3
            assert (game.state.last in expected) == third
            repeats += third
    assert repeats > 100


@pytest.mark.parametrize("mode", ["dark", "open", "flip"])
@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 100), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_j40_random_play_ends_under_random_options(mode, seeds):
    for seed in seeds:
        game = new_game(mode, seed, **random_options(mode, Random(seed)))
        for _ in wander(game, 5001, seed):
            if game.state.plies % 7 == 0:
                game.rules.check(game.state)
                assert (
                    msgspec.json.decode(msgspec.json.encode(game.state), type=State) == game.state
                )
                assert game.rules.default(game.view()) in game.legal()
                assert list(game.rules.actions(game.state)) == game.legal()
        assert game.status.outcome
        game.rules.check(game.state)
