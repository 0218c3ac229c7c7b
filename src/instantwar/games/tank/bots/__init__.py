"""The opponents of Tank Battles, and three yardsticks for measuring a battle."""

from instantwar.core.bots import Bots, RandomBot
from instantwar.core.lazy import lazy
from instantwar.games.tank.bots.recruit import Idle, Recruit, Sitter

BOTS: Bots = {
    "random": RandomBot,
    "recruit": Recruit,
    "veteran": lazy(__name__, "veteran:Veteran"),
    "general": lazy(__name__, "general:General"),
    "idle": Idle,
    "sitter": Sitter,
    "blind": lazy(__name__, "general:General", weights={"mission": 0.0}),
}
