"""The rules of Headquarters, H1 to H15."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from instantwar.core.dice import Dice, roll_off
from instantwar.core.errors import Refusal
from instantwar.core.rules import (
    DRAW,
    NEXT,
    Action,
    Event,
    EventKind,
    Outcome,
    Rules,
    Seat,
    Status,
    Step,
    Units,
)
from instantwar.core.words import plural
from instantwar.games.hq.board import Board
from instantwar.games.hq.rules import refusals
from instantwar.games.hq.rules.validate import state_faults
from instantwar.games.hq.state import (
    DICE,
    ENEMY,
    KINDS,
    NAMES,
    PREY,
    SIDES,
    Kind,
    Piece,
    Side,
    State,
)

MARCH: Action = ("march",)
ASSAULT: Action = ("assault",)


class Headquarters(Rules[State]):
    state_type = State
    seats = tuple(Seat(side, side.title(), side) for side in SIDES)

    def __init__(self, board: Board, quiet_limit: int, opening: State | None = None) -> None:
        self.board = board
        self.quiet_limit = quiet_limit
        self.opening = opening  # a given position, which skips the set-up

    def start(self, dice: Dice) -> Step[State]:
        return Step(self.opening or State((), SIDES[0], "setup", SIDES[0]))

    def status(self, view: State) -> Status:
        outcome = self.outcome(view)
        return Status(None if outcome else view.to_act, view.turn, view.to_act, view.phase, outcome)

    def outcome(self, view: State) -> Outcome | None:
        if view.phase == "setup":
            return None
        # Nobody loses in their own turn, so only the waiting side need be looked at.
        winner, loser = view.to_act, ENEMY[view.to_act]
        left = [piece.kind for piece in view.pieces if piece.side == loser]
        if "hq" not in left:
            return Outcome(winner, f"{winner.title()} wins by taking the enemy headquarters.")
        if len(left) == 1:
            return Outcome(winner, f"{winner.title()} wins: {loser.title()} has no army left.")
        if view.quiet >= 2 * self.quiet_limit:
            turns = plural(self.quiet_limit, "turn")
            return Outcome(DRAW, f"Drawn: {turns} a side without a piece destroyed.")
        return None

    def observe(self, state: State, seat: str | None) -> State:
        if state.phase != "setup":
            return state
        return replace(state, pieces=tuple(p for p in state.pieces if p.side == seat))  # H4

    def has_secrets(self, state: State) -> bool:
        return state.phase == "setup"

    def check(self, state: State) -> None:
        if fault := next(state_faults(self.board, state, self.quiet_limit), None):
            raise Refusal(fault)

    def why_not(self, view: State, action: Action) -> str:
        return "The game is over." if self.outcome(view) else refusals.why(self.board, view, action)

    def default(self, view: State) -> Action:
        return NEXT if view.dice else next(self.actions(view))

    def actions(self, view: State, prefix: Action = ()) -> Iterator[Action]:
        if view.phase == "setup":
            yield from self._placings(view, prefix) if view.unplaced(view.to_act) else [NEXT]
        elif self.outcome(view):
            return
        elif view.phase == "choice":
            yield from (MARCH, ASSAULT)
        else:
            squares = view.squares()
            for piece in view.army(view.to_act) if prefix != NEXT else ():
                if prefix[1:2] in ((), (piece.at,)):
                    reach = self.board.reach(piece, view.steps_for(piece), squares)
                    yield from (("move", piece.at, square) for square in reach)
                    targets = self.targets(piece, view.shot_range, squares)
                    yield from (("attack", piece.at, target.at) for target in targets)
            yield NEXT

    def targets(self, shooter: Piece, far: int, squares: Mapping[str, Piece]) -> list[Piece]:
        """The enemies that a piece can shoot from where it stands (H10 to H12)."""
        seen = (squares[at] for at in self.board.fire(shooter.at, far, squares) if at in squares)
        return [p for p in seen if p.side != shooter.side and p.kind in PREY[shooter.kind]]

    def _placings(self, view: State, prefix: Action) -> Iterator[Action]:
        """Where each piece may go, without leaving a later one nowhere to stand."""
        board, side = self.board, view.to_act
        taken, unplaced = view.squares().keys(), view.unplaced(side)
        for kind in (kind for kind in unplaced if prefix[1:2] in ((), (kind,))):
            rest: dict[Kind, int] = {**unplaced, kind: unplaced[kind] - 1}
            leaves_room: dict[tuple[str, bool], bool] = {}  # the same for squares that are alike
            for square in (board.hq_sites if kind == "hq" else board.homes)[side]:
                wanted = prefix[2:3] in ((), (square,))
                if wanted and square not in taken and board.admits(kind, square):
                    sort = board.terrain[square], square in board.hq_sites[side]
                    if sort not in leaves_room:
                        leaves_room[sort] = board.has_room(side, rest, taken | {square})
                    if leaves_room[sort]:
                        yield "place", kind, square

    def apply(self, state: State, action: Action, dice: Dice) -> Step[State]:
        match action:
            case ("place", kind, square):
                return _place(state, Piece(state.to_act, KINDS[kind], square))
            case ("move", origin, square):
                return self._move(state, origin, square)
            case ("attack", origin, square):
                return _attack(state, origin, square)
            case ("march",):
                return _march(state, dice)
            case ("assault",):
                return _assault(state, dice)
        return _end_setup(state, dice) if state.phase == "setup" else _end_turn(state)

    def _move(self, state: State, origin: str, square: str) -> Step[State]:
        squares = state.squares()
        piece = squares[origin]
        cost = self.board.reach(piece, state.steps_for(piece), squares)[square]
        moved = Piece(piece.side, piece.kind, square, piece.steps + cost)
        pieces = tuple(moved if p is piece else p for p in state.pieces if p.at != square)
        text = f"{piece} moves {origin} to {square}"
        event = Event(f"{text}.", (origin, square), kind=EventKind.MOVE, seat=piece.side)
        if square in squares:  # H13
            taken = f"{text} and takes the headquarters."
            event = replace(
                event, text=taken, brief=f"{piece.kind} took the HQ", lost=_lost(squares[square])
            )
        return Step(replace(state, pieces=pieces), (event,))


def _lost(piece: Piece) -> tuple[Units]:
    return (Units(piece.side, NAMES[piece.kind], 1, piece.at),)


def _place(state: State, piece: Piece) -> Step[State]:
    text = f"{piece} is placed on {piece.at}."
    event = Event(text, (piece.at,), audience=(piece.side,), seat=piece.side)
    return Step(replace(state, pieces=(*state.pieces, piece)), (event,))


def _end_setup(state: State, dice: Dice) -> Step[State]:
    done = Event(f"{state.to_act.title()} has set up.", seat=state.to_act)
    if state.to_act == SIDES[0]:
        return Step(replace(state, to_act=SIDES[1]), (done,))
    winner, south, north = roll_off(dice, *SIDES)  # H5
    first: Side = "south" if winner == "south" else "north"
    rolled = Event(f"South rolls {south} and North rolls {north}: {first.title()} goes first.")
    return Step(State(state.pieces, first, "choice", first), (done, rolled), reveals=True)


def _roll(state: State, phase: str, dice: Dice) -> tuple[int, ...]:
    side = state.to_act
    return tuple(
        dice.roll(side, f"{side}/{phase}/{number}", faces=die)[0]
        for number, die in enumerate(DICE[phase], 1)
    )


def _march(state: State, dice: Dice) -> Step[State]:
    one, two = rolled = _roll(state, "march", dice)
    text = (
        f"{state.to_act.title()} marches: the white dice, {one} and {two}, give {one + two} steps."
    )
    return Step(replace(state, phase="march", dice=rolled), (Event(text, seat=state.to_act),))


def _assault(state: State, dice: Dice) -> Step[State]:
    green, red = rolled = _roll(state, "assault", dice)
    gives = f"green gives {plural(green, 'step')}, red a shot of range {red}"
    event = Event(f"{state.to_act.title()} assaults: {gives}.", seat=state.to_act)
    return Step(replace(state, phase="assault", dice=rolled), (event,))


def _attack(state: State, origin: str, square: str) -> Step[State]:
    squares = state.squares()
    shooter, target = squares[origin], squares[square]
    event = Event(
        f"{shooter} on {origin} destroys {target} on {square}.",
        (origin, square),
        brief=f"{shooter.kind} shot {target.kind} {square}",
        kind=EventKind.FIGHT,
        seat=shooter.side,
        lost=_lost(target),
    )
    pieces = tuple(piece for piece in state.pieces if piece is not target)
    return Step(replace(state, pieces=pieces, fired=True, quiet=0), (event,))


def _end_turn(state: State) -> Step[State]:
    side = ENEMY[state.to_act]
    pieces = tuple(replace(piece, steps=0) if piece.steps else piece for piece in state.pieces)
    quiet = 0 if state.fired else state.quiet + 1
    turn = state.turn + (side == state.first)
    return Step(State(pieces, side, "choice", state.first, turn, quiet=quiet))
