"""Faults that players have met in other programs, looked for on the screen of each game."""

import signal

import pytest
from rich.cells import cell_len

from instantwar.core.board import ZOOMS
from instantwar.core.tones import Tone
from instantwar.engine.match import computer_game, play_out
from instantwar.render.plain import board_text
from instantwar.scenarios.seating import teams
from tests.console.battles import FIVE
from tests.frontends.tui.player import Player
from tests.frontends.tui.rig import Rig
from tests.helpers import Sitting, position, scenario_of

each_game = pytest.mark.parametrize("name", FIVE)
KEYS = [
    "enter",
    "tab",
    "shift+tab",
    "up",
    "down",
    "left",
    "right",
    "backspace",
    "escape",
    "home",
    "end",
    "f1",
    "f2",
    "f3",
    "f5",
]


def until_a_piece_can_move(sitting):
    while not any(line.startswith("move") for line in sitting.last["legal"]):
        game = sitting.game
        sitting.do(
            "auto"
            if sitting.last["phase"] == "setup"
            else " ".join(game.rules.default(game.view(game.status.seat)))
        )
    return sitting


def rig_in_play(name, folder, **more):
    until_a_piece_can_move(Sitting(name, folder, ai="random")).do("save start")
    return Rig("", folder, load="start", **more)


@each_game
def test_a_hang_up_ends_the_program_and_loses_nothing(tmp_path, name):
    with Player(name, "--ai", "random", home=tmp_path) as player:
        player.say("set pace instant", "auto", "save last")
        player.hangup()
        assert player.wait_exit() in (128 + signal.SIGHUP, -signal.SIGHUP)
    saves = tmp_path / "saves"
    assert position(Sitting("", saves, resume=True).last) == position(
        Sitting("", saves, load="last").last
    )


@each_game
def test_every_turn_between_computers_ends(name, monkeypatch):
    scenario = scenario_of(name)
    monkeypatch.setattr(scenario.rules, "turn_cap", 3)
    for seed, levels in enumerate([("random", "general"), ("veteran", "recruit")]):
        game = computer_game(
            scenario, dict(zip(teams(scenario.rules.seats), levels, strict=True)), seed
        )
        play_out(game, effort=0.05)
        assert game.status.outcome or game.status.turn == 4


@each_game
def test_a_game_lost_in_the_enemy_s_turn_ends_at_once_with_the_score(tmp_path, name):
    # The world war is decided as a round ends, which is in an Allied turn.
    sitting = Sitting(name, tmp_path, ai="recruit", side="axis" if name == "world" else "")
    game = sitting.game
    while not sitting.last["over"]:
        if sitting.do(" ".join(game.rules.default(game.view(game.status.seat))))["confirm"]:
            sitting.do("y")
    assert not game.timeline.entries[-1].human
    assert sitting.last["winner"] not in ("draw", game.team_of(game.humans[0]))
    assert "Final score" in sitting.last["text"]
    assert sitting.console.job() is None and not sitting.last["legal"]


@each_game
def test_tab_visits_just_the_cells_that_an_order_starts_from(tmp_path, name):
    sitting = until_a_piece_can_move(Sitting(name, tmp_path, ai="random"))
    starts = {words[1] for words in map(str.split, sitting.last["legal"]) if len(words) > 2}
    visited = [sitting.console.cycle(None, 1)]
    while (cell := sitting.console.cycle(visited[-1], 1)) != visited[0]:
        visited.append(cell)
    targets = {words[2] for words in map(str.split, sitting.last["legal"]) if len(words) > 2}
    if sitting.last["phase"] == "combat_move":  # a war is planned by target
        assert set(visited) <= targets - starts
    else:
        assert sorted(visited) == sorted(starts)


@each_game
def test_no_single_key_or_click_ends_a_turn(tmp_path, name):
    rig = rig_in_play(name, tmp_path)
    turn = rig.sitting.game.clock[:2]
    clicks = [(x, y) for x in range(2, 80, 11) for y in range(1, 24, 3)]
    for stray in [*KEYS, *clicks]:
        (rig.hit if isinstance(stray, str) else rig.tap)(stray)
        assert rig.sitting.game.clock[:2] == turn, stray
        rig.hit("ctrl+u", "escape", "escape")


@each_game
def test_a_selection_and_its_reach_read_without_any_style(tmp_path, name):
    sitting = until_a_piece_can_move(Sitting(name, tmp_path, ai="random"))

    def characters():
        screen = sitting.console.screen()
        return "\n".join(board_text(screen.board, "standard", screen.scene))

    before = characters()
    sitting.pick(next(line for line in sitting.last["legal"] if line.startswith("move")).split()[1])
    lights = list(sitting.console.screen().scene.lights.values())
    after = characters()
    assert after.isascii()
    assert after.count(">") > before.count(">") or after.count("<") > before.count("<")
    for mark, light in ("+", Tone.REACH), ("!", Tone.TARGET):
        assert after.count(mark) - before.count(mark) >= lights.count(light)
    assert Tone.REACH in lights or Tone.TARGET in lights


@each_game
def test_rows_19_and_20_a_title_shifts_nothing_and_brackets_stay_text(tmp_path, name):
    document = scenario_of(name).document
    plain = Rig(document, tmp_path / "plain", ai="random")
    odd = Rig(
        document | {"title": "[/\u6226\u4e89 e\u0301\U0001f600 [b", "briefing": "[i2]"},
        tmp_path / "odd",
        ai="random",
    )
    assert odd.lines[1:17] == plain.lines[1:17]
    assert all(cell_len(line) <= 80 for line in odd.lines)
    odd.say("card")
    assert "[/\u6226\u4e89" in odd.text and "[b" in odd.text and "[i2]" in odd.text


@each_game
def test_a_click_lands_on_the_cell_under_it_at_every_zoom(tmp_path, name):
    rig = rig_in_play(name, tmp_path)
    cells = list(rig.view.screen.board.cells)
    for _ in ZOOMS:
        for cell in cells[1::5]:
            rig.view.look_at(cell)
            rig.settle()
            box = rig.view.viewport.box(cell)
            rig.flow.cursor = cells[0]
            rig.controls.click(box.x + box.width // 2, box.y + 1, 1)
            assert rig.flow.cursor == cell
            rig.controls.press("backspace")
        rig.say("zoom")


@each_game
def test_the_game_and_the_cursor_survive_any_size_with_a_page_open(tmp_path, name):
    rig = rig_in_play(name, tmp_path)
    rig.hit("tab", "f1")
    before = rig.flow.cursor, rig.sitting.game.revision, rig.text
    for size in (1, 1), (250, 70), (20, 5), (160, 48), (80, 23), (80, 24):
        rig.view.resize(*size)
        assert len(rig.lines) == size[1]
    assert (rig.flow.cursor, rig.sitting.game.revision, rig.text) == before
