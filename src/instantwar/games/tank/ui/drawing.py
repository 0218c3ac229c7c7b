"""What lies on the map and in the panel wherever the cursor is, worked out once for a view."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from instantwar.core.board import Cell, HexBoard
from instantwar.core.presenter import piece_json
from instantwar.core.scene import Counter, Flag
from instantwar.core.text import Line
from instantwar.core.tones import Tone
from instantwar.games.tank.board import Ground
from instantwar.games.tank.rules import fog
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Piece, Sighting
from instantwar.games.tank.ui import panel
from instantwar.games.tank.ui.standing import HOLD, StandingOrders
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.units import COMMONS, GREEN, LIBERATION, Unit

# Ready, finished for the turn, and dispersed.
_TONES = {
    COMMONS: (Tone.TAN, Tone.TAN_DONE, Tone.TAN_GHOST),
    LIBERATION: (Tone.BLUE, Tone.BLUE_DONE, Tone.BLUE_GHOST),
}
_GUN = "_o==-"
_EXITS = {COMMONS: "E", LIBERATION: "e"}


def hex_board(ground: Ground) -> HexBoard:
    cells = {cell: board_cell(ground, cell) for cell in ground.terrain}
    return HexBoard(ground.columns, ground.rows, cells)


def board_cell(ground: Ground, cell: str) -> Cell:
    terrain, name = ground.terrain[cell], ground.names.get(cell, "")
    return Cell(cell, terrain, ground.altitude[cell], ground.neighbours(cell), name)


def flags(scenario: Scenario, holders: Sequence[str]) -> dict[str, Flag]:
    found = {
        cell: Flag(_EXITS[each.side], _TONES[each.side][0])
        for each in scenario.exits
        for cell in each.at
    }
    for objective, holder in zip(scenario.objectives, holders, strict=True):
        found[objective.at] = Flag(*panel.HOLDERS[holder], braced=True)
    return found


def counter(unit: Unit, cell: str, tone: Tone, mark: str) -> Counter:
    factors, rank = panel.factors(unit.kind), panel.CHEVRONS[unit.rank]
    return Counter(cell, unit.label, tone, mark, unit.kind.symbol, factors, rank)


def starting_counter(unit: Unit) -> Counter:
    """As the editor shows it: one that comes later is a ghost, marked `r`."""
    ready, _, ghost = _TONES[unit.side]
    mark = "r" if unit.is_reinforcement else "D" if unit.dispersed else ""
    return counter(unit, unit.start, ghost if mark else ready, mark)


def unit_json(unit: Unit, piece: Piece) -> dict[str, object]:
    kind = unit.kind
    move = kind.move / 10 if kind.move % 10 else kind.move // 10
    more = {"move": move, "range": kind.range, "dispersed": piece.dispersed}
    rare = {
        "name": unit.name,
        "rank": unit.rank if unit.rank != GREEN else "",
        "dug_in": piece.dug_in,
        "min_range": kind.min_range if kind.min_range > 1 else 0,
        "move_or_fire": kind.move_or_fire,
    }
    return piece_json(
        unit.side, kind.id, piece.at, 1, attack=kind.attack, defence=kind.defence, **more
    ) | {key: value for key, value in rare.items() if value}


class BattlePicture:
    def __init__(self, survey: Survey, notes: Mapping[str, str]) -> None:
        self.survey, self.notes = survey, notes
        self.rules, self.state, self.pieces = survey.rules, survey.view, survey.pieces
        self.standing = StandingOrders(survey, notes)

    def can_act(self, piece: Piece) -> bool:
        rules = self.rules
        if rules.side(piece) != self.state.to_act:
            return False
        around = rules.steps[piece.unit][piece.at] if piece.may_move else ()
        return (
            any(cell not in self.pieces for cell, _ in around)  # T9
            or rules.may_withdraw(piece)
            or (piece.may_fire and bool(rules.targets(piece.unit, piece.at, self.pieces)))
        )

    @cached_property
    def able(self) -> int:
        return sum(self.can_act(p) for p in self.state.pieces if p.at not in self.resting)

    @cached_property
    def resting(self) -> set[str]:
        return {piece.at for piece in self.state.pieces if self.standing.is_resting(piece)}

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        by_age = sorted(self.state.last_seen(), key=lambda sighting: sighting.turn)
        marks = {each.at: self._mark(each) for each in by_age if each.at not in self.pieces}
        return (*map(self._counter, self.state.pieces), *marks.values())

    @cached_property
    def flags(self) -> dict[str, Flag]:
        return flags(self.rules.scenario, self.state.holders)

    @cached_property
    def in_sight(self) -> frozenset[str] | None:
        side = self.rules.viewer(self.state)
        if side is None:
            return None
        return frozenset(fog.Watch(self.rules.scenario, self.state.pieces, side).cells())

    @cached_property
    def summary(self) -> list[Line]:
        """The lower part of the panel: the mission, then the rosters."""
        marks = {counter.cell: counter.mark for counter in self.counters}
        rules, state = self.rules, self.state
        return [*panel.mission_lines(rules, state), *panel.roster_lines(rules, state, marks)]

    def _counter(self, piece: Piece) -> Counter:
        unit = self.rules.units[piece.unit]
        ready, done, ghost = _TONES[unit.side]
        order = "h" if self.standing.of(piece) == HOLD else "g" if self.standing.goal(piece) else ""
        if piece.dispersed:
            tone, mark = ghost, "D"
        elif (piece.fired or piece.moved) and not self.can_act(piece):
            tone, mark = done, order or "x"
        else:
            tone, mark = ready, order or ("f" if piece.moved else "u" if piece.dug_in else "")
        return counter(unit, piece.at, tone, mark)

    def _mark(self, sighting: Sighting) -> Counter:
        letter, turn = self.rules.units[sighting.unit].label[0], f"t.{sighting.turn}"
        return Counter(sighting.at, f"{letter}?", Tone.LAST_SEEN, symbol="seen", factors=turn)
