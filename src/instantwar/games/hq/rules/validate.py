"""What makes a position impossible, whether it comes from a scenario or from a save."""

from collections import Counter
from collections.abc import Iterator, Sequence

from instantwar.core.words import listing, plural, quoted
from instantwar.games.hq.board import Board
from instantwar.games.hq.state import (
    ARMY,
    DICE,
    MOST_STEPS,
    NAMES,
    PLURALS,
    SIDES,
    Kind,
    Piece,
    State,
)

_BARRED = {
    "building": "is a building, which nothing enters",
    "mountain": "is a mountain, which only tanks enter",
    "forest": "is a forest, which only infantry enters",
    "lake": "is a lake, which only infantry enters",
}


def counted(number: int, kind: Kind) -> str:
    return plural(number, NAMES[kind], PLURALS[kind])


def square_fault(board: Board, square: str) -> str:
    if square in board.terrain:
        return ""
    return f"There is no square {quoted(square)}: the board runs from {board.extent} (H1)."


def ground_fault(board: Board, kind: Kind, square: str) -> str:
    return "" if board.admits(kind, square) else f"{square} {_BARRED[board.terrain[square]]} (H8)."


def site_fault(board: Board, piece: Piece) -> str:
    """Why a headquarters cannot stand where it does. Without buildings it may stand anywhere."""
    sites = board.hq_sites[piece.side]
    if piece.kind != "hq" or not sites or piece.at in sites:
        return ""
    where = listing(sites, "or") if len(sites) <= 5 else f"{sites[0]}, say"
    return f"{piece} goes between its two buildings: on {where} (H3)."


def home_fault(board: Board, piece: Piece) -> str:
    """Why a piece cannot be set up where it is."""
    rows = board.home_rows(piece.side)
    if board.places[piece.at][1] not in rows:
        return f"{piece.side.title()} sets up in rows {rows.start + 1} to {rows.stop} (H3)."
    if board.terrain[piece.at] == "building":
        return f"{piece.at} is a building, and no piece is set up on one (H3)."
    return ""


def piece_faults(board: Board, pieces: Sequence[Piece]) -> Iterator[tuple[int, str]]:
    """The index of each piece that cannot be where it is, with the reason."""
    taken: set[str] = set()
    seen: Counter[tuple[str, str]] = Counter()
    for index, piece in enumerate(pieces):
        seen[piece.side, piece.kind] += 1
        if fault := (
            square_fault(board, piece.at)
            or ground_fault(board, piece.kind, piece.at)
            or site_fault(board, piece)
        ):
            yield index, fault
        elif piece.at in taken:
            yield index, f"{piece.at} is taken, and a square holds one piece (H2)."
        elif seen[piece.side, piece.kind] > ARMY[piece.kind]:
            yield index, f"A side has only {counted(ARMY[piece.kind], piece.kind)} (H2)."
        taken.add(piece.at)


def state_faults(board: Board, state: State, quiet_limit: int) -> Iterator[str]:
    """Why a saved state cannot arise in play. Only the first fault is sure to make sense."""
    yield from (fault for _, fault in piece_faults(board, state.pieces))
    if state.turn < 1 or not 0 <= state.quiet <= 2 * quiet_limit:
        yield "The count of turns is impossible (H15)."
    dice = DICE.get(state.phase, ())
    if len(state.dice) != len(dice) or any(
        face not in die for face, die in zip(state.dice, dice, strict=True)
    ):
        yield "The dice show a roll that this kind of turn cannot have (H6)."
    if state.fired and state.phase != "assault":
        yield "A shot has been fired outside an assault (H9)."
    for piece in state.pieces:
        most = MOST_STEPS if piece.side == state.to_act and piece.kind != "hq" else 0
        if not 0 <= piece.steps <= most:
            yield f"{piece} on {piece.at} has taken steps that it cannot have (H7)."
    if state.steps_left < 0:
        yield "More steps have been taken than the dice gave (H7)."
    yield from _setup_faults(board, state) if state.phase == "setup" else _end_faults(state)


def _setup_faults(board: Board, state: State) -> Iterator[str]:
    yield from filter(None, (home_fault(board, piece) for piece in state.pieces))
    if state.to_act == SIDES[1] and state.unplaced(SIDES[0]):
        yield "South has ended its set-up with pieces left over (H2)."
    if state.to_act == SIDES[0] and any(piece.side == SIDES[1] for piece in state.pieces):
        yield "North has begun to set up before South has done (H4)."
    if not all(board.has_room(side, state.unplaced(side), state.squares()) for side in SIDES):
        yield "There is no room left to finish the set-up (H3)."


def _end_faults(state: State) -> Iterator[str]:
    if not state.headquarters(state.to_act) or not state.army(state.to_act):
        yield f"{state.to_act.title()} is to act, though it has already lost (H13, H14)."
