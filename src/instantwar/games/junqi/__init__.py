"""Military chess (Luzhanqi), in its dark, open and flip modes."""

from instantwar.core.definition import GameDefinition
from instantwar.core.lazy import lazy
from instantwar.games.junqi.bots import BOTS
from instantwar.games.junqi.scenario import read
from instantwar.games.junqi.ui.presenter import JunqiPresenter

GAME = GameDefinition(
    read=read,
    presenter=JunqiPresenter,
    bots=BOTS,
    adviser=lazy(__name__, "bots.advice:Adviser"),
)
