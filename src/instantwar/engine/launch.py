"""What the command line asks for, and the new games that follow from it."""

import os
from collections.abc import Mapping
from pathlib import Path
from random import Random

from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.engine.bot_jobs import Programs
from instantwar.engine.game import Game
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import seat_players


class Launch(Struct, frozen=True, kw_only=True):
    scenario: str = ""
    load: str = ""
    resume: bool = False
    side: str = ""
    ai: str = ""
    programs: Programs = {}  # has `ai`, if that is a program
    options: Mapping[str, str] = {}
    seed: int | None = None
    dice: tuple[int, ...] = ()
    lobby: Path | None = None  # the folder of shared games
    name: str = ""  # the player's, there
    program: bool = False  # JSON mode: no person reads the answers


class Launcher:
    """Starts each new game of one run. Under one seed, the nth of them is always the same."""

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self._seed = os.urandom(16).hex() if launch.seed is None else str(launch.seed)
        self._started = 0
        self.first_game = ""  # the game whose options the command line gave
        self._faces = launch.dice
        self._holder: tuple[Game, int] | None = None  # who has the faces, and from which on

    def players(self, scenario: Scenario) -> dict[str, str]:
        """The seats as the command line gave them, where this game has such sides."""
        seats, level = scenario.rules.seats, self.launch.ai or scenario.ai
        try:
            return seat_players(seats, self.launch.side or scenario.side, level)
        except Refusal:
            if not self._started:
                raise
            return seat_players(seats, scenario.side, level)

    def begin(self, scenario: Scenario, players: Mapping[str, str]) -> Game:
        faces = self._unused_faces()
        game = Game.begin(scenario, players, f"{self._seed}/{self._started}", faces)
        self.first_game = self.first_game or scenario.game
        self._started += 1
        self._holder = (game, 0) if faces else None
        return game

    def adopt(self, game: Game) -> None:
        """Pass the unused faces on to a loaded game, unless it must go on with faces of its own."""
        faces = self._unused_faces()
        if self._started and game.info.script[game.faces_used :]:
            faces = ()
        self._started += 1
        self._holder = (game, game.faces_used) if faces else None
        if faces:
            game.give_faces(faces)

    def fresh_number(self) -> int:
        """A short seed for a random scenario."""
        return Random(f"{self._seed}/{self._started}").randrange(100_000)

    def _unused_faces(self) -> tuple[int, ...]:
        if self._holder:
            game, first = self._holder
            self._faces = self._faces[max(0, game.faces_used - first) :]
        return self._faces
