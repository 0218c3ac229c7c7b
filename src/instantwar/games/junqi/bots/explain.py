"""One sentence on why a move was chosen, for `hint`."""

from instantwar.games.junqi.board import CAMPS, NAMES, STEPS
from instantwar.games.junqi.bots.evaluate import OURS, THEIRS, Appraisal
from instantwar.games.junqi.bots.prospects import Prospects
from instantwar.games.junqi.pieces import ARMY, BOMB, ENGINEER, FLAG, MINE, a
from instantwar.games.junqi.rules.moves import reach_of
from instantwar.games.junqi.state import EMPTY, Move


def explain(appraisal: Appraisal, prospects: Prospects, move: Move) -> str:
    start, end = move
    piece, defender = appraisal.view.board[start], appraisal.view.board[end]
    if start == end:
        return "No move gains more, and a flip there has the best odds."
    if defender == EMPTY:
        return _manoeuvre(appraisal, prospects, piece, start, end)
    return _fight(appraisal, prospects, piece, defender, end)


def _fight(
    appraisal: Appraisal, prospects: Prospects, piece: int, defender: int, point: int
) -> str:
    kind, other, flag = appraisal.kind[piece], appraisal.kind[defender], appraisal.flags[OURS]
    name, chances = ARMY[kind].name, appraisal.hidden.get(defender)
    if other == FLAG:
        return "It takes the flag, and wins the game."
    odds = {each.result: each.chance for each in prospects.outcomes(piece, defender, point)}
    if not odds:
        return "There is nothing better left to play."
    if flag is not None and STEPS[flag][point] <= 2 and appraisal.menace(defender) > 0.5:
        return f"The piece on {NAMES[point]} is too near the flag to be left there."
    if chances is None:
        if "WIN" in odds:
            return f"The {name} takes {a(other)}."
        return f"It trades the {name} for {a(other)}."
    if chances[FLAG] > 0.2:
        return f"{NAMES[point]} may well be the flag."
    if kind == ENGINEER and chances[MINE] > 0.2:
        return f"{NAMES[point]} has never moved, and may be a mine."
    if kind == BOMB:
        return f"The piece on {NAMES[point]} looks worth a bomb."
    if odds.get("WIN", 0) > 0.5:
        return f"The {name} beats most of what {NAMES[point]} can be."
    return f"The {name} can be spared to learn what {NAMES[point]} is."


def _manoeuvre(appraisal: Appraisal, prospects: Prospects, piece: int, start: int, end: int) -> str:
    kind, flag = appraisal.kind[piece], appraisal.flags[OURS]
    name = ARMY[kind].name
    taken = appraisal.view.taken
    for enemy in appraisal.movers[THEIRS] if not CAMPS >> start & 1 else ():
        if reach_of(appraisal.kind[enemy], appraisal.place[enemy], taken) >> start & 1:
            threat = prospects.gist(enemy, piece, start)
            if threat and threat.gain > 0:
                return f"It takes the {name} out of danger from {NAMES[appraisal.place[enemy]]}."
    if flag is not None and STEPS[flag][end] <= 2 and STEPS[flag][end] < STEPS[flag][start]:
        return f"The {name} helps to guard the flag from there."
    if CAMPS >> end & 1:
        return f"In a camp the {name} is safe, and can strike out."
    ends = reach_of(kind, end, taken ^ 1 << start) & appraisal.held[THEIRS] & ~CAMPS
    for enemy, point in appraisal.place.items():
        if ends >> point & 1 and appraisal.appeal(kind, enemy) > 1:
            return f"From there the {name} threatens {NAMES[point]}."
    return f"It brings the {name} to a more useful point."
