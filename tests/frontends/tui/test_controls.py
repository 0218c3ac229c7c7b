"""Keys, clicks and the order of things, without a terminal."""

import random
from types import SimpleNamespace

import pytest

from instantwar.core.board import ZOOMS
from instantwar.core.hexes import all_hexes
from instantwar.frontends.tui.keys import BINDINGS
from instantwar.frontends.tui.layout import arrange
from instantwar.frontends.tui.paint import draw
from tests.frontends.tui.battles import SKIRMISH, battle
from tests.frontends.tui.rig import Rig
from tests.helpers import ROOT, SHIPPED

KEYS = "up down left right enter tab shift+tab backspace escape pageup pagedown home end"
KEYS += " f1 f2 f3 f4 f5 ctrl+p ctrl+n ctrl+w delete"
GAMES = [name for name in SHIPPED if not name.startswith("sc")]


@pytest.fixture
def rig(tmp_path):
    return Rig(SKIRMISH, tmp_path, dice="1,1,1")


def test_t23_the_map_follows_an_order_as_it_is_typed(rig):
    rig.say("move t1 0403")
    rig.type("attack t1")
    assert "!i1!" in rig.text
    rig.type(" i1")
    assert "[i1]" in rig.text
    assert "Kill" in rig.text
    rig.hit("escape")
    assert ">T1<" not in rig.text


@pytest.mark.parametrize("way", ["backspace", "escape", "right click", "the unit again"])
def test_t23_ways_to_cancel_a_selection(rig, way):
    rig.tap("T1]")
    assert "\\_+/" in rig.text
    if way == "right click":
        rig.tap((0, 0), button=3)
    elif way == "the unit again":
        rig.tap("T1]")
    else:
        rig.hit(way)
    assert "\\_+/" not in rig.text
    assert rig.orders == []


def test_the_mouse_shows_the_odds_before_it_attacks(rig):
    rig.say("move t1 0403")
    rig.hit("enter")
    assert "Kill" not in rig.text
    assert rig.controls.hover(*rig.find("i1!"))
    assert "Kill" in rig.text


def test_history_and_editing(rig):
    rig.say("look 0101", "look 0202")
    rig.hit("ctrl+p", "up", "left", "left", "backspace")
    rig.type("3")
    assert rig.lines[-1].startswith(" > look 0301")
    rig.hit("ctrl+n", "ctrl+n")
    assert rig.view.editor.text == ""


def test_tab_completes_what_is_shared_and_then_offers_each(rig):
    rig.type("att")
    rig.hit("tab")
    assert rig.view.editor.text == "attack "
    rig.hit("ctrl+u")
    rig.type("sc")
    rig.hit("tab")
    assert {"scenario", "score"} <= set(rig.lines[-3].split())
    rig.hit("tab")
    first = rig.view.editor.text
    rig.hit("tab")
    assert {first, rig.view.editor.text} == {"scenario", "score"}


def test_a_page_scrolls_and_a_command_works_from_it(rig):
    rig.say("rules")
    top = rig.lines
    rig.hit("pagedown")
    assert rig.lines[2] == top[-3]
    rig.tap("PgUp back")
    assert rig.lines == top
    rig.say("move t1 0303")
    assert "[T1]" in rig.text


def test_the_mouse_alone_sets_up_another_game(rig):
    rig.tap("F5 menu", "scenario", "Tank Battles", "sc2 ")
    x, y = rig.find("< veteran >")
    rig.tap((x + 10, y))
    assert "< general >" in rig.text
    rig.tap("Start")
    assert rig.lines[0].startswith(" sc2")
    assert "general" in rig.sitting.game.info.players.values()


def test_a_question_can_be_answered_by_mouse(rig):
    rig.hit("ctrl+c")
    rig.tap("[ no ]")
    assert not rig.flow.over
    rig.hit("ctrl+c")
    rig.tap("[ yes ]")
    assert rig.flow.over


def test_the_computer_s_orders_are_shown_in_turn_and_a_letter_skips_them(tmp_path):
    rig = Rig("sc1", tmp_path, pace="slow", ai="random")
    rig.type("next\r", wait=False)
    while not rig.flow.frame:
        rig.flow.advance()
    assert "Liberation to move" in rig.lines[0] or "Turn 2" in rig.lines[0]
    assert "any key skips" in rig.lines[-1]
    rig.type("h", wait=False)
    assert rig.flow.frame is None
    rig.settle()
    assert rig.lines[-1].startswith(" > h ")


def test_a_choice_in_the_computer_s_turn_is_not_answered_by_lines_typed_before_it(tmp_path):
    rig = Rig("world", tmp_path, ai="recruit")
    rig.type("next\r" * 100)
    entries = rig.sitting.game.timeline.entries
    assert rig.sitting.console.interruption is not None
    assert not [entry for entry in entries if entry.human and entry.seat != entry.clock.owner]
    given, held = len(rig.orders), len(rig.flow.waiting)
    assert given + held == 100
    assert f"Held until you have chosen: {held} lines" in rig.text
    rig.type("log\r")  # typed in sight of the choice, so it passes the others
    assert rig.view.page
    assert len(rig.flow.waiting) == held
    rig.hit("ctrl+u")
    assert "Held" not in rig.text


def test_a_game_s_menu_can_be_put_aside_to_look_at_the_map(tmp_path):
    rig = Rig("hq", tmp_path)
    rig.say("auto")
    cursor = rig.flow.cursor
    rig.hit("backspace", "right")
    assert rig.view.menu is None
    assert rig.flow.cursor != cursor
    rig.hit("f5", "down", "enter")
    assert rig.orders[-1] == "assault"


