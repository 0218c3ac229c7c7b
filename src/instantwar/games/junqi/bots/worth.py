"""What each kind is worth, given what is left of both armies."""

from collections.abc import Sequence
from functools import lru_cache

from instantwar.games.junqi.bots.weights import Weights
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import (
    BOMB,
    ENGINEER,
    FLAG,
    KINDS,
    MARSHAL,
    MINE,
    MOVERS,
    SOLDIERS,
)
from instantwar.games.junqi.rules.combat import outcome
from instantwar.games.junqi.state import Result

Counts = Sequence[float]  # by kind

_BY_RANK = (0, 2, 3, 4, 6, 9, 14, 23, 34, 48)


def worths(
    own: Counts, enemy: Counts, settings: Settings, weights: Weights
) -> tuple[list[float], list[float]]:
    """By kind, for one army and for the other."""
    ours, theirs = (
        _soldiers(own, enemy, settings, weights),
        _soldiers(enemy, own, settings, weights),
    )
    ours[BOMB], theirs[BOMB] = weights.bomb * _best(enemy, theirs), weights.bomb * _best(own, ours)
    return ours, theirs


def _soldiers(own: Counts, enemy: Counts, settings: Settings, weights: Weights) -> list[float]:
    worth = [0.0 for _ in KINDS]
    least = weights.soldier + weights.scarcity / max(1.0, sum(own[kind] for kind in MOVERS))
    better = weights.bomb_fear * enemy[BOMB]
    for rank in reversed(SOLDIERS):
        rivals = better + enemy[rank] / 2
        worth[rank] = (
            weights.rank * _BY_RANK[rank] + weights.unbeaten * weights.per_better**rivals + least
        )
        better += enemy[rank]
    key = 2 if settings.flag_needs_mines else 1
    worth[ENGINEER] += key * weights.sapper * min(enemy[MINE], 1.5) / max(1.0, own[ENGINEER]) ** 0.7
    worth[MINE] = key * weights.mine
    worth[MARSHAL] += weights.marshal
    worth[FLAG] = weights.flag
    return worth


def _best(enemy: Counts, worth: Sequence[float]) -> float:
    """The worth of the best soldier that an army has left."""
    best, wanted = 0.0, 1.0
    for rank in reversed(SOLDIERS):
        share = min(wanted, enemy[rank])
        best, wanted = best + share * worth[rank], wanted - share
    return best


@lru_cache(maxsize=4)
def results(settings: Settings) -> list[list[Result]]:
    """J25, by attacker and defender."""
    return [[outcome(attacker, defender, settings) for defender in KINDS] for attacker in KINDS]


def gains(ours: Sequence[float], theirs: Sequence[float], settings: Settings) -> list[list[float]]:
    """What an attacker's side gains by each fight, by attacker and defender."""
    return [
        [
            prize if result == "WIN" else -stake if result == "LOSS" else prize - stake
            for result, prize in zip(row, theirs, strict=True)
        ]
        for row, stake in zip(results(settings), ours, strict=True)
    ]
