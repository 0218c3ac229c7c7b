"""Choosing attacks: for each target the least force that pays, and then the best of them first."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import accumulate
from typing import NamedTuple

from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import (
    ARM,
    BMB,
    COSTS,
    INF,
    NOBODY,
    TRN,
    Army,
    Forecast,
    after_hits,
    forecast,
    plus,
    price_of,
    with_more,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.muster import Muster, Pick, Wings
from instantwar.games.world.bots.openings import Thrust
from instantwar.games.world.bots.position import AIRCRAFT, TROOPS, Position, has_ships
from instantwar.games.world.bots.shipping import BULK, Shipping
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import CAPITALS, POWERS

# What a unit of each kind might have done elsewhere.
HIRE = (0.15, 0.3, 0.0, 0.4, 0.5, 0.6, 1.0, 1.2)


class Attack(NamedTuple):
    target: str
    picks: tuple[Pick, ...]
    army: Army
    outlook: Forecast
    value: float  # with the counter-attack reckoned in
    gain: float  # of the battle alone
    first: "Attack | None" = None  # the sea battle that clears the way for a landing


class Offensive:
    """One greedy pass over the targets."""

    def __init__(self, position: Position, goals: Goals, doctrine: Doctrine) -> None:
        self._position, self._goals, self._doctrine = position.copy(), goals, doctrine
        self._threats = Threats(position, goals, doctrine.counter_fear)
        self.shipping = Shipping(self._position, goals, self._threats)
        self._muster = Muster(self._position, goals, self.shipping)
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
        self.attacks: list[Attack] = []
        self.passed_over: list[Attack] = []  # those that did not seem to pay

    def adopt(self, attack: Attack) -> None:
        if attack.first:
            self.adopt(attack.first)
        self.attacks.append(attack._replace(first=None))
        self._muster.enlist(attack.target, attack.picks)
        self._guard = self._guard_without(sum(map(self.from_home, attack.picks)))

    def follow(self, thrust: Thrust) -> None:
        """Adopt an attack from the book, if its units are there and its odds are still fair."""
        target, zone, position = thrust.target, thrust.zone, self._position
        if zone in position.hostile and not self._is_attacked(zone):
            return
        if target in position.hostile:
            wings = self._muster.by_sea(target)
        elif target in self._muster.targets() and zone in ("", *self._muster.beaches(target)):
            wings = self._muster.by_land(target, zone, only=thrust.units)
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
        attack = _Scales(self, target, wings, zone, 0.0, 0.0).attack(tuple(map(len, wings)))
        if not wanted.total() and attack.outlook.win >= 0.55:
            self.adopt(attack._replace(picks=attack.picks + self._muster.gunships(zone)))

    def can_mount(self, attack: Attack) -> bool:
        zones = {pick.voyage.course[-1] for pick in attack.picks if pick.voyage}
        barred = zones & self._position.hostile - {other.target for other in self.attacks}
        if self._is_attacked(attack.target) or bool(barred) != bool(attack.first):
            return False
        return self._muster.has(attack.picks + (attack.first.picks if attack.first else ()))

    def choose(self, barred: Container[str] = ()) -> list[Attack]:
        offers = [
            attack
            for target in self._muster.targets()
            if target not in barred and not self._is_attacked(target)
            if (attack := self._best(target))
        ]
        while offers:
            attack = max(offers, key=lambda offer: offer.value)
            offers.remove(attack)
            if self._is_attacked(attack.target):
                continue
            if attack.value < self._doctrine.worthwhile:
                self.passed_over.append(attack)
            elif self.can_mount(attack):
                self.adopt(attack)
            elif fresh := self._best(attack.target):
                offers.append(fresh)
        self._add_spare_aircraft()
        return self.attacks

    def _is_attacked(self, target: str) -> bool:
        return any(attack.target == target for attack in self.attacks)

    def _best(self, target: str) -> Attack | None:
        if self._position.board.areas[target].is_sea:
            return self._size(target, self._muster.by_sea(target), self._doctrine.least_odds)
        found = [self._size(target, self._muster.by_land(target), self._doctrine.least_odds)]
        zones = self._muster.beaches(target) if self._goals.is_in_theatre(target) else []
        found += [self._landing(target, zone) for zone in zones]
        return max(filter(None, found), key=lambda attack: attack.value, default=None)

    def _landing(self, target: str, zone: str) -> Attack | None:
        """An amphibious assault, planned as one with any sea battle that must come first."""
        muster, first, odds = self._muster, None, 1.0
        if zone in self._position.hostile:
            cleared = next((attack for attack in self.attacks if attack.target == zone), None)
            first = None if cleared else self._size(zone, muster.by_sea(zone), 0.85, lean=True)
            battle = cleared or first
            if not battle or battle.outlook.win < 0.85:
                return None
            odds = battle.outlook.win
        wings = muster.by_land(target, zone, first.picks if first else ())
        attack = self._size(target, wings, self._doctrine.least_odds, zone=zone)
        if not attack or not any(pick.voyage for pick in attack.picks):
            return None
        value = (
            attack.value * odds + (first.value if first else 0) - muster.peril(zone, attack.picks)
        )
        if first:
            return attack._replace(value=value, first=first)
        return attack._replace(value=value, picks=attack.picks + muster.gunships(zone))

    def _size(
        self, target: str, wings: Wings, least_odds: float, zone: str = "", lean: bool = False
    ) -> Attack | None:
        """Climb to the best number to send from each wing, from a small force and from all."""
        limits = tuple(map(len, wings))
        if not any(limits):
            return None
        weigh = _Scales(
            self, target, wings, zone, least_odds, 8.0 if lean else self._doctrine.thrift
        )
        everyone = weigh.attack(limits)
        if everyone.outlook.win < least_odds:
            return None
        guard = sum(self._position.defenders(target))
        foot = min(limits[0], guard + 1)
        small = (foot, min(limits[1], guard + 1 - foot), min(limits[2], guard))
        best = max((limits, small, (limits[0], 0, limits[2])), key=weigh.value)
        for _ in range(12):
            better = max(_nearby(best, limits), key=weigh.value)
            if weigh.value(better) <= weigh.value(best):
                break
            best = better
        attack = weigh.attack(best)
        sound = attack.outlook.win >= self.odds_needed(attack.army, least_odds)
        return attack if sound and attack.picks else None

    def _add_spare_aircraft(self) -> None:
        """Aircraft that nothing else needs may still save a life or two."""
        for index, attack in enumerate(self.attacks):
            for pick in self._muster.by_air(attack.target) if attack.outlook.damage else ():
                army = with_more(attack.army, pick.kind, 1)
                outlook, gain, _ = self.weigh(attack.target, army, 0)
                if gain < self.weigh(attack.target, attack.army, 0)[1] + 0.25:
                    break
                self._muster.enlist(attack.target, (pick,))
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
        near = target in self._position.board.areas[capital].land
        killed = self._position.defenders(target) if near else NOBODY
        return max(
            0.0, risk(capital, self._guard_without(troops), killed) - risk(capital, self._guard)
        )

    def engaged(self, target: str) -> Army:
        return self._position.engaged.get(target, NOBODY)

    def shells(self, zone: str) -> int:
        return sum(pick.number for pick in self._muster.gunships(zone)) if zone else 0

    def weigh(self, target: str, army: Army, shells: int) -> tuple[Forecast, float, float]:
        """An attack's forecast, its yield, and what the counter-attack takes from that."""
        position, goals = self._position, self._goals
        gun = target in position.guns
        outlook = forecast(
            army, position.defenders(target), position.arms_against(target), gun, shells
        )
        gain = goals.appetite * outlook.damage - outlook.cost
        left = survivors(army, outlook)
        if position.board.areas[target].is_sea:
            cargo = COSTS[INF] * sum(position.laden.get(target, NOBODY))
            gain += outlook.win * (cargo + self._doctrine.convoy * position.defenders(target)[TRN])
            exposed = self._muster.peril(target, (), left) if has_ships(left) else 0.0
            return outlook, gain, outlook.win * exposed
        if not (army[INF] or army[ARM]):
            return outlook, gain, 0.0
        if target in CAPITALS:
            outlook = outlook._replace(take=outlook.win)
        garrison, exposed = left, self._threats.risk(target, left)
        reserves = after_hits(self._muster.reserves(target), round(outlook.hits))
        if exposed and sum(reserves) > sum(left):
            reinforced = self._threats.risk(target, reserves) + 1.0
            garrison, exposed = min((left, exposed), (reserves, reinforced), key=lambda way: way[1])
        if target in CAPITALS:
            exposed /= 2  # its treasury and a turn's income are gone even if it is retaken
        retaken = self._doctrine.retaking * self._threats.fall(target, garrison)
        gain += outlook.take * goals.prize(target, retaken)
        advance = goals.draw(target) * (left[INF] + BULK[ARM] * left[ARM])
        return outlook, gain, outlook.take * (exposed - advance)


