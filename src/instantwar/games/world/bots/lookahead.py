"""How the general chooses: it plays each candidate out as a whole turn, and has that judged.

A purchase is judged with the attacks, moves and placing that would follow it, and a set of attacks
with its moves and placing. The planners make the candidates.
"""

from collections import Counter
from collections.abc import Iterable
from math import tanh

from msgspec.structs import replace

from instantwar.core.bots import Budget
from instantwar.games.world.bots import luck
from instantwar.games.world.bots.aftermath import aftermath
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.bases import has_heavy_bombers
from instantwar.games.world.bots.baskets import Baskets
from instantwar.games.world.bots.deployment import DITCHED, Deployment
from instantwar.games.world.bots.forecast import (
    BMB,
    COSTS,
)
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.judge import IPC, Judge, prospects
from instantwar.games.world.bots.position import SHIPS, Position
from instantwar.games.world.bots.purchase import Quartermaster
from instantwar.games.world.bots.refinement import Refinement
from instantwar.games.world.bots.sizing import Attack
from instantwar.games.world.bots.valuation.network import Network
from instantwar.games.world.units import INDUSTRY

PURCHASE_PASSES = 2
DOOMED = 6.0  # times its price, for a new ship that is launched only to be sunk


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
        worth = self._worth(deployment, odds)
        worth += sum(luck.shortfall(position, attack) for attack in attacks)
        variance = sum(luck.variance(position, attack) for attack in attacks)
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
