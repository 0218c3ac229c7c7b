"""Phrases that orders, queries and prompts share."""

from collections.abc import Sequence

from instantwar.core.words import listing
from instantwar.games.tank.rules import TankRules


def names(rules: TankRules, units: Sequence[int], most: int = 8) -> str:
    labels = [rules.units[unit].label for unit in units]
    if len(labels) > most:
        labels[most - 1 :] = [f"{len(labels) - most + 1} more"]
    return listing(labels)
