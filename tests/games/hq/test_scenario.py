"""Scenarios and saved states: what is read, and what is refused."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from instantwar.core.errors import BadFile, Refusal
from instantwar.games.hq.state import Piece, State
from tests.games.hq.positions import CRAMPED, Play, document, on_map
from tests.helpers import rules_of


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (document("TKa1 tkz9"), "(H1)"),
        (document("TKa1 tka1"), "one piece (H2)"),
        (document("ARa1 ARa2 ARa3 tka9"), "only 2 artillery (H2)"),
        (document("HQe1 HQg1 TKa1 tka9"), "only 1 headquarters (H2)"),
        (document("HQc3 TKa1 tka9"), "(H3)"),
        (document("TKc5 tka9"), "forest, which only infantry enters (H8)"),
        (document("INd1 tka9"), "building, which nothing enters (H8)"),
        (document("TKa1"), "North has no army, so it has already lost (H14)"),
        ({**document("TKa1 tka9"), "units": document("TKa1 tka9")["units"][:3]}, "(H2)"),
        (document("TKa1 tka9", "east"), "south or north"),
        (document("TKa1 tka9", options={"quiet_limit": 0}), "1 to 999"),
        (on_map("B.B\nB.B"), "3 rows of its own"),
        (on_map(".......\n" * 6), "two buildings"),
        (on_map("B.B\n" * 6), "no room"),
        (on_map("B.X\n" * 6), '"X" in column 3'),
    ],
)
def test_an_impossible_scenario_is_refused_with_its_rule(source, words):
    with pytest.raises(BadFile) as error:
        rules_of(source)
    assert words in str(error.value)


def test_names_and_squares_are_read_in_any_case():
    source = document("TKa1 tka9", "North")
    source["units"][0] |= {"side": "SOUTH", "kind": "Tank", "at": " C03 "}
    source["units"][2] |= {"kind": "Headquarters"}
    play = Play(source)
    assert Piece("south", "tank", "c3") in play.state.pieces
    assert (play.status.seat, play.status.phase) == ("north", "choice")


@pytest.mark.parametrize("seed", range(10))
def test_h8_no_set_up_on_rough_ground_can_strand_a_piece(seed):
    play, rng = Play(on_map(CRAMPED)), Random(seed)
    for _ in range(13):
        play.do(" ".join(rng.choice(list(play.rules.actions(play.state)))))
    assert play.reach() == {"next"}


ARMIES = Play("TKa1 tka9").state


@pytest.mark.parametrize(
    "state",
    [
        replace(ARMIES, turn=0),
        replace(ARMIES, quiet=-1),
        replace(ARMIES, quiet=101),
        replace(ARMIES, fired=True),
        replace(ARMIES, dice=(5, 6)),
        replace(ARMIES, phase="march"),
        replace(ARMIES, phase="march", dice=(8, 8)),
        replace(ARMIES, phase="assault", dice=(1, 4)),
        replace(
            ARMIES,
            phase="assault",
            dice=(1, 1),
            pieces=(*ARMIES.pieces, Piece("south", "tank", "b1", 2)),
        ),
        replace(
            ARMIES,
            phase="march",
            dice=(7, 8),
            pieces=(*ARMIES.pieces, Piece("south", "tank", "b1", -9)),
        ),
        replace(
            ARMIES,
            phase="march",
            dice=(7, 8),
            pieces=(*ARMIES.pieces, Piece("north", "tank", "b1", 1)),
        ),
        replace(ARMIES, pieces=(*ARMIES.pieces, Piece("south", "tank", "\x1b[2J"))),
        replace(ARMIES, pieces=ARMIES.pieces * 2),
        replace(ARMIES, pieces=ARMIES.pieces[1:]),
        replace(ARMIES, pieces=()),
        replace(ARMIES, phase="setup"),
        State((), "north", "setup", "south"),
        State(
            tuple(Piece("south", "tank", at) for at in ("e1", "f1", "g1")),
            "south",
            "setup",
            "south",
        ),
    ],
)
def test_check_refuses_a_state_that_play_cannot_reach(state):
    with pytest.raises(Refusal, match=r"\(H\d+") as error:
        rules_of("hq").check(state)
    assert str(error.value).isprintable()


@pytest.mark.parametrize("change", [{"to_act": "west"}, {"phase": "lunch"}, {"cheat": 1}])
def test_a_state_with_an_unknown_word_does_not_decode(change):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(msgspec.to_builtins(ARMIES) | change, State)
