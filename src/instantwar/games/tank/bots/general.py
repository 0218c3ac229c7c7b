"""The general plans the turn as a whole against the enemy's reply, and again after each roll."""

from collections.abc import Mapping
from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.core.hexes import distance
from instantwar.core.rules import Action
from instantwar.games.tank.bots import explain
from instantwar.games.tank.bots.choices import NO_TARGET, Choice, attacks, gain, orders, stands
from instantwar.games.tank.bots.commander import Commander, march
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.search import Search
from instantwar.games.tank.bots.sector import MOST_UNITS, Sector

NODES = 2000  # whole turns weighed for one decision
_STANDS = 4  # kept for each unit, beside its own hex and its boldest
_POSTS = 3  # kept for each of its targets
_ATTEMPTS = 3  # at a plan that can be marched


class General(Commander):
    level = "general"

    def decide(self, sector: Sector, rng: Random, budget: Budget) -> Plan | None:
        return _decide(sector, rng, budget, NODES / (1 + len(sector.front.friends) // MOST_UNITS))


def _decide(sector: Sector, rng: Random, budget: Budget, nodes: float) -> Plan | None:
    budget.grant(nodes)
    occupied = sector.front.occupied
    # Friends may clear the road for each other, if an order of march can be found that does so.
    hopeful = occupied - {each.at for each in sector.ready if each.piece.may_move}
    menus = {}
    for platoon in sector.ready:
        budget.spend(0)  # no nodes, but a chance to be interrupted
        menus[platoon] = _menu(sector, platoon, hopeful)
    # A unit that is far from danger does better to choose once the road ahead has cleared.
    engaged = {each for each, menu in menus.items() if any(map(_in_contact, menu))}
    for attempt in range(_ATTEMPTS):
        found = Search(sector, list(menus.values()), budget).run(rng)
        choices = {each: c for each, c in zip(menus, found, strict=True) if each in engaged}
        order, stranded = _order_of_march(sector, choices, budget)
        if not stranded:
            break
        lanes = (
            {} if attempt else _lanes(sector, {each: choices[each] for each in stranded}, hopeful)
        )
        blockers = [
            each
            for each, choice in zip(menus, found, strict=True)
            if each not in stranded and (choice.cell if each in engaged else each.at) in lanes
        ]
        engaged.update(blockers)
        menus |= {each: _menu(sector, each, hopeful, lanes) for each in blockers}
        if not blockers:
            menus |= {each: _menu(sector, each, occupied) for each in stranded}
        budget.grant(nodes / 2)
    if not order:
        return march(sector, [each for each in sector.ready if each not in engaged], budget)
    return _until_first_roll(sector, order, choices)


def _lanes(
    sector: Sector, choices: dict[Platoon, Choice], obstacles: frozenset[str]
) -> dict[str, float]:
    """The hexes by which these units would go to fire, with what it is worth to keep each clear."""
    return {
        cell: gain(sector, choice) / 2
        for each, choice in choices.items()
        if choice.target != NO_TARGET
        for cell in each.arm.movement.route(sector.reach(each, obstacles), choice.cell)
    }


def _until_first_roll(sector: Sector, order: list[Platoon], choices: dict[Platoon, Choice]) -> Plan:
    first = order[0]
    reason = explain.reason(sector, first, choices[first])
    actions: list[Action] = []
    for platoon in order:
        fires = choices[platoon].target != NO_TARGET
        if fires and actions and sector.front.rules.scenario.fog:
            break  # those who have moved may have lost sight of its target
        actions += orders(sector, platoon, choices[platoon])
        if fires:
            if platoon is not first:
                reason = explain.making_way(sector, first, platoon)
            break
    return Plan(tuple(actions), reason)


def _in_contact(choice: Choice) -> bool:
    return choice.target != NO_TARGET or bool(choice.danger.threats)


def _menu(
    sector: Sector,
    platoon: Platoon,
    obstacles: frozenset[str],
    lanes: Mapping[str, float] | None = None,
) -> list[Choice]:
    """The few choices worth trying with the others. The first is to stay, which is always free."""
    places = stands(sector, platoon, obstacles, sector.front.occupied)
    for cell, toll in (lanes or {}).items():
        if place := places.get(cell):
            places[cell] = place._replace(value=place.value - toll, merit=place.merit - toll)
    ranked = sorted(places.values(), reverse=True)
    boldest = max(ranked, key=lambda choice: choice.merit)
    safest = min(ranked, key=lambda choice: choice.danger.cost)
    kept = places[platoon.at], *ranked[:_STANDS], boldest, safest
    menu = list({choice.cell: choice for choice in kept}.values())
    for ways in attacks(sector, platoon, places, obstacles):
        ways.sort(key=lambda way: -gain(sector, way, 0.5) - way.value)
        menu += ways[:_POSTS] + [way for way in ways[_POSTS:] if way.cell == platoon.at]
    return menu


def _order_of_march(
    sector: Sector, choices: dict[Platoon, Choice], budget: Budget
) -> tuple[list[Platoon], list[Platoon]]:
    """An order in which units can carry out their choices, and those that would find no way.

    The surest and safest shots come first, so that the dice are known before more is staked.
    """

    def rank(platoon: Platoon) -> tuple[bool, float]:
        choice = choices[platoon]
        if choice.target == NO_TARGET:
            return True, -distance(platoon.at, choice.cell)
        return False, choice.danger.cost * platoon.piece.may_move - gain(sector, choice, 0.5)

    def can_go(platoon: Platoon, occupied: frozenset[str]) -> bool:
        cell = choices[platoon].cell
        return cell == platoon.at or cell in sector.reach(platoon, occupied).costs

    def after(platoon: Platoon) -> frozenset[str]:
        return occupied - {platoon.at} | {choices[platoon].cell}

    occupied = sector.front.occupied
    waiting = sorted((each for each in choices if orders(sector, each, choices[each])), key=rank)
    order = []
    while free := [each for each in waiting if can_go(each, occupied)]:
        budget.spend(0)
        courteous = (
            each
            for each in free
            if all(can_go(other, after(each)) for other in free if other is not each)
        )
        platoon = next(courteous, free[0])
        occupied = after(platoon)
        waiting.remove(platoon)
        order.append(platoon)
    return order, waiting
