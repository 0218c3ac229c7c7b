"""Warnings about a scenario that can be played, but perhaps not as its author meant."""

from collections.abc import Container, Iterable, Iterator
from functools import cache

from instantwar.core.words import plural
from instantwar.games.tank.board import Costs, Ground
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.units import COMMONS, LIBERATION, SIDES, Unit, enemy_of

_QUICK = 800  # units times turns


def review(rules: TankRules) -> list[str]:
    warnings = [*_stranded(rules), *_objectives_too_far(rules), *_exits_too_far(rules)]
    best = rules.scenario.best_margin(COMMONS)
    # The default grades of a tiny battle are out of reach too, and that is nobody's mistake.
    if rules.scenario.decisive > max(best, 3):
        warnings.append(
            f"grades: A decisive victory needs +{rules.scenario.decisive}, and the "
            f"{COMMONS.title()} can score at most {signed(best)}."
        )
    return warnings


def is_quick(rules: TankRules) -> bool:
    return len(rules.units) * rules.scenario.turns <= _QUICK


def _objectives_too_far(rules: TankRules) -> Iterator[str]:
    """Those that cannot change hands. The Liberation need a turn to spare for the reply (M2)."""
    scenario = rules.scenario
    safe = {objective.at for objective in scenario.objectives}
    for side in SIDES:
        wanted = safe & {each.at for each in scenario.objectives if each.holder != side}
        units = (unit for unit in rules.units if unit.side == side)
        safe -= _reached(rules, units, wanted, scenario.turns - (side == LIBERATION))
    for number, objective in enumerate(scenario.objectives, 1):
        if objective.at in safe:
            who = f"{enemy_of(objective.holder).title()} unit" if objective.holder else "unit"
            yield (
                f"objectives[{number}]: No {who} can reach {objective.name} ({objective.at}) in "
                f"time to take it in {plural(scenario.turns, 'turn')}, even unopposed."
            )


def _exits_too_far(rules: TankRules) -> Iterator[str]:
    turns = rules.scenario.turns
    for number, way in enumerate(rules.scenario.exits, 1):
        if not _reached(rules, filter(way.serves, rules.units), set(way.at), turns):
            yield (
                f"exits[{number}]: No {way.side.title()} {way.kind or 'unit'} can reach this exit "
                f"in {plural(turns, 'turn')}, even unopposed."
            )


def _reached(rules: TankRules, units: Iterable[Unit], goals: set[str], last: int) -> set[str]:
    """The goals that any of some units could be on by its half of turn `last`, on an empty map."""
    groups: dict[tuple[Costs, int], dict[int, set[str]]] = {}
    for unit in units:
        first = max(unit.arrives, 1 + (unit.side == COMMONS != rules.scenario.first))
        starts = groups.setdefault((unit.kind.costs, unit.kind.move), {})
        starts.setdefault(first + unit.dispersed, set()).add(unit.start)
    found: set[str] = set()
    for (costs, move), starts in groups.items():
        steps, covered, rim = rules.ground.steps(costs), set[str](), set[str]()
        for turn in range(1, last + 1):
            if found >= goals:
                return found
            rim |= starts.get(turn, set())
            beside = (other for cell in rim for other, _ in steps[cell])  # T9
            rim = {*steps.travel(rim, move), *beside} - covered
            covered |= rim
            found |= rim & goals
    return found


def _stranded(rules: TankRules) -> Iterator[str]:
    """The units that no number of moves can bring within range of where any enemy starts."""

    @cache
    def firing_line(side: str, radius: int) -> set[str]:
        return rules.ground.spread((u.start for u in rules.units if u.side != side), radius)

    for number, unit in enumerate(rules.units, 1):
        if not _can_get_to(rules.ground, unit, firing_line(unit.side, unit.kind.range)):
            yield (
                f"units[{number}]: {unit.label}, the {unit.side.title()} {unit.kind.name} on "
                f"{unit.start}, can never reach the enemy: ground closed to it lies between."
            )


def _can_get_to(ground: Ground, unit: Unit, goals: Container[str]) -> bool:
    """By T9 no cost is too high, so only closed terrain stands in the way."""
    passable = dict(unit.kind.costs)
    found, seen = [unit.start], {unit.start}
    for cell in found:
        if cell in goals:
            return True
        for other in ground.neighbours(cell):
            if other not in seen and ground.terrain[other] in passable:
                seen.add(other)
                found.append(other)
    return False
