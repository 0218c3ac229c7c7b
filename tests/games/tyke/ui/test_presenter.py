"""Tyke's War at the console: its words, its scenes and its series."""

from random import Random

import pytest

from instantwar.core.hexes import distance
from instantwar.core.presenter import Viewer
from instantwar.core.text import plain
from instantwar.core.tones import Tone
from instantwar.games.tyke import GAME
from instantwar.games.tyke.rules.danger import dice_on
from tests.games.hq.manners import assert_well_spoken
from tests.games.tyke.positions import Play, document
from tests.helpers import Sitting


def scene(play, **viewer):
    return GAME.presenter(play.rules).scene(play.state, Viewer("west", True, **viewer))


def panel(play, **viewer):
    return "\n".join(" ".join(plain(line).split()) for line in scene(play, **viewer).panel)


def test_a_set_up_by_picking_typing_undo_and_auto(tmp_path):
    sitting = Sitting("tyke", tmp_path, dice="6,1")
    assert {"side": "west", "kind": "base", "at": "0105", "count": 1} in sitting.pick("0105")[
        "pieces"
    ]
    assert sitting.do("undo")["pieces"] == []
    sitting.do("place base 103", "next", "place walls 0403 04,04")
    answer = sitting.do("auto")
    walls = [p["at"] for p in answer["pieces"] if (p["side"], p["kind"]) == ("west", "wall")]
    assert (walls[:2], len(walls), answer["phase"]) == (["0403", "0404"], 3, "orders")


def test_y2_new_carries_the_series_on_and_a_save_keeps_it(tmp_path):
    sitting = Sitting("tyke", tmp_path, side="all", dice="6,1")
    assert sitting.send("place base 0105", "resign", "y")["winner"] == "east"
    answer = sitting.do("new")
    answer = sitting.do("y") if answer["confirm"] else answer
    assert (answer["to_act"], answer["series"]) == ("west", {"west": 0, "east": 1, "draw": 0})
    sitting.do("place base 0105", "save second")
    assert (
        "West 0, East 1. This is game 2."
        in Sitting("tyke", tmp_path).do("load second", "card")["text"]
    )


@pytest.mark.parametrize(
    ("line", "cell", "count"),
    [
        ("move 0105 0305 2 mobile", "0305", 2),
        ("move 0105 0305", "0305", 3),
        ("105 305 2 m", "0305", 2),
        ("move 01,05 03,05 mobile", "0305", 3),
        ("move base 0305 mobiles 1", "0305", 1),
        ("move 0303 to 0304", "0304", 2),
        ("move 0303 0304 2 infantry", "0304", 2),
        ("0303 0304", "0304", 2),
    ],
)
def test_spellings_of_a_move(tmp_path, line, cell, count):
    answer = Sitting(document("M3:0105 A3:0105 I2:0303 i:1109"), tmp_path).do(line)
    assert [piece["count"] for piece in answer["pieces"] if piece["at"] == cell] == [count]


def test_y8_picking_the_base_and_a_hex_asks_which_pieces(tmp_path):
    sitting = Sitting(document("M3:0105 I2:0105 i:1109"), tmp_path)
    sitting.pick("0105", "0305")
    offered = {choice.line: sorted(choice.values) for choice in sitting.reply.menu.choices}
    assert offered == {
        "move 0105 0305 {} mobile": ["1", "2", "3"],
        "move 0105 0305 {} infantry": ["1", "2"],
    }


def test_y8_picking_asks_how_many_even_where_one_kind_alone_can_go(tmp_path):
    sitting = Sitting(document("M3:0105 i:1109"), tmp_path)
    sitting.pick("0105", "0305")
    assert sorted(sitting.reply.menu.choices[0].values) == ["1", "2", "3"]


def test_y14_a_spill_is_one_pick_and_can_be_undone(tmp_path):
    sitting = Sitting(document("A3:0505 i:0704 m3:0705"), tmp_path, dice="4,5,6")
    answer = sitting.do("attack 0505 0704")
    assert (answer["dice"], answer["hits"], answer["legal"]) == (
        [4, 5, 6],
        2,
        ["spill 0705", "next"],
    )
    assert "2 mobile destroyed" in sitting.pick("0705")["text"]
    assert sitting.do("undo")["hits"] == 2
    assert not sitting.send("undo")["ok"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("look 0505", "West's 3 artillery, move 1, range 3: may move, fire"),
        ("look 0105", "East has entered it with 1 mobile"),
        ("look 0603", "bridge"),
        ("look 1210", "0101 to 1109"),
        ("odds 0505 0704", "miss 12%, kill 1 38%, kill 2 50%"),
        ("odds 0505 0704", "destroy that stack and East wins (Y16)"),
        ("odds 0505 0705", "wall falls 88%"),
        ("odds 0303 0705", "wall falls 25%"),
        ("odds 0303 0705", "mobile fires 2"),
        ("danger", "At risk: 0505 (2 dice) and 0303 (2 dice)."),
        ("danger 0101", "0 dice"),
        ("score", "East wins, by 1 to 0 in the enemy Base"),
        ("card", "40 quiet turns"),
    ],
)
def test_queries(tmp_path, line, words):
    source = document("A3:0505 M2:0303 a2:0704 w:0705 m:0105")
    assert words in Sitting(source, tmp_path).send(line)["text"]


