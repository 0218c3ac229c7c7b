import pytest

from tests.games.tank.battles import Battle, document, faults, unit

# T5 as the rulebook prints it, in tenths, for tank, truck, amphibian and infantry.
T5 = {
    ".": (10, 10, 10, 10),
    ",": (10, 10, 10, 10),
    "f": (20, 20, 20, 10),
    "s": (20, 30, 30, 20),
    "~": (None, None, 20, None),
    "=": (5, 5, 5, 2),
    "b": (5, 5, 5, 2),
    "#": (5, 5, 5, 2),
    ":": (10, 5, 5, 2),
    "_": (None, None, None, None),
}


def lane(first, terrain, altitude=""):
    """The costs along a single column, from a unit at its head. An enemy is at its foot."""
    battle = Battle(
        first,
        f"i01{len(terrain) + 1:02}",
        terrain="/".join(terrain + "."),
        altitude="/".join(altitude + "1") if altitude else "",
    )
    reach = battle.rules.reach(0, "0101", battle.state.by_hex())
    assert set(reach) == battle.legal("move", "0101")
    return [reach[cell] for cell in sorted(reach)]


@pytest.mark.parametrize(
    ("cell", "touching"),
    [("0303", "0302 0304 0202 0203 0402 0403"), ("0403", "0402 0404 0303 0304 0503 0504")],
)
def test_t1_even_columns_sit_lower(cell, touching):
    assert Battle(f"I{cell}", "i0909").legal("move", cell) == set(touching.split())


def test_t2_a_hex_has_a_terrain_and_an_altitude():
    cells = Battle("T0101", "t0201", terrain=".f/=#", altitude="12/31").presenter.board(None).cells
    assert {cell.id: (cell.terrain, cell.altitude) for cell in cells.values()} == {
        "0101": ("field", 1),
        "0201": ("forest", 2),
        "0102": ("road", 3),
        "0202": ("town", 1),
    }


def test_t3_a_hex_holds_one_unit():
    assert "a hex holds only one unit" in faults(document("T0101", "t0101"))[0]
    assert not {"0102", "0201"} & Battle("T0101", "T0102", "t0201").legal("move", "0101")


@pytest.mark.parametrize("terrain", T5)
@pytest.mark.parametrize("kind", range(4))
def test_t5_terrain_costs(terrain, kind):
    cost = T5[terrain][kind]
    assert lane("TAMI"[kind] + "0101", "=" + terrain) == ([cost] if cost else [])


def test_t5_five_fifths_make_exactly_one_point():
    assert lane("I0101", "=" * 8) == [2, 4, 6, 8, 10]


def test_t6_a_step_costs_the_dearer_hex():
    assert lane("A0101", "f==.==") == [20, 25, 35]


@pytest.mark.parametrize(
    ("kind", "terrain", "up", "down"),
    [("T", ".", 11, 5), ("T", "f", 22, 10), ("T", "=", 6, 3), ("I", "=", 3, 1), ("A", "s", 33, 15)],
)
@pytest.mark.parametrize("levels", ["12", "23", "13"])
def test_t7_slopes_round_up(kind, terrain, up, down, levels):
    assert lane(kind + "0101", terrain * 2, levels) == [up]
    assert lane(kind + "0101", terrain * 2, levels[::-1]) == [down]


def test_t8_any_path_within_the_movement_factor():
    assert lane("T0101", "......") == [10, 20, 30]
    detour = Battle("T0101", "i0305", terrain="==./s=./s=./==./...")
    assert detour.rules.reach(0, "0101", {})["0104"] == 20


def test_t8_a_unit_moves_once_a_turn():
    battle = Battle("T0101", "t0909")
    battle.play("move 0101 0102")
    assert not battle.legal("move", "0102")
    battle.play("next")
    battle.play("next")
    assert "0105" in battle.legal("move", "0102")


def test_t9_one_open_hex_is_always_allowed():
    assert lane("I0101", ".ss", "122") == [22]
    assert lane(unit("T0101", move=0), "...") == [10]
    assert lane("I0101", ".~.") == []


@pytest.mark.parametrize("blocker", ["I0103", "i0103"])
def test_t10_no_path_enters_another_unit(blocker):
    battle = Battle("A0101", blocker, "t0106", terrain="./././././.")
    assert battle.legal("move", "0101") == {"0102"}


def test_t10_there_are_no_zones_of_control():
    battle = Battle("A0101", "t0202", terrain=".~/../.~/.~/.~")
    assert battle.legal("move", "0101") == {"0102", "0103", "0104", "0105"}
