"""An order to move, and the refusals that every kind of movement shares."""

from collections.abc import Iterable
from typing import NamedTuple

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import listing
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, as_area, as_count, as_kind, words_of
from instantwar.games.world.state import Stack
from instantwar.games.world.units import KINDS, counted
from instantwar.games.world.war import War


class Move(NamedTuple):
    verb: str
    origin: str
    target: str
    number: int
    kind: str
    ship: str = ""  # the one transport or carrier to use
    via: tuple[str, ...] = ()

    @property
    def units(self) -> str:
        return counted(self.number, self.kind)


class Opening(NamedTuple):
    """Up to `most` units can go to `target`. If it is not `sure`, W32 has yet to be asked."""

    target: str
    most: int
    sure: bool = True


def read_move(war: War, action: Action) -> Move:
    via: Action = ()
    if "via" in action:
        action, via = action[: action.index("via")], action[action.index("via") + 1 :]
        if not via:
            raise Refusal("After via, name the areas to pass through.")
    origin, target, number, kind, ship = words_of(action, f"{action[0]} FROM TO N KIND", 1)
    return Move(
        action[0],
        as_area(war, origin),
        as_area(war, target),
        as_count(number),
        as_kind(kind),
        ship,
        tuple(as_area(war, area) for area in via),
    )


def present(play: Play, move: Move) -> list[Stack]:
    """The mover's units of the kind at the origin, which must be enough."""
    stacks = forces.own(play.state, move.origin, move.kind)
    if (there := forces.total(stacks)) < move.number:
        has = f"only {counted(there, move.kind)}" if there else f"no {KINDS[move.kind].plural}"
        raise Refusal(f"{play.mover} has {has} in {play.war.name(move.origin)}.")
    return stacks


def enough(play: Play, move: Move, able: Iterable[Stack]) -> list[Stack]:
    """The first of the units that can make the move, as many as were ordered."""
    chosen, _ = forces.split(able, move.number)
    if (number := forces.total(chosen)) < move.number:
        origin, target = play.war.name(move.origin), play.war.name(move.target)
        raise Refusal(
            f"Only {counted(number, move.kind)} in {origin} can still reach {target};"
            " the rest have moved or fought (W13)."
        )
    return chosen


def spent(play: Play, move: Move) -> Refusal:
    units, origin = KINDS[move.kind].plural, play.war.name(move.origin)
    ships = (s for z in play.war.board.areas[move.origin].sea for s in play.state.units.get(z, ()))
    if KINDS[move.kind].load and any(move.origin in ship.unloaded for ship in ships):
        return Refusal(f"What has landed or fought in {origin} has moved for this turn (W13, W25).")
    return Refusal(f"The {units} in {origin} cannot move again this turn (W13).")


def by_way_of(war: War, areas: Iterable[str]) -> str:
    names = listing(map(war.name, areas))
    return f" by way of {names}" if names else ""
