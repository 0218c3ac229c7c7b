"""What a position is worth to the side that has just ended its turn.

Two contests are weighed. While nobody has entered a Base it is a fight, won by the stronger and by
whoever shoots first. Once a side has a piece in, its last straggler cannot be shot (Y16), and it is
a race between each side's slowest stack.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from instantwar.games.tyke.bots.theatre import MOVES, RANGES, Army, Theatre, Unit
from instantwar.games.tyke.rules.combat import HIT_CHANCE


class Weights(NamedTuple):
    """The first four are shares; the rest are in chances of winning."""

    caution: float = 1.0  # how far the enemy's next volley is believed
    riposte: float = 0.4  # the share of our answer to it that is counted
    rejoinder: float = 0.2  # and the share of their answer to that
    runners: float = 0.8  # how far a dash for a Base is believed
    advance: float = 0.012  # against each step that the army has to go
    cohesion: float = 0.0035  # against each hex by which it is strung out
    lead: float = 0.03  # for being ahead on the tie-break, however far off the end is


WIN = 2.0  # above any chance, so that a win in hand beats the best of prospects
_STRENGTHS = (1.0, 0.9, 1.6)  # of a piece of each kind: mobile strikes from furthest off
_STEEPNESS = 1.5  # of the chance of winning a fight, against the ratio of the strengths
_GONE = 0.05  # so little is expected to be left of a stack that fire passes to the next
_NEVER = 20  # the turns that an army is taken to need, should none of it survive

# Fire that is yet to be rolled: the hexes that it covers, and its dice.
Fire = tuple[int, float]


def volley(
    theatre: Theatre, side: int, army: Army, fires: Iterable[Fire]
) -> tuple[Army, list[int]]:
    """What fire is expected to leave of the army of `side`, and where each first falls, or -1."""
    units, aims = list(army.units), []
    spared = -1
    if army.entered and units:  # Y16
        spared = max(
            range(len(units)), key=lambda n: theatre.to_go(side, units[n]) / MOVES[units[n].kind]
        )
    for covered, dice in fires:
        hits, aim = dice * HIT_CHANCE, -1
        for n in range(len(units) - 1, -1, -1):
            kind, at, pieces = units[n]
            if hits > 0 and covered >> at & 1 and (exposed := pieces - (n == spared)) > _GONE:
                lost = min(hits, exposed * (1 - (1 - HIT_CHANCE) ** dice))
                units[n], hits, aim = (
                    Unit(kind, at, pieces - lost),
                    hits - lost,
                    at if aim < 0 else aim,
                )
        aims.append(aim)
    return Army(units, army.entered), aims


class Judge:
    def __init__(self, theatre: Theatre, side: int, weights: Weights, lateness: float) -> None:
        """`lateness` is how much of the quiet limit has run, from 0 to 1 (Y18)."""
        self.theatre, self.side, self.weights = theatre, side, weights
        self._lateness = lateness

    def worth(self, own: Army, enemy: Army, eventful: bool) -> float:
        """What the search tries to raise: the chance of winning, and a little progress."""
        if not own.units or not enemy.units:
            return WIN if not own.units or not enemy.entered else -WIN
        racing = bool(own.entered or enemy.entered)
        # Rounded, so that no machine's last digit can settle a tie.
        return round(self.chance(own, enemy, eventful) - self._tardiness(own, racing), 9)

    def chance(self, own: Army, enemy: Army, eventful: bool) -> float:
        """Roughly the chance of winning, with the enemy to move."""
        calm = self._standing(own, enemy, 0, 0.0 if eventful else self._lateness)
        if not (self.weights.caution and (armies := self._exchange(own, enemy))):
            return calm
        # The enemy opens fire only if that suits it, but it is something to have dared it.
        change = self._standing(*armies, 1, 0.0) - calm
        return calm + (self.weights.caution * change if change < 0 else min(0.005, change / 10))

    def _exchange(self, own: Army, enemy: Army) -> tuple[Army, Army] | None:
        """Both armies after the enemy's volley, ours and theirs again; None if it has no shot."""
        theatre, side, weights = self.theatre, self.side, self.weights
        fires, targets = self._fires(enemy, 1.0), sum({1 << unit.at for unit in own.units})
        if not any(covered & targets for covered, _ in fires):
            return None
        own, aims = volley(theatre, side, own, fires)
        come = [
            Unit(kind, at if aim < 0 else theatre.stand(kind, at, aim), pieces)
            for (kind, at, pieces), aim in zip(enemy.units, aims, strict=True)
        ]
        answer = self._fires(own, weights.riposte)
        enemy, _ = volley(theatre, 1 - side, Army(come, enemy.entered), answer)
        return volley(theatre, side, own, self._fires(enemy, weights.rejoinder))[0], enemy

    def _fires(self, army: Army, share: float) -> list[Fire]:
        return [(self.theatre.zone(kind, at), pieces * share) for kind, at, pieces in army.units]

    def _tardiness(self, own: Army, racing: bool) -> float:
        """A slight pull forwards and together, for the turns in which nothing else decides."""
        steps = [self.theatre.to_go(self.side, unit) for unit in own.units]
        to_go = sum(far * unit.pieces for far, unit in zip(steps, own.units, strict=True))
        to_go /= sum(unit.pieces for unit in own.units) + own.entered
        strung_out = 0 if racing else max(0, max(steps) - min(steps) - 2)
        return self.weights.advance * to_go + self.weights.cohesion * strung_out

    def _standing(self, own: Army, enemy: Army, ahead: int, lateness: float) -> float:
        """The chance of winning, were there no fire to come. `ahead` turns of ours have passed."""
        side, weights = self.side, self.weights
        ours, our_turns, our_half = self._survey(side, own)
        theirs, their_turns, their_half = self._survey(1 - side, enemy)
        fight = 1 / (1 + math.pow((theirs + 0.01) / (ours + 0.01), _STEEPNESS))
        we_enter = min(1.0, own.entered) or self._dash(side, own, enemy, -ahead)
        they_enter = min(1.0, enemy.entered) or self._dash(1 - side, enemy, own, ahead - 1)
        # The enemy moves first, and a lead is the surer as the finish is nearer.
        soonest = min(our_turns, their_turns)
        lead = (their_turns - our_turns - 0.5) * (20 if soonest < 1.2 else 3 / math.sqrt(soonest))
        race = 0.5 + 0.5 * lead / (1 + abs(lead))
        # A side that is in and wins the race has won; one that is not must win the fight.
        chance = (1 - they_enter) * (fight + we_enter * race * (1 - fight))
        chance += they_enter * race * (fight + we_enter * (1 - fight))
        # The tie-break of Y18 counts for ever more as the end draws on.
        edge = (own.entered - enemy.entered) or (our_half - their_half)
        share = weights.lead + (0.95 - weights.lead) * lateness**3
        return chance + share * (0.5 + 0.5 * edge / (0.3 + abs(edge)) - chance)

    def _survey(self, side: int, army: Army) -> tuple[float, float, float]:
        """An army's strength, the turns until the last of it can enter, and its pieces across."""
        theatre = self.theatre
        far_bank, strength, across, times = theatre.halves[1 - side], 0.0, 0.0, []
        for unit in army.units:
            kind, at, pieces = unit
            strength += _STRENGTHS[kind] * pieces
            across += pieces * (far_bank >> at & 1)
            steps = theatre.to_go(side, unit)
            times.append((-(-steps // MOVES[kind]) + steps * 0.01, min(1.0, pieces)))
        turns, unsure = 0.0, 1.0
        for time, alive in sorted(times, reverse=True):
            turns, unsure = turns + unsure * alive * time, unsure * (1 - alive)
        return strength, turns + (0 if army.entered else unsure * _NEVER), across

    def _dash(self, side: int, runners: Army, guards: Army, delay: int) -> float:
        """The chance that some stack gets into the Base through the fire that can meet it."""
        theatre, best = self.theatre, 0.0
        from_home = theatre.breaking[side]
        for unit in runners.units:
            volleys = -(-theatre.to_go(side, unit) // MOVES[unit.kind]) + delay
            if volleys <= 0:
                best = max(best, min(1.0, unit.pieces))
            elif volleys <= 4:
                dice = 0.0  # of the guards who can be in range of its last halt in time
                for kind, at, pieces in guards.units:
                    spare = (
                        volleys * MOVES[kind] + RANGES[kind] + MOVES[unit.kind] - 1 - from_home[at]
                    )
                    if spare >= 0:
                        dice += pieces * (1 if volleys == 1 or spare < 2 * MOVES[kind] else 1.6)
                margin = (unit.pieces - 0.5 - dice * HIT_CHANCE) / (0.1 + 0.28 * math.sqrt(dice))
                best = max(best, self.weights.runners / (1 + math.exp(-margin)))
        return best
