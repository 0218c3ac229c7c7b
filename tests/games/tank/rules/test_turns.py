import pytest
from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.games.tank.state import Loss, Piece
from tests.games.tank.battles import Battle, unit


def test_t18_t20_commons_then_liberation_until_the_last_turn():
    battle = Battle("T0101", "t0909", turns=2)
    halves = []
    while battle.status.seat:
        halves.append((battle.status.turn, battle.status.seat))
        battle.play("next")
    assert halves == [(1, "commons"), (1, "liberation"), (2, "commons"), (2, "liberation")]
    assert (battle.status.turn, battle.status.outcome.winner) == (2, "draw")
    assert not list(battle.rules.actions(battle.state))


@pytest.mark.parametrize(
    ("ours", "theirs", "score", "winner"),
    [(1, 0, 1, "commons"), (0, 1, -1, "liberation"), (1, 1, 0, "draw")],
)
def test_t19_t20_the_sign_of_the_score_decides(ours, theirs, score, winner):
    battle = Battle("T0101", "i0102", "t0909", "I0908", turns=1)
    for order in ["attack 0101 0102"] * ours + ["next"] + ["attack 0909 0908"] * theirs + ["next"]:
        battle.play(order, 1)
    assert (battle.status.score, battle.status.outcome.winner) == (score, winner)


def test_t20_losing_the_last_unit_in_the_enemys_turn_ends_the_battle_at_once():
    battle = Battle("I0101", "t0102", "t0909", to_act="liberation")
    battle.play("attack 0102 0101", 1)
    assert battle.status.seat is None
    assert battle.status.outcome.reason == (
        "The Commons have no units left. The Liberation win, with a final score of -1."
    )
    assert not list(battle.rules.actions(battle.state))


def test_t20_a_side_that_is_wiped_out_still_wins_on_the_score():
    battle = Battle(unit("T0505", defence=1), "i0504", "i0506", "t0909")
    for order in "attack 0505 0504", "next", "next", "attack 0505 0506", "next":
        battle.play(order, 1)
    battle.play("move 0909 0707")
    battle.play("next")
    battle.play("next")
    battle.play("move 0707 0506")
    battle.play("attack 0506 0505", 1)
    assert (battle.status.score, battle.status.outcome.winner) == (1, "commons")


A, B = Piece(0, "0101"), Piece(1, "0103")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"turn": 0}, "turn 0"),
        ({"turn": 13}, "turn 13"),
        ({"to_act": "pirates\x1b"}, 'no side "pirates?"'),
        ({"to_act": ""}, "no side"),
        ({"to_act": None}, "units and turns left"),
        ({"pieces": (A,)}, "not those of the scenario"),
        ({"pieces": (B, A)}, "in order"),
        ({"pieces": (A, Piece(-1, "0103"))}, "not those of the scenario"),
        ({"pieces": (A, B, Piece(2, "0104"))}, "not those of the scenario"),
        ({"losses": (Loss(1, 1),)}, "each once"),
        ({"pieces": (A,), "losses": (Loss(1, 2),)}, "has not been played"),
        ({"pieces": (A,), "losses": (Loss(1, 0),)}, "has not been played"),
        ({"pieces": (A,), "losses": (Loss(1, 1),)}, "lost its last unit"),
        ({"pieces": (), "losses": (Loss(0, 1), Loss(1, 1)), "to_act": None}, "lost its last unit"),
        ({"pieces": (A, Piece(1, "0101"))}, "one hex"),
        ({"pieces": (A, Piece(1, "0105"))}, "not a hex of the map"),
        ({"pieces": (A, Piece(1, "103"))}, "not a hex of the map"),
        ({"pieces": (A, Piece(1, "0102"))}, "closed to it"),
        ({"pieces": (A, Piece(1, "0103", moved=True))}, "out of its turn"),
        ({"pieces": (Piece(0, "0101", fired=True, dispersed=True), B)}, "while dispersed"),
    ],
)
def test_an_impossible_state_is_refused(changes, cause):
    battle = Battle("T0101", "t0103", terrain="./~/./.")
    with pytest.raises(Refusal) as refusal:
        battle.rules.check(replace(battle.state, **changes))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("before", "order", "reason"),
    [
        ("", "move", "Name one unit and one hex"),
        ("", "attack 0101 0102 0103", "Name one unit and one target"),
        ("", "next 0101", "by itself"),
        ("", "move 0101 0909", "runs from 0101 to 0608"),
        ("", "move 0202 0203", "no unit on 0202"),
        ("", "move 0104 0105", "t1 on 0104 is an enemy"),
        ("", "move 0601 0602", "A1 is dispersed"),
        ("", "move 0101", "Say where"),
        ("", "move 0608", "boxed in"),
        ("", "move 0101 0101", "already on 0101"),
        ("", "move 0101 0102", "I1 is on 0102"),
        ("", "move 0101 0104", "To fire: attack T1 t1"),
        ("", "move 0101 0301", "river, which is closed to T1"),
        ("", "move 0101 0401", "no way to 0401"),
        ("", "move 0101 0204", "costs 6 movement points, and T1 has 3"),
        ("", "move 0101 0103", "block the way to 0103. The way round costs 5, and T1 has 3"),
        ("move 0101 0201", "move 0201 0101", "already moved"),
        ("move 0101 0201,move 0102 0103,attack 0103 0104", "attack 0103 0104", "already fired"),
        ("move 0102 0103,attack 0103 0104", "move 0103 0102", "has fired, so it cannot move"),
        ("", "attack 0101", "a target within 2 hexes"),
        ("", "attack 0101 0201", "no unit on 0201"),
        ("", "attack 0101 0102", "I1 is not an enemy"),
        ("", "attack 0101 0104", "out of range: 3 hexes away, and T1 fires 2"),
        ("next,next", "next", "The battle is over"),
    ],
)
def test_each_wrong_order_gets_its_own_reason(before, order, reason):
    terrain = "..~.../.f~.../..~.../..~.../..~.../..~.../..~..~/..~.~."
    dispersed = unit("A0601", dispersed=True)
    battle = Battle("T0101", "I0102", dispersed, "A0608", "t0104", terrain=terrain, turns=1)
    for each in filter(None, before.split(",")):
        battle.play(each, 6)
    assert reason in battle.refusal(order)
