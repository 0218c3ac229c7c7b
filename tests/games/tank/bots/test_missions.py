"""One small position for each thing that the opponents know of missions, artillery and fog."""

from random import Random

import pytest

from instantwar.core.hexes import distance
from instantwar.games.tank.rules.fog import sees
from tests.games.tank.battles import Battle, unit
from tests.games.tank.players import fight, hex_of, odd_ground, plan_of, play_half, shots

both = pytest.mark.parametrize("level", ["veteran", "general"])
every = pytest.mark.parametrize("level", ["recruit", "veteran", "general"])

GUN = {"attack": 8, "defence": 2, "move": 2, "min_range": 2, "range": 5, "move_or_fire": True}
KINDS = {"gun": GUN, "lorry": {"attack": 0, "defence": 5, "move": 2}}
FOG = {"fog": "on"}


def field(columns, rows):
    return "/".join(["." * columns] * rows)


def objective(at, name="Mill", points=5, **keys):
    return {"at": at, "name": name, "points": points} | keys


def exit_at(*cells, side="commons", **keys):
    return {"side": side, "at": list(cells), "points": 4} | keys


def harmless(code):
    return unit(code, attack=0, move=0, defence=999)


@every
@pytest.mark.parametrize("own, enemy, score", [("A0101", "i0109", 5), ("a0101", "I0109", -5)])
def test_it_takes_an_objective_and_stays_through_the_reply(level, own, enemy, score):
    battle = Battle(own, harmless(enemy), turns=5, objectives=[objective("0901")])
    fight(battle, (level, "idle") if score > 0 else ("idle", level), seed=0)
    assert battle.status.score == score


@every
def test_with_no_unit_on_the_map_it_waits_for_its_reinforcements(level):
    battle = Battle(unit("A0101", arrives=3), harmless("i0909"), objectives=[objective("0303")])
    fight(battle, (level, level), seed=0)
    assert battle.state.taken == (0,)


def test_the_blind_general_leaves_an_objective_that_is_one_move_away():
    battle = Battle("T0505", harmless("i0909"), turns=3, objectives=[objective("0303")])
    fight(battle, ("blind", "idle"), seed=0)
    assert battle.state.holders == ("",)


@both
def test_it_parts_its_units_among_objectives_that_nobody_defends(level):
    goals = [objective("0101", "North"), objective("0109", "South"), objective("0905", "East")]
    battle = Battle("A0504", "A0505", "A0506", harmless("i0901"), turns=2, objectives=goals)
    fight(battle, (level, "idle"), seed=0)
    assert battle.status.score == 15


@both
def test_it_fires_on_the_enemy_that_is_about_to_take_its_objective(level):
    units = unit("T0505", move=0), "t0507", "i0503"
    assert shots(play_half(Battle(*units), level))[0][1] == "0503"
    battle = Battle(*units, turns=1, objectives=[objective("0507", holder="commons")])
    assert plan_of(battle, level).reason.endswith("before it takes Mill.")
    assert shots(play_half(battle, level))[0][1] == "0507"


@both
def test_it_garrisons_an_objective_that_the_enemy_could_enter(level):
    goals = [objective("0505", holder="commons")]
    battle = Battle("I0405", unit("a0905", attack=0), turns=2, objectives=goals)
    assert "stands on Mill" in plan_of(battle, level).reason
    play_half(battle, level)
    assert hex_of(battle, 0) == "0505"


@both
def test_it_braves_fire_for_an_objective_only_when_the_clock_says_so(level):
    def steps_in(turns):
        guards = (unit(code, move=0) for code in ("t1001", "t1002", "t1003"))
        goals = [objective("0802", holder="liberation", points=3)]
        battle = Battle("A0402", *guards, terrain=field(10, 3), turns=turns, objectives=goals)
        play_half(battle, level)
        return hex_of(battle, 0) == "0802"

    assert steps_in(turns=1)
    assert not steps_in(turns=20)


@both
def test_the_liberation_makes_no_dash_in_its_last_half_which_can_take_nothing(level):
    goals = [objective("0503", holder="commons")]
    battle = Battle("a0501", harmless("I0909"), turns=1, to_act="liberation", objectives=goals)
    assert play_half(battle, level) == []


@every
def test_a_convoy_leaves_by_one_hex_and_its_escort_stays(level):
    lorries = (unit(code, kind="lorry") for code in ("A0101", "A0102", "A0103"))
    exits = [exit_at("0602", kind="lorry")]
    battle = Battle(*lorries, "T0104", harmless("i0109"), turns=5, kinds=KINDS, exits=exits)
    fight(battle, (level, "idle"), seed=0)
    assert [gone.unit for gone in sorted(battle.state.withdrawn, key=str)] == [0, 1, 2]


@both
def test_a_convoy_with_time_in_hand_goes_round_the_enemy(level):
    units = unit("A0101", kind="lorry"), unit("t0801", move=0), harmless("I0109")
    battle = Battle(*units, terrain=field(15, 9), turns=14, kinds=KINDS, exits=[exit_at("1501")])
    halves = fight(battle, (level, "sitter"), seed=0)
    assert not any(map(shots, halves[1::2]))
    assert battle.status.score == 4


@both
def test_it_stops_a_convoy_before_it_fights_the_escort(level):
    units = unit("T0505", move=0), unit("a0507", kind="lorry"), "a0503"
    assert shots(play_half(Battle(*units, kinds=KINDS), level))[0][1] == "0503"
    battle = Battle(*units, kinds=KINDS, exits=[exit_at("0509", side="liberation", kind="lorry")])
    assert plan_of(battle, level).reason.endswith("before it gets away.")


