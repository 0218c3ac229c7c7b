"""Telling a person what happened, and no more than their seat may know."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from instantwar.console.reply import Frame, Message, Note, say
from instantwar.console.session import Session
from instantwar.core.rules import SETUP, Event, EventKind
from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.core.words import printable
from instantwar.engine.game import GameFacts
from instantwar.engine.timeline import LogEntry


def events_of(entries: Iterable[LogEntry]) -> list[Event]:
    return [event for entry in entries for event in entry.events]


def told(events: Iterable[Event]) -> tuple[Message, ...]:
    return tuple(
        replace(message, kill=bool(event.lost)) for event in events for message in say(event.text)
    )


def since_last_order(session: Session) -> int:
    """The position just after the last order of the viewer's side; at most a turn ago."""
    game, position = session.game, session.referee.position
    while position:
        entry = session.referee.entry(session.seat, position)
        ours = entry.human and game.team_of(entry.seat) == game.team_of(session.seat)
        old = (entry.clock.battle, entry.clock.turn) < (game.status.battle, game.status.turn - 1)
        if ours or (position > 1 and old):
            break
        position -= 1
    return position


def recap(session: Session) -> list[Event]:
    """The viewer's last order, and all that has happened since."""
    return events_of(session.referee.log(session.seat, since_last_order(session) - 1))


def notes(session: Session) -> tuple[Note, ...]:
    """The deeds of others that stay in view until the viewer acts, and the fight they answer."""
    since = since_last_order(session)
    events = events_of(session.referee.log(session.seat, since))
    if since and any(event.brief for event in events):
        own = session.referee.entry(session.seat, since).events
        events[:0] = [event for event in own if event.kind is EventKind.FIGHT]
    return tuple(
        Note(printable(event.text), printable(event.brief), places_of(session, [event]))
        for event in events
        if event.brief
    )


def story(session: Session) -> str:
    """What the scenario has said, which stays in view until the viewer acts."""
    events = recap(session) if session.active else []
    return " ".join(printable(e.text) for e in events if e.kind is EventKind.STORY and not e.seat)


def ending(game: GameFacts) -> tuple[Message, ...]:
    """How the game ended, if it has."""
    outcome = game.status.outcome
    return say(outcome.reason, Tone.HEADING) if outcome else ()


class Narrator:
    """Gathers the frames and messages of a run of actions."""

    def __init__(self, session: Session, opening: tuple[Message, ...] = ()) -> None:
        self.frames: list[Frame] = []
        self.messages = opening
        self.events: list[Event] = []
        self.told_of_others = False
        self._session = session
        self._viewer = replace(session.viewer(), active=False, picks=())

    def tell(self, entries: Sequence[LogEntry], paced: bool, again: bool = False) -> None:
        """With `paced`, the screen dwells on each action."""
        session, presenter, viewer = self._session, self._session.presenter, self._viewer
        after = session.view_at(entries[0].position - 1) if entries else None
        for entry in entries:
            before, after = after, session.view_at(entry.position)
            assist, cells = session.assist, places_of(session, entry.events)
            if not (assist and assist.lasts(session.referee.clock_at(entry.position))):
                if not again:
                    session.post_bulletin(presenter.bulletin(before, after, viewer))
                if session.services.window and not again:
                    self._show_cinematics(
                        presenter.cinematics(before, after, viewer), before, entry
                    )
                for sheet in presenter.tumble(before, after, viewer):
                    self._frame(Frame(before, self.messages, cells, linger=0.3, sheet=sheet))
            self.messages += told(entry.events)
            self.events += entry.events
            self.told_of_others |= entry.clock.owner not in session.seats
            own_setup = entry.human and entry.clock.phase == SETUP
            if paced and not own_setup and (linger := presenter.linger(entry.events, viewer)):
                self._frame(Frame(after, self.messages, cells, linger))

    def _show_cinematics(
        self, scenes: Mapping[str, Sequence[Page]], view: object, entry: LogEntry
    ) -> None:
        for name, sheets in scenes.items():
            for sheet in sheets if self._session.first_time(name, entry.clock.turn) else ():
                self._frame(Frame(view, self.messages, linger=0.3, sheet=sheet, keeps_keys=True))

    def _frame(self, frame: Frame) -> None:
        self.frames.append(frame)
        self.messages = ()


def places_of(session: Session, events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(cell for event in events for cell in event.cells if cell in session.board.cells)
