"""The opponents set up with people's variety. The expected figures are from people's set-ups."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from instantwar.games.junqi.board import NAMES, mirror
from instantwar.games.junqi.bots.deployment import draw_setup
from instantwar.games.junqi.bots.weights import weights_of
from instantwar.games.junqi.pieces import BRIGADIER, FLAG, MARSHAL, MINE
from instantwar.games.junqi.rules.setups import HOME, is_legal, setup_of
from tests.games.junqi.positions import new_game

LEVELS = pytest.mark.parametrize("level", ["veteran", "general"])
SAMPLE = 500
NEAR = 0.07  # three standard errors of a share in that sample


@cache
def armies(level):
    """By the name of the point, with the flag mirrored to b1."""
    rng, weights, found = Random(0), weights_of(level), []
    for _ in range(SAMPLE):
        setup = draw_setup(weights, rng)
        assert is_legal(setup)
        left = setup[HOME.index(NAMES.index("b1"))] == FLAG
        points = (NAMES[point if left else mirror(point)] for point in HOME)
        found.append(dict(zip(points, setup, strict=True)))
    return found


def mean(level, measure):
    return sum(map(measure, armies(level))) / SAMPLE


@LEVELS
def test_mines_lie_where_people_lay_them(level):
    people = {"b2": 0.45, "a1": 0.65, "a2": 0.27, "d1": 0.29, "e1": 0.14}
    ours = {at: mean(level, lambda army, at=at: army[at] == MINE) for at in people}
    assert ours == pytest.approx(people, abs=NEAR)


@LEVELS
def test_it_has_many_minefields(level):
    fields = {frozenset(at for at in army if army[at] == MINE) for army in armies(level)}
    assert len(fields) > 50


@LEVELS
def test_the_field_marshal_leads_a_wing_as_often_as_with_people(level):
    leads = mean(level, lambda army: MARSHAL in (army["a6"], army["e6"]))
    assert leads == pytest.approx(0.33, abs=NEAR)


@LEVELS
def test_as_many_high_ranks_stay_at_the_back_as_with_people(level):
    def seniors(army):
        return sum(BRIGADIER <= kind <= MARSHAL for at, kind in army.items() if at[1] in "12")

    assert mean(level, seniors) == pytest.approx(1.32, abs=0.15)


@LEVELS
def test_no_piece_in_front_can_be_guessed_more_often_than_a_person_s(level):
    """The best guess of a person's is an engineer on d6, which is right 40% of the time."""
    seen = Counter(each for army in armies(level) for each in army.items() if each[0][1] > "2")
    assert max(seen.values()) / SAMPLE < 0.4 + NEAR


@pytest.mark.parametrize("level", ["recruit", "veteran", "general"])
def test_an_opponent_does_not_keep_the_army_that_it_was_dealt(level):
    game = new_game().do("next")
    dealt = setup_of(game.state, 1)
    for action in game.plan(level).actions:
        game.apply(action)
    assert not game.state.setups_due
    assert setup_of(game.state, 1) != dealt
