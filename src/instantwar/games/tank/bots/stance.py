"""How much to dare, from the score and the clock. All weights are in points of score."""

from typing import NamedTuple

from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import State
from instantwar.games.tank.units import COMMONS


class Doctrine(NamedTuple):
    """One level's weights, tuned by play against the others."""

    caution: float = 0.8  # of a loss in the enemy's reply, against a kill now
    press: float = 0.25  # of standing where a tank could strike next turn
    strength: float = 1.0  # of a tank's use in the turns to come, beyond its point
    pin: float = 0.2  # of dispersing a tank that then survives
    cover: float = 0.03  # of each level of height, and of a town
    march: float = 0.1  # of each turn of marching toward the enemy
    share: float = 0.5
    follow: float = 0.6
    dare: float = 0.7
    ahead: float = 0.2
    stuck: float = 0.2


class Stance(NamedTuple):
    lead: int
    caution: float
    press: float
    march: float
    cover: float
    strength: float
    pin: float
    stuck: float  # the cost of having a tank dispersed
    holds_posts: bool  # units with `patrol` or `chase` keep near where they started


def stance_of(rules: TankRules, view: State, seat: str, doctrine: Doctrine) -> Stance:
    lead = rules.score(view) if seat == COMMONS else -rules.score(view)
    own_turns = rules.scenario.turns - view.turn  # after this one
    enemy_turns = own_turns + (seat == COMMONS)
    late = 1 / max(1, own_turns)
    if lead > 0:
        caution, urgency = 1.0 + 0.5 * late, doctrine.ahead
    elif lead == 0:
        caution, urgency = 1.0 - 0.2 * late, 1.0 + min(view.turn, 8) / 4
    else:
        caution, urgency = 1.0 - 0.7 * late, 1.5 + min(view.turn, 8) / 4
    urgency *= bool(own_turns)
    return Stance(
        lead=lead,
        caution=doctrine.caution * caution * bool(enemy_turns),
        press=doctrine.press * urgency,
        march=doctrine.march * urgency,
        cover=doctrine.cover * bool(own_turns),
        strength=doctrine.strength * min(1.0, (own_turns + enemy_turns) / 8),
        pin=doctrine.pin * bool(enemy_turns),
        stuck=doctrine.stuck * bool(own_turns),
        holds_posts=lead >= 0,
    )
