"""Telling a person what happened, and no more than their seat may know."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from instantwar.console.reply import Frame, Message, Note, say
from instantwar.console.session import Session
from instantwar.core.rules import Event
from instantwar.core.words import printable
from instantwar.engine.game import Game
from instantwar.engine.timeline import Entry


def witnessed(entries: Iterable[Entry], seat: str | None) -> list[Event]:
    events = (event for entry in entries for event in entry.events)
    return [event for event in events if not event.audience or seat in event.audience]


def told(events: Iterable[Event]) -> tuple[Message, ...]:
    return tuple(message for event in events for message in say(event.text))


def since_last_order(game: Game, seat: str | None) -> int:
    """The position just after the last order of this seat's side; at most a turn ago."""
    entries, team = game.timeline.entries, game.team_of(seat)
    position = len(entries)
    while position:
        entry = entries[position - 1]
        ours = entry.human and game.team_of(entry.seat) == team
        if ours or (position > 1 and entry.clock.turn < game.status.turn - 1):
            break
        position -= 1
    return position


def recap(session: Session) -> tuple[Message, ...]:
    """The viewer's last order, and all that has happened since."""
    start = max(0, since_last_order(session.game, session.seat) - 1)
    return told(witnessed(session.game.timeline.entries[start:], session.seat))


def notes(session: Session) -> tuple[Note, ...]:
    """The deeds of others that stay in view until the viewer acts."""
    entries = session.game.timeline.entries[since_last_order(session.game, session.seat) :]
    return tuple(
        Note(printable(event.text), printable(event.brief), places_of(session, [event]))
        for event in witnessed(entries, session.seat)
        if event.brief
    )


class Narrator:
    """Gathers the frames and messages of a run of actions."""

    def __init__(self, session: Session, before: Any = None) -> None:
        self.frames: list[Frame] = []
        self.messages: tuple[Message, ...] = ()
        self.events: list[Event] = []
        self._session = session
        self._before = session.game.view(session.seat) if before is None else before
        self._viewer = replace(session.viewer(), active=False, picks=())

    def add(self, entry: Entry, paced: bool, after: Any = None) -> None:
        """Tell of an action. With `paced`, the screen dwells on it."""
        session, presenter, viewer = self._session, self._session.presenter, self._viewer
        delegated = session.assist is not None and session.assist.lasts(session.game.clock)
        if after is None:
            after = session.game.view(session.seat)
            if not delegated:
                session.bulletin = (
                    presenter.bulletin(self._before, after, viewer) or session.bulletin
                )
        events = witnessed([entry], session.seat)
        cells = places_of(session, events)
        for sheet in () if delegated else presenter.tumble(self._before, after, viewer):
            self._frame(Frame(self._before, self.messages, cells, linger=0.3, sheet=sheet))
        self.messages += told(events)
        self.events += events
        if paced and (linger := presenter.linger(events, viewer)):
            self._frame(Frame(after, self.messages, cells, linger))
        self._before = after

    def _frame(self, frame: Frame) -> None:
        self.frames.append(frame)
        self.messages = ()


def places_of(session: Session, events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(cell for event in events for cell in event.cells if cell in session.board.cells)
