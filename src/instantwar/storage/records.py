"""The player's best result in each scenario, against each level."""

import time

from msgspec import Struct

from instantwar.core.bots import LEVELS
from instantwar.core.presenter import Verdict
from instantwar.core.words import printable
from instantwar.engine.game import GameFacts
from instantwar.storage.jsonl import FORMAT, Ledger
from instantwar.system.paths import Paths


class Record(Struct, frozen=True):
    format: int
    scenario: str
    title: str  # a player's own file may have a shipped one's name
    level: str
    side: str
    rank: int
    result: str
    marks: tuple[str, ...]  # the helps that were used
    date: str

    @property
    def worth(self) -> tuple[int, bool]:
        return self.rank, not self.marks

    def describe(self) -> str:
        marks = f" [{', '.join(self.marks)}]" if self.marks else ""
        return printable(f"{self.result} v {self.level}{marks}").replace("\n", " ")


def marks_of(game: GameFacts) -> tuple[str, ...]:
    used = {"dice": game.info.script, "rewind": game.info.rewinds, "options": game.scenario.altered}
    return (*(mark for mark in used if used[mark]), *game.info.marks)


def lone_team(game: GameFacts) -> str:
    """The team that people lead, if they lead just one."""
    led = {game.team_of(seat) for seat in game.humans}
    return led.pop() if len(led) == 1 else ""


class Records:
    def __init__(self, paths: Paths) -> None:
        self._ledger = Ledger(paths.data / "records.jsonl", Record)

    def best(self) -> dict[tuple[str, str], list[Record]]:
        """By name and title, the best record at each level, the strongest level first."""
        best: dict[tuple[str, str], dict[str, Record]] = {}
        for record in self._ledger:
            levels = best.setdefault((record.scenario, record.title), {})
            if record.level not in levels or record.worth > levels[record.level].worth:
                levels[record.level] = record
        return {
            scenario: [levels[level] for level in reversed(LEVELS) if level in levels]
            for scenario, levels in best.items()
        }

    def offer(self, game: GameFacts, team: str, verdict: Verdict) -> Record | None:
        """Keep a finished game's result if it is the best so far."""
        players = game.info.players
        enemies = [player for seat, player in players.items() if game.team_of(seat) != team]
        record = Record(
            FORMAT,
            game.scenario.name,
            game.scenario.title,
            min(enemies, key=LEVELS.index),
            team,
            verdict.rank,
            verdict.text,
            marks_of(game),
            time.strftime("%Y-%m-%d"),
        )
        rivals = (
            old
            for old in self.best().get((record.scenario, record.title), ())
            if old.level == record.level
        )
        if any(old.worth >= record.worth for old in rivals):
            return None
        self._ledger.add(record)
        return record
