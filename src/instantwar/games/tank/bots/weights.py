"""The numbers by which a level judges, as `weights.toml` gives them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """Most are in points of score for a tank, and count for less with a weaker unit."""

    # The fight
    caution: float  # of a loss in the enemy's reply, against a kill now
    strength: float  # of a unit's use in the turns to come, beyond its points
    matchups: float  # from 0 to 1: how far that goes by the odds against this enemy, not factors
    pin: float  # of dispersing an enemy that then survives
    stuck: float  # of being dispersed
    sally: float  # the chance that a foe which must move to fire does so
    zeal: float  # of any shot, since the plan can change once its die is known
    # The ground
    height: float  # for each level
    town: float
    prospect: float  # of the best shot that a hex offers for the next turn
    cohesion: float  # for each hex that a unit strays from the army
    support: float  # under fire, of having more friends than foes at hand
    tether: float  # for each hex beyond the radius of a standing order
    duty: float  # the part of its urge to advance that a standing order takes from a unit
    # The advance
    march: float  # for each turn of marching toward the enemy
    press: float  # of standing where it could strike next turn
    flank: float  # hexes that it goes out of its way to meet one tank fewer
    whim: float  # the most that chance adds to a hex in the opening
    # The score and the clock
    pursuit: float  # how much of the advance is left to a side that leads
    prudence: float  # caution added at the end by a side that leads
    despair: float  # caution given up at the end by a side that trails
    boredom: float  # caution given up for each quiet turn
    urge: float  # advance added for each quiet turn
    patience: float  # quiet turns, after which it forces a fight
    resolve: float  # advance added for each turn past those, or short of time
    scorn: float  # for each turn that the enemy has sat where it began
    confidence: float  # the power to which the ratio of forces raises the advance
    bravery: float  # and that to which it lowers caution
    # The mission
    mission: float  # of the points of objectives and exits, against those of kills
    means: float  # how much those points raise the worth of the units that are to win them
    daring: float  # how much bolder it is in a mission, where the enemy cannot just stand off
    grip: float  # the least part of an objective's worth that lies in taking it now
    drive: float  # of a turn's march on a goal, as a part of the unit's share in that goal
    assault: float  # turns that it allows for driving off defenders
    storm: float  # how many times bolder a side that trails becomes, once the assault is due
    guard: float  # of keeping near what it holds, as a part of its drive
    # Fog
    memory: float  # the chance that a tank is still where it was seen a turn ago
    dread: float  # the chance that an enemy of which it has no news is by an objective
    scouting: float  # for each hex that comes into sight
    hiding: float  # of standing in a forest or a town


def weights_of(level: str, changes: Mapping[str, float] | None = None) -> Weights:
    return convert({**_levels()[level], **(changes or {})}, Weights)


@cache
def _levels() -> dict[str, dict[str, float]]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
