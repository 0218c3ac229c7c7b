"""M15: two battles that differ only in what fog hides look the same in every way."""

from random import Random

import pytest

from instantwar.core.bots import Budget
from instantwar.core.dice import FixedDice
from instantwar.games.tank import GAME
from instantwar.render.plain import board_text
from tests.games.tank.battles import document, read, unit
from tests.helpers import Sitting

TERRAIN = "/".join(["." * 16, "..f" + "." * 13, "." * 16, "..f" + "." * 13, "." * 16])
OPTIONS = {"fog": "on", "zones": "on", "cover": "on"}
OURS = ["T0103", "I0101", unit("A0105", arrives=2)]
# The same forces. One lies in ambush within reach, one is in plain sight, and the rest are far.
THEIRS = (
    ["i0302", "t0403", "t1501", unit("a1601", order="patrol"), unit("t1603", arrives=2)],
    ["i0304", "t0403", unit("t1605", dispersed=True), "a1303", unit("t1401", arrives=2)],
)
# Their halves: different in where, and in how many orders.
THEIR_ORDERS = (["move 1501 1401", "move 1601 1602"], ["move 1303 1304"])

QUESTIONS = [
    *("board", "card", "score", "units", "log", "report", "hint", "replay", "undo", "danger"),
    *("look 0302", "look 0304", "look i1", "look t2", "look 1501", "danger t1", "danger 0303"),
    *("attack t1 0302", "attack t1 i1", "strike t1 0304", "odds t1 0302", "odds t1 t1", "odds t2"),
    *("odds 0403", "move t1 1501", "move t1 0903", "move 0302 0303", "withdraw 0304", "t1", "a1"),
    *("rewind back order", "rewind back order", "rewind forward order", "rewind stop"),
    *("rewind start", "rewind play", "n", "rewind stop", "hint", "hint", "hint", "review"),
]


def twins(ours=OURS, theirs=THEIRS):
    objectives = [{"at": "0903", "name": "Mill", "points": 2}]
    keys = {"game": "tank", "title": "Twin", "objectives": objectives, "options": OPTIONS}
    return [document(*ours, *each, terrain=TERRAIN, **keys) for each in theirs]


def seated(folder, **launch):
    return [Sitting(twin, folder / str(n), **launch) for n, twin in enumerate(twins())]


def shown(sitting, line):
    """The answer to a line, with every screen that a person would see."""
    answer, console = sitting.send(line), sitting.console
    screens = [console.screen(cursor) for cursor in (None, "0302", "0304", "1501")]
    screens += [console.screen(frame=frame) for frame in sitting.reply.frames]
    return answer, screens


def test_m15_the_screen_the_json_and_every_question_tell_nothing(tmp_path):
    sittings = seated(tmp_path, side="all")
    for turn in 1, 2:
        for line in ["", *QUESTIONS]:
            one, other = (shown(sitting, line) for sitting in sittings)
            assert one == other, line
        for sitting, orders in zip(sittings, THEIR_ORDERS, strict=True):
            sitting.do("next", "", *(orders if turn == 1 else ()), "move 0403 0404" * (turn == 1))
            sitting.do("next")
        assert sittings[0].console.screen() == sittings[1].console.screen()  # the curtain
    assert sittings[0].game.view("liberation") != sittings[1].game.view("liberation")


def test_m15_choosing_a_unit_lights_the_same_reach_and_risks(tmp_path):
    one, other = sittings = seated(tmp_path)
    assert one.pick("0103") == other.pick("0103")
    for cursor in "0302", "0304", "0303", "0403", "1501":
        screens = [sitting.console.screen(cursor) for sitting in sittings]
        assert screens[0] == screens[1]
    assert {"0302", "0304"} <= screens[0].scene.lights.keys()


@pytest.mark.parametrize("level", GAME.bots)
@pytest.mark.parametrize("side", ["commons", "liberation"])
def test_m15_an_opponent_is_given_the_same_and_plans_the_same(level, side):
    documents = twins()
    if side == "liberation":
        other = {"commons": "liberation", "liberation": "commons"}
        for each in documents:
            each["units"] = [entry | {"side": other[entry["side"]]} for entry in each["units"]]
            each["to_act"] = side
    given = []
    for rules in map(read, documents):
        view, public = rules.observe(rules.start(FixedDice()).state, side), rules.public()
        plan = GAME.bots[level](public).plan(view, side, Random(1), Budget(0.1))
        given.append((view, public.units, plan))
    assert given[0] == given[1]


def test_m15_a_view_does_not_tell_whether_the_enemy_has_seen_us():
    views = []
    for twin in twins(["T0103"], (["a0503"], ["a1503"])):
        rules = read(twin)
        step = rules.apply(rules.start(FixedDice()).state, ("move", "0103", "0102"), FixedDice())
        told = [event for event in step.events if "commons" in event.audience]
        views.append((rules.observe(step.state, "commons"), told, step.reveals, len(step.events)))
    assert views[0][:3] == views[1][:3]
    assert [view[3] for view in views] == [2, 1]  # the truck did see the move


def test_m14_a_move_that_shows_a_new_enemy_cannot_be_undone_and_any_other_can(tmp_path):
    lucky, ambushed = reversed(seated(tmp_path))
    for sitting in lucky, ambushed:
        sitting.do("move i1 0201")
    assert lucky.send("undo")["ok"]
    assert "showed what was hidden" in ambushed.send("undo")["text"]
    assert "0201" in [piece["at"] for piece in ambushed.last["pieces"]]


def test_m15_at_the_end_all_is_shown_on_the_map_and_in_the_log(tmp_path):
    sitting = Sitting(twins()[0] | {"turns": 2}, tmp_path, side="all")
    sitting.do("", "next", "", "move 1501 1401", "next", "")
    assert "1401" not in str(sitting.do("log")) + str(sitting.do("board")["pieces"])
    sitting.do("move 0103 0104", "next", "", "next")
    assert sitting.last["over"]
    assert "1401" in [piece["at"] for piece in sitting.last["pieces"]]
    log = sitting.do("log")["text"]
    assert (log.count("t2 moves 1501 to 1401"), log.count("T1 moves")) == (1, 1)
    screen = sitting.console.screen()
    assert "\\_./" not in "".join(board_text(screen.board, screen.zoom, screen.scene))
