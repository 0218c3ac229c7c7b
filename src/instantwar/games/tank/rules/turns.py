"""What happens between halves: objectives, arrivals, events and the end (T17-T20, M2, M5-M7)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from instantwar.core.rules import Event, EventKind, Step
from instantwar.core.words import listing
from instantwar.games.tank.rules import fog
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import COMMONS, LIBERATION, SIDES, enemy_of


def start(scenario: Scenario) -> Step[State]:
    units = list(enumerate(scenario.units))
    pieces = tuple(
        Piece(n, unit.start, dispersed=unit.dispersed, dug_in=scenario.cover and unit.kind.infantry)
        for n, unit in units
        if not unit.is_reinforcement
    )
    waiting = tuple(n for n, unit in units if unit.is_reinforcement)
    holders = tuple(objective.holder for objective in scenario.objectives)
    state = State(1, scenario.first, pieces, waiting=waiting, holders=holders)
    return _begin_half(scenario, state, _stories_of_turn(scenario, 1))


def rested(scenario: Scenario, piece: Piece) -> Piece:
    """A unit as its own half ends.

    It is only ever dispersed in the enemy's half, so this is when it recovers (T17).
    """
    dug_in = scenario.cover and not piece.moved and scenario.units[piece.unit].kind.infantry
    return Piece(piece.unit, piece.at, dug_in=dug_in, exposed=piece.exposed)


def end_half(scenario: Scenario, state: State) -> Step[State]:
    side, units = state.to_act, scenario.units
    assert side is not None
    other = enemy_of(side)
    pieces = tuple(rested(scenario, p) if units[p.unit].side == side else p for p in state.pieces)
    state, events = replace(state, pieces=pieces), list[Event]()
    if scenario.objectives:
        standing = {p.at for p in pieces if units[p.unit].side == other and not p.dispersed}
        won = [n for n, objective in enumerate(scenario.objectives) if objective.at in standing]
        before, (state, events) = state, _hand_over(scenario, state, won, other)
        first_time = set(state.taken) - set(before.taken)
        events += [
            Event(story.say, (scenario.objectives[story.taken].at,), kind=EventKind.STORY)
            for story in scenario.stories
            if story.taken is not None and story.taken in first_time
        ]
    if side == LIBERATION:
        state = _earn(scenario, state, 1)
        if state.turn == scenario.turns:
            return Step(replace(state, to_act=None), tuple(events))
        state = replace(state, turn=state.turn + 1)
        events += _stories_of_turn(scenario, state.turn)
    return _begin_half(scenario, replace(state, to_act=other), events)


def _begin_half(scenario: Scenario, state: State, events: list[Event]) -> Step[State]:
    side, units = state.to_act, scenario.units
    if scenario.fog:
        pieces = (
            replace(p, exposed=False) if units[p.unit].side == side else p for p in state.pieces
        )
        state = replace(state, pieces=tuple(pieces))
    if state.waiting:
        state, arrived = _bring_on(scenario, state)
        events += _arrival_events(scenario, state, arrived) if arrived else ()
    return settled(scenario, state, events)


def settled(scenario: Scenario, state: State, events: Iterable[Event]) -> Step[State]:
    """The step to a state in which units may have come or gone: the battle may be over (M6)."""
    left = [side for side in SIDES if fights_on(scenario, state, side)]
    if len(left) == len(SIDES):
        return Step(fog.with_sightings(scenario, state) if scenario.fog else state, tuple(events))
    if left and scenario.objectives:
        swept, taken = _hand_over(scenario, state, range(len(scenario.objectives)), left[0])
        state = replace(state, holders=swept.holders)  # too late to call up a reserve
        state = _earn(scenario, state, scenario.turns - len(state.earned))
        events = *events, *taken
    return Step(replace(state, to_act=None, sightings=()), tuple(events))


def fights_on(scenario: Scenario, state: State, side: str) -> bool:
    """Whether a side has a unit on the map or due. It is counted so that a view gives the truth."""
    units = scenario.units
    away = set(state.off_the_map())
    if any(unit.side == side and number not in away for number, unit in enumerate(units)):
        return True
    next_half = state.turn + (side == COMMONS or state.to_act != COMMONS)
    return next_half <= scenario.turns and any(
        units[number].side == side and _is_due(scenario, state, number, scenario.turns)
        for number in state.waiting
    )


def _is_due(scenario: Scenario, state: State, number: int, turn: int) -> bool:
    unit = scenario.units[number]
    return unit.arrives <= turn if unit.awaits is None else unit.awaits in state.taken


def _hand_over(
    scenario: Scenario, state: State, objectives: Iterable[int], side: str
) -> tuple[State, list[Event]]:
    holders, taken, events = list(state.holders), set(state.taken), []
    for number in objectives:
        objective, loser = scenario.objectives[number], holders[number]
        if loser != side:
            holders[number] = side
            taken.add(number)
            events.append(
                Event(
                    f"The {side.title()} take {objective.name} ({objective.at}).",
                    (objective.at,),
                    kind=EventKind.CAPTURE,
                    seat=side,
                    place=objective.name,
                    loser=loser,
                )
            )
    return replace(state, holders=tuple(holders), taken=tuple(sorted(taken))), events


def _earn(scenario: Scenario, state: State, turns: int) -> State:
    if not scenario.objectives:
        return state
    held = list(zip(scenario.objectives, state.holders, strict=True))
    commons, liberation = (sum(o.per_turn for o, by in held if by == side) for side in SIDES)
    return replace(state, earned=state.earned + ((commons, liberation),) * turns)


def _stories_of_turn(scenario: Scenario, turn: int) -> list[Event]:
    return [Event(s.say, kind=EventKind.STORY) for s in scenario.stories if s.turn == turn]


def _bring_on(scenario: Scenario, state: State) -> tuple[State, list[Piece]]:
    pieces, arrived = state.by_hex(), []
    for number in state.waiting:
        unit = scenario.units[number]
        if unit.side == state.to_act and _is_due(scenario, state, number, state.turn):
            posting = state.postings[number] if state.postings else unit.posting
            if posting and (cell := _free_hex(scenario, number, posting.start, pieces)):
                pieces[cell] = Piece(number, cell, dispersed=unit.dispersed)
                arrived.append(pieces[cell])
    come = {piece.unit for piece in arrived}
    waiting = tuple(number for number in state.waiting if number not in come)
    in_order = sorted(pieces.values(), key=lambda piece: piece.unit)
    return replace(state, pieces=tuple(in_order), waiting=waiting), arrived


def _free_hex(scenario: Scenario, unit: int, start: str, pieces: Mapping[str, Piece]) -> str | None:
    """The nearest that is open to a unit; of several, one on its own side of any river."""
    ground = scenario.ground
    steps = ground.steps(scenario.units[unit].kind.costs)
    ring, joined, passed = {start}, {start}, {start}
    while ring:
        if free := [cell for cell in ring if cell not in pieces and steps.is_open(cell)]:
            return min(free, key=lambda cell: (cell not in joined, cell))
        joined = {other for cell in joined for other, _ in steps[cell]} - passed
        ring = {other for cell in ring for other in ground.neighbours(cell)} - passed
        passed |= ring
    return None


def _arrival_events(scenario: Scenario, state: State, arrived: list[Piece]) -> list[Event]:
    side = scenario.units[arrived[0].unit].side

    def told(pieces: list[Piece], audience: tuple[str, ...]) -> Event:
        where = listing(f"{scenario.units[piece.unit].label} on {piece.at}" for piece in pieces)
        text = f"{side.title()} reinforcements arrive{f': {where}' if where else ''}."
        cells = tuple(piece.at for piece in pieces)
        brief = f"{side.title()} +{len(arrived)}"
        return Event(text, cells, brief, audience, kind=EventKind.STORY, seat=side)

    if not scenario.fog:
        return [told(arrived, ())]
    seen = fog.seen_by(scenario, state, enemy_of(side))
    return [told(arrived, (side,)), told([p for p in arrived if p in seen], (enemy_of(side),))]
