"""What a player may type for a square or a kind."""

from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.words import quoted, resolve, split_at_dashes, without_fillers
from instantwar.games.hq.board import Board, read_square
from instantwar.games.hq.rules.validate import square_fault
from instantwar.games.hq.state import KINDS, Kind

KIND_NAMES = {**KINDS, "headquarters": KINDS["hq"], "tanks": KINDS["tank"], "tk": KINDS["tank"]}


def kind_named(word: str) -> Kind:
    begun = {kind for name, kind in KIND_NAMES.items() if name.startswith(word)}
    return begun.pop() if len(begun) == 1 else KINDS[resolve(word, KINDS, "kind")]


def squares_named(board: Board, words: Sequence[str]) -> list[str]:
    """The squares in words such as `c3 c5`, `c3 to c5` and `c3-c5`."""
    squares = []
    for word in without_fillers(split_at_dashes(words)):
        if (square := read_square(word)) is None:
            raise Refusal(f"{quoted(word)} is not a square. Name its column and row, as in c3.")
        if fault := square_fault(board, square):
            raise Refusal(fault)
        squares.append(square)
    return squares
