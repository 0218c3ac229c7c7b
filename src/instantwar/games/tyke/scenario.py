"""Reading a scenario of Tyke's War: its board, its options and any given position."""

from typing import NamedTuple

from msgspec.structs import replace

from instantwar.core.definition import GameSetup
from instantwar.core.fields import Fields
from instantwar.core.maps import MAX_COUNTERS, read_grid, read_hex_field
from instantwar.games.tyke.board import LEGEND, Board
from instantwar.games.tyke.options import OPTIONS
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.rules.validate import base_fault, stack_faults, wall_fault
from instantwar.games.tyke.state import KINDS, SIDES, Side, Stack, State


class _Unit(NamedTuple):
    source: Fields
    side: Side
    kind: str
    at: str
    number: int


def read(fields: Fields, setup: GameSetup) -> TykesWar:
    options = fields.options(OPTIONS)
    grid = read_grid(fields.table("map"), "terrain", LEGEND) if "map" in fields else None
    board = Board(grid) if grid else Board.standard()
    if not all(map(board.base_sites, SIDES)):
        fault = "Each side needs land on its own edge, and a route from there to the other's (Y1)."
        fields.table("map").fault("terrain", fault)
    opening = _position(fields, board) if "units" in fields or "to_act" in fields else None
    splits = options["split_stacks"] == "on"
    return TykesWar(board, int(options["quiet_limit"]), splits, setup.series, opening)


def _units(fields: Fields, board: Board) -> list[_Unit]:
    units = []
    for source in fields.tables("units", MAX_COUNTERS):
        side = SIDES[source.choice("side", SIDES) == "east"]
        kind = source.choice("kind", [*KINDS, "base", "wall"])
        at = read_hex_field(source, "at", board.terrain)
        count = source.number("count", 1, MAX_COUNTERS if kind in KINDS else 1, 1)
        if at and not source.failed():
            units.append(_Unit(source, side, kind, at, count))
    return units


def _position(fields: Fields, board: Board) -> State:
    to_act = SIDES[fields.choice("to_act", SIDES, SIDES[0]) == "east"]
    units = _units(fields, board)
    state = _with_works(State(to_act, "orders", to_act), board, units)
    # Several entries of one side and kind on one hex are one stack.
    stacks: dict[tuple[Side, str, str], list[_Unit]] = {}
    for unit in (unit for unit in units if unit.kind in KINDS):
        stacks.setdefault((unit.side, unit.kind, unit.at), []).append(unit)
    state = replace(
        state,
        stacks=tuple(
            Stack(side, KINDS[kind], at, sum(unit.number for unit in parts))
            for (side, kind, at), parts in stacks.items()
        ),
    )
    sources = [parts[-1].source for parts in stacks.values()]
    for index, fault in stack_faults(board, state):
        sources[index].fault("at", fault)
    for side in () if fields.failed("units") or fields.failed("to_act") else SIDES:
        if side not in state.bases:
            fields.fault("units", f"{side.title()} needs a Base (Y3).")
        if not state.army(side):
            fields.fault("units", f"{side.title()} has no pieces, so it has already lost (Y17).")
        elif state.entered(side) == state.pieces(side):
            fields.fault("units", f"{side.title()} is all in the enemy Base, and has won (Y16).")
    return state


def _with_works(state: State, board: Board, units: list[_Unit]) -> State:
    """The state with the Bases and the walls that are sound."""
    for source, side, _, at, _ in (unit for unit in units if unit.kind == "base"):
        second = "A side has only one Base (Y3)." if side in state.bases else ""
        if fault := second or base_fault(board, side, at):
            source.fault("at", fault)
        else:
            state = replace(state, bases={**state.bases, side: at})
    for source, side, _, at, _ in (u for u in units if u.kind == "wall" and u.side in state.bases):
        if fault := wall_fault(board, state, side, at):
            source.fault("at", fault)
        else:
            state = replace(state, walls={**state.walls, at: side})
    return state
