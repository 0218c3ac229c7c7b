"""Orders to aircraft: attacks, raids, paratroopers and flights home (W30 to W32, W58, W90)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import EventKind
from instantwar.core.words import listing, plural
from instantwar.games.world.powers import FRIENDS
from instantwar.games.world.rules import air, flak, forces, landing, transports
from instantwar.games.world.rules.move import Move, Opening, by_way_of, enough, present
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import ATTACK, CARRY, COMBAT_MOVE, DONE, RAID, Stack, State
from instantwar.games.world.units import (
    BOMBER,
    CARRIER,
    FIGHTER,
    INDUSTRY,
    INFANTRY,
    KINDS,
    counted,
)
from instantwar.games.world.war import War

_TASKS = {"move": ATTACK, "raid": RAID, "drop": CARRY}


def _available(state: State, verb: str, origin: str, kind: str) -> list[Stack]:
    """The aircraft that may be given an order, in the order in which they are picked."""
    if verb == "drop":
        bombers = [stack for stack in forces.own(state, origin, BOMBER) if not stack.moved]
        troops = forces.total(transports.passengers(state, origin, INFANTRY))
        return forces.split(bombers, troops)[0]
    stacks = [stack for stack in forces.own(state, origin, kind) if stack.task in ("", ATTACK)]
    # The freshest attack. Going home, the longest range is kept for the longest flight.
    return sorted(stacks, key=lambda s: s.moved if state.phase == COMBAT_MOVE else -s.moved)


def _is_target(state: State, verb: str, area: str) -> bool:
    if not forces.is_enemy(state, area, state.power):
        return verb == "move" and forces.is_hostile(state, area, state.power)
    return verb != "raid" or forces.holds(state, area, INDUSTRY)


def _deck_room(state: State, zone: str, decks: Sequence[landing.Deck]) -> int:
    """The fighters that may fly to a zone in phase 4, where a carrier may be yet to come."""
    coming = sum(deck.space for deck in decks if deck.zone != zone and zone in deck.courses)
    return forces.deck_space(state, zone, state.power) + coming


def openings(war: War, state: State, verb: str, origin: str, kind: str) -> Iterator[Opening]:
    fleet = _available(state, verb, origin, kind)
    ranges = [(forces.steps_left(state, stack), stack.count) for stack in fleet]
    if not ranges:
        return iter(())
    limit = max(ranges)[0]
    near = {a: steps for a, steps in air.distances(war, state, origin).items() if steps <= limit}
    if state.phase != COMBAT_MOVE:
        return _homeward_openings(war, state, kind, near, ranges)
    if verb == "move" and any(stack.task for stack in fleet):
        del near[origin]  # only those left on deck in a hostile zone need an order to stay
    targets = {area: steps for area, steps in near.items() if _is_target(state, verb, area)}
    return _attack_openings(war, state, verb, kind, targets, ranges)


def _able(ranges: Sequence[tuple[int, int]], steps: int) -> int:
    return sum(count for reach, count in ranges if reach >= steps)


def _homeward_openings(
    war: War, state: State, kind: str, near: dict[str, int], ranges: Sequence[tuple[int, int]]
) -> Iterator[Opening]:
    decks = landing.free_carriers(war, state) if kind == FIGHTER else []
    for area, steps in near.items():
        if steps and forces.held_all_turn(state, area, state.power):
            yield Opening(area, _able(ranges, steps))
        elif steps and kind == FIGHTER and area not in state.owners:
            room = _deck_room(state, area, decks)
            yield Opening(area, max(0, min(room, _able(ranges, steps))))


def _attack_openings(
    war: War,
    state: State,
    verb: str,
    kind: str,
    targets: dict[str, int],
    ranges: Sequence[tuple[int, int]],
) -> Iterator[Opening]:
    to_land = air.distances_to_land(war, state)
    carriers = {
        zone
        for zone in (war.board.zones if kind == FIGHTER else ())
        for stack in state.units.get(zone, ())
        if stack.kind == CARRIER and stack.power in FRIENDS[state.power]
    }
    for area, steps in targets.items():
        most = _able(ranges, steps)
        safe = (
            most if _is_reckless(war, verb) else _able(ranges, steps + to_land.get(area, air.FAR))
        )
        spare = max(ranges)[0] - steps + KINDS[CARRIER].move
        if safe < most and any(
            air.distances(war, state, z).get(area, air.FAR) <= spare for z in carriers
        ):
            yield Opening(area, most, sure=False)
        elif safe:
            yield Opening(area, safe)


def _is_reckless(war: War, verb: str) -> bool:
    """Kamikazes need no way home, but a bomber with a paratrooper always does (W84, W90)."""
    return war.options.kamikazes and verb != "drop"


def fly(play: Play, move: Move) -> None:
    war, state = play.war, play.state
    fleet = _checked_fleet(play, move)
    _check_target(play, move)
    limit = max(forces.steps_left(state, stack) for stack in fleet)
    ways = air.flights(war, state, (move.origin, *move.via, move.target), limit)
    if not ways:
        raise _out_of_range(play, move, limit)
    enough(play, move, (s for s in fleet if forces.steps_left(state, s) >= ways[-1].steps))
    trials = []
    for way in ways:
        able = [stack for stack in fleet if forces.steps_left(state, stack) >= way.steps]
        if forces.total(able) >= move.number:
            trials.append(trial := Play(war, state, play.dice))
            depart(trial, move, forces.split(able, move.number)[0], way)
            if state.phase != COMBAT_MOVE or _can_return(war, trial.state, move, limit - way.steps):
                break
    else:
        if not _is_reckless(war, move.verb):
            raise Refusal(
                f"From {war.name(move.target)} there would be nowhere for every aircraft to land"
                " (W32). Land taken this turn does not count, and a carrier holds 2 fighters."
            )
        trial = trials[0]
    play.state = trial.state
    play.events += trial.events
    arrive(play, move.target)


def _can_return(war: War, state: State, move: Move, steps: int) -> bool:
    # Other kamikazes may be doomed, and these need only a way home of their own.
    if (
        war.options.kamikazes
        and air.distances_to_land(war, state).get(move.target, air.FAR) <= steps
    ):
        return True
    return landing.can_all_land(war, state)


def depart(play: Play, move: Move, chosen: Sequence[Stack], way: air.Flight) -> None:
    war, state = play.war, play.state
    attacking = state.phase == COMBAT_MOVE
    guns = way.guns
    # To fly on from one target to another is to pass over the first.
    if attacking and chosen[0].moved and way.steps and move.origin in air.active_guns(war, state):
        guns = (move.origin, *guns)
    task = _TASKS[move.verb] if attacking else ""
    flown = [replace(s, moved=s.moved + way.steps, flak=s.flak + guns, task=task) for s in chosen]
    play.remove(move.origin, chosen)
    if move.verb == "drop":
        transports.take_passengers(play, move)
        trooper = (Stack(state.power, INFANTRY),)
        flown = [replace(flown[0], count=1, cargo=trooper)] * move.number
    play.add(move.target, flown)
    what = f"{move.units} in {plural(move.number, BOMBER)}" if move.verb == "drop" else move.units
    to = "to raid" if move.verb == "raid" else "to"
    over = f", over the AA fire of {listing(map(war.name, guns))}" if guns else ""
    origin, target = war.name(move.origin), war.name(move.target)
    text = f"{play.mover} flies {what} from {origin} {to} {target}{by_way_of(war, move.via)}{over}."
    if not way.steps:
        text = f"{play.mover} orders {what} to {task} {target}."
    idle = task == ATTACK and not forces.defenders(state, move.target)
    if idle and move.kind == BOMBER and forces.holds(state, move.target, INDUSTRY):
        text += " Nothing is there to fight, so unless troops come too, it will be a raid."
    play.say(text, move.origin, move.target, kind=EventKind.MOVE)


def arrive(play: Play, area: str) -> None:
    """In phase 4, any guns on the way fire at once (W88), and passengers get out."""
    if play.state.phase != COMBAT_MOVE:
        flak.overflight(play, area)
        drop_paratroopers(play, area, DONE)


def drop_paratroopers(play: Play, area: str, status: str) -> None:
    carrying = [stack for stack in forces.own(play.state, area, BOMBER) if stack.cargo]
    if carrying:
        play.mark(area, carrying, cargo=(), status=DONE)
        play.add(area, [Stack(play.state.power, INFANTRY, len(carrying), status=status)])


def _checked_fleet(play: Play, move: Move) -> list[Stack]:
    state, origin = play.state, play.war.name(move.origin)
    if move.ship:
        raise Refusal("Aircraft fly to an area, and take any deck that is free there.")
    if move.verb == "raid" and move.kind != BOMBER:
        raise Refusal("Only bombers raid (W58).")
    if move.verb == "drop" and not play.war.options.paratroopers:
        raise Refusal("There are no paratroopers in this game (the option paratroopers).")
    if move.verb == "drop" and move.kind != INFANTRY:
        raise Refusal("A bomber carries only infantry (W90).")
    present(play, move)
    fleet = _available(state, move.verb, move.origin, move.kind)
    if (number := forces.total(fleet)) < move.number:
        if move.verb == "drop":
            raise Refusal(
                "A paratrooper and its bomber start together, both unmoved (W90), so"
                f" {counted(number, INFANTRY)} can fly from {origin}."
            )
        raise Refusal(f"Bombers in {origin} that raid or carry infantry keep to that task.")
    stays = state.phase == COMBAT_MOVE and (move.verb == "raid" or not any(s.task for s in fleet))
    if move.origin == move.target and not move.via and not stays:
        raise Refusal(f"They are in {origin} already.")
    return fleet


def _check_target(play: Play, move: Move) -> None:
    war, state, target = play.war, play.state, play.war.name(move.target)
    for area in (*move.via, move.target):
        if area not in state.owners and not war.board.areas[area].is_sea:
            raise Refusal(f"{war.name(area)} is neutral, and closed to aircraft (W20).")
    if state.phase == COMBAT_MOVE:
        if not _is_target(state, move.verb, move.target):
            lacks = {
                "move": f"There is nothing to attack in {target} (W14). Fly there in the"
                " non-combat move.",
                "raid": f"There is no enemy industry in {target} to raid (W58).",
                "drop": f"In the combat move, paratroopers drop on enemy territory, not {target}.",
            }
            raise Refusal(lacks[move.verb])
    elif not war.board.areas[move.target].is_sea:
        if not forces.held_all_turn(state, move.target, state.power):
            why = "was taken this turn" if move.target in state.taken else "is the enemy's"
            raise Refusal(f"{target} {why}, so aircraft cannot land there (W31).")
    elif move.kind != FIGHTER:
        raise Refusal("Bombers never land at sea (W31).")
    elif (room := _deck_room(state, move.target, landing.free_carriers(war, state))) < move.number:
        raise Refusal(
            f"The carriers in {target}, with those that can get there, have room for"
            f" {counted(max(0, room), FIGHTER)} more (W31)."
        )


def _out_of_range(play: Play, move: Move, limit: int) -> Refusal:
    war, stops = play.war, (move.origin, *move.via, move.target)
    steps = sum(
        air.distances(war, play.state, area).get(other, air.FAR) for area, other in pairwise(stops)
    )
    aircraft = KINDS[BOMBER if move.verb == "drop" else move.kind].plural
    return Refusal(
        f"{war.name(move.target)} is {plural(steps, 'step')} from {war.name(move.origin)}"
        f"{by_way_of(war, move.via)}, and the {aircraft} there have {limit} left (W30)."
    )
