"""A gamble elsewhere is never a way out of defending the flag."""

import pytest

from tests.games.junqi.positions import position, written

OPENING = """
cp fl mj lt cp
mi mi mi en cp
co .. lt .. bg
bm lt .. fm mg
gn .. bm .. en
en bg co mg mj
FM EN EN EN LT
GN .. CO .. CP
MG MG .. MJ LT
BM .. CO .. MJ
BG BM MI MI MI
BG FL CP LT CP
"""
RAID = "a6 a7, a8 a7, a7 a9, a10 a5, b6 a11, b9 b10, a11 b11"


def answers(game, level):
    plans = (game.plan(level, seed, effort) for seed, effort in enumerate((0.01, 0.1, 1)))
    return {" ".join(plan.actions[0][1:]) for plan in plans}


@pytest.mark.parametrize("level", ["veteran", "general"])
def test_it_takes_an_engineer_beside_its_flag(level):
    game = written(OPENING).do(RAID)
    assert answers(game, level) == {"b10 b11"}


@pytest.mark.parametrize("level", ["veteran", "general"])
@pytest.mark.parametrize(
    ("pieces", "raid", "defence"),
    [
        # A second raider follows the first, so that even the defence looks lost.
        ("BM b3, MG e6, co a2, gn a5, lt e7", "a2 b2", "b3 b2"),
        ("FM b3, MG e6, co a2, gn e2, mg c2, lt e7", "a2 b2", "b3 b2"),
        # The defence is itself a gamble, and a poor one.
        ("CP b3, MG e6, lt a2, gn a5, mj e7", "a2 b2", "b3 b2"),
        # Two gambles to choose from.
        ("BM a2, GN a6, CO c6, gn c2, mg c3, lt d2, mj a7, cp c7", "c2 b2", "a2 b2"),
    ],
)
def test_it_strikes_at_the_raider_even_if_another_follows(level, pieces, raid, defence):
    assert answers(position(pieces, "dark", "blue").do(raid), level) == {defence}
