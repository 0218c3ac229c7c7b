"""Orders as a player gives them. The presenter hands this part of its work to these functions."""

from instantwar.games.world.names import read_area
from instantwar.games.world.orders.expansion import expand
from instantwar.games.world.orders.spelling import spell, vocabulary
from instantwar.games.world.orders.verbs import VERBS
from instantwar.games.world.orders.warnings import warning

__all__ = ["VERBS", "expand", "read_area", "spell", "vocabulary", "warning"]
