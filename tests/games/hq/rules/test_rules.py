from collections import Counter

import pytest

from instantwar.core.dice import FixedDice
from tests.games.hq.positions import Play, document


def test_h1_the_standard_board():
    terrain = Play("hq").rules.board.terrain
    rough = {
        "building": "d1 h1 d14 h14",
        "mountain": "c10 d10 c9 i6 h5 i5",
        "forest": "i10 j10 j9 d8 h7 b6 b5 c5",
        "lake": "g9 a8 g8 e7 k7 e6",
    }
    assert len(terrain) == 11 * 14
    expected = {square: name for name, squares in rough.items() for square in squares.split()}
    assert {square: name for square, name in terrain.items() if name != "open"} == expected


def test_h2_each_side_sets_up_thirteen_pieces_on_thirteen_squares():
    play = Play("hq").set_up()
    assert Counter(p.kind for p in play.state.pieces) == Counter(
        infantry=6, tank=4, artillery=2, hq=1
    )
    assert len({piece.at for piece in play.state.pieces}) == 13
    assert "only 4 tanks (H2)" in play.refusal("place tank k3")


def test_h2_a_square_holds_one_piece():
    assert "(H2)" in Play("hq").do("place tank c3").refusal("place infantry c3")


def test_h3_pieces_go_in_the_nearest_three_rows_but_not_on_a_building():
    play = Play("hq")
    rows = {f"{column}{row}" for column in "abcdefghijk" for row in (1, 2, 3)}
    assert play.reach("place", "tank") == rows - {"d1", "h1"}
    assert "rows 1 to 3 (H3)" in play.refusal("place tank c4")
    assert "building" in play.refusal("place tank d1")
    assert "rows 12 to 14 (H3)" in play.set_up().do("next").refusal("place tank c11")


def test_h3_the_headquarters_goes_between_the_buildings():
    play = Play("hq")
    assert play.reach("place", "hq") == {"e1", "f1", "g1"}
    assert "e1, f1 or g1 (H3)" in play.refusal("place hq f2")
    assert play.set_up().do("next").reach("place", "hq") == {"e14", "f14", "g14"}


def test_h3_the_last_site_is_kept_for_the_headquarters():
    play = Play("hq").do("place tank e1").do("place tank f1")
    assert "no square for the headquarters" in play.refusal("place tank g1")
    play.do("place hq g1")


def test_h3_the_set_up_cannot_be_ended_early():
    assert "6 infantry" in Play("hq").refusal("next")


def test_h3_the_headquarters_never_moves():
    assert "never moves (H3)" in Play("TKa1 tka14").do("march", 5, 6).refusal("move f1 f2")


def test_h4_a_set_up_is_hidden_until_both_are_done():
    play = Play("hq").set_up().do("next").set_up()
    for seat, sides in (("south", {"south"}), ("north", {"north"}), (None, set())):
        assert {piece.side for piece in play.rules.observe(play.state, seat).pieces} == sides
    assert play.do("next", 1, 2).step.reveals
    assert len(play.rules.observe(play.state, "south").pieces) == 26


@pytest.mark.parametrize(("faces", "first"), [((6, 1), "south"), ((3, 3, 4, 4, 2, 5), "north")])
def test_h5_the_higher_die_goes_first_and_a_tie_is_rolled_again(faces, first):
    play = Play("hq").set_up().do("next").set_up().do("next", *faces)
    assert (play.status.seat, play.status.turn) == (first, 1)
    assert play.do("march", 5, 6).do("next").status.turn == 1
    assert play.do("march", 5, 6).do("next").status.turn == 2


def test_h6_the_choice_comes_first_and_cannot_be_taken_back():
    play = Play("TKa1 tka14")
    assert list(play.rules.actions(play.state)) == [("march",), ("assault",)]
    assert "(H6)" in play.refusal("move a1 a2")
    assert "(H6)" in play.refusal("next")
    assert "cannot be taken back (H6)" in play.do("march", 5, 6).refusal("assault")


