"""The rules of World War 1942. The modules of this package follow the rulebook's sections."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from instantwar.core.dice import D6, Dice
from instantwar.core.errors import Refusal
from instantwar.core.rules import NEXT, SETUP, Action, Rules, Seat, Status, Step
from instantwar.core.words import listing
from instantwar.games.world.powers import POWERS, SIDE
from instantwar.games.world.rules import (
    bids,
    decisions,
    homing,
    placement,
    raids,
    requests,
    turn,
    validate,
)
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import NON_COMBAT_MOVE, PLACE, State
from instantwar.games.world.war import War

# The words of each order that may be followed by more: a ship, a power, or `via` and a route.
# These are checked and obeyed, but not listed, for there are too many.
_QUALIFIED = {"move": 5, "raid": 5, "drop": 5, "lose": 3, "damage": 3, "submerge": 3, "withdraw": 4}
_ASK = "ask"  # open to the mover at any decision of its own, and never listed


class _WouldRoll(Exception):
    """An order that is only being tried has passed all its checks."""


class _NoDice:
    def roll(self, seat: str, label: str, count: int = 1, faces: Sequence[int] = D6) -> NoReturn:
        raise _WouldRoll

    def secret(self, label: str, below: int) -> NoReturn:
        raise _WouldRoll


class WorldRules(Rules[State]):
    state_type = State
    turn_cap = 30

    def __init__(self, war: War, opening: State) -> None:
        self.war = war
        self.seats = tuple(Seat(power, POWERS[power].name, SIDE[power]) for power in war.powers)
        self._opening = opening

    def start(self, dice: Dice) -> Step[State]:
        play = Play(self.war, self._opening, dice)
        turn.open_game(play)
        return Step(play.state, tuple(play.events))

    def apply(self, state: State, action: Action, dice: Dice) -> Step[State]:
        play = Play(self.war, state, dice)
        if action == NEXT:
            decisions.DECISIONS[turn.decision(self.war, state)].go_on(play)
        else:
            self._obey(play, action)
        turn.run_on(play)
        return Step(play.state, tuple(play.events))

    def status(self, view: State) -> Status:
        if view.outcome:
            return Status(None, view.round, view.power, view.phase, view.outcome)
        seat, *partners = turn.deciders(self.war, view)
        return Status(seat, view.round, view.power, view.phase, partners=tuple(partners))

    def actions(self, view: State, prefix: Action = ()) -> Iterator[Action]:
        if view.outcome:
            return
        if prefix and (prefix[0] == _ASK or len(prefix) > _QUALIFIED.get(prefix[0], len(prefix))):
            if self.allows(view, prefix):
                yield prefix
            return
        offers, length = decisions.offers(self.war, view, prefix), len(prefix)
        yield from (action for action in offers if action[:length] == prefix)

    def default(self, view: State) -> Action:
        decision = turn.decision(self.war, view)
        if decision == NON_COMBAT_MOVE and homing.can_land_some(self.war, view):
            return ("land",)
        if decision == PLACE:
            return placement.suggested(self.war, view) or NEXT
        if decision == SETUP:
            return bids.suggested(self.war, view) or NEXT
        if decision == turn.ROCKET:
            return ("rocket", *raids.rocket_shots(self.war, view)[0])
        return NEXT

    def allows(self, view: State, action: Action) -> bool:
        decision = decisions.DECISIONS.get(turn.decision(self.war, view))
        in_season = (
            decision and action and (action == NEXT or action[0] in (_ASK, *decision.orders))
        )
        return bool(in_season) and not self.why_not(view, action)

    def why_not(self, view: State, action: Action) -> str:
        """An order is judged by trying it, so the verdict and its reason cannot disagree."""
        if view.outcome:
            return "The war is over."
        try:
            if action != NEXT:
                self._obey(Play(self.war, view, _NoDice()), action)
        except Refusal as refusal:
            return str(refusal)
        except _WouldRoll:
            pass
        return ""

    def check(self, state: State) -> None:
        validate.check(self.war, state)

    def _obey(self, play: Play, action: Action) -> None:
        decision = decisions.DECISIONS[turn.decision(self.war, play.state)]
        if action[:1] == NEXT:
            raise Refusal("next takes no more words.")
        if action[:1] == (_ASK,) and turn.deciders(self.war, play.state)[0] == play.state.power:
            requests.ask(play, action)
            return
        if not action or action[0] not in decision.orders:
            verbs = dict.fromkeys(offer[0] for offer in self.actions(play.state) if offer != NEXT)
            raise Refusal(f"{decision.now}. You can say {listing([*verbs, *NEXT], 'or')}.")
        decision.orders[action[0]](play, action)
