import pytest

from instantwar.core.definition import GameSetup
from instantwar.core.dice import FixedDice
from instantwar.core.fields import Fields
from instantwar.games.tyke import GAME
from tests.games.tyke.positions import CRAMPED, Play, document

BASES = ("place base 0105", "next", "place base 1105", "next")


def test_y1_the_standard_board():
    board = Play("tyke").rules.board
    assert (board.columns, board.rows) == (11, 9)
    assert [c for c in board.terrain if board.terrain[c] == "bridge"] == ["0603", "0607"]
    rivers = [c for c in board.terrain if board.terrain[c] == "river"]
    assert rivers == [f"060{row}" for row in (1, 2, 4, 5, 6, 8, 9)]
    for side, columns in (("west", range(1, 6)), ("east", range(7, 12))):
        assert set(board.halves[side]) == {f"{c:02}{r:02}" for c in columns for r in range(1, 10)}


def test_y1_no_piece_enters_the_river_but_the_bridges_cross_it():
    play = Play("M:0505 i:1109")
    assert "river, which nothing enters (Y1)" in play.refusal("move 0505 0605")
    assert "4 hexes away round what is in the way" in play.refusal("move 0505 0705")
    play.do("move 0505 0704")


def test_y1_the_halves_follow_a_winding_river_or_else_the_middle():
    def halves(terrain):
        return Play({**CRAMPED, "map": {"terrain": terrain}}).rules.board.halves

    assert halves(". ~ . .\n. . b .") == {
        "west": ["0101", "0102", "0202"],
        "east": ["0301", "0401", "0402"],
    }
    assert halves(". . .") == {"west": ["0101"], "east": ["0301"]}


def test_y1_other_terrain_is_scenery():
    source = document("B:0101 b:0601 M:0101 i:0601", map={"terrain": ". f s # = :"})
    Play(source).do("move 0101 0401 1 mobile")


@pytest.mark.parametrize(("faces", "first"), [((4, 3), "west"), ((2, 2, 1, 6), "east")])
def test_y2_the_higher_die_goes_first(faces, first):
    assert Play("tyke", start=faces).status.seat == first


@pytest.mark.parametrize(
    ("series", "faces", "first"),
    [(("west",), (), "east"), (("west", "east"), (), "west"), (("east", "draw"), (1, 2), "east")],
)
def test_y2_the_last_winner_goes_second_and_after_a_draw_they_roll(series, faces, first):
    rules = GAME.read(Fields.of({}), GameSetup(series=series))
    assert rules.start(FixedDice(faces)).state.to_act == first


def test_y3_a_base_goes_on_the_outer_edge_of_its_own_half():
    play = Play("tyke")
    edge = {f"010{r}" for r in range(1, 10)} | {f"0{c}0{r}" for c in range(1, 6) for r in (1, 9)}
    assert play.reach("place", "base") == edge
    assert "outer edge" in play.refusal("place base 0505")
    assert "West's half" in play.refusal("place base 1105")
    assert "(Y3)" in play.refusal("next")
    assert "already (Y3)" in play.do("place base 0105").refusal("place base 0106")
    assert play.rules.observe(play.do("next").state, "east").bases == {"west": "0105"}


def test_y4_the_first_player_puts_all_three_walls_and_then_the_second():
    play = Play("tyke", start=(1, 6)).do("place base 1105")
    assert "after both Bases (Y4)" in play.refusal("place wall 0903")
    play.all("next", "place base 0105", "next", "place wall 0903", "place wall 0904")
    assert "1 more wall" in play.refusal("next")
    assert all("(Y4)" in play.refusal(f"place wall {c}") for c in ("0903", "1105", "0403", "0603"))
    assert "only 3 walls" in play.do("place wall 0905").refusal("place wall 0906")
    play.all("next", "place wall 0301", "place wall 0302", "place wall 0303", "next")
    assert (play.status.seat, play.status.phase, play.status.turn) == ("east", "orders", 1)


def test_y4_a_wall_may_not_cut_its_base_from_the_bridges():
    play = Play("tyke").all("place base 0101", *BASES[1:], "place wall 0102")
    assert "without a route to a bridge (Y4)" in play.refusal("place wall 0201")
    Play("tyke").all(*BASES, "place wall 0503", "place wall 0504", "place wall 0507")


def test_y4_on_a_cramped_board_the_set_up_ends_when_no_wall_fits():
    play = Play(CRAMPED).all("place base 0101", "next", "place base 0501", "next").set_up()
    assert set(play.state.walls) == {"0102", "0202"}


def test_y5_nine_pieces_start_in_the_base():
    army = Play("tyke").do("place base 0105").state.stacks
    assert [(s.kind, s.count, s.at) for s in army] == [
        (kind, 3, "0105") for kind in ("artillery", "infantry", "mobile")
    ]


