"""What a fleet needs: the escort that would keep it afloat, a safe launch, and loads to carry."""

from collections.abc import Mapping

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import (
    ACC,
    ARM,
    BAT,
    COSTS,
    FTR,
    INDEX,
    INF,
    NOBODY,
    SUB,
    TRN,
    Army,
    plus,
    price_of,
    with_more,
)
from instantwar.games.world.bots.position import SHIPS, Position
from instantwar.games.world.bots.shipping import Shipping
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.rules import placement
from instantwar.games.world.units import (
    DECK,
    LOSS_ORDER,
    TRANSPORT,
)

EXPOSURE = 5.0  # what the enemy may stand to gain by attacking a fleet on station
HARBOUR = 12.0  # and one that is only launched


class Navy:
    def __init__(
        self, position: Position, threats: Threats, shipping: Shipping, own: list[int]
    ) -> None:
        self._position, self._threats, self._shipping = position, threats, shipping
        self._war, self._state, self._doctrine = position.war, position.state, position.doctrine
        self._own = own  # the mover's units, by kind

    def _fleet(self, basket: Mapping[str, int]) -> Army:
        """The ships that can be on station soon, the new ones among them."""
        station, position = self._shipping.station, self._position
        fleet = position.fixed.get(station, NOBODY)
        for squad in position.squads:
            if squad.kind in SHIPS and self._shipping.distance(station, squad.area) <= 4:
                fleet = with_more(fleet, squad.kind, squad.size)
        return plus(
            fleet,
            tuple(
                (basket.get(kind, 0) + self._state.bought.get(kind, 0)) * (INDEX[kind] in SHIPS)
                for kind in LOSS_ORDER
            ),
        )

    def _exposure(self, fleet: Army) -> float:
        fighters = min(2 * fleet[ACC] - fleet[FTR], self._own[FTR])
        covered = with_more(fleet, FTR, max(0, fighters))
        return self._threats.plunder(self._shipping.station, covered)

    def escort(self, basket: Mapping[str, int]) -> Army | None:
        """The cheapest ships that would let transports stay on station, if any are needed."""
        if not self._shipping.yards or not self._shipping.station:
            return None
        fleet = self._fleet(basket)
        extra = with_more(NOBODY, TRN, max(0, 2 - fleet[TRN]))
        if self._exposure(plus(fleet, extra)) <= EXPOSURE:
            return None
        packages = [
            with_more(with_more(with_more(extra, ACC, carriers), BAT, battleships), kind, more)
            for carriers, battleships in ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (2, 1), (3, 2))
            if self.can_man(carriers)
            for kind in (TRN, SUB)
            for more in range(kind == SUB, 5)
        ]
        # Transports are wanted in any case.
        packages.sort(key=lambda ships: price_of(ships) - ships[TRN] * COSTS[TRN] // 4)
        return next(
            (p for p in packages if self._exposure(plus(fleet, p)) <= EXPOSURE), packages[-1]
        )

    def can_man(self, carriers: int) -> bool:
        """Whether it has a fighter for each new carrier, once the decks that it has are full."""
        spare = self._own[FTR] - DECK * (self._own[ACC] + carriers - 1)
        return not (carriers and self._doctrine.looks_ahead) or spare > 0

    def has_safe_harbour(self, ships: Army) -> bool:
        shipping = self._shipping
        for zone in placement.sites(self._war, self._state, TRANSPORT):
            fleet = shipping.cover(zone, plus(shipping.standing.get(zone, NOBODY), ships))
            if self._threats.plunder(zone, fleet) < HARBOUR:
                return True
        return False

    def waiting(self) -> float:
        """The loads that wait on the land masses of the industries that have no front."""
        position, shipping = self._position, self._shipping
        home = {
            a for y in shipping.yards for a in atlas.by_land(position.board, position.neutrals, y)
        }
        return sum(
            troops[INF] / 2 + troops[ARM] for a, troops in shipping.spare.items() if a in home
        )
