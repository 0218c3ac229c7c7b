"""How the network reads a position."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from instantwar.games.world.bots.forecast import INDEX, NOBODY, with_more
from instantwar.games.world.bots.valuation import network
from instantwar.games.world.bots.valuation.reading import Reader
from instantwar.games.world.bots.valuation.snapshot import Forces, Snapshot, forces_of
from instantwar.games.world.bots.valuation.survey import Survey
from instantwar.games.world.units import LOSS_ORDER
from tests.games.world.sandbox import Sandbox


def snapshot_of(box):
    return Snapshot(box.war, box.state, ())


def wave(units, power, area, **more):
    box = Sandbox(units, **more)
    army = Survey(snapshot_of(box), forces_of(box.state)).waves[power].armies.get(area, NOBODY)
    return {kind: count for kind, count in zip(LOSS_ORDER, army, strict=True) if count}


def test_armour_blitzes_only_through_an_empty_territory():
    units = "eeu germany 2 infantry 3 armour"
    assert wave(units, "germany", "kar") == {"infantry": 2, "armour": 3}
    assert wave(units, "germany", "rus") == {"armour": 3}
    assert wave(f"{units}; kar ussr 1 infantry", "germany", "rus") == {}
    assert wave(f"{units}; kar ussr 1 aa_gun", "germany", "rus") == {}


def test_aircraft_count_only_where_they_could_fight_and_land():
    units = "weu germany 1 fighter 1 bomber"
    assert wave(units, "germany", "gbr") == {"fighter": 1, "bomber": 1}
    assert wave(units, "germany", "eca") == {"bomber": 1}
    assert wave(units, "germany", "eus") == {}


def test_transports_land_what_they_can_hold_unless_a_fleet_bars_the_way():
    units = "gbr uk 9 infantry 2 armour; znor uk 2 transport"
    assert wave(units, "uk", "ger") == {"infantry": 4}
    assert wave(f"{units}; zbal germany 1 battleship", "uk", "ger") == {}
    assert wave("gbr uk 2 infantry 2 armour; znor uk 2 transport", "uk", "ger") == {
        "infantry": 2,
        "armour": 1,
    }


def test_a_reading_does_not_depend_on_those_before_it():
    box, rng = Sandbox(), Random(0)
    forces, reader = forces_of(box.state), Reader(snapshot_of(box))
    kinds = {False: ("infantry", "armour", "fighter"), True: ("transport", "battleship")}
    for _ in range(30):
        power = rng.choice(list(forces.armies))
        own = dict(forces.armies[power])
        army = own.pop(area := rng.choice(list(own)))
        if rng.random() < 0.7:
            own[area] = with_more(army, INDEX[rng.choice(kinds[area in box.war.board.zones])], 2)
        forces = Forces({**forces.armies, power: own}, forces.aboard)
        again, fresh = reader.read(forces), Reader(snapshot_of(box)).read(forces)
        assert again.keys() == fresh.keys()
        for name in fresh:
            assert all(map(np.array_equal, again[name], fresh[name]))


@pytest.mark.parametrize(("power", "area", "way"), [("ussr", "kar", 1), ("germany", "eeu", -1)])
def test_the_shipped_network_favours_the_side_that_is_given_an_army(power, area, way):
    box = Sandbox()
    reader, forces = Reader(snapshot_of(box)), forces_of(box.state)
    more = {**forces.armies[power], area: with_more(forces.armies[power][area], 0, 10)}
    before, after = (
        network.log_odds(network.shipped(), reader.read(each))
        for each in (forces, Forces({**forces.armies, power: more}, forces.aboard))
    )
    assert way * (after - before) > 0.2


@pytest.mark.parametrize(("level", "loaded"), [("veteran", False), ("general", True)])
def test_numpy_is_loaded_for_the_general_alone(level, loaded):
    program = (
        "import sys; from instantwar.games.world import GAME;"
        "from instantwar.scenarios.scenario import read_scenario;"
        "rules = read_scenario({'game': 'world', 'title': 'W'}, 'world').rules;"
        f"GAME.bots['{level}'](rules); GAME.adviser(rules); print('numpy' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert run.stdout == f"{loaded}\n"
