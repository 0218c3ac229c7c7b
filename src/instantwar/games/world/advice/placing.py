"""Where new units should go: first where they keep a capital or an industry, and else at home."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

from instantwar.core.dice import FixedDice
from instantwar.core.rules import Action
from instantwar.games.world.advice.danger import Dangers
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces, placement
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import Stack, State
from instantwar.games.world.units import INDUSTRY, SHIPS
from instantwar.games.world.war import War

SAFE = 0.02  # a chance of loss that is worth no more units
LIKELY = 0.5
_SITES_WEIGHED = 6  # for a new industry


def placing_orders(war: War, state: State) -> list[Action]:
    """What `place all` stands for."""
    play = Play(war, state, FixedDice())
    placed: Counter[Action] = Counter()

    def place(order: Action) -> None:
        placement.place(play, order)
        placed[order[2:]] += int(order[1])

    # Ships are first, since they have the fewest places, and may bar a landing.
    while order := _next_ships(war, play.state):
        place(order)
    for area, stacks in guards(war, play.state).items():
        for stack in stacks:
            place(("place", str(stack.count), stack.kind, area))
    while order := placement.suggested(war, play.state):
        place(("place", "1", INDUSTRY, _site(war, play.state)) if order[2] == INDUSTRY else order)
    return [("place", str(number), *where) for where, number in placed.items()]


def guards(war: War, state: State) -> dict[str, list[Stack]]:
    """The units in hand that each industry needs, the capital's before all others."""
    dangers, found = Dangers(war, state, state.power), {}
    spare = [Stack(state.power, kind, count) for kind, count in state.bought.items()]
    capital = POWERS[state.power].capital
    for area in _by_worth(war, state) if len(state.industries) > 1 else ():
        able = placement.fitting(war, state, area, spare)
        if needed := _needed(dangers, area, able, whatever_it_takes=area == capital):
            found[area] = needed
            spare = forces.without(spare, needed)
    return found


def _by_worth(war: War, state: State) -> list[str]:
    capital = POWERS[state.power].capital
    return sorted(state.industries, key=lambda a: (a != capital, -war.board.areas[a].income, a))


def _needed(
    dangers: Dangers, area: str, able: Sequence[Stack], whatever_it_takes: bool
) -> list[Stack]:
    """The fewest that make an area safe; or all, unless it would be likely to fall even so."""

    def risk(number: int) -> float:
        return dangers.at(area, reserves=forces.split(able, number)[0]).capture

    most = forces.total(able)
    if not most or risk(0) <= SAFE:
        return []
    if risk(most) > SAFE:
        return list(able) if whatever_it_takes or risk(most) < LIKELY else []
    number = 1 + bisect_left(range(1, most), True, key=lambda number: risk(number) <= SAFE)
    return forces.split(able, number)[0]


def _next_ships(war: War, state: State) -> Action | None:
    order = placement.suggested(war, state)
    if not order or order[2] not in SHIPS:
        return None
    kind, dangers = order[2], Dangers(war, state, state.power)
    sites = placement.sites(war, state, kind)
    calm = [zone for zone in sites if not forces.is_hostile(state, zone, state.power)]
    zone = _safest(dangers, dict.fromkeys((order[3], *calm))) if calm[1:] else order[3]
    return ("place", str(min(sites[zone], state.bought[kind])), kind, zone)


def _site(war: War, state: State) -> str:
    sites = sorted(placement.sites(war, state, INDUSTRY), key=lambda a: -war.board.areas[a].income)
    return _safest(Dangers(war, state, state.power), sites[:_SITES_WEIGHED])


def _safest(dangers: Dangers, areas: Iterable[str]) -> str:
    """The first that is likely to be held, or else the least bad."""
    risks = {}
    for area in areas:
        risks[area] = dangers.at(area).capture
        if risks[area] < LIKELY / 2:
            return area
    return min(risks, key=risks.__getitem__)
