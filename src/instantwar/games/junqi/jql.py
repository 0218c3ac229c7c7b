"""The `.jql` files in which players of QQ's military chess keep and trade set-ups."""

from instantwar.core.errors import Refusal
from instantwar.games.junqi.board import COLUMNS, NAMES, POINT
from instantwar.games.junqi.pieces import ARMY, BOMB, FLAG, KINDS, MINE, SOLDIERS
from instantwar.games.junqi.rules.setups import HOME, Setup, breach

SUFFIX = ".jql"

_MAGIC = b"QQGame JQL File\0"
_HEADER = _MAGIC + b"\x57\x04\0\0"
_RECORD = b"QQGame JQS"
_POINTS = tuple(POINT[f"{column}{row}"] for row in range(6, 0, -1) for column in COLUMNS)
_SIZE = len(_HEADER) + len(_POINTS)
_CAMP = 0
_KINDS = dict(enumerate((FLAG, MINE, BOMB, *reversed(SOLDIERS)), 2))
_CODES = {kind: code for code, kind in _KINDS.items()}


def encode(setup: Setup) -> bytes:
    kinds = dict(zip(HOME, setup, strict=True))
    return _HEADER + bytes(_CODES[kinds[point]] if point in kinds else _CAMP for point in _POINTS)


def decode(data: bytes) -> Setup:
    """Raises `Refusal` unless the file holds a legal set-up."""
    if data.startswith(_RECORD):
        raise Refusal("This is the record of a QQ game, not a set-up.")
    if not data.startswith(_MAGIC):
        raise Refusal('This is not a QQ set-up, which begins "QQGame JQL File".')
    if len(data) != _SIZE:
        raise Refusal(f"A QQ set-up has {_SIZE} bytes, and this has {len(data):,}.")
    codes = dict(zip(_POINTS, data[len(_HEADER) :], strict=True))
    for point, code in codes.items():
        if point not in HOME and code != _CAMP:
            raise Refusal(f"A piece stands in the camp {NAMES[point]}, which starts empty (J11).")
        if point in HOME and code not in _KINDS:
            raise Refusal(f"{NAMES[point]} needs a piece, and its code {code} is none.")
    setup = tuple(_KINDS[codes[point]] for point in HOME)
    for kind in KINDS:
        if (found := setup.count(kind)) != (due := ARMY[kind].number):
            raise Refusal(f"It has {found} of the {ARMY[kind].name}, and an army has {due} (J9).")
    if fault := next(filter(None, map(breach, setup, HOME)), ""):
        raise Refusal(fault)
    return setup
