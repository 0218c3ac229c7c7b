"""The flag's keepers: the pieces that stay at home, and the points that they watch it from."""

from instantwar.games.junqi.board import CAMPS, POINTS, STEPS, members
from instantwar.games.junqi.bots.appraisal import OURS, THEIRS, Appraisal
from instantwar.games.junqi.bots.worth import results
from instantwar.games.junqi.combat import locked
from instantwar.games.junqi.pieces import KIND, MINE, MOVERS, UNKNOWN

_DUTY = 12.0  # a keeper's pull to its post
_FADING = 0.7  # the part of it that is left a step further off


def keepers(appraisal: Appraisal, ground: list[float]) -> dict[int, list[float]]:
    """Where each keeper wants to be, in place of any hunting.

    A raider must stop beside the flag before it can take it. So it is enough to have pieces that
    can strike at those points, and that are likely to kill whatever comes.
    """
    flag = appraisal.flags[OURS]
    raiders = [piece for piece in appraisal.movers[THEIRS] if appraisal.menace(piece) > 0.5]
    if flag is None or not raiders:
        return {}
    doors = members(appraisal.doors[OURS])
    unmined = [at for at in doors if KIND[appraisal.view.label_at(at)] != MINE]
    nearest = min(STEPS[flag][appraisal.place[piece]] for piece in raiders)
    wanted = 1 + bool(unmined) + (bool(unmined) and nearest <= 5)
    wanted = min(wanted, len(raiders), len(appraisal.movers[OURS]) // 3)
    if appraisal.lead > 0:  # a game is not won by sitting at home
        wanted = max(0, wanted - int(4 * appraisal.staleness))
    stopping = _stopping_power(appraisal, raiders)

    def fitness(piece: int) -> float:
        away = STEPS[flag][appraisal.place[piece]]
        return 10 * stopping[appraisal.kind[piece]] - max(2, away) - 0.04 * appraisal.worth(piece)

    posts = list(ground)
    for point in POINTS:
        away = max(0, STEPS[flag][point] - 2)
        watching = any(STEPS[door][point] <= 1 for door in unmined or doors)
        sheltered = not away and CAMPS >> point & 1
        posts[point] += _DUTY * (_FADING**away + 0.3 * watching + 0.2 * sheltered)
        if locked(point, appraisal.settings):
            posts[point] = -100.0
    return dict.fromkeys(sorted(appraisal.movers[OURS], key=fitness, reverse=True)[:wanted], posts)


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
