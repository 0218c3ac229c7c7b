"""The legal moves (J15-J22, J34), and what each does to the board (J24, J30, J35)."""

from collections.abc import Iterator

from msgspec.structs import replace

from instantwar.core.rules import Action
from instantwar.games.junqi.board import CAMPS, NAMES, POINT, engineer_reach, members, reach
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import COLOUR, ENGINEER, FLAG, KIND, LABELS, MARSHAL, MOVERS
from instantwar.games.junqi.rules.combat import forbidden, locked, outcome
from instantwar.games.junqi.rules.repetition import banned_chases
from instantwar.games.junqi.state import EMPTY, Fight, Move, State


def legal_moves(view: State, settings: Settings) -> list[Move]:
    """Every move, attack and flip of the player to move."""
    moves = [*piece_moves(view, view.colour, settings), *((at, at) for at in view.face_down)]
    banned = banned_chases(view) if settings.chase_ban else []
    return [move for move in moves if move not in banned] or moves


def piece_moves(view: State, colour: int | None, settings: Settings) -> Iterator[Move]:
    """The moves and attacks of one colour, with no regard to the chase ban."""
    taken = friends = 0
    own = []
    for point, label in view.standing():
        taken |= 1 << point
        if point in view.face_down:
            friends |= 1 << point  # like a friend, it is in the way and cannot be attacked
        elif COLOUR[label] == colour:
            friends |= 1 << point
            own.append((point, KIND[label]))
    open_points = ~(friends | taken & CAMPS)
    for start, kind in own:
        if kind in MOVERS and not locked(start, settings):
            for end in members(reach_of(kind, start, taken) & open_points):
                if not taken >> end & 1 or not forbidden(view, kind, end, settings):
                    yield start, end


def reach_of(kind: int, point: int, taken: int) -> int:
    return engineer_reach(point, taken) if kind == ENGINEER else reach(point, taken)


def as_action(view: State, move: Move) -> Action:
    start, end = move
    if start == end:
        return ("flip", NAMES[start])
    return ("move" if view.board[end] == EMPTY else "attack", NAMES[start], NAMES[end])


def as_move(action: Action) -> Move:
    return POINT[action[1]], POINT[action[-1]]


def play(state: State, move: Move, settings: Settings) -> State:
    """The position after a legal move, before J36 is asked whether the game goes on."""
    start, end = move
    after = _flip(state, start, settings) if start == end else _travel(state, move, settings)
    return replace(after, player=1 - state.player, plies=state.plies + 1, last=move)


def _flip(state: State, point: int, settings: Settings) -> State:
    label, red_player = state.pieces[point], state.red_player
    if red_player is None and (settings.colour_by == "first_flip" or KIND[label] == ENGINEER):
        red_player = state.player ^ COLOUR[label]
    face_down = tuple(piece for piece in state.face_down if piece != point)
    return replace(state, face_down=face_down, red_player=red_player, quiet=())


def _travel(state: State, move: Move, settings: Settings) -> State:
    start, end = move
    board = list(state.board)
    piece, defender = board[start], board[end]
    if piece not in state.moved:
        state = replace(state, moved=(*state.moved, piece))
    may_turn = KIND[state.pieces[piece]] == ENGINEER and piece not in state.turned
    if may_turn and not reach(start, state.taken) >> end & 1:
        state = replace(state, turned=(*state.turned, piece))
    board[start], board[end] = EMPTY, piece
    if defender == EMPTY:
        return replace(state, board=tuple(board), quiet=(*state.quiet, move))
    fight = fight_of(state, piece, defender, settings)
    board[end] = {"WIN": piece, "LOSS": defender, "BOTH": EMPTY}[fight.result]
    return replace(state, board=tuple(board), quiet=(), fights=(*state.fights, fight))


def fight_of(state: State, attacker: int, defender: int, settings: Settings) -> Fight:
    labels = state.pieces
    result = outcome(KIND[labels[attacker]], KIND[labels[defender]], settings)
    fallen = [labels[piece] for piece in Fight(attacker, defender, result).fallen]
    flags = tuple(
        labels.index(LABELS[COLOUR[label]][FLAG])
        for label in fallen
        if settings.flag_reveal and KIND[label] == MARSHAL
    )
    return Fight(attacker, defender, result, flags)
