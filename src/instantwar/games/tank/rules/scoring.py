"""The score, and what it is made of (T19, M3)."""

from typing import NamedTuple

from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import State
from instantwar.games.tank.units import COMMONS, LIBERATION, SIDES, enemy_of

SIGNS = {COMMONS: 1, LIBERATION: -1, "": 0}  # the score is the Commons'


class Points(NamedTuple):
    """One side's points, by where they come from."""

    kills: int
    exits: int
    per_turn: int
    objectives: int


def signed(score: int) -> str:
    return f"{score:+}" if score else "0"


def score(scenario: Scenario, state: State) -> int:
    """What has been scored so far. An objective's `points` come when the battle is over."""
    units, total = scenario.units, scenario.start_score
    for loss in state.losses:
        total -= SIGNS[units[loss.unit].side] * units[loss.unit].kind.value
    for gone in state.withdrawn:
        total += SIGNS[units[gone.unit].side] * gone.points
    for commons, liberation in state.earned:
        total += commons - liberation
    if state.to_act is None:
        for objective, holder in zip(scenario.objectives, state.holders, strict=True):
            total += SIGNS[holder] * objective.points
    return total


def projected(scenario: Scenario, state: State) -> int:
    """The final score if nothing changes hands again, and no unit is lost or withdrawn."""
    commons, liberation = (sum(final_points(scenario, state, side)) for side in SIDES)
    return scenario.start_score + commons - liberation


def final_points(scenario: Scenario, state: State, side: str) -> Points:
    """A side's share of the projected score."""
    units = scenario.units
    held = [
        o for o, holder in zip(scenario.objectives, state.holders, strict=True) if holder == side
    ]
    turns_left = scenario.turns - len(state.earned) if state.to_act else 0
    return Points(
        sum(units[loss.unit].kind.value for loss in state.losses if units[loss.unit].side != side),
        sum(gone.points for gone in state.withdrawn if units[gone.unit].side == side),
        sum(turn[SIDES.index(side)] for turn in state.earned)
        + turns_left * sum(objective.per_turn for objective in held),
        sum(objective.points for objective in held),
    )


def by_turn(scenario: Scenario, state: State) -> list[int]:
    """The score at the end of each turn so far. The last is the score now."""
    changes = [0] * state.turn
    for loss in state.losses:
        unit = scenario.units[loss.unit]
        changes[loss.turn - 1] += SIGNS[enemy_of(unit.side)] * unit.kind.value
    for gone in state.withdrawn:
        changes[gone.turn - 1] += SIGNS[scenario.units[gone.unit].side] * gone.points
    for turn, (commons, liberation) in enumerate(state.earned[: state.turn]):
        changes[turn] += commons - liberation
    scores = [scenario.start_score]
    for change in changes[:-1]:
        scores.append(scores[-1] + change)
    return [*scores[1:], score(scenario, state)]
