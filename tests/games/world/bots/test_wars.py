"""The opponents in whole wars: every order is legal, and no aircraft is thrown away."""

from random import Random

import pytest

from instantwar.core.bots import Budget
from instantwar.core.dice import D6, SampledDice
from instantwar.core.rules import NEXT
from instantwar.games.world.bots import BOTS
from instantwar.games.world.bots.forecast import COSTS, Arms, forecast
from instantwar.games.world.bots.position import arms_of
from instantwar.games.world.odds import calculate
from instantwar.games.world.powers import SIDE
from instantwar.games.world.rules import forces, landing
from instantwar.games.world.units import LOSS_ORDER, TECHNOLOGIES
from tests.games.world.sandbox import world_rules

VARIATIONS = [
    "paratroopers",
    "scorched_earth",
    "no_research",
    "no_new_industry",
    "kamikazes",
    "one_panama_zone",
    "axis_advantage",
    "ussr_restricted",
    "always_active_aa",
    "two_hit_battleships",
    "strict_retreat",
]


class CountedDice(SampledDice):
    rolls = 0

    def roll(self, seat, label, count=1, faces=D6):
        self.rolls += 1
        return super().roll(seat, label, count, faces)


def astray(rules, state):
    return forces.total(stack for _, stack in landing.astray(rules.war, state))


def beyond_saving(rules, state):
    """The aircraft that even the rules' own `land` leaves without a place."""
    if state.phase == "non_combat_move" and rules.allows(state, ("land",)):
        state = rules.apply(state, ("land",), SampledDice(Random(0))).state
    return astray(rules, state)


def play(rules, state, levels, seed, stop, effort=0.3):
    """Follow plans as a match does, checking each. `levels` is one level, or one for each side."""
    rng, dice, orders = Random(seed), CountedDice(Random(seed)), []
    while (seat := rules.status(state).seat) and not stop(state):
        level = levels if isinstance(levels, str) else levels[SIDE[seat]]
        plan = BOTS[level](rules).plan(state, seat, rng, Budget(effort))
        assert plan.reason.endswith(".")
        doomed = beyond_saving(rules, state)
        for action in plan.actions:
            assert rules.allows(state, action), (action, rules.why_not(state, action))
            if (state.phase, action) == ("non_combat_move", NEXT) and level != "random":
                assert astray(rules, state) <= doomed
            rolls, state = dice.rolls, rules.apply(state, action, dice).state
            orders.append(action)
            if dice.rolls > rolls or rules.status(state).seat != seat:
                break
        assert len(orders) < 20_000
    return state, orders


def random_rules(seed):
    rng = Random(seed)
    options = {name: rng.random() < 0.5 for name in VARIATIONS}
    for side in ("axis", "allied"):
        options[f"{side}_victory"] = rng.choice(["capitals", "total", "domination", "none"])
        options[f"{side}_prices"] = rng.choice([40, 100, 100, 150])
    known = {power: ", ".join(rng.sample(list(TECHNOLOGIES), rng.choice([0, 3]))) for power in SIDE}
    return world_rules({"technologies": known}, edition=rng.choice([2, 3]), **options)


def seeds(quick, slow):
    slowly = (pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, slow))
    return pytest.mark.parametrize("seed", [*range(quick), *slowly])


@seeds(3, 40)
def test_orders_are_legal_and_aircraft_land_under_any_options(seed):
    rules = random_rules(seed)
    levels = {
        "allies": ("veteran", "general", "recruit")[seed % 3],
        "axis": ("general", "veteran")[seed % 2],
    }
    state, _ = play(
        rules, rules.start(SampledDice(Random(0))).state, levels, seed, lambda s: s.round > 5
    )
    assert state.outcome or state.round == 6
    rules.check(state)


@seeds(4, 40)
def test_a_turn_is_finished_from_wherever_a_player_left_it(seed):
    rules, rng = random_rules(100 + seed), Random(seed)
    state = rules.start(SampledDice(rng)).state
    for _ in range(15):
        phase = rng.choice(["purchase", "combat_move", "combat_move", "combat", "non_combat_move"])
        mover = state.power
        state, _ = play(
            rules, state, "veteran", seed, lambda s, p=phase, m=mover: s.phase == p or s.power != m
        )
        for _ in range(rng.randint(1, 8)):
            if choices := [a for a in rules.actions(state) if a not in (NEXT, ("surrender",))]:
                state = rules.apply(state, rng.choice(choices), SampledDice(rng)).state
        mover = state.power
        state, _ = play(rules, state, "veteran", seed, lambda s, m=mover: s.power != m)
        assert state.outcome or state.power != mover


@pytest.mark.parametrize("side", ["allies", "axis"])
def test_the_recruit_beats_random_play(side):
    rules = world_rules()
    levels = {"allies": "random", "axis": "random", side: "recruit"}
    state, _ = play(
        rules, rules.start(SampledDice(Random(0))).state, levels, 1, lambda s: s.round > 10
    )
    assert state.outcome.winner == side


def test_no_answer_depends_on_an_earlier_one():
    rules = world_rules()
    start = rules.start(SampledDice(Random(0))).state
    first, second = (play(rules, start, "general", 3, lambda s: s.round > 1) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("two_hit", [False, True])
def test_a_small_forecast_counts_each_sides_losses_at_the_worth_given(two_hit):
    ours, theirs = (0, 0, 0, 1, 1, 0, 0, 1), (0, 0, 1, 0, 0, 0, 0, 1)
    arms = arms_of((), (), two_hit, tuple(2 * c for c in COSTS), tuple(3 * c for c in COSTS))
    outlook = forecast(ours, theirs, arms)
    exact = calculate(
        "1 sub, 1 fighter, 1 battleship", "1 transport, 1 battleship", two_hit=two_hit
    )
    assert outlook.cost == pytest.approx(2 * exact.attacker.cost)
    assert outlook.damage == pytest.approx(3 * exact.defender.cost)


def test_the_quick_forecast_stays_near_the_exact_odds():
    rng, gaps = Random(5), []
    arms = Arms((1, 3, 0, 2, 3, 4, 1, 4), (2, 2, 1, 2, 4, 1, 3, 4))
    for _ in range(60):
        ours = (
            rng.randint(2, 14),
            rng.randint(0, 6),
            0,
            0,
            rng.randint(0, 3),
            rng.randint(0, 1),
            0,
            0,
        )
        theirs = (rng.randint(4, 14), rng.randint(0, 3), 0, 0, rng.randint(0, 2), 0, 0, 0)
        words = (", ".join(map("{} {}".format, army, LOSS_ORDER)) for army in (ours, theirs))
        gaps.append(abs(forecast(ours, theirs, arms).win - calculate(*words).win))
    assert max(gaps) < 0.06
    assert sum(gaps) / len(gaps) < 0.02
