"""All that each enemy power can bring against an area in its next turn."""

from collections.abc import Iterator, Sequence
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
    Forecast,
    at_cost,
    forecast,
    price_of,
)
from instantwar.games.world.bots.position import AIRCRAFT, SHIPS, TROOPS, Position, has_ships
from instantwar.games.world.powers import CAPITALS, POWERS
from instantwar.games.world.rules import air
from instantwar.games.world.units import DECK, LOSS_ORDER, move_of

# What a failed attack destroys, as a multiple of the average, in two cases taken as equally
# likely. They give about the exact odds of two blows at a large garrison.
LUCKS = (0.85, 1.35)


class Wave(NamedTuple):
    power: str
    army: Army
    shells: int  # the battleships that would support its landing


def turns_until(mover: str, power: str) -> int:
    """How many turns after the mover's a power's comes."""
    order = list(POWERS)
    return (order.index(power) - order.index(mover)) % len(order)


def in_turn(
    position: Position, area: str, waves: Sequence[Wave], garrison: Army
) -> Iterator[tuple[float, Forecast]]:
    """The attacks that the waves may come to make, each on what those before have left."""
    lucks = LUCKS if len(waves) > 1 else (1.0,)
    for luck in lucks:
        chance, left = 1 / len(lucks), garrison
        for power, army, shells in waves:
            arms = at_cost(position.attacked_by[power])
            attack = forecast(army, left, arms, area in position.guns, shells)
            if area in CAPITALS and (army[INF] or army[ARM]):
                attack = attack._replace(take=attack.win)  # it keeps a land unit until last (W41)
            yield chance, attack
            chance *= 1 - attack.take
            left = _left_of(left, attack, luck)


def _left_of(garrison: Army, attack: Forecast, luck: float) -> Army:
    """If the attack does not take the area."""
    damage = (attack.damage - attack.take * price_of(garrison)) / max(1e-6, 1 - attack.take)
    damage *= luck
    left = list(garrison)
    for kind, count in enumerate(garrison):
        left[kind] -= min(count, max(0, round(damage / COSTS[kind])))
        damage -= count * COSTS[kind]
    return tuple(left)


class Reach:
    """The enemy's units that are in the area itself are taken to be gone."""

    def __init__(self, position: Position) -> None:
        self._position, self._areas = position, position.board.areas
        self._order = sorted(position.enemies, key=lambda power: turns_until(position.me, power))
        self._fleets = {
            zone: army
            for zone, army in position.standing().items()
            if self._areas[zone].is_sea and has_ships(army)
        }
        fields = tuple(area for area in position.board.territories if position.is_enemy(area))
        self._to_land = air.spread(position.board, position.neutrals, fields)
        self._wings: dict[str, list[tuple[str, int, int, int, atlas.Steps]]] = {}
        self._voyages: dict[str, dict[str, dict[str, list[atlas.Course]]]] = {}
        self._carriers: dict[str, dict[str, int]] = {}  # by power and zone
        self._survey(atlas.shut_canals(position.board, fields))

    def _survey(self, shut: atlas.Canals) -> None:
        """Note each enemy's aircraft, and for each zone the ways that its ships can come."""
        position = self._position
        for power in position.enemies:
            self._wings[power], self._voyages[power], self._carriers[power] = [], {}, {}
        for area, foes in position.foes.items():
            for power, army in foes.items():
                for kind in AIRCRAFT:
                    if army[kind]:
                        reach = move_of(LOSS_ORDER[kind], position.state.technologies[power])
                        steps = position.flights(area, reach, wary=False)
                        self._wings[power].append((area, kind, army[kind], reach, steps))
                if army[ACC]:
                    self._carriers[power][area] = army[ACC]
                if has_ships(army):
                    for course in atlas.courses(position.board, shut, (), area, 2):
                        ways = self._voyages[power].setdefault(course[-1], {})
                        ways.setdefault(area, []).append(course)

    def waves(self, area: str) -> tuple[Wave, ...]:
        """In the order of play."""
        gather = self._by_sea if self._areas[area].is_sea else self._by_land
        gathered = ((power, *gather(area, power)) for power in self._order)
        return tuple(
            Wave(power, tuple(army), shells) for power, army, shells in gathered if any(army)
        )

    def all_out(self, area: str) -> tuple[Wave, ...]:
        """The waves, with every ship to take hits and every fighter that a carrier can meet."""
        waves = []
        for power in self._order:
            if self._areas[area].is_sea:
                army, shells = self._by_air(area, power), 0
                for start in self._voyages[power].get(area, ()):
                    for kind in SHIPS:
                        army[kind] += self._position.foes[start][power][kind]
            else:
                army, shells = self._by_land(area, power)
            army[FTR] += self._met_by_carriers(area, power)
            waves.append(Wave(power, tuple(army), shells))
        return tuple(wave for wave in waves if any(wave.army))

    def _met_by_carriers(self, area: str, power: str) -> int:
        """The fighters that have the range for an area only if a carrier sails to them (W32)."""
        carriers = self._carriers[power]
        if not carriers:
            return 0
        position, fighters = self._position, 0
        homing = {base for base, kind, _ in self._flights(area, power) if kind == FTR}
        for base, kind, count, reach, steps in self._wings[power]:
            if kind == FTR and area in steps and base not in homing:
                onward = position.flights(area, reach - steps[area], wary=False)
                voyages = (self._voyages[power].get(zone, ()) for zone in onward)
                fighters += count * any(start in carriers for ways in voyages for start in ways)
        return min(fighters, DECK * sum(carriers.values()))

    def origins(self, area: str, power: str) -> Iterator[tuple[str, int]]:
        """Where each kind in a wave comes from, but for the troops that come by sea."""
        yield from ((base, kind) for base, kind, _ in self._flights(area, power))
        if self._areas[area].is_sea:
            starts = self._voyages[power].get(area, ())
            yield from ((start, kind) for start in starts if start != area for kind in (SUB, BAT))
            return
        for other, steps in atlas.by_land(self._position.board, frozenset(), area).items():
            if steps > 2:
                return
            yield from ((other, kind) for kind in TROOPS[steps - 1 :] if steps)

    def _flights(self, area: str, power: str) -> Iterator[tuple[str, int, int]]:
        home = max(1, self._to_land.get(area, atlas.FAR))
        for base, kind, count, reach, steps in self._wings[power]:
            if area in steps and base != area:
                # A carrier can come to meet its fighters.
                deck = kind == FTR and self._areas[base].is_sea and steps[area] < reach
                if deck or steps[area] + home <= reach or self._position.war.options.kamikazes:
                    yield base, kind, count

    def _by_air(self, area: str, power: str) -> list[int]:
        counts = list(NOBODY)
        for _, kind, count in self._flights(area, power):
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
        if self._position.war.options.paratroopers and not (counts[INF] or counts[ARM]):
            self._add_drop(area, power, counts)
        return counts, shells

    def _add_drop(self, area: str, power: str, counts: list[int]) -> None:
        """Where no other troops can come, bombers bring infantry instead of fighting (W90)."""
        for base, kind, count in self._flights(area, power):
            if kind == BMB:
                carried = min(count, self._position.foes[base][power][INF])
                counts[INF] += carried
                counts[BMB] -= carried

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
            holds = round(holds * position.doctrine.sea_muster)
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
