"""What the editor shows: the map with all that is on it, the brushes and the findings."""

import math
from collections.abc import Mapping

from msgspec.structs import asdict

from instantwar.console.reply import Screen
from instantwar.core.board import PANEL_WIDTH
from instantwar.core.hexes import hex_id
from instantwar.core.scene import Scene
from instantwar.core.text import Line, line, spread
from instantwar.core.tones import Tone
from instantwar.core.words import plural, printable
from instantwar.editor import things
from instantwar.editor.balance import Balance
from instantwar.editor.session import EditSession
from instantwar.games.tank.board import TERRAIN_NAMES
from instantwar.games.tank.state import Piece
from instantwar.games.tank.ui import drawing
from instantwar.games.tank.ui.panel import factors, name_line
from instantwar.games.tank.units import SIDES, Unit

# By the key that takes it: its name, and its command.
BRUSHES = {
    "1": ("Field", "paint field"),
    "2": ("Brown field", "paint brown_field"),
    "3": ("Forest", "paint forest"),
    "4": ("Swamp", "paint swamp"),
    "5": ("River", "river"),
    "6": ("Road", "road"),
    "7": ("Dirt road", "track"),
    "8": ("Town", "paint town"),
    "+": ("Raise", "raise"),
    "-": ("Lower", "lower"),
    "0": ("Erase", "erase"),
}

_KEYS = {key: brush for key, (_, brush) in BRUSHES.items()}
_KEYS |= {"tab": "brush", " ": "pen", "space": "pen", "f3": "check"}
_HEAT = (Tone.RISK, Tone.DANGER, Tone.DEADLY)
_HEAD = 5  # lines of the panel, for the hex under the cursor


def brush_name(brush: str) -> str:
    names = {command: label for label, command in BRUSHES.values()}
    verb, *words = brush.replace("_", " ").split()
    return names.get(brush) or " ".join(words + ["exit"] * (verb == "exit")).capitalize()


