"""Zones, cover and fog: M11 to M14."""

import pytest

from instantwar.games.tank.rules.danger import threats
from tests.games.tank.battles import Battle, unit
from tests.helpers import rules_of

ZONES, COVER, FOG = ({name: "on"} for name in ("zones", "cover", "fog"))


def lane(*units, terrain=".........", altitude="", **keys):
    """A battle on one column of hexes."""
    return Battle(*units, terrain="/".join(terrain), altitude="/".join(altitude), **keys)


def seen(battle, side="commons"):
    view = battle.rules.observe(battle.state, side)
    return {piece.at for piece in view.pieces if battle.rules.side(piece) != side}


def marks(battle, side="commons"):
    return [(mark.at, mark.turn) for mark in battle.rules.observe(battle.state, side).last_seen()]


def rolls(battle):
    attacker, target = battle.state.pieces[:2]
    return battle.rules.odds(attacker.unit, attacker.at, target).rolls


def test_the_options_are_off_by_default_and_can_be_set_for_an_old_battle():
    plain, full = rules_of("sc1").scenario, rules_of("sc1", **ZONES, **COVER, **FOG).scenario
    assert (plain.zones, plain.cover, plain.fog) == (False, False, False)
    assert (full.zones, full.cover, full.fog) == (True, True, True)


# A road down column 1, with an enemy beside it on 0203, which touches 0103 and 0104.
BYPASS = "/".join(["=~"] * 2 + ["=."] + ["=~"] * 6)


@pytest.mark.parametrize(
    ("start", "dispersed", "last"),
    [("0101", False, "0103"), ("0101", True, "0107"), ("0104", False, "0109")],
)
def test_m11_a_move_ends_next_to_an_undispersed_enemy_but_may_start_there(start, dispersed, last):
    battle = Battle(f"T{start}", unit("i0203", dispersed=dispersed), terrain=BYPASS, options=ZONES)
    assert max(battle.legal("move", start)) == last


def test_m11_a_refusal_names_the_zone_and_danger_knows_that_it_will_be_back():
    battle = Battle("T0101", "i0203", terrain=BYPASS, options=ZONES)
    assert "zones" in battle.refusal("move 0101 0105")
    battle = Battle("t0101", unit("I0203", dispersed=True), terrain=BYPASS, options=ZONES)
    assert (
        max(cell for cell in threats(battle.rules, battle.state, "liberation") if cell < "02")
        == "0105"
    )


def test_m12_forest_and_digging_in_each_add_one_after_the_halving():
    halved = (0, 1, 1, 2, 2, 3)
    for target, terrain, more in ("t", ".", 0), ("t", "f", 1), ("i", ".", 1), ("i", "f", 2):
        ground = {"terrain": "." + terrain, "altitude": "21"}
        assert rolls(lane("T0101", f"{target}0102", **ground)) == halved
        covered = lane("T0101", f"{target}0102", **ground, options=COVER)
        assert rolls(covered) == tuple(roll + more for roll in halved)


def test_m12_infantry_is_dug_in_only_if_it_did_not_move_in_its_last_half():
    battle = lane("T0101", "i0102", options=COVER)
    battle.do("next", "move 0102 0103", "next")
    assert rolls(battle)[0] == 1
    battle.do("next", "next")
    assert rolls(battle)[0] == 2


@pytest.mark.parametrize(
    ("watcher", "level", "far"),
    [("T", 1, 3), ("I", 1, 3), ("A", 1, 4), ("T", 2, 4), ("A", 3, 6)],
)
def test_m13_sight_is_three_hexes_four_for_a_truck_and_more_from_a_hill(watcher, level, far):
    enemies = [f"i01{row:02}" for row in range(2, 10)]
    battle = lane(f"{watcher}0101", *enemies, altitude=f"{level}11111111", options=FOG)
    assert max(seen(battle)) == f"01{1 + far:02}"


def test_m9_a_unit_may_have_a_sight_of_its_own():
    assert seen(lane(unit("T0101", sight=8), "i0109", options=FOG)) == {"0109"}


@pytest.mark.parametrize("hiding", "f#")
def test_m13_a_unit_in_forest_or_a_town_is_seen_only_from_the_next_hex(hiding):
    battle = lane("T0101", "i0102", "i0103", "i0104", terrain=f".{hiding}{hiding}.", options=FOG)
    assert seen(battle) == {"0102", "0104"}


def test_m13_a_unit_that_fires_is_seen_until_its_own_next_half():
    battle = lane("T0101", "t0103", terrain="..f", options=FOG, to_act="liberation")
    assert not seen(battle)
    battle.play("attack 0103 0101", die=6)
    battle.play("next")
    assert battle.legal("attack", "0101") == {"0103"}
    battle.play("next")
    assert (seen(battle), marks(battle)) == (set(), [("0103", 2)])


def test_m14_an_unseen_unit_cannot_be_attacked_and_does_not_bend_the_reach():
    battle = lane("T0101", "i0103", terrain="..#...", options=FOG)
    assert battle.refusal("attack 0101 0103") == "There is no unit in sight on 0103 to attack."
    assert battle.legal("move", "0101") == {"0102", "0103", "0104"}


@pytest.mark.parametrize("goal", ["0103", "0104"])
def test_m14_a_move_stops_short_where_an_unseen_unit_blocks_it(goal):
    battle = lane("T0101", "i0103", terrain="..#...", options=FOG)
    own, _ = battle.play(f"move 0101 {goal}")
    assert own.text == f"T1 moves 0101 to 0102, stopped short of {goal}, and sights i1 on 0103."
    assert battle.legal("attack", "0102") == {"0103"}


@pytest.mark.parametrize(("options", "end"), [(FOG, "0107"), (FOG | ZONES, "0103")])
def test_m14_the_zone_of_an_unseen_unit_catches_it(options, end):
    battle = Battle("T0101", "i0203", terrain=BYPASS.replace(".", "f"), options=options)
    battle.play("move 0101 0107")
    assert battle.state.pieces[0].at == end
    assert marks(battle) == ([] if "zones" in options else [("0203", 1)])  # glimpsed in passing


def test_m14_the_place_where_an_enemy_was_last_seen_stays_marked_until_it_is_seen_again():
    battle = lane("T0101", "t0102", options=FOG)
    battle.play("next")
    _, as_seen = battle.play("move 0102 0105")
    assert (as_seen.audience, as_seen.cells) == (("commons",), ("0102", "0104"))
    battle.do("next", "next", "move 0105 0106", "next")
    assert marks(battle) == [("0104", 1)]
    battle.play("move 0101 0103")
    assert (seen(battle), marks(battle)) == ({"0106"}, [])


def test_m15_an_onlooker_sees_only_units_that_face_each_other_or_have_fired():
    battle = lane("A0101", "t0105", "t0109", options=FOG)
    assert seen(battle) == {"0105"}
    assert battle.rules.observe(battle.state, None).pieces == ()
    battle.play("move 0101 0102")
    assert [piece.at for piece in battle.rules.observe(battle.state, None).pieces] == [
        "0102",
        "0105",
    ]
