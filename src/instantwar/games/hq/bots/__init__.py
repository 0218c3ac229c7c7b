"""The opponents of Headquarters, and two fixed plans to measure them against."""

from instantwar.core.bots import Bots, RandomBot
from instantwar.core.lazy import lazy

BOTS: Bots = {
    "random": RandomBot,
    "recruit": lazy(__name__, "commander:Commander", level="recruit"),
    "veteran": lazy(__name__, "commander:Commander", level="veteran"),
    "general": lazy(__name__, "commander:Commander", level="general"),
    "rush": lazy(__name__, "baselines:FixedPlan", rushes=True),
    "ring": lazy(__name__, "baselines:FixedPlan", rushes=False),
}
