"""The purchases that the general tries beside the usual one."""

from collections import Counter
from collections.abc import Iterator

from instantwar.games.world.bots.position import Position
from instantwar.games.world.bots.purchase import Quartermaster
from instantwar.games.world.rules import purchase
from instantwar.games.world.units import (
    AA_GUN,
    ARMOUR,
    BATTLESHIP,
    CARRIER,
    INDUSTRY,
    INFANTRY,
    KINDS,
    TRANSPORT,
)

ESCORTS = ((CARRIER,), (BATTLESHIP,), (CARRIER, CARRIER), (CARRIER, BATTLESHIP), ())


class Baskets:
    """Infantry takes up whatever money and room are left."""

    def __init__(self, position: Position, usual: Quartermaster) -> None:
        war, state, self._usual = position.war, position.state, usual
        self._prices = {kind: purchase.price(war, state, position.me, kind) for kind in KINDS}
        self._money = self.cost(usual.basket) + usual.money
        self._room = _size(usual.basket) + usual.room
        self.site = next(iter(usual.sites()), "")

    def cost(self, basket: Counter[str]) -> int:
        return sum(self._prices[kind] * count for kind, count in basket.items())

    def fleets(self) -> Iterator[Counter[str]]:
        """For troops that must go by sea: a whole fleet at once, which no small step leads to."""
        usual = self._usual
        if not usual.can_use(TRANSPORT, {}):
            return
        for escort in map(Counter, ESCORTS):
            manned = usual.can_use(CARRIER, {CARRIER: escort[CARRIER] - 1})
            if self._fits(escort) and (manned or not escort[CARRIER]):
                transports = (self._money - self.cost(escort)) // self._prices[TRANSPORT]
                escort[TRANSPORT] = min(transports, self._room - _size(escort))
                yield self._filled(escort, upgrade=True)

    def near(self, basket: Counter[str]) -> Iterator[Counter[str]]:
        """With a little more or less of one kind."""
        for kind in (kind for kind in KINDS if kind not in (INFANTRY, AA_GUN)):
            step = Counter({kind: 2 if kind == ARMOUR else 1})
            if self._usual.can_use(kind, basket) and (more := self._paid_for(basket + step, kind)):
                yield self._filled(more, upgrade=True)
            if basket[kind]:
                yield self._filled(basket - step, upgrade=kind != ARMOUR)

    def _fits(self, basket: Counter[str]) -> bool:
        return self.cost(basket) <= self._money and _size(basket) <= self._room

    def _paid_for(self, basket: Counter[str], wanted: str) -> Counter[str] | None:
        for kind in (INFANTRY, ARMOUR, TRANSPORT):
            while kind != wanted and basket[kind] and not self._fits(basket):
                basket[kind] -= 1
        return basket if self._fits(basket) else None

    def _filled(self, basket: Counter[str], upgrade: bool) -> Counter[str]:
        affordable = (self._money - self.cost(basket)) // self._prices[INFANTRY]
        basket[INFANTRY] += max(0, min(self._room - _size(basket), affordable))
        better = basket - Counter({INFANTRY: 1}) + Counter({ARMOUR: 1})
        return better if upgrade and basket[INFANTRY] and self._fits(better) else +basket


def _size(basket: Counter[str]) -> int:
    return basket.total() - basket[INDUSTRY]
