"""Boarding and leaving transports (W24 to W29), and naming an amphibious assault (W53)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import EventKind
from instantwar.core.words import listing, quoted
from instantwar.games.world.powers import FRIENDS
from instantwar.games.world.rules import forces, land, sea
from instantwar.games.world.rules.move import Move, Opening, present
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import COMBAT_MOVE, DONE, FOUGHT, READY, Stack, State
from instantwar.games.world.units import HOLD, KINDS, TRANSPORT, TROOPS, counted
from instantwar.games.world.war import War


class Lift(NamedTuple):
    """A transport that could serve an order, for up to `most` units."""

    zone: str
    ship: Stack
    most: int
    tier: tuple[bool, ...] = ()  # a later tier is used only when the earlier ones are full
    path: sea.Path = ()  # what it must sail first


def room(ship: Stack) -> int:
    """The space that a transport can still fill. It ferries one load a turn (W27)."""
    aboard = sum(KINDS[unit.kind].load * unit.count for unit in ship.cargo if not unit.target)
    return HOLD - aboard - len(ship.unloaded)


def fewest(lifts: Iterable[Lift], number: int) -> list[Lift]:
    """Share units among as few transports as will take them. `most` becomes each one's share."""
    chosen: list[Lift] = []
    for _, tier in groupby(sorted(lifts, key=lambda lift: lift.tier), lambda lift: lift.tier):
        peers = sorted(tier, key=lambda lift: -lift.most)
        for index, best in enumerate(peers):
            if best.most >= number:
                ample = (lift for lift in peers[index:] if lift.most >= number)
                return [*chosen, min(ample, key=lambda lift: lift.most)._replace(most=number)]
            chosen.append(best)
            number -= best.most
    return chosen


def transports_in(state: State, zone: str) -> list[Stack]:
    friends = FRIENDS[state.power]
    return [s for s in state.units.get(zone, ()) if s.kind == TRANSPORT and s.power in friends]


def passengers(state: State, territory: str, kind: str) -> list[Stack]:
    """The units that may board: they have not moved or fought (W25)."""
    if not KINDS[kind].load or (state.phase == COMBAT_MOVE and kind not in TROOPS):
        return []
    return [s for s in forces.own(state, territory, kind) if not s.moved and s.status == READY]


def has_troops(state: State, ship: Stack) -> bool:
    return any(unit.power == state.power and unit.kind in TROOPS for unit in ship.cargo)


def faces_enemy(war: War, state: State, zone: str) -> bool:
    """Whether a zone has a shore to assault."""
    return any(
        not forces.is_friendly(state, shore, state.power) and land.can_pay_for(state, shore)
        for shore in war.board.areas[zone].land
    )


def could_assault(war: War, state: State, zone: str, ship: Stack, loaded: bool) -> bool:
    """Whether a transport in a calm zone could yet bring troops to a shore or a sea battle."""
    loaded = loaded or any(
        KINDS[kind].load <= room(ship) and passengers(state, shore, kind)
        for shore in war.board.areas[zone].land
        for kind in TROOPS
    )
    if loaded and faces_enemy(war, state, zone):
        return True
    for path in sea.paths(war, state, zone, ship):
        if len(path) > 1:
            break
        if forces.is_hostile(state, path[0], state.power):
            if loaded:
                return True
        elif could_assault(war, state, path[0], sea.sailed(ship, zone, path), loaded):
            return True
    return False


def berths(war: War, state: State, zone: str, kind: str) -> list[Lift]:
    """The transports in a zone that a unit may board now."""
    ships = transports_in(state, zone)
    if not ships or forces.is_hostile(state, zone, state.power):
        return []
    lifts = []
    has_target = forces.for_each_class(lambda ship: could_assault(war, state, zone, ship, True))
    for ship in sorted(ships, key=lambda ship: (ship.moved > 1, -ship.moved)):
        allied = ship.power != state.power
        most = room(ship) // KINDS[kind].load
        if not most or ship.status != READY or (ship.unloaded and ship.moved):
            continue
        if state.phase != COMBAT_MOVE or (not allied and has_target(ship)):
            lifts.append(Lift(zone, ship, most, (allied, bool(ship.unloaded))))
    return lifts


def may_unload(ship: Stack, target: str) -> bool:
    """A transport serves one territory, unless it stays in its zone all turn (W26, W27)."""
    return ship.status in (READY, FOUGHT) and not (
        ship.moved and any(shore != target for shore in ship.unloaded)
    )


