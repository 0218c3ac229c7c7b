"""A computer player at a small battle."""

from random import Random

from instantwar.core.bots import Budget
from instantwar.games.tank import GAME

BATTLES = [f"sc{number}" for number in range(1, 11)]


def plan_of(battle, level, seed=0, budget=None):
    bot = GAME.bots[level](battle.rules)
    return bot.plan(battle.state, battle.state.to_act, Random(seed), budget or Budget())


def play_half(battle, level, dice=(), seed=0, effort=1.0):
    """The orders that `level` gives before `next`. After the faces given, every die is a 6."""
    faces, given = iter(dice), []
    cap = 2 * len(battle.state.pieces) + 1
    while battle.state.to_act:
        plan = plan_of(battle, level, seed, Budget(effort))
        assert plan.actions
        assert plan.reason.endswith(".")
        for action in plan.actions:
            order, rolls = " ".join(action), action[0] == "attack"
            battle.play(order, next(faces, 6) if rolls else None)
            if order == "next":
                return given
            given.append(order)
            assert len(given) < cap
            if rolls:
                break
    return given


def shots(orders):
    """The origin and the target of each attack."""
    return [tuple(order.split()[1:]) for order in orders if order.startswith("attack")]


def hex_of(battle, number):
    return next(piece.at for piece in battle.state.pieces if piece.unit == number)
