"""What is on the screen, and that nothing a player needs is cut off."""

import re

import pytest

from instantwar.core.text import plain
from tests.frontends.tui.battles import SKIRMISH, battle
from tests.frontends.tui.rig import Rig
from tests.helpers import SHIPPED


def prose(lines):
    return " ".join(" ".join(lines).replace("|", " ").split())


@pytest.mark.parametrize("size", [(80, 24), (80, 23)])
@pytest.mark.parametrize("name", SHIPPED)
def test_every_game_says_whose_turn_it_is_and_what_to_do(tmp_path, name, size):
    rig = Rig(name, tmp_path, size, ai="random")
    screen = rig.view.screen
    assert all(part in rig.lines[0] for part in (*screen.scene.headline, screen.scene.corner))
    assert rig.lines[-2].strip() == screen.scene.prompt
    assert screen.lesson in prose(line[: rig.view.viewport.size[0]] for line in rig.lines)
    assert rig.text.isascii()


def test_the_parts_of_the_screen_lie_where_they_were_designed_to(tmp_path):
    rig = Rig(battle("commons tank 0101", "liberation tank 2014", size=(20, 14)), tmp_path)
    lines = rig.lines
    assert lines[1][:63].split() == [f"{column:02}" for column in range(1, 21)]
    assert [line[:2] for line in lines[2:20:2]] == [f"{row:02}" for row in range(1, 10)]
    assert lines[1][64:] == plain(rig.view.screen.scene.panel[0])
    assert lines[19][64:] == "below: t1"
    rig.tap("below:")
    assert "[t1]" in rig.text
    assert rig.lines[19][64:] == "above: T1"


def test_the_whole_of_a_map_of_20_by_14_shows_at_80_by_35(tmp_path):
    corners = battle("commons tank 0101", "liberation tank 2014", size=(20, 14))
    lines = Rig(corners, tmp_path, (80, 35)).lines
    assert "[T1]" in lines[2]
    assert "/t1\\" in lines[29]
    assert lines[30][:63].endswith("\\__/")


def test_t24_the_enemy_s_attacks_head_the_map_until_the_player_acts(tmp_path):
    far = battle("commons tank 1808", "liberation tank 1908", size=(20, 9))
    rig = Rig(far, tmp_path, dice="6")
    rig.say("hold t1", "next")
    (note,) = rig.view.screen.notes
    assert note.text in rig.lines[2] or note.brief in rig.lines[2][:20]
    rig.hit("left", "f3")
    assert note.text in rig.lines[2] or note.brief in rig.lines[2][:20]
    rig.say("move t1 1708")
    assert "t1" not in rig.lines[2][:63]


def test_t24_they_head_the_panel_where_they_would_hide_the_fighting(tmp_path):
    near = battle("commons tank 0101", "liberation tank 0301", size=(20, 9))
    rig = Rig(near, tmp_path, dice="6")
    rig.say("hold t1", "next")
    assert rig.lines[1][64:] == rig.view.screen.notes[0].brief
    assert "T1" in rig.lines[2][:8]


def test_a_long_answer_is_wrapped_and_whole(tmp_path):
    rig = Rig(SKIRMISH, tmp_path, (80, 23))
    (tmp_path / "bad.toml").write_text('game = "tank"\ncolour = 1\nsize = 2\n')
    rig.say(f'scenario "{tmp_path / "bad.toml"}"')
    answer = list(rig.flow.log)[-rig.flow.recent :]
    assert len("".join(message.text for message in answer)) > 160
    assert all("".join(message.text.split()) in "".join(rig.text.split()) for message in answer)


def test_the_curtain_hides_the_board_and_the_log(tmp_path):
    rig = Rig("junqi", tmp_path, side="all")
    rig.say("next")
    assert "Pass the keyboard" in rig.text
    rig.say("save lunch")
    assert "lunch" in rig.text
    assert "FL" not in rig.text
    assert "==" not in rig.text
    rig.tap("Enter when ready")
    assert "FL" in rig.text


def test_the_world_opens_on_the_capital_of_the_power_to_act(tmp_path):
    assert "[RUS]" in Rig("world", tmp_path).text


