"""A game with its autosave and its bots. Nothing else changes a game that people play."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from instantwar.core.bots import DEFAULT_LEVEL, STAFF
from instantwar.core.errors import Refusal
from instantwar.core.rules import SETUP, Action, Order
from instantwar.engine.advice import Review, adviser_of
from instantwar.engine.bot_jobs import BadPlan, Job, Opponents, Programs, Work
from instantwar.engine.game import Game, GameFacts
from instantwar.engine.lessons import current_lesson, heed_command, heed_order, scripted_bot
from instantwar.engine.timeline import Clock, LogEntry
from instantwar.engine.undo import UndoHistory, go_back
from instantwar.scenarios.lesson import Lesson

T = TypeVar("T")


class Store(Protocol):
    """Where a game is kept."""

    game: Game

    @property
    def trouble(self) -> str:
        """Why the game is not on disk as it stands."""

    @property
    def name(self) -> str:
        """Empty until the first write."""

    def taken_over(self) -> bool:
        """Whether another process now owns the game."""

    def write(self) -> str:
        """Returns a notice when writing stops or starts working."""

    def result_seen(self) -> None:
        """A person has seen how the game ended."""


class Unconfirmed(Exception):
    """An order was not played, since this question must be answered first."""


class Overtaken(Refusal):
    """Another process changed a shared game first, so this change was taken back."""


class Referee:
    table_name = ""  # of a game that is shared

    def __init__(self, store: Store, programs: Programs | None = None) -> None:
        self._store = store
        self._game = store.game
        self._opponents = Opponents(self._game, programs)
        self._job: Job | None = None
        self._notice = ""
        self._history = UndoHistory(self._game)

    @property
    def game(self) -> GameFacts:
        return self._game

    @property
    def position(self) -> int:
        """The present one. Position `n` is the state after `n` entries of the log."""
        return len(self._game.timeline)

    @property
    def local_seats(self) -> list[str]:
        """Those that are led from this keyboard."""
        return self._game.humans

    @property
    def local_to_act(self) -> str | None:
        return seat if (seat := self._game.human_to_act) in self.local_seats else None

    def player_name(self, seat: str) -> str:
        return "you" if seat in self.local_seats else self._game.info.players[seat]

    def players_for_a_new_game(self) -> dict[str, str]:
        return dict(self._game.info.players)

    def preferences_of(self, seat: str) -> Mapping[str, str] | None:
        """Those of a person at another keyboard."""
        return None

    def share_preferences(self, preferences: Mapping[str, str]) -> None:
        """Let the standing orders among them be obeyed by other keyboards, if there are any."""

    def has_news(self) -> bool:
        """Whether another keyboard has done something. Cheap, and safe in any thread."""
        return False

    def leave(self) -> None:
        """The session has gone to another game, or has ended."""
        if self._job:
            self._job.cancel()
        self._opponents.close()

    def take_rewritten(self) -> int | None:
        """The position after which another process has replaced the log, if one has."""
        position, self._game.rewritten = self._game.rewritten, None
        return position

    def view(self, seat: str | None) -> Any:
        return self._game.view(seat)

    def view_at(self, position: int, seat: str | None) -> Any | None:
        return self._game.view_at(position, seat)

    def clock_at(self, position: int) -> Clock:
        entries = self._game.timeline.entries
        return entries[position].clock if position < len(entries) else self._game.clock

    def entry(self, seat: str | None, position: int) -> LogEntry:
        """What `seat` knows of the action that led to a position."""
        entry = self._game.timeline.entries[position - 1]
        # Once the game is over, each deed is told as it was to the seat that did it.
        over = self._game.status.outcome is not None
        events = tuple(
            event
            for event in entry.events
            if not event.audience or (event.seat if over and event.seat else seat) in event.audience
        )
        return LogEntry(position, entry.seat, entry.clock, events, entry.human, entry.joined)

    def log(self, seat: str | None, since: int = 0, until: int | None = None) -> list[LogEntry]:
        last = self.position if until is None else until
        return [self.entry(seat, position) for position in range(max(0, since) + 1, last + 1)]

    def faces_rolled(self, until: int | None = None) -> Mapping[str, Counter[int]]:
        """By seat, for the dice that were rolled in the open."""
        rolled: dict[str, Counter[int]] = defaultdict(Counter)
        for entry in self._game.timeline.entries[:until]:
            for roll in entry.dice:
                if roll.seat:
                    rolled[roll.seat].update(roll.faces)
        return rolled

    def allows(self, action: Action) -> bool:
        return self._game.allows(action)

    def ends_turn(self, action: Action) -> bool:
        return self._game.ends_turn(action)

    def has_secrets(self) -> bool:
        return self._game.has_secrets()

    def number(self, label: str) -> int:
        return self._game.number(label)

    def submit(
        self,
        actions: Iterable[Action],
        warning: Callable[[Any, Action], str] | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> str:
        """Play a person's actions as one order: all of them or, unless dice have been rolled, none.

        Returns why the rest was not done, if it stopped after a roll. `notes` are saved with the
        order, and are read only once it has been played.
        """
        game, start, seat = self._game, self.position, self._game.status.seat
        with self._changing():
            for number, action in enumerate(actions):
                view, legal = game.view(seat), game.allows(action)
                doubt = warning(view, action) if legal and warning else ""
                if doubt or not legal:
                    reason = doubt or game.rules.why_not(view, action)
                    if any(entry.final for entry in game.timeline.entries[start:]):
                        return f"The rest was not done. {reason}"
                    if number:
                        game.go_back(start)
                    raise Unconfirmed(reason) if legal else Refusal(reason)
                heed_order(game, game.play(action, human=True, joined=number > 0))
                if game.status.seat != seat:
                    break
            if notes and seat:
                self._note(seat, notes)
        return ""

    def play_standing_order(self, action: Action) -> None:
        with self._changing():
            self._game.play(action)

    def job(self, hint: bool = False) -> Job | None:
        """The thinking for the seat that decides: its level's, or a veteran's for a person."""
        game, seat = self._game, self._game.status.seat
        if seat is None or self.taken_over:
            return None
        if not (self._job and self.is_current(self._job)):
            if game.human_to_act:
                staff = STAFF if STAFF in game.scenario.definition.bots else DEFAULT_LEVEL
                ask = self._opponents.hint if hint else self._opponents.job
                self._job = ask(staff, "Your staff is thinking")
            else:
                label = f"{game.seat_name(seat)}: thinking"
                bot, level = scripted_bot(game), game.info.players[seat]
                self._job = Job(game, bot, label) if bot else self._opponents.job(level, label)
        return self._job

    def review(self, seats: Sequence[str]) -> Review:
        if not (adviser := adviser_of(self._game)):
            raise Refusal("This game has nobody to review it.")
        return Review(self._game, adviser, seats)

    def is_current(self, job: Work[Any]) -> bool:
        return job.position == (self._game.identity, self._game.revision)

    def retire(self, job: Job) -> None:
        """A job runs once, so the same position must have a new one."""
        if job is self._job:
            self._job = None

    def follow(self, job: Job) -> BadPlan | None:
        """Play a plan. After a bad one the safe default is played, since the fault would recur."""
        game, human = self._game, self._game.human_to_act is not None
        with self._changing():
            if human and game.status.phase != SETUP:
                game.mark("auto")
            try:
                for entry in self._opponents.follow(job, human):
                    if human:
                        heed_order(game, entry)
            except BadPlan as fault:
                if seat := game.status.seat:
                    game.play(game.rules.default(game.view(seat)), human)
                return fault
        return None

    def open_orders(self) -> list[Order]:
        return self._history.open_orders()

    def revise(self, orders: Sequence[Order]) -> None:
        """Put other orders in place of the open ones. It is undone as one order is."""
        with self._changing(keeps_redo=True):
            self._history.revise(orders)

    def undo(self, most: int = 1) -> list[Order]:
        """Take back orders, as many as can be, and return them. A revision has no actions."""
        with self._changing(keeps_redo=True):
            return self._history.undo(most)

    def redo(self) -> None:
        """Give the order that was last taken back."""
        with self._changing(keeps_redo=True):
            self._history.redo()

    def play_from(self, position: int) -> None:
        with self._changing():
            go_back(self._game, position)
            self._game.info.rewinds += 1
            self._history.forget()

    def resign(self, team: str) -> None:
        with self._changing():
            self._game.resign(team)

    def reseat(self, players: Mapping[str, str]) -> None:
        with self._changing():
            self._game.reseat(players)

    def take_notes(self, seat: str, notes: Mapping[str, str]) -> None:
        """An empty note removes its key."""
        with self._changing():
            self._note(seat, notes)

    def _note(self, seat: str, notes: Mapping[str, str]) -> None:
        merged = {**self._game.info.notes.get(seat, {}), **notes}
        self._game.info.notes[seat] = {key: note for key, note in merged.items() if note}

    def lesson(self) -> Lesson | None:
        return current_lesson(self._game)

    def heed_command(self, words: Sequence[str]) -> None:
        """Move a tutorial on, if it waits for this line."""
        if heed_command(self._game, words):
            self.save()

    @property
    def name(self) -> str:
        """What `continue` knows the game by; empty until it is first saved."""
        return self._store.name

    @property
    def taken_over(self) -> bool:
        return self._store.taken_over()

    @property
    def unsaved(self) -> str:
        """Why the game would be lost if it were left now."""
        return "" if self.taken_over else self._store.trouble

    def require_ownership(self) -> None:
        if self.taken_over:
            raise Refusal(
                "This game was continued in another window. "
                f"To take it back, type continue {self.name}."
            )

    def save(self) -> None:
        """Autosave, once the game counts: when a person has given an order, or is only watching."""
        if self.name or self._game.orders or (not self._game.humans and self.position > 1):
            self._notice = self._store.write() or self._notice

    def result_seen(self) -> None:
        """Until then `continue` opens a finished game, as the link may have dropped on its end."""
        if self._game.status.outcome:
            self._store.result_seen()

    def take_notice(self) -> str:
        """What there is to say of the autosave, once."""
        notice, self._notice = self._notice, ""
        return notice

    def copy_to(self, write: Callable[[Game], T]) -> T:
        """Hand the whole game, secrets and all, to whatever writes a named save or a table."""
        return write(self._game)

    def _keep(self) -> None:
        self.save()

    @contextmanager
    def _changing(self, keeps_redo: bool = False) -> Iterator[None]:
        self.require_ownership()
        position = self.position
        yield
        if self.position != position and not keeps_redo:
            self._history.forget_redo()
        self._keep()