@pytest.mark.parametrize("seed", range(6))
def test_danger_is_exactly_where_a_move_and_an_attack_can_hit(seed):
    rng = Random(seed)
    cells = rng.sample([f"{c:02}{r:02}" for c in (7, 8, 9, 10) for r in range(1, 10)], 3)
    enemy = f"{rng.choice('aim')}2:{cells[0]} w:{cells[1]} w:{cells[2]} A:0105"
    rules, state = (play := Play(enemy, "east")).rules, play.state
    stands = [cells[0], *play.reach("move")]
    far = {"artillery": 3, "infantry": 1, "mobile": 2}[state.army("east")[0].kind]
    ground = set(rules.board.steps) - set(state.bases.values())
    expected = {cell: 2 for cell in ground if any(distance(cell, at) <= far for at in stands)}
    assert dice_on(rules.board, state, "east") == expected


def test_counters_tell_size_side_and_state_without_colour():
    play = Play("A2:0303 I:0305 M3:0505 I2:0105 m:0105 W:0101 w:0909 a3:0704")
    play.do("move 0305 0306").do("attack 0505 0704", 1, 1, 6)
    assert {c.cell: c.label + c.mark for c in scene(play).counters} == {
        "0303": "A2x",
        "0306": "I1x",
        "0505": "M3m",
        "0105": "B21",
        "0101": "WW",
        "0909": "ww",
        "0704": "a2",
        "1105": "b0",
    }
    assert all(words in panel(play) for words in ("xArtillery", ">Mobile", "1 1 6 = 1 hit"))
    assert "2 infantry\n1 mobile foe" in panel(play, cursor="0105")


def test_y16_the_screen_warns_before_the_last_straggler_is_shot():
    play = Play("A3:0505 i:0704 a:0705 m:0105").do("attack 0505 0704", 6, 6, 1)
    shown = scene(play, cursor="0705")
    assert shown.lights == {"0705": Tone.TARGET}
    assert shown.prompt.startswith("Beware: destroy 0705 and East wins")
    assert "To spill 1 hit" in panel(play)


def test_every_illegal_order_has_a_reason_and_every_scene_fits():
    play, rng = Play("tyke", split_stacks="on"), Random(1)
    words = ["base", "wall", "mobile", "artillery", "1", "3", "0", "x"]
    assert_well_spoken(play, GAME.presenter(play.rules), rng, words, width=15)


def test_tab_leads_out_of_the_base_with_the_first_kind_and_the_menu_is_in_words(tmp_path):
    sitting = Sitting(document("A3:0105 M3:0105 i:1101"), tmp_path)
    sitting.pick("0105")
    first = sitting.console.cycle("0105", 1)
    assert first in ("0204", "0205")
    sitting.pick(first)
    assert [choice.label for choice in sitting.reply.menu.choices] == [
        f"Send {{}} artillery to {first}",
        f"Send {{}} mobile to {first}",
    ]


@pytest.mark.parametrize(
    ("pieces", "line", "asked"),
    [
        ("A3:0303 I3:0305 i:1101", "move 0305 0405", "ends the turn of artillery"),
        ("A3:0105 M3:0105 i:1101", "move 0105 0305 3 mobile", "ends the turn of artillery"),
        ("A3:0503 I3:0305 i:0703", "move 0305 0405", "artillery on 0503 can still fire"),
        ("A3:0503 i:0703", "next", "artillery on 0503 can still fire. End the turn?"),
        ("A3:0303 I3:0305 i:1101", "move 0303 0403", ""),
        ("A3:0503 i:0703 m:0105", "next", ""),  # to shoot the straggler would lose the game
    ],
)
def test_y6_the_screen_asks_before_a_kinds_turn_or_a_shot_is_lost(tmp_path, pieces, line, asked):
    console = Sitting(document(pieces), tmp_path).console
    console.send(line, watching=True)
    assert console.asking == bool(asked)
    assert asked in (prompt := console.screen().scene.prompt) and len(prompt) <= 78


def test_y6_undo_gives_the_artillery_its_turn_back_and_a_script_is_never_asked(tmp_path):
    sitting = Sitting(document("A3:0303 I3:0305 i:1101"), tmp_path)
    assert sitting.do("move 0305 0405")["acting"] == "infantry"
    assert "move 0303 0403" in sitting.do("undo")["legal"]


def test_tab_visits_the_stacks_in_the_order_of_their_kinds(tmp_path):
    console = Sitting(document("M:0202 I:0303 A:0404 i:1101"), tmp_path).console
    visits = ["0105"]
    for _ in range(4):
        visits.append(console.cycle(visits[-1], 1))
    assert visits[1:] == ["0404", "0303", "0202", "0404"]
