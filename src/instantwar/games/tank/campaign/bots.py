"""The computer in a campaign: any bot of Tank Battles in a battle, and one staff between them."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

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
