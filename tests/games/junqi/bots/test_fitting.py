"""What makes the general's numbers: `make tune GAME=junqi` and `make tune GAME=junqi-tells`."""

import tomllib

import pytest

from instantwar.games.junqi.bots.tells import likelihoods
from instantwar.games.junqi.bots.weights import weights_of
from instantwar.games.junqi.pieces import BOMB, KINDS, MINE
from tools.junqi_tells import FILE, as_toml, refitted
from tools.tune import read_tuning


def test_the_tuning_shifts_only_weights_that_exist():
    tuning = read_tuning("junqi")
    assert weights_of(tuning.level, tuning.shifts).sapper == tuning.shifts["sapper"]
    assert set(tuning.signed) <= set(tuning.shifts)


def test_a_tell_comes_to_favour_the_kind_that_shows_it():
    even = tuple(0.5 * (kind in (BOMB, MINE)) for kind in KINDS)
    seen = [("idles", truth, even) for truth in (MINE, MINE, MINE, BOMB) * 50]
    flat = [1.0 for _ in KINDS]
    table = refitted({"idles": flat, "raids": flat}, seen, 0.5)
    assert table["idles"][MINE] / table["idles"][BOMB] == pytest.approx(3, rel=0.2)
    assert table["raids"] == flat


def test_the_table_of_tells_is_written_as_it_is_shipped():
    assert as_toml(likelihoods()) == FILE.read_text()
    assert tomllib.loads(as_toml({"idles": [0.504, 2]})) == {"idles": [0.5, 2.0]}
