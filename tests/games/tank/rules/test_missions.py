"""M1 to M9, and rank (M17)."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from instantwar.core.dice import FixedDice, SampledDice
from instantwar.core.errors import Refusal
from instantwar.core.rules import EventKind
from instantwar.games.tank.rules import scoring
from instantwar.games.tank.rules.danger import threats
from instantwar.games.tank.state import Loss, Sighting, State
from tests.games.tank.battles import GUN, Battle, document, faults, unit

MILL = {"at": "0202", "name": "Mill"}
EXIT = {"side": "commons", "at": ["0101", "0102"], "points": 3}


def stories(events):
    return [event.text for event in events if event.kind is EventKind.STORY]


def places(battle):
    return {battle.rules.units[piece.unit].label: piece.at for piece in battle.state.pieces}


def test_m1_an_objective_scores_for_its_holder_each_turn_and_at_the_end():
    held = MILL | {"holder": "liberation", "points": 5, "per_turn": 2}
    nobodys = {"at": "0505", "name": "Hill", "points": 9, "per_turn": 9}
    battle = Battle("T0101", "t0909", objectives=[held, nobodys], turns=2)
    scores = []
    for _ in range(4):
        battle.play("next")
        scores.append(battle.status.score)
    assert scores == [0, -2, -2, -9]
    assert battle.status.outcome.winner == "liberation"


def test_m2_ground_passes_once_it_is_held_through_the_reply_and_stays_when_left():
    battle = Battle("T0201", "t0909", objectives=[MILL | {"holder": "liberation", "per_turn": 1}])
    battle.play("move 0201 0202")
    battle.play("next")
    assert battle.state.holders == ("liberation",)
    (taken,) = battle.play("next")
    assert (taken.kind, taken.seat, taken.loser, taken.place, taken.cells) == (
        EventKind.CAPTURE,
        "commons",
        "liberation",
        "Mill",
        ("0202",),
    )
    assert battle.status.score == 1  # it passed first, and then scored
    battle.do("move 0202 0201", "next", "next")
    assert (battle.state.holders, battle.status.score) == (("commons",), 2)


def test_m2_a_unit_that_is_dispersed_in_the_reply_takes_nothing():
    battle = Battle("T0202", "t0204", objectives=[MILL], to_act="liberation")
    battle.play("attack 0204 0202", die=3)
    battle.play("next")
    assert (battle.fate("0202"), battle.state.holders) == ("dispersed", ("",))


def test_m2_a_dash_on_the_last_move_takes_nothing():
    battle = Battle("T0909", "t0201", objectives=[MILL | {"points": 4}], turns=1)
    battle.do("next", "move 0201 0202", "next")
    assert (battle.state.holders, battle.status.outcome.winner) == (("",), "draw")


def test_m3_the_score_runs_from_start_score_and_a_kill_is_worth_the_units_value():
    kinds = {"truck": {"value": 4}}
    battle = Battle(
        "T0101",
        "T0201",
        unit("a0102", dispersed=True),
        unit("i0202", value=0),
        "t0909",
        kinds=kinds,
        start_score=-3,
    )
    assert battle.status.score == -3
    battle.play("attack 0201 0202", die=1)
    assert battle.status.score == -3
    battle.play("attack 0101 0102", die=1)
    assert battle.status.score == 1


def test_m3_the_projected_score_is_the_final_one_if_nothing_changes_hands():
    objective = MILL | {"holder": "commons", "points": 5, "per_turn": 2}
    battle = Battle("T0101", "t0909", objectives=[objective], turns=3, start_score=-10)
    while not battle.status.outcome:
        assert battle.rules.projected(battle.state) == -10 + 3 * 2 + 5
        battle.play("next")
    assert battle.status.score == battle.rules.projected(battle.state) == 1


def test_m4_a_unit_on_its_sides_exit_withdraws_and_scores_and_is_no_loss():
    battle = Battle("T0103", "T0505", "t0101", "t0909", exits=[EXIT])
    assert battle.refusal("withdraw 0103") == "T1 is not on an exit. The nearest is 0102."
    battle.do("move 0103 0102", "withdraw 0102")
    assert (battle.status.score, battle.state.losses) == (3, ())
    assert "T1" not in places(battle)
    battle.play("next")
    assert "Liberation have no exit" in battle.refusal("withdraw 0101")


def test_m4_neither_a_dispersed_unit_nor_one_of_another_kind_may_withdraw():
    lorries = EXIT | {"kind": "truck"}
    battle = Battle(unit("A0101", dispersed=True), "T0102", "t0909", exits=[lorries])
    assert "dispersed" in battle.refusal("withdraw 0101")
    assert "No exit in this battle is for T1" in battle.refusal("withdraw 0102")


def test_m5_a_unit_arrives_as_its_own_half_of_its_turn_starts_and_may_act():
    battle = Battle("T0101", "t0909", unit("a0505", arrives=2), unit("A0202", arrives=1))
    assert places(battle).keys() == {"T1", "t1", "A1"}
    battle.do("next", "next")
    assert "a1" not in places(battle)
    (event,) = battle.play("next")
    assert (event.seat, event.cells, places(battle)["a1"]) == ("liberation", ("0505",), "0505")
    assert battle.legal("move", "0505")


def test_m5_if_its_hex_is_held_it_comes_on_the_nearest_that_is_free_and_open_to_it():
    late = unit("T0101", arrives=2)
    battle = Battle("T0101", "t0106", late, late, terrain="./~/././././.")
    battle.do("next", "next")
    assert places(battle) == {"T1": "0101", "T2": "0103", "T3": "0104", "t1": "0106"}


@pytest.mark.parametrize(("reserve", "halves"), [("A0505", 2), ("a0505", 3)])
def test_m5_a_reserve_comes_in_its_first_half_after_the_objective_changes_hands(reserve, halves):
    battle = Battle("T0202", "t0909", unit(reserve, arrives="MILL"), objectives=[MILL])
    for _ in range(halves):
        assert "0505" not in places(battle).values()
        battle.play("next")
    assert "0505" in places(battle).values()


def test_m6_the_last_side_on_the_map_takes_every_objective_and_the_turns_left():
    objective = MILL | {"holder": "liberation", "points": 5, "per_turn": 1}
    reserve = unit("t0909", arrives="Mill")
    battle = Battle("T0101", "i0102", reserve, objectives=[objective], turns=6)
    battle.do("next", "next")
    battle.play("attack 0101 0102", die=1)
    assert battle.state.holders == ("commons",)
    assert battle.status.score == -1 + 1 + 5 + 5  # turn 1, the kill, turns 2 to 6, the end
    assert battle.status.outcome.winner == "commons"


def test_m6_a_side_with_a_unit_due_on_a_later_turn_fights_on():
    battle = Battle("T0101", "i0102", unit("t0909", arrives=2))
    battle.play("attack 0101 0102", die=1)
    battle.do("next", "next", "next")
    assert (battle.status.outcome, places(battle)["t1"]) == (None, "0909")


def test_m6_to_withdraw_the_last_unit_leaves_the_ground_to_the_enemy():
    objective = MILL | {"holder": "commons", "points": 5}
    battle = Battle("T0101", "t0909", exits=[EXIT], objectives=[objective])
    battle.play("withdraw 0101")
    assert (battle.status.score, battle.status.outcome.winner) == (3 - 5, "liberation")


def test_m7_an_event_is_told_once_at_its_turn_or_when_its_objective_is_first_taken():
    events = [
        {"turn": 1, "say": "Dawn"},
        {"turn": 3, "say": "Noon"},
        {"taken": "mill", "say": "Ours"},
    ]
    battle = Battle("T0202", "t0203", objectives=[MILL], events=events)
    assert stories(battle.rules.start(FixedDice()).events) == ["Dawn"]
    orders = "next", "next", "move 0202 0101", "next", "move 0203 0202", "next", "next"
    told = [stories(battle.play(order)) for order in orders]
    assert told == [[], ["Ours"], [], [], [], ["Noon"], []]
    assert battle.state.holders == ("liberation",)


def test_m8_a_unit_may_have_a_name_and_an_order_to_take_a_hex():
    battle = Battle(unit("T0101", name=" The  Lancers"), unit("t0909", order="take", target="905"))
    lancers, enemy = battle.rules.units
    assert (lancers.name, enemy.order, enemy.target) == ("The Lancers", "take", "0905")


def test_m9_artillery_fires_from_its_min_range_to_its_range():
    enemies = [f"i01{row:02}" for row in (2, 3, 6, 7)]
    battle = Battle(unit("T0101", **GUN), *enemies)
    assert battle.legal("attack", "0101") == {"0103", "0106"}
    assert "too close" in battle.refusal("attack 0101 0102")


def test_m9_it_moves_or_fires_and_so_threatens_only_from_where_it_stands():
    battle = Battle(unit("T0101", **GUN), "i0105")
    column = {cell for cell in threats(battle.rules, battle.state, "commons") if cell < "02"}
    assert column == {"0103", "0104", "0105", "0106"}
    gun, target = battle.state.pieces
    assert battle.rules.shot(gun, "0101", target)
    assert not battle.rules.shot(gun, "0102", target)
    battle.play("move 0101 0102")
    assert "cannot both move and fire" in battle.refusal("attack 0102 0105")
    battle.do("next", "next")
    assert battle.legal("attack", "0102") == {"0105"}


@pytest.mark.parametrize(
    ("own", "enemy", "shift"), [(2, 0, 0), (3, 0, -1), (7, 0, -1), (0, 6, 0), (0, 7, 1), (7, 7, 0)]
)
def test_m17_a_seasoned_unit_fires_better_and_an_elite_one_is_also_harder_to_hit(own, enemy, shift):
    battle = Battle(unit("T0101", kills=own), unit("t0102", kills=enemy))
    odds = battle.rules.odds(0, "0101", battle.state.pieces[1])
    assert odds.rolls == tuple(face + shift for face in range(1, 7))


def test_m17_kills_are_counted_for_a_named_unit_and_an_old_battle_keeps_its_old_state():
    battle = Battle(unit("T0101", name="Lancers"), "T0201", "i0102", "i0202", "i0909")
    battle.play("attack 0101 0102", die=1)
    battle.play("attack 0201 0202", die=1)
    assert battle.state.kills(0) == 1
    assert msgspec.to_builtins(battle.state.losses[1]) == {"unit": 3, "turn": 1}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"objectives": [{"at": "0202"}]}, "objectives[1].name: This key is missing"),
        ({"objectives": [MILL | {"at": "1010"}]}, "objectives[1].at: Hex 1010 is off the map"),
        ({"objectives": [MILL | {"holder": "red"}]}, "objectives[1].holder: Expected nobody,"),
        ({"objectives": [MILL | {"points": -1}]}, "objectives[1].points: Expected a whole"),
        ({"objectives": [MILL, MILL | {"at": "303"}]}, "objectives[2].name: Objective 1 has"),
        ({"objectives": [MILL, MILL | {"name": "x"}]}, "objectives[2].at: Objective 1 is on"),
        ({"objectives": [MILL] * 201}, "objectives: There are 201 of these, and the limit is 200"),
        ({"exits": [EXIT] * 201}, "exits: There are 201"),
        ({"events": [{}] * 201}, "events: There are 201"),
        ({"exits": [EXIT | {"at": []}]}, "exits[1].at: An exit needs its hexes"),
        ({"exits": [EXIT | {"at": ["north"]}]}, "exits[1].at: Expected hexes"),
        ({"exits": [EXIT | {"kind": "lorry"}]}, "exits[1].kind: Expected tank,"),
        ({"events": [{"say": "x"}]}, "events[1]: An event needs either turn"),
        (
            {"events": [{"say": "x", "turn": 13}]},
            "events[1].turn: Expected a whole number from 1 to 12",
        ),
        ({"events": [{"say": "x", "taken": "Mil"}], "objectives": [MILL]}, "Did you mean Mill?"),
        ({"kinds": {"tank": {"min_range": 3}}}, "kinds.tank.min_range: The min_range, 3, is more"),
    ],
)
def test_a_fault_in_a_mission_is_reported_once_with_its_field(keys, message):
    (found,) = faults(document("T0101", "t0909", **keys))
    assert message in found


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"arrives": 13}, "units[2].arrives: Expected a whole number from 1 to 12"),
        ({"arrives": "Moat"}, 'units[2].arrives: No objective is named "Moat"'),
        ({"arrives": "Mill"}, "units: The Liberation need a unit that waits for no objective"),
        ({"order": "take"}, "units[2].target: This key is missing"),
        (
            {"order": "chase", "target": "0101"},
            'units[2].target: A target goes with order = "take"',
        ),
    ],
)
def test_a_fault_in_a_unit_is_reported_once_with_its_field(keys, message):
    (found,) = faults(document("T0101", unit("t0909", **keys), objectives=[MILL]))
    assert message in found


@pytest.mark.parametrize(
    "damage",
    [
        {"holders": ()},
        {"holders": ("red",)},
        {"taken": (1,)},
        {"earned": ((1, 0),)},
        {"waiting": ()},
        {"waiting": (), "losses": (Loss(2, 1, by=9),)},
        {"sightings": (Sighting(0, "9999", 1),)},
        {"postings": (None,)},
    ],
)
def test_a_saved_mission_that_could_not_have_come_about_is_refused(damage):
    battle = Battle("T0101", "t0909", unit("t0505", arrives=3), objectives=[MILL])
    battle.rules.check(battle.state)
    with pytest.raises(Refusal):
        battle.rules.check(replace(battle.state, **damage))


@pytest.mark.parametrize("seed", range(12))
def test_random_play_keeps_the_state_sound_and_the_status_the_same_in_every_view(seed):
    rng = Random(seed)
    late = [unit("T0101", arrives=3), unit("a0404", arrives="Mill"), unit("i0505", arrives=4)]
    rules = Battle(
        *("A0102", "I0201", unit("M0103", **GUN), "t0403", "i0304", *late),
        terrain="..f../.#.../..~f./.=.../.....",
        objectives=[MILL | {"points": 2, "per_turn": 1}],
        exits=[EXIT, {"side": "liberation", "at": "0401 0402"}],
        options={name: rng.choice(["on", "on", "off"]) for name in ("zones", "cover", "fog")},
        turns=6,
    ).rules
    state = rules.start(FixedDice()).state
    while state.to_act:
        legal = list(rules.actions(rules.observe(state, state.to_act)))
        verb = rng.choice(sorted({action[0] for action in legal}))
        action = rng.choice([action for action in legal if action[0] == verb])
        state = rules.apply(state, action, SampledDice(rng)).state
        rules.check(state)
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
        for seat in "commons", "liberation", None:
            assert rules.status(rules.observe(state, seat)) == rules.status(state)
    assert (
        rules.score(state) == rules.projected(state) == scoring.by_turn(rules.scenario, state)[-1]
    )
