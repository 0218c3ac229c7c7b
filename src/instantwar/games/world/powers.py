"""The five powers and their two sides (W1, W3)."""

from typing import Final

from msgspec import Struct

ALLIES: Final = "allies"
AXIS: Final = "axis"
SIDE_NAMES: Final = {ALLIES: "Allies", AXIS: "Axis"}


class Power(Struct, frozen=True):
    id: str
    name: str
    adjective: str
    side: str
    capital: str
    treasury: int  # at the start


# In the order of play.
POWERS: Final = {
    power.id: power
    for power in (
        Power("ussr", "USSR", "Soviet", ALLIES, "rus", 24),
        Power("germany", "Germany", "German", AXIS, "ger", 32),
        Power("uk", "UK", "British", ALLIES, "gbr", 30),
        Power("japan", "Japan", "Japanese", AXIS, "jap", 25),
        Power("usa", "USA", "American", ALLIES, "eus", 36),
    )
}
SIDE: Final = {power.id: power.side for power in POWERS.values()}
MEMBERS: Final = {side: tuple(p for p in POWERS if SIDE[p] == side) for side in SIDE_NAMES}
OTHER_SIDE: Final = {ALLIES: AXIS, AXIS: ALLIES}
CAPITALS: Final = {power.capital: power.id for power in POWERS.values()}

# For each power: the powers of its side, itself among them, and those of the other.
FRIENDS: Final = {power: MEMBERS[SIDE[power]] for power in POWERS}
ENEMIES: Final = {power: MEMBERS[OTHER_SIDE[SIDE[power]]] for power in POWERS}
