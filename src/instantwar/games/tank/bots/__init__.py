"""The opponents of Tank Battles, and one that does nothing."""

from instantwar.core.bots import Bots, RandomBot
from instantwar.core.lazy import lazy
from instantwar.games.tank.bots.recruit import Idle, Recruit

BOTS: Bots = {
    "random": RandomBot,
    "recruit": Recruit,
    "veteran": lazy(__name__, "veteran:Veteran"),
    "general": lazy(__name__, "general:General"),
    "idle": Idle,
}
