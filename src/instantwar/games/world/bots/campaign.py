"""The combat move as a whole: a set of attacks is judged by the position that it leaves."""

from collections.abc import Container, Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING

from instantwar.core.bots import Budget
from instantwar.games.world.bots.aftermath import aftermath
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.neutrals import MARGIN, best_entry
from instantwar.games.world.bots.openings import Thrust
from instantwar.games.world.bots.position import SHIPS, TROOPS, Position
from instantwar.games.world.bots.sequel import Sequel
from instantwar.games.world.bots.shipping import ABOARD, BULK
from instantwar.games.world.bots.sizing import Attack
from instantwar.games.world.powers import CAPITALS, SIDE
from instantwar.games.world.rules import victory

if TYPE_CHECKING:
    from instantwar.games.world.bots.lookahead import Lookahead

FOLLOWED = 0.85  # the chance of two blows at which an ally can be trusted to strike the second
LUNGE = 12.0  # the turns of income that a capture gains, when it may win the war
THRIFTS = (0.1, 8.0)  # at which each battle is sized again: with much, and with little
WHIM = 4.0  # the most IPC that chance adds to an opening, so that near equals all get played
ADDED = 5  # the attacks on land that are tried, of those not chosen

_Variation = tuple[Doctrine, list[Attack], Container[str]]  # with what to keep, and what to bar