def _landable(state: State, ship: Stack, kind: str) -> list[Stack]:
    return [
        unit
        for unit in ship.cargo
        if (unit.power, unit.kind, unit.target) == (state.power, kind, "")
        and not (unit.moved and ship.power != state.power)  # W29
    ]


def is_shore_for(state: State, kind: str, target: str) -> bool:
    """Whether this phase lets a unit land on a territory (W26)."""
    if state.phase != COMBAT_MOVE:
        return forces.is_friendly(state, target, state.power)
    return kind in TROOPS and not forces.is_friendly(state, target, state.power)


def landings(state: State, zone: str, target: str, kind: str) -> list[Lift]:
    """The transports in a zone that may put a kind of unit ashore on one of its coasts."""
    if not is_shore_for(state, kind, target) or _is_blockaded(state, zone):
        return []
    return [
        Lift(zone, ship, most, (target not in ship.unloaded,))
        for ship in transports_in(state, zone)
        if may_unload(ship, target) and (most := forces.total(_landable(state, ship, kind)))
    ]


def _is_blockaded(state: State, zone: str) -> bool:
    return forces.is_hostile(state, zone, state.power) and not (
        state.phase == COMBAT_MOVE and forces.attacks_at_sea(state, zone)
    )


def boarding_openings(war: War, state: State, origin: str, kind: str) -> Iterator[Opening]:
    if ready := forces.total(passengers(state, origin, kind)):
        for zone in war.board.areas[origin].sea:
            if space := sum(lift.most for lift in berths(war, state, zone, kind)):
                yield Opening(zone, min(ready, space))


def landing_openings(war: War, state: State, zone: str, kind: str) -> Iterator[Opening]:
    for shore in war.board.areas[zone].land:
        most = sum(lift.most for lift in landings(state, zone, shore, kind))
        if most and land.can_pay_for(state, shore):
            yield Opening(shore, most)


def named(lifts: Iterable[Lift], move: Move) -> list[Lift]:
    return [lift for lift in lifts if move.ship in ("", lift.ship.name)]


def ship_names(lifts: Sequence[Lift]) -> str:
    return f"transport{'s' * (len(lifts) > 1)} {listing(lift.ship.name for lift in lifts)}"


def take_passengers(play: Play, move: Move) -> None:
    """Take the units that are to board off their territory."""
    present(play, move)
    if play.state.phase == COMBAT_MOVE and move.kind not in TROOPS:
        raise Refusal("AA guns move and board only in the non-combat move (W14).")
    chosen, _ = forces.split(passengers(play.state, move.origin, move.kind), move.number)
    if (number := forces.total(chosen)) < move.number:
        raise Refusal(
            f"A unit boards only if it has not moved or fought (W25), which leaves"
            f" {counted(number, move.kind)} in {play.war.name(move.origin)}."
        )
    play.remove(move.origin, chosen)


def loaded(ship: Stack, power: str, move: Move, number: int) -> Stack:
    aboard = Stack(power, move.kind, number, moved=1, route=(move.origin,))
    return replace(ship, cargo=forces.merged((*ship.cargo, aboard)))


def put_ashore(play: Play, lifts: Sequence[Lift], move: Move) -> None:
    """Land cargo now or, in phase 2, name its target: it stays aboard until the battle (W54)."""
    state = play.state
    if state.phase != COMBAT_MOVE:
        play.add(move.target, [Stack(state.power, move.kind, move.number, status=DONE)])
    for zone, here in by_zone(lifts).items():
        emptied = [_emptied(state, lift.ship, move, lift.most) for lift in here]
        play.swap(zone, [lift.ship for lift in here], emptied)


def by_zone(lifts: Iterable[Lift]) -> dict[str, list[Lift]]:
    zones: dict[str, list[Lift]] = {}
    for lift in lifts:
        zones.setdefault(lift.zone, []).append(lift)
    return zones


def _emptied(state: State, ship: Stack, move: Move, number: int) -> Stack:
    chosen, _ = forces.split(_landable(state, ship, move.kind), number)
    cargo = forces.without(ship.cargo, chosen)
    if state.phase == COMBAT_MOVE:
        cargo += [replace(unit, target=move.target) for unit in chosen]
    unloaded = ship.unloaded + (move.target,) * (number * KINDS[move.kind].load)
    return replace(ship, cargo=forces.merged(cargo), unloaded=unloaded)


