"""What one power could bring to every area in its next turn, to attack it or to hold it.

It is rougher than `Reach`, which is too slow to be asked again after every change to a plan.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache, reduce

import numpy as np

from instantwar.games.world.board import WorldBoard
from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import (
    ARM,
    BAT,
    INF,
    NOBODY,
    SUB,
    TRN,
    Army,
    plus,
    price_of,
)
from instantwar.games.world.bots.position import AIRCRAFT
from instantwar.games.world.bots.valuation.snapshot import Armies, Snapshot
from instantwar.games.world.powers import SIDE
from instantwar.games.world.rules import air
from instantwar.games.world.units import HOLD, LOSS_ORDER, move_of

SAIL = 2  # zones


class Waves:
    """`guarded` are the territories where the enemy has units, and `fleets` its ships' prices."""

    def __init__(
        self,
        snapshot: Snapshot,
        power: str,
        armies: Armies,
        aboard: Armies,
        guarded: Container[str],
        fleets: Mapping[str, int],
    ) -> None:
        self._snapshot, self._side, self._areas = snapshot, SIDE[power], snapshot.board.areas
        self._counts: dict[str, list[int]] = defaultdict(lambda: list(NOBODY))
        self.total = reduce(plus, (*armies.values(), *aboard.values()), NOBODY)
        # For each territory: the troops that it could land there, fetch from there, and not fetch.
        self.shipping = np.zeros((len(snapshot.sides), 3))
        self._lift: Counter[str] = Counter()
        self._room: Counter[str] = Counter()
        self.loads: dict[str, int] = {}  # by zone: the troops that its transports there can take
        self.coasts: dict[str, list[str]] = {}  # and where to
        known = snapshot.state.technologies[power]
        for area, army in armies.items():
            if army[INF] or army[ARM]:
                self._march(area, army, guarded)
            for kind in AIRCRAFT:
                if army[kind]:
                    self._fly(area, kind, army[kind], move_of(LOSS_ORDER[kind], known))
            if army[SUB] or army[BAT]:
                for zone in _waters(snapshot.board, snapshot.canals[self._side], area, SAIL):
                    self._counts[zone][SUB] += army[SUB]
                    self._counts[zone][BAT] += army[BAT]
        for zone, fleet in armies.items():
            if fleet[TRN]:
                load = self._load(zone, fleet[TRN], armies, aboard.get(zone, NOBODY))
                self._land(zone, *load, fleets)
        for area, line in snapshot.index.items():
            if area in armies or area in self._lift:
                troops = sum(armies.get(area, NOBODY)[: ARM + 1])
                fetched = min(troops, self._room[area])
                self.shipping[line] = self._lift[area], fetched, troops - fetched
        self.armies: Armies = {
            area: tuple(counts) for area, counts in self._counts.items() if any(counts)
        }

    def _march(self, origin: str, army: Army, guarded: Container[str]) -> None:
        snapshot, near = self._snapshot, self._areas[origin].land
        for area in near:
            self._counts[area][INF] += army[INF]
            self._counts[area][ARM] += army[ARM]
        driven: dict[str, None] = {}
        for between in near if army[ARM] else ():
            held = between in guarded or between in snapshot.guns or between in snapshot.industries
            if snapshot.sides.get(between) == self._side or (
                between in snapshot.sides and not held
            ):
                driven.update(dict.fromkeys(self._areas[between].land))
        for area in driven:
            if area != origin and area not in near:
                self._counts[area][ARM] += army[ARM]

    def _fly(self, base: str, kind: int, count: int, reach: int) -> None:
        snapshot, fields = self._snapshot, self._snapshot.held[self._side]
        for area in _in_range(snapshot.board, snapshot.neutrals, fields, base, reach):
            self._counts[area][kind] += count

    def _load(self, zone: str, holds: int, armies: Armies, aboard: Army) -> tuple[int, int]:
        """The infantry and armour that a fleet has, or can fetch from a step away."""
        snapshot, infantry, armour = self._snapshot, aboard[INF], aboard[ARM]
        for port in _shores(snapshot.board, snapshot.canals[self._side], zone, 1):
            if port in armies:
                self._room[port] += HOLD * holds
                infantry, armour = infantry + armies[port][INF], armour + armies[port][ARM]
        armour = min(armour, holds - min(holds, infantry // HOLD))
        return min(infantry, HOLD * (holds - armour)), armour

    def _land(self, zone: str, infantry: int, armour: int, fleets: Mapping[str, int]) -> None:
        self.loads[zone], self.coasts[zone] = infantry + armour, list(self._open(zone, fleets))
        for coast in self.coasts[zone]:
            self._lift[coast] += infantry + armour
            if self._snapshot.sides[coast] != self._side:
                self._counts[coast][INF] += infantry
                self._counts[coast][ARM] += armour

    def _open(self, zone: str, fleets: Mapping[str, int]) -> Iterator[str]:
        """The coasts in reach, but for those behind a fleet dearer than what could attack it."""
        snapshot = self._snapshot
        shores = _shores(snapshot.board, snapshot.canals[self._side], zone, SAIL)
        for coast, zones in shores.items():
            for off in zones if coast in snapshot.sides else ():
                if off not in fleets or fleets[off] <= price_of(tuple(self._counts[off])):
                    yield coast
                    break


@lru_cache(maxsize=512)
def _in_range(
    board: WorldBoard, neutrals: frozenset[str], fields: tuple[str, ...], base: str, reach: int
) -> list[str]:
    """Where aircraft can fight and still land. A carrier can come to meet its fighters."""
    to_land, afloat = air.spread(board, neutrals, fields), board.areas[base].is_sea
    return [
        area
        for area, steps in air.spread(board, neutrals, (base,)).items()
        if 0 < steps < reach and (afloat or steps + to_land.get(area, atlas.FAR) <= reach)
    ]


@lru_cache(maxsize=512)
def _waters(board: WorldBoard, shut: atlas.Canals, zone: str, most: int) -> list[str]:
    return [other for other, steps in atlas.by_sea(board, shut, zone).items() if steps <= most]


@lru_cache(maxsize=512)
def _shores(board: WorldBoard, shut: atlas.Canals, zone: str, most: int) -> dict[str, list[str]]:
    """The coasts within some steps of a zone, each with the zones off it that are in reach."""
    found: dict[str, list[str]] = {}
    for other in _waters(board, shut, zone, most):
        for coast in board.areas[other].land:
            found.setdefault(coast, []).append(other)
    return found
