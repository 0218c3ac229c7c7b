"""The ways that ships can go (W21 to W23)."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from instantwar.games.world.rules import forces
from instantwar.games.world.state import COMBAT_MOVE, Stack, State
from instantwar.games.world.war import War

Path = tuple[str, ...]  # the zones entered, in order


def is_open(war: War, state: State, zone: str, other: str, power: str) -> bool:
    """Whether the ships of `power` may cross the border of two zones, which may be a canal."""
    canal = war.board.canals.get((zone, other))
    return not canal or all(forces.held_all_turn(state, bank, power) for bank in canal.banks)


def exits(war: War, state: State, zone: str, power: str) -> list[str]:
    return [other for other in war.board.areas[zone].sea if is_open(war, state, zone, other, power)]


def passages(
    war: War, state: State, origin: str, steps: int, stops: Callable[[str], bool]
) -> Iterator[Path]:
    """The paths of one or two steps, the shorter first. None goes on from a zone that `stops`."""
    near = exits(war, state, origin, state.power) if steps > 0 else []
    yield from ((zone,) for zone in near)
    for first in near if steps > 1 else ():
        if not stops(first):
            yield from ((first, zone) for zone in exits(war, state, first, state.power))


def steps_left(state: State, zone: str, ship: Stack) -> int:
    """A ship stops when it has unloaded (W26), or has entered a hostile zone (W21)."""
    if ship.unloaded or (ship.moved and forces.is_hostile(state, zone, state.power)):
        return 0
    return forces.steps_left(state, ship)


def paths(war: War, state: State, origin: str, ship: Stack) -> Iterator[Path]:
    """The ways open to one of the moving power's ships in this phase, whatever its purpose."""

    def hostile(zone: str) -> bool:
        return forces.is_hostile(state, zone, state.power)

    home = start_of(origin, ship)
    for path in passages(war, state, origin, steps_left(state, origin, ship), hostile):
        # One that leaves a hostile zone ends in some other (W22).
        if not hostile(path[-1]) or (state.phase == COMBAT_MOVE and path[-1] != home):
            yield path


def start_of(zone: str, ship: Stack) -> str:
    """Where a ship that is now in `zone` began the turn."""
    return ship.route[0] if ship.route else zone


def sailed(ship: Stack, origin: str, path: Path) -> Stack:
    return replace(ship, moved=ship.moved + len(path), route=ship.route + (origin, *path)[:-1])
