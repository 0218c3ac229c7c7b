"""What is on the screen, and that nothing a player needs is cut off."""

import pytest

from instantwar.core.text import plain
from tests.helpers import SHIPPED
from tests.screen.battles import SKIRMISH, battle
from tests.screen.rig import Rig


def prose(lines):
    return " ".join(" ".join(lines).replace("|", " ").split())


@pytest.mark.parametrize("size", [(80, 24), (80, 23)])
@pytest.mark.parametrize("name", SHIPPED)
def test_row_27_every_game_says_whose_turn_it_is_and_what_to_do(tmp_path, name, size):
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
    rig.say("next")
    (note,) = rig.view.screen.notes
    assert note.text in rig.lines[2] or note.brief in rig.lines[2][:20]
    rig.hit("left", "f3")
    assert note.text in rig.lines[2] or note.brief in rig.lines[2][:20]
    rig.say("move t1 1708")
    assert "t1" not in rig.lines[2][:63]


def test_t24_they_head_the_panel_where_they_would_hide_the_fighting(tmp_path):
    near = battle("commons tank 0101", "liberation tank 0301", size=(20, 9))
    rig = Rig(near, tmp_path, dice="6")
    rig.say("next")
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
    rig.tap((3, 3))
    assert "FL" in rig.text


def test_the_world_opens_on_the_capital_of_the_power_to_act(tmp_path):
    assert "[RUS]" in Rig("world", tmp_path).text


def test_next_is_offered_only_where_it_is_an_order(tmp_path):
    assert "next when done" in Rig("sc1", tmp_path).lines[-1]
    assert "next" not in Rig("junqi-flip", tmp_path).lines[-1]


def test_a_drawn_board_says_which_ways_it_goes_on(tmp_path):
    rig = Rig("world", tmp_path)
    rig.hit("backspace")
    x, y = rig.find("more:")
    assert rig.lines[y].endswith("< > v")
    rig.tap((len(rig.lines[y]) - 1, y))
    assert rig.lines[y][x:] == "more: ^ < > v"
