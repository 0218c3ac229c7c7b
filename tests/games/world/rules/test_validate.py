"""Saved positions that were edited into something impossible."""

import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from instantwar.core.dice import SampledDice
from instantwar.core.errors import Refusal
from instantwar.core.rules import Outcome
from instantwar.games.world.state import Battle, Headline, Stack, State
from instantwar.games.world.ui import warnings
from tests.games.world.rules.test_random_play import choose, random_game
from tests.games.world.sandbox import Sandbox

INFANTRY = Stack("uk", "infantry")


def units(area, *stacks):
    return lambda state: {"units": {**state.units, area: stacks}}


@pytest.mark.parametrize(
    "edit",
    [
        {"round": 0},
        {"power": "italy"},
        {"phase": "combat"},
        {"phase": "tea"},
        {"treasury": {"ussr": 1}},
        lambda state: {"treasury": {**state.treasury, "uk": -1}},
        lambda state: {"technologies": {**state.technologies, "uk": ("radar",)}},
        lambda state: {"owners": {**state.owners, "znor": "uk"}},
        lambda state: {"owners": {**state.owners, "kar": "germany"}},
        {"owners": {}},
        {"bought": {"infantry": 10**12}},
        {"bought": {"cavalry": 1}},
        {"battle": Battle("fin", "germany")},
        {"battles": ("fin",)},
        {"history": ()},
        {"news": (Headline("capture", "uk", "\x1b[2J"),)},
        {"outcome": Outcome("martians", "")},
        {"outcome": Outcome("axis", "\x1b[2J")},
        units("atlantis", INFANTRY),
        units("zsco", INFANTRY),
        units("spa", INFANTRY),
        units("eca"),
        units("eca", Stack("uk", "infantry", 0)),
        units("eca", Stack("uk", "infantry", 4999)),
        units("eca", Stack("uk", "submarine")),
        units("eca", Stack("uk", "industry", 2)),
        units("eca", Stack("uk", "infantry", moved=1)),
        units("eca", Stack("uk", "infantry", status="hit")),
        units("zsco", Stack("uk", "fighter")),
        units("zsco", Stack("uk", "transport")),
        units("zsco", Stack("uk", "transport", name="t1")),
        units("zsco", Stack("uk", "transport", name="t90", cargo=(Stack("uk", "armour", 2),))),
        units("zsco", Stack("uk", "transport", name="t90", cargo=(Stack("japan", "armour"),))),
    ],
)
def test_an_impossible_position_is_refused(edit):
    game = Sandbox(phase="purchase")
    with pytest.raises(Refusal, match="impossible"):
        game.rules.check(replace(game.state, **(edit(game.state) if callable(edit) else edit)))


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


def tampered(state, rng):
    """A state with one value removed, or swapped for another from elsewhere in the save."""
    data = json.loads(msgspec.json.encode(state))
    turn_only = {key: data[key] for key in data if key not in ("units", "owners", "history")}
    busy = [s for stacks in data["units"].values() for s in stacks if len(s) > 3]
    places = rng.choice(
        [
            list(slots(data)),
            list(slots([*turn_only.values(), *busy]))[1:],
            [(data, k) for k in data],
        ]
    )
    node, key = rng.choice(places)
    like = [n[k] for n, k in places if type(n[k]) is type(node[key])]
    if rng.random() < 0.3:
        del node[key]
    else:
        node[key] = json.loads(json.dumps(rng.choice(like)))
    return msgspec.convert(data, State)


def tamper(seed, tries):
    rules, steps = random_game(seed, 300)
    states = [state for state, *_ in steps if state.phase != "purchase"]
    rng, played = Random(seed), 0
    for _ in range(tries):
        try:
            rules.check(state := tampered(rng.choice(states), rng))
        except (Refusal, msgspec.ValidationError):
            continue
        played += 1
        for _ in range(6):
            if rules.status(state).seat:
                quick = state.phase.endswith("move") and rng.random() < 0.9
                action = rules.default(state) if quick else choose(rng, rules.actions(state))
                assert rules.allows(state, action)
                warnings.warning(rules.war, state, action)
                state = rules.apply(state, action, SampledDice(rng)).state
    assert tries / 10 < played < tries


def test_a_tampered_position_is_refused_or_can_be_played_on():
    tamper(1, 500)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 12))
def test_many_tampered_positions(seed):
    tamper(seed, 2000)
