import re

import pytest
from msgspec.structs import replace

from instantwar.core.board import LARGE, OVERVIEW, STANDARD, ZOOMS
from instantwar.core.scene import Scene
from instantwar.core.tones import Tone
from instantwar.render.glyphs import text_of
from instantwar.render.plain import board_text
from instantwar.render.viewport import Viewport, picture_of
from tests.render.sample import BOARD, CURSOR, SCENE, counter, hex_board

BARE = Scene((), "")

# Drawn for the design of the screen. The links of roads and rivers are the renderer's.
STANDARD_PICTURE = r"""
   01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16 17 18 19 20
01/&&\__/  \__/  \__/  \__/  \__/  \__/  \__/::\__/&&\__/&&\__
  \__/&&\__/  \__/  \__/  \__/~~\__/  \__/  \::/  \__/&&\n_/&&\
02/&&\__/&&\__/  \__/  \__/  \~~/  \__/  \__/::\__/  \n_/&&\__/
  \__/&&\__/  \__/  \__/  \__/~~~__/  \__/  \::/  \__/&&\__/&&\
03/&&\__/  \__/  \__/  \__/  \__~~~\__/  \__:::\__/  \__/&&\__/
  \__/&&\__/  \n_/  \__/  \_+/  \~~/  \__/:::__/  \__/  \__/  \
04/  \__/  \n_/T2\n_/  \_+/  \_+/~~\__/  \::/##\__/  \__/  \__/
  =__/  \n_/  \^_/  \_+/  \_+/  \~~!a1!__/##\__/  \__/  \__/  \
05====__/  \n_/  \n_/  \_+/  \_+=][=__====__=##=__/  \__/  \__=
  \__=##=__/  \n_/  \_+====_+>T1<~+[i2]__=i1=__====__/  \__====
06/  \::=I2=n_====_+=A1=_+====__/~~\_D/  \__/  \__=t1=__====__/
  \__/::\_x====_+====_f/  \_+/  \__/  \__/  \__/  \__====__/  \
07/  \::/  \_+/&&\_+/  \_+/",\_+/  \_+/  \__/  \__/&&\__/  \__/
  \__/::\__/  \__/  \_+/  \__/~~\_+/  \__/  \__/  \__/&&\__/  \
08/  \::/  \__/I1\_+/  \_+/",\~~/",\_+/  \__/  \__/&&\__/&&\__/
  \__/:::__/&&\_D/&&\__/",\__~~~\__/  \__/  \n_/&&\__/&&\__/  \
09/  \__:::\__/&&\__/  \__/M1~__/",\__/  \n_/  \__/&&\__/  \__:
  \__/  \::/&&\__/  \__/",\~~/",\__/  \n_/t2\^_/  \__/&&\__::::
"""
LARGE_DETAIL = r"""
       /0804+\       /1004+\~ ~~ ~~/a1   \       /1404:\ ## ## /
\_____/       \_____/       \____~/!o-=-o!\_____/ ## #: \_____/
/0705+\       /0905+\       /1105+\!5-4-6!/1305 \ ## #: /1505 \
       \_____/       \_____/~~ ~ ~~\_2:1_/       \_____/ ## ## \
       /0805+\       /T1   \]=====[/i2  D\ ===== /i1   \ ===== /
\_____/       \_____/>(ooo)<==___==[|>X<|]==___===|>X<|===___===
/A1  f\ ===== /0906+\>8-6-3</1106~\[2-3-2]/1306 \ 2-3-2 /1506 \
 o-=-o===___====   ====____/ ~~ ~~ \_2:1_/       \_____/       \
"""
OVERVIEW_DETAIL = """
04 .  .  . n. nT2^. n.  .  .  .  ~~ a1 .  ## ## .  .  .  .  .
05 ===##=.  . n. n.  . ====. =T1=][=i2D===i1=##====.  .  . ====
06 .  ::=I2x=========A1f. ====.  ~~ .  .  .  .  . =t1=======.
"""


def lines_of(picture):
    return picture.strip("\n").split("\n")


def drawn(zoom, scene=SCENE, cursor=CURSOR, board=BOARD):
    picture = picture_of(board, zoom)
    picture.show(scene, cursor)
    return [text_of(row) for row in Viewport(picture).rows(cursor)]


def test_the_standard_zoom_reads_without_any_style():
    assert drawn(STANDARD)[:19] == lines_of(STANDARD_PICTURE)


def test_the_large_zoom_has_numbers_factors_roads_and_odds():
    assert [line[43:107].rstrip() for line in drawn(LARGE)[15:23]] == lines_of(LARGE_DETAIL)


def test_the_overview_has_one_line_to_a_row():
    assert drawn(OVERVIEW, replace(SCENE, lights={}), None)[4:7] == lines_of(OVERVIEW_DETAIL)


