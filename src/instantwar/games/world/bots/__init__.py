"""The computer's players. The planners are imported only when one of them is needed."""

from collections.abc import Callable, Mapping
from functools import partial

from instantwar.core.bots import LEVELS, Bot, RandomBot
from instantwar.games.world.rules import WorldRules
from instantwar.games.world.state import State


def _commander(level: str, rules: WorldRules) -> Bot[State]:
    from instantwar.games.world.bots.commander import Commander
    from instantwar.games.world.bots.doctrine import doctrine_of

    return Commander(rules, partial(doctrine_of, level))


BOTS: Mapping[str, Callable[[WorldRules], Bot[State]]] = {
    level: RandomBot if level == "random" else partial(_commander, level) for level in LEVELS
}
