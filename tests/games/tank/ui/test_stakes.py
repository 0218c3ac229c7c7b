"""`danger t1` and `odds t3`, against fights that are played out under the rules."""

from itertools import permutations
from random import Random

import pytest

from instantwar.core.dice import D6, FixedDice
from instantwar.core.scene import Scene
from instantwar.core.tones import Tone
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.volley import kill_chance, percent
from instantwar.render.plain import board_text
from tests.games.tank.battles import Battle, unit


def played_out(rules, state, origins, target):
    """The chance that these attacks, in this order, kill the unit on `target`."""
    if target not in state.by_hex() or not origins:
        return float(target not in state.by_hex())
    attack = "attack", origins[0], target
    afters = [rules.apply(state, attack, FixedDice([face])).state for face in D6]
    shares = {after: afters.count(after) / len(D6) for after in afters}
    return sum(n * played_out(rules, after, origins[1:], target) for after, n in shares.items())


@pytest.mark.parametrize("seed", range(12))
def test_the_joint_chance_is_that_of_the_best_order_of_fire(seed):
    rng = Random(seed)
    ring = ["0201", "0102", "0302"]  # walled in by the edge, so that each fires from where it is
    attackers = [unit(rng.choice("TAI") + cell, attack=rng.randint(3, 20)) for cell in ring]
    battle = Battle(
        *attackers,
        unit("t0202", dispersed=seed % 4 == 0),
        terrain=f"_._/.{rng.choice('.#')}.",
        altitude=f"1{rng.choice('12')}1/{rng.choice('12')}11",
    )
    rules, state = battle.rules, battle.state
    best = max(played_out(rules, state, order, "0202") for order in permutations(ring))
    shots = Survey(rules, state).attack_on(state.by_hex()["0202"])
    assert kill_chance(shots) == pytest.approx(best)
    assert played_out(rules, state, [shot.origin for shot in shots], "0202") == pytest.approx(best)


def test_odds_of_an_enemy_name_who_can_strike_it_and_leave_out_those_with_no_hex():
    """The truck disperses on 2 faces and the tank then kills on 3, or 3 and then 2."""
    battle = Battle("A0101", "A0201", "T0302", "t0103", terrain="..~/.~./.~~")
    first, plan = battle.ask("odds t1").text.splitlines()
    assert first == "2 units can strike t1. Together they kill it 17% of the time."
    assert "A1 from 0102 at 1:2" in plan and "T1 from 0302 at 1:1" in plan
    assert plan.endswith("No hex is left for A2.")


def test_odds_of_an_enemy_out_of_reach():
    assert Battle("I0101", "t0909").ask("odds t1").text == "No unit can strike t1 this turn."


@pytest.fixture
def ambush():
    """At 2:1 a truck kills infantry on 1 face of 6, and disperses it on 4."""
    trucks = unit("a0106", attack=4, move=2), unit("a0206", attack=4, move=1)
    return Battle("I0102", *trucks, terrain="../../../../../..")


def test_danger_gives_the_chance_of_losing_a_unit_on_each_hex(ambush):
    assert ambush.ask("danger i1").text.splitlines()[2:] == [
        "safe: 0101 0102 0201 0202",
        "17%: 0103",
    ]


def test_two_enemies_add_up_unless_only_one_can_get_at_it():
    trucks = unit("a0104", attack=4), unit("a0105", attack=4)
    for terrain, chance in (
        ("./././././.", 1 / 6),
        ("../../../../../..", 1 / 6 + 4 / 6 * 5 / 6 + 1 / 36),
    ):
        battle = Battle("I0102", *trucks, terrain=terrain)
        risk = Survey(battle.rules, battle.state).risk(battle.state.pieces[0], "0102")
        assert risk == pytest.approx(chance)


def test_danger_is_graded_for_the_chosen_unit_and_reads_without_colour(ambush):
    answer = ambush.ask("danger", picks=("0102",), cursor="0102")
    assert (answer.lights["0103"], answer.lights["0101"]) == (Tone.RISK, Tone.REACH)
    scene = Scene((), "", lights=answer.lights, signs=answer.signs)
    rows = board_text(ambush.presenter.board(None), "standard", scene)
    assert [row[2:6] for row in rows[2:7:2]] == ["\\_+/", "\\_+/", "\\_1/"]


def test_nothing_is_at_risk_in_the_last_half_of_the_battle():
    battle = Battle("T0101", "i0102", turns=1)
    battle.play("next")
    assert "safe on every hex" in battle.ask("danger i1", seat="liberation").text


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "1%", "50%", "99%", "100%"]


def test_risk_counts_cover_as_it_will_be_and_artillery_where_it_stands():
    """At 3:1 three faces kill. Dug in, two do; and the gun cannot fire next door, or follow."""
    gun = unit("t0104", attack=6, min_range=2, move_or_fire=True)
    battle = Battle("I0102", gun, terrain="./././.", options={"cover": "on"})
    assert battle.ask("danger i1").text.splitlines()[2:] == ["safe: 0101 0103", "33%: 0102"]
