"""The army (J9, J10), and the labels that stand for its pieces."""

from typing import Final, NamedTuple

RED, BLUE = 0, 1
NOBODY = 2  # the colour of an empty point or a face-down piece
COLOURS = ("red", "blue")
COLOUR_NAMES = ("Red", "Blue")

# A kind is a number, and a soldier's is its rank.
FLAG, ENGINEER, LIEUTENANT, CAPTAIN, MAJOR, COLONEL = range(6)
BRIGADIER, MAJOR_GENERAL, GENERAL, MARSHAL, BOMB, MINE = range(6, 12)
UNKNOWN = 12
KINDS = range(UNKNOWN)
SOLDIERS = range(ENGINEER, MARSHAL + 1)
MOVERS = range(ENGINEER, BOMB + 1)
BY_RANK = (*reversed(SOLDIERS), BOMB, MINE, FLAG)


class Kind(NamedTuple):
    label: str
    name: str
    chinese: str
    pinyin: str
    number: int  # in each army


ARMY = (
    Kind("fl", "Flag", "军旗", "junqi", 1),
    Kind("en", "Engineer", "工兵", "gongbing", 3),
    Kind("lt", "Lieutenant", "排长", "paizhang", 3),
    Kind("cp", "Captain", "连长", "lianzhang", 3),
    Kind("mj", "Major", "营长", "yingzhang", 2),
    Kind("co", "Colonel", "团长", "tuanzhang", 2),
    Kind("bg", "Brigadier", "旅长", "luzhang", 2),
    Kind("mg", "Major General", "师长", "shizhang", 2),
    Kind("gn", "General", "军长", "junzhang", 1),
    Kind("fm", "Field Marshal", "司令", "siling", 1),
    Kind("bm", "Bomb", "炸弹", "zhadan", 2),
    Kind("mi", "Mine", "地雷", "dilei", 3),
)
ROSTER = tuple(kind for kind in KINDS for _ in range(ARMY[kind].number))

NO_PIECE: Final = ".."
FACE_DOWN: Final = "??"
# By colour and kind: upper case is Red. In a view, XX and xx are pieces of a hidden kind.
LABELS = (
    (*(kind.label.upper() for kind in ARMY), "XX"),
    (*(kind.label for kind in ARMY), "xx"),
)
COLOUR = {label: colour for colour in (RED, BLUE) for label in LABELS[colour]}
COLOUR |= {NO_PIECE: NOBODY, FACE_DOWN: NOBODY}
KIND = {label: kind for labels in LABELS for kind, label in enumerate(labels)}
KIND |= {NO_PIECE: UNKNOWN, FACE_DOWN: UNKNOWN}
BOTH_ARMIES = tuple(labels[kind] for labels in LABELS for kind in ROSTER)


def a(kind: int) -> str:
    """A kind's name with its article: "an Engineer", "the General"."""
    article = "the" if ARMY[kind].number == 1 else "an" if kind == ENGINEER else "a"
    return f"{article} {ARMY[kind].name}"


def title(label: str) -> str:
    """What a piece is called: "Red Colonel", "Blue piece"."""
    if COLOUR[label] == NOBODY:
        return "face-down piece"
    name = "piece" if KIND[label] == UNKNOWN else ARMY[KIND[label]].name
    return f"{COLOUR_NAMES[COLOUR[label]]} {name}"
