"""The combat move as a whole: a set of attacks is judged by the position that it leaves."""

from collections.abc import Container, Iterable, Iterator
from random import Random

from instantwar.core.bots import Budget
from instantwar.games.world.bots.aftermath import aftermath
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.doctrine import Doctrine
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.lookahead import verdict
from instantwar.games.world.bots.neutrals import MARGIN, best_entry
from instantwar.games.world.bots.openings import Thrust
from instantwar.games.world.bots.position import SHIPS, TROOPS, Position
from instantwar.games.world.bots.sequel import Sequel
from instantwar.games.world.bots.shipping import ABOARD, BULK
from instantwar.games.world.bots.sizing import Attack
from instantwar.games.world.powers import CAPITALS

FOLLOWED = 0.75  # the chance of two blows at which an ally can be trusted to strike the second
NEAR_MISS = 0.5  # an attack passed over by less than this may pay as part of a set


class Campaign:
    def __init__(self, position: Position, budget: Budget) -> None:
        self._position, self._budget = position, budget
        goals = self.goals = Goals(position)
        doctrine = self._doctrine = position.doctrine
        self._judged: dict[frozenset[tuple[str, tuple[int, ...]]], float] = {}
        self._hasty = doctrine._replace(polish=doctrine.polish // 2, stands=doctrine.stands // 2)
        first = Offensive(position, goals, doctrine)
        self._shipping = first.shipping
        self.attacks = first.choose()
        self._passed_over = first.passed_over
        self._score = self._judge(self.attacks)

    def _judge(self, attacks: list[Attack]) -> float:
        key = frozenset((attack.target + attack.back, attack.army) for attack in attacks)
        if key not in self._judged:
            after = aftermath(self._position, attacks)
            deployment = Deployment(after, self.goals, self._hasty)
            gains = sum(self._doctrine.boldness * a.gain + self._progress(a) for a in attacks)
            self._judged[key] = verdict(deployment, self.goals) + gains
            self._budget.spend()
        return self._judged[key]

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

    def open_with(self, thrusts: Iterable[Thrust], rng: Random) -> None:
        """Follow the book, the less often the worse it does here than the plan already found."""
        offensive = Offensive(self._position, self.goals, self._doctrine)
        for thrust in thrusts:
            offensive.follow(thrust)
        if offensive.attacks:
            self._try(offensive.choose(), margin=-self._doctrine.faith * rng.random())

    def prune(self) -> None:
        """Call off the attacks whose units are needed more at home, the largest first."""
        for attack in sorted(self.attacks, key=lambda attack: -len(attack.picks)):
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
        offensive = self._keeping(self.attacks, self._doctrine)
        if entry := best_entry(offensive, self._position, self.goals):
            self._try([*self.attacks, entry], margin=MARGIN)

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
        for doctrine, kept, barred in self._variations():
            if not self._budget.spend():
                break
            self._try(self._keeping(kept, doctrine).choose(barred), margin=0.3)

    def _variations(self) -> Iterator[tuple[Doctrine, list[Attack], Container[str]]]:
        doctrine, everywhere = self._doctrine, self._position.board.areas
        largest = sorted(self.attacks, key=lambda attack: -len(attack.picks))
        for attack in largest[: doctrine.doubts]:
            if len(attack.picks) > 5:
                yield doctrine, [], {attack.target}
        if not doctrine.explores:
            return
        for attack in largest[:2]:
            others = _without(self.attacks, attack)
            yield doctrine._replace(thrift=5.0), others, everywhere.keys() - {attack.target}
        for attack in sorted(self._passed_over, key=lambda attack: -attack.value)[:4]:
            if attack.value > -NEAR_MISS and all(
                attack.target != other.target for other in self.attacks
            ):
                yield doctrine, [attack, *self.attacks], everywhere
        for strike in self._strikes_at_sea() if doctrine.looks_ahead else ():
            yield doctrine, [strike, *self.attacks], ()
        yield doctrine._replace(sure_odds=0.95), [], ()
        yield doctrine._replace(thrift=3.0), [], ()
        yield doctrine._replace(thrift=0.2), [], ()

    def _strikes_at_sea(self) -> Iterator[Attack]:
        """A battle at sea that gains little in itself may save a fleet from the enemy's reply."""
        offensive = self._keeping((), self._doctrine)
        for zone in offensive.muster.targets():
            wanted = zone in self._position.hostile and all(a.target != zone for a in self.attacks)
            if wanted and (strike := offensive.best(zone)):
                yield strike
            if zone in self._position.hostile and (strike := offensive.with_all_ships(zone)):
                yield strike


def _without(attacks: list[Attack], dropped: Attack) -> list[Attack]:
    """A landing goes with the sea battle that was to clear its way."""
    return [
        attack
        for attack in attacks
        if attack is not dropped
        and not any(p.voyage and p.voyage.course[-1] == dropped.target for p in attack.picks)
    ]
