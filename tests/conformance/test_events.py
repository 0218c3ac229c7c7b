"""The typed facts of events, held to the positions before and after them."""

from collections import Counter
from random import Random

import pytest

from instantwar.core.dice import SampledDice
from instantwar.core.presenter import Viewer
from instantwar.core.rules import EventKind
from tests.helpers import scenario_of

MOVE, FIGHT = EventKind.MOVE, EventKind.FIGHT


def random_steps(scenario, count):
    """Each step of a game that favours attacks, with the JSON reports on either side of it."""
    rules, rng = scenario.rules, Random(3)
    presenter, dice = scenario.definition.presenter(rules), SampledDice(rng)
    viewer = Viewer(None, preferences={o.name: o.default for o in presenter.preferences})
    state = rules.start(dice).state
    after = presenter.report(state, viewer)
    for _ in range(count):
        if not (seat := rules.status(state).seat):
            return
        actions = list(rules.actions(state))
        verbs = sorted({action[0] for action in actions})
        verb = rng.choices(verbs, [{"attack": 30, "move": 6}.get(verb, 1) for verb in verbs])[0]
        action = rng.choice([action for action in actions if action[0] == verb])
        step = rules.apply(state, action, dice)
        state, before, after = step.state, after, presenter.report(step.state, viewer)
        yield seat, action, step, before, after


def strength(report):
    counts = Counter()
    for piece in report["pieces"]:
        counts[piece["side"]] += piece["count"]
    return counts


@pytest.mark.parametrize("name", ["sc1", "hq", "tyke", "junqi", "junqi-flip", "world"])
def test_events_account_for_every_loss_move_capture_and_purchase(name):
    scenario, seen = scenario_of(name), set()
    for seat, action, step, before, after in random_steps(scenario, 300):
        lost, bought, owners = Counter(), Counter(), dict(before.get("owners", {}))
        for event in step.events:
            seen |= {event.kind, *("lost" for _ in event.lost)}
            for units in event.lost if not event.audience else ():
                lost[scenario.rules.known_as(step.state, units.seat)] += units.count
                assert units.cell
            bought.update({units.name: units.count for units in event.bought})
            if event.kind is MOVE and action[0] == "move" and len(step.events) == 1:
                assert (event.seat, event.cells[0], event.cells[-1]) == (seat, *action[1:3])
            if event.kind is FIGHT and action[0] == "attack":
                assert (event.seat, event.cells[-1]) == (seat, action[2])
            if event.kind is EventKind.CAPTURE:
                assert owners.pop(event.cells[0]) == (event.loser or "neutral")
                assert event.place in event.text
            outcome = scenario.rules.status(step.state).outcome
            assert not (outcome and outcome.reason in event.text)  # the console tells that
        assert owners.items() <= after.get("owners", {}).items()
        if action[0] in ("buy", "refund") and after["bought"]:
            assert sum(after["bought"].values()) - sum(before["bought"].values()) == bought.total()
        if action[0] not in ("place", "flip"):
            was, now = strength(before), strength(after)
            assert was.total() - now.total() == lost.total()
            if owners == before.get("owners", {}):  # a captured gun changes sides
                assert was - now == lost
    assert {MOVE, FIGHT, "lost"} <= seen
    assert name != "world" or {EventKind.CAPTURE, EventKind.PURCHASE, EventKind.TURN} <= seen


def test_a_fight_in_the_dark_names_no_rank_in_public():
    steps = random_steps(scenario_of("junqi"), 100)
    public = (event for _, _, step, _, _ in steps for event in step.events if not event.audience)
    assert {units.name for event in public for units in event.lost} == {"piece"}
