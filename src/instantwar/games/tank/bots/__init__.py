"""The opponents of Tank Battles. The two that think are imported only when they are seated."""

from collections.abc import Callable, Mapping

from instantwar.core.bots import Bot, RandomBot
from instantwar.games.tank.bots.recruit import Idle, Recruit
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State


def _veteran(rules: TankRules) -> Bot[State]:
    from instantwar.games.tank.bots.veteran import Veteran

    return Veteran(rules)


def _general(rules: TankRules) -> Bot[State]:
    from instantwar.games.tank.bots.general import General

    return General(rules)


BOTS: Mapping[str, Callable[[TankRules], Bot[State]]] = {
    "random": RandomBot,
    "recruit": Recruit,
    "veteran": _veteran,
    "general": _general,
    "idle": Idle,
}
