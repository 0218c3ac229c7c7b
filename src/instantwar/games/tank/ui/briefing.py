"""A mission in words, for the card and the score: objectives, exits, arrivals and options."""

from collections.abc import Iterator, Sequence

from instantwar.core.text import Block, Prose, table
from instantwar.core.words import listing, plural
from instantwar.games.tank.mission import Exit, Objective
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import State
from instantwar.games.tank.units import COMMONS, ELITE, GREEN, SIDES, Kind

_MOST_HEXES = 8


def worth(objective: Objective) -> str:
    parts = [f"{plural(objective.points, 'point')} at the end"] if objective.points else []
    parts += [f"{plural(objective.per_turn, 'point')} a turn"] if objective.per_turn else []
    return listing(parts) or "no points"


def exit_rule(way: Exit, where: str) -> str:
    who = f"A {way.side.title()} {way.kind.replace('_', ' ') or 'unit'}"
    return f"{who} may withdraw from {where}, for {plural(way.points, 'point')}."


def objectives(scenario: Scenario, view: State) -> list[Block]:
    if not scenario.objectives:
        return []
    rows: list[Sequence[object]] = [("Objective {}", "Hex", "Held by", "At end", "A turn")]
    for each, holder in zip(scenario.objectives, view.holders, strict=True):
        held = holder.title() or "nobody"
        rows.append((each.name, each.at, held, each.points or "-", each.per_turn or "-"))
    return [*table(rows, "<<<>>")]


def exits(scenario: Scenario) -> Iterator[Block]:
    for way in scenario.exits:
        cells = listing(way.at, "or") if len(way.at) <= _MOST_HEXES else f"{len(way.at)} hexes"
        yield Prose(exit_rule(way, cells), lead=f"Exit {'E' if way.side == COMMONS else 'e'}: ")


def reinforcements(rules: TankRules, view: State) -> Iterator[Block]:
    """Those that are yet to come. In fog only the viewer's own have a place."""
    waves: dict[tuple[int, int, str], list[str]] = {}
    for number in view.waiting:
        unit = rules.units[number]
        known = not rules.has_secrets(view) or unit.side == rules.viewer(view)
        when = f"in turn {unit.arrives}"
        if unit.awaits is not None:
            name = rules.scenario.objectives[unit.awaits].name
            when = "next" if unit.awaits in view.taken else f"once {name} changes hands"
        wave = SIDES.index(unit.side), unit.arrives or rules.scenario.turns, when
        waves.setdefault(wave, []).append(unit.label + (f" at {unit.start}" if known else ""))
    for (side, _, when), names in sorted(waves.items()):
        yield Prose(f"{SIDES[side].title()} reinforcements {when}: {listing(names)}.")


def special_rules(scenario: Scenario) -> Iterator[Block]:
    """What the options, odd kinds and ranks do, where this battle has them."""
    traits = {f"{unit.kind.name}: {_traits(unit.kind)}": unit.kind for unit in scenario.units}
    yield from (Prose(f"{text.capitalize()}.") for text, kind in traits.items() if _traits(kind))
    ranks = {unit.rank for unit in scenario.units} - {GREEN}
    if ranks:
        elite = " An elite one (w) also has +1 to the die against it." if ELITE in ranks else ""
        yield Prose(f"A seasoned unit (v) has -1 to its die.{elite}", lead="Rank: ")
    if scenario.zones:
        yield Prose("a move ends on entering a hex next to an undispersed enemy.", lead="Zones: ")
    if scenario.cover:
        text = "+1 to the die against a unit in forest, and +1 against infantry that is dug in (u)"
        yield Prose(f"{text}, as it is if it did not move in its last turn.", lead="Cover: ")
    if scenario.fog:
        yield Prose(
            f"units see {_sights(scenario)}, and one more for each level up, but into forest or a "
            "town only from the next hex. A unit that fires shows itself. Dotted hexes are out of "
            "sight, and t? is where an enemy was last seen.",
            lead="Fog: ",
        )


def _traits(kind: Kind) -> str:
    traits = ["cannot both move and fire in a turn"] if kind.move_or_fire else []
    traits += [f"cannot fire nearer than {kind.min_range} hexes"] if kind.min_range > 1 else []
    traits += [f"worth {kind.value} if killed"] if kind.value != 1 else []
    return "; ".join(traits)


def _sights(scenario: Scenario) -> str:
    """As in "3 hexes (truck 4)"."""
    kinds = dict.fromkeys((unit.kind.name, unit.kind.sight) for unit in scenario.units)
    sights = [sight for _, sight in kinds]
    usual = max(sorted(sights), key=sights.count)
    others = ", ".join(f"{name} {sight}" for name, sight in kinds if sight != usual)
    return plural(usual, "hex", "hexes") + (f" ({others})" if others else "")
