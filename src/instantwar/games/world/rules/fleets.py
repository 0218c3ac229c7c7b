"""Orders to ships, and what phase 2 asks of them (W14, W21, W22)."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import EventKind
from instantwar.core.words import listing, quoted
from instantwar.games.world.rules import forces, sea, transports
from instantwar.games.world.rules.move import Move, Opening, by_way_of, enough, present, spent
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import COMBAT_MOVE, Stack, State
from instantwar.games.world.units import SHIPS, TRANSPORT
from instantwar.games.world.war import War


def _has_purpose(war: War, state: State, origin: str, ship: Stack, path: sea.Path) -> bool:
    """Whether phase 2 has a use for this move: an attack, an escape, an assault or its escort."""
    zone, power = path[-1], state.power
    if forces.is_hostile(state, zone, power) or _has_fled(state, origin, ship):
        return True
    for other in transports.transports_in(state, zone):
        if other.unloaded or (
            transports.has_troops(state, other) and transports.faces_enemy(war, state, zone)
        ):
            return True
    return ship.kind == TRANSPORT and transports.could_assault(
        war, state, zone, sea.sailed(ship, origin, path), transports.has_troops(state, ship)
    )


def _has_fled(state: State, zone: str, ship: Stack) -> bool:
    return forces.is_hostile(state, sea.start_of(zone, ship), state.power)


def courses(
    war: War, state: State, origin: str, ship: Stack, only: Move | None = None
) -> dict[str, sea.Path]:
    """The shortest legal path to each zone that a ship may be sent to, or for `only` one move."""
    found: dict[str, sea.Path] = {}
    for path in sea.paths(war, state, origin, ship):
        if path[-1] in found or path[-1] == origin:
            continue
        if only and (path[-1] != only.target or (only.via and only.via != path[:-1])):
            continue
        if state.phase != COMBAT_MOVE or _has_purpose(war, state, origin, ship, path):
            found[path[-1]] = path
    return found


def openings(war: War, state: State, origin: str, kind: str) -> Iterator[Opening]:
    most: dict[str, int] = {}
    ways = forces.for_each_class(lambda ship: courses(war, state, origin, ship))
    for ship in forces.own(state, origin, kind):
        for zone in ways(ship):
            most[zone] = most.get(zone, 0) + ship.count
    return (Opening(zone, number) for zone, number in most.items())


def sail(play: Play, move: Move) -> None:
    war, state = play.war, play.state
    origin, target = war.name(move.origin), war.name(move.target)
    ships = [ship for ship in present(play, move) if move.ship in ("", ship.name)]
    if not ships:
        raise Refusal(f"{play.mover} has no {move.kind} {quoted(move.ship)} in {origin}.")
    if move.ship and move.number > 1:
        raise Refusal(f"{move.ship} is one ship.")
    ships.sort(key=lambda ship: _turn_to_sail(state, ship))
    ways = forces.for_each_class(lambda ship: courses(war, state, move.origin, ship, move))
    able = {ship: way for ship in ships if (way := ways(ship))}
    if not able:
        raise _why_not(play, move, ships)
    chosen = enough(play, move, able)
    path = next(iter(able.values()))[move.target]
    play.remove(move.origin, chosen)
    play.add(move.target, [sea.sailed(ship, move.origin, path) for ship in chosen])
    names = f" ({', '.join(ship.name for ship in chosen)})" if chosen[0].name else ""
    cargo = [unit for ship in chosen for unit in ship.cargo]
    aboard = f", with {forces.in_words(cargo)} aboard" if cargo else ""
    play.say(
        f"{play.mover} sails {move.units}{names} from {origin} to {target}"
        f"{by_way_of(war, path[:-1])}{aboard}.",
        move.origin,
        *path,
        kind=EventKind.MOVE,
    )


def _turn_to_sail(state: State, ship: Stack) -> tuple[int, int]:
    """Laden transports and unburdened carriers go first. Ships on a mission are left to it."""
    cargo = forces.value(ship.cargo)
    moved = ship.moved if state.phase == COMBAT_MOVE else -ship.moved
    return (-cargo if ship.kind == TRANSPORT else cargo), moved


def _why_not(play: Play, move: Move, ships: list[Stack]) -> Refusal:
    war, state, areas = play.war, play.state, play.war.board.areas
    origin, target = war.name(move.origin), war.name(move.target)
    steps = max(map(forces.for_each_class(partial(sea.steps_left, state, move.origin)), ships))
    if not areas[move.target].is_sea:
        return Refusal(f"{target} is land. Ships go from zone to zone.")
    if not steps:
        if any(ship.unloaded for ship in ships):
            return Refusal("A transport that has unloaded cannot move again this turn (W26).")
        return spent(play, move)
    near = areas[move.origin].sea
    ways: list[sea.Path] = [(move.target,)] if move.target in near else []
    ways += [(zone, move.target) for zone in near if steps > 1 and move.target in areas[zone].sea]
    ways = [way for way in ways if not move.via or move.via == way[:-1]]
    if not ways:
        reach = "one step" if steps == 1 else "two steps"
        return Refusal(f"{target} is not within {reach} of {origin}{by_way_of(war, move.via)}.")
    bars = [_bar(war, state, move.origin, way) for way in ways]
    if all(bars):
        return Refusal(bars[0])
    if not forces.is_hostile(state, move.target, state.power):
        return Refusal(
            f"There is nothing to attack in {target} (W14). Go there in the non-combat move;"
            " to escort a landing, order the landing first."
        )
    if state.phase == COMBAT_MOVE:
        return Refusal("A ship that leaves a hostile zone must end in some other zone (W22).")
    return Refusal(f"{target} is hostile, and nothing attacks in the non-combat move (W16).")


def _bar(war: War, state: State, origin: str, path: sea.Path) -> str:
    for zone, other in zip((origin, *path), path, strict=False):
        if zone != origin and forces.is_hostile(state, zone, state.power):
            return f"{war.name(zone)} is hostile, and no ship can pass through it (W21)."
        if not sea.is_open(war, state, zone, other, state.power):
            canal = war.board.canals[zone, other]
            banks = listing(map(war.name, canal.banks))
            return (
                f"The {canal.name} is open only to the side that has held {banks} all turn (W23)."
            )
    return ""


def idle(war: War, state: State) -> list[tuple[str, Stack]]:
    """Ships that set out or took on troops for an assault that was never ordered."""
    found = []
    for zone in war.board.zones:
        stacks = state.units.get(zone, ())
        ships = [
            ship
            for ship in stacks
            if ship.power == state.power and ship.kind in SHIPS and (ship.moved or ship.cargo)
            if any(u.moved for u in ship.cargo) or (ship.moved and not _has_fled(state, zone, ship))
        ]
        if ships and not forces.is_hostile(state, zone, state.power):
            found += [] if any(s.unloaded for s in stacks) else [(zone, ship) for ship in ships]
    return found


def recall(play: Play) -> None:
    """Phase 2 is for attacks, so what came to nothing is put back, free to move in phase 4."""
    for zone, ship in idle(play.war, play.state):
        boarded = [unit for unit in ship.cargo if unit.moved]
        for unit in boarded:
            play.add(unit.route[0], [Stack(unit.power, unit.kind, unit.count)])
        emptied = replace(ship, cargo=tuple(unit for unit in ship.cargo if not unit.moved))
        play.remove(zone, [ship])
        if _has_fled(play.state, zone, ship):
            play.add(zone, [emptied])
        else:
            boarded.append(ship)
            play.add(sea.start_of(zone, ship), [replace(emptied, moved=0, route=())])
        text = f"{play.mover} ordered no landing from {play.war.name(zone)}, and calls back"
        play.say(f"{text} {forces.in_words(boarded)}.", zone)
