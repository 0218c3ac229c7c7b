"""Phase 5: placing the units that were bought (W66 to W70)."""

from collections.abc import Iterable, Iterator, Mapping

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import plural
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.matching import Demand, Matching
from instantwar.games.world.rules.play import Play, as_area, as_count, as_kind, numbers, words_of
from instantwar.games.world.state import Stack, State
from instantwar.games.world.units import (
    INDUSTRY,
    KINDS,
    MAX_UNITS,
    SHIPS,
    counted,
    described,
)
from instantwar.games.world.war import War


def is_unlimited(war: War, state: State, industry: str) -> bool:
    """A starting industry, in its original owner's hands (W68)."""
    original = war.board.areas[industry].owner == state.owners[industry]
    return original and industry in state.home_industries


def usable_industries(war: War, state: State) -> dict[str, int]:
    """As a turn begins: the moving power's industries, and how many units each may place."""
    usable = {}
    for code in war.board.territories:
        if state.owners.get(code) == state.power and forces.holds(state, code, INDUSTRY):
            income = war.board.areas[code].income
            usable[code] = MAX_UNITS if is_unlimited(war, state, code) else max(1, income)
    return usable


def _suppliers(war: War, state: State, code: str) -> list[str]:
    """The industries that can place a unit in an area."""
    area = war.board.areas[code]
    if not area.is_sea:
        return [code] if code in state.industries else []
    if forces.is_hostile(state, code, state.power) and not war.options.naval_occupation:
        return []
    return [shore for shore in area.land if shore in state.industries]


def _unplaced(war: War, state: State, demands: list[Demand]) -> int:
    """A ship counts against whichever industry leaves the most room for the rest (W68)."""
    done = [(state.placed[area], _suppliers(war, state, area)) for area in sorted(state.placed)]
    return Matching([*done, *demands], state.industries).unplaced


def room(war: War, state: State, area: str) -> int:
    """How many more new units an area can take this turn."""
    suppliers = _suppliers(war, state, area)
    return MAX_UNITS - _unplaced(war, state, [(MAX_UNITS, suppliers)]) if suppliers else 0


def _is_site(war: War, state: State, area: str) -> bool:
    recent = state.changed_hands or state.taken
    held = state.owners.get(area) == state.power and area not in recent
    in_play = bool(war.board.areas[area].neighbours)
    return held and in_play and not forces.holds(state, area, INDUSTRY)


def settle_in(play: Play) -> None:
    """As a turn ends: what the mover holds now, it may build on next turn if it keeps it (W69)."""
    state = play.state
    if state.changed_hands:
        others = (area for area in state.changed_hands if state.owners[area] != state.power)
        play.set(changed_hands=tuple(others))


def sites(war: War, state: State, kind: str) -> dict[str, int]:
    """Where new units of a kind can go, and how many."""
    if kind == INDUSTRY:
        return {area: 1 for area in war.board.territories if _is_site(war, state, area)}
    areas = sorted(state.industries)
    if kind in SHIPS:
        areas = sorted({zone for area in areas for zone in war.board.areas[area].sea})
    return {area: most for area in areas if (most := room(war, state, area))}


def could_place(war: War, state: State, area: str) -> list[Stack]:
    """As many of the units in hand as one area could take."""
    return fitting(
        war, state, area, [Stack(state.power, *bought) for bought in state.bought.items()]
    )


def fitting(war: War, state: State, area: str, new: Iterable[Stack]) -> list[Stack]:
    """As many of some new units as one area could take, the best defenders first."""
    at_sea = war.board.areas[area].is_sea
    able = [s for s in new if s.kind != INDUSTRY and (s.kind in SHIPS) == at_sea]
    able.sort(key=lambda stack: (-KINDS[stack.kind].defence, KINDS[stack.kind].cost))
    return forces.split(able, room(war, state, area))[0] if able else []


def unplaceable(war: War, state: State, bought: Mapping[str, int]) -> int:
    """How many of some new units would find no place, as things stand."""
    ships = sum(bought.get(kind, 0) for kind in SHIPS)
    industries = bought.get(INDUSTRY, 0)
    others = sum(bought.values()) - ships - industries
    yards = {yard for zone in sites(war, state, SHIPS[0]) for yard in _suppliers(war, state, zone)}
    left = _unplaced(war, state, [(ships, sorted(yards)), (others, sorted(state.industries))])
    return left + (industries and max(0, industries - len(sites(war, state, INDUSTRY))))


def offers(war: War, state: State) -> Iterator[Action]:
    for kind in KINDS:
        for area, most in sites(war, state, kind).items() if kind in state.bought else ():
            yield from (("place", n, kind, area) for n in numbers(min(most, state.bought[kind])))


def suggested(war: War, state: State) -> Action | None:
    """Ships first, since they have the fewest places; and everything as near home as can be."""
    areas, capital = war.board.areas, POWERS[state.power].capital
    for kind in sorted(state.bought, key=lambda kind: (kind not in SHIPS, -KINDS[kind].cost, kind)):
        if found := sites(war, state, kind):
            area = max(
                found,
                key=lambda a: (
                    not forces.is_hostile(state, a, state.power),
                    capital in (a, *areas[a].land) if areas[a].is_sea else a == capital,
                    areas[a].income,
                ),
            )
            return ("place", str(min(found[area], state.bought[kind])), kind, area)
    return None


def place(play: Play, action: Action) -> None:
    war, state = play.war, play.state
    word, kind, area = words_of(action, "place N KIND AREA")
    number, kind, area = as_count(word), as_kind(kind), as_area(war, area)
    if number > state.bought.get(kind, 0):
        raise Refusal(f"{play.mover} has {described(state.bought.items())} left to place.")
    if war.board.areas[area].is_sea != (kind in SHIPS):
        where = "a zone beside an industry" if kind in SHIPS else "a territory"
        raise Refusal(f"New {KINDS[kind].plural} go in {where} (W67).")
    if kind == INDUSTRY:
        _check_site(play, area, number)
    else:
        _check_room(play, area, number)
        play.set(placed={**state.placed, area: state.placed.get(area, 0) + number})
    bought = {**state.bought, kind: state.bought[kind] - number}
    play.set(bought={kind: count for kind, count in bought.items() if count})
    play.create(area, state.power, kind, number)
    play.say(f"{play.mover} places {counted(number, kind)} in {war.name(area)}.", area)


def _check_site(play: Play, area: str, number: int) -> None:
    if number > 1 or forces.holds(play.state, area, INDUSTRY):
        raise Refusal("A territory holds only one industry (W69).")
    if not _is_site(play.war, play.state, area):
        raise Refusal(
            f"A new industry goes where {play.mover} itself has ruled since its last turn (W69)."
        )


def _check_room(play: Play, area: str, number: int) -> None:
    war, state, name = play.war, play.state, play.war.name(area)
    if not _suppliers(war, state, area):
        if not war.board.areas[area].is_sea:
            raise Refusal(f"{play.mover} had no industry in {name} as this turn began (W66).")
        if any(shore in state.industries for shore in war.board.areas[area].land):
            raise Refusal(f"{name} is hostile, so no ship can be launched there (W67).")
        raise Refusal(f"{name} borders no industry that {play.mover} can use (W66, W67).")
    if number > (most := room(war, state, area)):
        raise Refusal(
            f"{name} has room for {plural(most, 'more unit')} this turn: an industry that was built"
            " or captured places only as many as its territory's income (W68)."
        )


def discard(play: Play) -> None:
    if lost := play.state.bought:
        play.say(f"{play.mover} loses {described(lost.items())}, bought and never placed.")
        play.set(bought={})
