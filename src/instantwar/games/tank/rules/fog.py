"""Who sees whom, and what each side may know (M13-M15)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from instantwar.core.hexes import distance
from instantwar.games.tank.board import FOREST, TOWN
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Piece, Sighting, State
from instantwar.games.tank.units import SIDES, enemy_of

HIDING = (FOREST, TOWN)


def sight(scenario: Scenario, unit: int, cell: str) -> int:
    """How far a unit sees from a hex."""
    return scenario.units[unit].kind.sight + scenario.ground.altitude[cell] - 1


def sees(scenario: Scenario, unit: int, origin: str, cell: str) -> bool:
    """Whether a unit on `origin` would see an enemy on `cell`."""
    hidden = scenario.ground.terrain[cell] in HIDING
    return distance(origin, cell) <= (1 if hidden else sight(scenario, unit, origin))


class Watch:
    """The hexes on which a side would see an enemy: `cell in watch`."""

    def __init__(self, scenario: Scenario, pieces: Iterable[Piece], side: str) -> None:
        self._scenario = scenario
        self._own = [piece for piece in pieces if scenario.units[piece.unit].side == side]
        self._by_column: dict[int, list[Piece]] = {}  # so that a large battle asks only the near
        for piece in self._own:
            column, far = int(piece.at[:2]), sight(scenario, piece.unit, piece.at)
            for near in range(column - far, column + far + 1):
                self._by_column.setdefault(near, []).append(piece)

    def watchers(self, cell: str) -> Iterator[Piece]:
        near = self._by_column.get(int(cell[:2]), ())
        return (piece for piece in near if sees(self._scenario, piece.unit, piece.at, cell))

    def __contains__(self, cell: str) -> bool:
        return next(self.watchers(cell), None) is not None

    def cells(self) -> set[str]:
        scenario = self._scenario
        return {
            cell
            for piece in self._own
            for cell in (
                piece.at,
                *scenario.ground.within(piece.at, sight(scenario, piece.unit, piece.at)),
            )
            if sees(scenario, piece.unit, piece.at, cell)
        }


def seen_by(scenario: Scenario, state: State, side: str) -> list[Piece]:
    """The enemies that a side sees now."""
    watch = Watch(scenario, state.pieces, side)
    enemies = (piece for piece in state.pieces if scenario.units[piece.unit].side != side)
    return [piece for piece in enemies if piece.exposed or piece.at in watch]


def with_sightings(scenario: Scenario, state: State, glimpsed: Iterable[Piece] = ()) -> State:
    """The state with a note of all that is seen now, and was `glimpsed` during a move."""
    latest = {sighting.unit: sighting for sighting in state.sightings}
    seen = (piece for side in SIDES for piece in seen_by(scenario, state, side))
    for piece in (*glimpsed, *seen):
        latest[piece.unit] = Sighting(piece.unit, piece.at, state.turn)
    return replace(state, sightings=tuple(latest[p.unit] for p in state.pieces if p.unit in latest))


def view_of(scenario: Scenario, state: State, side: str) -> State:
    units, seen = scenario.units, {piece.unit for piece in seen_by(scenario, state, side)}
    # A unit that shows itself by firing does not tell whether it had moved.
    pieces = (
        replace(piece, moved=False) if piece.fired and piece.unit in seen else piece
        for piece in state.pieces
        if piece.unit in seen or units[piece.unit].side == side
    )
    marks = (s for s in state.sightings if units[s.unit].side != side and s.unit not in seen)
    postings = (unit.posting if unit.side == side else None for unit in units)
    return replace(state, pieces=tuple(pieces), sightings=tuple(marks), postings=tuple(postings))


def onlookers_view(scenario: Scenario, state: State) -> State:
    """Only what both sides know that both know: units that have fired, or that face each other."""
    watches = {side: Watch(scenario, state.pieces, enemy_of(side)) for side in SIDES}
    pieces = (
        replace(piece, moved=False)
        for piece in state.pieces
        if piece.exposed
        or any(
            sees(scenario, piece.unit, piece.at, enemy.at)
            for enemy in watches[scenario.units[piece.unit].side].watchers(piece.at)
        )
    )
    return replace(state, pieces=tuple(pieces), sightings=())
