"""Typed words as an order in canonical spelling."""

from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.hexes import read_hex
from instantwar.core.rules import Action
from instantwar.core.words import quoted, resolve, whole_number, without_fillers
from instantwar.games.tyke.board import Board
from instantwar.games.tyke.rules.validate import hex_fault
from instantwar.games.tyke.state import ENEMY, KINDS, State


def hexes_named(board: Board, view: State, words: Sequence[str]) -> list[str]:
    """`0305`, `305` or `03,05`; `home` for one's own Base, and `base` for the one that is meant."""
    cells: list[str] = []
    for word in without_fillers(words):
        if word in ("base", "home") and not view.in_setup:
            cells.append(
                view.bases[ENEMY[view.to_act] if cells and word == "base" else view.to_act]
            )
        elif (cell := read_hex(word)) is None:
            raise Refusal(f"{quoted(word)} is not a hex. Name its column and row, as in 0305.")
        elif fault := hex_fault(board, cell):
            raise Refusal(fault)
        else:
            cells.append(cell)
    return cells


def spell(board: Board, view: State, words: Sequence[str]) -> Action:
    match without_fillers(words):
        case ["next", *_] | ["place"]:
            return tuple(words)
        case ["place", what, *cells] if not what[:1].isdigit():
            what = resolve(what.removesuffix("s"), ("base", "wall"), "thing to place")
            return "place", what, *hexes_named(board, view, cells)
        case ["place", *cells]:
            return (
                "place",
                "wall" if view.phase == "walls" else "base",
                *hexes_named(board, view, cells),
            )
        case ["attack" | "spill" as verb, *cells]:
            return verb, *hexes_named(board, view, cells)
        case ["move", *rest]:
            return "move", *hexes_named(board, view, rest[:2]), *_pieces(view, rest, board)
    rest = without_fillers(words)
    return (
        spell(board, view, ["move", *rest]) if rest[2:] else tuple(hexes_named(board, view, rest))
    )


def _pieces(view: State, words: list[str], board: Board) -> list[str]:
    """The count and kind that end a move, either of which may be left out where it is plain."""
    if not (tail := words[2:]):
        return []
    stacks = view.stacks_on(hexes_named(board, view, words[:1])[0], view.to_act)
    numbers = [str(number) for word in tail if (number := whole_number(word)) is not None]
    names = (word for word in tail if whole_number(word) is None and word != "all")
    kinds = [resolve(name.removesuffix("s"), KINDS, "kind") for name in names]
    if not kinds and len(stacks) == 1:
        kinds = [stacks[0].kind]
    if not numbers and kinds:
        numbers = [next((str(s.count) for s in stacks if s.kind == kinds[0]), "1")]
    whole = [[str(s.count), s.kind] for s in stacks if not view.is_at_home(s)]
    return [] if [*numbers, *kinds] in whole else [*numbers, *kinds]
