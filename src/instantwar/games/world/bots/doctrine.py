"""What sets the levels apart: how far each looks, and what it takes things to be worth.

The defaults are the recruit's, and the others' numbers are in `weights.toml`. A worth is in IPC.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from instantwar.games.world.powers import POWERS, SIDE


class Doctrine(NamedTuple):
    # How far it looks
    wary: bool = False  # if not, it fears for its capital alone and has no long-term plans
    nodes: int = 3  # the sets of attacks that it may weigh, at full effort
    sweeps: int = 1  # how often it goes through the variations of its best set
    doubts: int = 0  # how many of its largest attacks it tries to do without
    polish: int = 0  # passes that improve a deployment
    stands: int = 0  # other places that it tries holding first

    # Having whole turns judged by the network
    looks_ahead: bool = False
    trust_attacks: float = 0.25  # what the planners' reckoning counts for, beside the network's
    trust_moves: float = 0.7
    # What it fears for units that could be had cheaply, as a multiple of their price
    exposed_ships: float = 0.0
    exposed_infantry: float = 0.0
    exposed_arms: float = 0.0  # armour and aircraft
    unscreened: float = 0.0  # and more for those, with no infantry to fall first
    burnt: float = 1.0  # how many times as much it fears a zone where it has just lost a fleet
    wariness: float = 0.0  # how fast that fear grows with a comfortable lead
    setback: float = 0.18  # the part of an army's price that a failed attack loses in position
    caution: float = 0.0  # how much it shuns luck when it leads, and courts it when it trails
    conviction: float = 2.0  # what another purchase must gain to replace the usual one
    lunge: float = 0.0  # how near its income target a side must be to try for it at any cost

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
    aim: float = 0.15  # an objective of a short war, as a part of that
    ally: float = 0.3  # the part of the stake in an ally's capital, which that ally guards too
    home: float = 1.0  # and in its own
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
    faith: float = 60.0  # the most by which the opening book may seem worse, and yet be followed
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
    last_stand: float = 0.4  # what the lives of a capital's defenders count for
    far_shore: float = 0.4  # how likely a landing is on a shore of no importance
    parked: float = 0.6  # how likely the enemy is to bring all that it has against parked aircraft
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

    # Heavy bombers
    gamble: float = 0.0  # the round from which it researches until it has them; 0 for never
    despair: float = 0.0  # the log-odds of winning below which it does
    upkeep: float = 14.0  # the money that it then keeps for units
    heavies: float = 0.0  # how many it buys before anything else
    basing: float = 0.0  # what one gains by a base in range of an enemy with a usual income
    raid_hire: float = 0.0  # what one gives up by joining a battle instead of a raid

    def desperate(self) -> "Doctrine":
        """For a turn after which the war is lost, unless ground is won back."""
        return self._replace(least_odds=0.1, sure_odds=0.1, urgency=20.0, conquest=2000.0)


_SIGHT = {
    "recruit": Doctrine(),
    "veteran": Doctrine(wary=True, nodes=12, doubts=1, polish=1, stands=1),
    "general": Doctrine(wary=True, nodes=500, sweeps=2, doubts=2, polish=1, looks_ahead=True),
}

Weights = Mapping[str, float]


@cache
def weights_of(level: str) -> Weights:
    tables = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("ascii"))
    return dict(tables.get(level, {}))


def doctrines(level: str, weights: Weights) -> dict[str, Doctrine]:
    """A level's doctrine for each power.

    A weight is named for a field, as in `fear`, `axis_fear` or `japan_fear`. Those given are laid
    over those of `weights.toml`, and the narrower name prevails.
    """
    table: dict[str, Any] = {**weights_of(level), **weights}
    found, used = {}, set[str]()
    for power in POWERS:
        named = {
            prefix + field: field
            for prefix in ("", f"{SIDE[power]}_", f"{power}_")
            for field in Doctrine._fields
            if prefix + field in table
        }
        found[power] = _SIGHT[level]._replace(**{f: table[name] for name, f in named.items()})
        used.update(named)
    if unknown := table.keys() - used:
        raise ValueError(f"There is no weight {min(unknown)}.")
    return found