@pytest.mark.parametrize(("kind", "move", "far"), [("A", 1, 3), ("I", 2, 1), ("M", 3, 2)])
def test_y5_moves_and_ranges(kind, move, far):
    play = Play(f"{kind}:0301 i:1109")
    assert {c for c in play.reach("move") if c[:2] == "03"} == {f"030{2 + n}" for n in range(move)}
    play = Play(f"{kind}:0301 i:0302 a:0303 m:0304 i:0305")
    assert play.reach("attack") == {f"030{2 + n}" for n in range(far)}


def test_y6_once_a_later_kind_has_acted_the_earlier_are_done():
    play = Play("A:0301 I:0303 M:0305 i:0302").do("attack 0303 0302", 1)
    assert "as the infantry has acted (Y6)" in play.refusal("attack 0301 0302")
    assert "(Y6)" in play.refusal("move 0301 0201")
    assert "(Y6)" in play.do("move 0305 0306").refusal("move 0303 0304")
    play.all("next", "next", "move 0301 0201")


def test_y7_one_move_and_one_attack_in_either_order():
    first = Play("M:0303 i3:0305").do("attack 0303 0305", 1).do("move 0303 0304")
    second = Play("M:0303 i3:0305").do("move 0303 0304").do("attack 0304 0305", 1)
    for play in (first, second):
        assert play.reach() == {"next"}
        assert "(Y7" in play.refusal("move 0304 0303") and "(Y7)" in play.refusal(
            "attack 0304 0305"
        )


def test_y8_pieces_leave_the_base_alone_or_together():
    play = Play("M3:0105 I:0105 i:1109")
    assert "move 0105 0305 3 mobile (Y8)" in play.refusal("move 0105 0305")
    assert "(Y8)" in play.refusal("move 0105 0305 4 mobile")
    play.all("move 0105 0305 2 mobile", "move 0105 0102 1 mobile")
    assert [play.count(cell) for cell in ("0305", "0102", "0105")] == [2, 1, 1]


def test_y8_a_stack_never_splits():
    assert "never splits" in Play("M3:0305 i:1109").refusal("move 0305 0306 1 mobile")


def test_y8_with_split_stacks_the_rest_may_move_but_none_attacks_twice():
    play = Play("M3:0305 i3:0307", split_stacks="on").do("attack 0305 0307", 1, 1, 1)
    play.all("move 0305 0306 1 mobile", "move 0305 0406")
    assert [play.count(cell) for cell in ("0305", "0306", "0406")] == [0, 1, 2]
    assert play.reach() == {"next"}


@pytest.mark.parametrize(
    ("between", "crosses"), [("A:0302 i:1109", True), ("i:0302", False), ("W:0302 i:1109", False)]
)
def test_y9_a_path_crosses_friends_but_no_enemy_or_wall(between, crosses):
    assert ("0303" in Play(f"I:0301 {between}").reach("move", "0301")) == crosses


def test_y9_a_path_crosses_no_enemy_wall_and_neither_base():
    assert "0903" not in Play("I:0901 w:0902 i:1109").reach("move")
    assert "0106" not in Play("I:0104 i:1109").reach("move")
    assert "1106" not in Play("I:1104 i:1109").reach("move")


def test_y9_where_a_move_may_end():
    play = Play("I:0104 I:0103 A:0203 i:0204 W:0102")
    assert all("(Y9)" in play.refusal(f"move 0104 {c}") for c in ("0105", "0203", "0204", "0102"))
    play.do("move 0104 0103")
    assert Play("I:1104 A:0101 i3:1105").do("move 1104 1105").state.entered("west") == 1


def test_y10_a_merged_stack_stays_and_only_fresh_pieces_roll():
    play = Play("M:0303 M2:0304 i3:0305").do("attack 0303 0305", 1).do("move 0303 0304")
    assert play.count("0304") == 3
    assert "(Y7, Y10)" in play.refusal("move 0304 0303")
    assert play.do("attack 0304 0305", 6, 6).count("0305") == 1
    play.all("next", "next").do("attack 0304 0305", 1, 1, 1)


def test_y10_a_stack_that_has_fired_gains_no_dice_of_its_own_by_being_joined():
    play = Play("M:0303 M2:0304 i3:0305").do("attack 0304 0305", 1, 1).do("move 0303 0304")
    assert play.do("attack 0304 0305", 6).count("0305") == 2


def test_y11_nothing_blocks_fire_and_own_walls_are_safe():
    play = Play("A:0505 W:0504 w:0705 i:0805 I:0506")
    assert play.reach("attack", "0505") == {"0705", "0805"}
    assert "own walls (Y11)" in play.refusal("attack 0505 0504")
    assert "no enemy stack or wall" in play.refusal("attack 0505 0506")
    assert "infantry fires 1 (Y11)" in play.refusal("attack 0506 0705")


