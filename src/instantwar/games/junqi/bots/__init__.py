"""The opponents. None is imported until it is asked for."""

from collections.abc import Callable, Mapping
from functools import partial

from instantwar.core.bots import Bot
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.state import State


def _random(rules: JunqiRules) -> Bot[State]:
    from instantwar.games.junqi.bots.baselines import Haphazard

    return Haphazard(rules)


def _commander(
    rules: JunqiRules, plies: int, nodes: int, whim: float, shrewd: bool = False
) -> Bot[State]:
    from instantwar.games.junqi.bots.commander import Commander, Talent

    return Commander(rules, Talent(plies, nodes, whim, shrewd))


def _rush(rules: JunqiRules, left: bool) -> Bot[State]:
    from instantwar.games.junqi.bots.baselines import Rush

    return Rush(rules, left)


BOTS: Mapping[str, Callable[[JunqiRules], Bot[State]]] = {
    "random": _random,
    "recruit": partial(_commander, plies=0, nodes=1, whim=0.3),
    "veteran": partial(_commander, plies=3, nodes=2_000, whim=0.1),
    "general": partial(_commander, plies=8, nodes=20_000, whim=0.05, shrewd=True),
    "rush_left": partial(_rush, left=True),
    "rush_right": partial(_rush, left=False),
}
