"""What is in view as a turn opens, and what the screen keeps in view."""

import re
import time
from types import SimpleNamespace

import pytest

from instantwar.console.reply import Frame, Reply
from instantwar.core.board import LARGE, OVERVIEW, STANDARD, THEATRE
from instantwar.core.hexes import column_row
from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.frontends.tui.layout import arrange
from instantwar.frontends.tui.shadow import Shadow
from instantwar.render.glyphs import text_of
from instantwar.system.paths import shipped
from tests.frontends.tui.battles import SKIRMISH, battle
from tests.frontends.tui.rig import Rig
from tests.games.world.ui.test_news import SCENES, unit_tables
from tests.helpers import SHIPPED, scenario_of

TANK_MAPS = [name for name in SHIPPED if scenario_of(name).game == "tank"]
TANK_MAPS += [path.stem for path in shipped("scenarios").glob("missions/*.toml")]


def most_that_fit(cells, width, height):
    """In a window onto the standard zoom, where a hex is 3 by 2 and its label 2 by 1."""
    spots = [(3 * c - 2, 2 * r - 1 - c % 2) for c, r in map(column_row, cells)]
    return max(
        sum(left <= x < left + width - 1 and top <= y < top + height for x, y in spots)
        for left in {x - 1 for x, _ in spots}
        for top in {y for _, y in spots}
    )


def check_opening(lines, pieces):
    """From the characters alone: the cursor, and as many of the Commons as any scroll shows."""
    rows = [line[2:63] for line in lines[2:] if line[63:64] == "|"]  # the panel's rule
    own = [piece["at"] for piece in pieces if piece["side"] == "commons"]
    shown = re.findall(r"(?<![> ])[TAMI][0-9A-Z]", "\n".join(rows))  # not those in a note
    assert len(shown) == most_that_fit(own, 61, len(rows)), "\n".join(lines)
    assert re.search(r"\[[TAMI].\]", "\n".join(rows)), "\n".join(lines)


