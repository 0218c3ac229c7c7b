"""The `.sc` file that names the other three (T28), and the scenario's own table (T30)."""

import re
from collections.abc import Callable
from fractions import Fraction

from instantwar.core.definition import Document
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.maps import MAX_TURNS
from instantwar.core.words import plural, printable, quoted
from instantwar.games.tank.files2014.elements import Element, Report, parse
from instantwar.games.tank.files2014.forces import read_units
from instantwar.games.tank.files2014.maps import OldMap
from instantwar.games.tank.mission import MAX_NAME
from instantwar.games.tank.rules.combat import DISPERSE, DOUBLE, KILL, LOWEST_ROLL, NO_EFFECT
from instantwar.games.tank.scenario import MAX_TABLE

_RESULTS = {"-": NO_EFFECT, "d": DISPERSE, "D": DOUBLE, "x": KILL, "X": KILL}
_DECIMAL = re.compile(r"[0-9]{1,2}(\.[0-9]{0,20})?|\.[0-9]{1,20}")
_QUOTES = "\"'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"


def import_sc(
    name: str, text: str, open_beside: Callable[[str], bytes]
) -> tuple[Document, list[str]]:
    report = Report()
    map_file, scenario, catalogue = _open(name, text, open_beside, report)
    old_map = OldMap(map_file)
    document: Document = {
        "game": "tank",
        "title": scenario.word("name", "")[:MAX_NAME] or "A Battle of 2014",
        "briefing": "A battle from Instant War (2014), with its own factors, costs and table.",
        "turns": scenario.number("turns", 1, MAX_TURNS),
        "map": old_map.ground.picture(),
        "towns": old_map.towns(),
        "units": read_units(scenario, catalogue, old_map),
    }
    for table in scenario.all("crt")[:1]:
        document["combat"] = _combat(table)
    report.check()
    return document, report.warnings


def _open(
    name: str, text: str, open_beside: Callable[[str], bytes], report: Report
) -> list[Element]:
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) != 3:
        wanted = "three paths, one to a line: the map, the scenario and the units"
        raise BadFile([printable(f"{name}: Expected {wanted}, not {plural(len(lines), 'line')}.")])
    roots = []
    for number, line in lines:
        path = line.strip(_QUOTES).replace("\\", "/")
        try:
            data = open_beside(path)
        except Refusal as refusal:
            report.errors.append(printable(f"{name}, line {number}: {refusal}"))
            continue
        try:
            roots.append(parse(report, path, data))
        except BadFile as bad:
            report.errors += bad.problems
    report.check()
    return roots


def _combat(table: Element) -> Document:
    columns = [_odds(element) for element in table.all("odds")]
    rows = table.all("row")
    if not (0 < len(columns) <= MAX_TABLE and 0 < len(rows) <= MAX_TABLE):
        table.fault(f"A <crt> needs from 1 to {MAX_TABLE} each of <odds> and <row>.")
        return {}
    if all(columns) and columns != sorted(set(columns)):
        table.fault("The <odds> of a <crt> must rise from each to the next.")
    results = []
    for row in rows:
        marks = "".join(row.text.split())
        if len(marks) != len(columns) or not set(marks) <= set(_RESULTS):
            row.fault(f"Expected {len(columns)} results, each - d D or x, not {quoted(marks)}.")
        else:
            results.append(" ".join(_RESULTS[mark] for mark in marks))
    return {
        "odds": " ".join(f"{odds.numerator}:{odds.denominator}" for odds in columns),
        "lowest_roll": table.number("startdie", -MAX_TABLE, MAX_TABLE, LOWEST_ROLL),
        "results": "\n".join(results),
    }


def _odds(element: Element) -> Fraction:
    """The simple ratio that a decimal stands for: 0.333 is 1:3. It is 0 after a fault."""
    written = element.text.strip()
    odds = Fraction(written if _DECIMAL.fullmatch(written) else 0)
    odds = odds.limit_denominator(20 if odds < 1 else 10)
    if not odds:
        element.fault(f"Expected odds such as 0.5 or 2, not {quoted(written)}.")
    return odds
