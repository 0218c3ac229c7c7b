"""What is fixed for a whole game."""

from msgspec import Struct

from instantwar.games.world.board import WorldBoard
from instantwar.games.world.options import Options
from instantwar.games.world.powers import POWERS, SIDE


class Goal(Struct, frozen=True):
    """How a short war is won (W99): one side needs some of these areas by the last round."""

    side: str
    areas: tuple[str, ...]
    needed: int
    last_round: int


class War(Struct, frozen=True):
    board: WorldBoard
    options: Options
    powers: tuple[str, ...] = tuple(POWERS)  # those that take part, in the order of play
    goal: Goal | None = None

    def name(self, area: str) -> str:
        return self.board.areas[area].name

    def members(self, side: str) -> tuple[str, ...]:
        return tuple(power for power in self.powers if SIDE[power] == side)
