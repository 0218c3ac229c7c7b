"""Phases 2 and 4: which rules an order to move falls under, and every move that is open."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain

from instantwar.core.dice import FixedDice
from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.games.world.rules import ferry, fleets, flights, forces, land, landing, transports
from instantwar.games.world.rules.move import Move, Opening, read_move, spent
from instantwar.games.world.rules.play import Play, numbers
from instantwar.games.world.state import COMBAT_MOVE, State
from instantwar.games.world.units import AIR, BOMBER, CARRIER, INFANTRY, KINDS, SEA
from instantwar.games.world.war import War


def order(play: Play, action: Action) -> None:
    _carry_out(play, read_move(play.war, action))


def _carry_out(play: Play, move: Move) -> None:
    war, areas, kind = play.war, play.war.board.areas, KINDS[move.kind]
    if not kind.move:
        raise Refusal("An industry never moves.")
    if kind.domain == AIR or move.verb != "move":
        flights.fly(play, move)
    elif move.origin == move.target and not move.via:
        raise Refusal(f"They are in {war.name(move.origin)} already.")
    elif kind.domain == SEA:
        fleets.sail(play, move)
        _keep_decks(play)
    elif areas[move.origin].is_sea and areas[move.target].is_sea:
        raise Refusal("Cargo goes where its ship goes: move the transport (W24).")
    elif areas[move.origin].is_sea:
        transports.unload(play, move)
    elif areas[move.target].is_sea:
        transports.board(play, move)
    else:
        _cross(play, move)


def _cross(play: Play, move: Move) -> None:
    """From one territory to another: overland if there is a way, unless the sea is asked for."""
    war, state = play.war, play.state
    by_sea = move.ship or any(war.board.areas[area].is_sea for area in move.via)
    ways = {} if by_sea else land.ways(war, state, move)
    stacks = forces.own(state, move.origin, move.kind)
    if stacks and not any(forces.steps_left(state, stack) for stack in stacks):
        raise spent(play, move)
    lifts = [] if ways else ferry.lifts_for(war, state, move)
    if by_sea or lifts:
        ferry.ship(play, move, lifts)
        _keep_decks(play)
    else:
        land.march(play, move, ways)


def _needs_decks(war: War, state: State) -> bool:
    return state.phase == COMBAT_MOVE and not war.options.kamikazes


def _keep_decks(play: Play) -> None:
    if _needs_decks(play.war, play.state) and not landing.can_all_land(play.war, play.state):
        raise Refusal("That would leave fighters with no carrier to land on (W32).")


def reach(war: War, state: State, origin: str, verb: str = "move") -> dict[str, dict[str, int]]:
    """For each area that units can be ordered to from `origin`, the most of each kind."""
    found: dict[str, dict[str, int]] = {}
    for target, kind, most in _open_moves(war, state, verb, origin, _is_tight(war, state)):
        found.setdefault(target, {})[kind] = most
    return found


def offers(war: War, state: State, prefix: Action = ()) -> Iterator[Action]:
    usable = {"move": True, "raid": state.phase == COMBAT_MOVE, "drop": war.options.paratroopers}
    origins = [area for area in prefix[1:2] or sorted(state.units) if area in state.units]
    tight = _is_tight(war, state)
    for verb in filter(usable.get, usable):
        for origin in origins if prefix[:1] in ((), (verb,)) else ():
            for target, kind, most in _open_moves(war, state, verb, origin, tight):
                if prefix[2:3] in ((), (target,)):
                    yield from ((verb, origin, target, n, kind) for n in numbers(most))


def _is_tight(war: War, state: State) -> bool:
    """Whether fighters count on carriers, so that any move by sea or air might break W32."""
    return _needs_decks(war, state) and bool(landing.far_from_land(war, state))


def _open_moves(
    war: War, state: State, verb: str, origin: str, tight: bool
) -> Iterator[tuple[str, str, int]]:
    mine = {s.kind for s in forces.everyone(state, origin) if s.power == state.power}
    wanted = {"raid": (BOMBER,), "drop": (INFANTRY,)}.get(verb, KINDS) if mine else ()
    for kind in wanted:
        if kind not in mine or not KINDS[kind].move:
            continue
        seen = set()
        for target, most, sure in _openings(war, state, verb, origin, kind):
            if target in seen:
                continue
            seen.add(target)
            if not sure or (tight and _may_matter(war, state, origin, target, kind)):
                most = _most_allowed(war, state, Move(verb, origin, target, most, kind))
            if most:
                yield target, kind, most


def _may_matter(war: War, state: State, origin: str, target: str, kind: str) -> bool:
    """Decks are put out of reach only when a carrier moves, or a sea battle is called off."""
    area = war.board.areas[origin]
    if area.is_sea:
        return kind == CARRIER or forces.is_hostile(state, origin, state.power)
    return KINDS[kind].domain != AIR and target not in area.land and bool(area.sea)


def _openings(war: War, state: State, verb: str, origin: str, kind: str) -> Iterator[Opening]:
    domain = KINDS[kind].domain
    if domain == AIR or verb != "move":
        return flights.openings(war, state, verb, origin, kind)
    if domain == SEA:
        return fleets.openings(war, state, origin, kind)
    if war.board.areas[origin].is_sea:
        return transports.landing_openings(war, state, origin, kind)
    return chain(
        land.openings(war, state, origin, kind),
        transports.boarding_openings(war, state, origin, kind),
        ferry.openings(war, state, origin, kind),
    )


def _most_allowed(war: War, state: State, move: Move) -> int:
    return send_most(Play(war, state, FixedDice()), move)


def send_most(play: Play, move: Move) -> int:
    """Carry out an order of phase 2 with as many of its units as may go. Gives their number."""
    before, sent = play.state, 0

    def fails(number: int) -> bool:
        nonlocal sent
        trial = Play(play.war, before, play.dice)
        try:
            _carry_out(trial, move._replace(number=number))
        except Refusal:
            return True
        play.state, sent = trial.state, number
        return False

    # Most often all can go, or none.
    if move.number and fails(move.number) and move.number > 1 and not fails(1):
        bisect_left(range(2, move.number), True, key=fails)
    return sent
