"""The rule options of Tyke's War."""

from instantwar.core.maps import MAX_TURNS
from instantwar.core.options import Option

OPTIONS = (
    Option(
        "quiet_limit",
        "40",
        "Turns a side without a loss or an entry before the game is ended",
        words=(),
        numbers=range(1, MAX_TURNS + 1),
        step=5,
    ),
    Option("split_stacks", "off", "Part of a stack may move away from the rest"),
)
