"""Services shared by every game in this process: paths, saves, preferences and records."""

from instantwar.engine.launch import Launcher
from instantwar.storage import preferences
from instantwar.storage.autosave import Games
from instantwar.storage.records import Records
from instantwar.storage.saves import Saves
from instantwar.system.paths import Paths


class Services:
    def __init__(self, paths: Paths, launcher: Launcher) -> None:
        self.paths = paths
        self.launcher = launcher
        self.games = Games(paths)
        self.saves = Saves(paths)
        self.records = Records(paths)
        self.preferences = preferences.Preferences(paths)
        self.window: tuple[int, int] | None = None  # none in line mode, where nothing scrolls
        self.encoding = "utf-8"  # of the terminal
