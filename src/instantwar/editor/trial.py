"""`try`: the draft as a game, of which nothing is kept."""

from collections.abc import Callable
from copy import copy

from msgspec.structs import replace

from instantwar.console.commands import first_word, setup, storage, together
from instantwar.console.console import Console
from instantwar.console.reply import Frame, Reply, Screen, say
from instantwar.console.services import Services
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.definition import GameSetup
from instantwar.core.errors import Refusal
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.engine.game import Game
from instantwar.engine.referee import Referee
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import HUMAN, seat_players
from instantwar.storage.records import Records

_WAY_BACK = "A trial: nothing is kept. Type edit to go back."
_ELSEWHERE = {it.name for group in (setup, storage, together) for it in group.COMMANDS}


class _Unkept:
    trouble = name = ""

    def __init__(self, game: Game) -> None:
        self.game = game

    def taken_over(self) -> bool:
        return False

    def write(self) -> str:
        return ""

    def result_seen(self) -> None:
        pass


class _NoRecords(Records):
    def offer(self, *result: object) -> None:
        return None


class Trial(Console):
    def __init__(
        self, services: Services, scenario: Scenario, side: str, leave: Callable[[], Reply]
    ) -> None:
        players = seat_players(scenario.rules.seats, side or scenario.side, scenario.ai)
        first = next((seat for seat, player in players.items() if player == HUMAN), "")
        game = services.launcher.begin(scenario.with_setup(GameSetup(first)), players)
        self._services, own = services, copy(services)
        own.records = _NoRecords(services.paths)
        self._session = Session(own, Referee(_Unkept(game)))
        self._verb, self._cursor = "", None
        self._leave, self._over = leave, False

    def send(self, line: str, watching: bool = False) -> Reply:
        try:
            words = Tokens.read(line).words
            name = first_word(self._session, words) if words else None
        except Refusal:
            return super().send(line, watching)
        if name == "quit" or words == ("edit",):
            return self._leave()
        if name in _ELSEWHERE:
            return Reply(ok=False, messages=say(_WAY_BACK, Tone.BAD))
        return super().send(line, watching)

    def is_immediate(self, line: str) -> bool:
        return line.strip().lower() == "edit" or super().is_immediate(line)

    def resize(self, columns: int, rows: int) -> None:
        super().resize(columns, rows)
        self._services.window = columns, rows

    def screen(
        self, cursor: str | None = None, typed: str = "", frame: Frame | None = None
    ) -> Screen:
        screen = super().screen(cursor, typed, frame)
        if self._session.game.status.outcome and not frame and not self.asking:
            screen = replace(screen, scene=replace(screen.scene, prompt="The battle is over."))
        return replace(screen, lesson=_WAY_BACK)

    def command_menu(self) -> Menu:
        menu = super().command_menu()
        rows = (row for row in menu.choices if row.line not in (*_ELSEWHERE, "quit"))
        return Menu(menu.title, (*rows, Choice("edit", "edit", "Goes back to the editor.")))
