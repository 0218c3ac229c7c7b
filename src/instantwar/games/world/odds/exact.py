"""A battle as a Markov chain: chance flows from the first round down to every ending."""

from collections import defaultdict
from math import prod

from instantwar.games.world.odds.forces import (
    Counts,
    Endings,
    Force,
    Matchup,
    Volley,
    flak_chances,
    hit_chances,
)
from instantwar.games.world.units import AIR

NEGLIGIBLE = 1e-16  # all that is dropped sums to well under 1e-9
SLIGHT = 1e-7  # for a rough answer: this halves the work, and drops under a quarter of a point
WORK_LIMIT = 1_500_000  # multiplications, about a tenth of a second
SIZE_LIMIT = 6_000  # attackers times defenders, past which that limit would surely be met
FLAK_LIMIT = 40_000  # the same, times the flights that may come through AA fire
ROUGH_LIMIT = 10_000  # and for a rough answer, which is one of many
START_LIMIT = 600  # forces that may arrive and come through AA fire

Spread = list[tuple[int, float]]  # remnants by number, with the chance of each


class _TooLarge(Exception):
    pass


class _Remnants:
    """What may be left of one force, numbered as it is met."""

    def __init__(self, force: Force) -> None:
        self.force = force
        self.counts: list[Counts] = []
        self.volleys: list[tuple[Volley, Volley]] = []
        self.by_size: list[list[int]] = [[] for _ in range(sum(force.whole) + 1)]
        self._numbers: dict[Counts, int] = {}
        self._chains: dict[tuple[int, bool], list[int]] = {}

    def number(self, counts: Counts) -> int:
        if counts not in self._numbers:
            self._numbers[counts] = len(self.counts)
            self.by_size[sum(counts)].append(len(self.counts))
            self.counts.append(counts)
            self.volleys.append(self.force.volleys(counts))
        return self._numbers[counts]

    def chain(self, remnant: int, torpedoes: bool = False) -> list[int]:
        """The remnant after no hit, one hit and so on, until it can take no more."""
        if (remnant, torpedoes) not in self._chains:
            hit = self.number(self.force.after(self.counts[remnant], 1, torpedoes=torpedoes))
            rest = [] if hit == remnant else self.chain(hit, torpedoes)
            self._chains[remnant, torpedoes] = [remnant, *rest]
        return self._chains[remnant, torpedoes]

    def under(self, remnant: int, volley: Volley, torpedoes: bool = False) -> Spread:
        """What a volley leaves. The first entry is the remnant unharmed."""
        if not volley:
            return [(remnant, 1.0)]
        chain, chances = self.chain(remnant, torpedoes), hit_chances(volley)
        last = len(chain) - 1
        if len(chances) > last:
            chances = (*chances[:last], sum(chances[last:]))
        spread = list(zip(chain, chances, strict=False))
        return spread if chances[0] else [spread[0], *(case for case in spread[1:] if case[1])]

    def under_both(self, remnant: int, torpedoes: Volley, guns: Volley) -> Spread:
        """W40: the submarines' hits are assigned first."""
        if not torpedoes:
            return self.under(remnant, guns)
        merged: dict[int, float] = defaultdict(float)
        for holed, first in self.under(remnant, torpedoes, torpedoes=True):
            for left, second in self.under(holed, guns):
                merged[left] += first * second
        return list(merged.items())


class _Chain:
    def __init__(self, matchup: Matchup) -> None:
        self.attackers = _Remnants(matchup.attacker)
        self.defenders = _Remnants(matchup.defender)
        # Every remnant of the defender is numbered now, so that a row can be a plain list.
        self.defences = [(self.defenders.number(c), chance) for c, chance in matchup.defences()]
        self.least = SLIGHT if matchup.rough else NEGLIGIBLE
        torpedoes = bool(matchup.attacker.volleys(matchup.attacker.whole)[0])
        for remnant, _ in enumerate(self.defenders.counts):
            self.defenders.chain(remnant)
            self.defenders.chain(remnant, torpedoes)
        width = len(self.defenders.counts)
        self.mass: dict[int, list[float]] = defaultdict(lambda: [0.0] * width)
        self.work = 0

    def fight(self, attacker: int, defender: int, mass: float, bombard: Volley = ()) -> None:
        """Pass on the chance of one position to those that a combat round leads to."""
        torpedoes, guns = self.attackers.volleys[attacker]
        branches = [
            (
                chance,
                self.defenders.under(afloat, guns + bombard),
                self.attackers.under_both(attacker, *self.defenders.volleys[afloat]),
            )
            for afloat, chance in self.defenders.under(defender, torpedoes, torpedoes=True)
        ]
        if not bombard:
            # A round in which all miss is simply fought again.
            chance, theirs, ours = branches[0]
            mass /= 1 - chance * theirs[0][1] * ours[0][1]
        for chance, theirs, ours in branches:
            self.work += 30 + len(ours) * 3
            for left, likelihood in ours:
                share = mass * chance * likelihood
                if share > self.least:
                    row = self.mass[left]
                    self.work += len(theirs)
                    for other, part in theirs:
                        row[other] += share * part
        if self.work > WORK_LIMIT:
            raise _TooLarge

    def run(self) -> Endings:
        endings: Endings = {}
        order = [remnant for size in reversed(self.defenders.by_size) for remnant in size]
        for size in reversed(self.attackers.by_size):
            for attacker in size:
                row, ours = self.mass[attacker], self.attackers.counts[attacker]
                for defender in order:
                    if row[defender] <= self.least:
                        continue
                    theirs = self.defenders.counts[defender]
                    if any(ours) and any(theirs):
                        self.fight(attacker, defender, row[defender])
                    else:
                        endings[ours, theirs] = row[defender]
        whole = sum(endings.values()) if self.least == SLIGHT else 1.0
        return {ending: chance / whole for ending, chance in endings.items()}

    def begin(self, counts: Counts, chance: float, bombard: Volley) -> None:
        attacker = self.attackers.number(counts)
        for defender, share in self.defences:
            if bombard and any(counts) and any(self.defenders.counts[defender]):
                self.fight(attacker, defender, chance * share, bombard)
            else:
                self.mass[attacker][defender] += chance * share


def solve(matchup: Matchup) -> Endings | None:
    """Every ending with its exact chance, or None if that would keep the player waiting."""
    attacker = matchup.attacker
    ours, theirs = sum(attacker.whole), sum(matchup.defender.whole)
    dice = sum(count for volley in attacker.volleys(attacker.whole) for _, count in volley)
    flights = (
        flak_chances(g.number, attacker.low_luck) for g in attacker.groups if g.domain == AIR
    )
    air = prod(sum(map(bool, chances)) for chances in flights)
    if ours * theirs > SIZE_LIMIT or max(dice, ours, theirs) > 150:
        return None
    air = air if matchup.flak else 1
    if len(matchup.starts()) * air > START_LIMIT:
        return None
    if ours * theirs * air > (ROUGH_LIMIT if matchup.rough else FLAK_LIMIT):
        return None
    chain = _Chain(matchup)
    try:
        for arrived, chance in matchup.starts():
            for counts, share in attacker.under_flak(arrived) if matchup.flak else [(arrived, 1.0)]:
                chain.begin(counts, chance * share, matchup.bombard)
        return chain.run()
    except _TooLarge:
        return None
