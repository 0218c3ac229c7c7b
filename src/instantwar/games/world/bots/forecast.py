"""A battle's likely course in a few microseconds, for planners that weigh thousands of them.

Small battles are solved. For the rest, a force's strength is the fire that it delivers summed
over the hits that it can take (Lanchester's square law, with a loss order), and luck is a bell
curve on the root of that. The constants are fitted to the exact odds.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import erf, exp, pi, sqrt
from operator import add, mul
from typing import NamedTuple

from instantwar.games.world.odds.exact import solve
from instantwar.games.world.odds.forces import Group, Matchup, line_up
from instantwar.games.world.units import KINDS, LOSS_ORDER

# A count of each kind of combat unit, in the order in which they are lost.
Army = tuple[int, ...]
Worths = tuple[float, ...]  # of one unit of each kind, in IPC
INF, ARM, TRN, SUB, FTR, BMB, ACC, BAT = range(8)
INDEX = {kind: index for index, kind in enumerate(LOSS_ORDER)}
NOBODY: Army = (0,) * 8
COSTS = tuple(KINDS[kind].cost for kind in LOSS_ORDER)

SMALL = 6  # units on both sides together
LUCK = 0.45  # the width of the bell curve
DRAWS = 0.1  # what battles that destroy both sides take from the attacker's lead
FIRST_STRIKE = 1.3  # what it adds to a submarine's attack (W47)
LAST_VOLLEY = 0.035  # the fire that a winner wastes in the last round
HEAD_START = 0.5  # a unit fires in the round in which it is hit


@dataclass(frozen=True, eq=False)  # as a key it is hashed by identity, which is far quicker
class Arms:
    """What technology and options make of a battle, and what each side's losses count for."""

    attack: tuple[int, ...]  # pips a unit, by kind
    defence: tuple[int, ...]
    two_hit: bool = False
    attackers: Worths = COSTS
    defenders: Worths = COSTS


class Forecast(NamedTuple):
    win: float
    take: float  # a win with a land unit left
    cost: float  # the worth of the attacker's losses
    damage: float  # the defender's
    hits: float  # those that the attacker takes, if it wins


UNOPPOSED = Forecast(1.0, 1.0, 0.0, 0.0, 0.0)


@lru_cache(maxsize=256)
def at_cost(arms: Arms) -> Arms:
    """The same battle, with every unit worth its price."""
    return Arms(arms.attack, arms.defence, arms.two_hit)


def plus(one: Army, other: Army) -> Army:
    return tuple(map(add, one, other))


def minus(one: Army, other: Army) -> Army:
    """No count falls below zero."""
    return tuple(max(0, n - gone) for n, gone in zip(one, other, strict=True))


def with_more(army: Army, kind: int, count: int) -> Army:
    more = list(army)
    more[kind] += count
    return tuple(more)


def price_of(army: Army) -> int:
    total: int = sum(map(mul, army, COSTS))
    return total


def after_hits(army: Army, hits: int) -> Army:
    left = []
    for count in army:
        left.append(count - hits if count > hits else 0)
        hits = hits - count if hits > count else 0
    return tuple(left)


@lru_cache(maxsize=8_000)
def forecast(ours: Army, theirs: Army, arms: Arms, gun: bool = False, shells: int = 0) -> Forecast:
    """The attack of `ours` on `theirs`, fought to the end."""
    if not any(ours):
        return Forecast(0.0, 0.0, 0.0, 0.0, 0.0)
    if sum(ours) + sum(theirs) <= SMALL and (
        exact := _solved(ours, theirs, arms.attack, arms.defence, arms.two_hit, gun, shells)
    ):
        cost = sum(map(mul, exact.lost, arms.attackers))
        damage = sum(map(mul, exact.killed, arms.defenders))
        return Forecast(exact.win, exact.take, cost, damage, exact.hits)
    return _modelled(ours, theirs, arms, gun, shells)


class _Solution(NamedTuple):
    win: float
    take: float
    hits: float
    lost: list[float]  # the attacker's units, by kind
    killed: list[float]


@lru_cache(maxsize=6_000)
def _solved(
    ours: Army,
    theirs: Army,
    attack: tuple[int, ...],
    defence: tuple[int, ...],
    two_hit: bool,
    gun: bool,
    shells: int,
) -> _Solution | None:
    attacker = line_up(_groups(ours, attack), two_hit=two_hit)
    defender = line_up(_groups(theirs, defence), two_hit=two_hit)
    endings = solve(Matchup(attacker, defender, gun, ((4, shells),) if shells else ()))
    if endings is None:
        return None
    lost, killed = list(map(float, ours)), list(map(float, theirs))
    win = take = survivors = 0.0
    for (left, standing), chance in endings.items():
        for losses, side, counts in ((lost, attacker, left), (killed, defender, standing)):
            for group, count in zip(side.groups, counts, strict=True):
                if group.kind:
                    losses[INDEX[group.kind]] -= chance * count
        if any(left) and not any(standing):
            win += chance
            take += chance * attacker.has_land_unit(left)
            survivors += chance * sum(left)
    hits = max(0.0, sum(ours) - survivors / win) if win else sum(ours)
    return _Solution(win, take, hits, lost, killed)


