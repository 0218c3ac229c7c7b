"""The board as bits, so that an opponent can weigh a position in a few microseconds.

A set of squares is an integer with a bit for each. Six such sets lie end to end in one integer, a
*lane* for each kind of each side, so that one shift steps or fires for all of them at once.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from instantwar.games.hq.board import SHOT_OVER, Board
from instantwar.games.hq.rules.chances import NEVER, at_least, chance
from instantwar.games.hq.state import FIGHTERS, MOST_STEPS, PREY, SIDES, State

KINDS = len(FIGHTERS)
LANES = range(len(SIDES) * KINDS)
TOO_FAR = MOST_STEPS + 1

# The lanes that can shoot each lane.
HUNTERS = tuple(
    tuple(
        other
        for other in LANES
        if other // KINDS != lane // KINDS
        and FIGHTERS[lane % KINDS] in PREY[FIGHTERS[other % KINDS]]
    )
    for lane in LANES
)
# The chance of an assault's roll, by the fewest steps that are needed at range 1, 2 and 3.
CHANCE = {
    steps: chance(NEVER.union(*(at_least(green, red) for red, green in enumerate(steps, 1))))
    for steps in product(range(TOO_FAR + 1), repeat=3)
}


class Bitboards(NamedTuple):
    pieces: int  # each in its own lane
    occupied: int  # by any piece or headquarters, in every lane
    prey: int  # in each lane, the pieces that its kind can shoot


def lanes_of(side: int) -> range:
    return range(side * KINDS, (side + 1) * KINDS)


def each(squares: int) -> Iterator[int]:
    """The index of each bit."""
    while squares:
        index = squares.bit_length() - 1
        squares ^= 1 << index
        yield index


class Field:
    """A board with its two headquarters. A *spot* is the index of a square in one of the lanes."""

    def __init__(self, board: Board, bases: tuple[str, ...]) -> None:
        self.stride = board.columns + 1  # an empty column and row keep the shifts from wrapping
        self.span = self.stride * (board.rows + 1)
        self.index = {square: y * self.stride + x for square, (x, y) in board.places.items()}
        self._names = {index: square for square, index in self.index.items()}
        self.lanes = [((1 << self.span) - 1) << lane * self.span for lane in LANES]
        self.sides = [sum(self.lanes[lane] for lane in lanes_of(side)) for side in (0, 1)]
        self.every_lane = self._copies(LANES)
        self._hunters = [self._copies(HUNTERS[lane]) for lane in LANES]
        self.ground = sum(
            self._squares([at for at in board.terrain if board.admits(FIGHTERS[lane % KINDS], at)])
            << lane * self.span
            for lane in LANES
        )
        open_to_fire = [at for at, terrain in board.terrain.items() if terrain in SHOT_OVER]
        self.clear = self._squares(open_to_fire) * self.every_lane
        self.bases = self._squares(list(bases)) * self.every_lane
        # In each lane, the headquarters that it attacks.
        self.goals = sum(self._copies(lanes_of(s)) << self.index[bases[1 - s]] for s in (0, 1))
        self.doors = self.around(self.goals) & self.ground
        _, _, self._gates, _, self.outskirts = self.walk(self.doors, self.ground, 4)
        # In every lane, the squares within two steps of the headquarters that each side attacks.
        self.porches = [
            self._squares([at for at in board.terrain if board.distance(at, base) <= 2])
            * self.every_lane
            for base in reversed(bases)
        ]
        self.to_goal = self._distances(self.goals)
        self.to_home = self._distances(self.bases ^ self.goals)

    def _copies(self, lanes: range | tuple[int, ...]) -> int:
        return sum(1 << lane * self.span for lane in lanes)

    def _squares(self, squares: list[str]) -> int:
        return sum(1 << self.index[square] for square in squares)

    def _distances(self, start: int) -> list[int]:
        """Steps over the terrain from each spot; the length of the board where there is no way."""
        distances = [self.span // self.stride] * (len(LANES) * self.span)
        seen, frontier, steps = start, start, 0
        while frontier:
            for spot in each(frontier):
                distances[spot] = steps
            frontier = self.around(frontier) & self.ground & ~seen
            seen, steps = seen | frontier, steps + 1
        return distances

    def name(self, spot: int) -> str:
        return self._names[spot % self.span]

    def spot(self, side: int, kind: int, square: str) -> int:
        return (side * KINDS + kind) * self.span + self.index[square]

    def position(self, view: State) -> Bitboards:
        position = Bitboards(0, self.bases, 0)
        for side, name in enumerate(SIDES):
            for piece in view.army(name):
                position = self.toggle(
                    position, self.spot(side, FIGHTERS.index(piece.kind), piece.at)
                )
        return position

    def toggle(self, position: Bitboards, spot: int) -> Bitboards:
        """The position with a piece put on a spot, or taken from it."""
        lane, square = divmod(spot, self.span)
        pieces, occupied, prey = position
        return Bitboards(
            pieces ^ 1 << spot,
            occupied ^ self.every_lane << square,
            prey ^ self._hunters[lane] << square,
        )

    def around(self, squares: int) -> int:
        stride = self.stride
        return squares << 1 | squares >> 1 | squares << stride | squares >> stride

    def walk(self, start: int, free: int, steps: int = MOST_STEPS) -> list[int]:
        """What can be reached in 0 steps, in at most 1, and so on."""
        reached, stride = [start], self.stride
        for _ in range(steps):
            start |= (start << 1 | start >> 1 | start << stride | start >> stride) & free
            reached.append(start)
        return reached

    def sights(self, squares: int, occupied: int) -> tuple[int, int, int]:
        """What is in a line of fire from `squares` at range 1, at most 2, and at most 3."""
        clear, stride = self.clear & ~occupied, self.stride
        east, west, north, south = squares << 1, squares >> 1, squares << stride, squares >> stride
        near = east | west | north | south
        east, west = (east & clear) << 1, (west & clear) >> 1
        north, south = (north & clear) << stride, (south & clear) >> stride
        middle = near | east | west | north | south
        far = (east & clear) << 1 | (west & clear) >> 1
        return near, middle, middle | far | (north & clear) << stride | (south & clear) >> stride

    def at_the_gate(self, position: Bitboards, side: int) -> bool:
        """Whether, were no piece in the way, `side` could walk into the enemy headquarters."""
        return bool(position.pieces & self._gates & self.sides[side])

    def hunted(self, squares: int, lane: int) -> int:
        """In `lane`, the squares that are set in the lanes of its hunters."""
        one, other = (squares >> hunter * self.span for hunter in HUNTERS[lane])
        return ((one | other) & self.lanes[0]) << lane * self.span

    def victims(self, position: Bitboards, side: int, within: int) -> Iterator[tuple[int, int]]:
        """The spot of each enemy of `side` among `within`, and its square in its hunters' lanes."""
        for spot in each(position.pieces & self.sides[1 - side] & within):
            lane, square = divmod(spot, self.span)
            yield spot, self._hunters[lane] << square


@lru_cache(maxsize=16)
def field_of(board: Board, bases: tuple[str, ...]) -> Field:
    return Field(board, bases)


def survey(board: Board, view: State) -> Field:
    return field_of(board, tuple(base.at for side in SIDES if (base := view.headquarters(side))))
