"""The computer in a campaign: any bot of Tank Battles in a battle, and one staff between them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from msgspec.structs import replace

from instantwar.core.advice import Adviser, Decision, Mistake
from instantwar.core.bots import Bot, Budget, Plan
from instantwar.core.rules import NEXT, SETUP
from instantwar.games.tank.campaign.rules import CampaignRules, army
from instantwar.games.tank.campaign.state import BATTLE, ROSTER, SUPPLY, CampaignState

_NOTHING_TO_DO = {
    SUPPLY: "Keep the rest: nothing that it would buy is needed yet.",
    ROSTER: "These suit the mission best.",
    SETUP: "They stand ready.",
}


class Staff:
    def __init__(self, make: Callable[[Any], Bot[Any]], rules: CampaignRules) -> None:
        self._rules = rules
        self._commander = lru_cache(maxsize=1)(make)

    def plan(self, view: CampaignState, seat: str, rng: Random, budget: Budget) -> Plan:
        if view.phase == BATTLE:
            return self._commander(self._rules.battle(view)).plan(view.fight, seat, rng, budget)
        chosen = self._purchase(view) if view.phase == SUPPLY else self._reinforcement(view)
        return chosen or Plan((NEXT,), _NOTHING_TO_DO.get(view.phase, "Go on when you have read."))

    def _purchase(self, view: CampaignState) -> Plan | None:
        """What the mission's own force has and the army lacks; then anything for an empty place."""
        mission, affordable = self._rules.mission(view), self._rules.affordable(view)
        for kind in army.wanting(mission, view.living):
            if kind in affordable:
                return Plan((("buy", kind),), f"This mission wants another {kind} platoon.")
        if affordable and len(view.living) < len(mission.places):
            kinds = self._rules.campaign.kinds
            sturdiest = max(affordable, key=lambda kind: kinds[kind].defence)
            return Plan((("buy", sturdiest),), "Any platoon is better than an empty place.")
        return None

    def _reinforcement(self, view: CampaignState) -> Plan | None:
        """Send in a platoon that rests while there is room for it."""
        fighting = {post.platoon.id for post in view.line_up}
        for platoon in sorted(view.living, key=lambda platoon: -platoon.kills):
            if platoon.id not in fighting and self._rules.allows(view, ("choose", platoon.id)):
                return Plan((("choose", platoon.id),), "There is room for one more platoon.")
        return None


class BattleAdviser:
    """The adviser of Tank Battles, for each battle in its turn."""

    def __init__(self, make: Callable[[Any], Adviser[Any]], rules: CampaignRules) -> None:
        self._rules = rules
        self._adviser = lru_cache(maxsize=1)(make)

    def plans(self, view: CampaignState, seat: str, rng: Random, budget: Budget) -> Iterator[Plan]:
        if view.phase == BATTLE:
            yield from self._adviser(self._rules.battle(view)).plans(view.fight, seat, rng, budget)

    def mistakes(
        self, turn: Sequence[Decision[CampaignState]], seat: str, rng: Random, budget: Budget
    ) -> Iterator[Mistake]:
        fought = [n for n, decision in enumerate(turn) if decision.view.phase == BATTLE]
        if fought:
            adviser = self._adviser(self._rules.battle(turn[fought[0]].view))
            orders = [Decision(turn[n].view.fight, turn[n].action) for n in fought]
            for mistake in adviser.mistakes(orders, seat, rng, budget):
                yield replace(mistake, index=fought[mistake.index])
