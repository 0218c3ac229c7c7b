"""The position that the screen was designed on."""

from instantwar.core.board import Cell, HexBoard
from instantwar.core.hexes import hex_id
from instantwar.core.scene import Counter, Scene
from instantwar.core.tones import Tone

LEGEND = {
    ".": "field",
    "f": "forest",
    "s": "swamp",
    "~": "river",
    "=": "road",
    ":": "dirt_road",
    "#": "town",
    "b": "bridge",
}
TERRAIN = """
ff.......~....:.ffff
fff......~....:..fff
ff........~..::...f.
..........~..##.....
=#.....=.=b===#=...=
.:=====.=.~.....===.
.:..f...s~......ff..
.:.fff.ss~s....ffff.
..:ff..s~ss.....ff.:
..::....~s........:.
"""
ALTITUDE = """
11111111111111111221
11111111111111111111
11122211111111111111
11223211111111111111
11122111111111111111
11111111111111111111
11111111111111111111
11111111111112211111
11111111111123321111
11111111111123221111
"""
REACH = """0406 0506 0605 0606 0607 0704 0705 0707 0803 0804 0805 0806 0807 0903 0904 0905 0906
1003 1004 1006 1105 1107 1206 1207"""


def hex_board(terrain, altitude=None):
    rows = terrain.split()
    levels = altitude.split() if altitude else ["1" * len(row) for row in rows]
    cells = {
        hex_id(x + 1, y + 1): Cell(hex_id(x + 1, y + 1), LEGEND[char], int(levels[y][x]))
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
    }
    return HexBoard(len(rows[0]), len(rows), cells)


def counter(label, cell, mark=""):
    symbol, factors = {
        "t": ("(ooo)", "8-6-3"),
        "a": ("o-=-o", "5-4-6"),
        "m": ("o~~~o", "4-3-5"),
        "i": ("|>X<|", "2-3-2"),
    }[label[0].lower()]
    tone = ("tan" if label[0].isupper() else "blue") + {"x": "_done", "D": "_ghost"}.get(mark, "")
    return Counter(cell, label, Tone(tone), mark, symbol, factors)


BOARD = hex_board(TERRAIN, ALTITUDE)
SCENE = Scene(
    ("Turn 3/12", "Commons to move"),
    "T1: 24 hexes in reach, 2 targets.",
    counters=(
        counter("T1", "1005"),
        counter("T2", "0504"),
        counter("A1", "0706", "f"),
        counter("I1", "0508", "D"),
        counter("I2", "0306", "x"),
        counter("M1", "0909"),
        counter("a1", "1204"),
        counter("i1", "1405"),
        counter("i2", "1205", "D"),
        counter("t1", "1706"),
        counter("t2", "1409"),
    ),
    lights=dict.fromkeys(REACH.split(), Tone.REACH)
    | {"1005": Tone.SELECTED, "1204": Tone.TARGET, "1205": Tone.TARGET},
    badges={"1204": "2:1", "1205": "2:1"},
)
CURSOR = "1205"
