"""Reading a Headquarters scenario: its board, its options and any given position."""

from instantwar.core.definition import GameSetup
from instantwar.core.fields import Fields
from instantwar.core.maps import MAX_COUNTERS, read_grid
from instantwar.games.hq.board import HOME_ROWS, LEGEND, Board, read_square
from instantwar.games.hq.options import QUIET_LIMIT
from instantwar.games.hq.rules import Headquarters
from instantwar.games.hq.rules.validate import piece_faults
from instantwar.games.hq.state import ARMY, KINDS, NAMES, SIDES, Piece, Side, State


def read(fields: Fields, setup: GameSetup) -> Headquarters:
    quiet_limit = int(fields.options([QUIET_LIMIT])[QUIET_LIMIT.name])
    grid = read_grid(fields.table("map"), "terrain", LEGEND) if "map" in fields else None
    board = Board(grid) if grid else Board.standard()
    if "units" in fields or "to_act" in fields:
        return Headquarters(board, quiet_limit, _position(fields, board))
    for side in SIDES:
        if fault := _home_fault(board, side):
            fields.table("map").fault("terrain", fault)
    return Headquarters(board, quiet_limit)


def _home_fault(board: Board, side: Side) -> str:
    if board.rows < 2 * HOME_ROWS:
        return f"{side.title()} needs {HOME_ROWS} rows of its own to set up in (H3)."
    rows = f"{side.title()}'s nearest {HOME_ROWS} rows"
    if not board.hq_sites[side]:
        return f"{rows} need two buildings in one row, with open ground between them (H3)."
    if not board.has_room(side, ARMY, ()):
        return f"{rows} have no room for its {sum(ARMY.values())} pieces (H3)."
    return ""


def _side(fields: Fields, key: str, default: Side | None = None) -> Side:
    return SIDES[SIDES.index(fields.choice(key, SIDES, default))]


def _position(fields: Fields, board: Board) -> State:
    pieces, sources = [], []
    for unit in fields.tables("units", MAX_COUNTERS):
        side, kind = _side(unit, "side"), unit.choice("kind", [*KINDS, NAMES["hq"]])
        at = unit.text("at")
        unit.number("count", 1, 1, 1)  # so that a piece from JSON mode can be copied as it is
        if not unit.failed():
            pieces.append(Piece(side, KINDS.get(kind, "hq"), read_square(at) or at))
            sources.append(unit)
    all_read = not fields.failed("units")
    for index, fault in piece_faults(board, pieces):
        sources[index].fault("at", fault)
    to_act = _side(fields, "to_act", SIDES[0])
    state = State(tuple(pieces), to_act, "choice", to_act)
    for side in SIDES if all_read else ():
        if not state.headquarters(side):
            fields.fault("units", f"{side.title()} needs a headquarters (H2).")
        if not state.army(side):
            fields.fault("units", f"{side.title()} has no army, so it has already lost (H14).")
    return state
