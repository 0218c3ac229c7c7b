"""Amphibious assault and shore bombardment (W53 to W56)."""

from collections.abc import Iterator

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, as_area, as_count, numbers, words_of
from instantwar.games.world.state import READY, Stack, State
from instantwar.games.world.units import BATTLESHIP, counted
from instantwar.games.world.war import War


def convoys(war: War, state: State, territory: str) -> list[tuple[str, Stack]]:
    """The transports, with their zones, that hold troops ordered to land on a territory."""
    return [
        (zone, ship)
        for zone in war.board.areas[territory].sea
        for ship in state.units.get(zone, ())
        if territory in ship.unloaded and any(unit.target == territory for unit in ship.cargo)
    ]


def troops(ship: Stack, territory: str) -> list[Stack]:
    return [unit for unit in ship.cargo if unit.target == territory]


def can_land_from(state: State, zone: str) -> bool:
    return not forces.is_hostile(state, zone, state.power)


def go_ashore(play: Play, territory: str) -> list[str]:
    """Land the troops whose way is clear, and give the zones that they came from."""
    zones, landed = {}, []
    for zone, ship in convoys(play.war, play.state, territory):
        if can_land_from(play.state, zone):
            zones[zone] = True
            landed += troops(ship, territory)
            play.mark(
                zone, [ship], cargo=tuple(forces.without(ship.cargo, troops(ship, territory)))
            )
    if landed:
        play.add(territory, [Stack(unit.power, unit.kind, unit.count) for unit in landed])
        text = f"{play.mover} lands {forces.in_words(landed)} in {play.war.name(territory)}."
        play.say(text, territory)
    return list(zones)


def gunners(state: State, zone: str, territory: str) -> list[Stack]:
    """The battleships in a zone that would bombard a territory, if troops landed from there."""
    if zone in state.fought or forces.is_hostile(state, zone, state.power):
        return []
    ships = forces.own(state, zone, BATTLESHIP)
    return [ship for ship in ships if ship.status == READY and ship.target in ("", territory)]


def _beaches(war: War, state: State, zone: str) -> list[str]:
    """The defended territories on which troops are still to land from a zone."""
    targets = {unit.target for ship in state.units.get(zone, ()) for unit in ship.cargo}
    return [a for a in war.board.areas[zone].land if a in targets and forces.defenders(state, a)]


def support(war: War, state: State, zone: str, territory: str) -> list[Stack]:
    """The `gunners` that will fire there, if the battles are fought in the order of their list."""
    ships = gunners(state, zone, territory)
    first = min(_beaches(war, state, zone), default=territory) if ships else territory
    return [ship for ship in ships if ship.target or first == territory]


def _choices(war: War, state: State, zone: str) -> dict[str, list[Stack]]:
    """What battleships may be told, where it matters: a beach, or their own zone to hold fire."""
    ships = gunners(state, zone, "")
    beaches = _beaches(war, state, zone) if ships else []
    choices = dict.fromkeys(beaches, ships) if len(beaches) > 1 else {}
    return choices | ({zone: [ship for ship in ships if not ship.moved]} if beaches else {})


def offers(war: War, state: State) -> Iterator[Action]:
    for zone in war.board.zones:
        for target, ships in _choices(war, state, zone).items() if zone in state.units else ():
            order = ("hold", zone) if target == zone else ("bombard", zone, target)
            yield from ((*order, n, BATTLESHIP) for n in numbers(forces.total(ships)))


def aim(play: Play, action: Action) -> None:
    """`bombard` or `hold`. Any other battleship fires on the first beach that it can."""
    war, state = play.war, play.state
    if action[0] == "hold":
        zone, word, kind = words_of(action, "hold ZONE N battleship")
        target = zone
    else:
        zone, target, word, kind = words_of(action, "bombard ZONE AREA N battleship")
    zone, target, number = as_area(war, zone), as_area(war, target), as_count(word)
    ships = _choices(war, state, zone).get(target, [])
    if kind != BATTLESHIP or not ships or (action[0] == "bombard" and target == zone):
        raise Refusal(
            "Battleships bombard by themselves where troops land from their zone, unless it saw a"
            " battle (W56). Orders are only for choosing between two beaches, or for holding the"
            " fire of one that could still move."
        )
    if number > forces.total(ships):
        raise Refusal(f"Only {counted(forces.total(ships), BATTLESHIP)} can be given that order.")
    play.mark(zone, forces.split(ships, number)[0], target=target)
    deed = "will hold fire" if target == zone else f"will bombard {war.name(target)}"
    play.say(f"{play.mover}: {counted(number, BATTLESHIP)} in {war.name(zone)} {deed}.", zone)
