"""One shared game as this process knows it, kept in step with its journal.

A step is a line of `Heading`, and then a whole save or the lines that bring one up to date.
"""

import time
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from instantwar import __version__
from instantwar.core.errors import Refusal
from instantwar.core.words import printable
from instantwar.engine.game import Game
from instantwar.engine.referee import Overtaken
from instantwar.storage.save_format import decode_changes, decode_game, encode_changes, encode_game
from instantwar.system.files import MB, cause
from instantwar.tables.journal import Journal

FORMAT = 1

_SLACK = MB // 4
_MOST_STEPS = 200  # since the last whole game; each is a file to open


class Person(Struct, frozen=True):
    team: str  # for good, since they have seen its secrets
    preferences: dict[str, str] = {}  # the game's own, so that they hold while the person is away


class Heading(Struct, frozen=True, kw_only=True):
    """Who sits where, and all that a list of tables says."""

    format: int = FORMAT
    app: str = __version__
    whole: bool = True  # a whole save follows
    host: str
    owners: dict[str, str]  # by seat; a person's seat without an owner waits for one
    people: dict[str, Person]
    timer: int = 0  # seconds for a turn; 0 for none
    spent: dict[str, float] = {}  # by seat, the seconds used of this turn
    written: float = 0.0
    title: str = ""
    turn: tuple[int, str] = (0, "")  # its number, and whose it is
    players: dict[str, str] = {}
    deciding: str = ""  # the seat; empty once the game is over


class _Version(Struct):
    format: int


class _Emptied(Exception):
    """A whole game was written while the steps before it were being read."""


def read_step(journal: Journal, number: int) -> tuple[Heading, bytes]:
    data = journal.read(number)
    if not data and journal.has(number + 1):
        raise _Emptied
    first, _, rest = data.partition(b"\n")
    try:
        if msgspec.json.decode(first, type=_Version).format > FORMAT:
            raise Refusal("It is from a later version of instantwar.")
        return msgspec.json.decode(first, type=Heading), rest
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        raise Refusal(f"Its step {number} cannot be read.") from None


def last_heading(journal: Journal) -> Heading:
    while True:
        try:
            return read_step(journal, journal.last())[0]
        except _Emptied:
            continue


class Table:
    """A `Store` whose writes fail, and are taken back, when another process has written first."""

    trouble = ""

    def __init__(self, folder: Path, start: tuple[Game, Heading] | None = None) -> None:
        self.name = printable(folder.name)
        self.journal = Journal(folder)
        self._number = 0  # of the last step that the game has taken in
        self._steps = self._room = 0  # since the last whole game; and bytes left until the next
        self.game, self.heading = start or self._read_whole()
        self._kept = self.heading
        self.game.timeline.unsaved_from = len(self.game.timeline)

    def taken_over(self) -> bool:
        return False

    def result_seen(self) -> None:
        """A finished table stays listed, since the others have yet to see it."""

    def is_behind(self) -> bool:
        """Safe in any thread."""
        return self.journal.has(self._number + 1)

    def is_open(self) -> bool:
        return self.journal.has(self._number)

    def refresh(self) -> None:
        """Take in what other processes have written."""
        if not self.is_open():
            raise Refusal(f"The table {self.name} has been closed.")
        while self.is_behind():
            try:
                heading, body = read_step(self.journal, self._number + 1)
                if heading.whole or heading.app != __version__:
                    raise _Emptied
                self._adopt(decode_changes(self.game, body), heading)
                self._count(whole=False, size=len(body))
            except _Emptied:
                self._adopt(*self._read_whole())
            except Refusal as refusal:
                raise self._damaged(refusal) from None

    def write(self) -> str:
        game = self.game
        whole = self._room <= 0 or self._steps >= _MOST_STEPS or self._kept.app != __version__
        body = encode_game(game) if whole else encode_changes(game, game.timeline.unsaved_from)
        heading = self._next_heading(whole)
        try:
            added = self.journal.add(self._number + 1, msgspec.json.encode(heading) + b"\n" + body)
        except OSError as error:
            if self._number:
                self._adopt(*self._read_whole())
            raise Refusal(
                f"The table could not be written, so nothing was done: {cause(error)}."
            ) from None
        if not added:
            self._adopt(*self._read_whole())
            raise Overtaken("The table changed at that very moment, so nothing was done.")
        self.heading = self._kept = heading
        game.timeline.unsaved_from = len(game.timeline)
        self._count(whole, len(body))
        if whole:
            self.journal.empty_before(self._number)
        return ""

    def _next_heading(self, whole: bool) -> Heading:
        game, old, now = self.game, self._kept, time.time()
        turn, spent = (game.status.turn, game.status.owner), dict(old.spent)
        if old.deciding in old.owners and old.timer:
            spent[old.deciding] = spent.get(old.deciding, 0) + max(0, now - old.written)
        return replace(
            self.heading,
            app=__version__,
            whole=whole,
            spent=spent if turn == old.turn else {},
            written=now,
            title=f"{game.scenario.name} {game.scenario.title}",
            turn=turn,
            players=dict(game.info.players),
            deciding=game.human_to_act or game.status.seat or "",
        )

    def _count(self, whole: bool, size: int) -> None:
        # Room in step with the size keeps an order's mean cost flat however long the game.
        self._room = size + _SLACK if whole else self._room - size
        self._steps = 0 if whole else self._steps + 1
        self._number += 1

    def _adopt(self, game: Game, heading: Heading) -> None:
        self.game.adopt(game)
        self.heading = self._kept = heading

    def _read_whole(self) -> tuple[Game, Heading]:
        while True:
            try:
                last = self.journal.last()
                steps = [read_step(self.journal, last)]
                while not steps[-1][0].whole:
                    steps.append(read_step(self.journal, last - len(steps)))
                game = decode_game("its game", b"".join(body for _, body in reversed(steps)))
                heading = steps[0][0]
                if not all(
                    seat in game.humans and owner in heading.people
                    for seat, owner in heading.owners.items()
                ):
                    raise Refusal("Its seats are not its game's.")
            except _Emptied:
                if self.journal.last() == last:
                    raise self._damaged(Refusal("One of its steps is empty.")) from None
                continue
            except Refusal as refusal:
                raise self._damaged(refusal) from None
            self._number = last - len(steps)
            for step, body in reversed(steps):
                self._count(step.whole, len(body))
            return game, heading

    def _damaged(self, refusal: Refusal) -> Refusal:
        return Refusal(f"The table {self.name} cannot be opened. {refusal}")
