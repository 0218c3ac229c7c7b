"""Scenarios and saved states: what is read, and what is refused."""

import pytest
from msgspec.structs import replace

from instantwar.core.errors import BadFile, Refusal
from instantwar.games.tyke.state import Spill, Stack
from tests.games.tyke.positions import CRAMPED, Play, document
from tests.helpers import rules_of


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (document("A:1210 i:0909"), "off the map"),
        (document("A:0605 i:0909"), "river, which nothing enters (Y1)"),
        (document("B:0303 A:0101 i:0909"), "outer edge, where a Base must go (Y3)"),
        (document("B:0701 A:0101 i:0909"), "West's half, where its Base must go (Y3)"),
        (document("B:0101 B:0109 A:0303 i:0909"), "only one Base (Y3)"),
        ({**document(""), "units": document("A:0101 i:0909")["units"][:3]}, "East needs a Base"),
        (document("W:0905 A:0101 i:0909"), "where its walls must go (Y4)"),
        (document("W:0301 W:0302 W:0303 W:0304 A:0101 i:0909"), "only 3 walls (Y4)"),
        (document("B:0101 W:0102 W:0201 A:0303 i:0909"), "without a route to a bridge (Y4)"),
        (document("W2:0301 A:0303 i:0909"), "from 1 to 1"),
        (document("A2:0101 A2:0102 i:0909"), "(Y5)"),
        (document("A0:0101 i:0909"), "whole number"),
        (document("A:0303 I:0303 i:0909"), "one side and kind stack (Y9)"),
        (document("I:0303 i:0303"), "one side and kind stack (Y9)"),
        (document("W:0303 A:0303 i:0909"), "holds a wall, which no piece enters (Y9)"),
        (document("A:1105 i:0909"), "has won (Y16)"),
        (document("A:0303"), "already lost (Y17)"),
        ({**CRAMPED, "map": {"terrain": "..~..\n..~.."}}, "a route"),
        ({**CRAMPED, "map": {"terrain": "..x.."}}, '"x" in column 3'),
        ({**CRAMPED, "options": {"split_stack": "on"}}, "Did you mean split_stacks?"),
    ],
)
def test_an_impossible_scenario_is_refused_with_its_rule(source, words):
    with pytest.raises(BadFile) as error:
        rules_of(source)
    assert words in str(error.value)


def test_entries_on_one_hex_are_one_stack_and_those_on_a_base_are_inside_it():
    state = Play("M:303 M2:03,03 A2:0105 I:1105 i3:1105", "East").state
    assert Stack("west", "mobile", "0303", 3) in state.stacks
    assert (state.at_home("west"), state.entered("west"), state.to_act) == (2, 1, "east")


FIELD = Play("A3:0505 i:0704 m:0705").state
SPILLING = Play("A3:0505 i:0704 m:0705").do("attack 0505 0704", 6, 6, 6).state
FOUNDED = Play("tyke").do("place base 0105").state


def with_stack(*fields):
    return replace(FIELD, stacks=(*FIELD.stacks, Stack(*fields)))


@pytest.mark.parametrize(
    "state",
    [
        replace(FIELD, bases={}),
        replace(FIELD, bases={"west": "\x1b[2J", "east": "1105"}),
        replace(FIELD, walls={"nowhere": "west"}),
        replace(FIELD, walls={"0505": "west"}),
        replace(FIELD, turn=-1),
        replace(FIELD, quiet=81),
        replace(FIELD, dice=(7,)),
        replace(FIELD, dice=(1,) * 99),
        replace(FIELD, stacks=()),
        replace(FIELD, phase="spill"),
        replace(FIELD, phase="walls"),
        replace(FIELD, spill=Spill("0505", 1)),
        replace(SPILLING, spill=Spill("0101", 1)),
        replace(SPILLING, spill=Spill("0505", 3)),
        replace(SPILLING, spill=Spill("0705", 1)),
        with_stack("west", "mobile", "0101", 0),
        with_stack("west", "artillery", "0101", 1),
        with_stack("west", "mobile", "0101", 1, True),
        with_stack("west", "mobile", "0101", 1, False, -5),
        with_stack("east", "artillery", "0909", 1, True),
        replace(FOUNDED, phase="orders"),
        replace(FOUNDED, first="east"),
        replace(FOUNDED, stacks=FOUNDED.stacks[1:]),
    ],
)
def test_check_refuses_a_state_that_play_cannot_reach(state):
    with pytest.raises(Refusal, match=r"\(Y\d+") as error:
        rules_of("tyke").check(state)
    assert str(error.value).isprintable()
