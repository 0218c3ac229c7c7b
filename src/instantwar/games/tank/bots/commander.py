"""What the veteran and the general share: the round of the sectors, marching and withdrawing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from random import Random

from instantwar.core.bots import Budget, Plan
from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT, Action
from instantwar.games.tank.bots import explain
from instantwar.games.tank.bots.choices import orders, stands
from instantwar.games.tank.bots.front import Front
from instantwar.games.tank.bots.goals import Errand
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.sector import Sector, sectors
from instantwar.games.tank.bots.weights import weights_of
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.scoring import SIGNS
from instantwar.games.tank.state import State


class Commander(ABC):
    level: str

    def __init__(self, rules: TankRules, weights: Mapping[str, float] | None = None) -> None:
        self._rules = rules
        self._weights = weights_of(self.level, weights)

    @abstractmethod
    def decide(self, sector: Sector, rng: Random, budget: Budget) -> Plan | None:
        """The next orders in a sector, or None if it has no more."""

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        """The first plan that a sector has. A move may open a shot, so it ends no turn."""
        if all(self._rules.side(piece) != seat for piece in view.pieces):
            return Plan((NEXT,), explain.NOBODY_YET)
        front = Front(self._rules, view, seat, self._weights, rng)
        leaving = [each for each in front.friends if _has_arrived(front, each)]
        for each in leaving:
            if not _has_parting_shot(front, each):  # at once, to free the hex
                return _withdraw(front, each)
        for sector in sectors(front):
            if plan := self.decide(sector, rng, budget):
                return plan
        if leaving:
            return _withdraw(front, leaving[0])
        waiting = any(each.piece.may_move for each in front.friends)
        return Plan((NEXT,), explain.NOTHING_LEFT if waiting else explain.ALL_DONE)


def march(sector: Sector, platoons: Iterable[Platoon], budget: Budget) -> Plan | None:
    """Move each unit to its best hex. The foremost go first, to clear the road, or the scouts."""
    front = sector.front
    occupied = front.occupied
    movers = [each for each in platoons if each.piece.may_move]
    movers.sort(key=lambda each: front.way(each)[each.at])
    if front.rules.scenario.fog:
        movers.sort(key=lambda each: (each.arm.kind.move_or_fire, -each.arm.kind.sight))
    movers.sort(key=lambda each: each in front.mission.convoy)
    actions: list[Action] = []
    reason = ""
    for platoon in movers:
        budget.spend()
        choice = max(stands(sector, platoon, occupied, occupied).values())
        if choice.cell != platoon.at:
            actions += orders(sector, platoon, choice)
            occupied = occupied - {platoon.at} | {choice.cell}
            reason = reason or explain.reason(sector, platoon, choice)
    return Plan(tuple(actions), reason) if actions else None


def _has_arrived(front: Front, platoon: Platoon) -> bool:
    """Whether a unit stands on the exit for which it is bound, and does well to use it."""
    if not front.rules.may_withdraw(platoon.piece):
        return False
    task = front.tasks.get(platoon)
    if not task or task.goal.errand != Errand.LEAVE or task.way[platoon.at]:
        return False
    if len(front.friends) > 1:
        return True
    # M6: with the last unit gone, the enemy may take every objective.
    rules, view = front.rules, front.view
    gone = rules.apply(view, ("withdraw", platoon.at), FixedDice()).state
    return SIGNS[front.seat] * (rules.projected(gone) - rules.projected(view)) > 0


def _withdraw(front: Front, platoon: Platoon) -> Plan:
    return Plan((("withdraw", platoon.at),), explain.withdrawal(front, platoon))


def _has_parting_shot(front: Front, platoon: Platoon) -> bool:
    piece = platoon.piece
    return piece.may_fire and bool(front.rules.targets(piece.unit, piece.at, front.view.by_hex()))
