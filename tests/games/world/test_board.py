"""The board, the powers, the units and the order of play."""

import tomllib
from pathlib import Path

import pytest

from instantwar.core.dice import FixedDice
from instantwar.games.world.board import starting_units, world_board
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.units import KINDS
from tests.games.world.sandbox import Sandbox, world_rules

SOURCE = Path(__file__).parents[4] / "shared" / "data" / "world-board.toml"


def test_w1_powers_start_with_their_income():
    game = Sandbox(phase="purchase")
    table = [
        (p.id, p.side, p.capital, forces.income(game.war, game.state, p.id), game.money(p.id))
        for p in POWERS.values()
    ]
    assert table == [
        ("ussr", "allies", "rus", 24, 24),
        ("germany", "axis", "ger", 32, 32),
        ("uk", "allies", "gbr", 30, 30),
        ("japan", "axis", "jap", 25, 25),
        ("usa", "allies", "eus", 36, 36),
    ]
    assert [list(game.state.owners.values()).count(p) for p in POWERS] == [8, 8, 17, 12, 11]


def test_w2_the_board_has_127_areas_worth_147():
    board = world_board()
    assert (len(board.territories), len(board.neutrals), len(board.zones)) == (70, 14, 57)
    assert sum(area.income for area in board.areas.values()) == 147


@pytest.mark.parametrize("variant", [(False, False), (True, True)])
def test_w2_every_border_has_two_sides(variant):
    areas = world_board(*variant).areas
    assert all(a.id in areas[other].neighbours for a in areas.values() for other in a.neighbours)


@pytest.mark.skipif(not SOURCE.exists(), reason="the reference board is not beside the project")
def test_w2_w6_the_data_is_that_of_the_reference():
    source = tomllib.loads(SOURCE.read_text())
    for code, entry in (source["land"] | source["sea"]).items():
        area = world_board().areas[code.lower()]
        assert area.neighbours == tuple(other.lower() for other in entry["land"] + entry["sea"])
        assert (area.name, list(area.aliases)) == (entry["name"], entry["aliases"])
        assert (area.owner or "neutral") == entry.get("owner", "neutral")
        assert area.income == entry.get("income", 0)
    assert sorted(starting_units()) == sorted(
        (area.lower(), power, kind, count)
        for power, areas in source["setup"].items()
        for area, units in areas.items()
        for kind, count in units.items()
    )


def test_w6_units():
    assert {k.id: (k.cost, k.move, k.attack, k.defence) for k in KINDS.values()} == {
        "infantry": (3, 1, 1, 2),
        "armour": (5, 2, 3, 2),
        "fighter": (12, 4, 3, 4),
        "bomber": (15, 6, 4, 1),
        "battleship": (24, 2, 4, 4),
        "carrier": (18, 2, 1, 3),
        "transport": (8, 2, 0, 1),
        "submarine": (8, 2, 2, 2),
        "aa_gun": (5, 1, 0, 0),
        "industry": (15, 0, 0, 0),
    }


def test_w1_w7_phases_and_turns_come_in_order():
    game = Sandbox(phase="purchase").do("buy 1 inf")
    seen = [game.status.phase]
    for lines, dice in [
        (["next"], ()),
        (["move kar fin 1 inf", "next"], ()),
        (["fight fin"], (6, 1, 6, 6, 6, 6)),
        (["next"], ()),
    ]:
        seen.append(game.do(*lines, dice=dice).status.phase)
    assert seen == ["purchase", "combat_move", "combat", "non_combat_move", "place"]
    turns = [
        (game.until(power).status.turn, game.status.seat)
        for power in ("germany", "uk", "japan", "usa", "ussr")
    ]
    assert turns == [(1, "germany"), (1, "uk"), (1, "japan"), (1, "usa"), (2, "ussr")]


def test_w7_a_phase_with_nothing_to_decide_passes_by_itself():
    game = Sandbox("rus ussr 1 infantry", "purchase", treasury={"ussr": 2})
    assert game.status.phase == "non_combat_move"
    assert game.do("next").status.seat == "germany"


def test_w7_an_order_out_of_its_phase_is_told_what_can_be_done():
    Sandbox().refuses("buy 1 inf", "This is the combat move. You can say move")


def test_a_world_with_nothing_to_decide_still_stops_once_a_round():
    lost = {"rus": "germany", "gbr": "germany", "eus": "japan", "ger": "uk", "jap": "usa"}
    goals = {
        f"{s}_{g}": v
        for s in ("axis", "allied")
        for g, v in [("victory", "none"), ("income", "off")]
    }
    rules = world_rules({"units": [], "owners": lost}, **goals)
    state = rules.start(FixedDice()).state
    assert (state.round, list(rules.actions(state))) == (2, [("next",)])


def test_w3_allies_share_areas_and_never_fight():
    game = Sandbox("kaz ussr 1 infantry; sin usa 1 infantry", "non_combat_move")
    assert game.do("move kaz sin 1 inf").at("sin") == {"infantry": 2}
    assert game.owner("sin") == "usa"
    Sandbox("kaz ussr 1 infantry; kar ussr 1 infantry").refuses("move kaz sin 1 inf", "friendly")


def test_w75_an_edition_presets_four_options_and_each_can_be_changed():
    def switches(**options):
        o = Sandbox(**options).war.options
        return o.east_west_canada, o.submerge, o.naval_occupation, o.aerial_retreat

    assert switches() == switches(edition=3) == (False, True, True, True)
    assert switches(edition=2) == (True, False, False, False)
    assert switches(edition=2, submerge="on") == (True, True, False, False)


def test_w76_east_west_canada():
    units = "wca uk 1 infantry; zlab uk 1 transport"
    Sandbox(units, "non_combat_move").refuses("move wca zlab 1 inf", "no coast")
    game = Sandbox(units, "non_combat_move", east_west_canada="on")
    assert game.do("move wca zlab 1 inf").at("zlab")["infantry"] == 1


def test_w85_one_panama_zone():
    units, owners = "zusa usa 1 battleship", {"pan": "japan"}
    Sandbox(units, "non_combat_move", owners=owners).refuses("move zusa zecp 1 bat", "two steps")
    game = Sandbox(units, "non_combat_move", owners=owners, one_panama_zone="on")
    assert game.do("move zusa zecp 1 bat via gulf of panama").at("zecp") == {"battleship": 1}
    assert len(game.war.board.zones) == 56


def test_w87_ussr_restricted():
    assert Sandbox(phase="purchase").do("next").status.phase == "combat_move"
    game = Sandbox(phase="purchase", ussr_restricted="on")
    assert game.do("next").status.phase == "non_combat_move"
    assert game.until("ussr").do("next").status.phase == "combat_move"