class Campaign:
    def __init__(
        self, position: Position, rng: Random, budget: Budget, lookahead: "Lookahead | None"
    ) -> None:
        self._rng = rng
        self._position, self._budget, self._lookahead = position, budget, lookahead
        self._odds = lookahead.prospects(position) if lookahead else 0.0
        goals = self.goals = Goals(position)
        doctrine = self._doctrine = position.doctrine
        self._judged: dict[frozenset[tuple[str, tuple[int, ...]]], float] = {}
        self._hasty = doctrine._replace(polish=doctrine.polish // 2, stands=doctrine.stands // 2)
        first = Offensive(position, goals, doctrine)
        self._shipping = first.shipping
        self.attacks = first.choose()
        self._score = self._judge(self.attacks)

    def _judge(self, attacks: list[Attack]) -> float:
        key = frozenset((attack.target + attack.back, attack.army) for attack in attacks)
        if key not in self._judged:
            score, deployment = self._reckon(attacks)
            if self._lookahead:
                worth = self._lookahead.worth_of(self._position, attacks, deployment, self._odds)
                whim = WHIM * self._rng.random() * (self._position.state.round == 1)
                score = worth + self._doctrine.trust_attacks * score + whim
            self._judged[key] = score
            self._budget.spend()
        return self._judged[key]

    def _reckon(self, attacks: list[Attack]) -> tuple[float, Deployment]:
        """The planners' own score."""
        deployment = Deployment(aftermath(self._position, attacks), self.goals, self._hasty)
        gains = sum(self._doctrine.boldness * a.gain + self._progress(a) for a in attacks)
        return deployment.score + gains, deployment

    def _progress(self, attack: Attack) -> float:
        """What a deployment would have scored for the units that an attack takes from it."""
        shipping, goals, total = self._shipping, self.goals, 0.0
        for pick in attack.picks:
            if pick.kind in TROOPS:
                aboard = ABOARD if pick.voyage and not pick.voyage.source else 0.0
                total += (
                    pick.number
                    * BULK[pick.kind]
                    * (goals.draw(attack.back or attack.target) - aboard)
                )
            elif pick.kind in SHIPS:
                total += pick.number * shipping.on_station(pick.way or attack.target)
            if pick.voyage:
                total += shipping.homeward(pick.voyage.course[-1])
        return total

    def _try(self, attacks: list[Attack], margin: float = 0.0) -> bool:
        score = self._judge(attacks)
        if better := score > self._score + margin:
            self.attacks, self._score = attacks, score
        return better

    def open_with(self, thrusts: Iterable[Thrust]) -> None:
        """Follow the book, the less often the worse it does here than the plan already found."""
        offensive = Offensive(self._position, self.goals, self._doctrine)
        for thrust in thrusts:
            offensive.follow(thrust)
        if offensive.attacks:
            self._try(offensive.choose(), margin=-self._doctrine.faith * self._rng.random())

    def prune(self) -> None:
        """Call off the attacks whose units are needed more at home, the largest first."""
        for attack in self._largest():
            if not self._budget.spend(0):
                break
            if attack in self.attacks:
                self._try(_without(self.attacks, attack), margin=0.5)

    def _keeping(self, attacks: Iterable[Attack], doctrine: Doctrine) -> Offensive:
        offensive = Offensive(self._position, self.goals, doctrine)
        for attack in attacks:
            if offensive.can_mount(attack):
                offensive.adopt(attack)
        return offensive

    def enter_neutral(self) -> None:
        """This comes last, and is left to the planners: the network never saw a neutral entered."""
        offensive = self._keeping(self.attacks, self._doctrine)
        entry = best_entry(offensive, self._position, self.goals)
        if (
            entry
            and self._reckon([*self.attacks, entry])[0] > self._reckon(self.attacks)[0] + MARGIN
        ):
            self.attacks = [*self.attacks, entry]

    def wear_down(self) -> None:
        """Try the first of two blows at each capital that it cannot take by itself."""
        position = self._position
        for capital in filter(position.is_enemy, CAPITALS):
            if capital not in position.foes or any(a.target == capital for a in self.attacks):
                continue
            offensive = self._keeping((), self._doctrine)
            blows = list(offensive.all_in(capital))
            if (
                not blows
                or not (sequel := Sequel(position, capital, self.goals.prize(capital))).waves
            ):
                continue
            gain, blow = max(
                ((sequel.gain(blow.army), blow) for blow in blows), key=lambda pair: pair[0]
            )
            if gain > 0 and sequel.chance(blow.army) >= FOLLOWED:
                offensive.adopt(blow._replace(gain=gain, wears=True))
                self._try(offensive.choose())

    def explore(self) -> None:
        """Try other whole plans, each with a part of the best so far kept and the rest remade."""
        for _ in range(self._doctrine.sweeps):
            before = self.attacks
            for doctrine, kept, barred in self._variations():
                if not self._budget.spend():
                    return
                self._try(self._keeping(kept, doctrine).choose(barred), margin=0.3)
            if self.attacks is before:
                return

    def lunge(self) -> None:
        """Near its side's income target, try taking all that it can, whatever follows (W74)."""
        position, side = self._position.copy(), SIDE[self._position.me]
        target = position.war.options.income_target[side]
        income = victory.side_income(position.war, position.state, side)
        if position.war.goal or not target or income + self._doctrine.lunge < target:
            return
        position.doctrine = self._doctrine._replace(
            lasting=self._doctrine.lasting + LUNGE,
            counter_fear=0.0,
            retaking=0.0,
            least_odds=0.3,
            sure_odds=0.5,
        )
        attacks = Offensive(position, Goals(position), position.doctrine).choose()
        areas = position.board.areas
        self._try(
            [
                a._replace(gain=a.gain - LUNGE * areas[a.target].income * a.outlook.take)
                for a in attacks
            ],
            margin=0.3,
        )

    def _largest(self) -> list[Attack]:
        return sorted(self.attacks, key=lambda attack: -len(attack.picks))

    def _variations(self) -> Iterator[_Variation]:
        largest = self._largest()
        for attack in largest[: self._doctrine.doubts]:
            if len(attack.picks) > 5:
                yield self._doctrine, [], {attack.target}
        if self._lookahead:
            yield from self._remakings(largest)

    def _remakings(self, largest: list[Attack]) -> Iterator[_Variation]:
        """For the general. The planners' own reckoning could not tell these apart."""
        doctrine, everywhere = self._doctrine, self._position.board.areas
        for attack in largest[:2]:
            others = _without(self.attacks, attack)
            yield doctrine._replace(thrift=5.0), others, everywhere.keys() - {attack.target}
        yield doctrine._replace(sure_odds=0.95), [], ()
        yield doctrine._replace(thrift=3.0), [], ()
        yield doctrine._replace(thrift=0.2), [], ()
        for first in self._other_attacks():
            if not any((a.target, a.army) == (first.target, first.army) for a in self.attacks):
                yield doctrine, [first, *_without(self.attacks, first)], ()
        for attack in self._largest():
            yield doctrine, _without(self.attacks, attack), {attack.target}

    def _other_attacks(self) -> Iterator[Attack]:
        """With first call on the units: each battle at another size, and those not yet chosen."""
        position, doctrine = self._position, self._doctrine
        for thrift in THRIFTS:
            resized = self._keeping((), doctrine._replace(thrift=thrift))
            battles = [attack.target for attack in self._largest() if attack.outlook.damage]
            yield from filter(None, map(resized.best, battles))
        offensive, chosen = self._keeping((), doctrine), {attack.target for attack in self.attacks}
        targets = offensive.muster.targets()
        left = filter(None, (offensive.best(target) for target in targets if target not in chosen))
        ranked = sorted(left, key=lambda attack: -attack.value)
        yield from [attack for attack in ranked if attack.target not in position.hostile][:ADDED]
        # A battle at sea that gains little in itself may save a fleet from the enemy's reply.
        yield from (attack for attack in ranked if attack.target in position.hostile)
        zones = (target for target in targets if target in position.hostile)
        yield from filter(None, map(offensive.with_all_ships, zones))


def _without(attacks: list[Attack], dropped: Attack) -> list[Attack]:
    """A landing goes with the sea battle that was to clear its way."""
    return [
        attack
        for attack in attacks
        if attack.target != dropped.target
        and not any(p.voyage and p.voyage.course[-1] == dropped.target for p in attack.picks)
    ]
