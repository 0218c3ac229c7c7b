"""What happened since the viewer's last turn, from the typed facts of its events."""

from collections import Counter
from collections.abc import Iterable, Sequence

from instantwar.console.reply import Message, say
from instantwar.console.session import Session
from instantwar.core.rules import SETUP, Event, EventKind, Units
from instantwar.core.text import PAGE_WIDTH, Block, Page, Prose, line
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural

_UNCOUNTED = ("infantry", "armour", "artillery", "cavalry", "mobile")  # these have no plural


def others_turns(session: Session) -> tuple[int, int]:
    """The positions between which others last had their turns. An onlooker gets one turn."""
    clock_at, ours = session.referee.clock_at, session.seats
    end = session.referee.position
    while end > 1 and clock_at(end - 1).owner in ours:
        end -= 1
    start = end
    while start > 1 and clock_at(start - 1).owner not in ours:
        if not ours and not clock_at(start - 1).same_turn(clock_at(end - 1)):
            break
        start -= 1
    return start, end


class TurnReport:
    def __init__(self, session: Session) -> None:
        self._session = session
        start, end = others_turns(session)
        # The order that ended the viewer's turn belongs to it: its result was at once overtaken.
        entries = session.referee.log(session.seat, start - 1, end)
        entries = [entry for entry in entries if entry.seat and entry.clock.phase != SETUP]
        self.exists = bool(entries)
        # Until the viewer's first order; what a standing order did meanwhile is none.
        self.is_news = (
            self.exists
            and session.game.status.owner in session.seats
            and not any(entry.human for entry in session.referee.log(session.seat, end))
        )
        self._events = [event for entry in entries for event in entry.events]
        # Such a turn, as in chess, is its own report.
        theirs = [entry for entry in entries if not self._ours(entry.seat)]
        self._is_one_line = len(theirs) == 1 and len(theirs[0].events) == 1
        # A save of format 1 has only the sentences, so nothing can be said of its losses.
        self._is_typed = not self._events or any(event.kind or event.seat for event in self._events)
        dead = [units for entry in entries for units in _dead(entry.events)]
        self._lost = [units for units in dead if self._ours(units.seat)]
        self._killed = [units for units in dead if not self._ours(units.seat)]

    def summary(self) -> tuple[Message, ...]:
        """At most three lines: losses, kills, and ground."""
        if not self._is_typed:
            return ()
        lost = self._line("Lost", self._lost)
        if not lost and not self._is_one_line:
            lost = f"No losses. {self._activity()}"
        won, given = self._ground(won=True), self._ground(won=False)
        width = PAGE_WIDTH // 2 if won and given else PAGE_WIDTH
        ground = f"{_within('Ground lost', given, width)} {_within('Taken', won, width - 1)}"
        return (
            *say(lost, Tone.BAD if self._lost else Tone.HEADING),
            *say(self._line("Destroyed", self._killed), Tone.GOOD),
            *say(ground.strip(), Tone.BAD if given else Tone.GOOD),
        )

    def page(self) -> Page:
        bought = [units for event in self._theirs(EventKind.PURCHASE) for units in event.bought]
        sections = {
            "Lost": self._grouped(self._lost) or ["Nothing." if self._is_typed else ""],
            "Destroyed": self._grouped(self._killed),
            "Ground lost": [listing(self._ground(won=False))],
            "Ground taken": [listing(self._ground(won=True))],
            "The enemy bought": self._grouped(bought),
            "In order": [event.text for event in self._events],
        }
        body: list[Block] = []
        for heading, rows in sections.items():
            if any(rows):
                body += line(heading, Tone.HEADING), *(Prose(row, lead="  ") for row in rows), ()
        return Page("Since your last turn", tuple(body))

    def marks(self) -> dict[str, Tone]:
        """Where each enemy came from, and where a unit died."""
        moves = [event for event in self._theirs(EventKind.MOVE) if len(event.cells) > 1]
        if not self._session.presenter.marks_every_move:
            kinds = (EventKind.FIGHT, EventKind.CAPTURE)
            fought = {cell for event in self._theirs(*kinds) for cell in event.cells}
            moves = [event for event in moves if event.cells[-1] in fought]
        origins, arrived = [], set()
        for move in moves:
            if move.cells[0] not in arrived:  # else it is the same piece, a step further on
                origins.append(move.cells[0])
            arrived.add(move.cells[-1])
        deaths = (units.cell for units in self._lost + self._killed)
        marks = dict.fromkeys(origins, Tone.TRAIL) | dict.fromkeys(deaths, Tone.LOSS)
        return {cell: tone for cell, tone in marks.items() if cell in self._session.board.cells}

    def _ours(self, seat: str) -> bool:
        game = self._session.game
        return game.team_of(seat) == game.team_of(self._session.seat or game.rules.seats[0].id)

    def _theirs(self, *kinds: EventKind) -> list[Event]:
        return [e for e in self._events if e.kind in kinds and not self._ours(e.seat)]

    def _activity(self) -> str:
        done = {"move": EventKind.MOVE, "attack": EventKind.FIGHT}
        counts = [plural(n, name) for name, kind in done.items() if (n := len(self._theirs(kind)))]
        if counts:
            return f"The enemy made {listing(counts)}."
        is_hidden = self._session.referee.has_secrets()
        return "Nothing was seen to move." if is_hidden else "The enemy neither moved nor attacked."

    def _ground(self, won: bool) -> list[str]:
        """The places that have changed sides for good: not those that were taken back."""
        ours_before: dict[str, bool | None] = {}
        ours_now = {}
        for event in self._events:
            if event.kind is EventKind.CAPTURE:
                ours_before.setdefault(
                    event.place, self._ours(event.loser) if event.loser else None
                )
                ours_now[event.place] = self._ours(event.seat)
        return [place for place, ours in ours_now.items() if ours == won != ours_before[place]]

    def _line(self, heading: str, dead: Sequence[Units]) -> str:
        """With the places if they fit, and else with the totals alone."""
        places = dict.fromkeys(units.cell for units in dead)
        placed = [
            f"{listing(_totals(u for u in dead if u.cell == cell))} at {self._place(cell)}"
            for cell in places
        ]
        whole = f"{heading}: {'; '.join(placed)}."
        if dead and len(whole) <= PAGE_WIDTH and all(units.cell for units in dead):
            return whole
        return _within(heading, _totals(dead), PAGE_WIDTH)

    def _grouped(self, pieces: Sequence[Units]) -> list[str]:
        groups: dict[tuple[str, str], list[Units]] = {}
        for units in pieces:
            groups.setdefault((units.seat, units.cell), []).append(units)
        game, view = self._session.game, self._session.view
        return [
            f"{game.seat_name(game.rules.known_as(view, seat))}: {listing(_totals(group))}"
            + (f" at {self._place(cell)}" if cell else "")
            for (seat, cell), group in groups.items()
        ]

    def _place(self, cell: str) -> str:
        """A drawn map's areas go by name, and the cells of a grid by the number that is typed."""
        known = self._session.board.cells.get(cell)
        return known.name if known and known.name and cell.isalpha() else cell


def _dead(step: Sequence[Event]) -> list[Units]:
    named = {(units.seat, units.cell): units for event in step for units in event.named}
    return [named.get((units.seat, units.cell), units) for event in step for units in event.lost]


def _totals(pieces: Iterable[Units]) -> list[str]:
    counts: Counter[str] = Counter()
    for units in pieces:
        counts[units.name] += units.count
    # A label or a proper name stands for one piece, and needs no count.
    return [
        name
        if count == 1 and not name.isalpha()
        else plural(count, name, name if name.lower() in _UNCOUNTED else "")
        for name, count in counts.items()
        if count > 0  # a refund counts against its purchase
    ]


def _within(heading: str, items: Sequence[str], width: int) -> str:
    """A list in one line. What does not fit is counted."""
    for shown in range(len(items), 0, -1):
        more = f" and {len(items) - shown} more" if shown < len(items) else ""
        text = f"{heading}: {', '.join(items[:shown])}{more}."
        if len(text) <= width or shown == 1:
            return text
    return ""
