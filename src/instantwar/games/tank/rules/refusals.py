"""Why an order cannot be carried out, in the player's words. The verdict is not made here."""

from collections.abc import Mapping

from instantwar.core.hexes import distance
from instantwar.core.rules import Action
from instantwar.core.words import plural, quoted
from instantwar.games.tank.board import TERRAIN_NAMES, points
from instantwar.games.tank.rules.moving import zone
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import Unit

# How far to look for a path, in tenths, so as to say what it would cost.
_HORIZON = 1000


def why_not(scenario: Scenario, state: State, action: Action) -> str:
    verb, *cells = action
    if state.to_act is None:
        return "The battle is over."
    if verb == "next":
        return "Type next by itself to end the turn."
    if verb == "withdraw" and not any(each.side == state.to_act for each in scenario.exits):
        return f"The {state.to_act.title()} have no exit in this battle, so no unit can withdraw."
    if verb == "withdraw" and len(cells) != 1:
        return "Name one unit that stands on an exit, as in: withdraw T1"
    if not cells or len(cells) > 2:
        example = "move T1 0406" if verb == "move" else "attack T1 i2"
        return f"Name one unit and one {'hex' if verb == 'move' else 'target'}, as in: {example}"
    for cell in cells:
        if cell not in scenario.ground.terrain:
            return off_the_map(scenario, cell)
    pieces = state.by_hex()
    piece = pieces.get(cells[0])
    if piece is None:
        return f"{no_unit(scenario, cells[0])}."
    unit = scenario.units[piece.unit]
    if unit.side != state.to_act:
        return f"{unit.label} on {piece.at} is an enemy: it belongs to the {unit.side.title()}."
    if verb == "withdraw":
        return _withdraw(scenario, piece)
    if piece.dispersed:
        return f"{unit.label} is dispersed: it can neither move nor attack until next turn."
    explain = _move if verb == "move" else _attack
    return explain(scenario, pieces, piece, cells[1] if len(cells) > 1 else None)


def no_unit(scenario: Scenario, cell: str) -> str:
    return f"There is no unit {'in sight ' if scenario.fog else ''}on {cell}"


def off_the_map(scenario: Scenario, word: str) -> str:
    return f"{quoted(word)} is off the map, which runs from 0101 to {max(scenario.ground.terrain)}."


def closed(scenario: Scenario, unit: Unit, cell: str) -> str:
    terrain = TERRAIN_NAMES[scenario.ground.terrain[cell]]
    return f"{cell} is {terrain}, which is closed to {unit.label} ({unit.kind.name})."


def too_weak(scenario: Scenario, unit: Unit, target: Unit) -> str:
    return (
        f"{unit.label} is too weak to attack {target.label}: {unit.kind.attack} v "
        f"{target.kind.defence} is below {scenario.table.headings[0]}."
    )


def _move(scenario: Scenario, pieces: Mapping[str, Piece], piece: Piece, cell: str | None) -> str:
    unit = scenario.units[piece.unit]
    label, steps = unit.label, scenario.ground.steps(unit.kind.costs)
    if piece.fired:
        return f"{label} has fired, so it cannot move again until next turn."
    if piece.moved:
        return f"{label} has already moved this turn."
    if cell is None:
        if steps.reach(piece.at, 0, pieces):
            return f"Say where {label} is to go."
        return f"{label} is boxed in: every hex beside it is held or closed."
    if cell == piece.at:
        return f"{label} is already on {cell}."
    if cell in pieces:
        other = scenario.units[pieces[cell].unit]
        advice = "" if other.side == unit.side else f" To fire: attack {label} {other.label}"
        return f"{other.label} is on {cell}, and a hex holds only one unit.{advice}"
    if not steps.is_open(cell):
        return closed(scenario, unit, cell)
    has = f"{label} has {points(unit.kind.move)}"
    cost = steps.travel([piece.at], _HORIZON, pieces).get(cell)
    if scenario.zones and cost is not None and cost <= unit.kind.move:
        return f"{label} cannot slip past: a move ends on entering a hex next to an enemy (zones)."
    unblocked = steps.travel([piece.at]).get(cell)
    if unblocked is None:
        return f"{label} has no way to {cell}: ground that is closed to it lies between."
    if unblocked <= unit.kind.move or (cost is None and unblocked <= _HORIZON):
        detour = f" The way round costs {points(cost)}, and {has}." if cost else ""
        return f"Other units block the way to {cell}.{detour}"
    text = f"{cell} is too far: it costs {points(cost or unblocked)} movement points, and {has}."
    stops = zone(scenario, unit.side, pieces.values())
    if not (reach := steps.reach(piece.at, unit.kind.move, pieces, stops)):
        return text
    left = steps.travel([cell])
    nearest = min(reach, key=lambda near: (distance(near, cell), left[near], reach[near]))
    return f"{text} The nearest hex in reach is {nearest}. To march: goto {label} {cell}"


def _attack(scenario: Scenario, pieces: Mapping[str, Piece], piece: Piece, cell: str | None) -> str:
    unit = scenario.units[piece.unit]
    if piece.fired:
        return f"{unit.label} has already fired this turn."
    if piece.limbered:
        return f"{unit.label} has moved, and it cannot both move and fire in one turn."
    if cell is None and unit.kind.min_range > 1:
        return f"{unit.label} needs a target {unit.kind.min_range} to {unit.kind.range} hexes away."
    if cell is None:
        return f"{unit.label} needs a target within {plural(unit.kind.range, 'hex', 'hexes')}."
    if cell not in pieces:
        return f"{no_unit(scenario, cell)} to attack."
    target = scenario.units[pieces[cell].unit]
    if target.side == unit.side:
        return f"{target.label} is not an enemy."
    if distance(piece.at, cell) > unit.kind.range:
        away, limit = plural(distance(piece.at, cell), "hex", "hexes"), unit.kind.range
        return f"{target.label} is out of range: {away} away, and {unit.label} fires {limit}."
    if distance(piece.at, cell) < unit.kind.min_range:
        return (
            f"{target.label} is too close: {unit.label} fires {unit.kind.min_range} hexes or more."
        )
    return too_weak(scenario, unit, target)


def _withdraw(scenario: Scenario, piece: Piece) -> str:
    unit = scenario.units[piece.unit]
    cells = scenario.exits_of(unit)
    if not cells:
        return f"No exit in this battle is for {unit.label} ({unit.kind.name})."
    if piece.at in cells:
        return f"{unit.label} is dispersed: it cannot withdraw until next turn."
    nearest = min(cells, key=lambda cell: distance(piece.at, cell))
    return f"{unit.label} is not on an exit. The nearest is {nearest}."
