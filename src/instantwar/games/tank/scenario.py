"""A battle's fixed facts, and the reading of them from a scenario."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core import hexes
from instantwar.core.fields import Fields
from instantwar.core.maps import MAX_COUNTERS, MAX_TURNS, read_grid, read_hex_field
from instantwar.core.words import quoted, whole_number
from instantwar.games.tank.board import EDGE, TERRAIN_NAMES, TERRAINS, TOWN, Costs, Ground, points
from instantwar.games.tank.mission import (
    MAX_POINTS,
    Exit,
    Objective,
    Story,
    read_exits,
    read_name,
    read_objective_name,
    read_objectives,
    read_stories,
)
from instantwar.games.tank.options import OPTIONS
from instantwar.games.tank.rules.combat import LOWEST_ROLL, RESULTS, STANDARD_TABLE, CombatTable
from instantwar.games.tank.units import (
    CHASE,
    COMMONS,
    KINDS,
    MARCH,
    ORDERS,
    SIDES,
    SIGHT,
    TAKE,
    Kind,
    Unit,
    labelled,
)

MAX_FACTOR = 999
MAX_TENTHS = 990
MAX_RANGE = 20
MAX_RADIUS = 999
MAX_TOWNS = 500
MAX_KINDS = 500
MAX_TABLE = 20  # columns, or rows

_ALTITUDES = {"1": 1, "2": 2, "3": 3}
_POINTS = re.compile(r"([0-9]{0,2})(?:\.([0-9])0*)?")
_ODDS = re.compile(r"([1-9][0-9]{0,2}):([1-9][0-9]{0,2})")


class Scenario(Struct, frozen=True):
    ground: Ground
    units: tuple[Unit, ...]
    table: CombatTable
    turns: int
    first: str  # the side whose half of turn 1 opens the battle
    clear: int  # the least margin of a clear victory
    decisive: int
    objectives: tuple[Objective, ...] = ()
    exits: tuple[Exit, ...] = ()
    stories: tuple[Story, ...] = ()
    start_score: int = 0
    zones: bool = False
    cover: bool = False
    fog: bool = False

    @property
    def is_mission(self) -> bool:
        """Whether the score is more than a count of kills."""
        valued = any(unit.kind.value != 1 for unit in self.units)
        return bool(self.objectives or self.exits or self.start_score or valued)

    def exits_of(self, unit: Unit) -> dict[str, int]:
        """The hexes from which a unit may withdraw, with the points for it."""
        ways = sorted((each for each in self.exits if each.serves(unit)), key=lambda e: e.points)
        return {cell: each.points for each in ways for cell in each.at}

    def best_margin(self, side: str) -> int:
        """No play can win by more."""
        kills = sum(unit.kind.value for unit in self.units if unit.side != side)
        ground = sum(each.points + each.per_turn * self.turns for each in self.objectives)
        own = (unit for unit in self.units if unit.side == side)
        exits = sum(max((e.points for e in self.exits if e.serves(u)), default=0) for u in own)
        return kills + ground + exits + self.start_score * (1 if side == COMMONS else -1)


def read_scenario(fields: Fields) -> Scenario:
    turns = fields.number("turns", 1, MAX_TURNS, 12)
    last = MAX_TURNS if fields.failed("turns") else turns
    first = fields.choice("to_act", SIDES, COMMONS)
    options = {name: value == "on" for name, value in fields.options(OPTIONS).items()}
    ground, sound = _ground(fields)
    objectives = read_objectives(fields, ground)
    kinds = read_kinds(fields.table("kinds"))
    units = _units(fields, kinds, ground, sound, objectives, last)
    table = _table(fields.table("combat")) if "combat" in fields else STANDARD_TABLE
    scenario = Scenario(
        ground,
        units,
        table,
        turns,
        first,
        clear=0,
        decisive=0,
        objectives=objectives,
        exits=read_exits(fields, ground, kinds),
        stories=read_stories(fields, objectives, last),
        start_score=fields.number("start_score", -MAX_POINTS, MAX_POINTS, 0),
        **options,
    )
    clear, decisive = _grades(fields.table("grades"), scenario.best_margin(COMMONS))
    return replace(scenario, clear=clear, decisive=decisive)


def _ground(fields: Fields) -> tuple[Ground, bool]:
    """The map, and whether it is sound enough to judge what stands on it."""
    table = fields.table("map")
    grid = read_grid(table, "terrain", TERRAINS) or [["field"] * hexes.MAX_SIDE] * hexes.MAX_SIDE
    sound = not fields.failed("map")
    columns, rows = len(grid[0]), len(grid)
    cells = hexes.all_hexes(columns, rows)
    terrain = dict(zip(cells, (name for row in grid for name in row), strict=True))
    altitude = dict.fromkeys(cells, 1)
    levels = read_grid(table, "altitude", _ALTITUDES, required=False)
    if levels and (len(levels[0]), len(levels)) == (columns, rows):
        altitude = dict(zip(cells, (level for row in levels for level in row), strict=True))
    elif levels and sound:
        sizes = f"{len(levels[0])} by {len(levels)}, and the terrain is {columns} by {rows}"
        table.fault("altitude", f"This map is {sizes}.")
    names: dict[str, str] = {}
    ground = Ground(terrain, altitude, names)
    for town in fields.tables("towns", MAX_TOWNS):
        name = read_name(town)
        if cell := read_hex_field(town, "at", terrain):
            names |= {part: name for part in _built_up(ground, cell) if part not in names}
            names[cell] = name
    return ground, sound


def _built_up(ground: Ground, cell: str) -> list[str]:
    """A hex, and the nameless town hexes that are joined to it."""
    found, seen = [cell], {cell}
    for part in found:
        for other in ground.neighbours(part):
            if ground.terrain[other] == TOWN and other not in seen and other not in ground.names:
                seen.add(other)
                found.append(other)
    return found


def read_kinds(fields: Fields) -> dict[str, Mapping[str, Kind]]:
    kinds: dict[str, Mapping[str, Kind]] = {**KINDS}
    if len(list(fields)) > MAX_KINDS:
        fields.fault("", f"The limit is {MAX_KINDS} kinds.")
        fields.check()
    for name in fields:
        table = fields.table(name)
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,15}", name):
            fields.fault(name, "A kind's name is up to 16 letters and digits, from a to z first.")
        like = KINDS[table.choice("like", KINDS, name if name in KINDS else "truck")]
        if name not in KINDS and "like" not in table:  # it moves as a truck does, but is none
            like = {side: replace(kind, sight=SIGHT) for side, kind in like.items()}
        usual = KINDS[name][COMMONS].letter if name in KINDS else name[:1]
        letter = table.text("letter", usual).upper()
        if not re.fullmatch("[A-Z]", letter):
            if "letter" in table:
                table.fault("letter", f"Expected one letter from A to Z, not {quoted(letter)}.")
            letter = "X"
        shared = {side: _factors(table, like[side]) for side in SIDES}
        kinds[name] = {
            side: replace(_factors(table.table(side), kind), id=name, letter=letter)
            for side, kind in shared.items()
        }
    return kinds


def _factors(fields: Fields, usual: Kind) -> Kind:
    """A kind with the changes that a `[kinds.NAME]`, one side of it or a unit makes (T4)."""
    kind = replace(
        usual,
        attack=fields.number("attack", 0, MAX_FACTOR, usual.attack),
        defence=fields.number("defence", 1, MAX_FACTOR, usual.defence),
        move=_tenths(fields, "move", usual.move),
        range=fields.number("range", 1, MAX_RANGE, usual.range),
        costs=_costs(fields.table("costs"), usual.costs) if "costs" in fields else usual.costs,
        min_range=fields.number("min_range", 1, MAX_RANGE, usual.min_range),
        move_or_fire=fields.flag("move_or_fire", usual.move_or_fire),
        sight=fields.number("sight", 1, MAX_RANGE, usual.sight),
        value=fields.number("value", 0, MAX_POINTS, usual.value),
    )
    if kind.min_range > kind.range:
        if not fields.failed("range"):
            fault = f"The min_range, {kind.min_range}, is more than the range, {kind.range}."
            fields.fault("min_range" if "min_range" in fields else "range", fault)
        return replace(kind, min_range=1)
    return kind


def _tenths(fields: Fields, key: str, default: int) -> int:
    if key not in fields:
        return default
    written = fields.text(key, points(default))
    found = _POINTS.fullmatch(written)
    if written and found and (tenths := int(found[1] or 0) * 10 + int(found[2] or 0)) <= MAX_TENTHS:
        return tenths
    wanted = f"movement points from 0 to {points(MAX_TENTHS)}, such as 3 or 0.5"
    fields.fault(key, f"Expected {wanted}, not {quoted(written)}.")
    return default


def _costs(fields: Fields, usual: Costs) -> Costs:
    costs = dict(usual)
    for terrain in TERRAINS.values():
        if terrain == EDGE or terrain not in fields:
            continue
        if fields.text(terrain).lower() == "closed":
            costs.pop(terrain, None)
        elif not fields.failed(terrain):
            costs[terrain] = _tenths(fields, terrain, 10)
    return tuple(sorted(costs.items()))


def _units(
    fields: Fields,
    kinds: Mapping[str, Mapping[str, Kind]],
    ground: Ground,
    sound: bool,
    objectives: Sequence[Objective],
    turns: int,
) -> tuple[Unit, ...]:
    units: list[Unit] = []
    taken: dict[str, int] = {}
    sides_known = True
    for number, table in enumerate(fields.tables("units", MAX_COUNTERS), 1):
        side = table.choice("side", SIDES)
        sides_known &= not table.failed("side")
        kind = _factors(table, kinds[table.choice("kind", kinds)][side])
        known = not table.failed()
        cell = read_hex_field(table, "at", ground.terrain)
        if cell and "arrives" not in table and taken.setdefault(cell, number) != number:
            table.fault("at", f"Unit {taken[cell]} is on {cell}, and a hex holds only one unit.")
        elif cell and sound and known and not ground.steps(kind.costs).is_open(cell):
            terrain = TERRAIN_NAMES[ground.terrain[cell]]
            table.fault("at", f"Hex {cell} is {terrain}, which is closed to this {kind.name}.")
        table.number("count", 1, 1, 1)  # as JSON mode shows it; a hex holds one unit (T3)
        unit = Unit(
            "",
            side,
            kind,
            cell or "",
            table.flag("dispersed"),
            *_order(table, ground),
            name=read_name(table, ""),
            kills=table.number("kills", 0, MAX_POINTS, 0),
        )
        units.append(_arrival(table, unit, objectives, turns))
    for side in SIDES:
        own = [number for number, unit in enumerate(units) if unit.side == side]
        if not own and sides_known:
            fields.fault("units", f'The {side.title()} need a unit: one with side = "{side}".')
        elif sides_known and all(units[number].awaits is not None for number in own):
            fields.fault("units", f"The {side.title()} need a unit that waits for no objective.")
    return labelled(units)


def _order(fields: Fields, ground: Ground) -> tuple[str, int, str]:
    """A unit's standing order, with its radius and its target."""
    order = fields.choice("order", ORDERS, TAKE if "target" in fields else MARCH)
    radius = fields.number("radius", 0, MAX_RADIUS, MAX_RADIUS if order == CHASE else 0)
    if order == TAKE:
        return order, radius, read_hex_field(fields, "target", ground.terrain) or ""
    if "target" in fields and not fields.failed("order"):
        fields.fault("target", f'A target goes with order = "take", not "{order}".')
    return order, radius, ""


