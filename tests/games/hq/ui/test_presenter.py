"""Headquarters at the console: its words, its scenes and its secret."""

from random import Random

import pytest

from instantwar.core.bots import Budget
from instantwar.core.presenter import Viewer
from instantwar.core.text import plain
from instantwar.core.tones import Tone
from instantwar.games.hq import GAME
from tests.games.hq.manners import assert_well_spoken
from tests.games.hq.positions import Play, document
from tests.helpers import Sitting


def panel(play, **viewer):
    scene = GAME.presenter(play.rules).scene(play.state, Viewer("south", True, **viewer))
    return "\n".join(" ".join(plain(line).split()) for line in scene.panel)


def test_h4_twins_that_differ_only_in_the_enemys_set_up():
    def all_that_north_meets(seed):
        play, rng, heard = Play("hq"), Random(seed), []
        while play.state.to_act == "south":
            play.do(" ".join(rng.choice(list(play.rules.actions(play.state)))))
            heard += [e for e in play.step.events if not e.audience or "north" in e.audience]
        rules, presenter = play.rules, GAME.presenter(play.rules)
        view = rules.observe(play.do("place tank a14").state, "north")
        desks = [Viewer("north", True, cursor=square) for square in rules.board.homes["south"]]
        return play.state, (
            view,
            rules.observe(play.state, None),
            heard,
            [presenter.scene(view, viewer) for viewer in desks],
            [presenter.queries["look"].answer(view, (), viewer) for viewer in desks],
            [rules.why_not(view, ("place", "tank", viewer.cursor)) for viewer in desks],
            [page(view, desks[0]) for page in (presenter.card, presenter.score, presenter.report)],
            list(rules.actions(view)),
            [
                bot(rules.public()).plan(view, "north", Random(0), Budget())
                for bot in GAME.bots.values()
            ],
        )

    (one, seen), (other, twin) = all_that_north_meets(1), all_that_north_meets(2)
    assert set(one.pieces) != set(other.pieces)
    assert seen == twin


def test_h4_the_console_shows_the_second_player_nothing_of_the_first(tmp_path):
    lines = ["board", "log", "look f1", "danger", "odds f1 f2", "replay", "score", "place tank a1"]
    sittings = [Sitting("hq", tmp_path / str(seed), seed=seed, side="north") for seed in (1, 2)]
    one, other = ([sitting.last, *map(sitting.send, lines)] for sitting in sittings)
    assert sittings[0].game.snapshot() != sittings[1].game.snapshot()
    assert one == other


def test_a_set_up_by_typing_picking_undo_and_auto(tmp_path):
    sitting = Sitting("hq", tmp_path, dice="6,1")
    assert len(sitting.do("place tk A3, b3 c3")["pieces"]) == 3
    assert sitting.do("undo")["pieces"] == []
    sitting.do("place e1 head")
    sitting.pick("c3")
    assert sorted(choice.line for choice in sitting.reply.menu.choices) == [
        f"place {kind} c3" for kind in ("artillery", "infantry", "tank")
    ]
    answer = sitting.do("auto")
    assert (len(answer["pieces"]), answer["legal"]) == (26, ["march", "assault"])


@pytest.mark.parametrize("line", ["move a1 a3", "A1 A3", "a1-a3", "mo a1 to a3", "move a1 a2 a3"])
def test_spellings_of_a_move(tmp_path, line):
    answer = Sitting(document("TKa1 tka14"), tmp_path, dice="5,6").do("march", line)
    assert {"side": "south", "kind": "tank", "at": "a3", "count": 1, "steps": 2} in answer["pieces"]
    assert (answer["dice"], answer["steps"], answer["range"]) == ([5, 6], 9, 0)


def test_h6_the_roll_cannot_be_undone_but_a_step_can(tmp_path):
    sitting = Sitting(document("TKa1 tka14"), tmp_path, dice="2,3")
    assert sitting.do("assault", "move a1 a2", "undo")["steps"] == 2
    assert not sitting.send("undo")["ok"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("look c5", "forest, infantry only"),
        ("look f4", "South's tank shoots infantry and tanks"),
        ("look z99", "a1 to k14"),
        ("odds f4 f9", "53% in a new assault"),
        ("odds f4 f9", "green 2 and red 3, or green 3 and red 2"),
        ("odds f4 g4", "not artillery (H11)"),
        ("odds", "83%"),
        ("danger", "tank f4 100%"),
        ("danger", "take the headquarters on f1 by any march"),
        ("card", "50 turns"),
        ("score", "drawn in 50 turns"),
        ("hint", "assault"),
    ],
)
def test_queries(tmp_path, line, words):
    assert words in Sitting(document("TKf4 inf9 arg4 ARk4 arg2"), tmp_path).send(line)["text"]


