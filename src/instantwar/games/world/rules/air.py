"""The ways that aircraft can go (W30), and the guns that they pass (W46)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from instantwar.games.world.board import WorldBoard
from instantwar.games.world.powers import ENEMIES, FRIENDS
from instantwar.games.world.state import COMBAT_MOVE, State
from instantwar.games.world.units import AA_GUN
from instantwar.games.world.war import War

FAR = 99  # the distance to where no aircraft can fly


class Flight(NamedTuple):
    steps: int
    guns: tuple[str, ...]  # the territories whose guns it passes over, in order


def distances(war: War, state: State, origin: str) -> Mapping[str, int]:
    """The steps by air to every area that is not neutral, the nearest first."""
    return spread(war.board, _neutrals(war, state), (origin,))


def distances_to_land(war: War, state: State) -> Mapping[str, int]:
    """From every area, the steps to the nearest territory where the mover may land (W31)."""
    return spread(war.board, _neutrals(war, state), airfields(war, state))


def airfields(war: War, state: State) -> tuple[str, ...]:
    friends, owner, taken = FRIENDS[state.power], state.owners.get, state.taken
    return tuple([a for a in war.board.territories if owner(a) in friends and a not in taken])


def _neutrals(war: War, state: State) -> frozenset[str]:
    return frozenset(war.board.neutrals).difference(state.owners)


@lru_cache(maxsize=384)
def spread(board: WorldBoard, closed: frozenset[str], origins: tuple[str, ...]) -> dict[str, int]:
    """The steps from the nearest of `origins` to every area, going round the `closed` ones."""
    steps = dict.fromkeys(origins, 0)
    queue = list(origins)
    for area in queue:
        for other in board.areas[area].neighbours:
            if other not in steps and other not in closed:
                steps[other] = steps[area] + 1
                queue.append(other)
    return steps


def active_guns(war: War, state: State) -> frozenset[str]:
    """The territories that fire on the mover's aircraft as they pass, in this phase (W46, W88)."""
    if state.phase != COMBAT_MOVE and not war.options.always_active_aa:
        return frozenset()
    enemies, units = ENEMIES[state.power], state.units
    return frozenset(
        [
            area
            for area, owner in state.owners.items()
            if owner in enemies and area in units
            for stack in units[area]
            if stack.kind == AA_GUN
        ]
    )


def flights(war: War, state: State, stops: Sequence[str], limit: int) -> list[Flight]:
    """The ways through `stops` that are worth taking: fewest guns first, and then ever shorter."""
    guns, closed = active_guns(war, state), _neutrals(war, state)
    found = [Flight(0, ())]
    for origin, target in pairwise(stops):
        legs = _legs(war.board, closed, guns, origin, limit).get(target, ())
        joined = [
            Flight(
                before.steps + leg.steps,
                before.guns
                + ((origin,) if before.steps and leg.steps and origin in guns else ())
                + leg.guns,
            )
            for before in found
            for leg in legs
            if before.steps + leg.steps <= limit
        ]
        found = []
        for flight in sorted(joined, key=lambda flight: (len(flight.guns), flight.steps)):
            if not found or flight.steps < found[-1].steps:
                found.append(flight)
    return found


@lru_cache(maxsize=512)
def _legs(
    board: WorldBoard, closed: frozenset[str], guns: frozenset[str], origin: str, limit: int
) -> dict[str, list[Flight]]:
    """For each area in range, its shortest flight and each longer one that passes fewer guns."""
    found = {origin: [Flight(0, ())]}
    frontier: dict[str, tuple[str, ...]] = {origin: ()}
    for steps in range(1, limit + 1):
        reached: dict[str, tuple[str, ...]] = {}
        for area, before in frontier.items():
            passed = (*before, area) if area in guns and area != origin else before
            for other in board.areas[area].neighbours:
                best = reached.get(other, found[other][-1].guns if other in found else None)
                if other not in closed and (best is None or len(passed) < len(best)):
                    reached[other] = passed
        for area, passed in reached.items():
            found.setdefault(area, []).append(Flight(steps, passed))
        frontier = reached
    return found
