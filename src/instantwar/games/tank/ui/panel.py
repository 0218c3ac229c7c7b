"""The side panel: the chosen unit, the hex under the cursor, the odds and the rosters."""

from collections import Counter
from collections.abc import Mapping

from instantwar.core.board import PANEL_WIDTH
from instantwar.core.hexes import distance
from instantwar.core.text import Line, Span, line, spread
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tank.board import TERRAIN_NAMES, points
from instantwar.games.tank.rules import TankRules, moving
from instantwar.games.tank.rules.combat import DISPERSE, KILL, NO_EFFECT, Odds
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui.wording import abbreviated
from instantwar.games.tank.units import COMMONS, ELITE, GREEN, LIBERATION, SEASONED, SIDES, Kind

DEPTH_WITH_CHOICE = 17  # the lines kept above the rosters while a unit is chosen
HOLDERS = {COMMONS: ("C", Tone.TAN), LIBERATION: ("L", Tone.BLUE), "": ("", Tone.UNHELD)}
CHEVRONS = {GREEN: "", SEASONED: "v", ELITE: "w"}

_MOST_OBJECTIVES = 6
_SHORT_NAMES = {"infantry": "Inf.", "amphibian": "Amphib."}
_EFFECT_TONES = {KILL: Tone.GOOD, DISPERSE: Tone.PLAIN, NO_EFFECT: Tone.QUIET}


def factors(kind: Kind) -> str:
    return f"{kind.attack}-{kind.defence}-{points(kind.move)}"


def fire_range(kind: Kind) -> str:
    return f"{kind.min_range}-{kind.range}" if kind.min_range > 1 else str(kind.range)


def depth(scenario: Scenario) -> int:
    """The lines kept above the rosters for whatever is under the cursor."""
    named = any(unit.name for unit in scenario.units)
    noted = scenario.cover or any(u.rank != GREEN or u.kind.move_or_fire for u in scenario.units)
    return 4 + max(named + noted, bool(scenario.objectives or scenario.exits or scenario.fog))


def chances(odds: Odds) -> list[tuple[str, str]]:
    shares = odds.kill, odds.disperse, odds.effects.count(NO_EFFECT) / len(odds.effects)
    names = "Kill", "Disperse", "No effect"
    return [(name, f"{share:.0%}") for name, share in zip(names, shares, strict=True)]


def unit_lines(rules: TankRules, piece: Piece, in_full: bool) -> list[Line]:
    unit = rules.units[piece.unit]
    kind = unit.kind
    name = _SHORT_NAMES.get(kind.id, kind.name.capitalize())
    if in_full:
        numbers = f"{kind.attack:3} {kind.defence:3} {points(kind.move):>3}"
        middle = [line("Att Def Mov Rng", Tone.QUIET), _ends(numbers, fire_range(kind))]
    else:
        notes = (
            ("dispersed", "disp.", "D") if piece.dispersed else (f"range {fire_range(kind)}", "")
        )
        note = next(note for note in notes if len(factors(kind) + note) < PANEL_WIDTH)
        middle = [_ends(factors(kind), note)]
    heading = _ends(f"{unit.label} {name}", piece.at, Tone.HEADING)
    lines = [heading, *middle, _ground_line(rules, piece.at)]
    if in_full:
        lines[1:1] = [name_line(unit.name)] if unit.name else []
        rank = f"{unit.rank.capitalize()}" if unit.rank != GREEN else ""
        habit = "Dug in" if piece.dug_in else "Move or fire" if kind.move_or_fire else ""
        if rank or habit:
            both = len(rank + habit) < PANEL_WIDTH
            lines.append(_ends(rank, habit) if rank and both else _ends(habit, CHEVRONS[unit.rank]))
    return lines


def cursor_lines(rules: TankRules, view: State, cell: str, piece: Piece | None) -> list[Line]:
    """What is under the cursor, while no unit is chosen."""
    if piece:
        return [*unit_lines(rules, piece, in_full=True), *_prize_lines(rules, cell)[:1]]
    lines = hex_lines(rules, cell)
    for sighting in view.last_seen():
        if sighting.at == cell:
            lines.append(_ends(f"{rules.units[sighting.unit].label} seen", f"turn {sighting.turn}"))
    return lines


def hex_lines(rules: TankRules, cell: str) -> list[Line]:
    lines = [_ends("Hex", cell, Tone.HEADING), _ground_line(rules, cell)]
    name = rules.ground.names.get(cell)
    return lines + (_prize_lines(rules, cell) or ([name_line(name)] if name else []))


def _prize_lines(rules: TankRules, cell: str) -> list[Line]:
    """What a hex is worth, as an objective or an exit."""
    lines = []
    for objective in rules.scenario.objectives:
        if objective.at == cell:
            worths = {"At the end": objective.points, "Each turn": objective.per_turn}
            lines.append(line(f"{{{abbreviated(objective.name, PANEL_WIDTH - 2)}}}"))
            lines += [_ends(when, str(worth)) for when, worth in worths.items() if worth]
    for way in rules.scenario.exits:
        if cell in way.at:
            lines.append(_ends(f"Exit {way.kind}", plural(way.points, "pt")))
    return lines


def _ground_line(rules: TankRules, cell: str) -> Line:
    terrain = TERRAIN_NAMES[rules.ground.terrain[cell]]
    return _ends(terrain.capitalize(), f"L{rules.ground.altitude[cell]}")


def odds_lines(odds: Odds) -> list[Line]:
    lines = [line(f"{odds.attack} v {odds.defence} = {odds.column}", Tone.HEADING)]
    if odds.halved:
        lines.append(_ends("higher", "halve"))
    lines += [_ends(cause, f"{amount:+}") for cause, amount in odds.modifiers]
    lines.append(line("Die 1 2 3 4 5 6", Tone.QUIET))
    lines.append((Span("   "), *(Span(f" {each}", _EFFECT_TONES[each]) for each in odds.effects)))
    return lines + [_ends(name, share) for name, share in chances(odds)]


