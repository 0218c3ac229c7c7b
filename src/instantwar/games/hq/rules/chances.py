"""The exact chance that a side's next turn can shoot a piece, or take the headquarters."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Final

from msgspec.structs import replace

from instantwar.games.hq.board import Board
from instantwar.games.hq.state import (
    GREEN_DIE,
    LONGEST_RANGE,
    MOST_STEPS,
    PREY,
    RED_DIE,
    Piece,
    Side,
)

Roll = tuple[int, int]  # green, red
Rolls = frozenset[Roll]
Squares = Mapping[str, Piece]

# Each different roll of an assault, with its chance.
ROLLS: Final[Mapping[Roll, float]] = {
    (green, red): GREEN_DIE.count(green) * RED_DIE.count(red) / (len(GREEN_DIE) * len(RED_DIE))
    for green, red in product(sorted(set(GREEN_DIE)), sorted(set(RED_DIE)))
}
NEVER: Final[Rolls] = frozenset()


@cache
def at_least(green: int, red: int) -> Rolls:
    return frozenset(roll for roll in ROLLS if roll[0] >= green and roll[1] >= red)


def chance(rolls: Rolls) -> float:
    return sum(share for roll, share in ROLLS.items() if roll in rolls)


@lru_cache(maxsize=1024)
def shot_rolls(board: Board, pieces: tuple[Piece, ...], shooter: Piece, target: Piece) -> Rolls:
    """The rolls with which `shooter` can destroy its prey, as friends step out of its way."""
    found = NEVER
    # What no friend's step can clear: the enemy, and the headquarters.
    fixed = {p.at: p for p in pieces if p.side != shooter.side or p.kind == "hq"}

    def search(squares: Squares, gunner: Piece, used: int) -> None:
        nonlocal found
        found |= _unaided(board, squares, gunner, target.at, used)
        if not _unaided(board, fixed, gunner, target.at, used + 1) <= found:
            for origin, square, after in _steps(board, squares, shooter.side):
                if origin == gunner.at:
                    search(after, replace(gunner, at=square), used + 1)
                elif _near_the_way(board, origin, gunner.at, target.at):
                    search(after, gunner, used + 1)

    search({piece.at: piece for piece in pieces}, shooter, 0)
    return found


def threats(board: Board, pieces: tuple[Piece, ...], target: Piece) -> Iterator[Rolls]:
    """For each piece near enough, the rolls with which it could shoot `target`."""
    for piece in pieces:
        hunts = piece.side != target.side and target.kind in PREY[piece.kind]
        if hunts and board.distance(piece.at, target.at) <= MOST_STEPS + LONGEST_RANGE:
            yield shot_rolls(board, pieces, piece, target)


def risk(board: Board, pieces: tuple[Piece, ...], target: Piece) -> Rolls:
    return NEVER.union(*threats(board, pieces, target))


def any_shot(board: Board, pieces: tuple[Piece, ...], side: Side) -> float:
    """The chance that an assault by `side` has something to shoot."""
    return chance(NEVER.union(*(risk(board, pieces, p) for p in pieces if p.side != side)))


@lru_cache(maxsize=64)
def capture_rolls(board: Board, pieces: tuple[Piece, ...], side: Side) -> tuple[bool, Rolls]:
    """Whether a march by `side` takes the enemy headquarters, and which assaults do (H13)."""
    goal = next((p.at for p in pieces if p.kind == "hq" and p.side != side), None)
    walks, found = False, NEVER

    def search(squares: Squares, goal: str, used: int, red: int) -> None:
        nonlocal walks, found
        army = [(at, p) for at, p in squares.items() if p.side == side and p.kind != "hq"]
        nearest = min((board.distance(at, goal) for at, _ in army), default=MOST_STEPS + 1)
        if used + nearest > MOST_STEPS or (
            (walks or red) and at_least(used + nearest, red) <= found
        ):
            return
        if nearest == 1:
            walks, found = walks or not red, found | at_least(used + 1, red)
            return
        for _, _, after in _steps(board, squares, side):
            search(after, goal, used + 1, red)
        for at, piece in army if not red else ():
            for square, far in board.fire(at, LONGEST_RANGE, squares).items():
                prey = squares.get(square)
                if prey and prey.side != side and prey.kind in PREY[piece.kind]:
                    search({k: p for k, p in squares.items() if k != square}, goal, used, far)

    if goal:
        search({piece.at: piece for piece in pieces}, goal, 0, 0)
    return walks, found


def capture_chance(board: Board, pieces: tuple[Piece, ...], side: Side) -> float:
    walks, rolls = capture_rolls(board, pieces, side)
    return 1.0 if walks else chance(rolls)


def _unaided(board: Board, squares: Squares, gunner: Piece, target: str, used: int) -> Rolls:
    """The rolls that give a shot when `used` steps are gone, and only the gunner moves."""
    stands = board.fire(target, LONGEST_RANGE, squares)
    reach = board.reach(gunner, MOST_STEPS - used, squares)
    costs = {gunner.at: 0} | {at: cost for at, cost in reach.items() if at not in squares}
    return NEVER.union(*(at_least(used + costs[at], stands[at]) for at in costs if at in stands))


def _near_the_way(board: Board, square: str, origin: str, goal: str) -> bool:
    detour = board.distance(origin, square) + board.distance(square, goal)
    return detour <= board.distance(origin, goal) + 2 * (MOST_STEPS - 1)


def _steps(board: Board, squares: Squares, side: Side) -> Iterator[tuple[str, str, Squares]]:
    """Each single step of a side, from and to, and the squares after it."""
    for origin, piece in squares.items():
        for square in board.neighbours[origin] if piece.side == side and piece.kind != "hq" else ():
            if square not in squares and board.admits(piece.kind, square):
                after = {**squares, square: piece}
                del after[origin]
                yield origin, square, after
