"""How much to dare, from the score and the clock."""

from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from instantwar.games.tank.bots.arms import arms_of
from instantwar.games.tank.bots.weights import Weights
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.scoring import SIGNS
from instantwar.games.tank.state import State
from instantwar.games.tank.units import COMMONS

_LONGEST_LULL = 8
_TIME_TO_WIN = 6  # turns
_FIT_TO_FIGHT = 0.8  # the ratio of forces at which a side that leads still looks for more
_SAT_TOO_LONG = 1.5
_LEVEL_DESPAIR = 0.3  # the part of it that a level score brings
_ITCH = 0.25  # zeal for each quiet turn that a fight is overdue
_CONVOY_ODDS = 0.5  # of getting through, for judging who leads


class Stance(NamedTuple):
    """The weights as they apply to this turn."""

    lead: float  # if nothing more changes hands
    posted: bool  # whether standing orders still hold
    halves: int  # that it has left, with this one
    impatience: float  # from 0 to 1: how little it will wait for stragglers before it attacks
    point: float  # the worth of one of a kill's points
    prize: float  # and of an objective's or an exit's
    caution: float
    sally: float  # the chance that a foe moves to fire, if it must
    zeal: float  # what multiplies the gain of a shot
    press: float
    march: float
    ground: float  # 1 while there is a turn to use it in
    strength: float
    pin: float
    stuck: float


def stance_of(rules: TankRules, view: State, seat: str, weights: Weights) -> Stance:
    own_turns = rules.scenario.turns - view.turn  # after this one
    enemy_turns = own_turns + (seat == COMMONS)
    # The score as this half began, so that an attack that opens well is carried through.
    past = [
        loss
        for loss in view.losses
        if loss.turn < view.turn or rules.units[loss.unit].side == seat or not own_turns
    ]
    lead = _lead(rules, replace(view, losses=tuple(past)), seat, weights)
    lull = min(_LONGEST_LULL, view.turn - (past[-1].turn if past else 0))
    late = 1 / max(1, own_turns)
    own, other = _mights(rules, view, seat)
    mission = weights.mission * _mission_points(rules, view) / (own + other)
    ratio = min(2.0, own / other)
    caution, urgency = _by_the_score(weights, lead, lull, late, ratio)
    # Out of patience or of time, a side that needs a fight, or would win one, forces it.
    overdue = max(0.0, lull - weights.patience, (lead <= 0) * (_TIME_TO_WIN - own_turns))
    overdue *= weights.resolve * (lead <= 0 or (ratio > _FIT_TO_FIGHT and not mission))
    # An enemy with ground to hold has reason to sit, and a won battle is not staked on a guess.
    sat = weights.scorn * _sitting(rules, view, seat) * (not mission and (lead <= 0 or late < 1))
    urgency *= (1 + overdue + sat) * bool(own_turns)
    caution /= (1 + overdue / (6 + 6 * sat)) * (1 + weights.daring * bool(mission))
    to_come = min(1.0, (own_turns + enemy_turns) / 8)
    # Where much hangs on ground, units are worth more, and so a point is worth less beside them.
    point = 1 / (_usual_value(rules) + weights.means * mission * to_come)
    return Stance(
        lead=lead,
        posted=lead >= 0 and not overdue and sat < _SAT_TOO_LONG,
        halves=own_turns + 1,
        impatience=0.0 if lead > 0 else min(1.0, max(lull / 5, late)),
        point=point,
        prize=point * weights.mission,
        caution=weights.caution * caution * bool(enemy_turns),
        sally=min(1.0, weights.sally) / (1 + sat),
        # To stand poised for ever is no better than to stay away.
        zeal=1 + weights.zeal + _ITCH * overdue * (lull > weights.patience and not mission),
        press=weights.press * urgency,
        march=weights.march * urgency,
        ground=float(bool(own_turns)),
        strength=weights.strength * to_come,
        pin=weights.pin * bool(enemy_turns),
        stuck=weights.stuck * bool(own_turns),
    )


def _by_the_score(
    weights: Weights, lead: float, lull: int, late: float, ratio: float
) -> tuple[float, float]:
    """What multiplies its caution, and its urge to advance."""
    odds, nerve = ratio**weights.confidence, max(0.5, ratio) ** weights.bravery
    if lead > 0:
        return (1 + weights.prudence * late) / nerve, weights.pursuit * odds
    # The longer nothing happens, the more it will pay to start a fight.
    caution = 1 - weights.despair * late * (1 if lead else _LEVEL_DESPAIR)
    caution /= 1 + weights.boredom * max(0, lull - 1)
    return caution / nerve, (1 + weights.urge * lull) * max(odds, 1.0 if lead else 0.7, late)


def in_play(rules: TankRules, view: State) -> list[int]:
    """The units on the map, seen or not."""
    away = {*view.waiting, *(each.unit for each in view.losses)}
    away.update(each.unit for each in view.withdrawn)
    return [number for number in range(len(rules.units)) if number not in away]


def _lead(rules: TankRules, view: State, seat: str, weights: Weights) -> float:
    units, arms = rules.units, arms_of(rules)
    if not weights.mission:
        kills = rules.score(replace(view, earned=(), withdrawn=())) - rules.scenario.start_score
        return SIGNS[seat] * kills
    hopes = sum(
        SIGNS[units[number].side] * _CONVOY_ODDS * max(rules.exits[number].values())
        for number in in_play(rules, view)
        if arms[number].convoy
    )
    return SIGNS[seat] * (rules.projected(view) + hopes)


def _sitting(rules: TankRules, view: State, seat: str) -> int:
    """For how many turns the enemy has stayed where it began, if nearly all of it has."""
    stayed = [p.at == rules.units[p.unit].start for p in view.pieces if rules.side(p) != seat]
    sits = stayed and sum(stayed) >= 0.9 * len(stayed)
    return min(_LONGEST_LULL // 2, view.turn - 1) if sits else 0


def _mights(rules: TankRules, view: State, seat: str) -> tuple[float, float]:
    arms = arms_of(rules)
    own = other = 0.01
    for number in in_play(rules, view):
        if rules.units[number].side == seat:
            own += arms[number].might
        else:
            other += arms[number].might
    return own, other


def _mission_points(rules: TankRules, view: State) -> int:
    """By how much the objectives and exits could yet swing the score."""
    left = rules.scenario.turns - view.turn + 1
    ground = sum(2 * (each.points + left * each.per_turn) for each in rules.scenario.objectives)
    return ground + sum(
        max(rules.exits[n].values()) for n in in_play(rules, view) if rules.exits[n]
    )


def _usual_value(rules: TankRules) -> int:
    return max(1, median_low(unit.kind.value for unit in rules.units))
