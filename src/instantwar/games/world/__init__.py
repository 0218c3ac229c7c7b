"""World War 1942: five powers in two sides, on a map of the world."""

from typing import Any

from instantwar.core.definition import GameDefinition
from instantwar.core.presenter import Presenter
from instantwar.games.world.bots import BOTS
from instantwar.games.world.rules import WorldRules
from instantwar.games.world.scenario import read


def _presenter(rules: WorldRules) -> Presenter[Any]:
    # Imported here, since a match between computers never needs the map.
    from instantwar.games.world.ui.presenter import WorldPresenter

    return WorldPresenter(rules)


GAME = GameDefinition("World War 1942", read, _presenter, BOTS)
