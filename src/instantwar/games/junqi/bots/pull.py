"""Where each piece would like to stand: in a camp, by its flag, or on the way to its prey.

This is the plan that lies beyond the search's horizon. It is drawn up once for each move.
"""

from collections.abc import Sequence
from math import log

from instantwar.games.junqi.board import (
    BLOCKERS,
    CAMPS,
    HQS,
    POINTS,
    REACH,
    STEPS,
    engineer_reach,
    members,
    set_of,
)
from instantwar.games.junqi.bots.appraisal import OURS, THEIRS, Appraisal
from instantwar.games.junqi.bots.defence import keepers
from instantwar.games.junqi.pieces import BOMB, BRIGADIER, ENGINEER

Pull = Sequence[float]  # by point

CAMP = 2.0
_DECAY = 0.72  # of a target's pull, for each move that it is away
_LEVELS = 16
_NEARING = (0.0, 14.0, 7.0, 3.0, 1.0)  # for an enemy piece, by its steps from our flag


def pulls(appraisal: Appraisal) -> dict[int, Pull]:
    """For each piece that can move."""
    camp = CAMP * (1 - appraisal.staleness if appraisal.lead > 0 else 1)
    ground = [camp * (CAMPS >> point & 1) for point in POINTS]
    ours = {appraisal.kind[piece] for piece in appraisal.movers[OURS]}
    guard, threat = _around_flag(appraisal, ground)
    by_kind = {
        kind: _hunting(appraisal, kind, guard if kind >= BRIGADIER else ground)
        for kind in sorted(ours)
    }
    found: dict[int, Pull] = {p: by_kind[appraisal.kind[p]] for p in appraisal.movers[OURS]}
    found |= keepers(appraisal, ground)
    for piece in appraisal.movers[THEIRS]:
        found[piece] = threat if appraisal.menace(piece) > 0.5 else ground
    return found


def _around_flag(appraisal: Appraisal, ground: list[float]) -> tuple[list[float], list[float]]:
    """The ground as our guards see it, and as the enemy's raiders do."""
    flag = appraisal.flags[OURS]
    if flag is None:
        return ground, ground
    steps = STEPS[flag]
    raiders = [
        steps[appraisal.place[p]] for p in appraisal.movers[THEIRS] if appraisal.menace(p) > 0.5
    ]
    alarm = max(0, 7 - min(raiders, default=7))
    guard, threat = list(ground), list(ground)
    for point in POINTS:
        if steps[point] < len(_NEARING):
            threat[point] += _NEARING[steps[point]]
            if steps[point] == 2 and CAMPS >> point & 1:
                guard[point] += 1.0 + alarm
    return guard, threat


def _hunting(appraisal: Appraisal, kind: int, ground: list[float]) -> list[float]:
    """The ground, and the pull of the best target for a kind, by the moves that it is away."""
    taken = appraisal.held[OURS] | appraisal.held[THEIRS] | set_of(appraisal.view.face_down)
    passable = ~taken | set_of(appraisal.place[piece] for piece in appraisal.movers[OURS])
    starts = [0] * _LEVELS
    for piece, point in appraisal.place.items():
        if appraisal.side[piece] == THEIRS and not CAMPS >> point & 1:
            gain = appraisal.appeal(kind, piece)
            if gain > 1:
                starts[max(0, round(log(gain / 100, _DECAY)))] |= 1 << point
                passable |= 1 << point
    locked = HQS if appraisal.settings.hq_lock else 0
    passable &= ~locked
    pull, seen, ring = list(ground), 0, 0
    strength = (7.0 if kind == BOMB else 10.0) * (1 + 3 * appraisal.staleness)
    for level in range(2 * _LEVELS):
        ring = (ring & passable | (starts[level] if level < _LEVELS else 0)) & ~seen
        seen |= ring
        ahead = 0
        while ring:
            point = ring.bit_length() - 1
            ring ^= 1 << point
            pull[point] += strength
            if kind == ENGINEER:
                ahead |= engineer_reach(point, taken)
            else:
                ahead |= REACH[point][taken & BLOCKERS[point]]
        ring, strength = ahead, strength * _DECAY
    for point in members(locked & ~taken):
        pull[point] = -appraisal.worths[OURS][kind]
    return pull
