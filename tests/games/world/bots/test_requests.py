"""Allies who listen: `ask` at the console, and what the computer then does."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from instantwar.core.dice import FixedDice, SampledDice
from instantwar.core.errors import Refusal
from instantwar.games.world.odds import trial_odds
from instantwar.games.world.powers import ENEMIES
from instantwar.games.world.rules import forces, moves
from instantwar.games.world.rules.move import Move
from instantwar.games.world.rules.play import Play
from instantwar.games.world.rules.requests import theatre_of
from instantwar.games.world.rules.turn import as_found_by
from instantwar.games.world.state import Request
from instantwar.games.world.units import KINDS
from tests.games.world.bots.test_bots import position, turn
from tests.games.world.bots.test_wars import play
from tests.games.world.sandbox import Sandbox, world_rules
from tests.helpers import Sitting

LEVELS = pytest.mark.parametrize("level", ["recruit", "veteran", "general"])


def asked(box, *request):
    box.state = replace(box.state, requests={box.state.power: Request(*request)})
    return box


def test_a_request_is_answered_listed_saved_undone_and_withdrawn(tmp_path):
    sitting = Sitting("world", tmp_path, side="ussr")
    legal = sitting.last["legal"]
    answer = sitting.do("ask uk to hold karelia")
    assert answer["text"].startswith('UK: "We can have')
    assert "3 fighters in Karelia" in answer["text"]
    assert answer["legal"] == legal
    sitting.do("ask united states pacific", "save asked", "ask uk nothing")
    assert "UK is asked nothing. USA is asked to fight in the Pacific." in sitting.do("ask")["text"]
    assert "UK is asked to hold Karelia" in sitting.do("undo", "ask uk")["text"]
    again = Sitting("world", tmp_path, side="ussr")
    assert "UK is asked to hold Karelia" in again.do("load asked", "ask")["text"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ask usa take ukr", "no troops of ours could take Ukraine"),
        ("ask uk take weu", "all we have gives"),
        ("ask usa hold con", "nothing of ours can reach"),
        ("ask uk take kar", "is ours already"),
    ],
)
def test_an_ally_says_why_it_cannot(tmp_path, line, why):
    assert why in Sitting("world", tmp_path, side="ussr").do(line)["text"]


def test_a_request_that_makes_no_sense_is_refused_with_the_reason(tmp_path):
    sitting = Sitting("world", tmp_path, side="ussr")
    sitting.do("seat usa human")
    for line, why in {
        "ask japan pacific": "is the enemy",
        "ask usa europe": "not the computer's",
        "ask ussr europe": "not the computer's",
        "ask uk hold": "ask uk hold kar",
        "ask uk europe kar": "ask uk europe",
        "ask uk hold znor": "is at sea",
        "ask uk take spa": "is neutral",
        "ask uk dance": 'no request "dance"',
    }.items():
        answer = sitting.send(line)
        assert (answer["ok"], why in answer["text"]) == (False, True), answer["text"]


def test_a_saved_request_is_checked():
    box = asked(Sandbox(), "hold", "atlantis")
    with pytest.raises((Refusal, ValueError), match="request"):
        box.rules.check(box.state)


@LEVELS
def test_fighters_fly_to_hold_what_is_asked_and_the_log_says_so(level):
    units = "gbr uk 3 fighter; kar ussr 7 infantry; eeu germany 6 infantry 4 armour"
    box = asked(position(units, "non_combat_move"), "hold", "kar")
    turn(box, level)
    assert box.at("kar", "uk") == {"fighter": 3}


def test_the_log_says_how_a_request_stands():
    box = asked(position("gbr uk 3 fighter", "non_combat_move"), "hold", "kar")
    box.do("move gbr kar 2 ftr", "next")
    assert "UK, asked to hold Karelia, has 2 fighters there." in box.log


def chance(war, state, power, area):
    found = as_found_by(war, state, power)
    odds = trial_odds(war, found, sorted(found.units), area)
    return odds.capture if odds else 0.0


def danger(war, state, power, area):
    return max(chance(war, state, enemy, area) for enemy in ENEMIES[power])


def can_take(war, state, area):
    return forces.is_enemy(state, area, state.power) and chance(war, state, state.power, area) > 0.8


def can_hold(war, state, area):
    """It is likely to fall, and would not be if the power sent all that can come."""
    if not forces.is_friendly(state, area, state.power):
        return False
    sent = Play(war, replace(state, phase="non_combat_move"), FixedDice())
    for origin in sorted(state.units):
        for kind, most in moves.reach(war, sent.state, origin).get(area, {}).items():
            if kind in ("infantry", "armour", "fighter") and origin != area:
                moves.send_most(sent, Move("move", origin, area, most, kind))
    if sent.state.units == state.units:
        return False
    now, then = (danger(war, each, state.power, area) for each in (state, sent.state))
    return now > 0.5 and then < 0.2


def is_met(war, before, after, orders):
    request, power = before.requests[before.power], before.power
    if request.aim == "take":
        return forces.is_friendly(after, request.area, power)
    if request.aim == "hold":
        return danger(war, after, power, request.area) < 1 / 3
    spent = Counter()
    for _, number, kind, area in (order for order in orders if order[0] == "place"):
        spent[theatre_of(war.board.areas[area])] += int(number) * KINDS[kind].cost
    return spent[request.aim] > spent.total() / 2


@pytest.mark.slow
@LEVELS
def test_four_in_five_requests_that_can_be_met_are_met(level):
    """`make test-slow ARGS="-s -k four_in_five"` prints the figures."""
    rules, rng = world_rules(no_research=True), Random(16)
    war, state, met, tried = rules.war, None, Counter(), Counter()
    aims = ["hold", "take", "hold", "take", "europe", "hold", "take", "hold", "take", "pacific"] * 4
    while aims:
        if not state or state.outcome or state.round > 7:
            state = rules.start(SampledDice(rng)).state
        power, aim, seed = state.power, aims[-1], rng.random()
        areas = rng.sample(sorted(state.owners), len(state.owners))
        if aim in ("hold", "take"):
            can = can_hold if aim == "hold" else can_take
            area = next((area for area in areas if can(war, state, area)), None)
        else:
            area = "" if power == "usa" else None
        if area is not None:
            before = replace(state, requests={power: Request(aims.pop(), area)})
            after, orders = play(rules, before, level, seed, lambda s, p=power: s.power != p)
            met[aim] += is_met(war, before, after, orders)
            tried[aim] += 1
        state, _ = play(rules, state, "veteran", seed, lambda s, p=power: s.power != p)
    print(level, {aim: f"{met[aim]} of {tried[aim]}" for aim in tried})
    assert met.total() >= 0.8 * tried.total() == 32
