"""The computer's players. The planners are imported only when one of them is needed."""

from collections.abc import Callable, Mapping
from functools import partial

from instantwar.core.bots import Bot, RandomBot
from instantwar.games.world.bots.doctrine import DOCTRINES, Doctrine
from instantwar.games.world.rules import WorldRules
from instantwar.games.world.state import State


def _commander(doctrine: Doctrine, rules: WorldRules) -> Bot[State]:
    from instantwar.games.world.bots.commander import Commander

    return Commander(rules, doctrine)


BOTS: Mapping[str, Callable[[WorldRules], Bot[State]]] = {
    "random": RandomBot,
    **{level: partial(_commander, doctrine) for level, doctrine in DOCTRINES.items()},
}
