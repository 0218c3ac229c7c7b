"""What is fixed for a whole game."""

from msgspec import Struct

from instantwar.games.world.board import WorldBoard
from instantwar.games.world.options import Options


class War(Struct, frozen=True):
    board: WorldBoard
    options: Options

    def name(self, area: str) -> str:
        return self.board.areas[area].name
