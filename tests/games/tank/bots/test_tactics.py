"""One small position for each thing that the veteran and the general know."""

import pytest

from instantwar.core.hexes import distance
from instantwar.games.tank.rules.danger import threats
from tests.games.tank.battles import Battle, unit
from tests.games.tank.players import hex_of, plan_of, play_half, shots

both = pytest.mark.parametrize("level", ["veteran", "general"])


def grid(background, size=9, **cells):
    """A square map: `grid(".", f="0101 0203")`."""
    rows = [[background] * size for _ in range(size)]
    for name, hexes in cells.items():
        for cell in hexes.split():
            rows[int(cell[2:]) - 1][int(cell[:2]) - 1] = {"town": "#", "hill": "2"}.get(name, name)
    return "/".join(map("".join, rows))


def exposed(battle, number):
    return hex_of(battle, number) in threats(battle.rules, battle.state, battle.state.to_act)


@both
def test_it_climbs_to_fire_from_above(level):
    battle = Battle("T0503", "t0505", altitude=grid("1", hill="0304"))
    assert "higher ground of 0304" in plan_of(battle, level).reason
    assert shots(play_half(battle, level)) == [("0304", "0505")]


@both
@pytest.mark.parametrize("own, enemy, side", [("T", "t", "commons"), ("t", "T", "liberation")])
def test_it_fires_from_a_town_for_either_side(level, own, enemy, side):
    battle = Battle(f"{own}0503", f"{enemy}0505", terrain=grid(".", town="0704"), to_act=side)
    assert shots(play_half(battle, level)) == [("0704", "0505")]


@both
def test_it_disperses_and_then_finishes(level):
    battle = Battle("T0503", "T0403", "t0505", "t0405")
    first, second = shots(play_half(battle, level, dice=[3, 1]))
    assert first[1] == second[1]
    assert battle.fate(first[1]) == "killed"


@both
def test_it_masses_its_fire_on_the_one_that_all_can_reach(level):
    guns = [unit(code, move=0) for code in ("T0503", "T0507", "T0705")]
    terrain = grid("~", f="0503 0507 0705 0505 0501 0509 0905")
    battle = Battle(*guns, "t0501", "t0509", "t0905", "t0505", terrain=terrain)
    assert [target for _, target in shots(play_half(battle, level, dice=[3]))] == ["0505"] * 3


@both
def test_it_sends_infantry_against_a_town_and_the_tank_against_the_open(level):
    battle = Battle("I0504", "T0404", "a0505", "a0604", terrain=grid(".", town="0505"))
    fired = dict(shots(play_half(battle, level)))
    assert (fired[hex_of(battle, 0)], fired[hex_of(battle, 1)]) == ("0505", "0604")


@both
def test_infantry_marches_on_a_garrison_though_another_enemy_is_nearer(level):
    enemies = unit("i0101", move=0), unit("i1501", move=0)
    battle = Battle("I0901", *enemies, terrain="#" + "." * 14)
    assert play_half(battle, level) == ["move 0901 0801"]


@both
def test_it_declines_a_shot_that_the_reply_would_punish(level):
    row = "." * 14
    alone = Battle("A0301", "m0801", terrain=f"{row}/{row}")
    assert shots(play_half(alone, level))
    covered = Battle("A0301", "m0801", "t1001", "t1002", "t0902", terrain=f"{row}/{row}")
    assert not shots(play_half(covered, level))


@both
def test_it_takes_a_weak_unit_out_of_reach(level):
    battle = Battle("M0401", "t0901", terrain="." * 9)
    assert "out of reach" in plan_of(battle, level).reason
    play_half(battle, level)
    assert not exposed(battle, 0)


@both
def test_it_plugs_the_bridge_to_shield_a_dispersed_unit(level):
    def battle_with(*friends):
        truck = unit("A0203", order="patrol", radius=9)
        return Battle(truck, *friends, "a1002", terrain="....~...../====b=====/....~.....")

    battle = battle_with(unit("I0302", dispersed=True))
    assert "bars the way to the dispersed I1" in plan_of(battle, level).reason
    play_half(battle, level)
    assert not exposed(battle, 1)


@both
def test_it_finds_its_way_round_a_river(level):
    terrain = "/".join(["...~~~..."] * 8 + ["...bbb..."])
    battle = Battle("T0301", "i0701", terrain=terrain)
    while battle.state.to_act:
        play_half(battle, level if battle.state.to_act == "commons" else "idle")
    assert battle.status.score == 1


def last_chance(lead):
    """The last turn, with a lone truck that has 1 chance in 6 of a kill under a tank's gun."""
    victim, killer = ("i0101", "T0201") if lead > 0 else ("I0101", "t0201")
    units = (
        unit("A0803", defence=5),
        unit("a1303", defence=3),
        "t1503",
        victim,
        unit(killer, move=0),
    )
    terrain = "/".join(["..~" + "~" * 13, "~" * 16, "~~~" + "." * 13, "~~~" + "." * 13])
    battle = Battle(*units, terrain=terrain, turns=2)
    for order in ["attack 0201 0101", "next"][:: 1 if lead > 0 else -1]:
        battle.play(order, 1 if order != "next" else None)
    battle.play("next")
    assert (battle.status.score, battle.status.turn) == (lead, 2)
    return battle


@both
def test_at_the_end_it_attacks_when_behind_and_keeps_away_when_ahead(level):
    behind, ahead = last_chance(-1), last_chance(+1)
    assert shots(play_half(behind, level))
    assert not shots(play_half(ahead, level))
    assert distance(hex_of(ahead, 0), "1503") > 3 + 2  # the tank's move and range


@both
def test_with_no_reply_to_come_it_takes_any_shot(level):
    row = "." * 14
    units = "a0301", "M0801", "T1001", "T1002", "T0902"
    battle = Battle(*units, terrain=f"{row}/{row}", turns=1, to_act="liberation")
    assert shots(play_half(battle, level))


@both
def test_a_level_game_does_not_stay_quiet(level):
    battle = Battle("T0101", "T0102", "t1601", "t1602", terrain="/".join(["." * 16] * 3), turns=8)
    fired = []
    while battle.state.to_act and not fired:
        fired = shots(play_half(battle, level))
    assert fired


@both
def test_a_garrison_keeps_its_post_while_a_unit_without_orders_advances(level):
    guard = unit("T0101", order="patrol", radius=0)
    battle = Battle(guard, "T0102", "t2001", terrain="/".join(["." * 20] * 2))
    play_half(battle, level)
    assert hex_of(battle, 0) == "0101"
    assert distance(hex_of(battle, 1), "0102") == 3


def test_the_general_gives_each_gun_the_target_that_suits_the_whole_turn():
    """T1 could kill either. Only if it leaves the near one to A1 do both die."""
    guns = unit("T0301", move=0), unit("A0501", move=0)
    battle = Battle(*guns, unit("i0101", defence=3), unit("i0401", attack=7), terrain=".~...~")
    assert sorted(shots(play_half(battle, "general"))) == [("0301", "0101"), ("0501", "0401")]


def test_the_general_clears_the_road_for_the_tank_behind():
    terrain = "....~~~~~/=========/....~~~~~"
    battle = Battle(
        "T0102", unit("I0502", attack=0), unit("a0902", move=0, range=3), terrain=terrain
    )
    assert plan_of(battle, "general").reason == "I1 moves first, to clear the way for T1's attack."
    assert shots(play_half(battle, "general"))
