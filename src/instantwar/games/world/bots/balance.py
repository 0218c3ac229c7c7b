"""The balance of forces round each territory: who is likely to hold it in the turns to come."""

from collections import Counter
from collections.abc import Iterator, Mapping

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import ARM, BMB, COSTS, FTR, INF, NOBODY, TRN, Army
from instantwar.games.world.bots.position import Position
from instantwar.games.world.powers import CAPITALS
from instantwar.games.world.rules import forces

HORIZON = 5  # steps
CAPITAL = 20  # the income that a capital is taken to have, beside its own
# In infantry:
ARMOUR = 1.3
AIRCRAFT = 0.6
RECRUIT = 0.7  # one that an industry could place next turn
TRANSPORT = 0.7  # on each coast in its reach


class Balance:
    def __init__(self, position: Position, standing: Mapping[str, Army]) -> None:
        self._position, doctrine = position, position.doctrine
        self._weights = [1.0] + [doctrine.next_door * doctrine.fading**n for n in range(HORIZON)]
        self.control: dict[str, float] = {}  # from 0, the enemy's, to 1
        self.pull = dict.fromkeys(position.owners, 0.0)  # the income that one more unit secures
        if not doctrine.sway:
            return
        foes = {area: position.defenders(area) for area in position.foes}
        ours, theirs = (
            self._pressure(standing, position.friends),
            self._pressure(foes, position.enemies),
        )
        for area in position.owners:
            # Fighting strength goes by the square of numbers.
            one, other = doctrine.inertia + ours[area], doctrine.inertia + theirs[area]
            both = one**2 + other**2
            self.control[area] = one**2 / both
            income = position.board.areas[area].income + CAPITAL * (area in CAPITALS)
            gradient = income * 2 * one * other**2 / both**2
            for near, weight in self._around(area):
                self.pull[near] += gradient * weight

    def _around(self, area: str) -> Iterator[tuple[str, float]]:
        position = self._position
        for other, steps in atlas.by_land(position.board, position.neutrals, area).items():
            if steps > HORIZON:
                return
            yield other, self._weights[steps]

    def _pressure(self, armies: Mapping[str, Army], side: tuple[str, ...]) -> dict[str, float]:
        """The strength that one side could bring to bear on each territory."""
        position = self._position
        owners = position.owners
        incomes = {power: forces.income(position.war, position.state, power) for power in side}
        industries = Counter(owners[area] for area in position.industries)
        pressure = dict.fromkeys(owners, 0.0)
        for area, owner in owners.items():
            if owner in side:
                army = armies.get(area, NOBODY)
                strength = army[INF] + ARMOUR * army[ARM] + AIRCRAFT * (army[FTR] + army[BMB])
                if area in position.industries:
                    strength += RECRUIT * incomes[owner] / COSTS[INF] / industries[owner]
                for near, weight in self._around(area) if strength else ():
                    pressure[near] += strength * weight
        for zone, fleet in armies.items():
            for coast in atlas.coasts(position.board, zone) if fleet[TRN] else ():
                if coast in pressure:
                    pressure[coast] += TRANSPORT * fleet[TRN]
        return pressure
