"""The tuner of the opponents' weights."""

import tomllib

import click
import pytest
from msgspec.structs import replace

from tools.tune import ROOT, Opponent, fit, margin, read_tuning

TANK = read_tuning("tank")
TOY = replace(TANK, shifts={"x": 0.5, "y": 0.5, "z": 0.5}, signed=["y"], trials=160, rate=0.1)
START = {"x": 0.0, "y": 0.0, "z": 1.0}


def bowl(tuning, weights, trial):
    """Best at x = 2, y = -1 and z = -3."""
    return -((weights["x"] - 2) ** 2) - (weights["y"] + 1) ** 2 - (weights["z"] + 3) ** 2 / 10


def stops_at_trial_40(tuning, weights, trial):
    if trial == 40:
        raise InterruptedError
    return bowl(tuning, weights, trial)


def never_starts_again(tuning, weights, trial):
    assert trial >= 32
    return bowl(tuning, weights, trial)


def test_it_finds_the_best_weights_and_keeps_the_unsigned_from_falling_below_zero(tmp_path):
    found = fit(TOY, START, tmp_path / "run", 1, bowl)
    assert found == pytest.approx({"x": 2, "y": -1, "z": 0}, abs=0.15)


def test_a_run_that_is_stopped_goes_on_to_the_same_weights_on_any_number_of_cores(tmp_path):
    with pytest.raises(InterruptedError):
        fit(TOY, START, tmp_path / "run", 1, stops_at_trial_40)
    resumed = fit(TOY, START, tmp_path / "run", 2, never_starts_again)
    assert resumed == fit(TOY, START, tmp_path / "whole", 1, bowl)


def test_it_will_not_go_on_from_a_run_with_other_settings(tmp_path):
    fit(replace(TOY, trials=1), START, tmp_path / "run", 1, bowl)
    with pytest.raises(click.ClickException, match="another run"):
        fit(TOY, START, tmp_path / "run", 1, bowl)


def test_a_margin_is_from_the_tuned_side_and_depends_on_the_weights():
    tuning = replace(TANK, scenarios=["mission1"], pool=[Opponent("idle")])
    seeing = [margin(tuning, {}, trial) for trial in range(4)]
    assert min(seeing) > 0
    assert [margin(tuning, {"mission": 0.0}, trial) for trial in range(4)] != seeing


@pytest.mark.parametrize("game", ["tank", "world", "world-veteran"])
def test_a_tuning_names_only_weights_that_exist(game):
    plan = read_tuning(game)
    weights = tomllib.loads((ROOT / plan.file).read_text())[plan.level]
    named = {*plan.shifts, *plan.signed, *(name for each in plan.pool for name in each.weights)}
    assert named <= set(weights)