@pytest.mark.parametrize("zoom", ZOOMS)
def test_a_click_on_any_hex_at_any_scroll_lands_on_it(tmp_path, zoom):
    wide = battle("commons infantry 0101", "liberation infantry 2410", size=(24, 10))
    rig = Rig(wide, tmp_path)
    rig.say(f"zoom {zoom}")
    for cell in all_hexes(24, 10):
        rig.view.look_at(cell)
        rig.settle()
        box = rig.view.viewport.box(cell)
        rig.flow.cursor = "2410"
        rig.controls.click(box.x + box.width // 2, box.y + 1, 1)
        assert rig.flow.cursor == cell
        rig.controls.press("backspace")


@pytest.mark.parametrize("name", ["hq", "tyke", "junqi", "world"])
def test_the_arrows_reach_every_cell_of_every_board(tmp_path, name):
    rig = Rig(name, tmp_path)
    for _ in ZOOMS:
        picture, cells = rig.view.viewport.picture, set(rig.view.screen.board.cells)
        arrows = ((1, 0), (-1, 0), (0, 1), (0, -1))
        steps = {cell: {picture.step(cell, *arrow) for arrow in arrows} for cell in cells}
        for start in cells:
            reached, edge = set(), {start}
            while edge:
                reached |= edge
                edge = set().union(*(steps[cell] for cell in edge)) - reached
            assert cells - reached == set(), rig.view.screen.zoom
        rig.say("zoom")


@pytest.mark.parametrize("name", GAMES)
def test_no_run_of_keys_clicks_and_sizes_does_harm(tmp_path, name):
    rng, rig = random.Random(name), Rig(name, tmp_path, ai="random")
    for _ in range(120):
        width, height = rig.view.size
        roll = rng.random()
        if roll < 0.6:
            rig.hit(rng.choice(KEYS.split()))
        elif roll < 0.85:
            rig.tap((rng.randrange(width), rng.randrange(height)))
        elif roll < 0.92:
            rig.say(rng.choice(["next", "card", "score", "set", "rewind", "log", "\u53f8 [/x]"]))
        else:
            rig.view.resize(*rng.choice([(1, 1), (72, 18), (80, 23), (90, 30), (160, 48)]))
        assert len(rig.lines) == rig.view.size[1]
        if rig.flow.over:
            break


def test_backspace_goes_back_through_menus_and_a_typed_line_closes_them(rig):
    rig.tap("F5 menu", "  set")
    assert rig.view.menu.menu.title == "Preferences"
    rig.hit("down", "right", "right", "backspace")
    assert rig.view.menu.line == "set"
    rig.hit("enter")
    rig.say("card")
    rig.hit("backspace")
    assert not rig.flow.stack


def test_only_a_deliberate_enter_lifts_the_curtain_and_each_seat_has_its_own_history(tmp_path):
    rig = Rig("junqi", tmp_path, side="all")
    rig.say("look b5")
    rig.type("next\r\r")
    rig.tap((3, 3), (3, 3), "Pass the")
    rig.hit("f3", "ctrl+p")
    assert rig.view.screen.curtain
    assert rig.view.editor.text == ""
    rig.hit("enter", "ctrl+p")
    assert not rig.view.screen.curtain
    assert rig.view.editor.text == ""
    rig.say("next")
    rig.hit("enter", "ctrl+p", "ctrl+p")
    assert rig.view.editor.text == "look b5"


def test_the_lines_that_wait_are_bounded(tmp_path):
    rig = Rig(SKIRMISH, tmp_path)
    rig.flow.thought = SimpleNamespace(done=False)  # the computer never finishes
    rig.type("next\r" * 1100, wait=False)
    assert len(rig.flow.waiting) == 1000
    assert "the rest were dropped" in rig.flow.log[-1].text


def test_the_wheel_scrolls_sideways_over_the_ruler(tmp_path):
    rig = Rig(battle("commons tank 0101", "liberation tank 3020", size=(30, 20)), tmp_path)
    rig.controls.wheel(1, 0, 1)
    assert rig.view.viewport.side("0101") == "left"


def test_chinese_pieces_become_letters_where_the_locale_cannot_write_them(tmp_path):
    rig = Rig("junqi", tmp_path)
    rig.sitting.console.use_encoding("latin-1")
    rig.say("set pieces chinese")
    assert "latin-1, cannot write" in rig.text
    assert "FL" in rig.text
    rig.sitting.console.use_encoding("gbk")
    rig.say("board")
    assert "\u519b\u65d7" in rig.text


def test_drawing_changes_nothing(rig):
    rig.say("rules")
    layout = arrange(rig.view)
    rig.view.look_at("1208")
    parts = (rig.view, rig.flow, rig.view.page, rig.view.viewport)
    _ = rig.view.screen
    before = [repr(vars(part)) for part in parts]
    draw(rig.view, layout)
    assert [repr(vars(part)) for part in parts] == before


def test_the_manual_lists_every_key():
    names = {"pageup": "PgUp", "pagedown": "PgDn", "escape": "Esc"}
    page = (ROOT / "docs/screen.md").read_text()
    for binding in BINDINGS:
        keys = ", ".join(names.get(key, key.title()) for key in binding.keys.split())
        assert f"| {keys} | {binding.help} |" in page
