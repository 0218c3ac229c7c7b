"""Tyke's War: a race across a river, won by bringing every piece into the enemy's Base."""

from instantwar.core.definition import GameDefinition
from instantwar.core.lazy import lazy
from instantwar.games.tyke.bots import BOTS
from instantwar.games.tyke.scenario import read
from instantwar.games.tyke.ui.presenter import TykePresenter

GAME = GameDefinition(
    read=read, presenter=TykePresenter, bots=BOTS, adviser=lazy(__name__, "bots.advice:Adviser")
)
