"""The rule options of Headquarters."""

from instantwar.core.maps import MAX_TURNS
from instantwar.core.options import Option

QUIET_LIMIT = Option(
    "quiet_limit",
    "50",
    "Turns a side without a piece destroyed before the game is drawn",
    words=(),
    numbers=range(1, MAX_TURNS + 1),
    step=5,
)