def test_h6_the_faces_of_the_dice():
    class Spy(FixedDice):
        def roll(self, seat, label, count=1, faces=()):
            rolled.append(tuple(faces))
            return faces[:1]

    rolled, play = [], Play("TKa1 tka14")
    for choice in ("march", "assault"):
        play.rules.apply(play.state, (choice,), Spy())
    assert rolled == [
        (5, 5, 6, 6, 7, 7),
        (6, 6, 7, 7, 8, 8),
        (1, 2, 2, 3, 3, 3),
        (1, 2, 2, 2, 3, 3),
    ]


def test_h6_a_march_has_no_shot():
    assert "no shot" in Play("TKa1 ina2").do("march", 5, 6).refusal("attack a1 a2")


def test_h7_steps_run_along_rows_and_columns_and_turn_corners():
    play = Play("TKa1 tka14").do("march", 7, 8)
    assert play.reach("move", "a1") == {"a2", "a3", "a4", "b1", "b2", "b3", "c1", "c2"}


def test_h7_a_piece_takes_three_steps_in_one_go_or_several():
    play = Play("TKa1 tka14").do("march", 7, 8).do("move a1 a2").do("move a2 b2")
    assert "has 1 of its 3 left (H7)" in play.refusal("move b2 b4")
    assert "its 3 steps this turn (H7)" in play.do("move b2 b3").refusal("move b3 b4")
    play.do("next").do("march", 5, 6).do("next").do("march", 5, 6).do("move b3 e3")


def test_h7_a_detour_costs_its_steps():
    play = Play("TKa1 INa2 tka14").do("march", 7, 8)
    assert "4 steps away round what is in the way" in play.refusal("move a1 a3")


@pytest.mark.parametrize(
    ("kind", "open_to_it"), [("TK", {"h5"}), ("IN", {"c5", "e6"}), ("AR", set())]
)
def test_h8_who_enters_mountain_forest_lake_and_building(kind, open_to_it):
    for origin, square in (("h4", "h5"), ("c4", "c5"), ("e5", "e6"), ("d2", "d1")):
        play = Play(f"{kind}{origin} tka14").do("march", 5, 6)
        if square in open_to_it:
            play.do(f"move {origin} {square}")
        else:
            assert "(H8)" in play.refusal(f"move {origin} {square}")


def test_h8_nothing_enters_a_piece_or_its_own_headquarters():
    play = Play("TKf2 INe2 ing2").do("march", 5, 6)
    assert all("(H8)" in play.refusal(f"move f2 {square}") for square in ("f1", "e2", "g2"))


@pytest.mark.parametrize("before", [0, 1, 2])
def test_h9_one_shot_before_between_or_after_the_steps(before):
    play = Play("TKa1 INk1 ina3 inc1 tka14").do("assault", 2, 3)
    steps = ["move k1 k2", "move k2 k3"]
    for order in [*steps[:before], "attack a1 a3", *steps[before:]]:
        play.do(order)
    assert "one shot, and it has been taken (H9)" in play.refusal("attack a1 c1")


def test_h9_the_shot_may_be_left_unused():
    assert Play("TKa1 ina3").do("assault", 1, 3).do("next").status.seat == "north"


def test_h10_the_target_is_in_line_and_in_range_and_is_destroyed():
    play = Play("TKb2 inb4 ine2 inc3").do("assault", 1, 2)
    assert play.reach("attack") == {"b4"}
    assert "red die shows 2 (H10)" in play.refusal("attack b2 e2")
    assert "same row or column" in play.refusal("attack b2 c3")
    assert "b4" not in play.do("attack b2 b4").state.squares()


@pytest.mark.parametrize(("shooter", "prey"), [("TK", "in tk"), ("IN", "ar in"), ("AR", "tk ar")])
@pytest.mark.parametrize("target", ["tk", "in", "ar"])
def test_h11_who_shoots_whom(shooter, prey, target):
    play = Play(f"{shooter}a1 {target}a2").do("assault", 1, 1)
    if target in prey:
        play.do("attack a1 a2")
    else:
        assert "(H11)" in play.refusal("attack a1 a2")


def test_h11_a_headquarters_neither_shoots_nor_is_shot():
    play = Play("TKf12 inf2").do("assault", 1, 3)
    assert "cannot be shot (H11)" in play.refusal("attack f12 f14")
    assert "does not shoot (H11)" in play.refusal("attack f1 f2")


