"""How much to dare, from the score and the clock. All weights are in points of score."""

from typing import NamedTuple

from instantwar.games.tank.bots.arms import arms_of
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State
from instantwar.games.tank.units import COMMONS

_MARCH = 0.03  # for each turn of marching toward the enemy
_COVER = 0.02  # for each level of height, and for a town
_LONGEST_LULL = 8


class Doctrine(NamedTuple):
    """One level's weights, tuned by play. They are for a tank, and less for weaker units."""

    caution: float  # of a loss in the enemy's reply, against a kill now
    press: float  # of standing where it could strike next turn
    pursuit: float  # how much of that is left to a side that leads
    strength: float  # of its use in the turns to come, beyond its point
    pin: float  # of dispersing an enemy that then survives
    stuck: float  # of being dispersed


class Stance(NamedTuple):
    """A doctrine as it applies to this turn."""

    lead: int
    impatience: float  # from 0 to 1: how little it will wait for stragglers before it attacks
    caution: float
    press: float
    march: float
    cover: float
    strength: float
    pin: float
    stuck: float


def stance_of(rules: TankRules, view: State, seat: str, doctrine: Doctrine) -> Stance:
    own_turns = rules.scenario.turns - view.turn  # after this one
    enemy_turns = own_turns + (seat == COMMONS)
    # The score as this half began, so that an attack that opens well is carried through.
    past = [
        loss
        for loss in view.losses
        if loss.turn < view.turn or rules.units[loss.unit].side == seat or not own_turns
    ]
    lead = sum(-1 if rules.units[loss.unit].side == seat else 1 for loss in past)
    lull = min(_LONGEST_LULL, view.turn - (past[-1].turn if past else 0))
    late = 1 / max(1, own_turns)
    odds = _odds(rules, view, seat)
    if lead > 0:
        caution, urgency = 1 + 0.5 * late, doctrine.pursuit * odds
    else:  # The longer nothing happens, the more it will pay to start a fight.
        caution = (1 - (0.7 if lead else 0.2) * late) / (1 + 0.1 * max(0, lull - 1))
        urgency = (1 + lull / 2) * max(odds, 1.0 if lead else 0.7, late)
    urgency *= bool(own_turns)
    return Stance(
        lead=lead,
        impatience=0.0 if lead > 0 else min(1.0, max(lull / 5, late)),
        caution=doctrine.caution * caution * bool(enemy_turns),
        press=doctrine.press * urgency,
        march=_MARCH * urgency,
        cover=_COVER * bool(own_turns),
        strength=doctrine.strength * min(1.0, (own_turns + enemy_turns) / 8),
        pin=doctrine.pin * bool(enemy_turns),
        stuck=doctrine.stuck * bool(own_turns),
    )


def _odds(rules: TankRules, view: State, seat: str) -> float:
    """Above 1 for the stronger side. Numbers count for more than their ratio in a firefight."""
    arms = arms_of(rules)
    own = other = 0.01
    for piece in view.pieces:
        if rules.side(piece) == seat:
            own += arms[piece.unit].might
        else:
            other += arms[piece.unit].might
    return float(min(2.0, own / other) ** 1.5)
