"""What a mission adds to a battle: objectives, exits and events (M1, M4, M7), and their reading."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from instantwar.core.fields import Fields
from instantwar.core.hexes import read_hex
from instantwar.core.maps import MAX_COUNTERS, read_hex_field
from instantwar.core.words import fold, quoted, suggestion
from instantwar.games.tank.board import EDGE, Ground
from instantwar.games.tank.units import SIDES, Unit

MAX_ITEMS = 200  # objectives, exits or events
MAX_POINTS = 9999
MAX_NAME = 40
MAX_SAY = 400

NOBODY = "nobody"


class Objective(Struct, frozen=True):
    at: str
    name: str
    holder: str = ""  # at the start; empty for nobody
    points: int = 0  # to its holder when the battle ends
    per_turn: int = 0


class Exit(Struct, frozen=True):
    side: str
    at: tuple[str, ...]
    points: int  # for each unit that withdraws
    kind: str = ""  # the only one that may; empty for any

    def serves(self, unit: Unit) -> bool:
        return unit.side == self.side and self.kind in ("", unit.kind.id)


class Story(Struct, frozen=True):
    """One of a scenario's `[[events]]`. It has a turn or an objective, never both."""

    say: str
    turn: int = 0
    taken: int | None = None  # the objective's place in the scenario


def read_name(fields: Fields, default: str | None = None) -> str:
    return " ".join(fields.text("name", default, MAX_NAME).split())


def read_objectives(fields: Fields, ground: Ground) -> tuple[Objective, ...]:
    objectives: list[Objective] = []
    for table in fields.tables("objectives", MAX_ITEMS):
        cell, name = read_hex_field(table, "at", ground.terrain) or "", read_name(table)
        if not name and not table.failed("name"):
            table.fault("name", "The name is empty.")
        for number, other in enumerate(objectives, 1):
            if cell and cell == other.at:
                table.fault("at", f"Objective {number} is on {cell} already.")
            if name and fold(name) == fold(other.name):
                table.fault("name", f"Objective {number} has this name already.")
        if cell:
            _refuse_edge(table, ground, cell)
        holder = table.choice("holder", (NOBODY, *SIDES), NOBODY)
        worth = (table.number(key, 0, MAX_POINTS, 0) for key in ("points", "per_turn"))
        objectives.append(Objective(cell, name, "" if holder == NOBODY else holder, *worth))
    return tuple(objectives)


def read_exits(fields: Fields, ground: Ground, kinds: Iterable[str]) -> tuple[Exit, ...]:
    exits: list[Exit] = []
    used: dict[tuple[str, str, str], int] = {}
    for number, table in enumerate(fields.tables("exits", MAX_ITEMS), 1):
        side, cells = table.choice("side", SIDES), _read_hexes(table, ground)
        kind = table.choice("kind", kinds, "")
        for cell in cells:
            if used.setdefault((side, kind, cell), number) != number and not table.failed("side"):
                table.fault("at", f"Hex {cell} is part of exit {used[side, kind, cell]} already.")
        exits.append(Exit(side, cells, table.number("points", 0, MAX_POINTS, 1), kind))
    return tuple(exits)


def _read_hexes(fields: Fields, ground: Ground) -> tuple[str, ...]:
    cells: dict[str, None] = {}
    for text in fields.texts("at", MAX_COUNTERS):
        for word in re.split(r"(?<=[0-9]{3})\s+", text):
            cell = read_hex(word)
            if cell is None:
                fields.fault("at", f'Expected hexes, as in ["0305", "0306"], not {quoted(word)}.')
            elif cell not in ground.terrain:
                fields.fault("at", f"Hex {cell} is off the map.")
            else:
                _refuse_edge(fields, ground, cell)
                cells[cell] = None
    if not cells and not fields.failed("at"):
        fields.fault("at", 'An exit needs its hexes, as in at = ["0305", "0306"].')
    return tuple(cells)


def _refuse_edge(fields: Fields, ground: Ground, cell: str) -> None:
    if ground.terrain[cell] == EDGE:
        fields.fault("at", f"Hex {cell} is the edge of the map, where no unit can stand.")


def read_stories(fields: Fields, objectives: Sequence[Objective], turns: int) -> tuple[Story, ...]:
    stories = []
    for table in fields.tables("events", MAX_ITEMS):
        say = " ".join(table.text("say", longest=MAX_SAY).split())
        if not say and not table.failed("say"):
            table.fault("say", "There is nothing to say.")
        if ("turn" in table) == ("taken" in table):
            table.fault("", "An event needs either turn = N or taken = an objective's name.")
        taken = read_objective_name(table, "taken", objectives) if "taken" in table else None
        stories.append(Story(say, table.number("turn", 1, turns, 0), taken))
    return tuple(stories)


def read_objective_name(fields: Fields, key: str, objectives: Sequence[Objective]) -> int | None:
    """The place of the objective that a key names, or None after recording that there is none."""
    written, names = fields.text(key), [objective.name for objective in objectives]
    for number, name in enumerate(names):
        if fold(name) == fold(written):
            return number
    if not fields.failed(key):
        fields.fault(key, f"No objective is named {quoted(written)}.{suggestion(written, names)}")
    return None
