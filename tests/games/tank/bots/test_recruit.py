"""Standing orders (T27)."""

from instantwar.core.hexes import distance
from tests.games.tank.battles import Battle, unit
from tests.games.tank.players import hex_of, play_half, shots


def test_t27_it_fires_without_moving_though_a_hill_is_near():
    battle = Battle("T0101", "t0301", terrain="...", altitude="121")
    assert play_half(battle, "recruit") == ["attack 0101 0301"]


def test_t27_it_fires_on_the_lowest_attack_factor():
    battle = Battle("T0505", "t0504", "m0507", "a0506")
    assert play_half(battle, "recruit") == ["attack 0505 0507"]


def test_t27_a_dispersed_target_comes_first():
    battle = Battle("T0505", "i0504", unit("t0507", dispersed=True))
    assert play_half(battle, "recruit") == ["attack 0505 0507"]


def test_t27_units_go_in_file_order():
    battle = Battle("T0507", "T0503", "T0305", "t0505")
    assert [origin for origin, _ in shots(play_half(battle, "recruit"))] == ["0507", "0503", "0305"]


def test_t27_a_unit_that_could_not_move_has_no_second_go():
    battle = Battle("A0101", "T0201", "i0301", "i0901", terrain=".........")
    assert play_half(battle, "recruit") == ["attack 0201 0301"]
    battle = Battle("A0101", "A0201", "i0601", "i0901", terrain=".........")
    assert play_half(battle, "recruit") == ["move 0201 0501", "attack 0501 0601"]


def test_t27_march_goes_toward_the_nearest_enemy_and_then_fires():
    battle = Battle("T0601", "i0101", "i1201", terrain="." * 12)
    assert play_half(battle, "recruit") == ["move 0601 0301", "attack 0301 0101"]


def test_t27_a_target_below_1_to_4_is_no_target():
    battle = Battle("I0101", unit("t0201", defence=17), terrain="...")
    assert play_half(battle, "recruit") == []


def test_t27_patrol_with_radius_0_holds_and_fires():
    guard = unit("T0505", order="patrol", radius=0)
    assert play_half(Battle(guard, "t0508"), "recruit") == []
    assert play_half(Battle(guard, "t0507"), "recruit") == ["attack 0505 0507"]


def test_t27_patrol_visits_every_hex_of_its_radius_and_no_other():
    visited = set()
    for seed in range(20):
        battle = Battle(unit("A0505", order="patrol", radius=1), "i0101")
        for turn in range(3):
            play_half(battle, "recruit", seed=3 * seed + turn)
            visited.add(hex_of(battle, 0))
            battle.play("next")
    assert visited == {"0505", "0504", "0506", "0404", "0405", "0604", "0605"}


def test_t27_chase_goes_for_the_enemy_nearest_its_start_within_the_radius():
    battle = Battle(unit("T0801", order="chase", radius=7), "i0101", "i1601", terrain="." * 16)
    assert play_half(battle, "recruit") == ["move 0801 0501"]
    battle = Battle(unit("T0801", order="chase", radius=6), "i0101", "i1601", terrain="." * 16)
    assert play_half(battle, "recruit") == []


def test_t27_chase_goes_home_once_the_enemy_has_left_the_radius():
    battle = Battle(unit("A0101", order="chase", radius=7), "a0801", terrain="." * 12)
    play_half(battle, "recruit")
    assert distance(hex_of(battle, 0), "0101") == 4
    battle.play("move 0801 0901")
    battle.play("next")
    assert play_half(battle, "recruit") == ["move 0501 0101"]


def test_idle_only_ends_the_turn():
    assert play_half(Battle("T0505", "i0506"), "idle") == []
