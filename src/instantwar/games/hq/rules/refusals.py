"""Why an order is illegal, with the rule that it breaks."""

from instantwar.core.rules import Action
from instantwar.core.words import listing, plural, quoted
from instantwar.games.hq.board import Board
from instantwar.games.hq.rules.validate import (
    counted,
    ground_fault,
    home_fault,
    piece_faults,
    square_fault,
)
from instantwar.games.hq.state import KINDS, MOST_STEPS, NAMES, PLURALS, PREY, Piece, State


def why(board: Board, view: State, action: Action) -> str:
    verb, *words = action
    if verb in ("march", "assault", "next") and words:
        return f"{verb} takes no other words."
    if view.phase == "setup":
        return _why_not_place(board, view, words) if verb == "place" else _still_to_place(view)
    if verb == "place":
        return "The set-up is over: pieces are placed only before the first turn (H3)."
    if view.phase == "choice":
        return "First choose march or assault; the dice are rolled after that (H6)."
    if verb in ("march", "assault"):
        return f"This turn is for the {view.phase}: the choice cannot be taken back (H6)."
    if len(words) != 2:
        return f"Name two squares, as in: {verb} c3 c5."
    if fault := square_fault(board, words[0]) or square_fault(board, words[1]):
        return fault
    piece = view.squares().get(words[0])
    if piece is None:
        return f"There is no piece on {words[0]}."
    if piece.side != view.to_act:
        return f"That is {piece} on {piece.at}, and it is {view.to_act.title()}'s turn."
    return (_why_not_move if verb == "move" else _why_not_attack)(board, view, piece, words[1])


def _still_to_place(view: State) -> str:
    left = [counted(number, kind) for kind, number in view.unplaced(view.to_act).items()]
    if not left:
        return "The set-up comes first (H3). Type next to end it, or undo to change it."
    return f"First place {listing(left)} (H3). Type auto to have it done for you."


def _why_not_place(board: Board, view: State, words: list[str]) -> str:
    if len(words) != 2:
        return "Name a kind and a square, as in: place tank c3."
    if words[0] not in KINDS:
        return f"There is no kind {quoted(words[0])}. Try {listing(KINDS, 'or')} (H2)."
    piece = Piece(view.to_act, KINDS[words[0]], words[1])
    return (
        square_fault(board, piece.at)
        or home_fault(board, piece)
        or next((fault for _, fault in piece_faults(board, (*view.pieces, piece))), "")
        or f"That would leave no square for the {_crowded_out(board, view, piece)} (H3)."
    )


def _crowded_out(board: Board, view: State, piece: Piece) -> str:
    waiting = "hq" in view.unplaced(piece.side) and piece.at in board.hq_sites[piece.side]
    return "headquarters" if waiting else "last pieces"


def _why_not_move(board: Board, view: State, piece: Piece, square: str) -> str:
    squares = view.squares()
    holder = squares.get(square)
    if piece.kind == "hq":
        return "A headquarters never moves (H3)."
    if holder is piece:
        return f"The {piece.kind} is on {square} already."
    if holder and (holder.kind != "hq" or holder.side == piece.side):
        return f"{square} holds {holder}, and a square holds one piece (H8)."
    if fault := ground_fault(board, piece.kind, square):
        return fault
    if not view.steps_left:
        return "This turn's steps are all used (H7)."
    if piece.steps == MOST_STEPS:
        return f"The {piece.kind} on {piece.at} has taken its {MOST_STEPS} steps this turn (H7)."
    cost = board.reach(piece, len(board.terrain), squares).get(square)
    if cost is None:
        return f"Pieces or terrain bar every way from {piece.at} to {square} (H8)."
    if view.steps_left < MOST_STEPS - piece.steps:
        limit = f"the turn has {view.steps_left} left"
    elif piece.steps:
        limit = f"the {piece.kind} has {MOST_STEPS - piece.steps} of its {MOST_STEPS} left"
    else:
        limit = f"a piece takes at most {MOST_STEPS} a turn"
    detour = " round what is in the way" if cost > board.distance(piece.at, square) else ""
    return f"{square} is {plural(cost, 'step')} away{detour}, and {limit} (H7)."


def _why_not_attack(board: Board, view: State, piece: Piece, square: str) -> str:
    target = view.squares().get(square)
    if view.phase == "march":
        return "A march has no shot; only an assault has (H6)."
    if view.fired:
        return "An assault allows one shot, and it has been taken (H9)."
    if target is None or target.side == piece.side:
        return f"There is no enemy on {square} (H10)."
    if fault := prey_fault(piece, target):
        return fault
    if all(board.offset(piece.at, square)):
        return f"{square} is not in the same row or column as {piece.at} (H10)."
    if (far := board.distance(piece.at, square)) > view.shot_range:
        return f"{square} is {far} squares away, and the red die shows {view.shot_range} (H10)."
    ray = next(ray for ray in board.rays[piece.at] if square in ray)
    seen = board.fire(piece.at, far, view.squares())
    last = [at for at in ray if at in seen][-1]
    obstacle = view.squares().get(last) or f"The {board.terrain[last]}"
    return f"{obstacle} on {last} blocks the shot (H12)."


def prey_fault(shooter: Piece, target: Piece) -> str:
    """Why one piece can never shoot another."""
    if shooter.kind == "hq":
        return "A headquarters does not shoot (H11)."
    if target.kind == "hq":
        return "A headquarters cannot be shot (H11). Step onto it to win."
    if target.kind in PREY[shooter.kind]:
        return ""
    prey = listing(PLURALS[kind] for kind in PREY[shooter.kind])
    subject = "A tank" if shooter.kind == "tank" else NAMES[shooter.kind].title()
    return f"{subject} shoots {prey}, not {PLURALS[target.kind]} (H11)."
