import pytest

from instantwar.core.board import STANDARD, Drawing, DrawnBoard, Slot
from instantwar.core.scene import Scene, Stamp
from instantwar.core.text import Page, Prose, line
from instantwar.core.tones import Tone
from instantwar.render.drawn import DrawnMap
from instantwar.render.glyphs import text_of
from instantwar.render.plain import board_text
from instantwar.render.viewport import Viewport, picture_of
from tests.render.sample import BOARD

ROW = " aa   bb   cc   dd  "


def strip(wraps=False):
    """Four cells of five columns in a row, the third of them at sea."""
    owners = tuple("abcd"[x // 5] for x in range(20))
    tones = tuple(
        Tone.INK if char != " " else Tone.SEA if owner == "c" else Tone.FIELD
        for char, owner in zip(ROW, owners, strict=True)
    )
    slots = {name: Slot(5 * number + 1, 0, 2) for number, name in enumerate("abcd")}
    return Drawing((ROW,), (tones,), (owners,), slots, wraps=wraps)


def shown(cursor=None, wraps=False, **scene):
    picture = DrawnMap(strip(wraps))
    picture.show(Scene((), "", **scene), cursor)
    return picture


def test_lights_and_the_cursor_have_marks():
    lights = {"a": Tone.SELECTED, "b": Tone.TARGET, "c": Tone.REACH, "d": Tone.TARGET}
    assert text_of(shown("d", lights=lights).row(0)) == ">aa< !bb!  cc+ [dd]"


def test_a_mark_does_not_hide_a_stamp():
    picture = shown(lights={"b": Tone.DANGER}, stamps=(Stamp(6, 0, line("T1x", Tone.TAN)),))
    assert text_of(picture.row(0)) == " aa  *T1x  cc   dd"


def test_ink_lies_on_the_light_or_else_the_ground_of_its_cell():
    row = shown(grounds={"a": Tone.RED_LAND, "b": Tone.RED_LAND}, lights={"b": Tone.REACH}).row(0)
    grounds = [row[x][1].ground for x in (1, 6, 11, 16)]
    assert grounds == [Tone.RED_LAND, Tone.REACH, Tone.SEA, Tone.FIELD]


def test_a_wide_stamp_takes_two_columns_and_is_never_shown_by_half():
    picture = shown(stamps=(Stamp(6, 0, line("\u53f8\u4ee4", Tone.RED)),))
    assert text_of(picture.row(0)) == " aa   \u53f8\u4ee4 cc   dd"
    viewport = Viewport(picture)
    viewport.resize(7, 1)
    assert text_of(viewport.rows()[0]) == " aa"
    viewport.scroll(7, 0)
    assert text_of(viewport.rows()[0]) == " \u4ee4 cc"


def test_a_world_goes_round_for_the_eye_the_mouse_and_the_arrows():
    viewport = Viewport(shown(wraps=True))
    viewport.resize(10, 1)
    viewport.scroll(-5, 0)
    assert text_of(viewport.rows()[0]) == " dd   aa"
    assert [viewport.cell_at(x, 0) for x in (1, 6)] == ["d", "a"]
    assert viewport.picture.step("d", 1, 0) == "a"
    assert shown().step("d", 1, 0) == "d"


def test_line_mode_prints_the_sheet_and_the_panel_after_the_board():
    scene = Scene((), "", sheet=Page("Battle", (Prose("Two hits."),)), panel=((), line("Cash 24")))
    lines = board_text(DrawnBoard({}, {STANDARD: strip()}), STANDARD, scene)
    assert lines == [ROW.rstrip(), "", "Battle", "", "Two hits.", "", "Cash 24"]


@pytest.mark.parametrize("zoom", ["standard", "large", "overview"])
@pytest.mark.parametrize("size", [(63, 19), (40, 8), (150, 50)])
def test_every_hex_can_be_brought_into_view_and_clicked(zoom, size):
    viewport = Viewport(picture_of(BOARD, zoom))
    viewport.resize(*size)
    for cell in [*BOARD.cells, *sorted(BOARD.cells, reverse=True)]:
        viewport.follow([cell])
        box = viewport.box(cell)
        assert viewport.area.holds(box.x, box.y)
        assert viewport.area.holds(box.right - 1, box.bottom - 1)
        assert viewport.cell_at(box.x + box.width // 2, box.y) == cell
        assert not viewport.side(cell)


def test_the_map_scrolls_only_near_its_edge_and_then_by_several_hexes():
    viewport = Viewport(picture_of(BOARD, "large"))
    viewport.resize(63, 19)
    places = []
    for column in range(1, 21):
        viewport.follow([f"{column:02}01"])
        places.append(viewport.box("0101").x)
    assert places[:7] == [0] * 7
    assert 2 < len(set(places)) <= 5
