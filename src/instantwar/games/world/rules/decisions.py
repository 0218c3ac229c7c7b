"""For each thing that there can be to decide: the orders it takes, and what `next` does there."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from instantwar.core.rules import NEXT, SETUP, Action
from instantwar.games.world.rules import (
    assault,
    battle,
    bids,
    capture,
    casualties,
    combat,
    homing,
    moves,
    placement,
    purchase,
    raids,
    retreat,
    turn,
    victory,
)
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import (
    ATTACKER_LOSSES,
    ATTACKER_SUBS,
    COMBAT_MOVE,
    DEFENDER_LOSSES,
    DEFENDER_SUBS,
    NON_COMBAT_MOVE,
    PLACE,
    PURCHASE,
    RETREAT,
    SURPRISE,
    State,
)
from instantwar.games.world.war import War

Handler = Callable[[Play, Action], None]


class Decision(NamedTuple):
    now: str  # for a refusal: what is going on
    go_on: Callable[[Play], object]  # `next`
    orders: Mapping[str, Handler]
    listing: Callable[[War, State, Action], Iterator[Action]]  # all but `next` and `_PLAIN` ones


def _purchases(war: War, state: State, prefix: Action) -> Iterator[Action]:
    return purchase.offers(war, state)


def _placings(war: War, state: State, prefix: Action) -> Iterator[Action]:
    return placement.offers(war, state)


def _battles(war: War, state: State, prefix: Action) -> Iterator[Action]:
    yield from combat.offers(war, state)
    yield from assault.offers(war, state)


def _losses(war: War, state: State, prefix: Action) -> Iterator[Action]:
    yield from casualties.offers(war, state)
    if casualties.current(state).stage == ATTACKER_LOSSES:
        yield from (action for action in combat.offers(war, state) if action[0] == "storm")


def _between_rounds(war: War, state: State, prefix: Action) -> Iterator[Action]:
    stage = casualties.current(state).stage
    if stage != DEFENDER_SUBS:
        yield from combat.offers(war, state)
        yield from (("retreat", area) for area in retreat.retreats(war, state))
    if stage != RETREAT:
        yield from retreat.break_offs(war, state)


def _first_battle(play: Play) -> None:
    battle.begin(play, combat.ready_battles(play.war, play.state)[0], storm=False)


_FIGHT = {"fight": combat.fight, "storm": combat.fight, "keep": combat.keep_land}
_LOSE = {"lose": casualties.pick, "damage": casualties.pick}
_BREAK_OFF = {"submerge": retreat.submerge, "withdraw": retreat.withdraw}
_DEFENDER_LOSSES = Decision("The defender is picking casualties", battle.go_on, _LOSE, _losses)

DECISIONS: Mapping[str, Decision] = {
    SETUP: Decision("A bid is being spent", turn.end_bid, {"place": bids.place}, bids.offers),
    PURCHASE: Decision(
        "This is the purchase phase",
        turn.end_phase,
        {
            "research": purchase.research,
            "buy": purchase.buy,
            "refund": purchase.refund,
            "surrender": victory.surrender,
        },
        _purchases,
    ),
    COMBAT_MOVE: Decision(
        "This is the combat move",
        turn.end_phase,
        {
            "move": moves.order,
            "raid": moves.order,
            "drop": moves.order,
            "keep": combat.keep_land,
            "surrender": victory.surrender,
        },
        moves.offers,
    ),
    turn.SCORCH: Decision(
        "A territory is falling, and its installations may be destroyed",
        capture.take,
        {"scorch": capture.scorch},
        lambda war, state, prefix: capture.scorchings(state),
    ),
    turn.ROCKET: Decision(
        "The rocket strike comes first",
        raids.fly_raids,
        {"rocket": raids.launch},
        lambda war, state, prefix: (("rocket", *shot) for shot in raids.rocket_shots(war, state)),
    ),
    turn.BATTLES: Decision(
        "A battle is to be chosen",
        _first_battle,
        {**_FIGHT, "bombard": assault.aim, "hold": assault.aim},
        _battles,
    ),
    SURPRISE: _DEFENDER_LOSSES,
    DEFENDER_LOSSES: _DEFENDER_LOSSES,
    ATTACKER_LOSSES: Decision(
        "The attacker is picking casualties",
        battle.go_on,
        {**_LOSE, "storm": combat.fight, "keep": combat.keep_land},
        _losses,
    ),
    ATTACKER_SUBS: Decision(
        "A round is over, and attacking submarines may break off",
        battle.go_on,
        {**_BREAK_OFF, "retreat": retreat.retreat, **_FIGHT},
        _between_rounds,
    ),
    DEFENDER_SUBS: Decision(
        "A round is over, and defending submarines may break off",
        battle.go_on,
        _BREAK_OFF,
        _between_rounds,
    ),
    RETREAT: Decision(
        "A round is over", battle.go_on, {"retreat": retreat.retreat, **_FIGHT}, _between_rounds
    ),
    turn.DIVERT: Decision(
        "Fighters that lost their carrier must land",
        lambda play: homing.settle(play, suggest=True),
        {"move": homing.divert},
        lambda war, state, prefix: homing.diversions(war, state),
    ),
    NON_COMBAT_MOVE: Decision(
        "This is the non-combat move",
        turn.end_phase,
        {"move": moves.order, "drop": moves.order, "land": homing.land_all},
        moves.offers,
    ),
    PLACE: Decision(
        "New units are being placed", turn.end_phase, {"place": placement.place}, _placings
    ),
    turn.SURRENDER: Decision(
        "A surrender awaits an answer",
        victory.fight_on,
        {"accept": victory.accept},
        lambda war, state, prefix: iter(()),
    ),
}

# The orders of one word, and when each is open at a decision that takes it.
_PLAIN: Mapping[str, Callable[[War, State], bool]] = {
    "land": homing.can_land_some,
    "accept": lambda war, state: True,
    "keep": lambda war, state: not state.keep_land,
    "surrender": victory.may_surrender,
}


def offers(war: War, state: State, prefix: Action) -> Iterator[Action]:
    """The listed actions, and perhaps some that do not start with `prefix`."""
    decision = DECISIONS[turn.decision(war, state)]
    if not prefix or (prefix[0] in decision.orders and prefix[0] not in _PLAIN):
        yield from decision.listing(war, state, prefix)
    yield NEXT
    for verb, is_open in _PLAIN.items():
        if verb in decision.orders and prefix[:1] in ((), (verb,)) and is_open(war, state):
            yield (verb,)
