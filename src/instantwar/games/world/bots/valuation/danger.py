"""The attacks that one area may meet, before its garrison next moves and after, as numbers."""

from functools import lru_cache, reduce
from math import log1p
from typing import NamedTuple

from instantwar.games.world.bots.forecast import (
    ARM,
    INF,
    NOBODY,
    Arms,
    Army,
    Forecast,
    forecast,
    plus,
    price_of,
    with_more,
)
from instantwar.games.world.bots.position import arms_of
from instantwar.games.world.bots.sizing import survivors

Numbers = tuple[float, ...]

_PLAIN = arms_of((), (), False)
_PICKET = with_more(NOBODY, INF, 2)  # what the enemy is taken to leave where it beat a few


class Attacker(NamedTuple):
    power: str
    army: Army
    arms: Arms
    later: bool  # it moves after the garrison does


class Place(NamedTuple):
    stake: int  # what taking it is worth to an attacker, in IPC; 0 at sea
    gun: bool = False
    capital: bool = False


class Danger(NamedTuple):
    numbers: Numbers
    captures: tuple[tuple[str, float], ...] = ()  # the attackers who gain most, and their chances
    falls: Numbers = (0.0, 0.0)  # the chances that one power takes it, and all of them together


SAFE = Danger((0.0,) * 12)


def scaled(count: float) -> float:
    return log1p(count) / 2


@lru_cache(maxsize=1024)
def danger(
    place: Place, garrison: Army, attackers: tuple[Attacker, ...], relief: Army, retaker: Army
) -> Danger:
    """`relief` can join the garrison before the later attacks, and `retaker` strike back."""
    price = price_of(garrison)
    attacks = [(each, _attack(place, each.army, garrison, each.arms)) for each in attackers]

    def gain(attack: tuple[Attacker, Forecast]) -> float:
        return attack[1].damage - attack[1].cost + place.stake * attack[1].take

    soon, later = (
        max((a for a in attacks if a[0].later == when), key=gain, default=None)
        for when in (False, True)
    )
    worst, outlook = max(filter(None, (soon, later)), key=gain)
    together, relieved = outlook.win, 0.0
    if len(attackers) > 1 and price:
        everyone = reduce(plus, (each.army for each in attackers))
        together = forecast(everyone, garrison, worst.arms, place.gun).win
    if later and place.stake:
        relieved = _attack(place, later[0].army, plus(garrison, relief), later[0].arms).take
    left = survivors(worst.army, outlook) if sum(garrison) > 3 else _PICKET
    return Danger(
        (
            *_numbers(soon, price),
            *_numbers(later, price),
            together,
            relieved,
            *_counter_attack(retaker, left, outlook.take * bool(place.stake)),
        ),
        tuple((a[0].power, a[1].take) for a in (soon, later) if a and gain(a) > 0),
        (max(soon[1].take if soon else 0.0, relieved), together),
    )


def _attack(place: Place, army: Army, garrison: Army, arms: Arms) -> Forecast:
    outlook = forecast(army, garrison, arms, place.gun)
    keeps_troops = place.capital and (army[INF] or army[ARM])  # W41
    return outlook._replace(take=outlook.win) if keeps_troops else outlook


def _profit(outlook: Forecast, price: int) -> float:
    """As a part of the price of what is attacked."""
    return max(-1.0, min(1.0, (outlook.damage - outlook.cost) / (price + 3)))


def _numbers(attack: tuple[Attacker, Forecast] | None, price: int) -> Numbers:
    if not attack:
        return (0.0,) * 4
    attacker, outlook = attack
    return outlook.take, outlook.win, _profit(outlook, price), scaled(sum(attacker.army))


def _counter_attack(retaker: Army, left: Army, lost: float) -> Numbers:
    if lost <= 0.1 or not any(retaker):
        return 0.0, 0.0
    outlook = forecast(retaker, left, _PLAIN)
    return lost * outlook.take, lost * _profit(outlook, price_of(left))
