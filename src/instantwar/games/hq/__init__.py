"""Headquarters: a dice game on a square grid, won by stepping onto the enemy's headquarters."""

from instantwar.core.box import Box
from instantwar.games.hq.bots import BOTS
from instantwar.games.hq.presenter import HeadquartersPresenter
from instantwar.games.hq.scenario import read

BOX = Box(name="Headquarters", read=read, presenter=HeadquartersPresenter, bots=BOTS)
