"""The referee of a shared game, in the process of one of its people or spectators."""

import contextlib
import time
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from instantwar.core.bots import DEFAULT_LEVEL
from instantwar.core.errors import Refusal
from instantwar.engine.bot_jobs import Job
from instantwar.engine.game import Game
from instantwar.engine.referee import Overtaken, Referee, T
from instantwar.scenarios.seating import HUMAN
from instantwar.tables.chat import Chat
from instantwar.tables.presence import Presence, players_present
from instantwar.tables.table import Person, Table

_SPECTATOR_WAITS = 3.0  # seconds; then it thinks for a computer seat that no player's process has
_REST = 10.0  # seconds for which the computer does not try again to write to a full disk
_PRESENCE_EVERY = 2.0
_MOST_DEFAULTS = 5000  # in one turn; far beyond any real one


class TableReferee(Referee):
    def __init__(self, table: Table, person: str, watching: bool = False) -> None:
        super().__init__(table)
        self.table = table
        self.table_name = table.name
        self.person = person
        self.chat = Chat(table.journal.folder)
        self._watching = watching
        self._presence: Presence | None = None
        self._present: tuple[float, set[str]] = (0.0, set())
        self._shown: object = None  # all that `has_news` watches but the journal and the chat
        self._damaged = False
        self._resting_until = 0.0

    def arrive(self) -> None:
        self._presence = Presence(self.table.journal.folder, self.person, self._watching)

    def leave(self) -> None:
        super().leave()
        if self._presence:
            self._presence.leave()
        self._presence = None

    @property
    def name(self) -> str:
        return ""

    @property
    def local_seats(self) -> list[str]:
        owners = {} if self._watching else self.table.heading.owners
        return [seat for seat in self._game.humans if owners.get(seat) == self.person]

    def player_name(self, seat: str) -> str:
        if seat in self._game.humans and seat not in self.local_seats:
            return self.table.heading.owners.get(seat, "nobody yet")
        return super().player_name(seat)

    def preferences_of(self, seat: str) -> Mapping[str, str] | None:
        heading = self.table.heading
        if seat in self.local_seats:
            return None
        return heading.people[heading.owners[seat]].preferences if seat in heading.owners else {}

    def share_preferences(self, preferences: Mapping[str, str]) -> None:
        heading = self.table.heading
        if self.local_seats and heading.people[self.person].preferences != preferences:
            person = replace(heading.people[self.person], preferences=dict(preferences))
            with self._changing():
                self.table.heading = replace(heading, people=heading.people | {self.person: person})

    def sit(self, seats: list[str]) -> None:
        """Take seats that no other person has, all of one team."""
        heading, game = self.table.heading, self._game
        person = heading.people.get(self.person, Person(game.team_of(seats[0])))
        for seat in seats:
            if heading.owners.get(seat, self.person) != self.person:
                raise Refusal(f"{game.seat_name(seat)} is led by {heading.owners[seat]}.")
            if game.team_of(seat) != person.team:
                raise Refusal(f"At this table you can play only for {game.seat_name(person.team)}.")
        if game.status.outcome:
            raise Refusal(f"That game is over. To see how it ended, type watch {self.table.name}.")
        with self._changing():
            game.reseat(dict.fromkeys(seats, HUMAN))
            self.table.heading = replace(
                heading,
                owners=heading.owners | dict.fromkeys(seats, self.person),
                people=heading.people | {self.person: person},
            )

    def reseat(self, players: Mapping[str, str]) -> None:
        """Give up one's own seats; the host may also say who plays those that nobody has."""
        heading = self.table.heading
        for seat in players:
            name = self._game.seat_name(seat)
            if seat in heading.owners and seat not in self.local_seats:
                raise Refusal(f"{name} is led by {heading.owners[seat]}.")
            if seat not in heading.owners and (self._watching or self.person != heading.host):
                raise Refusal(f"Only the host, {heading.host}, can say who plays {name}.")
        owners = {seat: owner for seat, owner in heading.owners.items() if seat not in players}
        with self._changing():
            self._game.reseat(players)
            self.table.heading = replace(heading, owners=owners)

    def job(self, hint: bool = False) -> Job | None:
        if self._damaged or time.monotonic() < self._resting_until:
            return None
        return None if self._watching and not self._computer_is_idle() else super().job(hint)

    def heed_command(self, words: object) -> None:
        """A tutorial moves on by orders alone here, since anybody may be typing."""

    def play_from(self, position: int) -> None:
        raise Refusal("At a shared table the past can be seen, but not played again.")

    def players_for_a_new_game(self) -> dict[str, str]:
        self._require_no_secrets("start it anew")
        humans = [seat for seat in self._game.humans if seat not in self.local_seats]
        return self._game.info.players | dict.fromkeys(humans, DEFAULT_LEVEL)

    def copy_to(self, write: Callable[[Game], T]) -> T:
        self._require_no_secrets("save a copy")
        return write(self._game.fork(self.players_for_a_new_game(), self.local_seats))

    def save(self) -> None:
        """Every change has been written, or else taken back."""

    def _keep(self) -> None:
        try:
            self.table.write()
        except Refusal as refusal:
            self._history.forget()  # the change has been taken back
            if not isinstance(refusal, Overtaken):
                self._resting_until = time.monotonic() + _REST
            raise

    def _require_no_secrets(self, deed: str) -> None:
        if self.has_secrets() or self.view(None) != self._game.snapshot():
            raise Refusal(f"This shared game has secrets, so you cannot {deed} until it is over.")

    def has_news(self) -> bool:
        """Whether `refresh` has anything to do or to show. Cheap, and safe in any thread."""
        if self._damaged:
            return False
        due = self.table.is_behind() or self.chat.has_unread() or self.seconds_left() == 0
        return due or self._watched() != self._shown

    def refresh(self) -> None:
        """Take in what others have done, and end a turn whose time is up."""
        self._damaged = True  # until it has been read, so that a fault is told once
        if self.table.is_behind():
            self._history.forget()
        self.table.refresh()
        if self.seconds_left() == 0:
            self._end_late_turn()
        self._damaged, self._shown = False, self._watched()

    def away(self) -> list[str]:
        """Those who have a seat, and no window on the table."""
        seated = list(dict.fromkeys(self.table.heading.owners.values()))
        if time.monotonic() - self._present[0] > _PRESENCE_EVERY or self._presence is None:
            self._present = time.monotonic(), players_present(self.table.journal.folder, seated)
        return [person for person in seated if person not in self._present[1] | {self.person}]

    def seconds_left(self) -> float | None:
        """For the person who decides. None without a timer."""
        heading = self.table.heading
        if not heading.timer or heading.deciding not in heading.owners:
            return None
        used = heading.spent.get(heading.deciding, 0) + max(0, time.time() - heading.written)
        return max(0, heading.timer - used)

    def time_left(self) -> str:
        """Rounded up, so that the screen changes seldom."""
        if (left := self.seconds_left()) is None:
            return ""
        return f"{-(-left // 60):.0f} min" if left > 60 else f"{-(-left // 10) * 10:.0f} s"

    def _watched(self) -> object:
        may_think = self._computer_is_idle() and time.monotonic() >= self._resting_until
        return self._game.revision, self.away(), self.time_left(), may_think, self.table.is_open()

    def _computer_is_idle(self) -> bool:
        heading = self.table.heading
        to_act = heading.players.get(heading.deciding, HUMAN) != HUMAN
        return to_act and time.time() - heading.written > _SPECTATOR_WAITS

    def _end_late_turn(self) -> None:
        game = self._game
        seat, clock = game.human_to_act, game.clock
        with contextlib.suppress(Overtaken), self._changing():
            notice = f"Time is up for {game.seat_name(seat)}."
            for _ in range(_MOST_DEFAULTS):
                if game.human_to_act != seat or not game.clock.same_turn(clock):
                    break
                game.play(game.rules.default(game.view(game.status.seat)), notice=notice)
                notice = ""
