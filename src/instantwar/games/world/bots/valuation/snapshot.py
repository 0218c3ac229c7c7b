"""A war between two turns. Its forces are kept apart, so that many can be tried on one board."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from instantwar.games.world.bots import atlas
from instantwar.games.world.bots.forecast import Army
from instantwar.games.world.bots.position import add_stack
from instantwar.games.world.bots.reach import turns_until
from instantwar.games.world.powers import POWERS, SIDE, SIDE_NAMES
from instantwar.games.world.rules import forces, placement
from instantwar.games.world.state import State
from instantwar.games.world.units import AA_GUN, INDUSTRY, TRANSPORT
from instantwar.games.world.war import War

Armies = dict[str, Army]  # by area


class Forces(NamedTuple):
    """Both are by power."""

    armies: dict[str, Armies]
    aboard: dict[str, Armies]  # the troops on its transports, whoever's they are


class Snapshot:
    """The turn of `state.power` is next. `generals` are the sides that play as the general does."""

    def __init__(
        self, war: War, state: State, generals: Container[str], built: Iterable[str] = ()
    ) -> None:
        self.war, self.state, self.board, self.generals = war, state, war.board, generals
        self.sides = {area: SIDE[owner] for area, owner in sorted(state.owners.items())}
        self.index = {area: line for line, area in enumerate(self.sides)}
        self.neutrals = frozenset(war.board.neutrals).difference(state.owners)
        self.guns = {area for area in self.sides if forces.holds(state, area, AA_GUN)}
        self.industries = [a for a in self.sides if a in built or forces.holds(state, a, INDUSTRY)]
        self.unlimited = {a for a in self.industries if placement.is_unlimited(war, state, a)}
        self.waits = {power: turns_until(state.power, power) for power in POWERS}
        self.solvent = {power for power in POWERS if forces.has_capital(state, power)}
        self.incomes: Counter[str] = Counter()
        for area, owner in state.owners.items():
            self.incomes[owner] += war.board.areas[area].income
        self.held = {
            side: tuple(a for a, holder in self.sides.items() if holder == side)
            for side in SIDE_NAMES
        }
        self.canals = {side: atlas.shut_canals(war.board, self.held[side]) for side in SIDE_NAMES}
        self.to_enemy = {area: self._to_enemy(area) for area in self.sides}

    def _to_enemy(self, territory: str) -> int:
        """The steps overland to the other side's ground, or 0 if it has none there."""
        side, steps = self.sides[territory], self.overland(territory).items()
        return next((far for other, far in steps if self.sides[other] != side), 0)

    def overland(self, territory: str) -> atlas.Steps:
        return atlas.by_land(self.board, self.neutrals, territory)


def forces_of(state: State) -> Forces:
    found = Forces({power: {} for power in POWERS}, {power: {} for power in POWERS})
    for area in sorted(state.units):
        for stack in state.units[area]:
            add_stack(found.armies[stack.power], area, stack)
            for unit in stack.cargo if stack.kind == TRANSPORT else ():
                add_stack(found.aboard[stack.power], area, unit)
    return found
