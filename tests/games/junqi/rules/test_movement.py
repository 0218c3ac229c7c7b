"""The board (J1-J10) and moving on it (J15-J23)."""

from collections import Counter

import pytest

from instantwar.core.errors import Refusal
from instantwar.games.junqi import board
from tests.games.junqi.positions import POINTS, new_game, position


def links(neighbours):
    return {
        frozenset((POINTS[point], POINTS[other]))
        for point, others in enumerate(neighbours)
        for other in board.members(others)
    }


def chains(*texts):
    return {
        frozenset(pair)
        for text in texts
        for pair in zip(text.split(), text.split()[1:], strict=False)
    }


def test_j1_j2_j3_sixty_points_with_ten_camps_and_four_headquarters():
    cells = new_game().presenter.board("red").cells
    assert list(cells) == POINTS
    camps = {name for name, cell in cells.items() if cell.terrain == "camp"}
    assert camps == {"b3", "d3", "c4", "b5", "d5", "b8", "d8", "c9", "b10", "d10"}
    assert {name for name, cell in cells.items() if cell.terrain == "hq"} == {
        "b1",
        "d1",
        "b12",
        "d12",
    }
    assert {len(cells[name].neighbours) for name in camps} == {8}
    assert [len(cells[name].neighbours) for name in ("b1", "d12", "a1", "e12")] == [3, 3, 2, 2]


def test_j4_the_railways():
    sides = (" ".join(f"{column}{row}" for row in range(2, 12)) for column in "ae")
    rows = (" ".join(f"{column}{row}" for column in "abcde") for row in (2, 6, 7, 11))
    assert links(board.RAILS) == chains(*sides, *rows, "c6 c7")
    assert len(links(board.RAILS)) == 35


def test_j5_j7_the_roads():
    across = (" ".join(f"{c}{row}" for c in "abcde") for row in (1, 3, 4, 5, 8, 9, 10, 12))
    halves = (range(1, 7), range(7, 13))
    up = (" ".join(f"{c}{row}" for row in half) for c in "bcd" for half in halves)
    diagonals = chains(
        *("a2 b3 c4 d5 e6", "e2 d3 c4 b5 a6", "c2 b3 a4 b5 c6 d5 e4 d3 c2"),
        *("a7 b8 c9 d10 e11", "e7 d8 c9 b10 a11", "c7 b8 a9 b10 c11 d10 e9 d8 c7"),
    )
    roads = chains(*across, *up, "a1 a2", "e1 e2", "a11 a12", "e11 e12") | diagonals
    assert links(board.ROADS) == roads
    assert len(roads) == 98


def test_j6_mountains_close_two_of_the_five_crossings():
    game = position("CP b6, LT d6")
    assert "Mountains" in game.why_not("b6 b7")
    assert "J6" in game.why_not("d6 d7")


@pytest.mark.parametrize("turn", [board.mirror, board.half_turn])
def test_j8_the_board_is_symmetric(turn):
    for neighbours in (board.ROADS, board.RAILS):
        for point, others in enumerate(neighbours):
            assert set(map(turn, board.members(others))) == set(
                board.members(neighbours[turn(point)])
            )


@pytest.mark.parametrize("mode", ["dark", "open", "flip"])
def test_j9_the_armies(mode):
    army = {
        "FM": 1,
        "GN": 1,
        "MG": 2,
        "BG": 2,
        "CO": 2,
        "MJ": 2,
        "CP": 3,
        "LT": 3,
        "EN": 3,
        "BM": 2,
        "MI": 3,
        "FL": 1,
    }
    both = army | {label.lower(): count for label, count in army.items()}
    assert Counter(map(new_game(mode).at, POINTS)) == both | {"..": 10}


@pytest.mark.parametrize("piece", ["MI", "FL"])
def test_j10_mines_and_flags_never_move(piece):
    game = position(f"{piece} a2")
    assert game.ends("a2") == set()
    assert "J10" in game.why_not("a2 a3")


def test_j15_players_alternate_and_cannot_pass():
    game = position("CP a6, lt a7")
    assert "J15" in game.why_not("next")
    assert "Blue's" in game.why_not("a7 a8")
    assert game.do("a6 a5").status.seat == "blue"  # no attack is compulsory
    assert game.do("a7 a8").status.seat == "red"
    assert game.status.turn == 2


def test_j16_a_road_move_is_one_link_and_stops_on_the_railway():
    game = position("CP c5")
    assert game.ends("c5") == {"b5", "d5", "c4", "c6"}
    assert "J16" in game.why_not("c5 c7")


