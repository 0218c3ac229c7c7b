"""Battles too large to solve are fought many times with imagined dice, always the same ones."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import NormalDist

from instantwar.games.world.odds.forces import (
    Cases,
    Counts,
    Endings,
    Force,
    Matchup,
    Volley,
    flak,
    hit_chances,
)
from instantwar.games.world.units import AIR

SAMPLES = 6_000  # two points are then over three standard errors, even at evens
BATCH = 250
FEWEST = 1_500  # however sure the result, for the sake of the average losses
GREAT_ARMY = 300  # units. Its losses vary so little for its size that one batch tells them
MANY_DICE = 30  # past this the bell curve is as good as the true one

_BELL = [NormalDist().inv_cdf((step + 0.5) / 2048) for step in range(2048)]

Roller = Callable[[float], int]  # from a number between 0 and 1 to hits


@lru_cache(maxsize=4096)
def roller(volley: Volley) -> Roller:
    if volley and volley[0][0] == 6:  # low luck: these cannot miss
        sure, rest = volley[0][1], roller(volley[1:])
        return lambda luck: sure + rest(luck)
    dice = sum(count for _, count in volley)
    if dice <= MANY_DICE:
        bounds = list(accumulate(hit_chances(volley)))[:-1]
        return lambda luck: bisect(bounds, luck)
    mean = sum(value * count for value, count in volley) / 6
    variance = sum(value * (6 - value) * count for value, count in volley) / 36
    deviation = sqrt(variance - 1 / 12)  # rounding adds the twelfth back
    return lambda luck: max(0, round(mean + deviation * _BELL[int(luck * 2048)]))


class _Remnant:
    """What is left of a force, with the remnants that it has been seen to lead to."""

    __slots__ = ("alive", "counts", "force", "guns", "known", "next", "torpedoes")

    def __init__(self, force: Force, counts: Counts, known: dict[Counts, "_Remnant"]) -> None:
        self.force, self.counts, self.known = force, counts, known
        self.alive = any(counts)
        torpedoes, guns = force.volleys(counts)
        self.torpedoes = roller(torpedoes) if torpedoes else None
        self.guns = roller(guns)
        self.next: dict[int, _Remnant] = {}
        known[counts] = self

    def become(self, counts: Counts) -> "_Remnant":
        return self.known.get(counts) or _Remnant(self.force, counts, self.known)

    def hit(self, hits: int, torpedoes: bool = False) -> "_Remnant":
        key = -hits if torpedoes else hits
        found = self.next.get(key)
        if found is None:
            left = self.force.after(self.counts, hits, torpedoes=torpedoes)
            found = self.next[key] = self.become(left)
        return found


def estimate(matchup: Matchup) -> Endings:
    rng = Random(1942)
    luck = rng.random
    attacker = _Remnant(matchup.attacker, matchup.attacker.whole, {})
    defender = _Remnant(matchup.defender, matchup.defender.whole, {})
    low_luck = matchup.attacker.low_luck
    exposed = [matchup.flak and group.domain == AIR for group in matchup.attacker.groups]
    bombard = roller(matchup.bombard)
    endings: Counter[tuple[Counts, Counts]] = Counter()

    def some(cases: Cases) -> list[Counts]:
        forces, chances = zip(*cases, strict=True)
        return rng.choices(forces, chances, k=BATCH)

    def fight(counts: Counts, garrison: Counts) -> tuple[Counts, Counts]:
        if matchup.flak:
            counts = tuple(
                number - min(number, roller(flak(number, low_luck))(luck())) if flown else number
                for number, flown in zip(counts, exposed, strict=True)
            )
        ours, theirs, shells = attacker.become(counts), defender.become(garrison), bombard(luck())
        while ours.alive and theirs.alive:
            if ours.torpedoes:
                theirs = theirs.hit(ours.torpedoes(luck()), torpedoes=True)
            hits, shells = ours.guns(luck()) + shells, 0
            if theirs.torpedoes:
                ours = ours.hit(theirs.torpedoes(luck()), torpedoes=True)
            ours, theirs = ours.hit(theirs.guns(luck())), theirs.hit(hits)
        return ours.counts, theirs.counts

    great = sum(attacker.counts) + sum(defender.counts) >= GREAT_ARMY
    fought, wanted = 0, BATCH if great else FEWEST
    while fought < wanted:
        endings.update(map(fight, some(matchup.starts()), some(matchup.defences())))
        fought += BATCH
        if fought >= wanted:
            wanted = _enough(matchup.attacker, endings, fought)
    return {ending: times / fought for ending, times in endings.items()}


def _enough(attacker: Force, endings: Counter[tuple[Counts, Counts]], fought: int) -> int:
    """The battles that put every chance within two points: fewer if one side is sure."""
    results: Counter[str] = Counter()
    for (ours, theirs), times in endings.items():
        results["loss" if any(theirs) else "win" if any(ours) else "draw"] += times
        results["capture"] += times * (not any(theirs) and attacker.has_land_unit(ours))
    return round(SAMPLES * 4 * max(n / fought * (1 - n / fought) for n in results.values()))
