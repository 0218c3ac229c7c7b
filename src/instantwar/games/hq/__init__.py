"""Headquarters: a dice game on a square grid, won by stepping onto the enemy's headquarters."""

from instantwar.core.definition import GameDefinition
from instantwar.core.lazy import lazy
from instantwar.games.hq.bots import BOTS
from instantwar.games.hq.scenario import read
from instantwar.games.hq.ui.presenter import HeadquartersPresenter

GAME = GameDefinition(
    read=read,
    presenter=HeadquartersPresenter,
    bots=BOTS,
    adviser=lazy(__name__, "bots.advice:Adviser"),
)
