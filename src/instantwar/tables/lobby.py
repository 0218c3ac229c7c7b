"""The folder of shared games, as one person uses it."""

import contextlib
import getpass
import os
import re
import shutil
import time
import unicodedata
from pathlib import Path

from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.core.words import listing, printable, quoted, suggestion
from instantwar.engine.game import Game
from instantwar.engine.launch import Launch
from instantwar.scenarios.seating import HUMAN, led_seats
from instantwar.system.files import cause, files_in
from instantwar.tables import presence
from instantwar.tables.journal import Journal, make_shared_folder
from instantwar.tables.referee import TableReferee
from instantwar.tables.table import Heading, Person, Table, last_heading

MOST_SPECTATORS = 50
MOST_HOSTED = 20  # by one person
LONGEST_NAME = 24
KEPT_DAYS = 30  # after its game is over


class Listed(Struct, frozen=True):
    name: str
    heading: Heading | None  # None if the table is damaged


class Lobby:
    def __init__(self, launch: Launch, kiosk: bool) -> None:
        if launch.lobby is None:
            raise Refusal("There is no lobby. Start with --lobby DIR, a folder that all can write.")
        if kiosk and not launch.name:
            raise Refusal("Guests here have no names, so they cannot play together.")
        self._folder = launch.lobby
        self.person = _person(launch.name)

    def names(self) -> list[str]:
        return [path.name for path in files_in(self._folder) if path.is_dir()]

    def tables(self) -> list[Listed]:
        """The last played first."""
        found = []
        for name in self.names():
            try:
                found.append(Listed(name, last_heading(Journal(self._folder / name))))
            except Refusal:
                found.append(Listed(name, None))
        return sorted(found, key=lambda table: -table.heading.written if table.heading else 0)

    def host(self, written: str, game: Game, seats: list[str], timer: int) -> TableReferee:
        """Share a game, with the host in `seats`."""
        name = _folded(written)
        if not re.fullmatch(rf"\w[\w-]{{0,{LONGEST_NAME - 1}}}", name):
            raise Refusal(
                f"A table's name is one word of at most {LONGEST_NAME} letters, digits and dashes."
            )
        self._make_room()
        people = {self.person: Person(game.team_of(seats[0]))}
        heading = Heading(
            host=self.person, owners=dict.fromkeys(seats, self.person), people=people, timer=timer
        )
        # Made under a hidden name, so that no table is ever seen without its first step.
        draft, folder = self._folder / f".{os.urandom(8).hex()}", self._folder / name
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            make_shared_folder(draft)
            Table(draft, (game, heading)).write()
            draft.rename(folder)
        except (OSError, UnicodeError) as error:
            if name in self.names():
                raise Refusal(f"There is a table {name} already. Choose another name.") from None
            why = cause(error) if isinstance(error, OSError) else "its name has such letters"
            raise Refusal(f"The table could not be made: {why}.") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return _arrived(TableReferee(Table(folder), self.person))

    def join(self, written: str, side: str) -> TableReferee:
        referee = TableReferee(Table(self._find(written)), self.person)
        if side or not referee.local_seats:
            referee.sit(_named_seats(referee, side) if side else [_free_seat(referee)])
        return _arrived(referee)

    def watch(self, written: str) -> TableReferee:
        folder = self._find(written)
        if presence.spectators(folder) >= MOST_SPECTATORS:
            raise Refusal(f"That table has reached its limit of {MOST_SPECTATORS} spectators.")
        return _arrived(TableReferee(Table(folder), self.person, watching=True))

    def close(self, written: str) -> None:
        folder = self._find(written)
        heading = last_heading(Journal(folder))
        if heading.host != self.person:
            raise Refusal(f"Only its host, {heading.host}, can close that table.")
        others = sorted(set(heading.owners.values()) - {self.person})
        if others and heading.deciding and heading.written > _long_ago():
            raise Refusal(f"That game is not over, and has {listing(others)} at it.")
        try:
            _remove(folder)
        except OSError as error:
            raise Refusal(f"The table could not be closed: {cause(error)}.") from None

    def _find(self, written: str) -> Path:
        name, names = _folded(written), self.names()
        if name not in names:
            advice = suggestion(name, map(printable, names)) or " Type tables for the list."
            raise Refusal(f"There is no table {quoted(written)}.{advice}")
        return self._folder / name

    def _make_room(self) -> None:
        hosted = 0
        for table in self.tables():
            if table.heading and table.heading.host == self.person:
                if table.heading.deciding or table.heading.written > _long_ago():
                    hosted += 1
                else:
                    with contextlib.suppress(OSError):
                        _remove(self._folder / table.name)
        if hosted >= MOST_HOSTED:
            raise Refusal(f"The limit is {MOST_HOSTED} tables to a host. Type close NAME for one.")


def _long_ago() -> float:
    return time.time() - KEPT_DAYS * 24 * 3600


def _remove(folder: Path) -> None:
    """Hidden first, so that nobody reads half a table."""
    shutil.rmtree(folder.rename(folder.with_name(f".{os.urandom(8).hex()}")))


def _arrived(referee: TableReferee) -> TableReferee:
    try:
        referee.arrive()
    except OSError as error:
        raise Refusal(f"The table cannot be written: {cause(error)}.") from None
    return referee


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).lower()


def _person(given: str) -> str:
    try:
        name = _folded(given or getpass.getuser())
    except (KeyError, OSError):  # the login has no name
        name = ""
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal(f"Start with --name NAME, of at most {LONGEST_NAME} printable characters.")
    return name


def _named_seats(referee: TableReferee, side: str) -> list[str]:
    """A side's seats that no other person has; or, for the refusal to name, all of them."""
    rules, owners = referee.game.rules, referee.table.heading.owners
    seats = [rules.known_as(referee.view(None), seat) for seat in led_seats(rules.seats, side)]
    if not seats:
        raise Refusal("Name a side or a power. To look on, type watch.")
    return [seat for seat in seats if owners.get(seat, referee.person) == referee.person] or seats


def _free_seat(referee: TableReferee) -> str:
    """One that waits for a person; else the computer's, on the team with the fewest people."""
    game, heading = referee.game, referee.table.heading
    known = heading.people.get(referee.person)
    free = [
        seat.id
        for seat in game.rules.seats
        if seat.id not in heading.owners and (not known or known.team == seat.team)
    ]
    if not free:
        raise Refusal(f"No seat is free. To look on, type watch {referee.table.name}.")
    taken = [game.team_of(seat) for seat in heading.owners]
    return min(
        free, key=lambda seat: (game.info.players[seat] != HUMAN, taken.count(game.team_of(seat)))
    )
