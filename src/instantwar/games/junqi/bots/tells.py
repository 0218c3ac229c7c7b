"""What a hidden piece's behaviour says of it. Unlike the notebook's proofs, these can be bluffs."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from instantwar.games.junqi.board import CAMPS, members, reach, row_of
from instantwar.games.junqi.pieces import COLOUR, KIND, MAJOR_GENERAL, MARSHAL, MINE
from instantwar.games.junqi.rules.setups import breach, seen_by
from instantwar.games.junqi.state import EMPTY, State

Signs = tuple[tuple[int, str], ...]  # pieces, each with a tell

_MEMORY = 8  # plies
_IDLE_AFTER = 30
_OPENING = 3  # fights


@cache
def likelihoods() -> dict[str, list[float]]:
    """How much likelier each tell makes each kind."""
    return tomllib.loads(files(__package__).joinpath("tells.toml").read_text(encoding="utf-8"))


def tells(view: State, colour: int) -> Signs:
    """The pieces of one colour that have given something away."""
    found = (*_stations(view, colour), *_attacks(view, colour), *_forbearance(view, colour))
    return tuple(sorted(set(found)))


def _stations(view: State, colour: int) -> Iterator[tuple[int, str]]:
    for point, piece in enumerate(view.board):
        if piece != EMPTY and COLOUR[view.pieces[piece]] == colour:
            row = row_of(seen_by(colour, point))
            if row > 6:
                yield piece, "raids"
            elif CAMPS >> point & 1:
                yield piece, "guards" if row == 3 else "shelters"
            elif piece not in view.moved:
                if view.plies > _IDLE_AFTER:
                    yield piece, "idles"
            elif row <= 2:
                yield piece, "patrols"


def _attacks(view: State, colour: int) -> Iterator[tuple[int, str]]:
    """A player chooses the piece for the target: a bomb for a victor, an engineer for a mine."""
    tried: set[int] = set()
    attackers: set[int] = set()
    for number, fight in enumerate(view.fights):
        piece, target = fight.attacker, fight.defender
        if COLOUR[view.pieces[piece]] == colour:
            if target in tried:
                senior = MAJOR_GENERAL <= KIND[view.pieces[target]] <= MARSHAL
                yield piece, "avenges_on_a_senior" if senior else "avenges_on_a_junior"
            elif target in view.moved:
                yield piece, "pounces"
            elif not breach(MINE, target):
                yield piece, "digs"
            else:
                yield piece, "probes"
                if number < _OPENING:
                    yield piece, "opens"
            if piece in attackers:
                yield piece, "strikes_again"
            attackers.add(piece)
        tried.update((piece, target))


def _forbearance(view: State, colour: int) -> Iterator[tuple[int, str]]:
    """A piece that could lately have attacked, and did not, is seldom a top rank or a bomb."""
    board, taken = list(view.board), view.taken
    proved = {piece for fight in view.fights for piece in (fight.attacker, fight.defender)}
    for start, end in reversed(view.quiet[-_MEMORY:]):
        board[start], board[end] = board[end], EMPTY
        taken ^= 1 << start | 1 << end
        if COLOUR[view.pieces[board[start]]] != colour:
            continue
        own = [
            at
            for at, piece in enumerate(board)
            if piece != EMPTY and COLOUR[view.pieces[piece]] == colour
        ]
        prey = taken & ~CAMPS & ~sum(1 << point for point in own)
        for point in own:
            for target in members(reach(point, taken) & prey):
                yield board[point], "spares_a_victor" if board[target] in proved else "spares"
