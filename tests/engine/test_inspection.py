"""What `instantwar check` warns of."""

import pytest

from instantwar.engine.inspection import inspect
from instantwar.games.tank import GAME
from instantwar.system.paths import Paths
from tests.games.tank.battles import document, read, unit
from tests.helpers import scenario_of


def warnings(folder, *units, **keys):
    scenario = scenario_of(document(*units, game="tank", title="Trial", **keys))
    return list(inspect(scenario, Paths.find(folder)))


def test_next_must_name_a_scenario(tmp_path):
    assert warnings(tmp_path, "T0101", "t0909", turns=1, next="sc2") == []
    (found,) = warnings(tmp_path, "T0101", "t0909", turns=1, next="nosuch")
    assert found.startswith('next: There is no scenario "nosuch"')


def test_a_quick_match_finds_a_battle_one_sided(tmp_path):
    gun = unit("T0101", attack=99, defence=99, range=20)
    (found,) = warnings(tmp_path, gun, "t0909", "a0908", turns=4)
    assert "one-sided" in found
    assert "Commons won all" in found


# In open fields a tank goes 3 hexes a turn, so the 6 from 0101 to 0107 take it 2.
@pytest.mark.parametrize(
    ("taker", "holder", "least"),
    [
        (unit("T0101"), "liberation", 2),
        (unit("T0101", arrives=2), "liberation", 3),
        (unit("T0101", move=0), "liberation", 6),  # T9
        (unit("t0101"), "commons", 3),  # it must outlast a reply
    ],
)
def test_an_objective_must_be_within_reach_in_time(taker, holder, least):
    def review(turns):
        objectives = [{"at": "0107", "name": "Mill", "holder": holder}]
        other = unit("T0909") | {"side": holder}
        return GAME.review(read(document(taker, other, objectives=objectives, turns=turns)))

    assert review(least) == []
    (found,) = review(least - 1)
    assert found.startswith(f"objectives[1]: No {taker['side'].title()} unit can reach Mill (0107)")


def test_an_exit_must_be_within_reach_of_a_unit_that_may_use_it():
    def review(**keys):
        exits = [{"side": "commons", "at": "0107", **keys}]
        return GAME.review(read(document("T0101", "I0102", "t0909", exits=exits, turns=2)))

    assert review() == []
    assert review(kind="infantry")[0].startswith("exits[1]: No Commons infantry can reach")
