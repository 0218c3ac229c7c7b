"""How people set up. All is written for Red's half.

`setups.csv` counts each kind on each point in 11,125 set-ups, by where the flag stands. Players of
QQ's military chess made them, and they were counted from the records in Teaonly/4nationwar.
"""

import csv
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations
from typing import NamedTuple

from instantwar.games.junqi.board import HQS, POINT, mirror, named, row_of
from instantwar.games.junqi.pieces import ARMY, FLAG, KINDS, LIEUTENANT, MINE, MOVERS
from instantwar.games.junqi.rules.setups import HABITS, HOME, MINEFIELDS, breach

Shares = Mapping[int, Sequence[float]]  # by point and kind

FLAG_POINTS = named("b1 d1")
BACK_ROWS = tuple(point for point in HOME if not breach(MINE, point))

_FITTING_ROUNDS = 10


class Layout(NamedTuple):
    """Where the pieces stand that never move."""

    flag: int
    mines: tuple[int, ...]


@cache
def _counts() -> dict[int, Shares]:
    """By the flag's point."""
    lines = files(__package__).joinpath("setups.csv").read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines))
    return {
        flag: {
            POINT[row["point"]]: [int(row[kind.label]) for kind in ARMY]
            for row in rows
            if POINT[row["flag_at"]] == flag
        }
        for flag in FLAG_POINTS
    }


@cache
def chosen_layouts() -> dict[Layout, float]:
    """Every legal layout, with chances that put a mine on each point as often as people do."""
    everyone = sum(_counts()[flag][flag][FLAG] for flag in FLAG_POINTS)
    found: dict[Layout, float] = {}
    for flag, counts in _counts().items():
        points, setups = [point for point in BACK_ROWS if point != flag], counts[flag][FLAG]
        fields = list(combinations(points, ARMY[MINE].number))
        chances = dict.fromkeys(fields, 1 / len(fields))
        for point in points * _FITTING_ROUNDS:
            wanted = counts[point][MINE] / setups
            now = sum(chance for mines, chance in chances.items() if point in mines)
            for mines in fields:
                chances[mines] *= wanted / now if point in mines else (1 - wanted) / (1 - now)
        found |= {Layout(flag, mines): chances[mines] * setups / everyone for mines in fields}
    return found


@cache
def chosen_movers(flag: int) -> Shares:
    """What people put on a point that has no mine or flag. Nothing legal is ruled out."""
    return {
        point: scaled([counts[k] + 1 if k in MOVERS and not breach(k, point) else 0 for k in KINDS])
        for point, counts in _counts()[flag].items()
    }


@cache
def expected_layouts() -> dict[Layout, float]:
    """Of an enemy, who is as likely to keep the army that the game dealt as to choose one."""
    found = {layout: chance / 2 for layout, chance in chosen_layouts().items()}
    for mines in map(named, MINEFIELDS):
        for flag, field in zip(FLAG_POINTS, (mines, map(mirror, mines)), strict=True):
            found[Layout(flag, tuple(sorted(field)))] += 1 / (4 * len(MINEFIELDS))
    return found


@cache
def expected_movers(flag: int) -> Shares:
    """The same for the rest of the army."""
    return {
        point: [(one + other) / 2 for one, other in zip(chosen, _dealt(point), strict=True)]
        for point, chosen in chosen_movers(flag).items()
    }


def _dealt(point: int) -> list[float]:
    if HQS >> point & 1:
        return [float(kind == LIEUTENANT) for kind in KINDS]
    row = row_of(point) - 1
    return scaled([HABITS[k][row] * ARMY[k].number if k in MOVERS else 0 for k in KINDS])


def scaled(weights: Sequence[float], total: float = 1.0) -> list[float]:
    factor = total / (sum(weights) or 1.0)
    return [weight * factor for weight in weights]
