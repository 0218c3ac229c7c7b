"""All that a player sees of World War 1942."""

from instantwar.games.world.table.presenter import WorldPresenter

__all__ = ["WorldPresenter"]
