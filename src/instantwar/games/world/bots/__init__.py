"""The computer's players. The planners are imported only when one of them is needed."""

from collections.abc import Callable, Mapping
from functools import partial

from instantwar.core.bots import Bot, RandomBot
from instantwar.games.world.rules import WorldRules
from instantwar.games.world.state import State


def _commander(level: str, rules: WorldRules) -> Bot[State]:
    from instantwar.games.world.bots.commander import Commander

    return Commander(rules, level)


BOTS: Mapping[str, Callable[[WorldRules], Bot[State]]] = {
    "random": RandomBot,
    "recruit": partial(_commander, "recruit"),
    "veteran": partial(_commander, "veteran"),
    "general": partial(_commander, "general"),
}
