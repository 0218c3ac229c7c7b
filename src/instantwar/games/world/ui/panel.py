"""The panel beside the map: the task in hand, the area under the cursor, and the powers."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence

from instantwar.core.board import STANDARD
from instantwar.core.presenter import Viewer
from instantwar.core.text import Line, Span, line, spread
from instantwar.core.tones import Tone
from instantwar.games.world.odds import Odds, percent
from instantwar.games.world.powers import CAPITALS
from instantwar.games.world.rules import forces, land, placement
from instantwar.games.world.state import COMBAT_MOVE, PLACE, PURCHASE, SUBMERGED, Stack
from instantwar.games.world.ui.atlas import PANEL_WIDTHS
from instantwar.games.world.ui.insignia import INSIGNIA, badge, by_power, tally
from instantwar.games.world.ui.position import PositionCache
from instantwar.games.world.units import KINDS, MAX_UNITS, counted


class Panel:
    def __init__(self, position: PositionCache, viewer: Viewer) -> None:
        self._position, self._war, self._state = position, position.war, position.state
        self._viewer = viewer
        self._width = PANEL_WIDTHS[viewer.zoom]
        self._is_narrow = self._width < PANEL_WIDTHS[STANDARD]

    def lines(self) -> tuple[Line, ...]:
        viewer = self._viewer
        origin = viewer.picks[0] if viewer.picks else None
        area = viewer.picks[1] if len(viewer.picks) > 1 else viewer.cursor or origin
        parts = [self._task()]
        if origin and area and area != origin:
            parts += self._area(area), self._aim(origin, area)
        elif area:
            parts.append(self._area(area) + self._neighbours(area))
        parts += self._attacks(), self._powers()
        return tuple(row for part in parts if part for row in ((), *part))[1:]

    def _task(self) -> list[Line]:
        """What the phase has in hand: money and room, or units to place."""
        state = self._state
        if self._position.decision == PURCHASE and self._viewer.active:
            left = f"{state.treasury[state.power]} IPC"
            head = [spread("To spend", left, self._width, Tone.HEADING)]
        elif self._position.decision == PLACE and state.bought:
            head = self._list("To place:", _each(state.bought))
        else:
            return []
        rooms = [
            f"{area.upper()} "
            + ("any" if limit == MAX_UNITS else str(placement.room(self._war, state, area)))
            for area, limit in state.industries.items()
        ]
        lines = head + self._list("Room:", rooms or ["none"])
        if excess := placement.unplaceable(self._war, state, state.bought):
            lines.append(line(f"No room for {excess}", Tone.BAD))
        return lines

    def _area(self, code: str) -> list[Line]:
        area, state = self._war.board.areas[code], self._state
        owner = state.owners.get(code)
        *first, last = textwrap.wrap(
            area.name.replace("/", "/ " if self._is_narrow else "/"),
            self._width - len(code) - 1,
            break_long_words=False,
        )
        lines = [line(text, Tone.HEADING) for text in first]
        if len(last) + len(code) >= self._width:
            lines, last = [*lines, line(last, Tone.HEADING)], ""
        lines.append(spread(last, code.upper(), self._width, Tone.HEADING))
        if not area.neighbours:
            return [*lines, line("Outside this war", Tone.QUIET)]
        if (goal := self._war.goal) and code in goal.areas:
            lines.append(line("An objective", Tone.BAD))
        if owner:
            holder = "Capital" if CAPITALS.get(code) == owner else INSIGNIA[owner].name
            lines.append(spread(holder, f"{area.income} IPC", self._width, Tone.QUIET))
        elif not area.is_sea:
            lines.append(spread("Neutral", f"fee {land.NEUTRAL_FEE}", self._width, Tone.QUIET))
        for power, stacks in by_power(state.units.get(code, ()), owner).items():
            rows = self._list("", roster(stacks), indent=3)
            lines += (
                (badge(power) if not n else Span("  "), Span(" "), *row)
                for n, row in enumerate(rows)
            )
        if (attack := self._position.attacks.get(code)) and attack.landing:
            lines += self._list("To land:", _each(tally(attack.landing)))
        return lines

    def _neighbours(self, code: str) -> list[Line]:
        """Each in its owner's colour."""
        rows = [[Span("Next to", Tone.QUIET)]] if self._war.board.areas[code].neighbours else []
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
            return [line("Out of reach", Tone.QUIET)]
        lines = [line(f"{origin.upper()} can send", Tone.HEADING), *self._list("", _each(able))]
        if self._state.phase == COMBAT_MOVE and (odds := self._position.trial(origin, target)):
            lines += line("If all go", Tone.HEADING), *self._odds(odds)
        return lines

    def _odds(self, odds: Odds) -> list[Line]:
        mark = "" if odds.exact else "~"
        rows = {"Win": mark + percent(odds.win)}
        if not odds.at_sea:
            rows["Capture"] = mark + percent(odds.capture)
        rows["IPC lost"] = f"{odds.attacker.cost:.0f} v {odds.defender.cost:.0f}"
        return [spread(label, figure, self._width) for label, figure in rows.items()]

    def _attacks(self) -> list[Line]:
        prospects = self._position.prospects if self._viewer.active else {}
        rows = [
            spread(a.upper() if self._is_narrow else self._war.name(a), text, self._width)
            for a, text in prospects.items()
        ]
        return [line("Attacks planned", Tone.HEADING), *rows] if rows else []

    def _powers(self) -> list[Line]:
        war, state = self._war, self._state
        lines = [line("IPC Income".rjust(self._width), Tone.QUIET)]
        for power in war.powers:
            figures = f"{state.treasury[power]} {forces.income(war, state, power):>6}"
            name = INSIGNIA[power].name if not self._is_narrow else ""
            tone = Tone.HEADING if power == state.power else Tone.PLAIN
            lines.append((badge(power), *spread(f" {name}", figures, self._width - 2, tone)))
        return lines

    def _list(self, lead: str, items: Iterable[str], indent: int = 0) -> list[Line]:
        """Items after a lead, as many to a line as fit. The end of a line serves as a comma."""
        width, rows, gap = self._width - indent, [lead], " " * bool(lead)
        for item in items:
            if len(rows[-1] + gap + item) <= width:
                rows[-1] += gap + item
            else:
                rows += textwrap.wrap(item, width)
            gap = ", "
        return [line(row) for row in rows if row]


def _each(counts: Mapping[str, int]) -> list[str]:
    return [counted(counts[kind], kind) for kind in KINDS if kind in counts]


def roster(stacks: Sequence[Stack]) -> list[str]:
    """One power's units in an area, kind by kind, and then what its ships carry."""
    items = _each(tally(stack for stack in stacks if stack.status != SUBMERGED))
    items += (f"{stack.count} submerged" for stack in stacks if stack.status == SUBMERGED)
    for owner, cargo in by_power(unit for stack in stacks for unit in stack.cargo).items():
        whose = "" if owner == stacks[0].power else f" ({INSIGNIA[owner].tag})"
        items += (f"{units} aboard{whose}" for units in _each(tally(cargo)))
    return items
