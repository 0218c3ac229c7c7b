"""The opponents of Headquarters, and two fixed plans to measure them against."""

from collections.abc import Callable, Mapping
from functools import partial

from instantwar.core.bots import Bot, RandomBot
from instantwar.games.hq.bots.baselines import FixedPlan
from instantwar.games.hq.bots.commander import GENERAL, RECRUIT, VETERAN, Commander
from instantwar.games.hq.rules import Headquarters
from instantwar.games.hq.state import State

BOTS: Mapping[str, Callable[[Headquarters], Bot[State]]] = {
    "random": RandomBot,
    "recruit": partial(Commander, level=RECRUIT),
    "veteran": partial(Commander, level=VETERAN),
    "general": partial(Commander, level=GENERAL),
    "rush": partial(FixedPlan, rushes=True),
    "ring": partial(FixedPlan, rushes=False),
}
