"""What an opponent believes of hidden pieces: what is proved, weighted by how people play."""

from collections.abc import Mapping
from functools import lru_cache
from operator import mul

from instantwar.games.junqi.board import HQS, LINKS, POINTS, half_turn, members, row_of
from instantwar.games.junqi.bots.tells import TELLS, tells
from instantwar.games.junqi.pieces import (
    BOMB,
    FLAG,
    KIND,
    KINDS,
    LIEUTENANT,
    MINE,
    SOLDIERS,
    UNKNOWN,
)
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.deduction import Chances, chances, possible_kinds
from instantwar.games.junqi.rules.setups import HABITS
from instantwar.games.junqi.state import Fight, State


def believe(view: State, colour: int, rules: JunqiRules, shrewd: bool) -> Mapping[int, Chances]:
    """The chances of each hidden piece of one colour."""
    army = view.army(colour)
    if all(KIND[view.pieces[piece]] != UNKNOWN for piece in army):
        return {}
    possible = possible_kinds(view, rules.settings, rules.given)
    signs = tells(view, colour) if shrewd else ()
    return _weighed(tuple((piece, possible[piece]) for piece in army), view.fights, signs)


@lru_cache(maxsize=4)
def _weighed(
    army: tuple[tuple[int, int], ...], fights: tuple[Fight, ...], signs: tuple[tuple[int, str], ...]
) -> Mapping[int, Chances]:
    possible = dict(army)
    weights = {
        piece: list(_USUAL[piece]) if piece in POINTS else [1.0] * len(KINDS) for piece in possible
    }
    flags = [piece for piece, kinds in army if kinds >> FLAG & 1]
    for flag in flags:
        for guard in members(LINKS[flag]):
            if guard in possible and possible[guard] >> MINE & 1:
                weights[guard][MINE] *= 4 if len(flags) == 1 else 1.5
            else:
                weights[flag][FLAG] *= 0.4  # people leave a flag's neighbours where they are
    for fight in fights:
        if fight.attacker in possible and fight.result == "WIN":
            for rank in SOLDIERS:  # the strong are the bold
                weights[fight.attacker][rank] *= 1 + rank / 4
    for piece, sign in signs:
        weights[piece] = list(map(mul, weights[piece], TELLS[sign]))
    return chances(possible, weights)


def _usual(point: int) -> list[float]:
    """How often each kind starts on a point. Nothing that the rules permit is ruled out."""
    row = row_of(min(point, half_turn(point)))
    weights = [HABITS[kind][row - 1] + 0.5 if kind in HABITS else 6.0 for kind in KINDS]
    if HQS >> point & 1:
        weights[LIEUTENANT] *= 2
        weights[MINE] = 1.5
        weights[BOMB] = 0.5
    return weights


_USUAL = tuple(map(_usual, POINTS))
