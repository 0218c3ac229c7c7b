"""Where each side's forces stand in one position, and what they can reach."""

from functools import lru_cache, reduce

import numpy as np

from instantwar.games.world.board import WorldBoard
from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import (
    ARM,
    BMB,
    FTR,
    INF,
    NOBODY,
    TRN,
    Army,
    plus,
    price_of,
)
from instantwar.games.world.bots.valuation.network import Matrix
from instantwar.games.world.bots.valuation.snapshot import Armies, Forces, Snapshot
from instantwar.games.world.bots.valuation.waves import Waves
from instantwar.games.world.powers import MEMBERS, OTHER_SIDE, POWERS, SIDE

RINGS = (1, 2, 3, 5)  # the steps within which a side's strength round a territory is summed

_Givens = tuple[Armies, Armies, set[str], dict[str, int]]


class Survey:
    """Whatever the forces leave as it was in the `last` survey of a snapshot is taken from that."""

    def __init__(self, snapshot: Snapshot, forces: Forces, last: "Survey | None" = None) -> None:
        self._snapshot, self.armies, self.aboard = snapshot, forces.armies, forces.aboard
        self.garrisons = {side: self._joined(side) for side in MEMBERS}
        self.fleets = {  # their prices
            side: {a: price_of(army) for a, army in armies.items() if a not in snapshot.sides}
            for side, armies in self.garrisons.items()
        }
        self._givens: dict[str, _Givens] = {power: self._given(power) for power in POWERS}
        self.waves: dict[str, Waves] = {}
        self.changed = set() if last else set(snapshot.sides)  # in what is there, or can come
        for power, givens in self._givens.items():
            if last and last._givens[power] == givens:
                self.waves[power] = last.waves[power]
                continue
            waves = self.waves[power] = Waves(snapshot, power, *givens)
            if last:
                differences = self.armies[power].items() ^ last.armies[power].items()
                differences |= waves.armies.items() ^ last.waves[power].armies.items()
                self.changed.update(area for area, _ in differences)
        self.strengths = {side: self._strengths(side) for side in MEMBERS}

    def _joined(self, side: str) -> Armies:
        joined: Armies = {}
        for power in MEMBERS[side]:
            for area, army in self.armies[power].items():
                joined[area] = plus(joined[area], army) if area in joined else army
        return joined

    def _given(self, power: str) -> _Givens:
        """All that a power's waves depend on."""
        enemy, armies = OTHER_SIDE[SIDE[power]], self.armies[power]
        areas = self._snapshot.board.areas
        ahead = {near for area, army in armies.items() if army[ARM] for near in areas[area].land}
        fleets = self.fleets[enemy] if any(army[TRN] for army in armies.values()) else {}
        return armies, self.aboard[power], ahead & self.garrisons[enemy].keys(), fleets

    def _strengths(self, side: str) -> Matrix:
        """For each territory, the infantry that a side has within each ring, or their like."""
        snapshot = self._snapshot
        present = np.zeros(len(snapshot.sides))
        for area, army in self.garrisons[side].items():
            if area in snapshot.sides:
                aircraft = army[FTR] + army[BMB]
                present[snapshot.index[area]] = army[INF] + 1.3 * army[ARM] + 0.6 * aircraft
        return _rings(snapshot.board, snapshot.neutrals, tuple(snapshot.sides)) @ present

    def shipping(self, side: str) -> Matrix:
        return reduce(np.add, (self.waves[power].shipping for power in MEMBERS[side]))

    def chief(self, area: str, side: str) -> tuple[str, float] | None:
        """The power with the dearest part of a garrison, and that part."""
        if area not in self.garrisons[side]:
            return None
        most, chief = 0, ""
        for power in MEMBERS[side]:
            if (army := self.armies[power].get(area)) and (price := price_of(army)) > most:
                most, chief = price, power
        return chief, most / price_of(self.garrisons[side][area])

    def retaker(self, territory: str, side: str) -> Army:
        """The dearest force with troops in it that one power could bring to a territory."""
        best = NOBODY
        for power in MEMBERS[side]:
            army = self.waves[power].armies.get(territory, NOBODY)
            if (army[INF] or army[ARM]) and (best is NOBODY or price_of(army) > price_of(best)):
                best = army
        return best


@lru_cache(maxsize=8)
def _rings(board: WorldBoard, neutrals: frozenset[str], territories: tuple[str, ...]) -> Matrix:
    """By territory and ring, which of the territories are within it."""
    steps = (atlas.by_land(board, neutrals, origin) for origin in territories)
    return np.array(
        [[[far.get(a, atlas.FAR) <= ring for a in territories] for ring in RINGS] for far in steps],
        dtype=np.float64,
    )
