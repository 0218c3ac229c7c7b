"""The odds of a battle: exact where that is quick, and otherwise estimated."""

from instantwar.games.world.odds.calculator import calculate
from instantwar.games.world.odds.planned import attack_odds, battle_odds
from instantwar.games.world.odds.strike import trial_odds
from instantwar.games.world.odds.summary import Odds, Toll, percent

__all__ = ["Odds", "Toll", "attack_odds", "battle_odds", "calculate", "percent", "trial_odds"]
