"""Seeded random play under random options: it never sticks, and nothing is made or lost."""

from collections import Counter
from random import Random

import msgspec
import pytest

from instantwar.core.dice import SampledDice
from instantwar.core.rules import NEXT
from instantwar.games.world.options import Options
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.state import State
from instantwar.games.world.units import AIRCRAFT, INSTALLATIONS, KINDS, TECHNOLOGIES
from tests.games.world.sandbox import unit_tables, world_rules

SWITCHES = [field.name for field in msgspec.structs.fields(Options) if field.type is bool]
# Fleets within reach of each other, so that the rarer rules come up.
CROWDED_SEAS = unit_tables(
    "znor uk 1 carrier 2 transport 1 submarine; znor usa 2 fighter 2 infantry;"
    "zbal germany 1 carrier 2 fighter 2 submarine 1 transport 1 battleship;"
    "zsol japan 1 carrier 2 fighter 1 transport 2 infantry; zcpa usa 1 transport 1 armour"
)


def random_rules(rng):
    document = {
        "add_units": CROWDED_SEAS,
        "technologies": {power: rng.choice(list(TECHNOLOGIES)) for power in POWERS},
    }
    return world_rules(document, **{name: rng.choice(["on", "off"]) for name in SWITCHES})


def choose(rng, actions):
    """Each sort of order is as likely as another, however many forms it has."""
    sorts = {}
    for action in actions:
        sorts.setdefault((action[0], action[0] == "move" and action[-1]), []).append(action)
    return rng.choice(rng.choice(list(sorts.values())))


def random_game(seed, length):
    """The rules, and each (state, actions, action, next state) of a game."""
    rng = Random(seed)
    rules, dice, steps = random_rules(rng), SampledDice(rng), []
    state = rules.start(dice).state
    while len(steps) < length and not state.outcome:
        actions = list(rules.actions(state))
        action = choose(rng, actions)
        action = rules.default(state) if action == NEXT and rng.random() < 0.7 else action
        steps.append((state, actions, action, state := rules.apply(state, action, dice).state))
    return rules, steps


def census(state):
    units = Counter()
    for area in state.units:
        for stack in forces.everyone(state, area):
            units["" if stack.kind in INSTALLATIONS else stack.power, stack.kind] += stack.count
    return units


def assert_nothing_made_or_lost(before, action, after):
    expected = census(before)
    if action[0] in ("place", "scorch"):
        owner = "" if action[2] in INSTALLATIONS else before.power
        expected[owner, action[2]] += int(action[1]) * (1 if action[0] == "place" else -1)
    assert not census(after) - expected
    gone = expected - census(after)
    for power in POWERS:
        cost = sum(KINDS[kind].cost * n for (owner, kind), n in gone.items() if owner == power)
        assert cost == after.losses[power] - before.losses[power]
    # A gun is lost only with its transport, and an industry never.
    assert not gone["", "industry"]
    assert not gone["", "aa_gun"] or any(kind == "transport" for _, kind in gone)


def assert_listed_as_allowed(rules, state, actions, rng):
    action = rng.choice(actions)
    assert rules.allows(state, action), (action, rules.why_not(state, action))
    prefix = action[: rng.randrange(1, len(action) + 1)]
    assert list(rules.actions(state, prefix)) == [a for a in actions if a[: len(prefix)] == prefix]
    if action[0] in ("move", "raid", "drop"):
        verb, origin, target, number, kind = action
        for other in (
            (verb, origin, target, str(int(number) + 1), kind),
            (verb, origin, rng.choice(rules.war.board.areas[target].neighbours), number, kind),
            (verb, origin, target, number, rng.choice(list(KINDS))),
        ):
            assert rules.allows(state, other) == (other in actions), other


def play(seed, length):
    rules, steps = random_game(seed, length)
    rng = Random(seed)
    for before, actions, action, after in steps:
        assert action in actions
        assert len(set(actions)) == len(actions)
        assert_listed_as_allowed(rules, before, actions, rng)
        assert_nothing_made_or_lost(before, action, after)
        rules.check(after)  # no debt, no overfull ship, nothing where it cannot be
        if after.phase == "purchase":
            for area in set(after.units) & set(after.owners):
                assert all(forces.is_friendly(after, area, s.power) for s in after.units[area])
        if action[0] == "land":
            assert ("land",) not in rules.actions(after, ("land",))
            flying = [
                n for (_, kind), n in (census(before) - census(after)).items() if kind in AIRCRAFT
            ]
            assert not flying or rules.war.options.always_active_aa
    assert msgspec.json.decode(msgspec.json.encode(after), type=State) == after
    assert after.round > 2 or after.outcome


@pytest.mark.parametrize("seed", range(6))
def test_random_play_keeps_the_invariants(seed):
    play(seed, 350)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 120))
def test_long_random_play_keeps_the_invariants(seed):
    play(seed, 1000)


def test_play_does_not_depend_on_the_order_of_a_saved_states_tables():
    rules, steps = random_game(7, 250)
    for number, (before, actions, action, _) in enumerate(steps):
        sorted_keys = msgspec.json.encode(before, order="sorted")
        restored = msgspec.json.decode(sorted_keys, type=State)
        one, other = (
            rules.apply(s, action, SampledDice(Random(number))) for s in (before, restored)
        )
        assert one == other
        assert number % 10 or list(rules.actions(restored)) == actions


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(200, 202))
def test_every_move_that_is_allowed_is_listed(seed):
    rules, steps = random_game(seed, 400)
    moving = [step for step in steps if step[0].phase.endswith("move")]
    for state, actions, _, _ in moving[::12]:
        allowed = {
            action
            for origin in state.units
            for stack in forces.everyone(state, origin)
            if stack.power == state.power
            for target in rules.war.board.areas
            for verb in ("move", "raid", "drop")
            if rules.allows(state, action := (verb, origin, target, "1", stack.kind))
        }
        assert allowed == {action for action in actions if action[3:4] == ("1",)}
