"""The opponents of Tyke's War, and two fixed plans to measure them against."""

from instantwar.core.bots import Bots, RandomBot
from instantwar.core.lazy import lazy

BOTS: Bots = {
    "random": RandomBot,
    "recruit": lazy(__name__, "commander:Commander", level="recruit"),
    "veteran": lazy(__name__, "commander:Commander", level="veteran"),
    "general": lazy(__name__, "commander:Commander", level="general"),
    "rush": lazy(__name__, "baselines:FixedPlan", waits=False),
    "wait": lazy(__name__, "baselines:FixedPlan", waits=True),
}
