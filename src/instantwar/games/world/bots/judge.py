"""What a finished turn is worth to the general: the network's reading, less what it exposes."""

from math import copysign, log1p

from msgspec.structs import replace

from instantwar.games.world.bots.exposure import Exposure
from instantwar.games.world.bots.forecast import NOBODY, TRN, minus
from instantwar.games.world.bots.position import Position
from instantwar.games.world.bots.valuation import network
from instantwar.games.world.bots.valuation.network import Network
from instantwar.games.world.bots.valuation.reading import Reader
from instantwar.games.world.bots.valuation.snapshot import Armies, Forces, Snapshot, forces_of
from instantwar.games.world.powers import ALLIES, CAPITALS, SIDE
from instantwar.games.world.rules import capture, forces, victory
from instantwar.games.world.state import State
from instantwar.games.world.war import War

IPC = 55.0  # that shift the log-odds of winning by one, as battles' luck shows
VICTORY = 8 * IPC
COMFORTABLE = 2.5  # log-odds
DECIDED = 3.0  # log-odds. It has seen few positions beyond, so its word counts for less and less


class Judge:
    """For the turns that leave the territories, and the enemy, as they are in one position."""

    def __init__(
        self, weights: Network, position: Position, odds: float, spent: int = 0, site: str = ""
    ) -> None:
        """`odds` are its side's prospects: the surer they are, the less it gives away.

        `spent` is on units not yet paid for, and `site` is where one of them is an industry.
        """
        self._network, self._position = weights, position
        war, self._side = position.war, SIDE[position.me]
        after = _after(position, spent)
        self._reader = Reader(Snapshot(war, after, (self._side,), (site,)))
        verdict = position.me == war.powers[-1] and victory.would_win(war, after)
        self._end = 0.0 if not verdict else VICTORY if verdict.winner == self._side else -VICTORY
        self.exposure = Exposure(position)
        lead = max(0.0, min(DECIDED, odds - COMFORTABLE))
        self._wariness = 1 + position.doctrine.wariness * lead
        self._others = forces_of(position.state)
        for enemy in position.enemies:
            left = {area: foes[enemy] for area, foes in position.foes.items() if enemy in foes}
            afloat = self._others.aboard[enemy].items()
            self._others.armies[enemy] = left
            self._others.aboard[enemy] = {z: a for z, a in afloat if left.get(z, NOBODY)[TRN]}

    def odds(self, fixed: Armies, aboard: Armies) -> float:
        """The log-odds that the mover's side wins, if `fixed` is where its units end the turn."""
        me = self._position.me
        armies = {**self._others.armies, me: self._own(fixed)}
        inputs = self._reader.read(Forces(armies, {**self._others.aboard, me: dict(aboard)}))
        return network.log_odds(self._network, inputs) * (1 if self._side == ALLIES else -1)

    def worth(self, fixed: Armies, aboard: Armies) -> float:
        """In IPC."""
        odds = self.odds(fixed, aboard)
        if abs(odds) > DECIDED:
            odds = copysign(DECIDED + log1p(abs(odds) - DECIDED), odds)
        held = (area for area in fixed if not self._position.is_enemy(area))
        fear = sum(self.exposure.fear(area, fixed[area]) for area in held)
        return IPC * odds + self._end - self._wariness * fear

    def _own(self, fixed: Armies) -> Armies:
        position = self._position
        own = {area: army for area, army in fixed.items() if not position.is_enemy(area)}
        for ally in (power for power in position.friends if power != position.me):
            for area, army in self._others.armies[ally].items():
                own[area] = minus(own.get(area, NOBODY), army)
        return {area: army for area, army in own.items() if any(army)}


def _after(position: Position, spent: int) -> State:
    """The owners and the money as the next turn begins (W62, W64, W71)."""
    war, state, me = position.war, position.state, position.me
    owners, treasury = dict(position.owners), dict(state.treasury)
    for area in (area for area, owner in owners.items() if owner != state.owners.get(area)):
        if liberated := capture.liberated_for(war, state, area):
            owners[area] = liberated
        elif area in CAPITALS:
            treasury[me], treasury[CAPITALS[area]] = treasury[me] + treasury[CAPITALS[area]], 0
    after = replace(state, owners=owners, treasury=treasury)
    treasury[me] += forces.income(war, after, me) * forces.has_capital(state, me) - spent
    turn = war.powers.index(me) + 1
    return replace(
        after, power=war.powers[turn % len(war.powers)], round=state.round + turn // len(war.powers)
    )


def prospects(weights: Network, war: War, state: State) -> float:
    """The log-odds that the mover's side wins, as its turn begins."""
    side = SIDE[state.power]
    inputs = Reader(Snapshot(war, state, (side,))).read(forces_of(state))
    return network.log_odds(weights, inputs) * (1 if side == ALLIES else -1)