@pytest.mark.parametrize(
    ("pieces", "ends"),
    [
        pytest.param("CP a6", "a2 a3 a4 a5 a7 a8 a9 a10 a11 b6 c6 d6 e6 b5", id="x1"),
        pytest.param("CP c6", "a6 b6 d6 e6 c7 b5 c5 d5", id="x2"),
        pytest.param("CP b6", "a6 c6 d6 e6 b5", id="x3"),
        pytest.param("BM b6", "a6 c6 d6 e6 b5", id="bomb"),
        pytest.param("EN c6, LT b6, LT d6, fm c7", "b5 c5 d5 c7", id="x5"),
        pytest.param("EN c4", "b3 c3 d3 b4 d4 b5 c5 d5", id="engineer-on-a-road"),
    ],
)
def test_j17_j18_moves(pieces, ends):
    assert position(pieces).ends(pieces.split()[1].rstrip(",")) == set(ends.split())


def test_j18_an_engineer_goes_anywhere_on_the_railway():
    railway = {p for p in POINTS if p[1:] in ("2", "6", "7", "11")}
    railway |= {p for p in POINTS if p[0] in "ae" and p[1:] not in ("1", "12")}
    assert position("EN a2").ends("a2") == railway - {"a2"} | {"a1", "b3"}
    assert len(railway) == 32


def test_j18_an_engineer_cannot_jump():
    game = position("EN a2, LT a3, LT b2")
    assert game.ends("a2") == {"a1", "b3"}
    assert "J18" in game.why_not("a2 a5")


def test_any_piece_slides_and_takes_the_flag_and_none_leaves_a_headquarters():
    game = position("MJ a2, cp a9, LT c12, CO d1")
    assert {p for p in game.ends("a2") if p[0] == "a"} == {f"a{row}" for row in (1, *range(3, 10))}
    assert "a9 blocks" in game.why_not("a2 a10")
    assert "Only an engineer" in game.why_not("a2 b6")
    assert game.ends("d1") == set()
    assert "J19" in game.why_not("d1 d2")
    assert game.do("c12 b12").ending == ("red", "flag")


def test_j19_a_winner_on_a_headquarters_never_moves_again():
    game = position("GN d11, lt d12").do("d11 d12, e12 e11")
    assert (game.at("d12"), game.ends("d12")) == ("GN", set())


def test_j19_an_empty_headquarters_may_be_entered_and_without_the_lock_left():
    assert position("GN d2").do("d2 d1, e12 e11").ends("d1") == set()
    assert position("GN d2", hq_lock="off").do("d2 d1, e12 e11").ends("d1") == {"c1", "d2"}


def test_j20_a_move_ends_on_an_empty_point_or_an_enemy():
    game = position("CP a6, LT a5, lt a7")
    assert "J20" in game.why_not("a6 a5")
    assert "attack a6 a7" in game.why_not("move a6 a7")
    assert "move a6 b6" in game.why_not("attack a6 b6")


def test_j21_a_camp_shelters_a_piece_and_lets_it_strike():
    game = position("BM c4, lt b5, lt c5")
    assert "J21" in game.why_not("c4 b5")
    game.do("c4 c5")
    assert (game.at("c4"), game.at("c5")) == ("..", "..")
    assert game.do("b5 c4").at("c4") == "lt"


@pytest.mark.parametrize(
    ("label", "safe"), [("lt", True), ("bm", True), ("mi", False), ("fl", False)]
)
def test_j22_a_safe_headquarters(label, safe):
    game = position(f"GN d11, {label} d12", hq_safe="on")
    assert ("d12" not in game.ends("d11")) == safe
    assert not safe or "J22" in game.why_not("d11 d12")


def test_j23_a_move_off_the_board_or_from_nowhere_is_refused():
    game = position("CP a6, LT a12")
    for order in ("a12-a13", "f1-e1", "a0-a1"):
        with pytest.raises(Refusal, match="no point"):
            game.spell(order)
    assert "another point" in game.why_not("a6-a6")
    assert "no piece on c4" in game.why_not("c4-c5")


@pytest.mark.parametrize("mode", ["dark", "flip"])
def test_j23_any_words_at_all_get_a_reason(mode):
    game = new_game(mode)
    for verb in game.presenter.verbs:
        for words in ((), ("a6",), ("zz",), ("a6", "b3"), ("a6", "a7", "a8"), ("", "")):
            action = (verb, *words)
            assert game.rules.allows(game.view(), action) or game.rules.why_not(game.view(), action)


def test_j23_nothing_is_legal_after_the_end():
    game = position("LT c12").do("c12 b12")
    assert game.legal() == []
    assert "over" in game.why_not("e12 e11")
