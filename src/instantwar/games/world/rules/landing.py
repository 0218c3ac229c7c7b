"""Where aircraft can come down, and whether they all can (W31 to W34)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from instantwar.games.world.powers import FRIENDS
from instantwar.games.world.rules import air, forces, sea
from instantwar.games.world.rules.matching import Demand, Matching
from instantwar.games.world.state import COMBAT_MOVE, Stack, State
from instantwar.games.world.units import AIRCRAFT, CARRIER, DECK, FIGHTER
from instantwar.games.world.war import War

_MOST_TRIES = 3000  # placings of carriers tried before the search for a plan gives up

Located = tuple[str, Stack]


class Deck(NamedTuple):
    """A carrier of the moving power that can still move."""

    zone: str
    ship: Stack
    space: int
    courses: Mapping[str, sea.Path]  # by where each ends; the first is to stay


class Plan(NamedTuple):
    carriers: Mapping[int, str]  # where each `Deck` that matters goes, by its index
    fighters: Sequence[Mapping[str, int]]  # for each group, how many land in each zone


def landing_places(war: War, state: State) -> dict[str, int | None]:
    """Where the mover's aircraft may end phase 4 as things stand: a zone's free decks, or None."""
    places: dict[str, int | None] = dict.fromkeys(air.airfields(war, state))
    for zone in war.board.zones:
        if (space := forces.deck_space(state, zone, state.power)) > 0:
            places[zone] = space
    return places


def aloft(state: State) -> list[Located]:
    """The mover's aircraft that are not in a territory where they may stay."""
    power = state.power
    found = [
        (area, stack)
        for area, stacks in state.units.items()
        for stack in stacks
        if stack.kind in AIRCRAFT and stack.power == power
        if not forces.held_all_turn(state, area, power)
    ]
    return sorted(found, key=lambda located: located[0])


def astray(war: War, state: State) -> list[Located]:
    """The aircraft that would be lost if phase 4 ended now (W33)."""
    found: list[Located] = []
    for area in dict.fromkeys(area for area, _ in aloft(state)):
        fighters = sorted(forces.own(state, area, FIGHTER), key=lambda stack: stack.moved)
        if war.board.areas[area].is_sea:
            fighters, _ = forces.split(fighters, -forces.deck_space(state, area, state.power))
        others = [s for kind in AIRCRAFT if kind != FIGHTER for s in forces.own(state, area, kind)]
        found += [(area, stack) for stack in fighters + others]
    return found


def far_from_land(war: War, state: State) -> list[Located]:
    """The aircraft that only a carrier could save."""
    if not (flying := aloft(state)):
        return []
    to_land = air.distances_to_land(war, state)
    return [(a, s) for a, s in flying if to_land.get(a, air.FAR) > forces.steps_left(state, s)]


def can_all_land(war: War, state: State) -> bool:
    """Whether one plan gives every aircraft a place, if all battles are won without loss (W32)."""
    needy = far_from_land(war, state)
    if any(stack.kind != FIGHTER for _, stack in needy):
        return False
    return not needy or plan_for(war, state, needy, free_carriers(war, state)) is not None


def free_carriers(war: War, state: State) -> list[Deck]:
    power = state.power

    def barred(zone: str) -> bool:
        won = state.phase == COMBAT_MOVE and forces.attacks_at_sea(state, zone)
        return forces.is_hostile(state, zone, power) and not won

    def courses_of(zone: str, ship: Stack) -> dict[str, sea.Path]:
        steps = forces.steps_left(state, ship)
        busy = ship.moved or forces.is_hostile(state, zone, power)
        if not steps or (state.phase == COMBAT_MOVE and busy):
            return {}
        courses: dict[str, sea.Path] = {zone: ()}
        for path in sea.passages(war, state, zone, steps, barred):
            if not barred(path[-1]):
                courses.setdefault(path[-1], path)
        return courses

    decks = []
    for zone in war.board.zones:
        if zone in state.units and (ships := forces.own(state, zone, CARRIER)):
            ways = forces.for_each_class(partial(courses_of, zone))
            decks += [Deck(zone, s, DECK - forces.total(s.cargo), ways(s)) for s in ships]
    return [deck for deck in decks if deck.courses]


def plan_for(
    war: War, state: State, needy: Sequence[Located], decks: Sequence[Deck]
) -> Plan | None:
    """A deck for each of some fighters. The mover's other fighters are taken to make way."""
    room: dict[str, int] = {}
    for zone in war.board.zones:
        if any(
            s.kind == CARRIER and s.power in FRIENDS[state.power] for s in state.units.get(zone, ())
        ):
            mine = forces.total(forces.own(state, zone, FIGHTER))
            room[zone] = forces.deck_space(state, zone, state.power) + mine
    zones = {*room, *(zone for deck in decks for zone in deck.courses)}
    demands: list[Demand] = []
    for area, stack in needy:
        steps, reach = air.distances(war, state, area), forces.steps_left(state, stack)
        within = sorted((steps[z], z) for z in zones if steps.get(z, air.FAR) <= reach)
        demands.append((stack.count, [zone for _, zone in within]))
    as_they_are = Matching(demands, room)
    if not as_they_are.unplaced:
        return Plan({}, as_they_are.given)
    for deck in decks:
        room[deck.zone] -= deck.space
    # If they would not fit with each carrier in all its zones at once, no search can succeed.
    utmost = Counter(room)
    for deck in decks:
        utmost.update(dict.fromkeys(deck.courses, deck.space))
    return None if Matching(demands, utmost).unplaced else _search(demands, room, decks)


def _search(
    demands: Sequence[Demand], fixed: Mapping[str, int], decks: Sequence[Deck]
) -> Plan | None:
    """Depth first: while a fighter has no place, some carrier must go where it is wanted."""
    pending: list[dict[int, str]] = [{}]
    seen: set[object] = set()
    classes = [(deck.zone, deck.space, deck.ship.moved) for deck in decks]
    while pending and len(seen) < _MOST_TRIES:
        sent = pending.pop()
        room = dict(fixed)
        for index, zone in sent.items():
            room[zone] = room.get(zone, 0) + decks[index].space
        matching = Matching(demands, room)
        if not matching.unplaced:
            return Plan(sent, matching.given)
        spare = [(i, deck) for i, deck in enumerate(decks) if i not in sent and deck.space]
        if sum(deck.space for _, deck in spare) < matching.unplaced:
            continue
        # Carriers that lie together and have the same space are interchangeable.
        unlike = sorted({classes[i]: i for i, _ in spare}.values())
        tries = [(i, zone) for i in unlike for zone in matching.wanted if zone in decks[i].courses]
        for index, zone in sorted(tries, key=lambda t: len(decks[t[0]].courses[t[1]]))[::-1]:
            after = {**sent, index: zone}
            key = tuple(sorted((classes[i], z) for i, z in after.items()))
            if key not in seen:
                seen.add(key)
                pending.append(after)
    return None
