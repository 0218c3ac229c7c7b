"""Reading a scenario: its mode, its options and perhaps a position."""

import re
from collections import Counter

from msgspec.structs import replace

from instantwar.core.definition import GameSetup
from instantwar.core.fields import Fields, Row
from instantwar.core.words import quoted
from instantwar.games.junqi.board import COLUMNS, ROWS
from instantwar.games.junqi.options import DARK, FLIP, MODES, read_settings
from instantwar.games.junqi.pieces import (
    ARMY,
    BLUE,
    BOTH_ARMIES,
    COLOUR_NAMES,
    COLOURS,
    FLAG,
    KIND,
    LABELS,
    NO_PIECE,
    title,
)
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.state import State, laid_out


def read(fields: Fields, setup: GameSetup) -> JunqiRules:
    mode = fields.choice("mode", MODES, DARK)
    settings = read_settings(fields, mode)
    position = _position(fields, mode) if "position" in fields else None
    human = int(setup.player == COLOURS[BLUE])
    first = {"human": human, "computer": 1 - human, "random": None}[settings.first_mover]
    if "to_act" in fields:
        first = COLOURS.index(fields.choice("to_act", COLOURS))
        if "position" not in fields:
            fields.fault(
                "to_act", "This needs a position. Without one, set the option first_mover."
            )
    return JunqiRules(settings, first, position)


def _position(fields: Fields, mode: str) -> State | None:
    rows = fields.rows("position")
    if len(rows) != ROWS:
        if not fields.failed("position"):
            fields.fault("position", f"Expected {ROWS} rows, row 12 first, not {len(rows):,}.")
        return None
    lines = [_row(fields, row, mode) for row in rows]
    if fields.failed("position"):
        return None
    words = [word for line in reversed(lines) for word in line]
    labels = [word.removeprefix("?") for word in words]
    for label, count in Counter(labels).items():
        if label != NO_PIECE and count > (most := ARMY[KIND[label]].number):
            fault = f"{label} ({title(label)}) is here {count} times, and an army has {most} (J9)."
            fields.fault("position", fault)
    for name, army in zip(COLOUR_NAMES, LABELS, strict=True):
        if army[FLAG] not in labels:
            fields.fault("position", f"{name} has no flag ({army[FLAG]}).")
    face_down = tuple(point for point, word in enumerate(words) if word.startswith("?"))
    return replace(laid_out(labels), face_down=face_down)


def _row(fields: Fields, row: Row, mode: str) -> list[str]:
    words: list[str] = re.findall(r"\??\S\S?", row.text)
    wrong = [w for w in words if w != NO_PIECE and w.removeprefix("?") not in BOTH_ARMIES]
    if wrong:
        fault = (
            f"{quoted(wrong[0])} is not a piece. Write a label such as CP for Red or cp for Blue,"
            " or .. for an empty point. Rows have no numbers."
        )
        fields.fault("position", fault, row)
    elif len(words) != len(COLUMNS):
        fields.fault("position", f"This row has {len(words):,} points, not {len(COLUMNS)}.", row)
    elif mode != FLIP and "?" in row.text:
        fields.fault("position", "Pieces lie face down only in flip mode (J33).", row)
    return words
