"""Telling a person what happened, and no more than their seat may know."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from instantwar.core.rules import Event
from instantwar.core.words import printable
from instantwar.play.game import Game
from instantwar.play.reply import Frame, Message, Note, say
from instantwar.play.room import Room
from instantwar.play.timeline import Entry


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


def recap(room: Room) -> tuple[Message, ...]:
    """The viewer's last order, and all that has happened since."""
    start = max(0, since_last_order(room.game, room.viewer) - 1)
    return told(witnessed(room.game.timeline.entries[start:], room.viewer))


def notes(room: Room) -> tuple[Note, ...]:
    """The deeds of others that stay in view until the viewer acts."""
    entries = room.game.timeline.entries[since_last_order(room.game, room.viewer) :]
    return tuple(
        Note(printable(event.text), printable(event.brief), places_of(room, [event]))
        for event in witnessed(entries, room.viewer)
        if event.brief
    )


class Telling:
    """Gathers the frames and messages of a run of actions."""

    def __init__(self, room: Room, before: Any = None) -> None:
        self.frames: list[Frame] = []
        self.messages: tuple[Message, ...] = ()
        self.events: list[Event] = []
        self._room = room
        self._before = room.game.view(room.viewer) if before is None else before
        self._desk = replace(room.desk(), active=False, picks=())

    def add(self, entry: Entry, paced: bool, after: Any = None) -> None:
        """Tell of an action. With `paced`, the screen dwells on it."""
        room, presenter, desk = self._room, self._room.presenter, self._desk
        delegated = room.errand is not None and room.errand.lasts(room.game.clock)
        if after is None:
            after = room.game.view(room.viewer)
            if not delegated:
                room.bulletin = presenter.bulletin(self._before, after, desk) or room.bulletin
        events = witnessed([entry], room.viewer)
        cells = places_of(room, events)
        for sheet in () if delegated else presenter.tumble(self._before, after, desk):
            self._frame(Frame(self._before, self.messages, cells, linger=0.3, sheet=sheet))
        self.messages += told(events)
        self.events += events
        if paced and (linger := presenter.linger(events, desk)):
            self._frame(Frame(after, self.messages, cells, linger))
        self._before = after

    def _frame(self, frame: Frame) -> None:
        self.frames.append(frame)
        self.messages = ()


def places_of(room: Room, events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(cell for event in events for cell in event.cells if cell in room.board.cells)
