"""The general: the commander, with a network to judge its turns. It alone needs NumPy."""

from instantwar.games.world.bots.commander import Commander
from instantwar.games.world.bots.doctrine import Weights
from instantwar.games.world.bots.lookahead import Lookahead
from instantwar.games.world.bots.valuation.network import Network, shipped
from instantwar.games.world.rules import WorldRules


class General(Commander):
    def __init__(
        self, rules: WorldRules, weights: Weights | None = None, network: Network | None = None
    ) -> None:
        super().__init__(rules, "general", weights, Lookahead(network or shipped()))
