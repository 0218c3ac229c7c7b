"""Phrases that orders, queries and prompts share."""

from collections.abc import Sequence

from instantwar.core.words import listing
from instantwar.games.tank.rules import TankRules


def abbreviated(name: str, width: int) -> str:
    """A name within a width, its last words as initials: "Windmill Hill" gives "Windmill H."."""
    words = name.split()
    for last in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > width and words[last][2:].isalpha():
            words[last] = f"{words[last][0]}."
    short = " ".join(words)
    return short if len(short) <= width else f"{name[: width - 1].rstrip()}."


def names(rules: TankRules, units: Sequence[int], most: int = 8) -> str:
    labels = [rules.units[unit].label for unit in units]
    if len(labels) > most:
        labels[most - 1 :] = [f"{len(labels) - most + 1} more"]
    return listing(labels)
