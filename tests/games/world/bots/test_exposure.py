"""What the general takes to be easy prey, against the attacks that the rules allow."""

import pytest

from benchmarks.world_bargains import bargains
from instantwar.games.world.bots.doctrine import doctrines
from instantwar.games.world.bots.exposure import Exposure
from instantwar.games.world.bots.position import Position
from tests.games.world.bots.test_bots import position, turn

CASES = {
    "aircraft in range": ("zcpa japan 1 transport; wus usa 4 fighter", "zcpa", True),
    "aircraft out of range": ("zsol japan 1 transport; wus usa 4 fighter", "zsol", False),
    "a battleship that might be lost": (
        "zcpa japan 1 carrier; zpan usa 1 battleship",
        "zcpa",
        False,
    ),
    "transports to take its hits": (
        "zcpa japan 1 carrier; zpan usa 1 battleship 2 transport",
        "zcpa",
        True,
    ),
    "transports alone": ("zcpa japan 1 transport; zpan usa 3 transport", "zcpa", False),
    "fighters with no way home": ("zsol japan 1 battleship; wus usa 2 fighter", "zsol", False),
    "a carrier to meet them": (
        "zsol japan 1 battleship; wus usa 2 fighter; znep usa 1 carrier",
        "zsol",
        True,
    ),
    "a landing": ("wak japan 1 infantry; zcpa usa 1 transport; haw usa 2 infantry", "wak", False),
    "a landing under the guns": (
        "wak japan 1 infantry; zcpa usa 1 transport 2 battleship; haw usa 2 infantry",
        "wak",
        True,
    ),
}


def as_left(box):
    left = Position(box.war, box.state, doctrines("general", {})[box.state.power])
    left.freeze(lambda squad: True)
    return left


@pytest.mark.parametrize(("units", "area", "prey"), CASES.values(), ids=CASES)
def test_it_agrees_with_the_odds_shown_to_a_player(units, area, prey):
    box = position(units, "non_combat_move", to_act="japan")
    left = as_left(box)
    assert (area in bargains(box.war, box.state, "japan")) == prey
    assert (Exposure(left).degree(area, left.fixed[area]) > 0.9) == prey


@pytest.mark.parametrize(("mover", "feared"), [("uk", False), ("ussr", True)])
def test_an_allys_units_are_feared_for_only_if_the_enemy_moves_first(mover, feared):
    units = "znor usa 1 transport; weu germany 4 fighter"
    left = as_left(position(units, "non_combat_move", to_act=mover))
    assert (Exposure(left).fear("znor", left.fixed["znor"]) > 0) == feared


def test_a_landing_is_not_made_where_a_fleet_of_transports_would_shield_the_reply():
    home = "jap japan 6 infantry 1 industry; zjap japan 1 battleship 1 transport"
    theirs = "zpan usa 1 battleship 1 carrier 2 fighter 3 transport; haw usa 1 infantry"
    box = position(f"{home}; {theirs}")
    turn(box, "general")
    assert not bargains(box.war, box.state, "japan").keys() & set(box.war.board.zones)
