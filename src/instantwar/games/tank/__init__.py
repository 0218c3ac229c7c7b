"""Tank Battles: platoons on a hex map, under the rules of Matthew Wells's Instant War (2014)."""

from instantwar.core.definition import GameDefinition, GameSetup
from instantwar.core.fields import Fields
from instantwar.core.lazy import lazy
from instantwar.games.tank.bots import BOTS
from instantwar.games.tank.review import review
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.scenario import read_scenario
from instantwar.games.tank.ui.presenter import TankPresenter


def _read(fields: Fields, setup: GameSetup) -> TankRules:
    return TankRules(read_scenario(fields))


GAME = GameDefinition(
    read=_read,
    presenter=TankPresenter,
    bots=BOTS,
    importers={".sc": lazy(__name__, "files2014.importer:import_sc")},
    generate=lazy(__name__, "generate:generate"),
    review=review,
)
