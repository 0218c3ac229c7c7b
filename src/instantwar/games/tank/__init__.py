"""Tank Battles: platoons on a hex map, under the rules of Matthew Wells's Instant War (2014)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from instantwar.core.definition import GameDefinition, GameSetup
from instantwar.core.fields import Fields
from instantwar.core.lazy import lazy
from instantwar.core.rules import Rules
from instantwar.games.tank.bots import BOTS
from instantwar.games.tank.options import GENERATOR_OPTIONS
from instantwar.games.tank.review import is_quick, review
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.scenario import read_scenario
from instantwar.games.tank.ui.presenter import TankPresenter


def _read(fields: Fields, setup: GameSetup) -> Rules[Any]:
    if "battles" not in fields:
        return TankRules(read_scenario(fields))
    campaign = lazy(__name__, "campaign.scenario:read_campaign")(fields)
    rules: Rules[Any] = lazy(__name__, "campaign.rules:CampaignRules")(campaign)
    return rules


def _either(for_battle: Callable[..., Any], for_campaign: Callable[..., Any]) -> Callable[..., Any]:
    def make(rules: object, **options: object) -> Any:
        return (for_battle if isinstance(rules, TankRules) else for_campaign)(rules, **options)

    return make


_STAFF = lazy(__name__, "campaign.bots:Staff")
_ADVISER = lazy(__name__, "bots.advice:Adviser")


GAME = GameDefinition(
    read=_read,
    presenter=_either(TankPresenter, lazy(__name__, "campaign.ui.presenter:CampaignPresenter")),
    bots={name: _either(make, partial(_STAFF, make)) for name, make in BOTS.items()},
    adviser=_either(_ADVISER, partial(lazy(__name__, "campaign.bots:BattleAdviser"), _ADVISER)),
    importers={".sc": lazy(__name__, "files2014.importer:import_sc")},
    generate=lazy(__name__, "generate:generate"),
    generator_options=GENERATOR_OPTIONS,
    review=_either(review, lazy(__name__, "campaign.review:review")),
    is_quick=_either(is_quick, lambda campaign: False),
)
