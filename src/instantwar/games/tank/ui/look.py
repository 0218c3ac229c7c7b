"""`look` and `units`: what is on a hex, and where every unit is."""

from collections.abc import Iterator, Sequence

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.text import Block, Page, Prose, table
from instantwar.core.words import listing, plural
from instantwar.games.tank.board import FOREST, TERRAIN_NAMES
from instantwar.games.tank.rules import TankRules, fog
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui import briefing
from instantwar.games.tank.ui.panel import factors, fire_range
from instantwar.games.tank.ui.parse import labelled, locate, places
from instantwar.games.tank.ui.queries import side_of
from instantwar.games.tank.units import GREEN


def condition(piece: Piece) -> str:
    if piece.dispersed:
        return "dispersed"
    if piece.fired or piece.moved:
        return "has fired" if piece.fired else "has moved"
    return "dug in" if piece.dug_in else "ready"


class Lookout:
    def __init__(self, rules: TankRules) -> None:
        self._rules = rules
        self.look = Query("look HEX", "Describe a hex, unit or town: look 0305", self._look)
        self.units = Query("units", "List every unit, with its hex and its factors", self._units)

    def _look(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        rules, side = self._rules, side_of(view, viewer)
        name = " ".join(places(words)) or viewer.cursor
        if not name:
            raise Refusal("Name a hex, a unit or a town, as in: look 0305")
        marks = [s.at for s in view.last_seen() if rules.units[s.unit].label.lower() == name]
        cells = [*labelled(rules, view, name, side), *marks] or [locate(rules, view, name, side)]
        text = "\n".join(" ".join(self._describe(view, cell)) for cell in dict.fromkeys(cells))
        return Answer(text, cursor=cells[0])

    def _describe(self, view: State, cell: str) -> Iterator[str]:
        rules, ground, scenario = self._rules, self._rules.ground, self._rules.scenario
        name = f" ({ground.names[cell]})" if cell in ground.names else ""
        yield f"{cell}: {TERRAIN_NAMES[ground.terrain[cell]]}{name}, level {ground.altitude[cell]}."
        if piece := view.by_hex().get(cell):
            yield self._unit(view, piece)
        for objective, holder in zip(scenario.objectives, view.holders, strict=True):
            if objective.at == cell:
                held = f"the {holder.title()}" if holder else "nobody"
                yield f"Objective {objective.name}, held by {held}: {briefing.worth(objective)}."
        yield from (briefing.exit_rule(each, "here") for each in scenario.exits if cell in each.at)
        if scenario.cover and ground.terrain[cell] == FOREST:
            yield "Cover: +1 to the die against a unit here."
        side = rules.viewer(view)
        if side and not piece and cell not in fog.Watch(scenario, view.pieces, side):
            yield "Out of sight."
        for sighting in view.last_seen():
            if sighting.at == cell:
                label = rules.units[sighting.unit].label
                yield f"{label} was last seen here, in turn {sighting.turn}."

    def _unit(self, view: State, piece: Piece) -> str:
        scenario, unit = self._rules.scenario, self._rules.units[piece.unit]
        kind, kills = unit.kind, unit.kills + view.kills(piece.unit)
        facts = {
            f"{unit.label} {unit.name}".strip(): True,
            f"{unit.side.title()} {kind.name} {factors(kind)}": True,
            f"range {fire_range(kind)}": True,
            "moves or fires": kind.move_or_fire,
            f"sight {fog.sight(scenario, piece.unit, piece.at)}": scenario.fog,
            f"worth {kind.value}": kind.value != 1,
            unit.rank: unit.rank != GREEN,
            plural(kills, "kill"): bool(unit.name and kills),
            condition(piece): True,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds) + "."

    def _units(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        rules, side = self._rules, side_of(view, viewer)
        rows: list[Sequence[object]] = [
            ("Unit", "Side", "Kind", "Factors", "Rng", "Hex", "Ground", "Level", "State")
        ]
        known: list[Sequence[object]] = [("Unit", "Name", "Rank", "Kills")]
        for piece in sorted(view.pieces, key=lambda piece: rules.side(piece) != side):
            unit, cell = rules.units[piece.unit], piece.at
            place = cell, TERRAIN_NAMES[rules.ground.terrain[cell]], rules.ground.altitude[cell]
            counter = unit.kind.name[:9], factors(unit.kind), fire_range(unit.kind)
            rows.append((unit.label, unit.side.title()[:3], *counter, *place, condition(piece)))
            if unit.name or unit.kills:
                known.append(
                    (unit.label, unit.name, unit.rank, unit.kills + view.kills(piece.unit))
                )
        body: list[Block] = [*table(rows, "<<<<><<>")]
        if known[1:]:
            body += (), *table(known, "<<<>")
        if absent := [*self._unseen(view), *briefing.reinforcements(rules, view)]:
            body += (), *absent
        return Answer(page=Page("Units", tuple(body)))

    def _unseen(self, view: State) -> list[Block]:
        last = {each.unit: f" ({each.at} in turn {each.turn})" for each in view.last_seen()}
        units = self._rules.units
        names = [units[number].label + last.get(number, "") for number in self._rules.unseen(view)]
        return [Prose(f"{listing(names)}.", lead="Out of sight: ")] if names else []