def test_next_is_offered_only_where_it_is_an_order(tmp_path):
    assert "F6 next when done" in Rig("sc1", tmp_path).lines[-1]
    assert "next" not in Rig("junqi-flip", tmp_path).lines[-1]


def test_a_drawn_board_says_which_ways_it_goes_on(tmp_path):
    rig = Rig("world", tmp_path)
    rig.say("zoom standard")
    rig.hit("backspace")
    x, y = rig.find("more:")
    assert rig.lines[y].endswith("< > v")
    rig.tap((len(rig.lines[y]) - 1, y))
    assert rig.lines[y][x:] == "more: ^ < > v"


@pytest.mark.parametrize(("name", "columns"), [("hq", 48), ("junqi", 60), ("tyke", 15)])
def test_t24_the_enemy_s_attacks_hide_no_coordinates(tmp_path, name, columns):
    def coordinates():
        return [line[:columns].strip() for line in rig.lines[1 : 3 if name == "tyke" else 2]]

    rig = Rig(name, tmp_path, seed=1, ai="recruit")
    before = coordinates()
    for _ in range(12):
        rig.say("auto")
        if rig.view.screen.notes:
            break
    assert rig.view.screen.notes[0].brief in rig.text
    assert coordinates() == before


@pytest.mark.parametrize("name", ["sc1", "tutorial", "hq", "world", "world-tutorial"])
def test_t22_the_splash_leaves_no_half_of_a_panel_or_a_lesson(tmp_path, name):
    rig = Rig(name, tmp_path, splash=True)
    under = rig.lines
    rig.hit("enter")
    side = rig.view.viewport.size[0]
    panel, clear = ([line[side:].strip() for line in rows[1:19]] for rows in (under, rig.lines))
    framed = [line.strip() for line in under[1:19] if line.strip()]
    alone = all(line[0] in "+|" and line[-1] == line[0] for line in framed)
    assert alone or panel == clear
    assert alone == (name in ("hq", "world", "world-tutorial"))


def test_the_arrows_of_the_purchase_table_stand_in_columns_and_stay_under_the_mouse(tmp_path):
    rig = Rig("world-tutorial", tmp_path)
    rows = [line for line in rig.lines[1:20] if re.search(r"< +\d+ +>", line)]
    assert len(rows) == 11
    assert len({(row.rindex("<"), row.rindex(">")) for row in rows}) == 1
    arrow = (rows[0].rindex(">"), rig.find("Armour")[1])
    rig.tap(arrow, arrow, arrow)
    assert "15 IPC left" in rig.text


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_a_battle_s_choices_lie_under_its_board(tmp_path, size):
    rig = Rig("world", tmp_path, size, dice="6,6,6,1,6,6,6,6")
    rig.say("next", "move kar fin 2 inf, 1 arm", "next", "fight fin")
    x, y = rig.find("> Lose 1")
    assert x == 0
    assert y > rig.find("need 1")[1]


@pytest.mark.parametrize("name", ["tutorial", "hq-tutorial", "tyke-tutorial", "junqi-tutorial"])
def test_a_lessons_order_is_on_one_row_at_any_width(tmp_path, name):
    rig = Rig(name, tmp_path)
    for _ in range(4):
        order = rig.view.screen.lesson.rpartition(": ")[2]
        for width in range(80, 100, 2):
            rig.view.resize(width, 24)
            assert any(order in line for line in rig.lines if line.startswith(" | "))
        rig.say(order)


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_the_map_stays_still_as_lessons_grow_and_shrink(tmp_path, size):
    rig = Rig("hq-tutorial", tmp_path, size)
    rulers = set()
    for order in ("march", "move f2 f5", "move i2 i5", "move c1 c4", "next"):
        rulers.add(next(y for y, line in enumerate(rig.lines) if re.search("a +b +c", line)))
        rig.say(order)
    assert len(rulers) == 1


def test_enter_changes_a_setting_of_a_form(tmp_path):
    rig = Rig("sc1", tmp_path, ai="recruit")
    rig.say("setup sc2")
    rig.hit("down")
    assert "commons" in rig.view.menu.line
    rig.hit("enter")
    assert "liberation" in rig.view.menu.line
