"""What each kind is worth, given what is left of both armies. A Field Marshal starts near 100."""

from collections.abc import Sequence
from functools import lru_cache

from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import BOMB, ENGINEER, FLAG, KINDS, MINE, MOVERS, SOLDIERS
from instantwar.games.junqi.rules.combat import outcome
from instantwar.games.junqi.state import Result

Counts = Sequence[float]  # by kind

_BY_RANK = (0, 2, 3, 4, 6, 9, 14, 23, 34, 48)
_UNBEATEN = 55.0  # for a soldier that nothing left can beat
_PER_BETTER = 0.76  # the part of that which each better enemy leaves
_HIDDEN_FLAG = 250.0  # a flag that is certain is the game itself


def worths(own: Counts, enemy: Counts, settings: Settings) -> tuple[list[float], list[float]]:
    """By kind, for one army and for the other."""
    ours, theirs = _soldiers(own, enemy, settings), _soldiers(enemy, own, settings)
    ours[BOMB], theirs[BOMB] = _bomb(enemy, theirs), _bomb(own, ours)
    return ours, theirs


def _soldiers(own: Counts, enemy: Counts, settings: Settings) -> list[float]:
    worth = [0.0 for _ in KINDS]
    scarcity = 20 / max(1.0, sum(own[kind] for kind in MOVERS))  # the last one is the game (J36)
    better = 0.0
    for rank in reversed(SOLDIERS):
        rivals = better + enemy[rank] / 2
        worth[rank] = _BY_RANK[rank] + _UNBEATEN * _PER_BETTER**rivals + scarcity
        better += enemy[rank]
    key = 2 if settings.flag_needs_mines else 1
    worth[ENGINEER] += key * 12 * min(enemy[MINE], 1.5) / max(1.0, own[ENGINEER]) ** 0.7
    worth[MINE] = key * 13.0
    worth[FLAG] = _HIDDEN_FLAG
    return worth


def _bomb(enemy: Counts, worth: Sequence[float]) -> float:
    """A little over half of the best that it might destroy, so it is kept for a high rank."""
    best, wanted = 0.0, 1.0
    for rank in reversed(SOLDIERS):
        share = min(wanted, enemy[rank])
        best, wanted = best + share * worth[rank], wanted - share
    return 0.5 * best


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
