"""What a fight would bring, averaged over all that a hidden piece may be.

A search plays several fights in a row, and each tells something. So a piece comes with the rank
that it has `beaten` on the way, or 0, and is from then on taken to be higher.
"""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from instantwar.games.junqi.board import HQS, STEPS
from instantwar.games.junqi.bots.evaluate import OURS, THEIRS, VICTORY, Appraisal
from instantwar.games.junqi.bots.worth import results
from instantwar.games.junqi.pieces import (
    BOMB,
    ENGINEER,
    FLAG,
    KINDS,
    MARSHAL,
    MINE,
    MOVERS,
    SOLDIERS,
    UNKNOWN,
)
from instantwar.games.junqi.rules.combat import locked
from instantwar.games.junqi.rules.setups import breach
from instantwar.games.junqi.state import Result


class Prospect(NamedTuple):
    chance: float
    gain: float  # to the attacker's side, if it comes about
    result: Result
    beaten: int  # the rank that the survivor is then known to be above


class Prospects:
    def __init__(self, appraisal: Appraisal, shrewd: bool) -> None:
        self._appraisal, self._shrewd = appraisal, shrewd
        self._results = results(appraisal.settings)
        self._tempers: dict[tuple[int, int], Sequence[float]] = {}

    def outcomes(
        self, attacker: int, defender: int, point: int, beaten: tuple[int, int] = (0, 0)
    ) -> list[Prospect]:
        """Each result that an attack can have; none if it is illegal, or is sure to lose."""
        appraisal = self._appraisal
        side, kind, other = (
            appraisal.side[attacker],
            appraisal.kind[attacker],
            appraisal.kind[defender],
        )
        if other == FLAG:
            return [Prospect(1.0, VICTORY, "WIN", 0)] if appraisal.may_take_flag(side, kind) else []
        if appraisal.settings.hq_safe and HQS >> point & 1 and other in MOVERS:
            return []
        extras = self._extras(attacker, defender, point, beaten)
        if kind == UNKNOWN:
            chances = _above(appraisal.hidden[attacker], beaten[0])
            # Beside our flag they need no tempting.
            temper = (
                _EAGER if appraisal.doors[OURS] >> point & 1 else self.temper(defender, beaten[1])
            )
            fights = [(chances[each] * temper[each], each, other) for each in MOVERS]
        elif other == UNKNOWN:
            chances = _above(appraisal.hidden[defender], beaten[1])
            fights = [(chance, kind, each) for each, chance in enumerate(chances)]
        else:
            fights = [(1.0, kind, other)]
        totals: dict[Result, list[float]] = {}
        for chance, one, two in fights:
            if chance:
                result = self._results[one][two]
                loser = one if result == "LOSS" else two
                total = totals.setdefault(result, [0.0, 0.0, 0.0])
                total[0] += chance
                total[1] += chance * appraisal.gains[side][one][two]
                total[2] += chance * (loser in SOLDIERS) * loser
        if totals.keys() <= {"LOSS"}:
            return []
        return [
            Prospect(chance, gain / chance + extras[result], result, round(rank / chance))
            for result, (chance, gain, rank) in totals.items()
        ]

    def gist(
        self, attacker: int, defender: int, point: int, beaten: tuple[int, int] = (0, 0)
    ) -> Prospect | None:
        """An attack as one result: the success that it is made for, bearing the cost of failure."""
        outcomes = self.outcomes(attacker, defender, point, beaten)
        if len(outcomes) <= 1:
            return outcomes[0] if outcomes else None
        successes = [each for each in outcomes if each.result != "LOSS"]
        main = max(successes, key=lambda each: each.chance * max(1.0, each.gain))
        chance = sum(each.chance for each in successes)
        gain = sum(each.chance * each.gain for each in outcomes) / chance
        return Prospect(chance, gain, main.result, main.beaten)

    def _extras(
        self, attacker: int, defender: int, point: int, beaten: tuple[int, int]
    ) -> dict[Result, float]:
        """What each result brings beyond the worth of the kinds."""
        appraisal = self._appraisal
        side, weights = appraisal.side[attacker], appraisal.weights
        zeal = appraisal.zeal if side == OURS else 0.0
        stake, prize = appraisal.extra[attacker], appraisal.extra[defender]
        ground, flag = 0.0, appraisal.flags[1 - side]
        if locked(point, appraisal.settings):
            ground = -0.9 * appraisal.worth(attacker)
        elif appraisal.hidden and flag is not None and STEPS[flag][point] == 1:
            ground = weights.breach
        if side == OURS:
            given, gained = self._secrets(attacker, defender, beaten[0])
            won, lost = -given, gained
        else:
            given, gained = self._secrets(defender, attacker, beaten[1])
            won, lost = -gained, given
        return {
            "WIN": zeal + prize + ground + won,
            "LOSS": zeal - stake + lost,
            "BOTH": zeal + prize - stake,
        }

    def _secrets(self, ours: int, theirs: int, beaten: int) -> tuple[float, float]:
        """What we give away if our piece wins a fight, and what we learn if it loses."""
        appraisal = self._appraisal
        weights, kind, given, gained = appraisal.weights, appraisal.kind[ours], 0.0, 0.0
        if not beaten and ours not in appraisal.fought:
            bombs = min(1.0, appraisal.counts[THEIRS][BOMB])
            given = weights.exposure * appraisal.worth(ours) * bombs
        if theirs in appraisal.hidden and theirs not in appraisal.fought and kind in SOLDIERS:
            gained = weights.learning * kind
        return given, gained

    def temper(self, piece: int, beaten: int = 0) -> Sequence[float]:
        """By the kind of an enemy: the chance that it would attack one of our pieces."""
        if (piece, beaten) not in self._tempers:
            gains, kind = self._appraisal.gains[THEIRS], self._appraisal.kind[piece]
            if self._shrewd:
                looks = self._reputation(piece, beaten)
                hopes = (sum(map(mul, looks, row)) for row in gains)
                weights = self._appraisal.weights
                eagerness = (weights.nerve + hope / weights.doubt for hope in hopes)
                temper = [min(1.0, max(weights.rashness, each)) for each in eagerness]
            else:
                blunder = 0.2 if beaten or piece in self._appraisal.fought else 0.65
                temper = [1.0 if row[kind] > 0 else blunder for row in gains]
            self._tempers[piece, beaten] = temper
        return self._tempers[piece, beaten]

    def _reputation(self, piece: int, beaten: int) -> Sequence[float]:
        """About what the enemy takes one of our pieces to be, from what it has been seen to do."""
        appraisal = self._appraisal
        view, kind = appraisal.view, appraisal.kind[piece]
        if piece in view.turned:
            return [float(each == ENGINEER) for each in KINDS]
        for fight in view.fights:
            if piece in (fight.attacker, fight.defender):
                victim = appraisal.beliefs[fight.fallen[0]]
                beaten = max(beaten, 1, round(sum(rank * victim[rank] for rank in SOLDIERS)))
        looks = list(appraisal.counts[OURS])
        looks[FLAG] = 0.0
        looks[MINE] *= 0 if piece in view.moved or breach(MINE, piece) else 3
        return _above(looks, min(beaten, kind - 1) if kind in SOLDIERS else beaten)


_EAGER = (1.0,) * len(KINDS)


def _above(chances: Sequence[float], beaten: int) -> Sequence[float]:
    """The chances of a piece's kinds, once it has outlived a soldier of some rank."""
    if beaten:
        outlives = (*range(beaten + 1, MARSHAL + 1), MINE)
        kept = [chance * (kind in outlives) for kind, chance in enumerate(chances)]
        chances = kept if any(kept) else chances
    total = sum(chances) or 1.0
    return [chance / total for chance in chances]
