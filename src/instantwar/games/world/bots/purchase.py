"""Buying for a plan: the capital's defence, then a way to the front, then troops to send there."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from instantwar.games.world.bots import atlas, guns
from instantwar.games.world.bots.bases import has_heavy_bombers
from instantwar.games.world.bots.forecast import (
    ACC,
    ARM,
    BAT,
    BMB,
    FTR,
    INDEX,
    INF,
    NOBODY,
    SUB,
    TRN,
    with_more,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.navy import Navy
from instantwar.games.world.bots.position import SHIPS, Position
from instantwar.games.world.bots.shipping import Shipping
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces, placement, purchase
from instantwar.games.world.units import (
    AA_GUN,
    ARMOUR,
    BOMBER,
    CARRIER,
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
FIGHTERS = 2  # the fewest that an army should have
GREAT_ARMY = 55  # land units
BEST_TECHNOLOGIES = frozenset({INDUSTRIAL_TECHNOLOGY, HEAVY_BOMBERS})
RICH = 48  # a treasury from which some can go to research
GUN_TURNS = 1.0  # in which an AA gun must pay for itself, since raiders can go elsewhere
MOST_UNITS = 150  # in one turn; more would only slow the game


class Quartermaster:
    """`basket` is what to add to anything bought already, and `reason` says why."""

    def __init__(self, position: Position, goals: Goals, fees: int = 0) -> None:
        """`fees` are kept back for the combat move."""
        self._position, self._goals, self._doctrine = position, goals, position.doctrine
        self._war, self._state = position.war, position.state
        self._threats = Threats(position, goals)
        self._shipping = Shipping(position, goals, self._threats)
        self.money = max(0, self._state.treasury[position.me] - fees)
        self.room = min(MOST_UNITS, sum(self._state.industries.values()))
        self.room -= sum(self._state.bought.values())
        self._own = [0] * len(NOBODY)
        for squad in position.squads:
            self._own[squad.kind] += squad.size
        self._navy = Navy(position, self._threats, self._shipping, self._own)
        self.basket: Counter[str] = Counter()
        self.reason = ""
        self.reasons: dict[str, str] = {}  # by kind
        self.in_danger = self._defend()

    def _price(self, kind: str) -> int:
        return purchase.price(self._war, self._state, self._position.me, kind)

    def _buy(self, kind: str, count: int, reason: str = "") -> int:
        count = min(count, self.money // self._price(kind), 1 if kind == INDUSTRY else self.room)
        if count > 0:
            self.basket[kind] += count
            self.money -= count * self._price(kind)
            self.room -= count * (kind != INDUSTRY)
            self.reason = self.reason or reason
            self.reasons.setdefault(kind, reason)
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

    def research(self, gambles: bool) -> int:
        """The dice worth buying: in a gamble, with idle money, or with a share of great riches."""
        if purchase.research_bar(self._war, self._state) or not self._doctrine.wary:
            return 0
        spare = int(self.money - self._doctrine.upkeep) if gambles else self._spare_money()
        return max(0, min(purchase.MOST_RESEARCH_DICE, spare // purchase.RESEARCH_COST))

    def may_gamble(self) -> bool:
        """Heavy bombers can turn a long war that would be lost with infantry."""
        in_season = not self._war.goal and 0 < self._doctrine.gamble <= self._state.round
        return in_season and not has_heavy_bombers(self._position)

    def _spare_money(self) -> int:
        known = self._state.technologies[self._position.me]
        if (
            self.in_danger
            or self._navy.escort(self.basket)
            or (self._doctrine.heavies and HEAVY_BOMBERS in known)
        ):
            return 0
        idle = self.money - self.room * self._price(FIGHTER) * 2 // 3
        spare = max(idle, (self.money - RICH + 15) // 3 if self.money >= RICH else 0)
        # Beside a great army a few more infantry count for little, and a breakthrough for much.
        if self._own[INF] + self._own[ARM] >= GREAT_ARMY and not BEST_TECHNOLOGIES.issubset(known):
            spare = max(spare, int(self.money * self._doctrine.science))
        return spare

    def open_with(self, basket: Mapping[str, int]) -> None:
        """Follow the book, unless its fleet is needless or doomed, or its industry exposed."""
        ships = tuple(basket.get(kind, 0) * (INDEX[kind] in SHIPS) for kind in LOSS_ORDER)
        if self.in_danger or (
            any(ships)
            and not (self._navy.escort(self.basket) and self._navy.has_safe_harbour(ships))
        ):
            return
        if INDUSTRY not in basket or self._paying_site():
            for kind, count in basket.items():
                self._buy(kind, count, "It is a sound opening, and the position fits it.")

    def shop(self) -> None:
        if not self.in_danger:
            self._buy_gun()
            self._buy_heavy_bombers(round(self._doctrine.heavies), self.money)
        if self._doctrine.wary and not self.in_danger:
            self._buy_industry()
        if self._shipping.yards and not self._buy_fleet():
            return
        if self._doctrine.wary and not self.in_danger:
            self._buy_aircraft()
        self._buy_troops()

    def can_use(self, kind: str, basket: Mapping[str, int]) -> bool:
        """Whether one more of a kind, beyond a basket, would have a place and a purpose."""
        if kind == INDUSTRY:
            barred = self._war.options.no_new_industry or INDUSTRY in (*basket, *self._state.bought)
            return not barred and any(map(self._is_safe, self.sites()[:1]))
        if INDEX.get(kind) not in SHIPS:
            return True
        manned = kind != CARRIER or self._navy.can_man(basket.get(CARRIER, 0) + 1)
        return bool(
            manned and self._shipping.yards and placement.sites(self._war, self._state, kind)
        )

    def _buy_gun(self) -> None:
        posted = self._position.copy()
        posted.freeze(lambda squad: True)
        worth, site = guns.best_site(posted, self._threats)
        if GUN_TURNS * worth > self._price(AA_GUN) and not self._coming(AA_GUN):
            self._buy(
                AA_GUN, 1, f"The enemy's aircraft can reach {self._war.name(site)} unopposed."
            )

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
        rich = income >= needed and self.money >= self._price(INDUSTRY) + 6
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
        least = 2 if self.money >= RICH else 3
        best = self.sites()[:1]
        pays = best and self._is_safe(best[0]) and self._war.board.areas[best[0]].income >= least
        return best[0] if pays else ""

    def _buy_fleet(self) -> bool:
        """False if the money is being saved for a fleet that must be launched all at once."""
        if not placement.sites(self._war, self._state, TRANSPORT):
            return True
        if escort := self._navy.escort(self.basket):
            cost = sum(self._price(kind) * n for kind, n in zip(LOSS_ORDER, escort, strict=True))
            if cost > self.money and not self._navy.has_safe_harbour(with_more(NOBODY, TRN, 2)):
                income = forces.income(self._war, self._state, self._position.me)
                if cost > self.money + income or self._doctrine.looks_ahead:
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

    def _is_short_of_transports(self) -> bool:
        """Whether more loads will wait next turn than there are ships, and none is idle."""
        shipping = self._shipping
        serving = sum(
            squad.kind == TRN and min(shipping.distance(y, squad.area) for y in shipping.yards) <= 4
            for squad in self._position.squads
        )
        waiting = self._navy.waiting()
        if serving > waiting + 1:
            return False
        overseas = max(0, self.money - 4 * self._room_at_front() - self._price(TRANSPORT))
        # Troops that march to a port spend a turn on the way.
        pipeline = 2 if any(self._war.board.areas[yard].land for yard in shipping.yards) else 1
        loads = max(0.0, waiting - pipeline * serving) + overseas / self._price(INFANTRY) / 2
        return loads >= serving + self._coming(TRANSPORT) + self._doctrine.ships_ahead

    def _room_at_front(self) -> int:
        industries = self._state.industries
        return sum(most for area, most in industries.items() if area not in self._shipping.yards)

    def _buy_heavy_bombers(self, wanted: int, most: int) -> None:
        if has_heavy_bombers(self._position):
            short = wanted - self._own[BMB] - self._coming(BOMBER)
            self._buy(BOMBER, min(short, most), "Heavy bombers pay for themselves.")

    def _buy_aircraft(self) -> None:
        troops = self._own[INF] + self._own[ARM]
        if has_heavy_bombers(self._position):
            self._buy_heavy_bombers(6, self.money // 22)
        elif self.money >= 32 and self._own[FTR] + self._coming(FIGHTER) < min(
            FIGHTERS, troops // 8
        ):
            self._buy(FIGHTER, 1, "The army has too few fighters to support it.")

    def _buy_troops(self) -> None:
        """Infantry, with as much armour as the front can use or a shortage of room calls for."""
        foot, tank = self._price(INFANTRY), self._price(ARMOUR)
        reason = "Infantry holds ground, and some armour gives it a punch."
        if tank <= foot:
            self._buy(ARMOUR, self.room, "Armour costs no more than infantry.")
        limited = self._room_at_front() if self._shipping.yards else 0
        abroad = ceil(limited * self._doctrine.armour_abroad)
        share = 0.0 if self.in_danger else self._armour_share()
        armour = max(int(self.money * share / tank), min(abroad, self.money // 8))
        infantry = min(self.room - armour, (self.money - armour * tank) // foot)
        if tank > foot:
            upgrades = min(
                infantry, (self.money - armour * tank - infantry * foot) // (tank - foot)
            )
            armour, infantry = armour + max(0, upgrades), infantry - max(0, upgrades)
        while self.room > 0 and self.money - self._price(FIGHTER) >= (self.room - 1) * tank:
            armour -= self._buy(FIGHTER, 1, "There is more money than room, so the best is bought.")
        self._buy(INFANTRY, infantry, reason if armour else "Infantry is the best value.")
        self._buy(ARMOUR, armour, reason)

    def _armour_share(self) -> float:
        """Of the money. An army that is strong enough to attack wants more."""
        short = not self._shipping.yards and self._own[ARM] * 3 < self._own[INF]
        attacks = short and self._outnumbers(POWERS[self._position.me].capital, 4)
        return self._doctrine.armour + self._doctrine.more_armour * attacks
