"""What each territory is worth, and which way units are drawn. All values are in IPC."""

from collections import Counter

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import price_of
from instantwar.games.world.bots.position import TROOPS, Position
from instantwar.games.world.options import DOMINATION
from instantwar.games.world.powers import CAPITALS, MEMBERS, POWERS, SIDE

HOLDING = 2.2  # turns of income that hang on who holds a territory
LASTING = 2.5  # and more that a capture brings if it is held
GROUND = 0.3  # the part of the stake that goes with ground which keeps changing hands
CAPITAL = 200.0
GATEWAY = 1.0  # for bordering a capital
SLOPE = 0.65  # what a unit gains by a step towards the front
STRANDED = 1.6  # what it loses by having no enemy to march on
SIDESHOW = 2.0  # and by having one, but not on the objective's land mass
DETOUR = 2  # how many steps nearer a lesser front must be to draw it
LURE = 0.4  # how much of the pull counts at a front
INDUSTRY = 8
PULL = (0.0, 0.3, 0.16, 0.08)  # of an enemy territory's income, by its distance


class Goals:
    """They are set as a phase begins, so that the plans tried in it can be compared."""

    def __init__(self, position: Position, doctrine: Doctrine) -> None:
        self._position, self.doctrine = position, doctrine
        self._areas = position.board.areas
        self._draws: dict[str, float] = {}
        self._stranded: dict[str, bool] = {}
        self._stakes: dict[str, float] = {}
        self._standing = position.standing()
        self.urgency = self._urgency()
        self.objective = self._objective()
        self._convoy = atlas.by_convoy(position.board, position.neutrals, self.objective)
        self.spearhead = self._spearhead()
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

    def _urgency(self) -> float:
        """Income matters more as either side nears its target (W74)."""
        position, short = self._position, atlas.FAR
        for side, target in position.war.options.income_target.items():
            if target is not None:
                held = [area for area, owner in position.owners.items() if owner in MEMBERS[side]]
                short = min(short, target - sum(self._areas[area].income for area in held))
        return 1 + max(0, 12 - max(0, short)) / 8

    def _objective(self) -> str:
        """The enemy's capital that is nearest, or one to be freed; or else any territory."""
        position = self._position
        home = POWERS[position.me].capital
        held = [area for area in position.board.territories if position.is_enemy(area)]
        turns = atlas.by_convoy(position.board, position.neutrals, home)
        capitals = [area for area in held if area in CAPITALS]
        return min(capitals or held, key=lambda area: turns.get(area, atlas.FAR), default=home)

    def stake(self, area: str) -> float:
        """What hangs on who holds an area."""
        if area not in self._stakes:
            position, income = self._position, self._areas[area].income
            stake = 0.3 + HOLDING * self.urgency * income + 3 * (area in position.guns)
            if position.war.options.victory[SIDE[position.me]] == DOMINATION:
                stake += 4
            if area in position.industries:
                stake += INDUSTRY + 2 * income
            if any(other in CAPITALS for other in self._areas[area].land):
                stake += GATEWAY
            if area in CAPITALS:
                stake += CAPITAL + 2 * position.state.treasury[CAPITALS[area]]
            self._stakes[area] = 0.0 if self._areas[area].is_sea else stake
        return self._stakes[area]

    def prize(self, area: str, retaken: float = 0.0) -> float:
        """What a capture brings: this turn's income, and much more unless it is `retaken`."""
        income, stake = self._areas[area].income, self.stake(area)
        if area in CAPITALS:
            return stake + income * self.urgency
        lasting = (1 - GROUND) * stake + LASTING * income
        return income * self.urgency + GROUND * stake + (1 - retaken) * lasting

    def is_stranded(self, area: str) -> bool:
        """Whether troops in a territory need ships to reach any front that matters."""
        self.draw(area)
        return self._stranded[area]

    def draw(self, area: str) -> float:
        """What it is worth to have one land unit in a territory."""
        if area not in self._draws:
            self._draws[area] = self._draw(area)
        return self._draws[area]

    def _draw(self, area: str) -> float:
        position = self._position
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
            return min(pull, 0.5) - STRANDED - SLOPE * 0.6 * self._convoy.get(area, 20)
        sideshow = SIDESHOW * (to_objective == atlas.FAR)
        return min(pull, 1.2) * LURE - SLOPE * min(to_objective, nearest + DETOUR) - sideshow
