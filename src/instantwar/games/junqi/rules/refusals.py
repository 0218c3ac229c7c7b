"""Why an action is illegal. It is worked out from the player's view, so it tells nothing (J23)."""

from instantwar.core.rules import NEXT, Action
from instantwar.core.words import quoted
from instantwar.games.junqi.board import (
    CAMPS,
    MOUNTAINS,
    NAMES,
    POINT,
    REACH,
    engineer_reach,
    reach,
)
from instantwar.games.junqi.options import FLIP, Settings
from instantwar.games.junqi.pieces import ARMY, COLOUR, COLOUR_NAMES, ENGINEER, KIND, MOVERS
from instantwar.games.junqi.rules.combat import forbidden, locked
from instantwar.games.junqi.rules.moves import reach_of
from instantwar.games.junqi.rules.setups import breach, home
from instantwar.games.junqi.state import EMPTY, State

_EXAMPLES = {"swap": "a2 b2", "flip": "c6", "move": "a6 a7", "attack": "a6 a7"}


def no_such_point(word: str) -> str:
    return f"There is no point {quoted(word)}. Points run from a1 to e12."


def why_not(view: State, action: Action, settings: Settings) -> str:
    verb, *words = action
    if wrong_time := _wrong_time(view, verb, settings):
        return wrong_time
    if verb not in _EXAMPLES:
        return "Type next by itself."
    if unknown := [word for word in words if word not in POINT]:
        return no_such_point(unknown[0])
    points, wanted = [POINT[word] for word in words], len(_EXAMPLES[verb].split())
    usage = f"Name {'one point' if wanted == 1 else 'two points'}, as in {verb} {_EXAMPLES[verb]}."
    if not 0 < len(points) <= wanted:
        return usage
    if verb == "swap":
        return _swap(view, points) or usage
    if verb == "flip":
        what = "There is no piece on {}." if view.board[points[0]] == EMPTY else "{} is face up."
        return what.format(words[0])
    if stuck := _cannot_move(view, points[0], settings):
        return stuck
    if len(points) == 1:
        lack = "nothing to attack" if verb == "attack" else "nowhere to go"
        return f"The {_name(view, points[0])} on {words[0]} has {lack}."
    start, end = points
    return _no_way(view, start, end) or _no_entry(view, verb, start, end, settings)


def _wrong_time(view: State, verb: str, settings: Settings) -> str:
    if view.ending:
        return "The game is over."
    if verb == "flip" and settings.mode != FLIP:
        return "Pieces lie face down only in flip mode (J33)."
    if view.setups_due:
        return "" if verb in ("swap", *NEXT) else "The armies are setting up. Type next to begin."
    if verb == "swap":
        return "Pieces can be swapped only during a set-up (J14)."
    if verb in NEXT:
        choice = "Flip a piece, or move one" if view.face_down else "Move a piece"
        return f"There is no passing (J15). {choice}: that ends the turn."
    if verb != "flip" and view.colour is None:
        return "Until the colours are settled, a player can only flip (J35)."
    return ""


def _swap(view: State, points: list[int]) -> str:
    for point in points:
        if CAMPS >> point & 1:
            return f"{NAMES[point]} is a camp, and camps start empty (J11)."
        if point not in home(view.player):
            return f"{NAMES[point]} is not in {COLOUR_NAMES[view.player]}'s half (J11)."
    one, other = points[0], points[-1]
    return breach(KIND[view.pieces[one]], other) or breach(KIND[view.pieces[other]], one)


def _cannot_move(view: State, point: int, settings: Settings) -> str:
    label, at = view.label_at(point), NAMES[point]
    if view.board[point] == EMPTY:
        return f"There is no piece on {at}."
    if point in view.face_down:
        return f"The piece on {at} is face down, and must be flipped before it moves (J34)."
    if COLOUR[label] != view.colour:
        return f"The piece on {at} is {COLOUR_NAMES[COLOUR[label]]}'s."
    if KIND[label] not in MOVERS:
        return f"The {_name(view, point)} on {at} cannot move: mines and flags never do (J10)."
    if locked(point, settings):
        return f"The {_name(view, point)} on {at} is in a headquarters, and can never leave (J19)."
    return ""


def _no_way(view: State, start: int, end: int) -> str:
    kind, taken, to = KIND[view.label_at(start)], view.taken, NAMES[end]
    if start == end:
        return "A move must end on another point (J20)."
    if reach_of(kind, start, taken) >> end & 1:
        return ""
    if (min(start, end), max(start, end)) in MOUNTAINS:
        return f"Mountains lie between {NAMES[start]} and {to}. Cross at a, c or e (J6)."
    if not engineer_reach(start, 0) >> end & 1:
        return f"{to} is too far from {NAMES[start]}: off the railway a move is one link (J16)."
    if kind == ENGINEER:
        return f"Every railway route from {NAMES[start]} to {to} is blocked (J18)."
    if not reach(start, 0) >> end & 1:
        return "Only an engineer can turn a corner on the railway (J17, J18)."
    ray = next(ray for ray in REACH[start].rays if end in ray)
    blocker = next(point for point in ray if taken >> point & 1)
    return f"The piece on {NAMES[blocker]} blocks the railway to {to} (J17)."


def _no_entry(view: State, verb: str, start: int, end: int, settings: Settings) -> str:
    at, to = NAMES[start], NAMES[end]
    if view.board[end] == EMPTY:
        if verb == "attack":
            return f"There is nothing to attack on {to}. To go there, type move {at} {to}."
        return (
            "That chase would bring a position about for the third time. Play another move (J38)."
        )
    if end in view.face_down:
        return f"The piece on {to} is face down, and cannot be attacked (J34)."
    if COLOUR[view.label_at(end)] == view.colour:
        return f"Your own {_name(view, end)} is on {to} (J20)."
    if CAMPS >> end & 1:
        return f"{to} is a camp, and a piece in a camp cannot be attacked (J21)."
    barred = forbidden(view, KIND[view.label_at(start)], end, settings)
    return barred or f"An enemy holds {to}. To fight it, type attack {at} {to}."


def _name(view: State, point: int) -> str:
    return ARMY[KIND[view.label_at(point)]].name
