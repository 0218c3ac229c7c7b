"""A spelled order to the actions that it stands for: lists, `all`, and what goes without saying."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from instantwar.core.dice import FixedDice
from instantwar.core.errors import Refusal
from instantwar.core.rules import SETUP, Action
from instantwar.games.world.advice.landing import landing_orders
from instantwar.games.world.advice.placing import placing_orders
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import (
    bids,
    decisions,
    ferry,
    forces,
    land,
    placement,
    raids,
    transports,
    turn,
)
from instantwar.games.world.rules.move import Move, read_move
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import COMBAT_MOVE, NON_COMBAT_MOVE, PLACE, State
from instantwar.games.world.ui.parse import ALL, THEN
from instantwar.games.world.ui.rehearsal import Rehearsal
from instantwar.games.world.units import (
    AA_GUN,
    AIRCRAFT,
    BATTLESHIP,
    BOMBER,
    KINDS,
    SHIPS,
    SUBMARINE,
    TRANSPORT,
    TROOPS,
)
from instantwar.games.world.war import War

# Transports sail before their escorts, and carriers before the fighters that need them.
_MARCHING_ORDER = tuple(dict.fromkeys((*TROOPS, TRANSPORT, *SHIPS, *AIRCRAFT)))


def expand(war: War, view: State, order: Action) -> Sequence[Action]:
    if view.outcome or not order:
        return (order,)
    if order == ("land",) and view.phase == NON_COMBAT_MOVE:
        return landing_orders(war, view)
    rehearsal = Rehearsal(war, view)
    tails = [tuple(words) for parts, words in groupby(order[1:], THEN.__eq__) if not parts]
    if order[0] == "move":
        tails.sort(key=lambda tail: TRANSPORT not in tail)  # an escort follows its transports
    for tail in tails or [()]:
        action = _completed(war, rehearsal.state, (order[0], *tail))
        if action == ("place", ALL) and view.phase == PLACE:
            _place_all(rehearsal)
        elif action == ("place", ALL) and view.phase == SETUP:
            if not (orders := list(bids.suggestions(Play(war, view, FixedDice())))):
                raise Refusal("The bid is spent. Say next to go on.")
            return orders
        elif orders := _embarkation(war, rehearsal.state, action):
            for each in orders:
                rehearsal.add(each)
        elif ALL in action and action[0] != "storm":
            _add_all(rehearsal, action)
        elif action[0] == "lose" and action[2:3] == (BATTLESHIP,):
            _hit_battleships(rehearsal, action)
        else:
            rehearsal.add(_hopeless_move(war, rehearsal.state, action) or action)
    return rehearsal.actions


def _hopeless_move(war: War, state: State, action: Action) -> Action | None:
    """For a move that names no units, where none could go: a whole one, whose refusal says why."""
    bare = action[0] == "move" and len(action) == 3 and all(map(war.board.areas.get, action[1:]))
    if not bare or turn.decision(war, state) not in (COMBAT_MOVE, NON_COMBAT_MOVE):
        return None
    trial = Rehearsal(war, state)
    if trial.outcome((*action, "1", AA_GUN)):  # `all` leaves the guns behind
        return None
    _add_all(trial, (*action, ALL))
    return trial.actions[0] if trial.state is state else None


def _completed(war: War, state: State, action: Action) -> Action:
    """An order with the words that can be only one thing."""
    verb, *words = action
    if verb == "submerge" and not words:
        return (verb, ALL, SUBMARINE)
    if verb == "damage" and not words:
        return (verb, "1", BATTLESHIP)
    if verb in ("withdraw", "hold") and len(words) == 1:
        return (*action, ALL, SUBMARINE if verb == "withdraw" else BATTLESHIP)
    if verb == "raid":
        return _raid(war, state, words)
    if verb == "rocket" and len(words) < 2:
        shots = (shot for shot in raids.rocket_shots(war, state) if words in ([], [shot[1]]))
        return next(((verb, *shot) for shot in shots), action)
    if verb == "place" and len(words) == 2 and words[1] in state.bought:
        sites = placement.sites(war, state, words[1])
        return (*action, *sites) if len(sites) == 1 else action
    if verb in ("fight", "storm", "retreat") and not words:
        ways = [way for way in _offers(war, state, action) if way[1] != ALL]
        return (
            ways[0] if len(ways) == 1 else action if ways else (verb, POWERS[state.power].capital)
        )
    return action


def _offers(war: War, state: State, prefix: Action) -> Iterator[Action]:
    return (way for way in decisions.offers(war, state, prefix) if way[: len(prefix)] == prefix)


def _raid(war: War, state: State, words: Sequence[str]) -> Action:
    """Short of two areas, it means the bombers that are there, or else the only ones in range."""
    areas = [word for word in words[:2] if word in war.board.areas]
    units = words[len(areas) :] or [ALL, BOMBER]
    if len(areas) < 2 and state.phase == COMBAT_MOVE:
        ways = {way[1:3] for way in _offers(war, state, ("raid",)) if areas in ([], [way[2]])}
        ways = {way for way in ways if way[0] == way[1]} or ways
        if len(ways) == 1:
            return ("raid", *ways.pop(), *units)
        if not ways:
            where = war.name(areas[0]) if areas else "an industry"
            raise Refusal(f"No bomber can raid {where}. The order is: raid FROM TO N.")
        if areas:
            raise Refusal(f"Say which bombers are to raid {war.name(areas[0])}: raid FROM TO N.")
    return ("raid", *areas, *units) if len(areas) == 2 else ("raid", *words)


def _embarkation(war: War, state: State, action: Action) -> list[Action]:
    """For land units that are ordered to a zone beyond their coast."""
    moving = turn.decision(war, state) in (COMBAT_MOVE, NON_COMBAT_MOVE)
    if not (moving and action[0] == "move" and len(action) in (5, 6) and action[3].isdecimal()):
        return []
    move, areas = read_move(war, action), war.board.areas
    coast = () if areas[move.origin].is_sea else areas[move.origin].sea
    beyond = coast and areas[move.target].is_sea and move.target not in coast
    ready = forces.total(transports.passengers(state, move.origin, move.kind)) >= move.number
    return ferry.embarkation(war, state, move) if beyond and ready else []


def _place_all(rehearsal: Rehearsal) -> None:
    for action in placing_orders(rehearsal.war, rehearsal.state):
        rehearsal.add(action)
    if not rehearsal.actions:
        raise Refusal("Nothing is left that can be placed. Say next to end the turn.")


def _add_all(rehearsal: Rehearsal, action: Action) -> None:
    head, tail = action[: action.index(ALL)], action[action.index(ALL) + 1 :]
    if tail and tail[0] in KINDS:
        if not rehearsal.add_most(head, tail):
            rehearsal.add((*head, "1", *tail))  # to be refused, with its reason
        return
    if head in (("buy",), ("research",)):
        raise Refusal("Say what to buy, as in: buy all infantry, or research 2.")
    kinds = _kinds_meant(rehearsal.war, rehearsal.state, head, tail)
    moved = [kind for kind in kinds if kind != AA_GUN or head[0] != "move"]
    if not [kind for kind in moved or kinds if rehearsal.add_most(head, (kind, *tail))]:
        rehearsal.add((*head, "1", kinds[0], *tail))


def _kinds_meant(war: War, state: State, head: Action, tail: Action) -> list[str]:
    if head[0] != "move" or len(head) != 3:
        return [kind for kind in KINDS if kind in state.bought or not state.bought]
    _, origin, target = head
    here = {s.kind for s in forces.everyone(state, origin) if s.power == state.power}
    if turn.decision(war, state) == turn.DIVERT:
        here = set(AIRCRAFT)
    kinds = [kind for kind in (*_MARCHING_ORDER, AA_GUN) if kind in here]
    if not kinds:
        raise Refusal(f"{POWERS[state.power].name} has nothing to move in {war.name(origin)}.")
    areas = war.board.areas
    if areas[origin].is_sea:
        return sorted(kinds, key=lambda kind: (kind in SHIPS) != areas[target].is_sea)
    # Where some can march, the rest are not put to sea unasked.
    marching = [k for k in TROOPS if land.ways(war, state, Move("move", origin, target, 1, k))]
    return [
        kind for kind in kinds if tail or not marching or kind in marching or kind not in TROOPS
    ]


def _hit_battleships(rehearsal: Rehearsal, action: Action) -> None:
    """A hit on a sound two-hit battleship can only damage it."""
    damage = ("damage", *action[1:])
    sound = not rehearsal.outcome(action) and rehearsal.outcome(damage)
    rehearsal.add(damage if sound else action)