@pytest.mark.parametrize(("faces", "left"), [((1, 2, 3), 3), ((3, 4, 1), 2), ((4, 5, 6), 0)])
def test_y12_a_die_for_each_piece_and_four_to_six_hits(faces, left):
    play = Play("I3:0303 m3:0304 i:1109").do("attack 0303 0304", *faces)
    assert play.count("0304") == left
    assert (play.step.events[0].luck.expected, play.step.events[0].luck.actual) == (1.5, 3 - left)


@pytest.mark.parametrize(
    ("kind", "faces", "falls"),
    [
        ("A", (4, 1), True),
        ("I", (4, 1), False),
        ("M", (1, 6), False),
        ("I", (4, 4), True),
        ("M", (5, 6), True),
    ],
)
def test_y13_hits_that_destroy_a_wall(kind, faces, falls):
    play = Play(f"{kind}2:0703 w:0704 i:1109").do("attack 0703 0704", *faces)
    assert ("0704" not in play.state.walls) == falls


def test_y13_damage_does_not_carry_over():
    play = Play("I:0703 I:0705 w:0704 i:1109").do("attack 0703 0704", 6).do("attack 0705 0704", 6)
    assert "0704" in play.state.walls


def test_y14_hits_spill_from_target_to_target():
    play = Play("A3:0505 i:0704 m:0705 w:0706 a:1109").do("attack 0505 0704", 4, 5, 6)
    assert (play.status.phase, play.reach()) == ("spill", {"0705", "0706", "next"})
    assert "(Y14)" in play.refusal("move 0505 0504")
    assert "(Y11)" in play.refusal("spill 1109")
    play.all("spill 0706", "spill 0705")
    assert (play.status.phase, play.state.pieces("east"), play.state.walls) == ("orders", 1, {})


def test_y14_a_spill_may_be_declined_and_the_turn_goes_on():
    play = Play("A3:0505 i:0704 m:0705").do("attack 0505 0704", 4, 5, 1).do("next")
    assert "no hits left over" in play.refusal("spill 0705")
    assert play.do("move 0505 0504").count("0705") == 1


def test_y14_y13_holds_for_spilt_hits():
    pieces = "M3:0703 i:0704 w:0705 a:0702 a:1109"
    assert "2 mobile hits" in Play(pieces).do("attack 0703 0704", 6, 6, 1).refusal("spill 0705")
    assert not Play(pieces).do("attack 0703 0704", 6, 6, 6).do("spill 0705").state.walls
    assert Play(pieces).do("attack 0703 0705", 6, 6, 6).state.spill.hits == 1


def test_y15_pieces_in_a_base_neither_attack_nor_are_attacked_nor_leave_the_enemys():
    play = Play("A:0105 M:1105 A:1104 i:0104 i:1105 m:0105")
    assert play.reach("attack") == set()
    for order in ("attack 0105 0104", "attack 1104 1105", "move 1105 1106"):
        assert "(Y15)" in play.refusal(order)
    play.do("move 0105 0204 1 artillery").do("attack 0204 0104", 1)


def test_y16_all_remaining_pieces_in_the_enemy_base_win():
    play = Play("I:1104 M:1106 i:0909").do("move 1104 1105")
    assert play.winner is None
    assert play.do("move 1106 1105").winner == "west"


def test_y16_shooting_the_last_straggler_loses():
    play = Play("m:0105 a:0704 A2:0505 w:0705").do("attack 0505 0704", 6, 6)
    assert (play.winner, play.status.seat, play.state.spill) == ("east", None, None)


def test_y16_a_piece_at_home_is_a_straggler_too():
    assert Play("m:0105 a:1105 i:0704 A:0505").do("attack 0505 0704", 6).winner is None


def test_y17_a_side_with_no_pieces_loses():
    assert Play("A:0505 i:0704").do("attack 0505 0704", 6).winner == "west"


@pytest.mark.parametrize(
    ("pieces", "winner"),
    [
        ("M:1105 A:0101 i3:0303", "west"),
        ("M:1105 A:0909 m:0105 i2:0303", "east"),
        ("I3:0603 i:0303", "east"),
        ("I3:0607 i:1109", "draw"),
    ],
)
def test_y18_after_forty_quiet_turns_the_base_decides_and_then_the_half(pieces, winner):
    assert Play(pieces).all(*["next"] * 80).winner == winner


@pytest.mark.parametrize(
    ("order", "restarts"),
    [
        (("attack 0704 0705", 6), True),
        (("attack 0704 0703", 6), True),
        (("move 1104 1105",), True),
        (("attack 0704 0705", 1), False),
    ],
)
def test_y18_a_kill_a_fallen_wall_or_an_entry_starts_the_count_again(order, restarts):
    source = document("A:0704 M:1104 i2:0705 w:0703", "east", options={"quiet_limit": 1})
    play = Play(source).do("next").do(*order).do("next")
    assert (play.winner is None) == restarts
    if restarts:
        assert play.all("next", "next").winner == "west"
