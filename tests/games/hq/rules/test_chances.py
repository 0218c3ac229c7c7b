"""The odds that the player is shown and the opponents use, against trying every order."""

from fractions import Fraction
from random import Random

import pytest

from instantwar.core.dice import FixedDice
from instantwar.games.hq.bots.evaluate import capture_chance, shot_chance
from instantwar.games.hq.bots.field import survey
from instantwar.games.hq.rules import chances
from tests.games.hq.positions import Play


def by_trial(play, green, red):
    """The squares that can be shot with a roll, and whether the headquarters can be taken."""
    rules, shot, taken = play.rules, set(), False
    queue = [rules.apply(play.state, ("assault",), FixedDice((green, red))).state]
    seen = set(queue)
    for state in queue:
        taken |= state.headquarters("north") is None
        for action in rules.actions(state):
            shot |= {action[2]} if action[0] == "attack" else set()
            single = action[0] == "move" and action[2] in rules.board.neighbours[action[1]]
            if single or action[0] == "attack":
                after = rules.apply(state, action, FixedDice()).state
                queue += [after] * (after not in seen)
                seen.add(after)
    return shot, taken


def skirmish(seed, squares):
    rng, board = Random(seed), Play("hq").rules.board
    kinds = ["TK", "IN", rng.choice(["TK", "AR", "IN"]), "tk", "in", "ar"]
    free = [square for square in squares if board.terrain[square] == "open" and square != "f14"]
    places = rng.sample(free, len(kinds))
    return Play(" ".join(map("".join, zip(kinds, places, strict=True))) + " ina1")


MIDDLE = [f"{column}{row}" for column in "cdefg" for row in range(5, 11)]
GATE = [f"{column}{row}" for column in "efg" for row in range(11, 15)]


@pytest.mark.parametrize(
    ("target", "share"),
    [("f6", 36), ("f7", 35), ("f8", 30), ("f9", 19), ("f10", 6), ("f11", 0)],
)
def test_h6_the_chance_of_a_shot_up_an_open_file(target, share):
    play = Play(f"TKf4 in{target}")
    expected = pytest.approx(Fraction(share, 36))
    assert chances.any_shot(play.rules.board, play.state.pieces, "south") == expected
    field = survey(play.rules.board, play.state)
    pieces, occupied, prey = field.position(play.state)
    reached = field.walk(pieces, field.ground & ~occupied)
    assert shot_chance(reached, field.sights(prey, occupied), field.sides[0]) == expected


@pytest.mark.parametrize("squares", [MIDDLE, GATE], ids=["middle", "gate"])
@pytest.mark.parametrize("seed", range(8))
def test_the_odds_are_those_found_by_trying_every_order(seed, squares):
    play = skirmish(seed, squares)
    board, pieces = play.rules.board, play.state.pieces
    for roll in chances.ROLLS:
        shot, taken = by_trial(play, *roll)
        assert shot == {
            p.at for p in play.state.army("north") if roll in chances.risk(board, pieces, p)
        }
        assert taken == (roll in chances.capture_rolls(board, pieces, "south")[1])


@pytest.mark.parametrize(
    ("pieces", "share"),
    [
        ("TKf11 ina1", 36),
        ("TKf10 ina1", 0),
        ("TKf12 inf13 ine14 ing14", 30),
        ("TKf11 inf13 ine14 ing14", 18),
        ("ARf12 inf13 ine14 ing14", 0),
        ("ARf12 TKc13 inf13 ine14 ing14", 10 + 9),
    ],
)
def test_h13_the_chance_of_taking_the_headquarters(pieces, share):
    play = Play(pieces)
    board, expected = play.rules.board, pytest.approx(share / 36)
    assert chances.capture_chance(board, play.state.pieces, "south") == expected
    field = survey(board, play.state)
    position = field.position(play.state)
    reached = field.walk(position.pieces, field.ground & ~position.occupied)
    assert capture_chance(field, position, 0, reached) == expected
