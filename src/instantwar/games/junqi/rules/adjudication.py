"""Announcing each ply (J29-J32), and judging the end of the game (J36)."""

from collections.abc import Iterator, Sequence
from functools import partial

from instantwar.core.rules import Event, EventKind, Seat, Units
from instantwar.games.junqi.board import NAMES
from instantwar.games.junqi.options import DARK, Settings
from instantwar.games.junqi.pieces import (
    ARMY,
    COLOUR,
    COLOUR_NAMES,
    COLOURS,
    FLAG,
    KIND,
    MOVERS,
    RED,
    a,
    title,
)
from instantwar.games.junqi.rules.combat import free_pieces
from instantwar.games.junqi.rules.moves import piece_moves
from instantwar.games.junqi.state import Ending, Fight, Move, Reason, State

_BLIND = {"WIN": "the defender falls", "LOSS": "the attacker falls", "BOTH": "both fall"}
_SEEN = {"WIN": "{} takes {}", "LOSS": "{} falls to {}", "BOTH": "{} and {} both fall"}
_REASONS: dict[Reason, str] = {
    "flag": "{loser}'s flag is taken",
    "exhausted": "both armies are exhausted, with no piece left that can move",
    "army": "{loser}'s army has no piece left that can move",
    "blocked": "{loser} is blocked, and has no legal move",
    "repetition": "the position has arisen three times, which is a repetition",
    "quiet": "{settings.quiet_limit} plies in a row were quiet, with no fight or flip",
    "length": "the game has run its full length of {settings.max_plies} plies",
}


def judge(state: State, settings: Settings, repeated: bool = False) -> Ending | None:
    """J36. `repeated` is the verdict of J39 on the last ply."""
    for piece in state.fights[-1].fallen if state.fights else ():
        if KIND[state.pieces[piece]] == FLAG:
            return Ending("flag", 1 - COLOUR[state.pieces[piece]])
    if not state.quiet or settings.hq_lock:  # otherwise the last ply has left the armies alone
        mobile = {COLOUR[label] for label in free_pieces(state, settings) if KIND[label] in MOVERS}
        if len(mobile) < len(COLOURS):
            return Ending("army", mobile.pop()) if mobile else Ending("exhausted")
    colour = state.colour
    if colour is not None and not state.face_down and not any(piece_moves(state, colour, settings)):
        return Ending("blocked", 1 - colour)
    if repeated:
        return Ending("repetition")
    if settings.quiet_limit and len(state.quiet) >= settings.quiet_limit:
        return Ending("quiet")
    if settings.max_plies and state.plies >= settings.max_plies:
        return Ending("length")
    return None


def verdict(view: State, ending: Ending, seats: Sequence[Seat], settings: Settings) -> str:
    if ending.winner is None:
        return f"A draw: {_REASONS[ending.reason].format(settings=settings)}."
    why = _REASONS[ending.reason].format(loser=COLOUR_NAMES[1 - ending.winner])
    return f"{full_name(view, player_of(view, ending.winner), seats)} wins: {why}."


def player_of(view: State, colour: int) -> int:
    return colour ^ (view.red_player or RED)


def name(view: State, player: int, seats: Sequence[Seat]) -> str:
    """A player's colour, once it is settled."""
    colour = view.colour_of(player)
    return seats[player].name if colour is None else COLOUR_NAMES[colour]


def full_name(view: State, player: int, seats: Sequence[Seat]) -> str:
    short, seat = name(view, player, seats), seats[player].name
    return short if short == seat else f"{short} ({seat})"


def call(move: Move, fight: Fight | None) -> str:
    """A ply as it is called out: "a6-a7 WIN"."""
    start, end = move
    if start == end:
        return f"flip {NAMES[start]}"
    return f"{NAMES[start]}-{NAMES[end]} {fight.result if fight else 'MOVE'}"


def announce(
    before: State, move: Move, after: State, seats: Sequence[Seat], settings: Settings
) -> Iterator[Event]:
    start, end = move
    cells, fight = (NAMES[start], NAMES[end]), after.last_fight
    who, called = name(before, before.player, seats), call(move, fight)
    event = partial(Event, seat=seats[before.player].id)
    if start == end:
        yield event(f"{who} flips {NAMES[start]}: {title(after.pieces[start])}.", cells[1:])
        if before.red_player != after.red_player:
            one, other = (f"{seats[n].name} is {name(after, n, seats)}" for n in (0, 1))
            yield Event(f"{one}, and {other}.")
    elif fight is None:
        yield event(f"{who} {called}.", cells, kind=EventKind.MOVE)
    else:
        dark = settings.mode == DARK
        fighters = {piece: after.pieces[piece] for piece in (fight.attacker, fight.defender)}
        names = {piece: "piece" if dark else ARMY[KIND[x]].name for piece, x in fighters.items()}
        owners = {piece: seats[player_of(after, COLOUR[x])].id for piece, x in fighters.items()}
        lost = tuple(Units(owners[piece], names[piece], 1, NAMES[end]) for piece in fight.fallen)
        result = (_BLIND if dark else _SEEN)[fight.result].format(*names.values())
        yield event(f"{who} {called}: {result}.", cells, called, kind=EventKind.FIGHT, lost=lost)
        if dark:
            yield from _aftermath(after, fight, seats, NAMES[end])


def _aftermath(state: State, fight: Fight, seats: Sequence[Seat], at: str) -> Iterator[Event]:
    """The flags that a dark fight shows, and a word to each side alone on what it has lost."""
    fallen = {COLOUR[state.pieces[piece]]: KIND[state.pieces[piece]] for piece in fight.fallen}
    named = {c: (Units(seats[c].id, ARMY[kind].name, 1, at),) for c, kind in fallen.items()}
    for flag in fight.flags:
        colour = COLOUR[state.pieces[flag]]
        called = f"FLAG {COLOURS[colour]} {NAMES[flag]}"
        text = f"{called}: {COLOUR_NAMES[colour]}'s Field Marshal has fallen, so its flag is shown."
        yield Event(text, (NAMES[flag],), called, named=named[colour])
    shown = {COLOUR[state.pieces[flag]] for flag in fight.flags}
    for colour, kind in fallen.items():
        if colour not in shown:
            text = f"{COLOUR_NAMES[colour]} has lost {a(kind)}."
            yield Event(text, audience=(seats[colour].id,), named=named[colour])