@pytest.mark.parametrize(
    ("zoom", "size"), [(STANDARD, (63, 30)), (LARGE, (142, 59)), (OVERVIEW, (63, 15))]
)
def test_a_map_of_20_by_14_has_its_designed_size(zoom, size):
    assert Viewport(picture_of(hex_board(("." * 20 + " ") * 14), zoom)).whole == size


@pytest.mark.parametrize(("zoom", "characters"), [(STANDARD, 6), (LARGE, 28), (OVERVIEW, 3)])
def test_every_hex_owns_the_same_number_of_characters(zoom, characters):
    picture = picture_of(BOARD, zoom)
    owners = [picture.cell_at(x, y) for x in range(picture.width) for y in range(picture.height)]
    assert {owners.count(cell) for cell in BOARD.cells} == {characters}


@pytest.mark.parametrize("zoom", ZOOMS)
@pytest.mark.parametrize(
    "light", [Tone.REACH, Tone.DANGER, Tone.TRAIL, Tone.LESSON, Tone.TARGET, Tone.SELECTED]
)
@pytest.mark.parametrize("cell", ["0101", "0504", "1105", "1501", "2010"])
def test_every_light_has_a_mark(zoom, light, cell):
    for counters in ((), (counter("T1", cell),)):
        dark = replace(BARE, counters=counters)
        assert drawn(zoom, replace(dark, lights={cell: light}), None) != drawn(zoom, dark, None)


@pytest.mark.parametrize("zoom", ZOOMS)
def test_a_picture_redrawn_in_part_is_the_same_as_one_drawn_afresh(zoom):
    moved = replace(SCENE, counters=SCENE.counters[3:], lights={"0101": Tone.DANGER}, badges={})
    picture = picture_of(BOARD, zoom)
    for scene, cursor in ((SCENE, CURSOR), (SCENE, "2010"), (moved, "0101"), (BARE, None)):
        fresh = picture_of(BOARD, zoom)
        for each in (picture, fresh):
            each.show(scene, cursor)
        assert Viewport(picture).rows() == Viewport(fresh).rows()


def test_a_cursor_step_redraws_only_its_own_rows():
    picture = picture_of(BOARD, STANDARD)
    picture.show(SCENE, "0101")
    before = [picture.row(y) for y in range(picture.height)]
    picture.show(SCENE, "0102")
    assert [y for y, row in enumerate(before) if picture.row(y) is not row] == [0, 1, 2, 3]


def test_long_factors_are_whole_under_the_cursor():
    heavy = replace(BARE, counters=(replace(counter("T1", "0202"), factors="12-10-3"),))
    assert "[12-10-3]" in "\n".join(drawn(LARGE, heavy, "0202"))


def patches(rows, tones):
    """The number of separate patches in some tones. A corner is no join."""
    left = {(x, y) for y, row in enumerate(rows) for x, g in enumerate(row) if g[1].ink in tones}
    count = 0
    while left:
        count, edge = count + 1, {left.pop()}
        while edge:
            steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
            edge = left & {(x + dx, y + dy) for x, y in edge for dx, dy in steps}
            left -= edge
    return count


@pytest.mark.parametrize("zoom", ZOOMS)
@pytest.mark.parametrize(
    ("mark", "tone"), [("=", Tone.ROAD), (":", Tone.DIRT_ROAD), ("~", Tone.RIVER)]
)
def test_a_road_or_a_river_that_turns_every_way_is_one_line(zoom, mark, tone):
    rows = "xx....... .x....xxx .xx..xx.x ..xxxx..x ........x"
    picture = picture_of(hex_board(rows.replace("x", mark)), zoom)
    picture.show(BARE)
    drawn = Viewport(picture).rows()
    if tone is Tone.RIVER:  # its ground is the line
        drawn = [[(c, paint._replace(ink=paint.ground)) for c, paint in row] for row in drawn]
    assert patches(drawn, {tone}) == 1, "\n".join(map(text_of, drawn))


def test_no_road_covers_a_number_and_no_edge_cuts_one():
    assert set(re.findall(r"\d+", "\n".join(drawn(LARGE, BARE, None)))) == set(BOARD.cells)
    for width in range(40, 47):
        viewport = Viewport(picture_of(BOARD, LARGE))
        viewport.resize(width, 20)
        viewport.scroll(width, 0)
        assert set(re.findall(r"\d+", "\n".join(map(text_of, viewport.rows())))) < set(BOARD.cells)


def test_line_mode_prints_the_whole_map_in_ascii():
    lines = board_text(hex_board(("f" * 99 + " ") * 99), STANDARD, BARE)
    assert "".join(lines).count("&&") == 99 * 99
    assert all(line.isascii() for line in lines)
