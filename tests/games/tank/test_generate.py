import hashlib
import json

import pytest

from instantwar.games.tank import GAME
from tests.games.tank.battles import read

ROADS = {"road", "dirt_road", "bridge", "town"}


@pytest.fixture(scope="module", params=range(-2, 28))
def rules(request):
    return read(GAME.generate(request.param))


def joined(ground, start, terrains):
    found = [start]
    for cell in found:
        around = ground.neighbours(cell)
        found += [c for c in around if ground.terrain[c] in terrains and c not in found]
    return set(found)


def hexes_of(ground, *terrains):
    return [cell for cell, terrain in ground.terrain.items() if terrain in terrains]


def test_each_unit_has_a_twin_with_the_same_costs_to_every_hex(rules):
    def turned(cell):
        return f"{21 - int(cell[:2]):02}{15 - int(cell[2:]):02}"

    half = len(rules.units) // 2
    for one, other in zip(rules.units[:half], rules.units[half:], strict=True):
        assert (one.side, other.side) == ("commons", "liberation")
        assert (one.kind.id, turned(one.start)) == (other.kind.id, other.start)
    costs = rules.steps[0].travel([rules.units[0].start])
    twins = rules.steps[half].travel([rules.units[half].start])
    assert {turned(cell): cost for cell, cost in costs.items()} == twins


def test_all_dry_land_is_connected_and_roads_join_every_town(rules):
    ground = rules.ground
    land = set(ground.terrain.values()) - {"river"}
    towns = hexes_of(ground, "town")
    assert joined(ground, towns[0], land) == set(hexes_of(ground, *land))
    assert joined(ground, towns[0], ROADS) == set(hexes_of(ground, *ROADS))
    assert set(towns) == set(ground.names)
    assert not GAME.review(rules)


def test_rivers_run_from_edge_to_edge_under_their_bridges(rules):
    ground = rules.ground
    water = hexes_of(ground, "river", "bridge")
    assert hexes_of(ground, "bridge")
    for cell in water:
        around = ground.neighbours(cell)
        assert sum(other in water for other in around) >= (2 if len(around) == 6 else 1)
        assert ground.altitude[cell] == 1


def test_hills_slope(rules):
    altitude = rules.ground.altitude
    assert max(altitude.values()) > 1
    for cell, level in altitude.items():
        assert all(abs(level - altitude[other]) <= 1 for other in rules.ground.neighbours(cell))


def test_a_seed_gives_the_same_battle_on_any_machine():
    """The digest pins today's maps, which the published ladder was measured on."""
    digest = hashlib.sha256(json.dumps(GAME.generate(1)).encode()).hexdigest()
    assert digest[:16] == "d5287a8002349f34"
    assert GAME.generate(1)["map"] != GAME.generate(-1)["map"]
