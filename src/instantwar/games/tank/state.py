"""All that changes in a battle. Units are known by their place in the scenario, from 0.

A battle without objectives, names or options leaves every later field at its default, so that the
orders in an old save still lead to its snapshots.
"""

from msgspec import Struct


class Piece(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A unit that is on the map."""

    unit: int
    at: str
    moved: bool = False
    fired: bool = False
    dispersed: bool = False
    limbered: bool = False  # it has moved, and its kind cannot then fire (M9)
    dug_in: bool = False  # M12
    exposed: bool = False  # it has fired, so fog does not hide it (M13)

    @property
    def may_move(self) -> bool:
        return not (self.moved or self.fired or self.dispersed)  # T8, T11, T17

    @property
    def may_fire(self) -> bool:
        return not (self.fired or self.dispersed or self.limbered)


class Loss(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    unit: int
    turn: int
    by: int | None = None  # the unit that killed it, if either has a name


class Withdrawal(Struct, frozen=True, forbid_unknown_fields=True):
    unit: int
    turn: int
    points: int


class Sighting(Struct, frozen=True, forbid_unknown_fields=True):
    """Where and when its enemy last saw a unit (M14)."""

    unit: int
    at: str
    turn: int


class Posting(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a unit starts or arrives, and its standing order (T27, M8). Fog makes it a secret."""

    start: str
    order: str
    radius: int
    target: str


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    turn: int
    to_act: str | None  # None once the battle is over
    pieces: tuple[Piece, ...]  # in the scenario's order
    losses: tuple[Loss, ...] = ()  # in the order in which they fell
    withdrawn: tuple[Withdrawal, ...] = ()
    waiting: tuple[int, ...] = ()  # the units that have yet to arrive
    holders: tuple[str, ...] = ()  # of each objective: a side, or "" for nobody
    taken: tuple[int, ...] = ()  # the objectives that have ever changed hands
    earned: tuple[tuple[int, int], ...] = ()  # each side's `per_turn` points, turn by turn
    sightings: tuple[Sighting, ...] = ()  # in a view, only of enemies that are out of sight
    postings: tuple[Posting | None, ...] = ()  # only in a view in fog: by unit, the viewer's own

    def by_hex(self) -> dict[str, Piece]:
        return {piece.at: piece for piece in self.pieces}

    def last_seen(self) -> tuple[Sighting, ...]:
        """Of the enemies that are out of sight. The true state has none such."""
        return self.sightings if self.postings else ()

    def off_the_map(self) -> list[int]:
        """The units that are dead, withdrawn or yet to arrive."""
        gone = [loss.unit for loss in self.losses] + [each.unit for each in self.withdrawn]
        return [*gone, *self.waiting]

    def kills(self, unit: int) -> int:
        """How many a named unit has killed in this battle."""
        return sum(loss.by == unit for loss in self.losses)