def board(play: Play, move: Move) -> None:
    war, state = play.war, play.state
    take_passengers(play, move)
    _require_coast(war, move, move.origin, move.target)
    lifts = fewest(named(berths(war, state, move.target, move.kind), move), move.number)
    if (space := sum(lift.most for lift in lifts)) < move.number:
        raise _why_not_board(play, move, space)
    laden = [loaded(lift.ship, state.power, move, lift.most) for lift in lifts]
    play.swap(move.target, [lift.ship for lift in lifts], laden)
    play.say(
        f"{play.mover} loads {move.units} from {war.name(move.origin)} onto {ship_names(lifts)}"
        f" in {war.name(move.target)}.",
        move.origin,
        move.target,
        kind=EventKind.MOVE,
    )


def unload(play: Play, move: Move) -> None:
    war, state = play.war, play.state
    _require_coast(war, move, move.target, move.origin)
    lifts = fewest(named(landings(state, move.origin, move.target, move.kind), move), move.number)
    if (number := sum(lift.most for lift in lifts)) < move.number:
        raise _why_not_unload(play, move, number)
    land.pay_for(play, move.target)
    put_ashore(play, lifts, move)
    lands = "will land" if state.phase == COMBAT_MOVE else "lands"
    play.say(
        f"{play.mover} {lands} {move.units} in {war.name(move.target)} from {ship_names(lifts)}.",
        move.origin,
        move.target,
        kind=EventKind.MOVE,
    )


def _require_coast(war: War, move: Move, territory: str, zone: str) -> None:
    if zone not in war.board.areas[territory].sea:
        raise Refusal(f"{war.name(territory)} has no coast on {war.name(zone)}.")
    if move.via:
        raise Refusal("Boarding and landing are one step, so there is no use for via.")


def _ships_meant(play: Play, move: Move, zone: str) -> list[Stack]:
    ships = [s for s in transports_in(play.state, zone) if move.ship in ("", s.name)]
    if not ships:
        name = f" {quoted(move.ship)}" if move.ship else ""
        raise Refusal(f"There is no friendly transport{name} in {play.war.name(zone)}.")
    return ships


def _why_not_board(play: Play, move: Move, space: int) -> Refusal:
    state, zone = play.state, play.war.name(move.target)
    ships = _ships_meant(play, move, move.target)
    if forces.is_hostile(state, move.target, state.power):
        return Refusal(f"{zone} is hostile, so nothing can board there (W25).")
    free = [s for s in ships if s.status == READY and not (s.unloaded and s.moved)]
    if not free:
        return Refusal(f"No transport in {zone} can load again this turn (W26, W28).")
    if sum(room(ship) // KINDS[move.kind].load for ship in free) >= move.number:
        return Refusal(
            "In the combat move, troops board only their own power's transports, and only for an"
            " attack within reach (W14). Board in the non-combat move."
        )
    return Refusal(
        f"There is room for {counted(space, move.kind)} in {zone}. A transport ferries"
        " 2 infantry, 1 armour or 1 AA gun a turn (W24, W27)."
    )


def _why_not_unload(play: Play, move: Move, number: int) -> Refusal:
    state, zone = play.state, play.war.name(move.origin)
    ships = _ships_meant(play, move, move.origin)
    cargo = [u for s in ships for u in s.cargo if (u.power, u.kind) == (state.power, move.kind)]
    if (aboard := forces.total(unit for unit in cargo if not unit.target)) < move.number:
        return Refusal(f"{play.mover} has {counted(aboard, move.kind)} left aboard in {zone}.")
    land.refuse_wrong_phase(play, move.kind, move.target)
    if _is_blockaded(state, move.origin):
        return Refusal(f"{zone} is hostile, and must be cleared before anything lands (W54).")
    reason = "Units that board an ally's transport land on a later turn (W29)."
    for ship in ships:
        if _landable(state, ship, move.kind) and not may_unload(ship, move.target):
            done = "already unloaded" if ship.unloaded else "moved or retreated in the attack"
            reason = f"Transport {ship.name} has {done} this turn (W26, W28)."
    return Refusal(f"Only {counted(number, move.kind)} can land. {reason}" if number else reason)
