"""The flag's keepers: the pieces that stay at home, and the posts that they watch it from.

A raider must stop beside the flag before it can take it. So it is enough to have pieces that can
strike at those doors, and that are likely to kill whatever comes.
"""

from typing import NamedTuple

from instantwar.games.junqi.board import LINKS, STEPS, members
from instantwar.games.junqi.bots.evaluate import OURS, THEIRS, Appraisal
from instantwar.games.junqi.bots.worth import results
from instantwar.games.junqi.pieces import KIND, MINE, MOVERS, UNKNOWN


class Watch(NamedTuple):
    keepers: list[int]
    posts: int  # a set of points
    duty: float


def set_watch(appraisal: Appraisal) -> Watch:
    flag, weights = appraisal.flags[OURS], appraisal.weights
    raiders = [piece for piece in appraisal.movers[THEIRS] if appraisal.menace(piece) > 0.5]
    if flag is None or not raiders:
        return Watch([], 0, 0.0)
    doors = members(appraisal.doors[OURS])
    unmined = [at for at in doors if KIND[appraisal.view.label_at(at)] != MINE]
    alarm = 1 + bool(unmined) + _is_raided(appraisal, flag, raiders)
    wanted = min(alarm, len(raiders), len(appraisal.movers[OURS]) // 3)
    if appraisal.lead > 0:  # a game is not won by sitting at home
        wanted = max(0, wanted - int(4 * appraisal.staleness))
    stopping = _stopping_power(appraisal, raiders)

    def fitness(piece: int) -> float:
        away = STEPS[flag][appraisal.place[piece]]
        power = 6 * alarm * stopping[appraisal.kind[piece]]
        return power - max(2, away) - weights.thrift * appraisal.worth(piece)

    posts = 0
    for door in unmined or doors:
        posts |= LINKS[door] | 1 << door
    keepers = sorted(appraisal.movers[OURS], key=fitness, reverse=True)[:wanted]
    return Watch(keepers, posts, (weights.duty, 2 * weights.duty, weights.alarm)[alarm - 1])


def _is_raided(appraisal: Appraisal, flag: int, raiders: list[int]) -> bool:
    """Whether an enemy is near the flag, or has lately attacked a piece that began near it."""
    recent = appraisal.view.fights[-6:]
    struck = [fight.defender for fight in recent if appraisal.side[fight.defender] == OURS]
    return any(STEPS[flag][at] <= 3 for at in (*struck, *(appraisal.place[p] for p in raiders)))


def _stopping_power(appraisal: Appraisal, raiders: list[int]) -> dict[int, float]:
    """By kind: the part of the raiders that it would take off the board."""
    expected = dict.fromkeys(MOVERS, 0.0)
    for piece in raiders:
        if appraisal.kind[piece] == UNKNOWN:
            for kind in MOVERS:
                expected[kind] += appraisal.hidden[piece][kind]
        else:
            expected[appraisal.kind[piece]] += 1
    table = results(appraisal.settings)
    return {
        kind: sum(n for other, n in expected.items() if table[kind][other] != "LOSS") / len(raiders)
        for kind in MOVERS
    }
