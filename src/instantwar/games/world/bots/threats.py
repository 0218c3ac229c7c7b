"""All that the enemy can bring against an area in its next turn, and what that may cost."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import (
    ARM,
    BAT,
    BMB,
    COSTS,
    FTR,
    INF,
    NOBODY,
    SUB,
    TRN,
    Arms,
    Army,
    at_cost,
    forecast,
    with_more,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import AIRCRAFT, Position, has_ships
from instantwar.games.world.powers import CAPITALS, POWERS
from instantwar.games.world.rules import air
from instantwar.games.world.units import LOSS_ORDER, move_of

# The enemy cannot attack everywhere at once, and is surest to attack where it gains most.
SURE = 0.95
TEMPTING = 12.0  # the gain at which the likelihood is half way between
FAR_SHORE = 0.4  # how likely a landing is on a shore of no importance
VITAL = 5  # the income of a territory that is too good to trade
ON_THE_GROUND = 0.6  # how likely the enemy is to bring all that it has against parked aircraft
LAST_STAND = 0.4  # what the lives of a capital's defenders count for


class Threat(NamedTuple):
    army: Army  # what is expected
    utmost: Army  # and all that could come
    arms: Arms
    shells: int
    stake: float
    lives: float  # what the difference in losses counts for
    relief: int  # infantry that will have joined the defence by then

    @property
    def invades(self) -> bool:
        return bool(self.army[INF] or self.army[ARM])


class Threats:
    def __init__(self, position: Position, goals: Goals, fear: float | None = None) -> None:
        self._position, self._goals = position, goals
        self._doctrine = position.doctrine
        self._fear = position.doctrine.fear if fear is None else fear
        self._areas = position.board.areas
        self._capital = POWERS[position.me].capital
        self._known: dict[str, Threat | None] = {}
        self._fleets = {
            zone: army
            for zone, army in position.standing().items()
            if self._areas[zone].is_sea and has_ships(army)
        }
        fields = tuple(area for area in position.board.territories if position.is_enemy(area))
        self._to_land = air.spread(position.board, position.neutrals, fields)
        self._wings: dict[str, list[tuple[str, int, int, int, atlas.Steps]]] = {}
        self._voyages: dict[str, dict[str, dict[str, list[atlas.Course]]]] = {}
        self._survey()

    def _survey(self) -> None:
        """Note each enemy's aircraft, and for each zone the ways that its ships can come."""
        position = self._position
        shut = position.their_canals()
        for power in position.enemies:
            self._wings[power], self._voyages[power] = [], {}
        for area, foes in position.foes.items():
            for power, army in foes.items():
                for kind in AIRCRAFT:
                    if army[kind]:
                        reach = move_of(LOSS_ORDER[kind], position.state.technologies[power])
                        steps = position.flights(area, reach, wary=False)
                        self._wings[power].append((area, kind, army[kind], reach, steps))
                if has_ships(army):
                    for course in atlas.courses(position.board, shut, (), area, 2):
                        ways = self._voyages[power].setdefault(course[-1], {})
                        ways.setdefault(area, []).append(course)

    def against(self, area: str) -> Threat | None:
        """The enemy's units that are in the area itself are taken to be gone."""
        if area not in self._known:
            wanted = self._doctrine.wary or area in (self._capital, self._goals.favoured)
            self._known[area] = self._combined(area) if wanted else None
        return self._known[area]

    def _combined(self, area: str) -> Threat | None:
        position, doctrine = self._position, self._doctrine
        gather = self._by_sea if self._areas[area].is_sea else self._by_land
        waves = []
        for power in position.enemies:
            counts, shells = gather(area, power)
            if any(counts):
                invades = bool(counts[INF] or counts[ARM])
                waves.append((invades, sum(counts), power, counts, shells))
        if not waves:
            return None
        (invaded, size, power, counts, shells), *others = sorted(waves, reverse=True)
        for invades, second, _, more, _ in others:
            # Powers attack apart (W44), so it is the squares of their numbers that add up.
            share = (hypot(size, second) - size) / second
            share *= 1.0 if invades or not invaded else 0.5
            share *= doctrine.capital_wave if self._is_dear(area) else doctrine.second_wave
            counts = [
                count + round(extra * share) for count, extra in zip(counts, more, strict=True)
            ]
        utmost = tuple(counts)
        if not self._is_dear(area):
            counts = [
                round(count * (doctrine.air_muster if kind in AIRCRAFT else doctrine.muster))
                for kind, count in enumerate(counts)
            ]
        arms = position.attacked_by[power]
        weights, relief = self._weights(area), self._relief(area, power)
        return Threat(tuple(counts), utmost, arms, shells, *weights, relief)

    def _is_dear(self, area: str) -> bool:
        """Whether the enemy must be expected to bring everything."""
        return area in CAPITALS or area == self._goals.favoured

    def _weights(self, area: str) -> tuple[float, float]:
        position, stake = self._position, self._goals.stake(area)
        doctrine, fear = self._doctrine, self._fear
        if self._areas[area].is_sea:
            return 0.0, doctrine.sea_fear
        if area in CAPITALS:
            if not position.is_friendly(area):
                return stake, 1.0
            return stake * (1.0 if CAPITALS[area] == position.me else doctrine.ally), LAST_STAND
        if area == self._goals.favoured:
            # To have taken it meets the request, so only a garrison is worth the whole stake.
            return stake * (1.0 if position.is_friendly(area) else 0.1), fear
        stake *= 1 - doctrine.tenacity * self._goals.edge(area)
        vital = area in position.state.industries or self._areas[area].income >= VITAL
        remote = not any(position.is_enemy(other) for other in self._areas[area].land)
        if remote and area not in position.industries and not vital:
            return stake * doctrine.ground * FAR_SHORE, fear * FAR_SHORE
        return stake * (doctrine.vital if vital else doctrine.ground), fear

    def _relief(self, area: str, attacker: str) -> int:
        """The infantry that an ally can buy for its own capital, if its turn comes first."""
        position, owner = self._position, CAPITALS.get(area, attacker)
        if owner == position.me or owner not in position.friends or not position.is_friendly(area):
            return 0
        turns = [*POWERS, *POWERS]
        turns = turns[turns.index(position.me) :]
        in_time = turns.index(owner) < turns.index(attacker) and area in position.industries
        return position.state.treasury[owner] // COSTS[INF] if in_time else 0

    def _by_air(self, area: str, power: str) -> list[int]:
        counts = list(NOBODY)
        home = max(1, self._to_land.get(area, atlas.FAR))
        for base, kind, count, reach, steps in self._wings[power]:
            if area in steps and base != area:
                # A carrier can come to meet its fighters.
                deck = kind == FTR and self._areas[base].is_sea and steps[area] < reach
                if deck or steps[area] + home <= reach or self._position.war.options.kamikazes:
                    counts[kind] += count
        return counts

    def _by_sea(self, zone: str, power: str) -> tuple[list[int], int]:
        counts = self._by_air(zone, power)
        for start in self._voyages[power].get(zone, ()):
            if start != zone:
                fleet = self._position.foes[start][power]
                counts[SUB] += fleet[SUB]
                counts[BAT] += fleet[BAT]
        return counts, 0

    def _by_land(self, area: str, power: str) -> tuple[list[int], int]:
        foes, near = self._position.foes, self._areas[area].land
        counts = self._by_air(area, power)
        counted = {area}
        for other in near:
            if other in foes and power in foes[other]:
                counts[INF] += foes[other][power][INF]
                counts[ARM] += foes[other][power][ARM]
                counted.add(other)
        driven = set(counted)
        for between in near:
            for other in self._areas[between].land:
                if other in foes and other not in driven and power in foes[other]:
                    armour = foes[other][power][ARM]
                    if armour and self._is_passable(between, area):
                        counts[ARM] += armour
                        driven.add(other)
        shells = self._add_landing(area, power, counts, counted, driven)
        return counts, shells

    def _is_passable(self, between: str, target: str) -> bool:
        """Whether the enemy's armour could drive or blitz through (W18)."""
        position = self._position
        if not position.is_friendly(between):
            return between not in position.neutrals
        if between in position.guns or between in position.industries:
            return False
        guard = sum(position.fixed.get(between, NOBODY))
        # Before a capital a picket is not trusted if the enemy's ally could clear it away.
        return not guard or (guard < 3 and target in CAPITALS and self._is_flanked(between))

    def _is_flanked(self, area: str) -> bool:
        foes = self._position.foes
        return len({power for other in self._areas[area].land for power in foes.get(other, ())}) > 1

    def _add_landing(
        self, area: str, power: str, counts: list[int], counted: set[str], driven: set[str]
    ) -> int:
        """Add what transports can put ashore, and say how many battleships would support it."""
        position = self._position
        starts: dict[str, None] = {}
        ports: dict[str, None] = {}
        for start, course in self._approaches(area, power):
            starts[start] = None
            if position.foes[start][power][TRN]:
                ports.update(dict.fromkeys(course))
        holds = sum(position.foes[start][power][TRN] for start in starts)
        if not holds:
            return 0
        if area not in CAPITALS:
            holds = round(holds * self._doctrine.sea_muster)
        infantry = sum(position.laden.get(start, NOBODY)[INF] for start in starts)
        armour = sum(position.laden.get(start, NOBODY)[ARM] for start in starts)
        for shore in {shore for port in ports for shore in self._areas[port].land} - counted:
            troops = position.foes.get(shore, {}).get(power, NOBODY)
            infantry += troops[INF]
            armour += 0 if shore in driven else troops[ARM]
        pairs = min(holds, infantry // 2)
        armour = min(holds - pairs, armour)
        infantry = min(infantry, 2 * (holds - armour))
        counts[INF] += infantry
        counts[ARM] += armour
        return sum(position.foes[s][power][BAT] for s in starts) if infantry or armour else 0

    def _approaches(self, area: str, power: str) -> Iterator[tuple[str, atlas.Course]]:
        """The courses that end off a coast, but for those which a friendly fleet bars."""
        for zone in self._areas[area].sea:
            for start, courses in self._voyages[power].get(zone, {}).items():
                for course in courses:
                    if not any(self._is_barred(other, power) for other in course[1:]):
                        yield start, course

    def _is_barred(self, zone: str, power: str) -> bool:
        if zone not in self._fleets:
            return False
        attackers, arms = tuple(self._by_sea(zone, power)[0]), self._position.attacked_by[power]
        return forecast(attackers, self._fleets[zone], arms).win < 0.2

    def fall(self, area: str, garrison: Army) -> float:
        """The chance that a territory is lost, if the enemy throws everything at it."""
        threat = self.against(area)
        if not (threat and threat.invades):
            return 0.0
        gun = area in self._position.guns
        return forecast(threat.army, garrison, threat.arms, gun, threat.shells).win

    def plunder(self, zone: str, fleet: Army) -> float:
        """By how much the price of a fleet's losses would pass the enemy's, if it were attacked."""
        if not (threat := self.against(zone)):
            return 0.0
        attack = forecast(threat.army, fleet, at_cost(threat.arms))
        return attack.damage - attack.cost

    def risk(self, area: str, garrison: Army, without: Army = NOBODY) -> float:
        """What the enemy stands to gain by attacking, in IPC; perhaps `without` some troops."""
        threat = self.against(area)
        if threat is None:
            return 0.0
        army, stake = threat.army, threat.stake
        if without is not NOBODY:
            army = (max(0, army[INF] - without[INF]), max(0, army[ARM] - without[ARM]), *army[2:])
        if threat.relief:
            garrison = with_more(garrison, INF, threat.relief)
        invades = army[INF] or army[ARM]
        if not any(garrison):
            return self._feared(stake, stake) if invades else 0.0
        if stake and not (invades or garrison[FTR] or garrison[BMB]):
            return 0.0
        gun = area in self._position.guns
        attack = forecast(army, garrison, threat.arms, gun, threat.shells)
        # For a capital, the enemy will lose aircraft to keep a land unit alive (W41).
        lost = stake * (attack.win if invades and area == self._capital else attack.take)
        gain = lost + threat.lives * (attack.damage - attack.cost)
        if gun and invades and (army[FTR] or army[BMB]):
            troops = forecast(army[:2] + NOBODY[2:], garrison, threat.arms, False, threat.shells)
            gain = max(gain, stake * troops.take + threat.lives * (troops.damage - troops.cost))
        risk = self._feared(gain, lost or threat.lives * attack.win * attack.damage / 4)
        if stake and area not in CAPITALS and (garrison[FTR] or garrison[BMB]):
            raid = forecast(threat.utmost, garrison, at_cost(threat.arms), gun, threat.shells)
            aircraft = COSTS[FTR] * garrison[FTR] + COSTS[BMB] * garrison[BMB]
            risk += ON_THE_GROUND * max(0.0, min(raid.damage - raid.cost, raid.win * aircraft))
        return risk

    def _feared(self, gain: float, exposed: float) -> float:
        likely, margin = self._doctrine.likely, self._doctrine.margin * exposed
        if gain <= 0:
            return margin
        return gain * (likely + (SURE - likely) * gain / (gain + TEMPTING)) + margin