def _groups(army: Army, values: tuple[int, ...]) -> list[Group]:
    return [
        Group(kind, count, value // dice, KINDS[kind].cost, KINDS[kind].domain, dice)
        for kind, count, value in zip(LOSS_ORDER, army, values, strict=True)
        if count
        for dice in [3 if value > 6 else 1]
    ]


_Ranks = list[tuple[float, float, float]]  # count, pips and worth of each kind present


def _strength(ranks: _Ranks) -> tuple[float, float, float]:
    """A force's strength, its fire in a round, and its price."""
    strength = fire = price = depth = 0.0
    for count, pips, cost in ranks:
        strength += pips * count * (depth + count / 2 + HEAD_START)
        fire += pips * count
        price += cost * count
        depth += count
    return strength, fire, price


def _wear(ranks: _Ranks, fire: float, strength: float, least: float) -> tuple[float, float]:
    """The hits that a winner takes from a force of some strength, and what they cost."""
    hits = price = 0.0
    for count, pips, cost in ranks:
        whole = count * (fire - pips * count / 2)
        if strength >= whole:
            lost = count
        elif pips:
            lost = (fire - sqrt(fire * fire - 2 * pips * strength)) / pips
        else:
            lost = strength / fire
        lost = min(count, max(lost, least - hits))
        hits, price = hits + lost, price + lost * cost
        if lost < count:
            break
        strength, fire = max(0.0, strength - whole), fire - pips * count
    return hits, price


def ramp(value: float) -> float:
    return max(0.0, min(1.0, value))


def _below(deviations: float) -> float:
    return (1 + erf(deviations / sqrt(2))) / 2


def _modelled(ours: Army, theirs: Army, arms: Arms, gun: bool, shells: int) -> Forecast:
    attack: _Ranks = [
        (n * 5 / 6 if gun and k > ARM else n, arms.attack[k], arms.attackers[k])
        for k, n in enumerate(ours)
        if n
    ]
    defence: _Ranks = [(n, arms.defence[k], arms.defenders[k]) for k, n in enumerate(theirs) if n]
    aircraft, troops = ours[FTR] + ours[BMB], ours[INF] + ours[ARM]
    shot_down = gun * (ours[FTR] * arms.attackers[FTR] + ours[BMB] * arms.attackers[BMB]) / 6
    if not defence:
        return Forecast(1.0, float(troops > 0), shot_down, 0.0, 0.0)
    if ours[SUB]:
        rank = int(ours[TRN] > 0)
        attack[rank] = (ours[SUB], arms.attack[SUB] * FIRST_STRIKE, arms.attackers[SUB])
    if theirs[SUB] and aircraft == sum(ours):
        defence[int(theirs[TRN] > 0)] = (theirs[SUB], 0, arms.defenders[SUB])
    if arms.two_hit:
        attack.insert(0, (ours[BAT], 0, 0))
        defence.insert(0, (theirs[BAT], 0, 0))
    our_strength, our_fire, our_price = _strength(attack)
    their_strength, their_fire, their_price = _strength(defence)
    if not our_fire:
        return Forecast(0.0, 0.0, our_price, 0.0, sum(ours))
    shelled = min(shells * their_fire * 0.6, their_strength * 0.6)
    our_root, their_root = sqrt(our_strength), sqrt(their_strength - shelled)
    spread = LUCK * sqrt(our_root + their_root)
    lead = max(-6.0, min(6.0, (our_root - their_root) / spread - DRAWS))
    win = _below(lead)
    bell = exp(-lead * lead / 2) / sqrt(2 * pi)
    # The loser's strength as it turns out, given who wins.
    theirs_beaten = min(their_root, max(0.0, their_root - spread * bell / win)) ** 2
    ours_beaten = min(our_root, max(0.0, our_root - spread * bell / (1 - win))) ** 2
    volley = LAST_VOLLEY * our_fire * their_fire
    hits, cost = _wear(attack, our_fire, theirs_beaten + volley, their_fire / 6)
    _, damage = _wear(defence, their_fire, ours_beaten + volley, our_fire / 6 + shells / 1.5)
    occupied = _below((troops - 0.5 - hits) / (0.3 + 0.7 * sqrt(hits))) if aircraft else 1.0
    return Forecast(
        win,
        win * occupied if troops else 0.0,
        shot_down + win * cost + (1 - win) * our_price,
        win * their_price + (1 - win) * damage,
        hits,
    )