def screen(session: EditSession) -> Screen:
    draft, balance = session.draft, _finished(session)
    battle, ground = draft.battle, draft.ground
    units = [unit for unit in battle.units if unit.start]
    forces = " v ".join(str(sum(unit.side == side for unit in units)) for side in SIDES)
    signs = _heat(balance) if balance else {}
    count = len(draft.faults) or len(draft.doubts)
    findings = plural(count, "fault" if draft.faults else "warning") if count else "ok"
    scene = Scene(
        headline=(f"{ground.columns}x{ground.rows}", forces, plural(battle.turns, "turn")),
        prompt=session.question.text if session.question else _prompt(session),
        corner=f"{findings}, {'saved' if session.is_saved else 'not saved'}",
        counters=tuple(map(drawing.starting_counter, sorted(units, key=_arrives_first)[::-1])),
        flags=drawing.flags(battle, [objective.holder for objective in battle.objectives]),
        lights={cell: _HEAT[(int(sign) - 1) // 3] for cell, sign in signs.items()},
        signs=signs,
        panel=tuple(_panel(session, balance)),
    )
    title = printable(f"Edit: {' '.join(str(draft.document.get('title', '')).split())}")
    return Screen(
        title,
        session.live.board,
        session.zoom,
        scene,
        active=True,
        keys=_KEYS,
        hints=_hints(session),
        paints=True,
        repainted=session.live.repainted,
        pen_down=session.pen_down,
    )


def describe(session: EditSession, cell: str) -> str:
    """A hex, with the keys of each thing on it, as `set` takes them."""
    ground = session.draft.ground
    lines = [f"{cell}: {TERRAIN_NAMES[ground.terrain[cell]]}, level {ground.altitude[cell]}."]
    for key in things.KEYS:
        for item in session.draft.items(key):
            if cell in things.hexes_of(item):
                keys = ", ".join(f"{name} {value}" for name, value in item.items() if name != "at")
                lines.append(f"{things.NOUNS[key].capitalize()}: {keys}.")
    return " ".join(lines)


def report(session: EditSession) -> dict[str, object]:
    draft, balance = session.draft, _finished(session)
    objectives = [asdict(it) | {"holder": it.holder or None} for it in draft.battle.objectives]
    return {
        "pieces": [
            drawing.unit_json(unit, Piece(0, unit.start, dispersed=unit.dispersed))
            for unit in draft.battle.units
        ],
        "objectives": objectives,
        "faults": list(draft.faults),
        "saved": session.is_saved,
        **({"balance": balance.report()} if balance else {}),
    }


def _arrives_first(unit: Unit) -> bool:
    return unit.is_reinforcement


def _finished(session: EditSession) -> Balance | None:
    balance = session.balance
    return balance if balance and balance is not session.task and balance.played else None


def _heat(balance: Balance) -> dict[str, str]:
    """From 1 to 9, which is the deadliest hex."""
    deaths = balance.deaths()
    return {cell: str(math.ceil(9 * n / max(deaths.values()))) for cell, n in deaths.items()}


def _prompt(session: EditSession) -> str:
    draft = session.draft
    if session.task:
        return "The computer is playing the battle."
    if findings := draft.faults or draft.doubts:
        sides = [side for side in SIDES if all(unit.side != side for unit in draft.battle.units)]
        if sides and len(findings) == len(sides):
            cell = "0101" if sides[0] == SIDES[0] else hex_id(draft.ground.columns, 1)
            return f"The {sides[0].title()} need a unit, as in: put {sides[0]} tank {cell}"
        return findings[0] if len(findings[0]) <= 78 else f"{findings[0][:64]}... See check."
    if session.brush:
        how = "The arrows paint" if session.pen_down else "Enter or the mouse paints"
        return f"{how}: {brush_name(session.brush)}. Type try, balance or save when ready."
    if session.services.window is None:
        return "Type an edit, or try, balance or save."
    return "Take a brush, or type an edit. Type try, balance or save when ready."


def _hints(session: EditSession) -> Mapping[str, str]:
    if session.task:
        return {"Bksp stops": "backspace"}
    if not session.brush:
        return {"F3 check": "f3", "F4 undo": "f4", "Tab brushes and units": "tab"}
    pen = "Space lifts the pen" if session.pen_down else "Space pen"
    return {"F4 undo": "f4", "Enter paints": "enter", pen: "space", "Tab brushes": "tab"}


def _panel(session: EditSession, balance: Balance | None) -> list[Line]:
    if session.services.window is None:
        return []
    lines = _hex_lines(session, session.cursor)[:_HEAD] if session.cursor else []
    lines += [()] * (_HEAD - len(lines))
    if balance:
        lines += [_ends("BATTLES", balance.played, Tone.HEADING)]
        lines += [_ends(winner.title(), count) for winner, count in balance.wins().items()]
        lines += [
            _ends("Score", f"{balance.mean_score():+.1f}"),
            (),
            line("DIED HERE", Tone.HEADING),
        ]
        lines += [_ends(side.title(), balance.deaths(side)[session.cursor or ""]) for side in SIDES]
        return [*lines, (), line("9 is deadliest", Tone.QUIET)]
    lines.append(line("BRUSH", Tone.HEADING))
    for key, (label, brush) in BRUSHES.items():
        held = brush == session.brush
        lines.append(_ends(f"{key} {label}", "<" * held, Tone.GOOD if held else Tone.PLAIN))
    if session.brush and session.brush not in _KEYS.values():
        name = brush_name(session.brush).replace("Liberation", "Lib.").replace("Commons", "Com.")
        lines.append(_ends(name, "<", Tone.GOOD))
    return lines


def _hex_lines(session: EditSession, cell: str) -> list[Line]:
    battle, ground = session.draft.battle, session.draft.ground
    lines = [_ends("Hex", cell, Tone.HEADING)]
    lines.append(
        _ends(TERRAIN_NAMES[ground.terrain[cell]].capitalize(), f"L{ground.altitude[cell]}")
    )
    for unit in battle.units:
        if unit.start == cell:
            lines.append(_ends(unit.label, factors(unit.kind)))
            lines += [_ends("Arrives", unit.arrives or "later")] * unit.is_reinforcement
    lines += [name_line(it.name, str(it.points)) for it in battle.objectives if it.at == cell]
    lines += [_ends("Exit", it.points) for it in battle.exits if cell in it.at]
    return [*lines, name_line(ground.names[cell])] if cell in ground.names else lines


def _ends(left: str, right: object, tone: Tone = Tone.PLAIN) -> Line:
    return spread(left, str(right), PANEL_WIDTH, tone)