def _arrival(fields: Fields, unit: Unit, objectives: Sequence[Objective], turns: int) -> Unit:
    if "arrives" not in fields:
        return unit
    if whole_number(fields.text("arrives").removesuffix(".0")) is not None:
        return replace(unit, arrives=fields.number("arrives", 1, turns))
    return replace(unit, awaits=read_objective_name(fields, "arrives", objectives))


def _table(fields: Fields) -> CombatTable:
    columns = _columns(fields, fields.text("odds", " ".join(STANDARD_TABLE.headings)).split())
    lowest = fields.number("lowest_roll", -MAX_TABLE, MAX_TABLE, LOWEST_ROLL)
    rows = fields.rows("results")
    if not 0 < len(rows) <= MAX_TABLE:
        fields.fault("results", f"Expected from 1 to {MAX_TABLE} rows, one for each roll.")
        return STANDARD_TABLE
    results = [row.text.upper().split() for row in rows]
    for row, words in zip(rows, results, strict=True):
        if wrong := [word for word in words if word not in RESULTS]:
            fields.fault("results", f"{quoted(wrong[0])} is not one of {' '.join(RESULTS)}", row)
        elif columns and len(words) != len(columns):
            fault = f"This row has {len(words)} results, for {len(columns)} columns of odds."
            fields.fault("results", fault, row)
    return CombatTable(columns, lowest, results)


def _columns(fields: Fields, headings: Sequence[str]) -> list[Fraction]:
    found = [_ODDS.fullmatch(heading) for heading in headings[:MAX_TABLE]]
    columns = [Fraction(int(odds[1]), int(odds[2])) for odds in found if odds]
    if columns and len(columns) == len(headings) and columns == sorted(set(columns)):
        return columns
    fields.fault("odds", f'Expected up to {MAX_TABLE} rising odds, as in "1:2 1:1 2:1".')
    return []


def _grades(fields: Fields, best: int) -> tuple[int, int]:
    """By default a third of the best possible margin is clear, and two thirds decisive."""
    decisive = fields.number("decisive", 2, MAX_POINTS, 0)
    usual = max(2, (best + 2) // 3)
    clear = fields.number("clear", 1, MAX_POINTS, min(usual, decisive - 1) if decisive else usual)
    if 0 < decisive <= clear:
        fields.fault("decisive", f"This must be more than clear, which is {clear}.")
    return clear, decisive or max(clear + 1, (2 * best + 2) // 3)
