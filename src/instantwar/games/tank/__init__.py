"""Tank Battles: platoons on a hex map, under the rules of Matthew Wells's Instant War (2014)."""

from instantwar.core.box import Box, Table
from instantwar.core.fields import Fields
from instantwar.games.tank.bots import BOTS
from instantwar.games.tank.presenter import TankPresenter
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.scenario import read_scenario


def _read(fields: Fields, table: Table) -> TankRules:
    return TankRules(read_scenario(fields))


BOX = Box(name="Tank Battles", read=_read, presenter=TankPresenter, bots=BOTS)
