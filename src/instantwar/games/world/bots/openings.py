"""First turns from the rulebook's advice. Each is a proposal, dropped if it does not fit."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from instantwar.games.world.bots.forecast import ARM, BAT, BMB, FTR, INF, SUB
from instantwar.games.world.bots.position import Position
from instantwar.games.world.rules import forces, purchase
from instantwar.games.world.units import (
    ARMOUR,
    BATTLESHIP,
    CARRIER,
    FIGHTER,
    INDUSTRY,
    INFANTRY,
    SUBMARINE,
    TRANSPORT,
)

BOOKISH = 0.3  # how often the book is opened: it adds variety, but does worse than the planners

Fits = Callable[[Position], bool]


class Thrust(NamedTuple):
    target: str
    units: Mapping[tuple[str, int], int]  # by origin and kind
    zone: str = ""  # where troops land from


def _always(position: Position) -> bool:
    return True


def _two_hit(position: Position) -> bool:
    return position.war.options.two_hit_battleships


def _has(power: str, kind: str, zone: str) -> Fits:
    return lambda position: bool(forces.count(position.state, zone, power, kind))


def _without(fits: Fits) -> Fits:
    return lambda position: not fits(position)


_HOME_FLEET = _has("uk", BATTLESHIP, "znor")
_PACIFIC_FLEET = _has("usa", CARRIER, "zcpa")

_PURCHASES: Mapping[str, list[tuple[Fits, Mapping[str, int]]]] = {
    "ussr": [(_always, {INFANTRY: 8})],
    "germany": [
        (_always, {INFANTRY: 9, ARMOUR: 1}),
        (lambda p: p.war.options.ussr_restricted, {INFANTRY: 4, ARMOUR: 4}),
    ],
    "uk": [
        (_always, {CARRIER: 1, TRANSPORT: 1, INFANTRY: 1}),
        (lambda p: _HOME_FLEET(p) and _two_hit(p), {BATTLESHIP: 1, INFANTRY: 2}),
    ],
    "japan": [(lambda p: p.owners["fic"] == "japan", {INDUSTRY: 1, INFANTRY: 3})],
    "usa": [
        (_PACIFIC_FLEET, {FIGHTER: 1, INFANTRY: 2, SUBMARINE: 1, TRANSPORT: 1}),
        (_without(_PACIFIC_FLEET), {CARRIER: 1, SUBMARINE: 1, INFANTRY: 3}),
    ],
}

_NORWAY = Thrust(
    "fin", {("kar", INF): 3, ("kar", ARM): 1, ("rus", ARM): 2, ("kar", FTR): 1, ("rus", FTR): 1}
)
_UKRAINE = Thrust(
    "ukr",
    {
        ("kar", INF): 3,
        ("cau", INF): 5,
        ("kar", ARM): 1,
        ("rus", ARM): 2,
        ("kar", FTR): 1,
        ("rus", FTR): 1,
    },
)
_NORTH_SEA = Thrust("znor", {("zbal", SUB): 1, ("ger", FTR): 1, ("ger", BMB): 1})
_GIBRALTAR = Thrust("zwme", {("znea", SUB): 1, ("weu", FTR): 1})
_WEST_AFRICA = Thrust("fwa", {("alg", INF): 1})
_EAST_MED = Thrust("zeme", {("zcme", BAT): 1})
_EGYPT = Thrust("egy", {("lib", INF): 1, ("lib", ARM): 1, ("seu", ARM): 1}, "zeme")
_SINKIANG = Thrust("sin", {("fic", INF): 2, ("fic", FTR): 1})
_CHINA = Thrust("chi", {("kwa", INF): 2, ("man", INF): 2, ("man", FTR): 1, ("jap", FTR): 1})
_ALL_ON_CHINA = Thrust(
    "chi", {("kwa", INF): 2, ("fic", INF): 2, ("fic", FTR): 1, ("man", FTR): 1, ("jap", BMB): 1}
)
_PEARL_HARBOR = Thrust(
    "zcpa",
    {("zsol", SUB): 1, ("zcar", BAT): 1, ("zjap", BAT): 1, ("zcar", FTR): 1, ("jap", BMB): 1},
)
_FAR_EAST = Thrust("sfe", {("jap", INF): 2}, "zokh")

_ATTACKS: Mapping[str, list[tuple[Thrust, ...]]] = {
    "ussr": [(_NORWAY,), (_UKRAINE,)],
    "germany": [(_NORTH_SEA, _GIBRALTAR, _WEST_AFRICA, _EAST_MED, _EGYPT), (_EAST_MED, _EGYPT)],
    "uk": [(Thrust("fwa", {("eca", ARM): 1}, "zeca"),)],
    "japan": [(_CHINA, _PEARL_HARBOR), (_CHINA, _SINKIANG, _FAR_EAST), (_ALL_ON_CHINA,)],
    "usa": [(Thrust("kwa", {("chi", INF): 2, ("chi", FTR): 1}),)],
}


def basket(position: Position, rng: Random) -> Mapping[str, int]:
    """A book purchase that spends the treasury, or nothing where the planner is to decide."""
    state, war = position.state, position.war
    if state.round > 1 or state.bought or war.goal:
        return {}

    def change(units: Mapping[str, int]) -> int:
        prices = (purchase.price(war, state, position.me, kind) * n for kind, n in units.items())
        return state.treasury[position.me] - sum(prices)

    fitting = [
        units
        for fits, units in _PURCHASES[position.me]
        if fits(position) and 0 <= change(units) < 3
        if not (INDUSTRY in units and war.options.no_new_industry)
    ]
    return rng.choice(fitting) if fitting and rng.random() < BOOKISH else {}


def thrusts(position: Position, rng: Random) -> tuple[Thrust, ...]:
    if position.state.round > 1 or position.engaged or position.war.goal:
        return ()
    return rng.choice(_ATTACKS[position.me]) if rng.random() < BOOKISH else ()
