"""The opponents of World War 1942."""

from instantwar.core.bots import Bots, RandomBot
from instantwar.core.lazy import lazy

BOTS: Bots = {
    "random": RandomBot,
    "recruit": lazy(__name__, "commander:Commander", level="recruit"),
    "veteran": lazy(__name__, "commander:Commander", level="veteran"),
    "general": lazy(__name__, "general:General"),
}