@pytest.mark.parametrize("turns", [2, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["sc9", "sc10"])
def test_each_turn_opens_with_the_cursor_and_as_much_of_the_army_as_fits(tmp_path, name, turns):
    rig, seed = None, 0
    for _ in range(turns):
        if rig is None or rig.sitting.game.status.outcome:
            rig = Rig(name, tmp_path / str(seed := seed + 1), seed=seed, ai="recruit")
        check_opening(rig.lines, rig.sitting.console.report()["pieces"])
        rig.hit("end", "pagedown")
        rig.say("auto")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sc9", "sc10"])
def test_so_it_does_through_a_terminal(start, tmp_path, name):
    for seed in (1, 2, 3, 4):
        twin = Rig(name, tmp_path / f"twin{seed}", seed=seed, ai="recruit")
        player = start(name, "--seed", seed, "--ai", "recruit", home=tmp_path / str(seed))
        player.say("set pace instant")
        for _ in range(5):
            player.say("auto")
            twin.say("auto")
            check_opening(player.lines, twin.sitting.console.report()["pieces"])


def test_a_turn_opens_on_both_armies_if_both_fit(tmp_path):
    rig = Rig("sc1", tmp_path, seed=11, ai="recruit")
    rig.say("t1 0705", "t3 0706", "a1 0605", "i1 0606", "t2 0604", "next")
    assert not [it for it in rig.view.screen.scene.counters if rig.view.viewport.side(it.cell)]


@pytest.mark.parametrize("name", ["hq", "tyke", "junqi", "world"])
def test_every_game_opens_a_turn_with_its_cursor_and_its_whole_report(tmp_path, name):
    rig = Rig(name, tmp_path, ai="random")
    rig.say("set newspaper off" if name == "world" else "auto")
    for _ in range(1 if name == "world" else 3):
        turn = rig.view.screen.turn
        while rig.view.screen.turn == turn or rig.sitting.console.interruption:
            rig.hit("pagedown")
            rig.say("auto")
        report = list(rig.flow.log)[-rig.flow.answer :]
        assert report[0].text.startswith(("Lost", "No losses", "Destroyed"))
        assert all(f" {message.text}" in rig.lines for message in report)
        if rig.view.sheet:
            rig.hit("backspace")
        assert not rig.view.viewport.side(rig.flow.cursor)


def test_the_edges_point_at_what_lies_beyond_and_the_count_is_whole(tmp_path):
    far = [f"liberation infantry {column:02}20" for column in range(1, 21)]
    rig = Rig(battle("commons tank 0101", *far, size=(30, 20)), tmp_path)
    foot = rig.canvas.rows[19]
    assert [x for x, (c, paint) in enumerate(foot[:63]) if (c, paint.ink) == ("v", Tone.BLUE)] == [
        *range(2, 62, 3)
    ]
    assert rig.lines[19].endswith("below: i1 i2 +18")
    assert [line[62] for line in rig.lines[2:20]].count(">") == 3
    rig.tap((2, 19))
    assert rig.view.viewport.side("0101") == "above"
    assert "^" in rig.lines[1]


@pytest.mark.parametrize("name", TANK_MAPS)
def test_every_tank_map_is_whole_at_160x48(tmp_path, name):
    rig = Rig(name, tmp_path, (160, 48))
    assert arrange(rig.view).board
    assert not rig.view.viewport.goes_on()


@pytest.mark.parametrize(
    ("name", "size", "best", "auto"),
    [
        ("sc8", (80, 24), STANDARD, OVERVIEW),
        ("sc9", (80, 24), STANDARD, STANDARD),
        ("sc8", (160, 48), STANDARD, STANDARD),
        ("sc8", (160, 71), LARGE, LARGE),
        ("world", (80, 24), THEATRE, OVERVIEW),
        ("world", (160, 48), THEATRE, LARGE),
        ("junqi", (80, 41), LARGE, LARGE),
    ],
)
def test_zoom_auto_is_the_largest_that_is_whole(tmp_path, name, size, best, auto):
    rig = Rig(name, tmp_path, size)
    assert rig.view.screen.zoom == best
    rig.say("zoom auto")
    assert rig.view.screen.zoom == auto


def test_refusals_that_scrolled_away_are_counted_until_there_was_time_to_read(
    tmp_path, monkeypatch
):
    rig = Rig(SKIRMISH, tmp_path)
    rig.type("move t1 1101\rmove i1 0901\rmove t1 0303\rmove i1 0107\r")
    assert rig.lines[-3] == " 2 orders were refused: move t1 1101; move i1 0901."
    monkeypatch.setattr("instantwar.frontends.tui.flow._READING_TIME", 0)
    rig.say("undo")
    assert "refused" not in rig.text


def test_a_refusal_leaves_the_list_though_the_player_never_rests(tmp_path, monkeypatch):
    rig, now = Rig(SKIRMISH, tmp_path), [0]
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=time.sleep)
    monkeypatch.setattr("instantwar.frontends.tui.flow.time", clock)
    listed = []
    for line in "move t1 1101", "look 0101", "look 0102":
        now[0] += 2
        rig.say(line)
        listed.append("was refused" in rig.text)
    assert listed == [False, True, False]


def test_a_long_refused_line_is_named_by_its_first_words(tmp_path):
    rig = Rig(SKIRMISH, tmp_path)
    rig.type("move t1 1101\rgoto t1 to the far side of the river\r")
    assert rig.lines[-3].endswith("refused: move t1 1101; goto t1 to the far side of...")


def test_a_long_title_is_shortened_with_a_mark(tmp_path):
    rig = Rig(SKIRMISH | {"title": "The Road to the Very Distant Village of Dos Puentes"}, tmp_path)
    assert rig.lines[0].startswith(" test The Road to the Very..  Turn 1/99")


