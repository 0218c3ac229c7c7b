"""Warnings about a scenario that can be played, but perhaps not as its author meant."""

from collections.abc import Iterator
from functools import cache

from instantwar.games.tank.ground import Costs
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.units import COMMONS, LIBERATION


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
    regions: dict[tuple[Costs, str], frozenset[str]] = {}

    @cache
    def covered(region: frozenset[str], radius: int) -> frozenset[str]:
        return frozenset(rules.ground.spread(region, radius))

    for number, unit in enumerate(rules.units):
        kind = unit.kind
        if (kind.costs, unit.start) not in regions:
            region = frozenset(rules.steps[number].travel([unit.start]))
            regions |= {(kind.costs, u.start): region for u in rules.units if u.start in region}
        in_range = covered(regions[kind.costs, unit.start], kind.range)
        if not any(other.side != unit.side and other.start in in_range for other in rules.units):
            yield (
                f"units[{number + 1}]: {unit.label}, the {unit.side.title()} {kind.name} on "
                f"{unit.start}, can never reach the enemy: ground closed to it lies between."
            )
