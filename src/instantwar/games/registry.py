"""The list of games. A package is imported only when its game is played."""

from importlib import import_module
from typing import Any

from instantwar.core.definition import GameDefinition

# A game's id is also the name of its package and of its page in the manual.
GAMES = (
    "tank",
    "hq",
    "tyke",
    "junqi",
    "world",
)


def definition(game: str) -> GameDefinition[Any]:
    found: GameDefinition[Any] = import_module(f"instantwar.games.{game}").GAME
    return found
