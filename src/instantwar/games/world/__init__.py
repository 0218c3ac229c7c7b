"""World War 1942: five powers in two sides, on a map of the world."""

from importlib import import_module
from typing import Any

from instantwar.core.box import Box
from instantwar.core.presenter import Presenter
from instantwar.games.world.bots import BOTS
from instantwar.games.world.rules import WorldRules
from instantwar.games.world.scenario import read


def _presenter(rules: WorldRules) -> Presenter[Any]:
    # A match between computers never needs the map.
    found: Presenter[Any] = import_module("instantwar.games.world.table").WorldPresenter(rules)
    return found


BOX = Box("World War 1942", read, _presenter, BOTS)