def test_danger_for_a_kind_lights_the_squares_that_its_hunters_reach():
    play = Play("INa1 tkf12")
    answer = (
        GAME.presenter(play.rules).queries["danger"].answer(play.state, ["inf"], Viewer("south"))
    )
    assert [row for row in range(1, 12) if answer.lights.get(f"f{row}") == Tone.DANGER] == [
        *range(6, 12)
    ]


def test_the_panel_explains_the_choice_and_then_shows_the_dice():
    play = Play("TKf4 inf9")
    assert all(words in panel(play) for words in ("11 to 15 steps", "range 1-3", "kill 53%"))
    assert "Tank TK 1 tk 0 IN TK" in panel(play)
    shown = panel(play.do("assault", 3, 2).do("move f4 f5"), cursor="f7", picks=("f5",))
    assert all(w in shown for w in ("green 3 red 2", "left 2 of 3", "range 2", "Then shoot f9"))


def test_a_counter_shows_its_steps_and_its_lines_of_fire():
    play = Play("TKa1 ina4").do("assault", 3, 3).do("move a1 a2")
    presenter = GAME.presenter(play.rules)
    slots = presenter.board("south").drawings["standard"].slots
    stamps = {
        (s.x, s.y): plain(s.text)
        for s in presenter.scene(play.state, Viewer("south", cursor="a2")).stamps
    }
    shown = {square: stamps[slot[:2]] for square, slot in slots.items() if slot[:2] in stamps}
    lines = {"a1": "|", "a3": "|", "b2": "--", "c2": "--", "d2": "--"}
    assert shown == {"a2": "T2", "a4": "in", "f1": "HQ", "f14": "hq", **lines}


def test_every_illegal_order_has_a_reason_and_every_scene_fits():
    play, rng = Play("hq"), Random(1)
    assert_well_spoken(play, GAME.presenter(play.rules), rng, ["tank", "hq", "x"], width=29)


def test_the_enemys_shot_names_both_pieces():
    play = Play("INd6 TKa1 tkc6", "north").do("assault", 1, 1).do("attack c6 d6")
    assert play.step.events[0].brief == "tank shot infantry d6"


@pytest.mark.parametrize("zoom", ["standard", "overview", "large"])
@pytest.mark.parametrize(("piece", "sign"), [("TKh5", "^"), ("INb6", "&"), ("INe6", "~")])
def test_the_ground_under_a_piece_can_be_seen_without_colour(zoom, piece, sign):
    play = Play(f"{piece} tkk14")
    presenter = GAME.presenter(play.rules)
    x, y, width = presenter.board("south").drawings[zoom].slots[piece[2:]]
    stamps = presenter.scene(play.state, Viewer("south", zoom=zoom)).stamps
    drawn = {(stamp.x, stamp.y): plain(stamp.text) for stamp in stamps}
    assert drawn[x - 1, y] == drawn[x + width, y] == sign


def test_the_menus_speak_in_words(tmp_path):
    sitting = Sitting("hq", tmp_path, dice="6,1")
    sitting.pick("e2")
    assert sitting.reply.menu.choices[0].label == "Tank on e2"
    sitting.do("auto")
    march = sitting.console.command_menu().choices[0]
    assert (march.label, march.line) == ("March: 11-15 steps", "march")
    assert "no shot" in march.note


@pytest.mark.parametrize(
    ("pieces", "dice", "best"),
    [("TKf11 ina14", "march 7 7", "f14"), ("TKf3 ing6", "assault 1 3", "g3")],
)
def test_tab_goes_first_to_a_win_or_a_shot(tmp_path, pieces, dice, best):
    verb, *faces = dice.split()
    sitting, origin = (
        Sitting(document(pieces), tmp_path, dice=",".join(faces)),
        pieces.split()[0][2:],
    )
    sitting.do(verb)
    sitting.pick(origin)
    assert sitting.console.cycle(origin, 1) == best


def test_the_screen_asks_before_a_shot_is_dropped(tmp_path):
    sitting = Sitting(document("TKf3 inf5 ina14"), tmp_path, dice="1,3")
    sitting.do("assault")
    sitting.console.send("next", watching=True)
    assert sitting.console.screen().scene.prompt == "f3 can still shoot. End the turn? (y/n)"


def test_tab_visits_a_piece_that_can_get_a_shot_and_then_the_foremost(tmp_path):
    sitting = Sitting(document("TKa1 INf4 ARg3 inb3"), tmp_path, dice="1,3")
    sitting.do("assault")
    assert [sitting.console.cycle(at, 1) for at in ("f1", "a1", "f4")] == ["a1", "f4", "g3"]
