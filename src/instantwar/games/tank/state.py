"""All that changes in a battle. Units are known by their place in the scenario, from 0."""

from msgspec import Struct


class Piece(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A unit that is still on the map."""

    unit: int
    at: str
    moved: bool = False
    fired: bool = False
    dispersed: bool = False

    @property
    def may_move(self) -> bool:
        return not (self.moved or self.fired or self.dispersed)  # T8, T11, T17

    @property
    def may_fire(self) -> bool:
        return not (self.fired or self.dispersed)


class Loss(Struct, frozen=True, forbid_unknown_fields=True):
    unit: int
    turn: int


class State(Struct, frozen=True, forbid_unknown_fields=True):
    turn: int
    to_act: str | None  # None once the battle is over
    pieces: tuple[Piece, ...]  # in the scenario's order
    losses: tuple[Loss, ...] = ()  # in the order in which they fell

    def by_hex(self) -> dict[str, Piece]:
        return {piece.at: piece for piece in self.pieces}
