"""Warnings about a scenario that can be played, but perhaps not as its author meant."""

from collections.abc import Container, Iterator
from functools import cache

from instantwar.games.tank.board import Ground
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.units import COMMONS, LIBERATION, Unit


def review(rules: TankRules) -> list[str]:
    warnings = list(_stranded(rules))
    best = sum(unit.side == LIBERATION for unit in rules.units)
    # The default grades of a tiny battle are out of reach too, and that is nobody's mistake.
    if rules.scenario.decisive > max(best, 3):
        warnings.append(
            f"grades: A decisive victory needs +{rules.scenario.decisive}, and the "
            f"{COMMONS.title()} can score at most +{best}."
        )
    return warnings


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
