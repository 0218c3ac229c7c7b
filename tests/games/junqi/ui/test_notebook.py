"""What can be deduced of a hidden piece, and the guesses that a player adds."""

import pytest

from instantwar.core.errors import Refusal
from instantwar.core.text import plain
from instantwar.games.junqi.board import members
from instantwar.games.junqi.pieces import KIND
from instantwar.games.junqi.rules.deduction import chances, possible_kinds
from tests.games.junqi.positions import POINTS, new_game, position, wander

SOLDIERS = {"fm", "gn", "mg", "bg", "co", "mj", "cp", "lt", "en"}


def may_be(game, point):
    pieces = game.presenter.report(game.view("red"), game.viewer())["pieces"]
    return set(next(piece for piece in pieces if piece["at"] == point)["may_be"])


def face(game, point, **more):
    slot = game.presenter.board("red").drawings["standard"].slots[point]
    stamps = game.scene(**more).stamps
    return next(plain(stamp.text) for stamp in stamps if (stamp.x, stamp.y) == slot[:2])


def test_j12_j13_the_starting_point_narrows_a_piece():
    game = new_game().do("next, next")
    assert may_be(game, "a7") == SOLDIERS
    assert may_be(game, "a8") == SOLDIERS | {"bm"}
    assert may_be(game, "a11") == SOLDIERS | {"bm", "mi"}
    assert may_be(game, "b12") == SOLDIERS | {"bm", "mi", "fl"}


def test_j10_j18_a_move_rules_out_a_mine_and_a_corner_proves_an_engineer():
    game = position("en a11", "dark", "blue").do("a11 a10")
    assert (may_be(game, "a10"), face(game, "a10")) == (SOLDIERS | {"bm"}, "??")
    game.do("e1 e2, a10 b7")
    assert (may_be(game, "b7"), face(game, "b7")) == ({"en"}, "en")
    assert "must be an Engineer. It began on a11, turned a corner." in game.ask("look b7").text


def test_j25_fights_narrow_a_piece():
    game = position("CO a6, mg a7, GN a2", "dark").do("a6 a7")
    assert may_be(game, "a7") == {"bg", "mg", "gn", "fm", "mi"}
    game.do("a7 a8")
    assert face(game, "a8") == "6+"
    assert "any rank from Brigadier to Field Marshal" in game.ask("look a8").text


def test_j9_counting_there_is_one_marshal():
    game = position("GN a6, fm a7, MG e6, gn e7", "dark", "blue").do("a7 a6, e1 e2, e7 e6")
    assert (may_be(game, "a6"), may_be(game, "e6")) == ({"fm"}, {"gn"})
    assert not may_be(game, "e12") & {"fm", "gn"}


@pytest.mark.parametrize(("enemy", "lost"), [("bm", "1 Bomb"), ("fm", "1 Field Marshal")])
def test_j30_the_flag_tells_whether_a_marshal_fell(enemy, lost):
    game = position(f"FM a6, {enemy} a7", "dark").do("a6 a7")
    assert game.presenter.score(game.view("red"), game.viewer())[-1].text.startswith(lost)


@pytest.mark.parametrize(
    "options", [{}, {"mine_hit": "trades", "bomb_vs_mine": "fails", "flag_reveal": "off"}]
)
def test_the_truth_is_never_ruled_out(options):
    for seed in range(3):
        for game in wander(new_game(seed=seed, **options), 300, seed):
            for seat in ("red", None) if game.state.last_fight else ():
                view = game.rules.observe(game.state, seat)
                possible = possible_kinds(view, game.rules.settings, given=False)
                assert all(KIND[game.state.pieces[n]] in members(possible[n]) for n in possible)
                odds = chances({piece: possible[piece] for piece in view.army(1)})
                assert sum(each[KIND["mi"]] for each in odds.values()) == pytest.approx(3, abs=0.2)


def test_odds_against_an_untouched_army_follow_from_its_numbers():
    # A front-row piece is any of 19 soldiers: 11 are below a Colonel, 2 its equal and 6 above.
    game = new_game()
    game.do(f"swap a6 {next(p for p in POINTS if game.at(p) == 'CO')}")
    assert "WIN 58%, BOTH 11%, LOSS 32%" in game.do("next, next").ask("odds a6 a7").text


def test_a_guess_follows_its_piece_until_it_is_rubbed_out_or_disproved():
    game = position("CO a6, mg a8", "dark")
    game.ask("guess a8 炸弹")
    game.do("e1 e2, a8 a7")
    assert face(game, "a7") == "bm?"
    assert "Your guess is a Bomb" in game.ask("look a7").text
    assert any("BM" in plain(row) for row in game.ask("notebook").page.body[:2])
    game.ask("guess a7")
    assert face(game, "a7") == "??"
    game.ask("guess a7 captain")
    assert face(game.do("a6 a7"), "a7") == "6+"


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("guess a7 bomb", "cannot be a Bomb"),
        ("guess a6 bomb", "no hidden piece"),
        ("guess b3 bomb", "no hidden piece"),
        ("guess a8 bom", "Did you mean bomb"),
        ("guess", "Name a point"),
        ("guess bomb", "Name a point"),
    ],
)
def test_a_senseless_guess_is_refused(question, words):
    with pytest.raises(Refusal, match=words):
        new_game().ask(question)


def test_damaged_notes_are_ignored():
    game = new_game()
    clean = game.scene(cursor="a8")
    game.notes = {"a8": "\x1b[2J", "a9": "xx", "zz": "fm", "a7": ".."}
    assert game.scene(cursor="a8") == clean
