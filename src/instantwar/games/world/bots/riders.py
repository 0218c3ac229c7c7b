"""Riding an ally's transports: boarding those that it has no use for, and landing later (W29)."""

from collections.abc import Iterator

from instantwar.games.world.bots.clerk import Clerk
from instantwar.games.world.bots.forecast import ARM, INF
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import Position, army_of
from instantwar.games.world.bots.shipping import Shipping, full_load
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.rules import forces
from instantwar.games.world.state import Stack, State
from instantwar.games.world.units import HOLD, LOSS_ORDER, TRANSPORT, TROOPS

SAIL = 2  # the zones within which transports count as serving a shore


def _allied_transports(state: State, friends: tuple[str, ...]) -> Iterator[tuple[str, Stack]]:
    for zone in sorted(state.units):
        for ship in state.units[zone]:
            if ship.kind == TRANSPORT and ship.power != state.power and ship.power in friends:
                yield zone, ship


def land_riders(clerk: Clerk, position: Position, goals: Goals, attacked: list[str] | None) -> None:
    """In the combat move they join an attack or take an empty shore; later, any front will do."""
    for zone, ship in _allied_transports(clerk.state, position.friends):
        for troops in (u for u in ship.cargo if u.power == position.me and u.kind in TROOPS):
            coast = position.board.areas[zone].land
            if attacked is None:
                shores = [a for a in coast if position.is_friendly(a) and not goals.is_stranded(a)]
                shores.sort(key=goals.draw)
            else:
                shores = [a for a in coast if position.is_enemy(a) and zone not in position.hostile]
                shores = [a for a in shores if a in attacked or a not in position.foes]
                shores.sort(key=goals.stake)
            if shores:
                clerk.order("move", zone, shores[-1], troops.count, troops.kind, ship.name)


def board_allies(clerk: Clerk, position: Position, goals: Goals) -> None:
    """Troops that would wait more than a turn for a ship of their own take an ally's idle one."""
    ships = [(z, s) for z, s in _allied_transports(clerk.state, position.friends) if not s.cargo]
    if not ships:
        return
    position = Position(position.war, clerk.state, position.doctrine)
    threats = Threats(position, goals)
    shipping = Shipping(position, goals, threats)
    for shore, troops in shipping.spare.items():
        zones = position.board.areas[shore].sea
        near = [(zone, ship) for zone, ship in ships if zone in zones]
        if not near or not goals.is_stranded(shore):
            continue
        idle = {power: _idle(position, shipping, shore, power) for power in position.friends}
        for zone, ship in near:
            load = full_load(troops, HOLD)
            if not load or idle[position.me] >= 0 or idle[ship.power] < 1:
                continue
            if threats.plunder(zone, shipping.standing[zone]) <= 0 and zone not in position.hostile:
                kind, number = load
                if clerk.order("move", shore, zone, number, LOSS_ORDER[kind], ship.name):
                    troops[kind] -= number
                    idle[ship.power] -= 1
                    idle[position.me] += 1


def _idle(position: Position, shipping: Shipping, shore: str, power: str) -> float:
    """A power's transports near a shore, less the loads that it has waiting there."""
    state = position.state
    ships = sum(
        forces.count(state, zone, power, TRANSPORT)
        for zone in position.board.zones
        if zone in state.units and shipping.distance(shore, zone) <= SAIL
    )
    waiting = army_of(s for s in state.units[shore] if s.power == power and s.kind in TROOPS)
    return ships - waiting[INF] / HOLD - waiting[ARM]
