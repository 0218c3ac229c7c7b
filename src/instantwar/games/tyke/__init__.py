"""Tyke's War: a race across a river, won by bringing every piece into the enemy's Base."""

from instantwar.core.box import Box
from instantwar.games.tyke.bots import BOTS
from instantwar.games.tyke.presenter import TykePresenter
from instantwar.games.tyke.scenario import read

BOX = Box(name="Tyke's War", read=read, presenter=TykePresenter, bots=BOTS)
