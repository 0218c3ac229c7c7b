"""The odds of a battle: exact where that is quick, and otherwise estimated."""

from instantwar.games.world.odds.calculator import calculate
from instantwar.games.world.odds.summary import Odds, Toll, percent

__all__ = ["Odds", "Toll", "calculate", "percent"]
