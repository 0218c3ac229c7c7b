"""What a hidden piece can still be, deduced from one player's view alone (J28-J30).

A set of kinds is a number with one bit for each kind.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import mul

from instantwar.games.junqi.board import POINTS, members, set_of
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import (
    ARMY,
    BLUE,
    COLOUR,
    ENGINEER,
    FLAG,
    KIND,
    KINDS,
    MARSHAL,
    MOVERS,
    RED,
    UNKNOWN,
)
from instantwar.games.junqi.rules.combat import outcome
from instantwar.games.junqi.rules.setups import breach
from instantwar.games.junqi.state import Fight, Result, State

Chances = tuple[float, ...]  # by kind

_ANY, _MOVER = set_of(KINDS), set_of(MOVERS)
_MAY_START = tuple(set_of(kind for kind in KINDS if not breach(kind, at)) for at in POINTS)
_BALANCING_ROUNDS = 8


def possible_kinds(view: State, settings: Settings, given: bool) -> Mapping[int, int]:
    """The kinds that each piece may be, living or removed. Face-down pieces are left out."""
    return _deduce(view.pieces, view.fights, view.moved, view.turned, settings, given)


@lru_cache(maxsize=8)
def _deduce(
    labels: tuple[str, ...],
    fights: tuple[Fight, ...],
    moved: tuple[int, ...],
    turned: tuple[int, ...],
    settings: Settings,
    given: bool,
) -> Mapping[int, int]:
    kinds = {}
    for piece, label in enumerate(labels):
        if KIND[label] != UNKNOWN:
            kinds[piece] = 1 << KIND[label]
        elif COLOUR[label] in (RED, BLUE):
            kinds[piece] = _ANY if given else _MAY_START[piece]
            if piece not in POINTS:
                kinds[piece] &= ~(1 << FLAG)
    for piece in moved:
        kinds[piece] &= 1 << ENGINEER if piece in turned else _MOVER
    for fight in fights:
        shown = [COLOUR[labels[flag]] for flag in fight.flags]
        for piece in fight.fallen:
            if KIND[labels[piece]] == UNKNOWN:
                kinds[piece] &= ~(1 << FLAG)  # or the game would be over, and nothing hidden
                if settings.flag_reveal:
                    marshal = COLOUR[labels[piece]] in shown
                    kinds[piece] &= 1 << MARSHAL if marshal else ~(1 << MARSHAL)
        one, other = fight.attacker, fight.defender
        kinds[one], kinds[other] = _fitting(kinds[one], kinds[other], fight.result, settings)
    for colour in (RED, BLUE):
        army = [piece for piece in kinds if COLOUR[labels[piece]] == colour]
        if any(KIND[labels[piece]] == UNKNOWN for piece in army):
            kinds.update(zip(army, _counted(tuple(kinds[piece] for piece in army)), strict=True))
    return kinds


@lru_cache(maxsize=4096)
def _fitting(attackers: int, defenders: int, result: Result, settings: Settings) -> tuple[int, int]:
    """The kinds on either side that can have fought to this result."""
    pairs = [
        (attacker, defender)
        for attacker in members(attackers)
        for defender in members(defenders)
        if outcome(attacker, defender, settings) == result
    ]
    return set_of(pair[0] for pair in pairs), set_of(pair[1] for pair in pairs)


@lru_cache(maxsize=8)
def _counted(army: tuple[int, ...]) -> tuple[int, ...]:
    """Narrow each piece to the kinds that it has in some whole army of J9.

    One such army is found by matching. A piece can take another kind if that kind's holder can
    take a third, and so on, until somebody takes the kind that the first piece gave up.
    """
    holders: list[list[int]] = [[] for _ in KINDS]

    def assign(piece: int, tried: set[int]) -> bool:
        choices = [kind for kind in members(army[piece]) if kind not in tried]
        for kind in choices:
            if len(holders[kind]) < ARMY[kind].number:
                holders[kind].append(piece)
                return True
        tried.update(choices)
        for kind in choices:
            for place, holder in enumerate(holders[kind]):
                if assign(holder, tried):
                    holders[kind][place] = piece
                    return True
        return False

    for piece in sorted(range(len(army)), key=lambda piece: army[piece].bit_count()):
        assign(piece, set())
    leads_to = [0 for _ in KINDS]
    for kind in KINDS:
        for holder in holders[kind]:
            leads_to[kind] |= army[holder]
    for via in KINDS:
        leads_to = [each | leads_to[via] if each >> via & 1 else each for each in leads_to]
    narrowed = list(army)
    for kind in KINDS:
        leading_back = sum(1 << other for other in KINDS if leads_to[other] >> kind & 1)
        for holder in holders[kind]:
            narrowed[holder] &= leading_back
    return tuple(narrowed)


def chances(
    army: Mapping[int, int], weights: Mapping[int, Sequence[float]] | None = None
) -> dict[int, Chances]:
    """About how likely each piece of one whole army is to be each of its possible kinds.

    The weights are scaled in turn until each piece is one piece and each kind has its number.
    """
    rows = [
        [(weights[piece][kind] if weights else 1.0) * (kinds >> kind & 1) for kind in KINDS]
        for piece, kinds in army.items()
    ]
    columns = list(zip(*rows, strict=True))
    by_kind = [float(kind.number) for kind in ARMY]
    by_piece = [1 / sum(map(mul, row, by_kind)) for row in rows]
    for _ in range(_BALANCING_ROUNDS):
        by_kind = [ARMY[k].number / sum(map(mul, columns[k], by_piece)) for k in KINDS]
        by_piece = [1 / sum(map(mul, row, by_kind)) for row in rows]
    return {
        piece: tuple([scale * share for share in map(mul, row, by_kind)])
        for piece, row, scale in zip(army, rows, by_piece, strict=True)
    }
