"""Choosing attacks: for each target the least force that pays, and then the best of them first."""

from collections import Counter
from collections.abc import Container, Iterator

from instantwar.games.world.bots.bases import has_heavy_bombers
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import (
    ARM,
    BAT,
    BMB,
    COSTS,
    INF,
    NOBODY,
    TRN,
    UNOPPOSED,
    Army,
    Forecast,
    after_hits,
    forecast,
    price_of,
    with_more,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.muster import Muster, Pick, Wings
from instantwar.games.world.bots.openings import Thrust
from instantwar.games.world.bots.position import AIRCRAFT, TROOPS, Position, has_ships
from instantwar.games.world.bots.shipping import BULK, Shipping
from instantwar.games.world.bots.sizing import Attack, Scales, nearby, survivors
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import CAPITALS, POWERS

# What a unit of each kind might have done elsewhere.
HIRE = (0.15, 0.3, 0.0, 0.4, 0.5, 0.6, 1.0, 1.2)
SEA_ODDS = 0.85  # for a battle that a landing, or the safety of a fleet, depends on


class Offensive:
    """One greedy pass over the targets. Its `position` has the units that are left."""

    def __init__(self, position: Position, goals: Goals, doctrine: Doctrine) -> None:
        self.position, self._goals, self._doctrine = position.copy(), goals, doctrine
        self._threats = Threats(position, goals, doctrine.counter_fear)
        self.shipping = Shipping(self.position, goals, self._threats)
        self.muster = Muster(self.position, goals, self.shipping)
        self._capital = POWERS[position.me].capital
        threat = position.is_friendly(self._capital) and self._threats.against(self._capital)
        besieged = self.besieged = bool(threat and threat.invades)
        self._guard = position.best_garrison(self._capital) if besieged else NOBODY
        self._guards = {
            index
            for index, squad in enumerate(position.squads if besieged else ())
            if squad.kind in TROOPS and position.can_join(squad, self._capital)
        }
        self.hire = [
            cost * (doctrine.air_thrift if kind in AIRCRAFT else 1)
            for kind, cost in enumerate(HIRE)
        ]
        if has_heavy_bombers(position):
            self.hire[BMB] += doctrine.raid_hire / max(0.2, doctrine.thrift)
        self.attacks: list[Attack] = []

    def adopt(self, attack: Attack) -> None:
        if attack.first:
            self.adopt(attack.first)
        self.attacks.append(attack._replace(first=None))
        self.muster.enlist(attack.target, attack.picks)
        self._guard = self._guard_without(sum(map(self.from_home, attack.picks)))

    def follow(self, thrust: Thrust) -> None:
        """Adopt an attack from the book, if its units are there and its odds are still fair."""
        target, zone, position = thrust.target, thrust.zone, self.position
        if zone in position.hostile and not self._is_attacked(zone):
            return
        if target in position.hostile:
            wings = self.muster.by_sea(target)
        elif target in self.muster.targets() and zone in ("", *self.muster.beaches(target)):
            wings = self.muster.by_land(target, zone, only=thrust.units)
        else:
            return
        wanted = Counter(thrust.units)
        for wing in wings:
            chosen = []
            for pick in wing:
                key = (position.squads[pick.squad].area, pick.kind)
                if pick.squad >= 0 and wanted[key] >= pick.number:
                    wanted[key] -= pick.number
                    chosen.append(pick)
            wing[:] = chosen
        attack = Scales(self, target, wings, zone, 0.0, 0.0).attack(tuple(map(len, wings)))
        if not wanted.total() and attack.outlook.win >= 0.55:
            self.adopt(attack._replace(picks=attack.picks + self.muster.gunships(zone)))

    def all_in(self, target: str) -> Iterator[Attack]:
        """By all the troops that can come, with the aircraft and without, at any odds."""
        zones = (z for z in self.muster.beaches(target) if z not in self.position.hostile)
        for zone in ("", *zones):
            wings = self.muster.by_land(target, zone)
            foot, horse, air = map(len, wings)
            scales = Scales(self, target, wings, zone, 0.0, 0.0)
            for aloft in {0, air} if foot or horse else ():
                attack = scales.attack((foot, horse, aloft))
                yield attack._replace(picks=attack.picks + self.muster.gunships(zone))

    def with_all_ships(self, zone: str) -> Attack | None:
        """A battle at sea by every warship in reach, and the fewest aircraft that make it sure."""
        wings = self.muster.by_sea(zone)
        submarines, battleships, aircraft = map(len, wings)
        scales = Scales(self, zone, wings, "", 0.0, 0.0)
        sizes = range(aircraft + 1) if battleships else ()
        attacks = (scales.attack((submarines, battleships, aloft)) for aloft in sizes)
        return next((attack for attack in attacks if attack.outlook.win >= SEA_ODDS), None)

    def can_mount(self, attack: Attack) -> bool:
        zones = {pick.voyage.course[-1] for pick in attack.picks if pick.voyage}
        barred = zones & self.position.hostile - {other.target for other in self.attacks}
        if self._is_attacked(attack.target) or bool(barred) != bool(attack.first):
            return False
        return self.muster.has(attack.picks + (attack.first.picks if attack.first else ()))

    def choose(self, barred: Container[str] = ()) -> list[Attack]:
        offers = [
            attack
            for target in self.muster.targets()
            if target not in barred and not self._is_attacked(target)
            if (attack := self.best(target))
        ]
        while offers:
            attack = max(offers, key=lambda offer: offer.value)
            offers.remove(attack)
            if self._is_attacked(attack.target) or attack.value < self._doctrine.worthwhile:
                continue
            if self.can_mount(attack):
                self.adopt(attack)
            elif fresh := self.best(attack.target):
                offers.append(fresh)
        self._add_spare_aircraft()
        return self.attacks

    def _is_attacked(self, target: str) -> bool:
        return any(attack.target == target for attack in self.attacks)

    def best(self, target: str) -> Attack | None:
        if self.position.board.areas[target].is_sea:
            return self._size(target, self.muster.by_sea(target), self._doctrine.least_odds)
        found = [self._size(target, self.muster.by_land(target), self._doctrine.least_odds)]
        found += self._dashes(target) if self._doctrine.looks_ahead else ()
        zones = self.muster.beaches(target) if self._goals.is_in_theatre(target) else []
        found += [self._landing(target, zone) for zone in zones]
        return max(filter(None, found), key=lambda attack: attack.value, default=None)

    def _dashes(self, target: str) -> Iterator[Attack]:
        """Armour can take an empty territory, and be back among friends before the enemy moves."""
        position, goals, risk = self.position, self._goals, self._threats.risk
        if target in position.state.units:
            return
        retaken = self._doctrine.retaking * self._threats.fall(target, NOBODY)
        gain = goals.prize(target, retaken)
        for pick in self.muster.next_door(target, ARM):
            net = gain - risk(target, NOBODY) - pick.cost - self._doctrine.thrift * self.hire[ARM]
            for end in filter(position.is_friendly, position.board.areas[target].land):
                others = self.shipping.standing.get(end, NOBODY)
                others = with_more(others, ARM, -(end == position.squads[pick.squad].area))
                exposed = max(0.0, risk(end, with_more(others, ARM, 1)) - risk(end, others))
                value = net + BULK[ARM] * goals.draw(end) - exposed
                yield Attack(target, (pick,), NOBODY, UNOPPOSED, value, gain, back=end)

    def _landing(self, target: str, zone: str) -> Attack | None:
        """An amphibious assault, planned as one with any sea battle that must come first."""
        muster, first, odds = self.muster, None, 1.0
        if zone in self.position.hostile:
            cleared = next((attack for attack in self.attacks if attack.target == zone), None)
            first = None if cleared else self._size(zone, muster.by_sea(zone), SEA_ODDS, lean=True)
            battle = cleared or first
            if not battle or battle.outlook.win < SEA_ODDS:
                return None
            odds = battle.outlook.win
        wings = muster.by_land(target, zone, first.picks if first else ())
        attack = self._size(target, wings, self._doctrine.least_odds, zone=zone)
        if not attack or not any(pick.voyage for pick in attack.picks):
            return None
        peril = muster.peril(zone, attack.picks)
        value = attack.value * odds + (first.value if first else 0) - peril
        if first:
            return attack._replace(value=value, first=first)
        gunships = muster.gunships(zone)
        if self._doctrine.looks_ahead and gunships:
            # They will end the turn where the transports do, so their risk is part of the price.
            battleships = with_more(NOBODY, BAT, sum(pick.number for pick in gunships))
            value -= max(0.0, muster.peril(zone, attack.picks, battleships) - peril)
        return attack._replace(value=value, picks=attack.picks + gunships)

    def _size(
        self, target: str, wings: Wings, least_odds: float, zone: str = "", lean: bool = False
    ) -> Attack | None:
        """Climb to the best number to send from each wing, from a small force and from all."""
        limits = tuple(map(len, wings))
        if not any(limits):
            return None
        weigh = Scales(
            self, target, wings, zone, least_odds, 8.0 if lean else self._doctrine.thrift
        )
        everyone = weigh.attack(limits)
        if everyone.outlook.win < least_odds:
            return None
        guard = sum(self.position.defenders(target))
        foot = min(limits[0], guard + 1)
        small = (foot, min(limits[1], guard + 1 - foot), min(limits[2], guard))
        best = max((limits, small, (limits[0], 0, limits[2])), key=weigh.value)
        for _ in range(12):
            better = max(nearby(best, limits), key=weigh.value)
            if weigh.value(better) <= weigh.value(best):
                break
            best = better
        attack = weigh.attack(best)
        sound = attack.outlook.win >= self.odds_needed(attack.army, least_odds)
        return attack if sound and attack.picks else None

    def _add_spare_aircraft(self) -> None:
        """Aircraft that nothing else needs may still save a life or two."""
        for index, attack in enumerate(self.attacks):
            for pick in self.muster.by_air(attack.target) if attack.outlook.damage else ():
                army = with_more(attack.army, pick.kind, 1)
                outlook, gain, _ = self.weigh(attack.target, army, 0)
                if gain < self.weigh(attack.target, attack.army, 0)[1] + 0.25:
                    break
                self.muster.enlist(attack.target, (pick,))
                attack = self.attacks[index] = attack._replace(
                    picks=(*attack.picks, pick), army=army, outlook=outlook, gain=attack.gain + 0.25
                )

    def odds_needed(self, army: Army, least: float) -> float:
        """A plan is judged as if its attacks succeed, so the larger must be the surer."""
        return max(least, min(self._doctrine.sure_odds, least + price_of(army) / 200))

    def from_home(self, pick: Pick) -> int:
        return pick.number if pick.squad in self._guards else 0

    def _guard_without(self, troops: int) -> Army:
        return after_hits(self._guard, troops)

    def weakening(self, target: str, troops: int) -> float:
        """What it risks to take troops from the capital's defence, less the besiegers killed."""
        if not troops:
            return 0.0
        risk, capital = self._threats.risk, self._capital
        near = target in self.position.board.areas[capital].land
        killed = self.position.defenders(target) if near else NOBODY
        return max(
            0.0, risk(capital, self._guard_without(troops), killed) - risk(capital, self._guard)
        )

    def engaged(self, target: str) -> Army:
        return self.position.engaged.get(target, NOBODY)

    def shells(self, zone: str) -> int:
        return sum(pick.number for pick in self.muster.gunships(zone)) if zone else 0

    def weigh(self, target: str, army: Army, shells: int) -> tuple[Forecast, float, float]:
        """An attack's forecast, its yield, and what the counter-attack takes from that."""
        position, goals = self.position, self._goals
        gun = target in position.guns
        outlook = forecast(
            army, position.defenders(target), position.arms_against(target), gun, shells
        )
        gain = goals.appetite * outlook.damage - outlook.cost
        left = survivors(army, outlook)
        if position.board.areas[target].is_sea:
            cargo = COSTS[INF] * sum(position.laden.get(target, NOBODY))
            gain += outlook.win * (cargo + self._doctrine.convoy * position.defenders(target)[TRN])
            exposed = self.muster.peril(target, (), left) if has_ships(left) else 0.0
            return outlook, gain, outlook.win * exposed
        if not (army[INF] or army[ARM]):
            return outlook, gain, 0.0
        if target in CAPITALS:
            outlook = outlook._replace(take=outlook.win)
        garrison, exposed = left, self._threats.risk(target, left)
        reserves = after_hits(self.muster.reserves(target), round(outlook.hits))
        if exposed and sum(reserves) > sum(left):
            reinforced = self._threats.risk(target, reserves) + 1.0
            garrison, exposed = min((left, exposed), (reserves, reinforced), key=lambda way: way[1])
        if target in CAPITALS:
            exposed /= 2  # its treasury and a turn's income are gone even if it is retaken
        retaken = self._doctrine.retaking * self._threats.fall(target, garrison)
        gain += outlook.take * goals.prize(target, retaken)
        advance = goals.draw(target) * (left[INF] + BULK[ARM] * left[ARM])
        return outlook, gain, outlook.take * (exposed - advance)
