"""What an opponent believes of hidden pieces: what is proved, weighted by how people play."""

from collections.abc import Mapping
from functools import lru_cache
from math import prod
from operator import mul

from instantwar.games.junqi.bots.habits import (
    BACK_ROWS,
    FLAG_POINTS,
    expected_layouts,
    expected_movers,
    scaled,
)
from instantwar.games.junqi.bots.tells import Signs, likelihoods, tells
from instantwar.games.junqi.pieces import FLAG, KIND, KINDS, MINE, SOLDIERS, UNKNOWN
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.deduction import Chances, chances, possible_kinds
from instantwar.games.junqi.rules.setups import HOME, seen_by
from instantwar.games.junqi.state import State

Evidence = dict[int, list[float]]  # by piece: how well each kind fits all that it has done

_BOLDNESS = tuple(1 + kind / 4 if kind in SOLDIERS else 1.0 for kind in KINDS)
_LEAST_ROOM = 1e-4  # for a piece that is all but sure to be a mine to be something else


def believe(view: State, colour: int, rules: JunqiRules, shrewd: bool) -> Mapping[int, Chances]:
    """The chances of each hidden piece of one colour."""
    army = view.army(colour)
    if all(KIND[view.pieces[piece]] != UNKNOWN for piece in army):
        return {}
    possible = possible_kinds(view, rules.settings, rules.given)
    known = tuple((piece, possible[piece]) for piece in army)
    half = None if rules.given else colour
    if shrewd:
        return _weighed(known, half, signs=tells(view, colour))
    wins = (fight.attacker for fight in view.fights if fight.result == "WIN")
    return _weighed(known, half, winners=tuple(piece for piece in wins if piece in army))


@lru_cache(maxsize=4)
def _weighed(
    army: tuple[tuple[int, int], ...],
    half: int | None,
    signs: Signs = (),
    winners: tuple[int, ...] = (),
) -> Mapping[int, Chances]:
    """`half` is the colour whose set-up the army began in; None if the position was given."""
    evidence = {piece: [float(kinds >> kind & 1) for kind in KINDS] for piece, kinds in army}
    for piece in winners:
        evidence[piece] = list(map(mul, evidence[piece], _BOLDNESS))
    for piece, sign in signs:
        evidence[piece] = list(map(mul, evidence[piece], likelihoods()[sign]))
    if half is not None:
        by_point = _by_habit({point: evidence[seen_by(half, point)] for point in HOME})
        evidence = {seen_by(half, point): weights for point, weights in by_point.items()}
    return chances(dict(army), evidence)


def _by_habit(evidence: Evidence) -> Evidence:
    """Add what the starting points say. Flag and mines are placed together, and so are weighed."""
    flags, mines = _fixtures(evidence)
    left, right = (expected_movers(flag) for flag in FLAG_POINTS)
    lean, found = flags[FLAG_POINTS[0]], {}
    for point, fits in evidence.items():
        each = zip(fits, left[point], right[point], strict=True)
        movers = [fit * (lean * one + (1 - lean) * other) for fit, one, other in each]
        found[point] = scaled(movers, max(_LEAST_ROOM, 1 - flags[point] - mines[point]))
        found[point][FLAG], found[point][MINE] = flags[point], mines[point]
    return found


def _fixtures(evidence: Evidence) -> tuple[dict[int, float], dict[int, float]]:
    """By point, the chance of the flag and that of a mine, over every layout that still fits."""
    as_mover = {
        flag: {at: sum(map(mul, evidence[at], expected_movers(flag)[at])) for at in BACK_ROWS}
        for flag in FLAG_POINTS
    }
    flags, mines = dict.fromkeys(HOME, 0.0), dict.fromkeys(HOME, 0.0)
    for (flag, field), chance in expected_layouts().items():
        if weight := chance * evidence[flag][FLAG] * prod(evidence[at][MINE] for at in field):
            rest = as_mover[flag].items()
            weight *= prod(fit for at, fit in rest if at != flag and at not in field)
            flags[flag] += weight
            for at in field:
                mines[at] += weight
    total = sum(flags.values())
    return {at: flags[at] / total for at in HOME}, {at: mines[at] / total for at in HOME}
