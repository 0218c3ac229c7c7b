"""Where each piece would like to stand: in a camp, by its flag, or on the way to its prey.

This is the plan that lies beyond the search's horizon. It is drawn up once for each move.
"""

from collections.abc import Sequence
from math import log

from instantwar.games.junqi.board import CAMPS, HQS, POINTS, STEPS, members, set_of
from instantwar.games.junqi.bots.defence import Watch, set_watch
from instantwar.games.junqi.bots.evaluate import OURS, THEIRS, Appraisal
from instantwar.games.junqi.pieces import BOMB, COLONEL, MINE
from instantwar.games.junqi.rules.moves import reach_of
from instantwar.games.junqi.rules.setups import breach

Pull = Sequence[float]  # by point

_LEVELS = 16  # how far a pull is felt
_BEST_PRIZE = 100.0  # no target pulls harder than one that is worth this
_NEARING = (0.0, 14.0, 7.0, 3.0, 1.0)  # for an enemy piece, by its steps from our flag


def pulls(appraisal: Appraisal) -> dict[int, Pull]:
    """For each piece that can move."""
    lie, watch = _Lie(appraisal), set_watch(appraisal)
    found: dict[int, Pull] = dict.fromkeys(watch.keepers, lie.keeping(watch))
    by_kind: dict[int, Pull] = {}
    for piece in appraisal.movers[OURS]:
        if piece not in found:
            kind = appraisal.kind[piece]
            found[piece] = by_kind[kind] = by_kind.get(kind) or lie.hunting(kind)
        if appraisal.hidden and piece not in appraisal.view.moved and not breach(MINE, piece):
            found[piece] = pull = list(found[piece])
            pull[piece] += appraisal.weights.mask
    raiding = lie.raiding()
    for piece in appraisal.movers[THEIRS]:
        found[piece] = raiding if appraisal.menace(piece) > 0.5 else lie.camps
    return found


class _Lie:
    """The lie of the land: what is in the way, and how the pulls spread round it."""

    def __init__(self, appraisal: Appraisal) -> None:
        self._appraisal, self._weights = appraisal, appraisal.weights
        self._taken = appraisal.view.taken
        self._locked = HQS if appraisal.settings.hq_lock else 0
        # Our own pieces can make way.
        self._passable = ~self._taken | set_of(appraisal.place[p] for p in appraisal.movers[OURS])
        camp = self._weights.camp * (1 - appraisal.staleness if appraisal.lead > 0 else 1)
        self.camps = [camp * (CAMPS >> point & 1) for point in POINTS]

    def raiding(self) -> Pull:
        flag, pull = self._appraisal.flags[OURS], list(self.camps)
        for point, steps in enumerate(() if flag is None else STEPS[flag]):
            if steps < len(_NEARING):
                pull[point] += self._weights.nearing * _NEARING[steps]
        return pull

    def keeping(self, watch: Watch) -> Pull:
        """The camp before the flag is the best post: no bomb can clear it."""
        posts = watch.posts & self._passable & ~self._locked
        pull = self._spread(COLONEL, [posts], watch.duty, 0)
        for point in members(posts & CAMPS):
            pull[point] += 0.15 * watch.duty
        return pull

    def hunting(self, kind: int) -> Pull:
        """A lesser prize pulls as the best would from further off."""
        appraisal, weights = self._appraisal, self._weights
        prizes, prey = [0] * _LEVELS, 0
        for piece, point in appraisal.place.items():
            exposed = appraisal.side[piece] == THEIRS and not CAMPS >> point & 1
            if exposed and (gain := appraisal.appeal(kind, piece)) > 1:
                level = round(log(gain / _BEST_PRIZE, weights.decay))
                prizes[min(max(0, level), _LEVELS - 1)] |= 1 << point
                prey |= 1 << point
        appetite = weights.appetite * (weights.bomb_appetite if kind == BOMB else 1)
        appetite *= 1 + weights.impatience * appraisal.staleness
        return self._spread(kind, prizes, appetite, prey)

    def _spread(self, kind: int, sources: list[int], strength: float, prey: int) -> list[float]:
        """A pull that fades with each move from its sources. The nth set starts n moves weaker."""
        pull, seen, ring = list(self.camps), 0, 0
        passable = (self._passable | prey) & ~self._locked
        for source in sources + [0] * _LEVELS:
            ring = (ring & passable | source) & ~seen
            seen |= ring
            ahead = 0
            while ring:
                point = ring.bit_length() - 1
                ring ^= 1 << point
                pull[point] += strength
                ahead |= reach_of(kind, point, self._taken)
            ring, strength = ahead, strength * self._weights.decay
        for point in members(self._locked & ~self._taken):
            pull[point] = -_BEST_PRIZE
        return pull
