"""The opponents of Tyke's War, and two fixed plans to measure them against."""

from collections.abc import Callable, Mapping
from functools import partial

from instantwar.core.bots import Bot, RandomBot
from instantwar.games.tyke.bots.baselines import FixedPlan
from instantwar.games.tyke.bots.commander import GENERAL, RECRUIT, VETERAN, Commander
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.state import State

BOTS: Mapping[str, Callable[[TykesWar], Bot[State]]] = {
    "random": RandomBot,
    "recruit": partial(Commander, level=RECRUIT),
    "veteran": partial(Commander, level=VETERAN),
    "general": partial(Commander, level=GENERAL),
    "rush": partial(FixedPlan, waits=False),
    "wait": partial(FixedPlan, waits=True),
}