class _Scales:
    """The value of sending the first so many of each wing."""

    def __init__(
        self, plan: Offensive, target: str, wings: Wings, zone: str, odds: float, thrift: float
    ) -> None:
        self._plan, self._target, self._wings, self._odds = plan, target, wings, odds
        self._base, self._shells = plan.engaged(target), plan.shells(zone)
        self._armies = [
            list(
                accumulate(wing, lambda army, p: with_more(army, p.kind, p.number), initial=NOBODY)
            )
            for wing in wings
        ]
        self._costs = [
            list(
                accumulate(
                    (p.cost + thrift * plan.hire[p.kind] * p.number for p in wing), initial=0.0
                )
            )
            for wing in wings
        ]
        self._guards = [list(accumulate(map(plan.from_home, wing), initial=0)) for wing in wings]
        self._known: dict[tuple[int, ...], tuple[float, float, Army, Forecast]] = {}

    def value(self, sizes: tuple[int, ...]) -> float:
        if sizes not in self._known:
            foot, horse, air = sizes
            armies, costs = self._armies, self._costs
            army = plus(plus(armies[0][foot], armies[1][horse]), plus(armies[2][air], self._base))
            outlook, gain, exposed = self._plan.weigh(self._target, army, self._shells)
            value = gain - exposed - costs[0][foot] - costs[1][horse] - costs[2][air]
            value -= self._plan.weakening(
                self._target, self._guards[0][foot] + self._guards[1][horse]
            )
            value -= 200 * max(0.0, self._plan.odds_needed(army, self._odds) - outlook.win)
            self._known[sizes] = (value, gain, army, outlook)
        return self._known[sizes][0]

    def attack(self, sizes: tuple[int, ...]) -> Attack:
        self.value(sizes)
        value, gain, army, outlook = self._known[sizes]
        picks = (
            pick for wing, size in zip(self._wings, sizes, strict=True) for pick in wing[:size]
        )
        return Attack(self._target, tuple(picks), army, outlook, value, gain)


def _nearby(sizes: tuple[int, ...], limits: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for wing, (size, limit) in enumerate(zip(sizes, limits, strict=True)):
        step = 1 + size // 6
        for other in (max(0, size - step), min(limit, size + step)):
            yield (*sizes[:wing], other, *sizes[wing + 1 :])


def survivors(army: Army, outlook: Forecast) -> Army:
    """The troops or ships that hold the field after a win."""
    left = after_hits(army, round(outlook.hits))
    if not (army[INF] or army[ARM]):
        return (*left[: TRN + 2], 0, 0, *left[BMB + 1 :])
    return (*left[:2], *NOBODY[2:]) if left[INF] or left[ARM] else (1, *NOBODY[1:])
