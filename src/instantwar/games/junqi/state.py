"""A position, and the public record of how it came about.

A piece is known by the point that it started on, so its number says nothing of its kind. Kinds are
in `State.pieces` alone. All the rest is what the referee has announced, and is the same in a view.
"""

from collections.abc import Iterator, Sequence
from typing import Final, Literal

from msgspec import Struct

from instantwar.games.junqi.board import POINTS
from instantwar.games.junqi.pieces import BOTH_ARMIES, COLOUR, NO_PIECE

EMPTY: Final = -1

Move = tuple[int, int]  # from and to. A flip is from a point to itself
Result = Literal["WIN", "LOSS", "BOTH"]
Reason = Literal["flag", "exhausted", "army", "blocked", "repetition", "quiet", "length"]


class Fight(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    attacker: int
    defender: int
    result: Result
    flags: tuple[int, ...] = ()  # those that it showed (J30)

    @property
    def fallen(self) -> tuple[int, ...]:
        if self.result == "BOTH":
            return self.attacker, self.defender
        return (self.defender if self.result == "WIN" else self.attacker,)


class Ending(Struct, frozen=True, forbid_unknown_fields=True):
    reason: Reason
    winner: int | None = None  # a colour


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # The label of the piece that started on each point; then any that a given position lacks.
    pieces: tuple[str, ...]
    board: tuple[int, ...]  # the piece on each point, or EMPTY
    player: int  # who decides: 0 is the first seat
    red_player: int | None = 0  # None until a flip settles the colours (J35)
    setups_due: int = 0
    face_down: tuple[int, ...] = ()
    plies: int = 0
    last: Move | None = None
    quiet: tuple[Move, ...] = ()  # the moves since the last fight or flip
    fights: tuple[Fight, ...] = ()
    moved: tuple[int, ...] = ()  # the pieces that have moved or attacked
    turned: tuple[int, ...] = ()  # those that have turned a corner of the railway
    ending: Ending | None = None

    def colour_of(self, player: int) -> int | None:
        return None if self.red_player is None else player ^ self.red_player

    @property
    def colour(self) -> int | None:
        """The colour to move."""
        return self.colour_of(self.player)

    @property
    def taken(self) -> int:
        """The set of points that hold a piece."""
        return sum(1 << point for point, piece in enumerate(self.board) if piece != EMPTY)

    @property
    def last_fight(self) -> Fight | None:
        """The fight of the last ply, if it had one."""
        fought = self.last is not None and self.last[0] != self.last[1] and not self.quiet
        return self.fights[-1] if fought else None

    def label_at(self, point: int) -> str:
        piece = self.board[point]
        return NO_PIECE if piece == EMPTY else self.pieces[piece]

    def standing(self) -> Iterator[tuple[int, str]]:
        """The point and label of each piece on the board."""
        return ((at, self.pieces[piece]) for at, piece in enumerate(self.board) if piece != EMPTY)

    def army(self, colour: int) -> list[int]:
        """The pieces known to be of one colour, on the board and off it."""
        return [piece for piece, label in enumerate(self.pieces) if COLOUR[label] == colour]

    def removed(self) -> list[int]:
        absent = range(len(POINTS), len(self.pieces))
        return [*absent, *(piece for fight in self.fights for piece in fight.fallen)]

    def unturned(self) -> list[str]:
        """The labels that lie face down somewhere. Anyone can count them (J33)."""
        down = set(self.face_down)
        return without(BOTH_ARMIES, [x for piece, x in enumerate(self.pieces) if piece not in down])


def without(labels: Sequence[str], others: Sequence[str]) -> list[str]:
    """What is left of `labels` when each of `others` has been taken out once."""
    left = list(labels)
    for label in others:
        if label in left:
            left.remove(label)
    return left


def laid_out(labels: Sequence[str]) -> State:
    """A fresh position with a label on each point. Pieces that are not there count as removed."""
    board = tuple(EMPTY if labels[point] == NO_PIECE else point for point in POINTS)
    return State((*labels, *without(BOTH_ARMIES, labels)), board, player=0)
