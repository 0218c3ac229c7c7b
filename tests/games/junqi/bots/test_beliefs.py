"""What the opponents make of hidden pieces: by where they began, and by what they have done."""

from random import Random

import pytest

from instantwar.games.junqi.bots.beliefs import believe
from instantwar.games.junqi.bots.tells import likelihoods, tells
from instantwar.games.junqi.pieces import ARMY, BLUE, BOMB, ENGINEER, FLAG, KIND, MINE, RED
from tests.games.junqi.positions import POINTS, new_game, position, random_options, wander, written

ARMIES = """
cp fl mj lt cp
mi mi mi en cp
co .. lt .. bg
bm lt .. fm mg
gn .. bm .. en
en bg co mg mj
GN EN EN EN LT
FM .. CO .. CP
MG MG .. MJ LT
BM .. CO .. MJ
BG BM MI MI MI
BG FL CP LT CP
"""


def chance(game, start, kind, shrewd=False, colour=RED):
    view = game.view(("blue", "red")[colour])
    return believe(view, colour, game.rules, shrewd)[POINTS.index(start)][kind]


def test_it_expects_what_people_put_on_a_point():
    """Of 11,125 people, 10 had an engineer on a6, and 4,080 had one on d6."""
    game = written(ARMIES)
    assert chance(game, "d6", ENGINEER) > 4 * chance(game, "a6", ENGINEER)
    assert chance(game, "b7", ENGINEER, colour=BLUE) == pytest.approx(chance(game, "d6", ENGINEER))


def test_a_piece_that_leaves_a_door_makes_the_other_headquarters_the_likelier():
    game = written(ARMIES)
    assert 0.4 < chance(game, "b1", FLAG) < 0.6
    game.do("b2 b3, b7 b8")
    assert chance(game, "b1", FLAG) < 0.4
    assert chance(game, "d2", MINE) > chance(written(ARMIES), "d2", MINE)


@pytest.mark.parametrize("seed", range(3))
def test_it_never_rules_out_the_truth_and_keeps_count_of_the_army(seed):
    game = new_game("dark", seed, **random_options("dark", Random(seed)))
    for _ in range(2):
        for action in game.plan("random", seed).actions:
            game.apply(action)
    for now in wander(game, 150, seed):
        if now.state.plies % 10 == 0:
            believed = believe(now.view("red"), BLUE, now.rules, shrewd=True)
            assert all(believed[piece][KIND[now.state.pieces[piece]]] > 0 for piece in believed)
            totals = [sum(column) for column in zip(*believed.values(), strict=True)]
            assert totals == pytest.approx([kind.number for kind in ARMY], abs=0.35)


def test_the_general_reads_a_piece_that_holds_back():
    """Beside a piece that has won a fight, a bomb would have struck."""
    game = position("GN a5, mj a6, cp b5, cp e9", "dark").do("a5 a6, e9 e8")
    plain, shrewd = (chance(game, "b5", BOMB, flag, BLUE) for flag in (False, True))
    assert shrewd < plain * 2 / 3


def test_the_general_takes_what_fell_with_a_victor_for_a_bomb():
    game = position("MG a5, mj a6, bm b5, cp e9", "dark").do("a5 a6, b5 a6")
    assert (POINTS.index("b5"), "avenges_on_a_senior") in tells(game.view(), BLUE)
    assert chance(game, "b5", BOMB, True, BLUE) > 0.8 > chance(game, "b5", BOMB, False, BLUE)


def test_no_tell_is_taken_for_proof():
    assert all(0.05 < figure < 20 for row in likelihoods().values() for figure in row)
