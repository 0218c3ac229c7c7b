"""The ten battles as geography, and as a series."""

from functools import cache
from itertools import pairwise

import pytest

from instantwar.core.hexes import column_row, hex_id
from instantwar.games.tank import GAME
from instantwar.games.tank.board import EDGE, TERRAINS
from instantwar.games.tank.units import KINDS, ORDERS, SIDES, TAKE
from tests.games.tank.players import BATTLES
from tests.helpers import scenario_of

WAYS = {"road", "dirt_road", "town", "bridge"}
WATER = {"river", "bridge"}

every_battle = pytest.mark.parametrize("name", BATTLES)
load = cache(scenario_of)


def regions(ground, cells):
    """The connected parts of a set of hexes."""
    left = set(cells)
    while left:
        part = [left.pop()]
        for cell in part:
            joined = left.intersection(ground.neighbours(cell))
            left -= joined
            part += joined
        yield set(part)


def hexes_of(ground, terrains):
    return {cell for cell, terrain in ground.terrain.items() if terrain in terrains}


def on_border(ground, cell):
    column, row = column_row(cell)
    return column in (1, ground.columns) or row in (1, ground.rows)


@pytest.mark.parametrize("name, sequel", list(pairwise(BATTLES)))
def test_t26_the_south_east_corner_is_the_next_north_west_corner(name, sequel):
    one, other = load(name).rules.ground, load(sequel).rules.ground
    corner = hex_id(one.columns, one.rows)
    assert one.terrain[corner] == other.terrain["0101"]
    assert one.altitude[corner] == other.altitude["0101"]
    assert load(name).document["next"] == sequel


@every_battle
def test_rivers_run_off_the_map_or_rise_in_a_swamp(name):
    ground = load(name).rules.ground
    water = hexes_of(ground, WATER)
    for river in regions(ground, water):
        assert any(on_border(ground, cell) for cell in river)
    for cell in water:
        assert ground.altitude[cell] == 1
        around = [ground.terrain[other] for other in ground.neighbours(cell)]
        if sum(terrain in WATER for terrain in around) < 2:
            assert on_border(ground, cell) or "swamp" in around, cell


@every_battle
def test_one_net_of_roads_joins_every_town_and_leaves_the_map(name):
    ground = load(name).rules.ground
    (net,) = regions(ground, hexes_of(ground, WAYS))
    assert sum(on_border(ground, cell) for cell in net) >= 2
    assert hexes_of(ground, {"town"}) == set(ground.names)


@every_battle
def test_a_bridge_carries_a_road_from_bank_to_bank(name):
    ground = load(name).rules.ground
    for bridge in hexes_of(ground, {"bridge"}):
        around = set(ground.neighbours(bridge))
        banks = list(regions(ground, around - hexes_of(ground, WATER)))
        assert len(banks) == 2, bridge
        assert all(bank & hexes_of(ground, WAYS) for bank in banks), bridge


@every_battle
def test_hills_have_slopes(name):
    ground = load(name).rules.ground
    for cell, level in ground.altitude.items():
        assert all(abs(level - ground.altitude[other]) <= 1 for other in ground.neighbours(cell))


@every_battle
def test_every_unit_can_reach_the_enemy_and_every_grade_can_be_won(name):
    rules = load(name).rules
    assert GAME.review(rules) == []
    enemies = sum(unit.side == "liberation" for unit in rules.units)
    assert 1 < rules.scenario.clear < rules.scenario.decisive <= enemies


def test_the_armies_grow_from_about_5_to_about_20():
    sizes = [len(load(name).rules.units) / 2 for name in BATTLES]
    assert sizes == sorted(sizes)
    assert sizes[0] <= 6
    assert sizes[-1] >= 19


def test_the_campaign_uses_all_that_is_in_the_box():
    battles = [load(name).rules for name in BATTLES]
    terrains = {terrain for rules in battles for terrain in rules.ground.terrain.values()}
    assert terrains == set(TERRAINS.values()) - {EDGE}
    assert {level for rules in battles for level in rules.ground.altitude.values()} == {1, 2, 3}
    units = [unit for rules in battles for unit in rules.units]
    assert {(unit.side, unit.kind.id) for unit in units} == {(s, k) for s in SIDES for k in KINDS}
    assert {unit.order for unit in units} == set(ORDERS) - {TAKE}  # which is for missions
