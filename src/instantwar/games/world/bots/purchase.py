"""Buying for a plan: the capital's defence, then a way to the front, then troops to send there."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import (
    ACC,
    ARM,
    BAT,
    BMB,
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
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import SHIPS, Position
from instantwar.games.world.bots.shipping import Shipping
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces, placement, purchase
from instantwar.games.world.units import (
    ARMOUR,
    BOMBER,
    FIGHTER,
    HEAVY_BOMBERS,
    INDUSTRIAL_TECHNOLOGY,
    INDUSTRY,
    INFANTRY,
    LOSS_ORDER,
    TRANSPORT,
)

SAFE = 0.03  # the chance of losing the capital that is let pass
SEA_LIFT = 5.0  # IPC of troops that a transport brings to the front in a turn
EXPOSURE = 5.0  # what the enemy may stand to gain by attacking a fleet on station
HARBOUR = 12.0  # and one that is only launched
FIGHTERS = 2  # the fewest that an army should have
GREAT_ARMY = 55  # land units
BEST_TECHNOLOGIES = frozenset({INDUSTRIAL_TECHNOLOGY, HEAVY_BOMBERS})
RICH = 48  # a treasury from which some can go to research
MOST_UNITS = 150  # in one turn; more would only slow the game


class Quartermaster:
    """`basket` is what to add to anything bought already, and `reason` says why."""

    def __init__(self, position: Position, goals: Goals) -> None:
        self._position, self._goals, self._doctrine = position, goals, position.doctrine
        self._war, self._state = position.war, position.state
        self._threats = Threats(position, goals)
        self._shipping = Shipping(position, goals, self._threats)
        self._money = self._state.treasury[position.me]
        self._room = min(MOST_UNITS, sum(self._state.industries.values()))
        self._room -= sum(self._state.bought.values())
        self._own = [0] * len(NOBODY)
        for squad in position.squads:
            self._own[squad.kind] += squad.size
        self.basket: Counter[str] = Counter()
        self.reason = ""
        self.in_danger = self._defend()

    def _price(self, kind: str) -> int:
        return purchase.price(self._war, self._state, self._position.me, kind)

    def _buy(self, kind: str, count: int, reason: str = "") -> int:
        count = min(count, self._money // self._price(kind), 1 if kind == INDUSTRY else self._room)
        if count > 0:
            self.basket[kind] += count
            self._money -= count * self._price(kind)
            self._room -= count * (kind != INDUSTRY)
            self.reason = self.reason or reason
        return max(0, count)

    def _coming(self, kind: str) -> int:
        return self.basket[kind] + self._state.bought.get(kind, 0)

    def _defend(self) -> bool:
        """Buy what the capital lacks, counting the units that can still get there."""
        position = self._position
        capital = POWERS[position.me].capital
        threat = self._threats.against(capital)
        if not threat or not threat.invades:
            return False
        garrison = position.best_garrison(capital)
        reason = f"{self._war.name(capital)} is in danger, and infantry is the best defence."
        while self._threats.fall(capital, garrison) > SAFE and self._buy(INFANTRY, 1, reason):
            garrison = with_more(garrison, INF, 1)
        return bool(self.basket)

    def research(self) -> int:
        """The dice worth buying: with money that could not be spent, or a share of great riches."""
        barred = purchase.research_bar(self._war, self._state)
        if barred or self.in_danger or not self._doctrine.wary:
            return 0
        idle = self._money - self._room * self._price(FIGHTER) * 2 // 3
        spare = max(idle, (self._money - RICH + 15) // 3 if self._money >= RICH else 0)
        known = self._state.technologies[self._position.me]
        # Beside a great army a few more infantry count for little, and a breakthrough for much.
        if self._own[INF] + self._own[ARM] >= GREAT_ARMY and not BEST_TECHNOLOGIES.issubset(known):
            spare = max(spare, int(self._money * self._doctrine.science))
        if self._escort():
            return 0
        return max(0, min(purchase.MOST_RESEARCH_DICE, spare // purchase.RESEARCH_COST))

    def open_with(self, basket: Mapping[str, int]) -> None:
        """Follow the book, unless its fleet is needless or doomed, or its industry exposed."""
        ships = tuple(basket.get(kind, 0) * (INDEX[kind] in SHIPS) for kind in LOSS_ORDER)
        if self.in_danger or (
            any(ships) and not (self._escort() and self._has_safe_harbour(ships))
        ):
            return
        if INDUSTRY not in basket or self._paying_site():
            for kind, count in basket.items():
                self._buy(kind, count, "It is a sound opening, and the position fits it.")

    def shop(self) -> None:
        if self._doctrine.wary and not self.in_danger:
            self._buy_industry()
        if self._shipping.yards and not self._buy_fleet():
            return
        if self._doctrine.wary and not self.in_danger:
            self._buy_aircraft()
        self._buy_troops()

    def _buy_industry(self) -> None:
        """One pays where it stands near a front that the home industries cannot march to."""
        position = self._position
        if self._war.options.no_new_industry or self._coming(INDUSTRY):
            return
        income = forces.income(self._war, self._state, position.me)
        at_front = sum(
            most
            for area, most in self._state.industries.items()
            if area not in self._shipping.yards
        )
        supplied = 4.5 * at_front + SEA_LIFT * min(self._own[TRN], 4)
        needed = max(self._doctrine.industrious, supplied + self._doctrine.surplus)
        rich = income >= needed and self._money >= self._price(INDUSTRY) + 6
        if rich and (site := self._paying_site()):
            name = self._war.name(site)
            self._buy(INDUSTRY, 1, f"An industry in {name} would put new units near the front.")

    def sites(self) -> list[str]:
        """Where a new industry could go, the best first."""
        areas = self._position.board.areas
        return sorted(
            placement.sites(self._war, self._state, INDUSTRY),
            key=lambda area: (
                self._is_safe(area),
                min(3, areas[area].income) + self._goals.draw(area),
            ),
            reverse=True,
        )

    def _is_safe(self, area: str) -> bool:
        threat = self._threats.against(area)
        if (threat and sum(threat.army[:2]) > 2) or self._goals.is_stranded(area):
            return False
        return self._outnumbers(area, 3)

    def _outnumbers(self, area: str, reach: int) -> bool:
        position = self._position
        steps = atlas.by_land(position.board, position.neutrals, area)
        near = [other for other, distance in steps.items() if distance <= reach]
        ours = sum(sum(self._shipping.standing.get(other, NOBODY)) for other in near)
        return ours >= sum(sum(position.defenders(other)) for other in near)

    def _paying_site(self) -> str:
        least = 2 if self._money >= RICH else 3
        best = self.sites()[:1]
        pays = best and self._is_safe(best[0]) and self._war.board.areas[best[0]].income >= least
        return best[0] if pays else ""

    def _fleet(self) -> Army:
        """The ships that can be on station soon, the new ones among them."""
        station, position = self._shipping.station, self._position
        fleet = position.fixed.get(station, NOBODY)
        for squad in position.squads:
            if squad.kind in SHIPS and self._shipping.distance(station, squad.area) <= 4:
                fleet = with_more(fleet, squad.kind, squad.size)
        return plus(
            fleet, tuple(self._coming(kind) * (INDEX[kind] in SHIPS) for kind in LOSS_ORDER)
        )

    def _exposure(self, fleet: Army) -> float:
        fighters = min(2 * fleet[ACC] - fleet[FTR], self._own[FTR])
        covered = with_more(fleet, FTR, max(0, fighters))
        return self._threats.plunder(self._shipping.station, covered)

    def _escort(self) -> Army | None:
        """The cheapest ships that would let transports stay on station, if any are needed."""
        if not self._shipping.yards or not self._shipping.station:
            return None
        fleet = self._fleet()
        extra = with_more(NOBODY, TRN, max(0, 2 - fleet[TRN]))
        if self._exposure(plus(fleet, extra)) <= EXPOSURE:
            return None
        packages = [
            with_more(with_more(with_more(extra, ACC, carriers), BAT, battleships), kind, more)
            for carriers, battleships in ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (2, 1), (3, 2))
            for kind in (TRN, SUB)
            for more in range(kind == SUB, 5)
        ]
        # Transports are wanted in any case.
        packages.sort(key=lambda ships: price_of(ships) - ships[TRN] * COSTS[TRN] // 4)
        return next(
            (p for p in packages if self._exposure(plus(fleet, p)) <= EXPOSURE), packages[-1]
        )

    def _buy_fleet(self) -> bool:
        """False if the money is being saved for a fleet that must be launched all at once."""
        if not placement.sites(self._war, self._state, TRANSPORT):
            return True
        if escort := self._escort():
            cost = sum(self._price(kind) * n for kind, n in zip(LOSS_ORDER, escort, strict=True))
            if cost > self._money and not self._has_safe_harbour(with_more(NOBODY, TRN, 2)):
                income = forces.income(self._war, self._state, self._position.me)
                if cost > self._money + income:
                    self._buy(FIGHTER, 2, "No fleet would survive yet, and fighters need none.")
                    return True
                self.reason = self.reason or "Saving up will buy a fleet that can survive."
                return False
            for kind in (ACC, BAT, TRN, SUB):
                self._buy(LOSS_ORDER[kind], escort[kind], "The transports need an escort.")
        while self._is_short_of_transports():
            if not self._buy(
                TRANSPORT, 1, "Troops are waiting for transports to take them to war."
            ):
                break
        return True

    def _has_safe_harbour(self, ships: Army) -> bool:
        shipping = self._shipping
        for zone in placement.sites(self._war, self._state, TRANSPORT):
            fleet = shipping.cover(zone, plus(shipping.standing.get(zone, NOBODY), ships))
            if self._threats.plunder(zone, fleet) < HARBOUR:
                return True
        return False

    def _waiting(self) -> float:
        """The loads that wait on the land masses of the industries that have no front."""
        position, shipping = self._position, self._shipping
        home = {
            a for y in shipping.yards for a in atlas.by_land(position.board, position.neutrals, y)
        }
        return sum(
            troops[INF] / 2 + troops[ARM] for a, troops in shipping.spare.items() if a in home
        )

    def _is_short_of_transports(self) -> bool:
        """Whether more loads will wait next turn than there are ships, and none is idle."""
        shipping = self._shipping
        serving = sum(
            squad.kind == TRN and min(shipping.distance(y, squad.area) for y in shipping.yards) <= 4
            for squad in self._position.squads
        )
        waiting = self._waiting()
        if serving > waiting + 1:
            return False
        overseas = max(0, self._money - 4 * self._room_at_front() - self._price(TRANSPORT))
        # Troops that march to a port spend a turn on the way.
        pipeline = 2 if any(self._war.board.areas[yard].land for yard in shipping.yards) else 1
        loads = max(0.0, waiting - pipeline * serving) + overseas / self._price(INFANTRY) / 2
        return loads >= serving + self._coming(TRANSPORT) + self._doctrine.ships_ahead

    def _room_at_front(self) -> int:
        industries = self._state.industries
        return sum(most for area, most in industries.items() if area not in self._shipping.yards)

    def _buy_aircraft(self) -> None:
        troops = self._own[INF] + self._own[ARM]
        if HEAVY_BOMBERS in self._state.technologies[self._position.me]:
            wanted = 6 - self._own[BMB] - self._coming(BOMBER)
            self._buy(BOMBER, min(wanted, self._money // 22), "Heavy bombers pay for themselves.")
        elif self._money >= 32 and self._own[FTR] + self._coming(FIGHTER) < min(
            FIGHTERS, troops // 8
        ):
            self._buy(FIGHTER, 1, "The army has too few fighters to support it.")

    def _buy_troops(self) -> None:
        """Infantry, with as much armour as the front can use or a shortage of room calls for."""
        foot, tank = self._price(INFANTRY), self._price(ARMOUR)
        reason = "Infantry holds ground, and some armour gives it a punch."
        if tank <= foot:
            self._buy(ARMOUR, self._room, "Armour costs no more than infantry.")
        limited = self._room_at_front() if self._shipping.yards else 0
        abroad = ceil(limited * self._doctrine.armour_abroad)
        share = 0.0 if self.in_danger else self._armour_share()
        armour = max(int(self._money * share / tank), min(abroad, self._money // 8))
        infantry = min(self._room - armour, (self._money - armour * tank) // foot)
        if tank > foot:
            upgrades = min(
                infantry, (self._money - armour * tank - infantry * foot) // (tank - foot)
            )
            armour, infantry = armour + max(0, upgrades), infantry - max(0, upgrades)
        while self._room > 0 and self._money - self._price(FIGHTER) >= (self._room - 1) * tank:
            armour -= self._buy(FIGHTER, 1, "There is more money than room, so the best is bought.")
        self._buy(INFANTRY, infantry, reason if armour else "Infantry is the best value.")
        self._buy(ARMOUR, armour, reason)

    def _armour_share(self) -> float:
        """Of the money. An army that is strong enough to attack wants more."""
        short = not self._shipping.yards and self._own[ARM] * 3 < self._own[INF]
        attacks = short and self._outnumbers(POWERS[self._position.me].capital, 4)
        return self._doctrine.armour + self._doctrine.more_armour * attacks
