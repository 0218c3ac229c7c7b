"""The panel beside the map: the task in hand, the area under the cursor, and the powers."""

import textwrap
from collections.abc import Iterable, Sequence

from instantwar.core.presenter import Desk
from instantwar.core.text import Line, Span, line, spread
from instantwar.core.tones import Tone
from instantwar.games.world.odds import Odds, percent
from instantwar.games.world.powers import CAPITALS, POWERS
from instantwar.games.world.rules import forces, placement
from instantwar.games.world.state import COMBAT_MOVE, PLACE, PURCHASE, SUBMERGED, Stack
from instantwar.games.world.table.atlas import PANEL_WIDTHS
from instantwar.games.world.table.insignia import INSIGNIA, badge, by_power, tally
from instantwar.games.world.table.position import Position
from instantwar.games.world.units import KINDS, MAX_UNITS, counted, described

_NO_BREAK = "\x00"  # keeps a count on the line of its noun


class Panel:
    def __init__(self, position: Position, desk: Desk) -> None:
        self._position, self._war, self._state = position, position.war, position.state
        self._desk = desk
        self._width = PANEL_WIDTHS[desk.zoom]

    def lines(self) -> tuple[Line, ...]:
        desk = self._desk
        origin = desk.picks[0] if desk.picks else None
        parts = [self._task()]
        if origin and desk.cursor and desk.cursor != origin:
            parts += self._area(desk.cursor), self._aim(origin, desk.cursor), self._attacks()
        elif area := desk.cursor or origin:
            parts += self._area(area) + self._neighbours(area), self._attacks()
        else:
            parts.append(self._attacks())
        parts.append(self._powers())
        return tuple(row for part in parts if part for row in ((), *part))[1:]

    def _task(self) -> list[Line]:
        """What the phase has in hand: money and room, or units to place."""
        state = self._state
        if self._position.decision == PURCHASE and self._desk.active:
            left = f"{state.treasury[state.power]} IPC"
            head = [spread("To spend", left, self._width, Tone.HEADING)]
        elif self._position.decision == PLACE:
            head = self._wrapped(f"To place: {_listed(state.bought.items())}", Tone.HEADING)
        else:
            return []
        rooms = [
            f"{area.upper()}{_NO_BREAK}"
            + ("any" if limit == MAX_UNITS else str(placement.room(self._war, state, area)))
            for area, limit in state.industries.items()
        ]
        lines = head + self._wrapped(f"Room: {', '.join(rooms) or 'no industry'}")
        if excess := placement.unplaceable(self._war, state, state.bought):
            lines.append(line(f"No room for {excess}", Tone.BAD))
        return lines

    def _area(self, code: str) -> list[Line]:
        area, state = self._war.board.areas[code], self._state
        owner = state.owners.get(code)
        *first, last = textwrap.wrap(area.name, self._width - len(code) - 1)
        lines = [line(text, Tone.HEADING) for text in first]
        lines.append(spread(last, code.upper(), self._width, Tone.HEADING))
        if owner:
            holder = "Capital" if CAPITALS.get(code) == owner else INSIGNIA[owner].name
            lines.append(spread(holder, f"{area.income} IPC", self._width, Tone.QUIET))
        elif not area.is_sea:
            lines += self._wrapped("Neutral: 3 IPC to enter", Tone.QUIET)
        for power, stacks in by_power(state.units.get(code, ()), owner).items():
            rows = self._wrapped(forces_in_words(stacks, _NO_BREAK), indent=3)
            lines += (
                (badge(power) if not n else Span("  "), Span(" "), *row)
                for n, row in enumerate(rows)
            )
        if (attack := self._position.attacks.get(code)) and attack.landing:
            lines += self._wrapped(f"To land: {_listed(tally(attack.landing).items())}")
        return lines

    def _neighbours(self, code: str) -> list[Line]:
        """Each in its owner's colour."""
        rows = [[Span("Next to", Tone.QUIET)]]
        for other in self._war.board.areas[code].neighbours:
            if sum(len(span.text) for span in rows[-1]) + 1 + len(other) > self._width:
                rows.append([])
            owner = self._state.owners.get(other)
            tone = INSIGNIA[owner].land if owner else Tone.QUIET
            rows[-1] += Span(" " if rows[-1] else ""), Span(other.upper(), tone)
        return [tuple(row) for row in rows]

    def _aim(self, origin: str, target: str) -> list[Line]:
        """What the selected area could send to the cursor, and with what chance."""
        able = self._position.party(origin, target)
        if not able:
            return self._wrapped(f"Out of reach of {origin.upper()}", Tone.QUIET)
        lines = self._wrapped(f"{origin.upper()} can send {_listed(able.items())}")
        if self._state.phase == COMBAT_MOVE and (odds := self._position.trial(origin, target)):
            lines += line("If all go:", Tone.HEADING), *self._odds(odds)
        return lines

    def _odds(self, odds: Odds) -> list[Line]:
        mark = "" if odds.exact else "~"
        rows = {"Win": mark + percent(odds.win)}
        if not odds.at_sea:
            rows["Capture"] = mark + percent(odds.capture)
        rows["IPC lost"] = f"{odds.attacker.cost:.0f} v {odds.defender.cost:.0f}"
        return [spread(label, figure, self._width) for label, figure in rows.items()]

    def _attacks(self) -> list[Line]:
        prospects = self._position.prospects if self._desk.active else {}
        rows = [spread(self._war.name(a), text, self._width) for a, text in prospects.items()]
        return [line("Attacks planned", Tone.HEADING), *rows] if rows else []

    def _powers(self) -> list[Line]:
        war, state = self._war, self._state
        lines = [line("IPC Income".rjust(self._width), Tone.QUIET)]
        for power in POWERS:
            figures = f"{state.treasury[power]} {forces.income(war, state, power):>6}"
            name = INSIGNIA[power].name if self._width > PANEL_WIDTHS["overview"] else ""
            tone = Tone.HEADING if power == state.power else Tone.PLAIN
            lines.append((badge(power), *spread(f" {name}", figures, self._width - 2, tone)))
        return lines

    def _wrapped(self, text: str, tone: Tone = Tone.PLAIN, indent: int = 0) -> list[Line]:
        rows = textwrap.wrap(text, self._width - indent)
        return [line(row.replace(_NO_BREAK, " "), tone) for row in rows]


def _listed(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(part.replace(" ", _NO_BREAK) for part in described(counts).split(", "))


def forces_in_words(stacks: Sequence[Stack], space: str = " ") -> str:
    """One power's units in an area, with what its ships carry. `space` follows each count."""
    power = stacks[0].power
    plain = tally(stack for stack in stacks if stack.status != SUBMERGED)
    parts = [counted(count, kind).replace(" ", space) for kind, count in plain.items()]
    parts += (f"{stack.count}{space}submerged" for stack in stacks if stack.status == SUBMERGED)
    for owner, cargo in by_power(unit for stack in stacks for unit in stack.cargo).items():
        whose = "" if owner == power else f"{INSIGNIA[owner].tag}{space}"
        parts += (
            f"{count}{space}{whose}{KINDS[kind].plural if count > 1 else KINDS[kind].name} aboard"
            for kind, count in tally(cargo).items()
        )
    return ", ".join(parts)
