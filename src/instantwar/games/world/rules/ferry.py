"""One order from shore to shore: transports are picked, loaded, sailed and unloaded (W25, W26)."""

from collections.abc import Iterator
from functools import partial

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, EventKind
from instantwar.core.words import quoted
from instantwar.games.world.rules import forces, land, sea, transports
from instantwar.games.world.rules.move import Move, Opening, by_way_of
from instantwar.games.world.rules.play import Play
from instantwar.games.world.rules.transports import Lift
from instantwar.games.world.state import COMBAT_MOVE, READY, Stack, State
from instantwar.games.world.units import KINDS, TRANSPORT, counted
from instantwar.games.world.war import War


def voyages(
    war: War, state: State, origin: str, kind: str, only: Move | None = None
) -> dict[str, list[Lift]]:
    """For each shore, or `only` one move's, the transports that could bring units from `origin`."""
    areas, power = war.board.areas, state.power
    ports = {zone for zone in areas[origin].sea if not forces.is_hostile(state, zone, power)}
    near = {far for port in ports for zone in areas[port].sea for far in (zone, *areas[zone].sea)}

    def best_crossings(zone: str, ship: Stack) -> dict[str, Lift]:
        best: dict[str, Lift] = {}
        most = transports.room(ship) // KINDS[kind].load
        if most and ship.status == READY:
            for shore, lift in _crossings(war, state, Lift(zone, ship, most), ports, only):
                serves = shore != origin and transports.is_shore_for(state, kind, shore)
                if serves and (shore not in best or lift.tier < best[shore].tier):
                    best[shore] = lift
        return best

    found: dict[str, list[Lift]] = {}
    for zone in sorted(near.intersection(state.units)):
        crossings = forces.for_each_class(partial(best_crossings, zone))
        for ship in forces.own(state, zone, TRANSPORT):
            for shore, lift in crossings(ship).items():
                found.setdefault(shore, []).append(Lift(zone, ship, *lift[2:]))
    return found


def _crossings(
    war: War, state: State, lift: Lift, ports: set[str], only: Move | None
) -> Iterator[tuple[str, Lift]]:
    """Each shore where a transport could unload after calling at a port, the nearest first."""
    ship = lift.ship
    for path in ((), *sea.paths(war, state, lift.zone, ship)):
        # It may have called at the port already, on the way that it has come.
        course = (*ship.route, lift.zone, *path)
        shores = war.board.areas[course[-1]].land
        if only:
            asked = only.target in shores and set(only.via) <= set(course)
            shores = (only.target,) if asked else ()
        if not shores or ports.isdisjoint(course):
            continue
        # Calm water is better than a sea battle, and one already planned better than a new one.
        hostile = forces.is_hostile(state, course[-1], state.power)
        alone = hostile and not forces.attacks_at_sea(state, course[-1])
        for shore in shores:
            if transports.may_unload(ship, shore):
                tier = (shore not in ship.unloaded, alone, hostile)
                yield shore, Lift(lift.zone, ship, lift.most, tier, path)


def openings(war: War, state: State, origin: str, kind: str) -> Iterator[Opening]:
    if ready := forces.total(transports.passengers(state, origin, kind)):
        for shore, lifts in voyages(war, state, origin, kind).items():
            if land.can_pay_for(state, shore):
                yield Opening(shore, min(ready, sum(lift.most for lift in lifts)))


def lifts_for(war: War, state: State, move: Move) -> list[Lift]:
    lifts = voyages(war, state, move.origin, move.kind, move).get(move.target, [])
    return sorted(transports.named(lifts, move), key=lambda lift: len(lift.path))


def embarkation(war: War, state: State, move: Move) -> list[Action]:
    """The orders that load units and sail them to a zone, which is not off their own coast."""
    power = state.power
    ports = [z for z in war.board.areas[move.origin].sea if not forces.is_hostile(state, z, power)]

    def course(zone: str, ship: Stack) -> sea.Path:
        ways = (path for path in sea.paths(war, state, zone, ship) if path[-1] == move.target)
        return next((way for way in ways if {zone, *way} & set(ports)), ())

    lifts = []
    for zone in sorted(state.units):
        way = forces.for_each_class(partial(course, zone))
        for ship in forces.own(state, zone, TRANSPORT):
            if (most := transports.room(ship) // KINDS[move.kind].load) and way(ship):
                lifts.append(Lift(zone, ship, most, path=way(ship)))
    chosen = transports.fewest(transports.named(lifts, move), move.number)
    if not chosen:
        raise Refusal(
            f"{war.name(move.origin)} has no coast on {war.name(move.target)}, and no transport"
            " with room can load there and sail so far in this phase."
        )
    if (space := sum(lift.most for lift in chosen)) < move.number:
        raise Refusal(
            f"The transports that can load at {war.name(move.origin)} and sail to"
            f" {war.name(move.target)} in this phase have room for {counted(space, move.kind)}."
        )
    orders: list[Action] = []
    for zone, ship, number, _, path in chosen:
        port = zone if zone in ports else path[0]
        orders += [("move", zone, port, "1", TRANSPORT, ship.name)] * (port != zone)
        orders.append(("move", move.origin, port, str(number), move.kind, ship.name))
        orders.append(("move", port, move.target, "1", TRANSPORT, ship.name))
    return orders


def ship(play: Play, move: Move, able: list[Lift]) -> None:
    war, state = play.war, play.state
    origin, target = war.name(move.origin), war.name(move.target)
    transports.take_passengers(play, move)
    land.refuse_wrong_phase(play, move.kind, move.target)
    lifts = transports.fewest(able, move.number)
    if not lifts:
        which = f"transport {quoted(move.ship)}" if move.ship else "transport"
        raise Refusal(
            f"{play.mover} has no {which} with room that can load at {origin} and reach {target}"
            f"{by_way_of(war, move.via)} this turn."
        )
    if (space := sum(lift.most for lift in lifts)) < move.number:
        raise Refusal(
            f"Only {counted(space, move.kind)} can be shipped from {origin} to {target}."
            " A transport ferries 2 infantry, 1 armour or 1 AA gun a turn (W24)."
        )
    land.pay_for(play, move.target)
    arrivals = []
    for lift in lifts:
        laden = transports.loaded(lift.ship, state.power, move, lift.most)
        end = (lift.zone, *lift.path)[-1]
        arrivals.append(Lift(end, sea.sailed(laden, lift.zone, lift.path), lift.most))
    for zone, leaving in transports.by_zone(lifts).items():
        play.remove(zone, [lift.ship for lift in leaving])
    ends = transports.by_zone(arrivals)
    for zone, arriving in ends.items():
        play.add(zone, [lift.ship for lift in arriving])
    transports.put_ashore(play, arrivals, move)
    text = (
        f"{play.mover} ships {move.units} from {origin} to {target}{by_way_of(war, ends)},"
        f" on {transports.ship_names(lifts)}."
    )
    if state.phase == COMBAT_MOVE and any(forces.is_hostile(state, z, state.power) for z in ends):
        text += " A sea battle must be won first."
    play.say(text, move.origin, *ends, move.target, kind=EventKind.MOVE)
