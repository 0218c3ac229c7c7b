"""Tank Battles: platoons on a hex map, under the rules of Matthew Wells's Instant War (2014)."""

from collections.abc import Callable

from instantwar.core.definition import Document, GameDefinition, GameSetup
from instantwar.core.fields import Fields
from instantwar.games.tank.bots import BOTS
from instantwar.games.tank.review import review
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.scenario import read_scenario
from instantwar.games.tank.ui.presenter import TankPresenter


def _read(fields: Fields, setup: GameSetup) -> TankRules:
    return TankRules(read_scenario(fields))


def _generate(seed: int) -> Document:
    from instantwar.games.tank.generate import generate  # not at every start

    return generate(seed)


def _import_sc(
    name: str, text: str, open_beside: Callable[[str], bytes]
) -> tuple[Document, list[str]]:
    from instantwar.games.tank.files2014.importer import import_sc  # likewise

    return import_sc(name, text, open_beside)


GAME = GameDefinition(
    name="Tank Battles",
    read=_read,
    presenter=TankPresenter,
    bots=BOTS,
    importers={".sc": _import_sc},
    generate=_generate,
    review=review,
)
