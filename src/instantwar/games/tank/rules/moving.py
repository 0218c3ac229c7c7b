"""Reach under zones of control (M11), and a move as it goes in fog (M14)."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from instantwar.core.rules import Event, EventKind, Step
from instantwar.core.words import listing
from instantwar.games.tank.rules import fog
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import LIBERATION, enemy_of


def zone(scenario: Scenario, side: str, pieces: Iterable[Piece]) -> set[str]:
    """The hexes in which a move by `side` must end."""
    if not scenario.zones:
        return set()
    return {
        cell
        for piece in pieces
        if scenario.units[piece.unit].side != side and not piece.dispersed
        for cell in scenario.ground.neighbours(piece.at)
    }


def path(scenario: Scenario, piece: Piece, cell: str, pieces: Mapping[str, Piece]) -> list[str]:
    unit = scenario.units[piece.unit]
    stops = zone(scenario, unit.side, pieces.values())
    return scenario.ground.steps(unit.kind.costs).path(piece.at, cell, pieces, stops)


def moved(scenario: Scenario, piece: Piece, cell: str) -> Piece:
    limbered = scenario.units[piece.unit].kind.move_or_fire
    return Piece(piece.unit, cell, moved=True, limbered=limbered)


def move(scenario: Scenario, state: State, piece: Piece, cell: str) -> Step[State]:
    if scenario.fog:
        return _move_in_fog(scenario, state, piece, cell)
    unit = scenario.units[piece.unit]
    text = f"{unit.label} moves {piece.at} to {cell}.{_claim(scenario, state, unit.side, cell)}"
    event = Event(text, (piece.at, cell), kind=EventKind.MOVE, seat=unit.side)
    return Step(_placed(state, moved(scenario, piece, cell)), (event,))


def _claim(scenario: Scenario, state: State, side: str, cell: str) -> str:
    """M2 surprises a newcomer, so a move on to an objective says what is still needed."""
    for objective, holder in zip(scenario.objectives, state.holders, strict=True):
        if objective.at == cell and holder != side:
            if side == LIBERATION and state.turn == scenario.turns:
                return f" It is too late to take {objective.name}."
            return f" To take {objective.name}, it must outlast the reply."
    return ""


def _placed(state: State, piece: Piece) -> State:
    pieces = [piece if other.unit == piece.unit else other for other in state.pieces]
    return replace(state, pieces=tuple(pieces))


def _move_in_fog(scenario: Scenario, state: State, piece: Piece, goal: str) -> Step[State]:
    """The unit takes the way that its side's view suggests, as far as the truth allows."""
    units, side = scenario.units, scenario.units[piece.unit].side
    known = fog.view_of(scenario, state, side).by_hex()
    hidden = [other for other in state.pieces if other.at not in known]
    way = _cut_short(scenario, side, path(scenario, piece, goal, known), hidden)
    found = [
        other
        for other in hidden
        if any(fog.sees(scenario, piece.unit, cell, other.at) for cell in way)
    ]
    text = f"{units[piece.unit].label} moves {piece.at} to {way[-1]}"
    text += "" if way[-1] == goal else f", stopped short of {goal}"
    if found:
        text += f", and sights {listing(f'{units[e.unit].label} on {e.at}' for e in found)}"
    events = [
        Event(
            f"{text}.{_claim(scenario, state, side, way[-1])}",
            (piece.at, way[-1]),
            audience=(side,),
            kind=EventKind.MOVE,
            seat=side,
        )
    ]
    watch = fog.Watch(scenario, state.pieces, enemy_of(side))
    glimpsed = list(found)
    if seen := [cell for cell in (piece.at, *way) if cell in watch]:
        events.append(_as_seen(scenario, piece, seen, way[-1]))
        glimpsed.append(replace(piece, at=seen[-1]))
    after = _placed(state, moved(scenario, piece, way[-1]))
    return Step(fog.with_sightings(scenario, after, glimpsed), tuple(events), reveals=bool(found))


def _cut_short(scenario: Scenario, side: str, way: list[str], hidden: Sequence[Piece]) -> list[str]:
    """The first hex is always entered, since whatever is next to a unit is seen."""
    held, stops = {piece.at for piece in hidden}, zone(scenario, side, hidden)
    for number, cell in enumerate(way):
        if cell in held:
            return way[:number]
        if cell in stops:
            return way[: number + 1]
    return way


def _as_seen(scenario: Scenario, piece: Piece, seen: Sequence[str], end: str) -> Event:
    """A move as the enemy is told of it."""
    unit, first, last = scenario.units[piece.unit], seen[0], seen[-1]
    if last != end:
        text = f"{unit.label} moves out of sight, last seen on {last}."
    elif first == piece.at:
        text = f"{unit.label} moves {first} to {last}."
    else:
        text = f"{unit.label} comes into sight on {last}."
    cells = tuple(dict.fromkeys((first, last)))
    return Event(text, cells, audience=(enemy_of(unit.side),), kind=EventKind.MOVE, seat=unit.side)
