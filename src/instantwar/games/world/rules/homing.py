"""Bringing aircraft down: the order `land`, those that are lost (W33), and defenders' (W36)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, EventKind
from instantwar.core.words import listing
from instantwar.games.world.powers import ENEMIES, POWERS
from instantwar.games.world.rules import air, fleets, flights, forces, landing
from instantwar.games.world.rules.landing import Located
from instantwar.games.world.rules.move import Move, read_move
from instantwar.games.world.rules.play import Play, numbers, words_of
from instantwar.games.world.state import Stack, State
from instantwar.games.world.units import CARRIER, FIGHTER, INSTALLATIONS, KINDS, TROOPS, counted
from instantwar.games.world.war import War


def can_land_some(war: War, state: State) -> bool:
    """Whether `land` would save an aircraft."""
    if not (astray := landing.astray(war, state)):
        return False
    to_land = air.distances_to_land(war, state)
    if any(to_land.get(area, air.FAR) <= forces.steps_left(state, s) for area, s in astray):
        return True
    needy = landing.far_from_land(war, state)
    on_deck = forces.total(s for _, s in needy) - forces.total(s for _, s in astray)
    return forces.total(s for _, s in _savable(war, state)) > on_deck


def _savable(war: War, state: State) -> list[Located]:
    """As many of the fighters that are far from land as one plan can find decks for."""
    needy = [(area, s) for area, s in landing.far_from_land(war, state) if s.kind == FIGHTER]
    decks = landing.free_carriers(war, state) if needy else []
    if not needy or landing.plan_for(war, state, needy, decks):
        return needy
    saved: list[Located] = []
    for area, stack in sorted(needy, key=lambda n: not forces.holds(state, n[0], CARRIER)):
        number = 0
        while number < stack.count and landing.plan_for(
            war, state, [*saved, (area, replace(stack, count=number + 1))], decks
        ):
            number += 1
        saved += [(area, replace(stack, count=number))] if number else []
    return saved


def land_all(play: Play, action: Action) -> None:
    war = play.war
    words_of(action, "land")
    if not can_land_some(war, play.state):
        astray = landing.astray(war, play.state)
        raise Refusal(
            "No landing place is within the range of the aircraft that need one."
            if astray
            else "Every aircraft has a place to land already."
        )
    _land_on_carriers(play)
    for area, stack in landing.astray(war, play.state):
        left = stack.count
        while left and (choice := _best_place(war, play.state, area, stack)):
            number = min(left, choice[1])
            _fly(play, area, replace(stack, count=number), choice[0])
            left -= number


def _land_on_carriers(play: Play) -> None:
    war, state = play.war, play.state
    needy = _savable(war, state)
    decks = landing.free_carriers(war, state) if needy else []
    if needy and (plan := landing.plan_for(war, state, needy, decks)):
        for index, zone in plan.carriers.items():
            deck = decks[index]
            if zone != deck.zone:
                fleets.sail(play, Move("move", deck.zone, zone, 1, CARRIER, deck.ship.name))
        for (area, stack), zones in zip(needy, plan.fighters, strict=True):
            for zone, number in zones.items():
                if number and zone != area:
                    _fly(play, area, replace(stack, count=number), zone)


def _fly(play: Play, area: str, stack: Stack, target: str) -> None:
    reach = forces.steps_left(play.state, stack)
    way = air.flights(play.war, play.state, (area, target), reach)[0]
    flights.depart(play, Move("move", area, target, stack.count, stack.kind), [stack], way)
    flights.arrive(play, target)


def _best_place(war: War, state: State, origin: str, stack: Stack) -> tuple[str, int] | None:
    """The safest territory in range, or a free deck that is no further; and how many it takes."""
    reach, steps = forces.steps_left(state, stack), air.distances(war, state, origin)
    places = {
        place: room or stack.count
        for place, room in landing.landing_places(war, state).items()
        if steps.get(place, air.FAR) <= reach and (room is None or stack.kind == FIGHTER)
    }

    def guns(place: str) -> int:
        fire = war.options.always_active_aa
        return len(air.flights(war, state, (origin, place), reach)[0].guns) if fire else 0

    fields = [place for place in places if place in state.owners]
    if not fields:
        return None
    best = max(fields, key=lambda p: (-guns(p), *safety(war, state, p, state.power), -steps[p]))
    decks = [p for p in places if p not in fields and steps[p] <= steps[best] and not guns(p)]
    best = min(decks, key=steps.__getitem__, default=best)
    return best, places[best]


def safety(
    war: War, state: State, territory: str, power: str, more: Iterable[Stack] = ()
) -> tuple[int, int]:
    """By how much a garrison falls short of the troops next door, and then its strength."""
    stacks = (*state.units.get(territory, ()), *more)
    guard = sum(KINDS[s.kind].defence * s.count for s in stacks if s.kind not in INSTALLATIONS)
    threat = sum(
        KINDS[stack.kind].attack * stack.count
        for other in war.board.areas[territory].land
        for stack in state.units.get(other, ())
        if stack.power in ENEMIES[power] and stack.kind in TROOPS
    )
    return min(0, guard - threat), guard


def ditch(play: Play) -> None:
    for area, stack in landing.astray(play.war, play.state):
        _lose(play, area, [stack])


def _lose(play: Play, area: str, stacks: list[Stack]) -> None:
    play.destroy(area, stacks)
    owner, where = POWERS[stacks[0].power].name, play.war.name(area)
    text = f"{owner} loses {forces.in_words(stacks)} in {where}, for want of a place to land."
    play.say(text, area)


def stranded(war: War, state: State) -> tuple[str, list[Stack]] | None:
    """The first zone where defending fighters have no deck left, and those fighters (W36)."""
    enemy = ENEMIES[state.power][0]
    for zone in state.fought:
        if war.board.areas[zone].is_sea and (excess := -forces.deck_space(state, zone, enemy)) > 0:
            fighters = [stack for stack in forces.defenders(state, zone) if stack.kind == FIGHTER]
            return zone, forces.split(forces.guests_first(state, zone, fighters), excess)[0]
    return None


def refuges(war: War, state: State, zone: str, fighters: list[Stack]) -> dict[str, int]:
    """Where stranded fighters may step, and how many of them; the safest first."""
    power, area, number = fighters[0].power, war.board.areas[zone], forces.total(fighters)
    shores = [shore for shore in area.land if forces.is_friendly(state, shore, power)]
    shores.sort(key=lambda shore: safety(war, state, shore, power), reverse=True)
    decks = {other: min(number, forces.deck_space(state, other, power)) for other in area.sea}
    return dict.fromkeys(shores, number) | {other: n for other, n in decks.items() if n > 0}


def diversions(war: War, state: State) -> Iterator[Action]:
    if found := stranded(war, state):
        for place, most in refuges(war, state, *found).items():
            yield from (("move", found[0], place, n, FIGHTER) for n in numbers(most))


def divert(play: Play, action: Action) -> None:
    war, move = play.war, read_move(play.war, action)
    if not (found := stranded(war, play.state)):
        raise Refusal("Every defending fighter has a place to land.")
    zone, fighters = found
    places = refuges(war, play.state, zone, fighters)
    if (move.origin, move.kind, move.ship, move.via) != (zone, FIGHTER, "", ()):
        raise Refusal(f"Only the fighters that lost their deck in {war.name(zone)} move now (W36).")
    if move.target not in places:
        raise Refusal(f"They can step to {listing(map(war.name, places), 'or')} (W36).")
    if move.number > places[move.target]:
        raise Refusal(f"Only {counted(places[move.target], FIGHTER)} can go there (W36).")
    _step(play, zone, forces.split(fighters, move.number)[0], move.target)


def settle(play: Play, suggest: bool = False) -> bool:
    """Land stranded fighters until their owner has a choice, or `suggest` the next one."""
    while found := stranded(play.war, play.state):
        zone, fighters = found
        places = refuges(play.war, play.state, zone, fighters)
        if len(places) > 1 and not suggest:
            return False
        suggest = False
        if not places:
            _lose(play, zone, fighters)
            continue
        place, most = next(iter(places.items()))
        _step(play, zone, forces.split(fighters, most)[0], place)
    return True


def _step(play: Play, zone: str, fighters: list[Stack], place: str) -> None:
    play.remove(zone, fighters)
    play.add(place, fighters)
    owner, name = POWERS[fighters[0].power].name, play.war.name
    text = f"{owner} flies {forces.in_words(fighters)} from {name(zone)} to {name(place)}."
    play.say(text, zone, place, kind=EventKind.MOVE, by=fighters[0].power)
