"""The list of games. A package is imported only when its game is played."""

from importlib import import_module
from typing import Any, NamedTuple

from instantwar.core.definition import GameDefinition


class About(NamedTuple):
    name: str
    kind: str  # what sort of game it is, in at most 34 characters
    length: str  # of one game


# A game's id is also the name of its package and of its page in the manual.
GAMES = {
    "tank": About("Tank Battles", "Platoons on hexes, and a campaign", "20 min"),
    "hq": About("Headquarters", "Dice: march or shoot to their HQ", "10 min"),
    "tyke": About("Tyke's War", "Race your stacks across a river", "20 min"),
    "junqi": About("Military Chess", "Hidden ranks: find their flag", "20 min"),
    "world": About("World War 1942", "Five powers, by land, sea and air", "1-6 h"),
}


def definition(game: str) -> GameDefinition[Any]:
    found: GameDefinition[Any] = import_module(f"instantwar.games.{game}").GAME
    return found
