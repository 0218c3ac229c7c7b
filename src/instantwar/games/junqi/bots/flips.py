"""What a flip is worth, on average over the pieces that are still face down."""

from collections import Counter

from instantwar.games.junqi.board import CAMPS, LINKS, members, reach
from instantwar.games.junqi.bots.evaluate import OURS, THEIRS, Appraisal
from instantwar.games.junqi.pieces import COLOUR, FLAG, KIND, MOVERS
from instantwar.games.junqi.rules.moves import reach_of

_Kinds = tuple[tuple[int, ...], tuple[int, ...]]  # of each side

_DEVELOPMENT = 0.4


def flip_values(appraisal: Appraisal) -> dict[int, float]:
    """By point: how much better a flip there is than a pass."""
    view = appraisal.view
    taken, pool = view.taken, Counter(view.unturned())
    draws = [
        (count / len(view.face_down), COLOUR[label] ^ appraisal.colour, KIND[label])
        for label, count in pool.items()
    ]
    reaches = [
        [(appraisal.kind[p], reach_of(appraisal.kind[p], appraisal.place[p], taken)) for p in side]
        for side in appraisal.movers
    ]
    values: dict[int, float] = {}
    known: dict[tuple[_Kinds, _Kinds, bool, bool], float] = {}
    for point in view.face_down:
        near = reach(point, taken)
        ours, theirs = (tuple(k for k, ends in side if ends >> point & 1) for side in reaches)
        our_prey, their_prey = (
            tuple(appraisal.kind[view.board[at]] for at in members(near & held & ~CAMPS))
            for held in appraisal.held
        )
        scene = (
            (ours, theirs),
            (our_prey, their_prey),
            bool(near & ~taken),
            bool(LINKS[point] & CAMPS & ~taken),
        )
        if scene not in known:
            known[scene] = sum(p * _value(appraisal, side, kind, *scene) for p, side, kind in draws)
        values[point] = known[scene] + _DEVELOPMENT + appraisal.zeal
    return values


def _value(
    appraisal: Appraisal,
    side: int,
    kind: int,
    hunters: _Kinds,
    exposed: _Kinds,
    can_flee: bool,
    has_camp: bool,
) -> float:
    """What turning up one piece brings us. The enemy moves next, whoever's it is."""
    gains, moves = appraisal.gains, kind in MOVERS
    prize = price = 0.0
    if moves:
        prize = max([0.0, *(gains[side][kind][prey] for prey in exposed[1 - side] if prey != FLAG)])
    for hunter in hunters[1 - side]:
        if kind != FLAG or appraisal.may_take_flag(1 - side, hunter):
            price = max(price, gains[1 - side][hunter][kind])
    camp = appraisal.weights.camp * (moves and has_camp)
    if side == OURS:
        return -0.9 * price if price else 0.3 * prize + camp
    assert side == THEIRS
    if prize:
        return -0.9 * prize
    return price * (0.15 if moves and can_flee else 0.8) - camp
