import signal
from random import Random

import pytest

from instantwar.core.board import ZOOMS
from instantwar.editor.console import Editor
from instantwar.engine.launch import Launch
from instantwar.frontends.tui.controls import Controls
from instantwar.frontends.tui.flow import Flow
from instantwar.frontends.tui.layout import arrange
from instantwar.frontends.tui.paint import draw
from instantwar.frontends.tui.view import View
from instantwar.render.viewport import picture_of
from instantwar.system.paths import Paths
from tests.editor.editing import Editing
from tests.frontends.tui.player import Player
from tests.helpers import Sitting, run


def spot(player, cell):
    """Where a hex is, by the rulers."""
    column = player.lines[1].index(cell[:2])
    row = next(y for y, line in enumerate(player.lines[2:], 2) if line.lstrip()[:2] == cell[2:])
    return column, row + (int(cell[:2]) % 2 == 0)


def drag(player, *cells):
    first, *others = (f"{x + 1};{y + 1}" for x, y in (spot(player, cell) for cell in cells))
    moves = "".join(f"\x1b[<32;{place}M" for place in others)
    player.send(f"\x1b[<0;{first}M{moves}\x1b[<0;{others[-1]}m")
    player.settle()


def test_a_mission_is_built_with_keys_and_mouse_then_saved_checked_and_played(tmp_path):
    with Player("edit", "bridge.toml", home=tmp_path) as player:
        assert 1002 in player.modes
        player.hit(*["right"] * 6)
        player.send("5 ")  # the river, and the pen down
        player.hit(*["down"] * 8, "backspace")
        player.send("6")
        drag(player, "0105", "0505", "1405")
        player.send("3")
        drag(player, "0202", "0302", "0402")
        player.hit("f4", "tab")
        player.tap("Commons tank")
        player.tap(spot(player, "0605"))
        assert "The Liberation need a unit" in player.text
        player.hit("tab")
        player.tap("Liberation truck")
        player.tap(spot(player, "1205"))
        player.say("objective 0705 The Bridge 3 commons", "turns 8", "balance 3")
        assert "3 battles, veteran v veteran" in player.text
        player.say("try", "move t1 0705")
        assert "T1 moves 0605 to 0705." in player.text
        player.say("edit", "save", "briefing Hold it.")
        player.hangup()
        assert player.wait_exit() in (128 + signal.SIGHUP, -signal.SIGHUP)
    file = tmp_path / "bridge.toml"
    assert "edits are back" in run("edit", file, folder=tmp_path / "saves", lines=["save"]).stdout
    assert f"{file}: ok" in run("check", file, folder=tmp_path).stdout
    terrain = Editing(file, tmp_path).cells("terrain")
    expected = {f"07{row:02}": "river" for row in range(1, 10)}
    expected |= {f"{column:02}05": "road" for column in range(1, 15)} | {"0705": "bridge"}
    assert {cell: name for cell, name in terrain.items() if name != "field"} == expected
    sitting = Sitting(file, tmp_path)
    assert "Hold it." in sitting.do("card")["text"]
    while not sitting.last["over"]:
        sitting.do("auto")
    assert sitting.last["objectives"][0]["name"] == "The Bridge"


def open_screen(folder):
    flow = Flow(Editor(Paths.find(folder), str(folder / "new.toml"), Launch()), lambda: None)
    view = View(flow)
    view.resize(80, 24)
    flow.open()
    return view, Controls(view)


@pytest.mark.parametrize(
    "zoom", [ZOOMS[0], *(pytest.param(zoom, marks=pytest.mark.slow) for zoom in ZOOMS[1:])]
)
def test_a_map_that_is_repainted_in_place_is_as_one_drawn_afresh(tmp_path, zoom):
    (view, controls), rng = open_screen(tmp_path), Random(1)
    controls.paste(f"size 7 9\nzoom {zoom}\n")
    for _ in range(60):
        start, end = (f"0{rng.randint(1, 7)}0{rng.randint(1, 9)}" for _ in "ab")
        verb = rng.choice(["road", "track", "river", "paint town", "paint field", "raise"])
        controls.paste(f"{verb} {start} {end}\n" if rng.random() < 0.9 else "undo\n")
        screen, shown = view.screen, view.viewport.picture
        fresh = picture_of(screen.board, zoom)
        for picture in shown, fresh:
            picture.show(screen.scene)
        assert all(shown.row(y) == fresh.row(y) for y in range(fresh.height))


def test_a_stroke_leaves_a_large_map_where_it_was_and_raises_each_hex_once(tmp_path):
    view, controls = open_screen(tmp_path)
    controls.paste("size 60 40\nlook 4030\n")
    controls.type("+")
    draw(view, arrange(view))
    before, box = view.viewport.cell_at(30, 10), view.viewport.box("4030")
    controls.click(box.x + 1, box.y + 1, 1)
    for rows in 2, 0, 2:
        controls.drag(box.x + 1, box.y + 1 + rows)
    draw(view, arrange(view))
    assert view.viewport.cell_at(30, 10) == before
    assert [view.screen.board.cells[cell].altitude for cell in ("4030", "4031")] == [2, 2]
