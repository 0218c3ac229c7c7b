"""What makes the general's network: `make tune GAME=world-network`."""

from importlib.resources import files

import numpy as np
import pytest

from instantwar.games.world.bots import valuation
from instantwar.games.world.bots.valuation import network
from instantwar.games.world.bots.valuation.network import Inputs, Layer
from tools import world_network
from tools.world_network import blank, each, errors, gradient, log_odds, play, record_of, train


def toy_network():
    rng = np.random.default_rng(0)
    return {"overview": Layer(rng.normal(size=(2, 4)), *map(np.zeros, [(1, 4), (4, 1), (2, 1)]))}


def toy_turn(lead):
    return {"overview": Inputs(np.array([[1.0, lead]]), np.array([0]), np.ones((1, 1)))}


def walk(_, number):
    """A fair walk from 0 to 3 either way, which is won from 2 five times in six."""
    rng, leads = np.random.default_rng(number), [0]
    while abs(leads[-1]) < 3:
        leads.append(leads[-1] + rng.choice([-1, 1]))
    return record_of(list(map(toy_turn, leads[:-1])), float(leads[-1] > 0))


def stops_at_game_40(weights, number):
    if number == 40:
        raise InterruptedError
    return walk(weights, number)


def never_starts_again(weights, number):
    assert number >= 32
    return walk(weights, number)


def test_an_error_is_what_followed_with_each_later_turn_counting_less():
    assert errors(np.array([0.5, 0.6, 0.9]), 1.0) == pytest.approx([0.404, 0.38, 0.1])
    assert errors(np.array([0.5, 0.6, 0.9]), None) == pytest.approx([0.34, 0.3, 0])


def test_it_learns_the_chances_of_a_random_walk(tmp_path, monkeypatch):
    monkeypatch.setattr(world_network, "RATES", Layer(0.003, 0.003, 0.003, 0.003))
    monkeypatch.setattr(world_network, "AVERAGING", 0.01)
    learnt = train(toy_network(), 320, tmp_path, 1, walk)
    odds = log_odds(learnt, record_of(list(map(toy_turn, (-2, 0, 2))), None))
    assert 1 / (1 + np.exp(-odds)) == pytest.approx([1 / 6, 1 / 2, 5 / 6], abs=0.08)


def test_a_run_that_is_stopped_goes_on_to_the_same_network_on_any_number_of_cores(tmp_path):
    with pytest.raises(InterruptedError):
        train(toy_network(), 48, tmp_path / "run", 1, stops_at_game_40)
    resumed = train(toy_network(), 48, tmp_path / "run", 2, never_starts_again)
    whole = train(toy_network(), 48, tmp_path / "whole", 1, walk)
    assert np.array_equal(resumed["overview"].output, whole["overview"].output)
    assert whole["overview"].output.any()


def test_the_gradient_of_a_real_game_is_its_slope():
    shipped, record = network.shipped(), play(blank(), 2, last_round=1)
    rng, weights = np.random.default_rng(1), np.arange(1.0, 7.0)
    nudge = each(lambda matrix: rng.normal(size=matrix.shape) * 1e-8, shipped)
    change = log_odds(each(np.add, shipped, nudge), record) - log_odds(shipped, record)
    parts = each(np.multiply, gradient(shipped, record, weights), nudge).values()
    assert sum(part.sum() for layer in parts for part in layer) == pytest.approx(
        change @ weights, rel=1e-3
    )


def test_the_network_is_written_as_it_is_shipped():
    assert (
        network.encoded(network.shipped()) == files(valuation).joinpath(network.FILE).read_bytes()
    )