def aim_lines(rules: TankRules, piece: Piece, target: Piece) -> list[Line]:
    """What the chosen unit could do to the enemy under the cursor."""
    odds = rules.odds(piece.unit, piece.at, target)
    if odds is None:
        return [line("Too weak: below", Tone.BAD), line(rules.scenario.table.headings[0], Tone.BAD)]
    if piece.limbered:
        return [*odds_lines(odds), line("Moved: no fire", Tone.BAD)]
    if not piece.may_fire:
        return odds_lines(odds)
    if distance(piece.at, target.at) < rules.units[piece.unit].kind.min_range:
        return [*odds_lines(odds), line("Too close", Tone.BAD)]
    if distance(piece.at, target.at) > rules.units[piece.unit].kind.range:
        return [*odds_lines(odds), line("Out of range", Tone.BAD)]
    return [*odds_lines(odds), line("Enter: attack".center(PANEL_WIDTH), Tone.TARGET)]


def move_lines(
    rules: TankRules, piece: Piece, cell: str, cost: int | None, pieces: Mapping[str, Piece]
) -> list[Line]:
    """What it would cost the chosen unit to go to an empty hex, and its shots from there."""
    if cost is None:
        is_open = rules.steps[piece.unit].is_open(cell)
        return [line("Out of reach" if is_open else "Closed to it", Tone.QUIET)]
    move = rules.units[piece.unit].kind.move
    price = f"{points(cost)} of {points(move)}" if cost <= move else "all"
    lines = [_ends("Cost", price), line("Enter: move".center(PANEL_WIDTH), Tone.REACH)]
    if rules.units[piece.unit].kind.move_or_fire:
        lines.append(line("Then no fire", Tone.QUIET))
    if cell in moving.zone(rules.scenario, rules.side(piece), pieces.values()):
        lines.append(line("Enemy zone", Tone.QUIET))
    shots = sorted(rules.targets(piece.unit, cell, pieces).items(), key=lambda s: -s[1].kill)
    if shots:
        lines += [(), line("Then  Kill Disp", Tone.QUIET)]
    for target, odds in shots[:5]:
        label = rules.units[pieces[target].unit].label
        lines.append(_ends(label, f"{odds.kill:.0%} {odds.disperse:4.0%}"))
    return lines


def mission_lines(rules: TankRules, view: State) -> list[Line]:
    """Each objective with its holder and its points. A ? is on one that is about to pass."""
    scenario, pieces = rules.scenario, view.by_hex()
    lines: list[Line] = []
    for objective, holder in zip(scenario.objectives, view.holders, strict=True):
        piece, (letter, tone) = pieces.get(objective.at), HOLDERS[holder]
        passing = view.to_act and piece and not piece.dispersed and rules.side(piece) != holder
        worth = f"{objective.points or ''}" + (
            f"+{objective.per_turn}" if objective.per_turn else ""
        )
        name = ("?" if passing else " ") + abbreviated(objective.name, PANEL_WIDTH - 3 - len(worth))
        lines.append((Span(letter or "-", tone), *spread(name, worth, PANEL_WIDTH - 1)))
    if len(lines) > _MOST_OBJECTIVES:
        more = len(lines) - _MOST_OBJECTIVES + 1
        lines[_MOST_OBJECTIVES - 1 :] = [line(f"{more} more: score", Tone.QUIET)]
    for side in SIDES:
        if any(way.side == side for way in scenario.exits):
            out = sum(rules.units[each.unit].side == side for each in view.withdrawn)
            mark = Span("E" if side == COMMONS else "e", HOLDERS[side][1])
            lines.append((mark, *spread(" Withdrawn", str(out), PANEL_WIDTH - 1)))
    if not lines:
        return []
    return [(), _ends("OBJECTIVES", "Pts", Tone.HEADING), *lines]


def roster_lines(rules: TankRules, view: State, marks: Mapping[str, str]) -> list[Line]:
    lines: list[Line] = []
    units, unseen = rules.units, rules.unseen(view)
    for side in SIDES:
        own = sorted(
            (units[p.unit].label, p.at, p.unit) for p in view.pieces if rules.side(p) == side
        )
        hidden = sum(units[number].side == side for number in unseen)
        count = f"{len(own)}/{len(own) + hidden}" if hidden else str(len(own))
        lines += [(), _ends(side.upper(), count, Tone.HEADING)]
        for label, cell, number in own:
            text, place = f"{label} {factors(units[number].kind)}", f"{cell}{marks[cell]:1}"
            tone = Tone.QUIET if marks[cell] in ("x", "D") else Tone.PLAIN
            lines.append(_ends(text if len(text + place) < PANEL_WIDTH else label, place, tone))
        for each in view.last_seen():
            if units[each.unit].side == side:
                lines.append(_ends(f"{units[each.unit].label} was at", f"{each.at}?", Tone.QUIET))
        due = Counter(
            units[number].arrives for number in view.waiting if units[number].side == side
        )
        for turn, number in sorted(due.items()):
            lines.append(
                line(f"+{number} " + (f"in turn {turn}" if turn else "in reserve"), Tone.QUIET)
            )
    return lines


def name_line(name: str, figure: str = "") -> Line:
    return _ends(abbreviated(name, PANEL_WIDTH - len(figure) - bool(figure)), figure)


def _ends(left: str, right: str, tone: Tone = Tone.PLAIN) -> Line:
    return spread(left, right, PANEL_WIDTH, tone)
