"""The opponents of military chess, and two fixed plans to measure them against."""

from instantwar.core.bots import STAFF, Bots
from instantwar.core.lazy import lazy

BOTS: Bots = {
    "random": lazy(__name__, "baselines:Haphazard"),
    "recruit": lazy(__name__, "commander:Commander", level="recruit"),
    "veteran": lazy(__name__, "commander:Commander", level="veteran"),
    "general": lazy(__name__, "commander:Commander", level="general"),
    STAFF: lazy(__name__, "commander:Staff"),
    "rush_left": lazy(__name__, "baselines:Rush", left=True),
    "rush_right": lazy(__name__, "baselines:Rush", left=False),
}