def test_a_click_on_next_asks_and_then_ends_the_turn(tmp_path):
    rig = Rig(SKIRMISH, tmp_path)
    place = rig.find("next when done")
    rig.tap(place, place)
    assert rig.orders == []
    rig.tap("[ yes ]")
    assert rig.orders == ["next"]


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_a_battle_board_stays_whole_and_in_a_tall_window_so_does_the_map(tmp_path, size):
    rig = Rig("world", tmp_path, size, dice="6,6,6,1,6,6,6,6")
    rig.say("next", "move kar fin 2 inf, 1 arm", "next", "fight fin", "a long wrong line " * 30)
    assert rig.text and not rig.view.sheet.overflows
    assert ("[FIN]" in rig.text) == (size == (160, 48))


def test_a_stack_that_the_edge_cuts_is_marked(tmp_path):
    rig = Rig("world", tmp_path)
    rig.say("zoom standard")
    rig.hit("backspace")
    assert " 4i 2a 1f ^# " in rig.text
    x, y = rig.find("4i 2a 1f ^#")
    rig.view.viewport.scroll(x + 6 - 55, 0)
    assert rig.lines[y][:55].endswith("4i 2a>")
    viewport = rig.view.viewport
    viewport.scroll(20, 0)
    viewport.resize(55, viewport.box("rus").y + 1)  # its name is in the last row, and not its stack
    assert "8@v" in text_of(viewport.rows()[-1])


@pytest.mark.parametrize(("bell", "rings"), [("off", [0, 0]), ("turn", [0, 1]), ("all", [1, 1])])
def test_the_bell(tmp_path, bell, rings):
    rig = Rig(SKIRMISH, tmp_path, dice="1")
    rig.say(f"set bell {bell}", "move t1 0403", "hint")
    assert not rig.flow.bell.sound(at_rest=True)
    for line, count in zip(("attack t1 i1", "next"), rings, strict=True):
        rig.say(line)
        assert rig.flow.bell.sound(at_rest=True) == "\a" * count


def test_set_scroll_gives_the_cells_of_each_step(tmp_path):
    rig = Rig(battle("commons tank 0101", "liberation tank 4030", size=(40, 30)), tmp_path)
    rig.say("set scroll 3")
    rig.hit("pagedown", "end")
    rig.controls.wheel(10, 0, 1)
    assert rig.lines[1][3:5] == "04"
    assert rig.lines[2].startswith("07")


def test_the_enemy_s_attacks_never_cover_the_world(tmp_path):
    rig = Rig("world", tmp_path, side="japan", ai="recruit")
    rig.say("board")
    rig.hit("backspace")
    assert len(rig.view.screen.notes) > 1
    rows = rig.canvas.rows[1 : 1 + rig.view.viewport.size[1]]
    columns = {x for row in rows for x, (_, paint) in enumerate(row) if paint.ink is Tone.BAD}
    assert min(columns) > rig.view.viewport.size[0]


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@pytest.mark.parametrize("title", SCENES)
def test_a_cinematic_is_under_10_kb(tmp_path, title, size):
    units, order, fight = SCENES[title]
    film = {"game": "world", "title": "Film", "to_act": "germany", "units": unit_tables(units)}
    rig, shadow = Rig(film, tmp_path, size, side="all"), Shadow()
    rig.say("next", order)
    shadow.frame(rig.canvas.rows, "256", (0, 0))
    replies = [rig.sitting.console.send(line) for line in ("next", fight)]
    frames = [frame for reply in replies for frame in reply.frames if frame.keeps_keys]
    sent = 0
    for frame in frames:
        rig.flow.frame = frame
        rig.flow.version += 1
        sent += len(shadow.frame(rig.canvas.rows, "256", (0, 0)))
    assert 0 < sent < 10_000


def test_the_arrow_that_skips_a_cinematic_is_obeyed(tmp_path):
    rig = Rig(SKIRMISH, tmp_path, pace="slow")
    scene = Frame(rig.sitting.game.view("commons"), sheet=Page("Film", ()), keeps_keys=True)
    rig.view.look_at("0505")
    rig.flow.act(Reply(frames=(scene,)))
    assert "Film" in rig.text
    rig.controls.press("right")
    assert (rig.flow.frame, rig.flow.cursor) == (None, "0605")
