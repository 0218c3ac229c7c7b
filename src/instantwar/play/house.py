"""What outlasts a game: the folders, the dealer of new games, and the window."""

from instantwar.play import preferences
from instantwar.play.autosave import Games
from instantwar.play.home import Home
from instantwar.play.launch import Dealer
from instantwar.play.records import Records
from instantwar.play.saves import Saves


class House:
    def __init__(self, home: Home, dealer: Dealer) -> None:
        self.home = home
        self.dealer = dealer
        self.games = Games(home)
        self.saves = Saves(home)
        self.records = Records(home)
        self.preferences = preferences.Preferences(home)
        self.window: tuple[int, int] | None = None  # none in line mode, where nothing scrolls