@both
@pytest.mark.parametrize("cell", ["0109", "1909"])
def test_it_cuts_off_an_armed_enemy_that_makes_for_its_exit(level, cell):
    exits = [exit_at(cell, side="liberation")]
    battle = Battle("T1009", "a1001", terrain=field(19, 9), turns=5, exits=exits)
    assert plan_of(battle, level).reason.startswith("T1 moves to cut off the enemy from its exit")
    assert any(map(shots, fight(battle, (level, "recruit"), seed=0)[::2]))


@both
def test_its_last_unit_does_not_leave_for_less_than_the_ground_that_it_would_give_up(level):
    def leaves(points):
        goals = [objective("0101", holder="commons", points=points)]
        battle = Battle(
            "T0505", harmless("i0909"), turns=1, objectives=goals, exits=[exit_at("0505")]
        )
        return "withdraw 0505" in play_half(battle, level)

    assert leaves(points=1)
    assert not leaves(points=5)


@every
def test_a_gun_fires_from_where_it_stands_and_not_at_what_is_too_near(level):
    battle = Battle(
        unit("A0101", kind="gun"), unit("i0102", attack=0), unit("i0106", defence=1), kinds=KINDS
    )
    assert play_half(battle, level) == ["attack 0101 0106"]


@both
def test_a_gun_comes_up_to_its_range_and_no_nearer(level):
    battle = Battle(unit("A0101", kind="gun"), "i1001", terrain=field(10, 1), kinds=KINDS)
    fired = [shot for half in fight(battle, (level, "idle"), seed=0) for shot in shots(half)]
    assert distance(*fired[0]) in (4, 5)


@both
def test_it_fires_on_the_dearer_of_two_like_targets(level):
    for dear, cheap in ("0503", "0507"), ("0507", "0503"):
        units = unit("T0505", move=0), unit(f"a{dear}", value=3), f"a{cheap}"
        assert shots(play_half(Battle(*units), level))[0][1] == dear


@both
def test_with_cover_it_fires_on_the_enemy_in_the_open(level):
    for wood, target in ("..f....", "0701"), ("......f", "0301"):
        units = unit("T0501", move=0), "a0301", "a0701"
        battle = Battle(*units, terrain=wood, options={"cover": "on"})
        assert shots(play_half(battle, level))[0][1] == target


@both
def test_in_fog_it_searches_until_it_finds_the_enemy(level):
    battle = Battle("A0101", "T0102", "i1708", terrain=field(20, 9), turns=14, options=FOG)
    assert plan_of(battle, level).reason == "A1 scouts ahead, since no enemy is in sight."
    fight(battle, (level, "idle"), seed=0)
    assert battle.status.score == 1


@both
def test_in_fog_it_goes_after_an_enemy_that_it_saw_leave(level):
    def chases(cell):
        battle = Battle(
            "T1005", "i" + cell[0], terrain=field(19, 9), to_act="liberation", options=FOG
        )
        battle.play(f"move {cell[0]} {cell[1]}")
        battle.play("next")
        assert not sees(battle.rules.scenario, 0, "1005", cell[1])
        return [target for _, target in shots(play_half(battle, level))]

    assert chases(("0705", "0605")) == ["0605"]
    assert chases(("1305", "1405")) == ["1405"]


@every
def test_in_fog_its_plan_is_the_same_wherever_the_unseen_enemy_is(level):
    goals = [objective("1205", holder="liberation")]
    twins = (
        Battle("T0105", "A0104", hidden, terrain=field(16, 9), options=FOG, objectives=goals)
        for hidden in ("t1205", unit("t0901", order="patrol", radius=3))
    )
    one, other = (plan_of(battle, level) for battle in twins)
    assert one == other


def test_the_recruit_obeys_an_order_to_take_a_hex_that_is_not_the_nearest_objective():
    goals = [objective("0301", "Near"), objective("0909", "Far")]
    battle = Battle(unit("T0101", order="take", target="0909"), harmless("i0109"), objectives=goals)
    fight(battle, ("recruit", "idle"), seed=0)
    assert battle.state.holders == ("", "commons")


def test_the_sitter_fires_and_never_moves():
    battle = Battle("T0101", "T0909", "t0103")
    assert play_half(battle, "sitter") == ["attack 0101 0103"]


@pytest.mark.parametrize("seed", range(16))
def test_every_plan_is_legal_in_an_odd_mission_with_any_options(seed):
    rng = Random(seed)
    terrain, altitude, dry = odd_ground(rng, 10, 7)
    oddities = [
        {},
        {},
        {"kind": "gun"},
        {"kind": "lorry"},
        {"value": 0},
        {"min_range": 2, "range": 3},
    ]
    orders = [{}, {"order": "take", "target": rng.choice(dry)}, {"order": "chase"}, {"arrives": 2}]
    units = [
        unit(rng.choice("tami" if n % 2 else "TAMI") + cell)
        | rng.choice(oddities)
        | (rng.choice(orders) if n > 1 else {})
        for n, cell in enumerate(rng.sample(dry, 10))
    ]
    goals = [
        objective(cell, f"Hill {n}", rng.randrange(4), per_turn=rng.randrange(2), holder=holder)
        for n, (cell, holder) in enumerate(
            zip(rng.sample(dry, 3), ("nobody", "commons", "liberation"), strict=True)
        )
    ]
    battle = Battle(
        *units,
        terrain=terrain,
        altitude=altitude,
        turns=4,
        kinds=KINDS,
        objectives=goals[: seed % 4],
        exits=[exit_at(*rng.sample(dry, 2), side=rng.choice(["commons", "liberation"]))],
        options={name: rng.choice(["on", "on", "off"]) for name in ("zones", "cover", "fog")},
    )
    fight(battle, rng.sample(["recruit", "veteran", "general"], 2), seed)
    assert battle.status.outcome
