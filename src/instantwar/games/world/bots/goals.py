"""What each territory is worth, and which way units are drawn. All values are in IPC."""

from collections import Counter

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.balance import Balance
from instantwar.games.world.bots.forecast import TRN, price_of
from instantwar.games.world.bots.position import TROOPS, Position
from instantwar.games.world.options import DOMINATION
from instantwar.games.world.powers import CAPITALS, POWERS, SIDE
from instantwar.games.world.rules import air, requests, victory

CAPITAL = 200.0  # one of its own side's
FAVOUR = 70.0  # what is added to the stake in a territory that an ally asks for
MOST_SWAY = 2.0  # the cap on the pull of the balance of forces
LURE = 0.4  # how much of the pull counts at a front
PULL = (0.0, 0.3, 0.16, 0.08)  # of an enemy territory's income, by its distance


class Goals:
    """They are set as a phase begins, so that the plans tried in it can be compared."""

    def __init__(self, position: Position) -> None:
        self._position, self._doctrine = position, position.doctrine
        self._areas = position.board.areas
        self._draws: dict[str, float] = {}
        self._stranded: dict[str, bool] = {}
        self._stakes: dict[str, float] = {}
        self._standing = position.standing()
        self._balance = Balance(position, self._standing)
        self.urgency = self._urgency()
        request = position.state.requests.get(position.me)
        self.theatre = request.aim if request and not request.area else ""
        self.favoured = request.area if request else ""
        self._aims = position.war.goal.areas if position.war.goal else ()
        capital = POWERS[position.me].capital
        # In a short war the capital may be off the map.
        self._home = (
            capital
            if self._areas[capital].neighbours
            else min(position.state.industries, default=capital)
        )
        self.objective = self._objective()
        self._convoy = atlas.by_convoy(position.board, position.neutrals, self.objective)
        self.spearhead = self._spearhead()
        self.quarry = self._quarry()
        ours = sum(map(price_of, self._standing.values()))
        theirs = sum(price_of(army) for foes in position.foes.values() for army in foes.values())
        # The stronger side gains by an even exchange, which is how a won game is pressed home.
        self.appetite = min(1.6, max(1.0, (ours / max(1, theirs)) ** 0.6))

    def _spearhead(self) -> str:
        """The mover's largest army at a front, which its aircraft should keep near."""
        sizes: Counter[str] = Counter()
        for squad in self._position.squads:
            if squad.kind in TROOPS and squad.size and not self.is_stranded(squad.area):
                sizes[squad.area] += squad.size
        return max(
            sizes, key=lambda area: sizes[area] + 4 * self.draw(area), default=self.objective
        )

    def _quarry(self) -> str:
        """The enemy's convoy that is largest and nearest to home, if it has one."""
        position = self._position
        steps = air.spread(position.board, position.neutrals, (self._home,))
        convoys = {
            zone: transports - steps.get(zone, atlas.FAR)
            for zone in position.foes
            if (transports := position.defenders(zone)[TRN])
        }
        return max(convoys, key=convoys.__getitem__, default="")

    def _urgency(self) -> float:
        """Income matters more as either side nears its target (W74)."""
        war, short = self._position.war, atlas.FAR
        for side, target in war.options.income_target.items():
            if target is not None:
                short = min(short, target - victory.side_income(war, self._position.state, side))
        return 1 + self._doctrine.urgency * max(0, 12 - max(0, short)) / 8

    def _objective(self) -> str:
        """What an ally asks for, the nearest capital that the enemy holds, or any territory."""
        position = self._position
        request = position.state.requests.get(position.me)
        if request and (request.aim == requests.HOLD or position.is_enemy(request.area)):
            return request.area
        home = self._home
        held = [area for area in position.board.territories if position.is_enemy(area)]
        held = list(filter(self.is_in_theatre, held)) or held
        turns = atlas.by_convoy(position.board, position.neutrals, home)
        capitals = [area for area in held if area in (self._aims or CAPITALS)]
        return min(capitals or held, key=lambda area: turns.get(area, atlas.FAR), default=home)

    def is_in_theatre(self, area: str) -> bool:
        """Whether it is where an ally has asked the mover to fight, if one has."""
        return self.theatre in ("", requests.theatre_of(self._areas[area]))

    def stake(self, area: str) -> float:
        """What hangs on who holds an area."""
        if area not in self._stakes:
            position, income = self._position, self._areas[area].income
            doctrine = self._doctrine
            stake = doctrine.foothold + doctrine.holding * self.urgency * income
            stake += 3 * (area in position.guns) + FAVOUR * (area == self.favoured)
            if position.war.options.victory[SIDE[position.me]] == DOMINATION:
                stake += 4
            stake += doctrine.aim * doctrine.conquest * (area in self._aims)
            if area in position.industries:
                stake += doctrine.industry + 2 * income
            if any(other in CAPITALS for other in self._areas[area].land):
                stake += doctrine.gateway
            if area in CAPITALS:
                stake += CAPITAL if CAPITALS[area] in position.friends else doctrine.conquest
                stake += 2 * position.state.treasury[CAPITALS[area]]
            self._stakes[area] = 0.0 if self._areas[area].is_sea else stake
        return self._stakes[area]

    def prize(self, area: str, retaken: float = 0.0) -> float:
        """What a capture brings: this turn's income, and much more unless it is `retaken`."""
        income, stake = self._areas[area].income, self.stake(area)
        if area in CAPITALS or area == self.favoured:
            return stake + income * self.urgency
        doctrine = self._doctrine
        lasting = (1 - doctrine.ground) * stake + doctrine.lasting * income
        lasting *= 1 + doctrine.consolidation * self.edge(area)
        return income * self.urgency + doctrine.ground * stake + (1 - retaken) * lasting

    def edge(self, area: str) -> float:
        """The mover's side's lead in the balance of forces, from -0.5 to 0.5."""
        return self._balance.control.get(area, 0.5) - 0.5

    def is_stranded(self, area: str) -> bool:
        """Whether troops in a territory need ships to reach any front that matters."""
        self.draw(area)
        return self._stranded[area]

    def draw(self, area: str) -> float:
        """What it is worth to have one land unit in a territory."""
        if area not in self._draws:
            sway = self._doctrine.sway * min(MOST_SWAY, self._balance.pull.get(area, 0.0))
            self._draws[area] = self._draw(area) + sway
        return self._draws[area]

    def _draw(self, area: str) -> float:
        position, doctrine = self._position, self._doctrine
        owners, enemies = position.owners, position.enemies
        steps = atlas.by_land(position.board, position.neutrals, area)
        nearest, income, pull = atlas.FAR, 0, 0.0
        for other, distance in steps.items():
            if distance >= len(PULL) and income >= 6:
                break
            if distance and owners.get(other) in enemies:
                nearest = min(nearest, distance)
                income += self._areas[other].income
                if distance < len(PULL):
                    guard = sum(position.defenders(other)) if other in position.foes else 0
                    pull += PULL[distance] * min(3, self._areas[other].income) / (1 + guard / 2)
        to_objective = steps.get(self.objective, atlas.FAR)
        self._stranded[area] = to_objective == atlas.FAR and income < 6
        if self._stranded[area]:
            voyage = doctrine.slope * 0.6 * self._convoy.get(area, 20)
            return min(pull, 0.5) - doctrine.stranded - voyage
        march = doctrine.slope * min(to_objective, nearest + doctrine.detour)
        return min(pull, 1.2) * LURE - march - doctrine.sideshow * (to_objective == atlas.FAR)
