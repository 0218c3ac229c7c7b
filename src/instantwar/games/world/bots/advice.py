"""Other plans for `hint`, and the mistakes of a turn for `review`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random

from instantwar.core.advice import Decision, Mistake
from instantwar.core.bots import Budget, Plan
from instantwar.core.rules import NEXT
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.clerk import Clerk
from instantwar.games.world.bots.commander import Commander, reason_for
from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.forecast import ARM, INDEX, INF
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.position import Position, Squad
from instantwar.games.world.bots.purchase import Quartermaster
from instantwar.games.world.bots.reply import Reply
from instantwar.games.world.bots.shipping import BULK
from instantwar.games.world.bots.sizing import survivors
from instantwar.games.world.rules import WorldRules, forces, landing, turn
from instantwar.games.world.state import (
    ATTACK,
    COMBAT_MOVE,
    NON_COMBAT_MOVE,
    PLACE,
    PURCHASE,
    State,
)
from instantwar.games.world.units import KINDS, move_of

# It takes every unit at its price, so that its verdicts are in IPC.
JUDGE = Doctrine(wary=True, polish=1, looks_ahead=True, least_odds=0.6)
# A short war is won by its objectives, and a capital is only one of them.
SHORT_JUDGE = JUDGE._replace(aim=1.0, ground=1.0, home=0.45)
CLEAR = 5.0  # IPC; a smaller difference may be the judge's own error


class Adviser:
    def __init__(self, rules: WorldRules) -> None:
        self._war, self._staff = rules.war, Commander(rules, "veteran")
        self._judge = SHORT_JUDGE if rules.war.goal else JUDGE

    def plans(self, view: State, seat: str, rng: Random, budget: Budget) -> Iterator[Plan]:
        """Each attack that pays, by itself; or each part of a sound purchase."""
        decision = turn.decision(self._war, view)
        if decision not in (PURCHASE, COMBAT_MOVE):
            return
        position = Position(self._war, view, self._judge)
        goals = Goals(position)
        if decision == COMBAT_MOVE:
            offensive = Offensive(position, goals, self._judge)
            offers = filter(None, map(offensive.best, offensive.muster.targets()))
            paying = (attack for attack in offers if attack.value > 0 and not attack.first)
            for attack in sorted(paying, key=lambda attack: -attack.value):
                budget.spend(0)
                clerk = Clerk(self._war, view)
                clerk.attack(position, attack)
                if clerk.actions:
                    yield Plan(tuple(clerk.actions), reason_for(self._war, attack))
            return
        quartermaster = Quartermaster(position, goals)
        quartermaster.shop()
        for kind, count in quartermaster.basket.items():
            if (clerk := Clerk(self._war, view)).order("buy", count, kind):
                yield Plan(tuple(clerk.actions), quartermaster.reasons[kind])

    def mistakes(
        self, turn: Sequence[Decision[State]], seat: str, rng: Random, budget: Budget
    ) -> Iterator[Mistake]:
        """Each finished phase of orders is set beside the staff's, before any die is rolled."""
        for phase, numbered in groupby(enumerate(turn), lambda pair: pair[1].view.phase):
            (index, first), *_ = run = list(numbered)
            last = run[-1][1]
            if phase not in (COMBAT_MOVE, NON_COMBAT_MOVE, PLACE) or last.action != NEXT:
                continue
            if first.view.surrender or last.view.surrender:
                continue
            budget.spend(0)
            better = self._staff.plan(first.view, seat, rng, budget.part())
            clerk = Clerk(self._war, first.view)
            if better.actions[-1] != NEXT or not all(clerk.order(*a) for a in better.actions[:-1]):
                continue
            goals = Goals(Position(self._war, first.view, self._judge))
            judge = self._attacks if phase == COMBAT_MOVE else self._safety
            if (cost := judge(clerk.state, goals) - judge(last.view, goals)) >= CLEAR:
                played = tuple(decision.action for _, decision in run)
                yield Mistake(index, played, better, cost, f"{cost:.0f} IPC")

    def _attacks(self, state: State, goals: Goals) -> float:
        """What the planned attacks should gain, with the best moves and placing after them."""
        position = Position(self._war, state, self._judge)
        offensive, after, gains = Offensive(position, goals, self._judge), position.copy(), 0.0
        for target, army in position.engaged.items():
            outlook, gain, _ = offensive.weigh(target, army, 0)
            gains += gain + goals.draw(target) * (army[INF] + BULK[ARM] * army[ARM])
            if outlook.win > 0.5:
                after.win(target, survivors(army, outlook))
            after.squads += [
                Squad(target, INDEX[stack.kind], stack.count, reach - stack.moved)
                for stack in state.units.get(target, ())
                if stack.task == ATTACK and stack.power == state.power
                for reach in [move_of(stack.kind, state.technologies[state.power])]
            ]
        deployment = Deployment(after, goals, self._judge)
        return gains + deployment.score

    def _safety(self, state: State, goals: Goals) -> float:
        """Less what the enemy's reply would gain, and the aircraft that have nowhere to land."""
        position = Position(self._war, state, self._judge)
        position.freeze(lambda squad: True)
        lost = forces.value(stack for _, stack in landing.astray(self._war, state))
        if state.phase == NON_COMBAT_MOVE:
            position = Deployment(position, goals, self._judge).position
        else:
            lost += sum(KINDS[kind].cost * count for kind, count in state.bought.items())
        return -lost - Reply(position, goals).total
