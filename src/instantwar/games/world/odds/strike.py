"""An attack with all that can come: its orders, each passed by the rules, and its odds."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from instantwar.core.dice import FixedDice
from instantwar.core.rules import Action
from instantwar.games.world.odds.planned import attack_odds
from instantwar.games.world.odds.summary import Odds
from instantwar.games.world.rules import (
    air,
    assault,
    combat,
    ferry,
    forces,
    land,
    moves,
    transports,
)
from instantwar.games.world.rules.combat import Attack
from instantwar.games.world.rules.move import Move
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import COMBAT_MOVE, PURCHASE, State
from instantwar.games.world.units import (
    AIRCRAFT,
    ARMOUR,
    BATTLESHIP,
    BOMBER,
    CARRIER,
    INFANTRY,
    KINDS,
    SHIPS,
    SUBMARINE,
    TRANSPORT,
    TROOPS,
    move_of,
)
from instantwar.games.world.war import War

_LONGEST_CROSSING = 4  # steps: aboard, two zones, and ashore
_WARSHIPS = (SUBMARINE, BATTLESHIP, CARRIER)


class Strike(NamedTuple):
    orders: tuple[Action, ...]  # legal in this order, in the combat move
    state: State  # once they are given
    attack: Attack

    @property
    def origins(self) -> tuple[str, ...]:
        return tuple(sorted({order[1] for order in self.orders})) or (self.attack.area,)


def strikes(
    war: War, state: State, target: str, origins: Collection[str] | None = None
) -> list[Strike]:
    """The ways to throw everything at an area, or all that is in `origins`.

    There are two where a landing must first win at sea, for the aircraft may join either battle.
    """
    if state.phase not in (PURCHASE, COMBAT_MOVE):
        return list(_Muster(war, state, target, ()).strike())
    muster = _Muster(war, replace(state, phase=COMBAT_MOVE), target, origins)
    if war.board.areas[target].is_sea:
        muster.send(SHIPS, target)
        blockade = None
    else:
        muster.march()
        muster.ship()
        muster.drop()
        blockade = muster.escort()
    found: list[Strike] = []
    for area in filter(None, (target, blockade)):
        flown = muster.copy()
        flown.send(AIRCRAFT, area)
        if area != target and flown.orders == muster.orders:
            break
        if area != target:
            flown.send(AIRCRAFT, target)
        found += flown.strike()
    return found


def best_strike(
    war: War, state: State, target: str, origins: Collection[str] | None = None
) -> tuple[Strike, Odds] | None:
    ways = strikes(war, state, target, origins)
    rated = ((way, attack_odds(war, way.state, way.attack)) for way in ways)
    return max(rated, key=lambda pair: (pair[1].capture, pair[1].win), default=None)


def trial_odds(war: War, state: State, origins: Collection[str], target: str) -> Odds | None:
    """If all in `origins` that could still join an attack did so. None if there would be none."""
    best = best_strike(war, state, target, origins)
    return best[1] if best else None


class _Muster:
    def __init__(
        self, war: War, state: State, target: str, origins: Collection[str] | None
    ) -> None:
        self._war, self._target, self._origins = war, target, origins
        self._play = Play(war, state, FixedDice())
        self.orders: list[Action] = []

    def copy(self) -> "_Muster":
        twin = _Muster(self._war, self._play.state, self._target, self._origins)
        twin.orders += self.orders
        return twin

    def strike(self) -> Iterator[Strike]:
        state = self._play.state
        attack = combat.planned_attack(self._war, state, self._target)
        if attack and attack.attackers:
            yield Strike(tuple(self.orders), state, attack)

    def _near(self, area: str, steps: int) -> Iterator[str]:
        """The other areas within some steps that units may be drawn from, the nearest first."""
        for other, distance in air.distances(self._war, self._play.state, area).items():
            if distance > steps:
                return
            allowed = self._origins is None or other in self._origins
            if distance and allowed and other in self._play.state.units:
                yield other

    def _order(self, origin: str, target: str, most: int, kind: str, verb: str = "move") -> None:
        if sent := moves.send_most(self._play, Move(verb, origin, target, most, kind)):
            self.orders.append((verb, origin, target, str(sent), kind))

    def send(self, kinds: Collection[str], area: str) -> None:
        """The ships or aircraft that have no other task."""
        for kind in kinds:
            state = self._play.state
            for origin in self._near(area, move_of(kind, state.technologies[state.power])):
                free = (s for s in forces.own(state, origin, kind) if not s.moved and not s.task)
                self._order(origin, area, forces.total(free), kind)

    def march(self) -> None:
        for kind in TROOPS:
            for origin in self._near(self._target, KINDS[kind].move):
                move = Move("move", origin, self._target, 1, kind)
                able = land.ways(self._war, self._play.state, move)
                self._order(origin, self._target, forces.total(able), kind)

    def ship(self) -> None:
        """A hold is best filled by two infantry, then by armour, and last by one infantry."""
        areas, target = self._war.board.areas, self._target
        near = list(self._near(target, _LONGEST_CROSSING)) if areas[target].sea else []
        for kind, load in ((INFANTRY, 2), (ARMOUR, 1), (INFANTRY, 1)):
            for port in (area for area in near if not areas[area].is_sea):
                state = self._play.state
                if waiting := forces.total(transports.passengers(state, port, kind)):
                    lifts = ferry.lifts_for(self._war, state, Move("move", port, target, 1, kind))
                    most = min(waiting, sum(lift.most for lift in lifts))
                    self._order(port, target, most - most % load, kind)
        self._land_cargo([area for area in near if areas[area].is_sea])

    def _land_cargo(self, zones: list[str]) -> None:
        """Troops that are aboard already make for calm water, if there is any."""
        state, beaches = self._play.state, self._war.board.areas[self._target].sea
        for beach in sorted(beaches, key=lambda zone: forces.is_hostile(state, zone, state.power)):
            for zone in (
                zone for zone in self._near(beach, KINDS[TRANSPORT].move) if zone in zones
            ):
                ships = forces.own(self._play.state, zone, TRANSPORT)
                laden = (s for s in ships if transports.has_troops(state, s) and not s.unloaded)
                self._order(zone, beach, forces.total(laden), TRANSPORT)
            came = beach in zones or any(order[2] == beach for order in self.orders)
            if came:
                self._break_blockade(beach)
            for kind in TROOPS if came else ():
                lifts = transports.landings(self._play.state, beach, self._target, kind)
                self._order(beach, self._target, sum(lift.most for lift in lifts), kind)

    def _break_blockade(self, zone: str) -> None:
        """An ally's transport in a hostile zone starts no battle, so something else must (W54)."""
        for kinds in (_WARSHIPS, AIRCRAFT):
            state = self._play.state
            waiting = any(
                transports.has_troops(state, s) for s in transports.transports_in(state, zone)
            )
            barred = forces.is_hostile(state, zone, state.power)
            if waiting and barred and not forces.attacks_at_sea(state, zone):
                self.send(kinds, zone)

    def drop(self) -> None:
        """Bombers give up their fire for paratroopers only if no other troops can come."""
        state = self._play.state
        if self._war.options.paratroopers and not self.orders:
            for origin in self._near(
                self._target, move_of(BOMBER, state.technologies[state.power])
            ):
                bombers = forces.total(forces.own(state, origin, BOMBER))
                self._order(origin, self._target, bombers, INFANTRY, "drop")

    def escort(self) -> str | None:
        """Send warships to clear the way, or to bombard. Gives the chief zone to be fought for."""
        state = self._play.state
        ships = [zone for zone, _ in assault.convoys(self._war, state, self._target)]
        zones = sorted(dict.fromkeys(ships), key=ships.count, reverse=True)
        hostile = [zone for zone in zones if forces.is_hostile(state, zone, state.power)]
        for zone in zones:
            if zone in hostile:
                self.send(_WARSHIPS, zone)
            elif forces.defenders(state, self._target):
                self.send((BATTLESHIP,), zone)
        return hostile[0] if hostile else None
