"""Set-ups: what J11-J13 permit, how to draw a good one, and the swaps from one to another.

A set-up is a kind for each point of `HOME`, so it is written for Red and serves either colour.
"""

from collections.abc import Callable, Sequence

from instantwar.core.rules import Action
from instantwar.games.junqi.board import CAMPS, HQS, NAMES, POINT, half_turn, mirror, named, row_of
from instantwar.games.junqi.pieces import (
    BOMB,
    BRIGADIER,
    CAPTAIN,
    COLONEL,
    ENGINEER,
    FLAG,
    GENERAL,
    KIND,
    LIEUTENANT,
    MAJOR,
    MAJOR_GENERAL,
    MARSHAL,
    MINE,
    RED,
    ROSTER,
)
from instantwar.games.junqi.state import State

Setup = tuple[int, ...]

HOME = tuple(point for point in range(len(NAMES) // 2) if not CAMPS >> point & 1)

# How readily a player puts a kind in each row, from the back to the front. Listed in the order in
# which they are placed. The armies that the game deals are drawn from this.
HABITS = {
    MARSHAL: (0, 2, 5, 8, 10, 8),
    GENERAL: (0, 3, 6, 8, 9, 8),
    BOMB: (0, 5, 8, 9, 8, 0),
    MAJOR_GENERAL: (0, 5, 5, 5, 6, 10),
    ENGINEER: (0, 7, 8, 6, 5, 3),
    BRIGADIER: (0, 6, 5, 5, 5, 7),
    COLONEL: (1, 6, 6, 6, 6, 8),
    MAJOR: (4, 6, 6, 6, 6, 6),
    CAPTAIN: (12, 5, 5, 5, 5, 5),
    LIEUTENANT: (16, 4, 4, 4, 4, 4),
}
# For a flag on b1. Some wall it in, some close a railway, and some guard the wrong headquarters.
MINEFIELDS = (
    "a1 b2 c1",
    "a1 b2 c1",
    "a1 b2 c1",
    "a2 b2 c1",
    "a2 b2 c1",
    "a2 b2 c2",
    "a1 b2 c2",
    "a1 b2 d2",
    "a2 b2 d2",
    "a2 c1 c2",
    "b2 c1 e2",
    "a2 b2 d1",
)


def seen_by(colour: int, point: int) -> int:
    """A point of Red's half as its twin in the half of `colour`, or the other way round."""
    return point if colour == RED else half_turn(point)


def home(colour: int) -> list[int]:
    return [seen_by(colour, point) for point in HOME]


def setup_of(view: State, colour: int) -> Setup:
    return tuple(KIND[view.pieces[point]] for point in home(colour))


def breach(kind: int, point: int) -> str:
    """The rule that forbids a kind to start on a point of its own half; empty if none does."""
    row = row_of(min(point, half_turn(point)))
    if kind == FLAG and not HQS >> point & 1:
        return "The flag must stand in one of its two headquarters (J12)."
    if kind == MINE and row > 2:
        return "A mine must stand in the back two rows (J13)."
    if kind == BOMB and row == 6:
        return "A bomb may not stand in the front row (J13)."
    return ""


def is_legal(setup: Sequence[int]) -> bool:
    return sorted(setup) == list(ROSTER) and not any(map(breach, setup, HOME))


def good_setup(below: Callable[[int], int]) -> Setup:
    """A sound set-up, drawn with `below(n)`, which gives a random number under n."""
    placed = {POINT["b1"]: FLAG, POINT["d1"]: LIEUTENANT}
    placed |= dict.fromkeys(named(MINEFIELDS[below(len(MINEFIELDS))]), MINE)
    # Neither wing is left without one of the two highest ranks, nor without a bomb.
    wings = ("ab", "de") if below(2) else ("de", "ab")
    columns = {MARSHAL: [wings[0]], GENERAL: [wings[1]], BOMB: ["abc", "cde"]}
    for kind, habit in HABITS.items():
        for nth in range(ROSTER.count(kind) - [*placed.values()].count(kind)):
            allowed = columns[kind][nth] if kind in columns else "abcde"
            free = [point for point in HOME if point not in placed and NAMES[point][0] in allowed]
            lots = [point for point in free for _ in range(habit[row_of(point) - 1])]
            placed[lots[below(len(lots))]] = kind
    mirrored = below(2)
    return tuple(placed[mirror(point) if mirrored else point] for point in HOME)


def swaps(view: State, colour: int, wanted: Setup) -> tuple[Action, ...]:
    """Legal swaps that lead to another set-up.

    The flag goes first, then mines, then bombs: each may stand wherever the one before it stood.
    """
    setup, points, found = list(setup_of(view, colour)), home(colour), []
    order = {FLAG: 0, MINE: 1, BOMB: 2}
    for to in sorted(range(len(HOME)), key=lambda place: order.get(wanted[place], len(order))):
        if setup[to] != wanted[to]:
            at = next(n for n, kind in enumerate(setup) if kind == wanted[to] != wanted[n])
            setup[at], setup[to] = setup[to], setup[at]
            found.append(("swap", NAMES[points[at]], NAMES[points[to]]))
    return tuple(found)
