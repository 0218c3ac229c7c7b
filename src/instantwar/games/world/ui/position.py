"""What is the same wherever the cursor is, worked out at most once for a state."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain

from instantwar.games.world.odds import Odds, attack_odds, percent, trial_odds
from instantwar.games.world.odds.reach import targets
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import combat, land, landing, moves, placement, turn
from instantwar.games.world.rules.combat import Attack
from instantwar.games.world.rules.move import Move
from instantwar.games.world.state import (
    COMBAT,
    COMBAT_MOVE,
    NON_COMBAT_MOVE,
    PLACE,
    PURCHASE,
    Stack,
    State,
)
from instantwar.games.world.ui import expansion
from instantwar.games.world.ui.rehearsal import Rehearsal
from instantwar.games.world.units import TROOPS
from instantwar.games.world.war import War


class PositionCache:
    def __init__(self, war: War, state: State) -> None:
        self.war = war
        self.state = state
        self.decision = turn.decision(war, state)
        self._reach: dict[tuple[str, str], Mapping[str, Mapping[str, int]]] = {}
        self._parties: dict[tuple[str, str], Mapping[str, int]] = {}
        self._trials: dict[tuple[str, str], Odds | None] = {}

    def reach(self, origin: str, verb: str = "move") -> Mapping[str, Mapping[str, int]]:
        """The most of each kind that can go to each area."""
        if (origin, verb) not in self._reach:
            moving = self.decision in (COMBAT_MOVE, NON_COMBAT_MOVE) and origin in self.state.units
            found = moves.reach(self.war, self.state, origin, verb) if moving else {}
            self._reach[origin, verb] = found
        return self._reach[origin, verb]

    def marches(self, origin: str, target: str, kind: str) -> bool:
        """Whether a kind needs no transport to get there."""
        move = Move("move", origin, target, 1, kind)
        return kind not in TROOPS or bool(land.ways(self.war, self.state, move))

    @cached_property
    def targets(self) -> list[str]:
        """The enemy's areas that are or could be attacked."""
        open_to = targets(self.war, self.state) if self.decision == COMBAT_MOVE else ()
        return list(dict.fromkeys((*self.attacks, *sorted(open_to))))

    @cached_property
    def best_targets(self) -> list[str]:
        """Those that troops or ships can attack, the likeliest wins first."""
        chances = {}
        for area in self.targets:
            if odds := trial_odds(self.war, self.state, self.state.units, area):
                chance = odds.win if odds.at_sea else odds.capture
                chances[area] = round(chance, 1), odds.defender.cost - odds.attacker.cost
        return sorted(chances, key=chances.__getitem__, reverse=True)

    def party(self, origin: str, target: str) -> Mapping[str, int]:
        """What `all` would send. Kinds that could each go alone may not all fit the transports."""
        if (origin, target) not in self._parties:
            order = ("move", origin, target, "all")
            moving = (
                expansion.expand(self.war, self.state, order)
                if target in self.reach(origin)
                else ()
            )
            self._parties[origin, target] = {move[4]: int(move[3]) for move in moving}
        return self._parties[origin, target]

    def trial(self, origin: str, target: str) -> Odds | None:
        """The odds if all that can were sent from `origin`, to join those already sent."""
        if (origin, target) not in self._trials:
            sent = Rehearsal(self.war, self.state)
            for kind, number in self.party(origin, target).items():
                sent.add(("move", origin, target, str(number), kind))
            attack = combat.planned_attack(self.war, sent.state, target)
            odds = (
                attack_odds(self.war, sent.state, attack) if attack and attack.attackers else None
            )
            self._trials[origin, target] = odds
        return self._trials[origin, target]

    @cached_property
    def attacks(self) -> Mapping[str, Attack]:
        if self.state.phase not in (COMBAT_MOVE, COMBAT):
            return {}
        return {attack.area: attack for attack in combat.planned_attacks(self.war, self.state)}

    def odds(self, area: str) -> Odds | None:
        """Of a planned attack, unless it is only a raid."""
        attack = self.attacks[area]
        return (
            attack_odds(self.war, self.state, attack)
            if attack.attackers or attack.landing
            else None
        )

    @cached_property
    def prospects(self) -> Mapping[str, str]:
        """A word or two for each planned attack: "92%", "raid"."""
        found = {}
        for area, attack in self.attacks.items():
            odds = self.odds(area)
            words = [chance(odds)] if odds else []
            found[area] = " ".join(words + ["raid"] * bool(attack.raiders))
        return found

    @cached_property
    def astray(self) -> list[tuple[str, Stack]]:
        return landing.astray(self.war, self.state) if self.decision == NON_COMBAT_MOVE else []

    @cached_property
    def focus(self) -> str | None:
        """Where the decision lies, if it lies in one place."""
        state = self.state
        if state.battle:
            return state.battle.area
        if self.decision == PURCHASE:
            return POWERS[state.power].capital
        if self.decision == PLACE:
            order = placement.suggested(self.war, state)
            return order[-1] if order else None
        astray = (area for area, _ in self.astray)
        return next(chain(state.falling, state.battles, astray), None)


def success(odds: Odds) -> float:
    """The chance to take a territory or, where nothing could take it, to win."""
    return odds.capture or odds.win


def chance(odds: Odds) -> str:
    return ("" if odds.exact else "~") + percent(success(odds))
