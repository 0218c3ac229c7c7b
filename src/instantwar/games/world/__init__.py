"""World War 1942: five powers in two sides, on a map of the world."""

from instantwar.core.definition import GameDefinition
from instantwar.core.lazy import lazy
from instantwar.games.world.bots import BOTS
from instantwar.games.world.scenario import read

_presenter = lazy(__name__, "ui.presenter:WorldPresenter")  # a match never needs the map

GAME = GameDefinition(read, _presenter, BOTS, adviser=lazy(__name__, "bots.advice:Adviser"))
