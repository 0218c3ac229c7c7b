"""The side panel: the chosen unit, the hex under the cursor, the odds and the rosters."""

from collections.abc import Mapping

from instantwar.core.board import PANEL_WIDTH
from instantwar.core.hexes import distance
from instantwar.core.text import Line, Span, line, spread
from instantwar.core.tones import Tone
from instantwar.games.tank.board import TERRAIN_NAMES, points
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.combat import DISPERSE, KILL, NO_EFFECT, Odds
from instantwar.games.tank.state import Piece
from instantwar.games.tank.units import SIDES, Kind

# The lines kept above the rosters, without and with a chosen unit.
DEPTH, DEPTH_WITH_CHOICE = 4, 17

_SHORT_NAMES = {"infantry": "Inf.", "amphibian": "Amphib."}
_EFFECT_TONES = {KILL: Tone.GOOD, DISPERSE: Tone.PLAIN, NO_EFFECT: Tone.QUIET}


def factors(kind: Kind) -> str:
    return f"{kind.attack}-{kind.defence}-{points(kind.move)}"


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
        middle = [line("Att Def Mov Rng", Tone.QUIET), _ends(numbers, str(kind.range))]
    else:
        notes = ("dispersed", "disp.", "D") if piece.dispersed else (f"range {kind.range}", "")
        note = next(note for note in notes if len(factors(kind) + note) < PANEL_WIDTH)
        middle = [_ends(factors(kind), note)]
    heading = _ends(f"{unit.label} {name}", piece.at, Tone.HEADING)
    return [heading, *middle, _ground_line(rules, piece.at)]


def hex_lines(rules: TankRules, cell: str) -> list[Line]:
    lines = [_ends("Hex", cell, Tone.HEADING), _ground_line(rules, cell)]
    name = rules.ground.names.get(cell)
    return [*lines, _ends(name, "")] if name else lines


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
    if not piece.may_fire:
        return odds_lines(odds)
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
    shots = sorted(rules.targets(piece.unit, cell, pieces).items(), key=lambda s: -s[1].kill)
    if shots:
        lines += [(), line("Then  Kill Disp", Tone.QUIET)]
    for target, odds in shots[:5]:
        label = rules.units[pieces[target].unit].label
        lines.append(_ends(label, f"{odds.kill:.0%} {odds.disperse:4.0%}"))
    return lines


def roster_lines(
    rules: TankRules, marks: Mapping[str, str], pieces: Mapping[str, Piece]
) -> list[Line]:
    lines: list[Line] = []
    for side in SIDES:
        own = sorted(
            (rules.units[piece.unit].label, piece.at)
            for piece in pieces.values()
            if rules.side(piece) == side
        )
        lines += [(), _ends(side.upper(), str(len(own)), Tone.HEADING)]
        for label, cell in own:
            piece = pieces[cell]
            text, place = (
                f"{label} {factors(rules.units[piece.unit].kind)}",
                f"{cell}{marks[cell]:1}",
            )
            tone = Tone.QUIET if marks[cell] in ("x", "D") else Tone.PLAIN
            lines.append(_ends(text if len(text + place) < PANEL_WIDTH else label, place, tone))
    return lines


def _ends(left: str, right: str, tone: Tone = Tone.PLAIN) -> Line:
    return spread(left, right, PANEL_WIDTH, tone)
