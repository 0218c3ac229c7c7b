"""The combat move as a whole: a set of attacks is judged by the position that it leaves."""

from collections.abc import Iterable, Iterator
from random import Random

from instantwar.core.bots import Budget
from instantwar.games.world.bots.attacks import Attack, Offensive, Style, aftermath
from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.openings import Thrust
from instantwar.games.world.bots.position import Position

FAITH = 8.0  # in the book, in IPC
REPLANNING = 2  # nodes; judging one set is 1


class Campaign:
    def __init__(self, position: Position, goals: Goals, style: Style, budget: Budget) -> None:
        self._position, self._goals, self._style, self._budget = position, goals, style, budget
        self._judged: dict[frozenset[tuple[str, tuple[int, ...]]], float] = {}
        first = Offensive(position, goals, style)
        self.attacks = first.choose()
        self._passed_over = first.passed_over
        self._score = self._judge(self.attacks)

    def _judge(self, attacks: list[Attack]) -> float:
        key = frozenset((attack.target, attack.army) for attack in attacks)
        if key not in self._judged:
            after = aftermath(self._position, attacks)
            deployment = Deployment(after, self._goals, wary=self._style.wary, polish=0)
            self._judged[key] = deployment.score + sum(attack.gain for attack in attacks)
            self._budget.spend()
        return self._judged[key]

    def _try(self, attacks: list[Attack], margin: float = 0.0) -> bool:
        score = self._judge(attacks)
        if better := score > self._score + margin:
            self.attacks, self._score = attacks, score
        return better

    def open_with(self, thrusts: Iterable[Thrust]) -> None:
        """Follow the book, unless it does much worse here than the plan already found."""
        offensive = Offensive(self._position, self._goals, self._style)
        for thrust in thrusts:
            offensive.follow(thrust)
        if offensive.attacks:
            self._try(offensive.choose(), margin=-FAITH)

    def prune(self) -> None:
        """Call off the attacks whose units are needed more at home, the largest first."""
        for attack in sorted(self.attacks, key=lambda attack: -len(attack.picks)):
            if not self._budget.spend(0):
                break
            if attack in self.attacks:
                self._try(_without(self.attacks, attack), margin=0.5)

    def explore(self, rng: Random) -> None:
        """Try whole other plans: built round an attack that was passed over, or in another style."""
        for style, kept in self._variations(rng):
            if not self._budget.spend(REPLANNING):
                break
            offensive = Offensive(self._position, self._goals, style)
            for attack in kept:
                if offensive.can_mount(attack):
                    offensive.adopt(attack)
            self._try(offensive.choose(), margin=0.3)

    def _variations(self, rng: Random) -> Iterator[tuple[Style, list[Attack]]]:
        style = self._style
        for attack in sorted(self._passed_over, key=lambda attack: -attack.gain)[:3]:
            if attack.gain > 0:
                yield style, [attack]
        yield style._replace(thrift=3.0), []
        yield style._replace(wary=False, least_odds=0.7), []
        yield style._replace(thrift=0.2), []


def _without(attacks: list[Attack], dropped: Attack) -> list[Attack]:
    """A landing goes with the sea battle that was to clear its way."""
    return [
        attack
        for attack in attacks
        if attack is not dropped
        and not any(p.voyage and p.voyage.course[-1] == dropped.target for p in attack.picks)
    ]