@pytest.mark.parametrize(
    ("pieces", "obstacle"),
    [
        ("TKh4 inh6", "The mountain on h5"),
        ("TKc4 inc6", "The forest on c5"),
        ("TKc1 ine1", "The building on d1"),
        ("TKe1 ing1", "South's headquarters on f1"),
        ("TKa1 ina3 INa2", "South's infantry on a2"),
        ("TKa1 ina3 ara2", "North's artillery on a2"),
    ],
)
def test_h12_what_blocks_a_shot(pieces, obstacle):
    shooter, target = (word[2:] for word in pieces.split()[:2])
    refusal = Play(pieces).do("assault", 1, 3).refusal(f"attack {shooter} {target}")
    assert refusal == f"{obstacle} blocks the shot (H12)."


@pytest.mark.parametrize(
    "pieces", ["TKe5 ine8", "TKc4 inc5", "TKh5 tkh3", "ARh4 tkh5", "INc5 inc3"]
)
def test_h12_a_lake_does_not_block_nor_does_the_ground_under_either(pieces):
    shooter, target = (word[2:] for word in pieces.split())
    Play(pieces).do("assault", 1, 3).do(f"attack {shooter} {target}")


@pytest.mark.parametrize("roll", [("march", 5, 6), ("assault", 2, 1)])
def test_h13_stepping_onto_the_headquarters_wins(roll):
    play = Play("ARf12 tka14").do(*roll).do("move f12 f14")
    assert (play.status.seat, play.status.outcome.winner) == (None, "south")
    assert play.refusal("next") == "The game is over."


def test_h13_no_path_leads_through_the_headquarters():
    assert "g14" not in Play("TKe14 tkf13 tke13").do("march", 5, 6).reach("move")


def test_h14_a_side_with_only_its_headquarters_loses():
    play = Play("tka1 INa2", "north").do("assault", 1, 1).do("attack a1 a2")
    assert play.status.outcome.winner == "north"


@pytest.mark.parametrize(("options", "limit"), [({}, 50), ({"quiet_limit": 3}, 3)])
def test_h15_the_game_is_drawn_after_the_quiet_turns(options, limit):
    play = Play("TKa1 tka14", **options)
    for _ in range(2 * limit):
        play.do("march", 5, 6).do("next")
    assert play.status.outcome.winner == "draw"


def test_h15_a_kill_starts_the_count_again():
    play = Play("TKa1 ina2 tka14", "north", quiet_limit=1).do("march", 5, 6).do("next")
    play.do("assault", 1, 1).do("attack a1 a2").do("next").do("march", 5, 6).do("next")
    assert play.status.outcome is None
    assert play.do("march", 5, 6).do("next").status.outcome.winner == "draw"


def test_example_white_6_and_5_need_four_pieces():
    play = Play("TKa1 TKc1 TKi1 TKk1 tka14").do("march", 5, 6)
    play.do("move a1 a4").do("move c1 c4").do("move i1 i4")
    assert "the turn has 2 left (H7)" in play.refusal("move k1 k4")
    assert play.do("move k1 k3").reach() == {"next"}


def test_example_green_3_red_1_ends_two_squares_short():
    play = Play("TKf4 inf9").do("assault", 3, 1).do("move f4 f7")
    assert "2 squares away, and the red die shows 1" in play.refusal("attack f7 f9")


def test_example_green_1_red_3_steps_into_line():
    Play("TKg4 inf7").do("assault", 1, 3).do("move g4 f4").do("attack f4 f7")


def test_example_green_3_red_3_shares_the_steps():
    play = Play("ARf3 INa1 tkf7 tka14").do("assault", 3, 3).do("move f3 f4").do("attack f4 f7")
    assert play.do("move a1 a3").reach() == {"next"}


def test_a_wide_board_names_its_columns_past_z():
    wide = document("HQa1 hqa2 TKz1 tkab2", map={"terrain": "\n".join(["." * 28] * 2)})
    Play(wide).do("march", 5, 6).do("move z1 ab1")
