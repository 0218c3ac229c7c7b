"""What sets the levels apart: how far each looks, and what it takes things to be worth.

The defaults are the recruit's. The others' numbers are in `doctrines.toml`. A worth is in IPC.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from instantwar.games.world.powers import POWERS


class Doctrine(NamedTuple):
    # How far it looks
    wary: bool = False  # if not, it fears for its capital alone and has no long-term plans
    nodes: int = 3  # the sets of attacks that it may weigh, at full effort
    doubts: int = 0  # how many of its largest attacks it tries to do without
    explores: bool = False  # whether it tries other whole plans, or only prunes its first
    polish: int = 0  # passes that improve a deployment
    stands: int = 0  # other places that it tries holding first

    # What losses count for, as a multiple of their price. Its own infantry is the measure.
    own_armour: float = 1.0
    own_aircraft: float = 1.0
    own_transports: float = 1.0
    own_warships: float = 1.0
    their_troops: float = 1.0
    their_aircraft: float = 1.0
    their_ships: float = 1.0
    convoy: float = 4.0  # what sinking a transport gains beyond that, in troops that come late

    # What territory is worth
    foothold: float = 0.3  # any at all
    holding: float = 2.2  # turns of income that hang on who holds it
    lasting: float = 2.5  # and more that a capture brings if it is held
    ground: float = 0.3  # the part of the stake that goes with ground which keeps changing hands
    vital: float = 1.0  # and with ground that is too good to trade
    industry: float = 8.0
    gateway: float = 1.0  # for bordering a capital
    conquest: float = 200.0  # an enemy's capital
    ally: float = 0.3  # the part of the stake in an ally's capital, which that ally guards too
    urgency: float = 1.0  # how much dearer income grows as a side nears its target

    # Which way units are drawn
    slope: float = 0.65  # what a unit gains by a step towards the front
    stranded: float = 1.6  # what it loses by having no enemy to march on
    sideshow: float = 2.0  # and by having one, but not on the objective's land mass
    detour: float = 2.0  # how many steps nearer a lesser front must be to draw it
    in_range: float = 0.45  # what an aircraft gains by each step towards the main army
    air_front: float = 1 / 3  # and, as a multiple of that, towards the objective
    air_hunt: float = 0.0  # and towards the enemy's transports
    on_station: float = 0.3  # what a warship gains by each step towards its work
    per_zone: float = 0.3  # what troops lose by each zone that they have yet to cross
    homing: float = 0.4  # and a transport, on the way to its next load

    # The balance of forces round each territory
    sway: float = 0.0  # how strongly units are drawn to where they tip it; at 0 it is not read
    next_door: float = 0.8  # what a unit one step away counts for
    fading: float = 0.55  # and of that, for each further step
    inertia: float = 1.5  # the units that each side is taken to have everywhere
    consolidation: float = 0.0  # how much more a capture is worth where the balance is its own
    tenacity: float = 0.0  # how much more a defence is worth where it is not

    # Attacking
    least_odds: float = 0.75  # at which it attacks
    sure_odds: float = 0.75  # and at which it stakes an army
    worthwhile: float = 0.2  # the least that an attack must yield
    boldness: float = 1.0  # what its attacks' gains count for, beside the position that they leave
    thrift: float = 1.0  # how dear a unit's time is
    air_thrift: float = 1.0  # and an aircraft's, as a multiple of that
    embarking: float = 0.2  # what it costs to use a transport in an assault
    raiding: float = 0.0  # the least that a raid must yield
    counter_fear: float = 0.5  # how much of a counter-attack's gain it counts
    retaking: float = 1.0  # how likely the enemy is to retake what it can

    # Defending. The first six apply away from the capitals.
    fear: float = 0.5  # what the difference in losses counts for
    sea_fear: float = 0.5
    muster: float = 1.0  # how many of the troops and ships that could attack it expects to
    air_muster: float = 1.0
    sea_muster: float = 1.0  # likewise of the transports that could land troops
    second_wave: float = 1.0  # and of a second power's attack on the same area
    capital_wave: float = 1.0  # the same, at a capital
    likely: float = 0.5  # the chance that the enemy makes an attack which barely pays
    margin: float = 0.25  # of the stake, feared even where an attack would not pay
    tie: float = 0.08  # what it costs to hold a unit to a defence
    home_risk: float = 1.5  # that it lets an industry run, to ship its troops

    # Buying
    armour: float = 0.0  # the part of its money that goes on armour
    more_armour: float = 0.25  # and besides, while an army that may attack is short of it
    armour_abroad: float = 0.6  # the part of the room at industries overseas
    ships_ahead: float = 0.25  # loads that must be left waiting before another transport is bought
    industrious: float = 33.0  # the least income that can feed another industry
    surplus: float = 8.0  # and the least beyond what it can already bring to the front
    science: float = 0.35  # the part of its money for research, once it has a great army

    def desperate(self) -> "Doctrine":
        """For a turn after which the war is lost, unless ground is won back."""
        return self._replace(least_odds=0.1, sure_odds=0.1, urgency=20.0, conquest=2000.0)


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("doctrines.toml").read_text("ascii"))


@cache
def doctrine_of(level: str, power: str, opening: bool) -> Doctrine:
    """A level's doctrine for one power, in the first round or after it."""
    table = dict(_tables()[level])
    first_round = table.pop("opening", {})
    column = list(POWERS).index(power)
    values: dict[str, Any] = {
        name: value[column] if isinstance(value, list) else value
        for name, value in (table | first_round if opening else table).items()
    }
    return Doctrine(**values)
