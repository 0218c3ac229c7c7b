"""The table of games. A package is imported only when its game is played."""

from importlib import import_module
from typing import Any

from instantwar.core.box import Box

# A game's id is also the name of its package and of its page in the manual.
GAMES = (
    "tank",
    "hq",
    "tyke",
    "junqi",
    "world",
)


def box(game: str) -> Box[Any]:
    found: Box[Any] = import_module(f"instantwar.games.{game}").BOX
    return found
