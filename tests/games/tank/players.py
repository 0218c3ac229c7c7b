"""A computer player at a small battle."""

from functools import lru_cache
from random import Random

from instantwar.core.bots import Budget
from instantwar.core.dice import FixedDice, SampledDice
from instantwar.core.hexes import all_hexes
from instantwar.core.rules import NEXT
from instantwar.games.tank import GAME
from tests.games.tank.battles import Battle
from tests.helpers import rules_of

BATTLES = [f"sc{number}" for number in range(1, 11)]


def plan_of(battle, level, seed=0, budget=None):
    rules, seat = battle.rules, battle.state.to_act
    bot = GAME.bots[level](public(rules))
    return bot.plan(rules.observe(battle.state, seat), seat, Random(seed), budget or Budget())


@lru_cache(maxsize=1)
def public(rules):
    return rules.public()


def play_half(battle, level, dice=(), seed=0, effort=1.0):
    """The orders that `level` gives before `next`. After the faces given, every die is a 6."""
    faces, given = iter(dice), []
    cap = 3 * len(battle.state.pieces) + 1
    while battle.state.to_act:
        plan = plan_of(battle, level, seed, Budget(effort))
        assert plan.actions
        assert plan.reason.endswith(".")
        for action in plan.actions:
            rules, rolls = battle.rules, action[0] == "attack"
            view = rules.observe(battle.state, battle.state.to_act)
            assert rules.allows(view, action), rules.why_not(view, action)
            step = rules.apply(battle.state, action, FixedDice([next(faces, 6)] if rolls else []))
            battle.state = step.state
            rules.check(battle.state)
            if action == NEXT:
                return given
            given.append(" ".join(action))
            assert len(given) < cap
            if rolls or step.reveals:
                break
    return given


class Shipped(Battle):
    def __init__(self, name):
        self.rules = rules_of(name)
        self.state = self.rules.start(FixedDice()).state


def fight(battle, levels, seed, halves=999):
    """Every order is checked by the rules, and every half by a cap on its length."""
    faces, record = iter(SampledDice(Random(seed)).roll("", "", 5000)), []
    while battle.state.to_act and len(record) < halves:
        record.append(
            play_half(battle, levels[battle.state.to_act != "commons"], faces, seed, 0.05)
        )
    return record


def odd_ground(rng, columns, rows):
    """A random terrain and altitude, and the hexes on which any unit can stand."""
    terrain, altitude = (
        "/".join("".join(rng.choices(chars, k=columns)) for _ in range(rows))
        for chars in ("....fs~=:#b_", "1123")
    )
    cells = zip(all_hexes(columns, rows), terrain.replace("/", ""), strict=True)
    return terrain, altitude, [cell for cell, char in cells if char not in "~_"]


def shots(orders):
    """The origin and the target of each attack."""
    return [tuple(order.split()[1:]) for order in orders if order.startswith("attack")]


def hex_of(battle, number):
    return next(piece.at for piece in battle.state.pieces if piece.unit == number)
