"""Setting up (J11-J14), the deal (J33-J35), and who begins."""

from collections import Counter
from random import Random

import pytest

from instantwar.core.dice import FixedDice
from instantwar.core.errors import Refusal
from tests.games.junqi.positions import EXAMPLE, POINTS, new_game, position, read

CAMPS = {"b3", "d3", "c4", "b5", "d5", "b8", "d8", "c9", "b10", "d10"}


def as_in_j14():
    game = new_game()
    rows = reversed(EXAMPLE.replace("..", "").strip().splitlines())
    game.shelf = {"setup j14": " ".join(rows)}
    game.ask("deploy j14")
    return game


def assert_legal(game):
    for point in POINTS:
        label, row = game.at(point), int(point[1:])
        assert (label == "..") == (point in CAMPS)
        assert label == ".." or label.isupper() == (row <= 6)
        assert label.lower() != "fl" or point in ("b1", "d1", "b12", "d12")
        assert label.lower() != "mi" or row in (1, 2, 11, 12)
        assert label.lower() != "bm" or row not in (6, 7)


def test_j11_j12_j13_drawn_setups_are_legal_sound_and_varied():
    games = [new_game(seed=seed) for seed in range(150)]
    for game in games:
        assert_legal(game)
        assert game.plan("staff").actions == (("next",),)
    assert len({game.state.pieces for game in games}) == len(games)
    assert 50 < sum(game.at("b1") == "FL" for game in games) < 100


@pytest.mark.parametrize(
    ("swap", "rule"),
    [
        ("b1 a2", "J12"),
        ("a2 b1", "J12"),
        ("b2 a3", "J13"),
        ("a6 a4", "J13"),
        ("a2 b3", "J11"),
        ("a6 a7", "J11"),
    ],
)
def test_j13_a_forbidden_swap_names_its_rule(swap, rule):
    assert rule in as_in_j14().why_not(f"swap {swap}")


def test_j12_the_other_headquarters_may_hold_anything():
    game = as_in_j14().do("swap d1 a4")
    assert game.at("d1") == "BM"
    game.do("swap d1 a1, swap b1 d1")
    assert (game.at("b1"), game.at("d1")) == ("MI", "FL")


def test_j13_any_run_of_offered_swaps_stays_legal():
    game, rng = new_game(), Random(1)
    for _ in range(100):
        assert_legal(game.apply(rng.choice(game.legal()[1:])))


def test_j13_binds_only_the_setup():
    assert position("BM a5").do("a5 a6").at("a6") == "BM"


def test_j14_setups_are_unseen_in_open_mode_too():
    game = new_game("open").do("swap a6 e6")
    assert game.heard("blue") == []
    game.do("next")
    assert game.rules.has_secrets(game.state)
    assert {label for label in game.view("blue").pieces if label.isupper()} == {"XX"}
    assert "set" in game.why_not("move a7 b8")
    game.do("next")
    assert game.view("red") == game.state
    assert not game.rules.has_secrets(game.state)
    assert "J14" in game.why_not("swap a6 e6")


def test_j8_a_favourite_serves_blue_by_the_half_turn():
    game = as_in_j14()
    assert [game.at(p) for p in ("a6", "e6", "b1", "e4")] == ["MG", "GN", "FL", "FM"]
    game.ask("keep my wall")
    game.do("next").ask("deploy my", "blue")
    assert [game.at(p) for p in POINTS[:29:-1]] == [game.at(p).lower() for p in POINTS[:30]]


def test_another_setup_is_reached_by_legal_swaps():
    game, seen = new_game(), set()
    for seed in range(30):
        game.ask("shuffle", seed=seed)
        assert_legal(game)
        seen.add(game.state.pieces)
    assert len(seen) == 30


def test_favourites_are_listed_guarded_and_forgotten():
    game = new_game()
    assert "No set-up" in game.ask("deploy").text
    game.ask("keep wall")
    assert '"wall"' in game.ask("deploy").text
    game.ask("shuffle", seed=9)
    game.shelf |= {"setup torn": "FM FM ?? [/", "setup short": "FL"}
    for question, words in [
        ("keep", "name"),
        ("keep " + "x" * 33, "32"),
        ("deploy wal1", "Did you mean wall"),
        ("deploy torn", "damaged"),
        ("deploy short", "damaged"),
    ]:
        with pytest.raises(Refusal, match=words):
            game.ask(question)
    game.ask("forget wall")
    assert "setup wall" not in game.shelf
    with pytest.raises(Refusal, match="J14"):
        game.do("next, next").ask("shuffle")


@pytest.mark.parametrize(
    ("first_mover", "player", "faces", "seat"),
    [
        ("human", "", [], "red"),
        ("human", "blue", [], "blue"),
        ("computer", "red", [], "blue"),
        ("computer", "blue", [], "red"),
        ("random", "", [3, 3, 2, 5], "blue"),
        ("random", "", [6, 1], "red"),
    ],
)
def test_j15_the_first_mover(first_mover, player, faces, seat):
    rules = read({"options": {"first_mover": first_mover}}, player)
    state = rules.start(FixedDice(faces)).state
    for _ in range(2):
        state = rules.apply(state, ("next",), FixedDice()).state
    assert (rules.status(state).seat, rules.status(state).phase) == (seat, "play")


def test_j33_the_deal_is_face_down_and_knows_no_halves():
    games = [new_game("flip", seed) for seed in range(200)]
    view = games[0].view()
    assert [view.label_at(n) for n in range(60)] == [".." if p in CAMPS else "??" for p in POINTS]
    corners = Counter(game.at("a1").isupper() for game in games)
    assert 75 < corners[True] < 125
    assert len({game.state.pieces.index("FL") for game in games}) > 40


def test_j34_a_face_down_piece_neither_moves_nor_fights_and_blocks_the_railway():
    game = position("CP a2, ?lt a4, ?GN b2", "flip")
    assert game.ends("a2") == {"a1", "a3", "b3"}
    assert "J34" in game.why_not("a2 a4")
    assert "J34" in game.why_not("b2 c2")
    assert "face up" in game.why_not("flip a2")
    game.do("flip a4")
    assert game.heard("blue") == ["Red flips a4: Blue Lieutenant."]
    assert "a5" in game.ends("a4")


def first(game, label):
    return next(point for point in POINTS if game.at(point) == label)


@pytest.mark.parametrize(("label", "colours"), [("MI", ["red", "blue"]), ("fl", ["blue", "red"])])
def test_j35_the_first_flip_settles_the_colours(label, colours):
    game = new_game("flip")
    assert "J35" in game.why_not("move a2 b3")
    game.do(f"flip {first(game, label)}")
    assert [game.rules.known_as(game.state, seat.id) for seat in game.rules.seats] == colours
    assert game.status.seat == game.rules.seats[1].id


def test_j35_or_else_the_first_engineer():
    game = new_game("flip", colour_by="first_engineer")
    game.do(f"flip {first(game, 'FM')}")
    assert {action[0] for action in game.legal()} == {"flip"}
    game.do(f"flip {first(game, 'EN')}")
    assert game.heard("red")[-1] == "Player 1 is Blue, and Player 2 is Red."
    assert game.status.seat == "red"
