"""The general: the commander, with a network to judge its turns. It alone needs NumPy."""

from instantwar.games.world.bots.commander import Commander
from instantwar.games.world.bots.doctrine import Weights, weights_of
from instantwar.games.world.bots.lookahead import Lookahead
from instantwar.games.world.bots.valuation.network import Network, shipped
from instantwar.games.world.rules import WorldRules

# The network knows nothing of a short war's goal, so the veteran's planners lead there.
SHORT_WAR = {"aim": 0.4, "trust_attacks": 3.0, "trust_moves": 4.0}


class General(Commander):
    def __init__(
        self, rules: WorldRules, weights: Weights | None = None, network: Network | None = None
    ) -> None:
        if rules.war.goal:
            weights = {**weights_of("veteran"), **SHORT_WAR, **(weights or {})}
        super().__init__(rules, "general", weights, Lookahead(network or shipped()))
