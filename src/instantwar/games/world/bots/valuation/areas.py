"""Each territory and each fleet as a row of numbers, from the side of its holder."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import (
    ACC,
    ARM,
    BAT,
    BMB,
    COSTS,
    FTR,
    INF,
    NOBODY,
    SUB,
    TRN,
    Army,
    plus,
    price_of,
    with_more,
)
from instantwar.games.world.bots.position import arms_of
from instantwar.games.world.bots.valuation.danger import (
    SAFE,
    Attacker,
    Danger,
    Numbers,
    Place,
    danger,
    scaled,
)
from instantwar.games.world.bots.valuation.snapshot import Snapshot
from instantwar.games.world.bots.valuation.survey import RINGS, Survey
from instantwar.games.world.powers import AXIS, CAPITALS, MEMBERS, OTHER_SIDE, POWERS, SIDE
from instantwar.games.world.units import JET_POWER

_FADING = 0.6  # what an industry's output counts for, with each step from it


class Row(NamedTuple):
    area: str
    side: str
    numbers: Numbers
    sizes: Numbers  # what the area has at stake; the network puts a worth on each
    danger: Danger


class Areas:
    """What the forces do not change is worked out once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._areas = snapshot, snapshot.board.areas
        self._output = {side: self._production(side) for side in MEMBERS}
        self._ground = {area: self._lie(area, side) for area, side in snapshot.sides.items()}
        self._places = {
            area: Place(
                2 + 2 * self._areas[area].income + 60 * (area in CAPITALS),
                area in snapshot.guns,
                area in CAPITALS,
            )
            for area in snapshot.sides
        }
        known, two_hit = snapshot.state.technologies, snapshot.war.options.two_hit_battleships
        self._jets = [power for power in POWERS if JET_POWER in known[power]]
        self._arms = {
            (power, jets): arms_of(known[power], (JET_POWER,) * jets, two_hit)
            for power in POWERS
            for jets in (False, True)
        }

    def _production(self, side: str) -> dict[str, float]:
        """By territory: the new units that a side can place near it in a turn."""
        snapshot, owners = self._snapshot, self._snapshot.state.owners
        counts = Counter(owners[area] for area in snapshot.industries)
        found = dict.fromkeys(snapshot.sides, 0.0)
        for area in snapshot.industries:
            if SIDE[power := owners[area]] == side and power in snapshot.solvent:
                units: float = max(1, self._areas[area].income)
                if area in snapshot.unlimited:
                    units = snapshot.incomes[power] / COSTS[INF] * 2 / (1 + counts[power])
                for near, steps in snapshot.overland(area).items():
                    found[near] += units * _FADING**steps * (steps <= 5)
        return found

    def _lie(self, area: str, side: str) -> Numbers:
        snapshot, enemy = self._snapshot, OTHER_SIDE[side]
        steps, sides = snapshot.overland(area), snapshot.sides
        capitals = dict.fromkeys(MEMBERS, 0.0)
        for capital, power in CAPITALS.items():
            if capital in steps:
                capitals[SIDE[power]] = max(capitals[SIDE[power]], 2 / (1 + steps[capital]))
        capital_of = SIDE[CAPITALS[area]] if area in CAPITALS else ""
        return (
            1.0,
            side == AXIS,
            area in snapshot.guns,
            area in snapshot.industries,
            self._areas[area].income / 5,
            capital_of == side,
            capital_of == enemy,
            scaled(self._output[side][area]),
            scaled(self._output[enemy][area]),
            1 / front if (front := snapshot.to_enemy[area]) else 0.0,
            capitals[enemy],
            capitals[side],
            sum(self._areas[a].income for a in self._areas[area].land if sides.get(a) == enemy)
            / 10,
        )

    def territory(self, survey: Survey, area: str) -> Row:
        snapshot, side = self._snapshot, self._snapshot.sides[area]
        garrison, retaker = survey.garrisons[side].get(area, NOBODY), survey.retaker(area, side)
        chief, share = survey.chief(area, side) or (snapshot.state.owners[area], 1.0)
        peril = self._danger(survey, area, chief, garrison, retaker)
        numbers = (
            *self._ground[area],
            *_garrison(garrison, retaker),
            *_holder(chief, share, snapshot.waits[chief]),
            *peril.numbers,
        )
        sizes = (
            1.0,
            self._areas[area].income / 3,
            price_of(garrison) / 30,
            (garrison[INF] + garrison[ARM]) / 8,
            3 * (area in CAPITALS),
            area in snapshot.industries,
        )
        return Row(area, side, numbers, sizes, peril)

    def fleets(self, survey: Survey) -> Iterator[Row]:
        for side, fleets in survey.fleets.items():
            for zone in fleets:
                yield self._fleet(survey, zone, side)

    def _fleet(self, survey: Survey, zone: str, side: str) -> Row:
        snapshot, fleet, enemy = self._snapshot, survey.garrisons[side][zone], OTHER_SIDE[side]
        chief, share = survey.chief(zone, side) or (MEMBERS[side][0], 1.0)
        peril, price = self._danger(survey, zone, chief, fleet, NOBODY), price_of(fleet)
        waves = [survey.waves[power] for power in MEMBERS[side]]
        aboard = sum(sum(survey.aboard[power].get(zone, ())) for power in MEMBERS[side])
        loads = sum(each.loads.get(zone, 0) for each in waves)
        coasts = [snapshot.index[c] for each in waves for c in each.coasts.get(zone, ())]
        front = survey.strengths[enemy][coasts, RINGS.index(3)].max() if coasts else 0.0
        home = min([9, *self._to_yards(zone, chief)])
        numbers = (
            1.0,
            side == AXIS,
            1 / (1 + home),
            home <= 2,
            *(scaled(fleet[kind]) for kind in (TRN, SUB, FTR, ACC, BAT)),
            fleet[TRN] * COSTS[TRN] / price,
            scaled(aboard),
            scaled(loads),
            loads / (2 * fleet[TRN]) if fleet[TRN] else 0.0,
            scaled(front),
            zone in survey.fleets[enemy],
            *_holder(chief, share, snapshot.waits[chief]),
            *peril.numbers,
        )
        return Row(
            zone, side, numbers, (1.0, fleet[TRN] / 3, price / 30, aboard / 5, loads / 5), peril
        )

    def _to_yards(self, zone: str, power: str) -> Iterator[int]:
        snapshot = self._snapshot
        for area in snapshot.industries:
            if snapshot.state.owners[area] == power:
                steps = atlas.by_sea(snapshot.board, snapshot.canals[SIDE[power]], area)
                yield steps.get(zone, atlas.FAR)

    def _danger(
        self, survey: Survey, area: str, chief: str, garrison: Army, retaker: Army
    ) -> Danger:
        side, waits, place = SIDE[chief], self._snapshot.waits, self._places.get(area, Place(0))
        # Aircraft alone do not go after infantry.
        tempting = not place.stake or sum(garrison) > garrison[INF]
        waves = [
            (power, army)
            for power in MEMBERS[OTHER_SIDE[side]]
            if (army := survey.waves[power].armies.get(area))
            if tempting or army[INF] or army[ARM]
        ]
        if not waves:
            return SAFE
        jets = any(
            SIDE[power] == side and survey.armies[power].get(area, NOBODY)[FTR]
            for power in self._jets
        )
        attackers = tuple(
            Attacker(power, army, self._arms[power, jets], waits[power] > waits[chief])
            for power, army in waves
        )
        later = [each for each in attackers if each.later and place.stake]
        relief = NOBODY
        if later:
            strongest = max(later, key=lambda each: price_of(each.army))
            relief = self._relief(survey, area, side, waits[strongest.power])
        return danger(place, garrison, attackers, relief, retaker)

    def _relief(self, survey: Survey, area: str, side: str, turns: int) -> Army:
        """The troops that can march to a territory, or be placed in it, within some turns."""
        snapshot, troops = self._snapshot, NOBODY
        for power in (power for power in MEMBERS[side] if snapshot.waits[power] < turns):
            troops = plus(troops, survey.waves[power].armies.get(area, NOBODY))
            owned = snapshot.state.owners[area] == power and power in snapshot.solvent
            if owned and area in snapshot.industries:
                affordable = snapshot.state.treasury[power] // COSTS[INF]
                new = affordable if area in snapshot.unlimited else self._areas[area].income
                troops = with_more(troops, INF, new)
        return troops[: ARM + 1] + NOBODY[ARM + 1 :]


@lru_cache(maxsize=1024)
def _garrison(garrison: Army, retaker: Army) -> Numbers:
    counts = (garrison[kind] for kind in (INF, ARM, FTR, BMB))
    near = (retaker[INF] + retaker[ARM], retaker[FTR] + retaker[BMB])
    return (*map(scaled, counts), any(garrison), *map(scaled, near))


@lru_cache(maxsize=1024)
def _holder(chief: str, share: float, wait: int) -> Numbers:
    return (share, wait / 4, *(power == chief for power in POWERS))
