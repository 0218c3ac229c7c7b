"""The opponents of Tank Battles."""

from collections.abc import Callable, Mapping

from instantwar.core.bots import Bot, RandomBot
from instantwar.games.tank.bots.general import General
from instantwar.games.tank.bots.recruit import Idle, Recruit
from instantwar.games.tank.bots.veteran import Veteran
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State

BOTS: Mapping[str, Callable[[TankRules], Bot[State]]] = {
    "random": RandomBot,
    "recruit": Recruit,
    "veteran": Veteran,
    "general": General,
    "idle": Idle,
}
