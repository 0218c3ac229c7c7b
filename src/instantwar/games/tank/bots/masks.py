"""Sets of hexes as the bits of an integer, so that a gun's range costs a few shifts."""

from collections.abc import Iterable

from instantwar.core.hexes import column_row
from instantwar.games.tank.board import Ground


class Masks:
    """The bit of each hex. Columns are skewed, so that each direction is one shift everywhere."""

    def __init__(self, ground: Ground) -> None:
        self._height = ground.rows + 2  # spare bits keep a step off one column out of the next
        self.index: dict[str, int] = {}
        for cell in ground.terrain:
            column, row = column_row(cell)
            self.index[cell] = column * self._height + row - (column + 1) // 2
        self._map = self.of(ground.terrain)
        altitude = self._altitude = ground.altitude
        self._levels = [self.of(c for c in altitude if altitude[c] == n) for n in (1, 2, 3)]
        self._above = self._levels[1] | self._levels[2], self._levels[2], 0

    def of(self, cells: Iterable[str]) -> int:
        mask, index = 0, self.index
        for cell in cells:
            mask |= 1 << index[cell]
        return mask

    def bit(self, cell: str) -> int:
        return 1 << self.index[cell]

    def spread(self, mask: int, radius: int) -> int:
        """The hexes at most `radius` steps from any in `mask`."""
        height = self._height
        for _ in range(radius if mask else 0):
            south, north = mask | mask << 1, mask | mask >> 1
            mask = (south | north | north << height | south >> height) & self._map
        return mask

    def above(self, cell: str) -> int:
        """All the hexes that are higher than this one."""
        return self._above[self._altitude[cell] - 1]

    def below(self, posts: int, radius: int) -> int:
        """The hexes within `radius` of a post that is higher than they are."""
        low, middle, high = self._levels
        from_high = self.spread(posts & high, radius) & (low | middle)
        return from_high | self.spread(posts & middle, radius) & low
