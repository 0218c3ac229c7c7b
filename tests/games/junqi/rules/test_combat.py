"""Fights (J24-J27), and what the referee says of them (J28-J32)."""

import pytest

from tests.games.junqi.positions import POINTS, new_game, position, wander

DEFENDERS = ["fm", "gn", "mg", "bg", "co", "mj", "cp", "lt", "en", "bm", "mi", "fl"]
# J25, written out: Win, Loss or Both against each defender in turn.
TABLE = {
    "FM": "BWWWWWWWWBLW",
    "GN": "LBWWWWWWWBLW",
    "MG": "LLBWWWWWWBLW",
    "BG": "LLLBWWWWWBLW",
    "CO": "LLLLBWWWWBLW",
    "MJ": "LLLLLBWWWBLW",
    "CP": "LLLLLLBWWBLW",
    "LT": "LLLLLLLBWBLW",
    "EN": "LLLLLLLLBBWW",
    "BM": "BBBBBBBBBBBB",
}


def fight(attacker, defender, **options):
    game = position(f"{attacker} a6, {defender} a7", **options).do("a6 a7")
    assert game.at("a6") == ".."
    return {attacker: "W", defender: "L", "..": "B"}[game.at("a7")]


@pytest.mark.parametrize("mode", ["open", "dark"])
@pytest.mark.parametrize("attacker", TABLE)
def test_j24_j25_every_attacker_against_every_defender(attacker, mode):
    assert "".join(fight(attacker, other, mode=mode) for other in DEFENDERS) == TABLE[attacker]


def test_j25_options():
    assert [fight(x, "mi", mine_hit="trades") for x in ("FM", "LT", "EN")] == ["B", "B", "W"]
    assert fight("BM", "mi", bomb_vs_mine="fails") == "L"


@pytest.mark.parametrize("attacker", ["EN", "BM"])
def test_j25_an_engineer_or_a_bomb_takes_the_flag(attacker):
    assert position(f"{attacker} b11, mi a12").do("b11 b12").ending == ("red", "flag")


def test_j26a_the_flag_waits_for_its_mines_however_they_go():
    game = position("LT b11, BM a11, mi a12", flag_needs_mines="on")
    assert "1 to go" in game.why_not("b11 b12")
    assert game.do("a11 a12, e12 e11, b11 b12").ending == ("red", "flag")


def test_j26a_a_face_down_mine_is_still_on_the_board():
    assert "J26" in position("LT b11, ?mi a2", "flip").why_not("b11 b12")


def test_j26b_engineers_only():
    game = position("LT b11, EN a12, BM c12", flag_taker="engineer")
    assert "engineer" in game.why_not("b11 b12")
    assert "b12" in game.ends("a12") & game.ends("c12")


@pytest.mark.parametrize(
    ("others", "allowed"), [("LT a2", False), ("CP a2", True), ("LT d1", True), ("en a2", True)]
)
def test_j26b_the_smallest_counts_equals_and_ignores_the_locked(others, allowed):
    assert ("b12" in position(f"CP b11, {others}", flag_taker="smallest").ends("b11")) == allowed


def test_j26b_a_face_down_engineer_is_smaller():
    assert "an Engineer" in position("LT c3, fl c2, ?EN a9", "flip").why_not("c3 c2")
    game = position("LT c3, fl c2, ?EN a9, cp a10", "flip").do("flip a9, a10 a9")
    assert game.do("c3 c2").ending == ("red", "flag")


def test_j26c_a_bomb_may_be_barred():
    assert "bomb" in position("BM b11", bomb_vs_flag="barred").why_not("b11 b12")


def test_j27_without_losing_attacks_a_trade_is_still_legal():
    game = position("CP a6, mj a7, cp a5, mi b6", losing_attacks="off")
    assert game.ends("a6") == {"a5", "b5"}
    assert "J27" in game.why_not("a6 a7")


def test_j28_enemy_kinds_stay_hidden_after_a_fight():
    game = position("CO a6, cp a7", "dark").do("a6 a7")
    assert {label for label in game.view("red").pieces if label.islower()} == {"xx"}
    assert {label for label in game.view("blue").pieces if label.isupper()} == {"XX"}
    assert set(game.rules.observe(game.state, None).pieces) == {"..", "xx", "XX"}


def test_j28_the_public_rules_hold_no_secret():
    one, other = (position(f"CO a6, {x} a7", "dark").rules.public() for x in ("mi", "gn"))
    assert vars(one) == vars(other)


@pytest.mark.parametrize(("one", "other"), [("mi", "gn"), ("bm", "co")])
def test_j29_the_referee_gives_no_cause(one, other):
    games = [position(f"CO a10, {x} a11", "dark").do("a10 a11") for x in (one, other)]
    assert games[0].heard("red") == games[1].heard("red")
    assert games[0].scene() == games[1].scene()


def test_j29_a_quiet_move_is_announced():
    assert position("CO a6", "dark").do("a6 a7").heard("blue") == ["Red a6-a7 MOVE."]


def test_j30_the_flag_is_shown_when_the_marshal_falls():
    game = position("FM a10, mi a11", "dark").do("a10 a11")
    fought, shown = game.heard("blue")
    assert "a10-a11 LOSS" in fought
    assert "mine" not in fought.lower()
    assert shown.startswith("FLAG red b1")
    assert game.view("blue").label_at(POINTS.index("b1")) == "FL"
    assert game.view("red").label_at(POINTS.index("a11")) == "xx"


def test_j30_when_both_marshals_fall_the_attacker_is_first():
    game = position("FM a10, fm a11", "dark", "blue").do("a11 a10")
    assert [text.split(":")[0] for text in game.heard("red")[1:]] == [
        "FLAG blue b12",
        "FLAG red b1",
    ]


def test_j30_can_be_switched_off():
    game = position("FM a10, mi a11", "dark", flag_reveal="off").do("a10 a11")
    assert len(game.heard("blue")) == 1
    assert "FL" not in game.view("blue").pieces


def test_j32_an_open_fight_names_both_kinds():
    game = position("FM a10, mi a11").do("a10 a11")
    assert game.heard("blue") == ["Red a10-a11 LOSS: Field Marshal falls to Mine."]
    assert game.view("blue") == game.state


def test_j24_pieces_and_casualties_make_25_a_side():
    def casualties(game):
        return game.presenter.report(game.view("red"), game.viewer())["casualties"]

    assert casualties(new_game()) == []
    quiet = position("CP a6")
    assert casualties(quiet) == casualties(quiet.do("a6 a7"))
    for game in wander(new_game(), 150):
        report = game.presenter.report(game.view("red"), game.viewer())
        sides = [piece["side"] for piece in report["pieces"] + report["casualties"]]
        assert (sides.count("red"), sides.count("blue")) == (25, 25)
    assert casualties(game)
