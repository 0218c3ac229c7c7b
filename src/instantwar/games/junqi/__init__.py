"""Military chess (Luzhanqi), in its dark, open and flip modes."""

from instantwar.core.box import Box
from instantwar.games.junqi.bots import BOTS
from instantwar.games.junqi.scenario import read
from instantwar.games.junqi.table.presenter import JunqiPresenter

BOX = Box(name="Military Chess", read=read, presenter=JunqiPresenter, bots=BOTS)
