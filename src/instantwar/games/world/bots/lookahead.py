"""How the general chooses: it plays each candidate out as a whole turn, and has that judged.

A purchase is judged with the attacks, moves and placing that would follow it, and a set of attacks
with its moves and placing. The planners make the candidates.
"""

from collections import Counter
from collections.abc import Iterable
from math import tanh

from msgspec.structs import replace

from instantwar.core.bots import Budget
from instantwar.games.world.bots.aftermath import aftermath
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.bases import has_heavy_bombers
from instantwar.games.world.bots.baskets import Baskets
from instantwar.games.world.bots.deployment import DITCHED, Deployment
from instantwar.games.world.bots.forecast import (
    ARM,
    BAT,
    BMB,
    COSTS,
    FTR,
    INF,
    after_hits,
    at_cost,
    forecast,
    price_of,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.judge import IPC, Judge, prospects
from instantwar.games.world.bots.position import SHIPS, Position, has_ships
from instantwar.games.world.bots.purchase import Quartermaster
from instantwar.games.world.bots.refinement import Refinement
from instantwar.games.world.bots.sizing import Attack, survivors
from instantwar.games.world.bots.valuation.network import Network
from instantwar.games.world.powers import CAPITALS
from instantwar.games.world.units import INDUSTRY

PURCHASE_PASSES = 2
DOOMED = 6.0  # times its price, for a new ship that is launched only to be sunk
CAPITAL = 150.0  # IPC that are lost if an attack fails to take one


class Lookahead:
    def __init__(self, network: Network) -> None:
        self._network = network

    def prospects(self, position: Position) -> float:
        """The log-odds that its side wins. The network knows nothing of a short war's goal."""
        return 0.0 if position.war.goal else prospects(self._network, position.war, position.state)

    def best_deployment(self, position: Position, goals: Goals, budget: Budget) -> Deployment:
        deployment = Deployment(position, goals, position.doctrine)
        if not deployment.ditched:
            left = deployment.position
            odds = Judge(self._network, left, 0.0).odds(left.fixed, left.aboard)
            judge = Judge(self._network, left, 0.0 if position.war.goal else odds)
            Refinement(position, goals, deployment, judge, budget).improve()
        return deployment

    def worth_of(
        self, position: Position, attacks: list[Attack], deployment: Deployment, odds: float
    ) -> float:
        """Of a set of attacks, and the deployment that follows if they all succeed.

        `odds` are its prospects: luck is bad for the side that leads, and good for the other.
        """
        worth = self._worth(deployment, odds) + sum(_shortfall(position, a) for a in attacks)
        variance = sum(_variance(position, attack) for attack in attacks)
        worth -= position.doctrine.caution * tanh(odds / 2) * variance / (2 * IPC)
        raiders = sum(attack.army[BMB] for attack in attacks) * has_heavy_bombers(position)
        return worth - position.doctrine.raid_hire * raiders

    def _worth(self, deployment: Deployment, odds: float, spent: int = 0, site: str = "") -> float:
        left = deployment.position
        judge = Judge(self._network, left, odds, spent, site)
        worth = judge.worth(left.fixed, left.aboard)
        doomed = sum(
            number * COSTS[squad.kind]
            for squad, number, area, _ in deployment.postings
            if not squad.area and squad.kind in SHIPS
            if judge.exposure.degree(area, left.fixed[area]) == 1
        )
        return worth - DITCHED * deployment.ditched - DOOMED * doomed

    def best_purchase(
        self, usual: Quartermaster, position: Position, goals: Goals, budget: Budget
    ) -> Counter[str]:
        """The usual one or a fleet, with a unit or two more or fewer of the kinds that do best."""
        baskets, doctrine = Baskets(position, usual), position.doctrine
        stocked = _stocked(position, usual.basket.items())
        after = aftermath(stocked, Offensive(stocked, goals, doctrine).choose())
        after.state, odds = position.state, self.prospects(position)

        def worth(basket: Counter[str]) -> float:
            budget.spend()
            deployment = Deployment(_stocked(after, basket.items()), goals, doctrine)
            site = baskets.site * basket[INDUSTRY]
            return self._worth(deployment, odds, baskets.cost(basket), site)

        tried = [(worth(usual.basket) + doctrine.conviction, usual.basket)]

        def best_with(others: Iterable[Counter[str]]) -> Counter[str]:
            for basket in others:
                if budget.spend(0) and all(basket != other for _, other in tried):
                    tried.append((worth(basket), basket))
            return max(tried, key=lambda trial: trial[0])[1]

        best = best_with(baskets.fleets())
        for _ in range(PURCHASE_PASSES):
            best = best_with(baskets.near(best))
        return best


def _stocked(position: Position, basket: Iterable[tuple[str, int]]) -> Position:
    stocked, bought = position.copy(), Counter(position.state.bought)
    bought.update(dict(basket))
    stocked.state = replace(position.state, bought=+bought)
    return stocked


def _variance(position: Position, attack: Attack) -> float:
    """Of an attack's worth, roughly: whether it succeeds, and what it loses either way."""
    army, outlook = attack.army, attack.outlook
    if not outlook.damage:
        return 0.0
    chance = outlook.take if army[INF] or army[ARM] else outlook.win
    swing = 0.6 * price_of(position.defenders(attack.target)) + 0.4 * price_of(army)
    swing += 2 * position.board.areas[attack.target].income
    return chance * (1 - chance) * swing**2 + 6 * outlook.cost


def _shortfall(position: Position, attack: Attack) -> float:
    """What an attack is expected to bring, less what `aftermath` takes it to."""
    target, army = attack.target, attack.army
    if attack.wears:
        return attack.gain + price_of(army)
    if target not in position.foes:
        return 0.0
    shells = sum(pick.number for pick in attack.picks if pick.kind == BAT and pick.way)
    defenders, arms = position.defenders(target), at_cost(position.arms_against(target))
    outlook = forecast(army, defenders, arms, target in position.guns, shells)
    left, garrison = after_hits(army, round(attack.outlook.hits)), survivors(army, attack.outlook)
    taken = attack.outlook.take >= 0.4 and bool(army[INF] or army[ARM])
    kept = COSTS[FTR] * left[FTR] + COSTS[BMB] * left[BMB]
    kept += price_of(garrison) if taken or has_ships(garrison) else 0
    expected = outlook.damage - outlook.cost - (price_of(defenders) - price_of(army) + kept)
    if not taken:
        return expected - position.doctrine.setback * (1 - outlook.win) * price_of(army) / 2
    ground = CAPITAL if target in CAPITALS else 0.6 + 0.9 * position.board.areas[target].income
    setback = position.doctrine.setback * price_of(army)
    return expected - (1 - attack.outlook.take) * (ground + setback)
