"""What each kind of unit can do to each other, and what it is worth in this battle."""

from collections import Counter
from functools import cache, lru_cache
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from instantwar.games.tank.board import FOREST, TOWN
from instantwar.games.tank.bots.masks import Masks
from instantwar.games.tank.bots.movement import Movement
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import Piece
from instantwar.games.tank.units import RANKS, SIDES, Unit

_RANK = 0.25  # what each adds to a unit's might
_USUAL_SPAN = 5  # hexes at which a tank or a truck can strike
_KINDS_WEIGHED = 8  # of the enemy's, the commonest first


class Shot(NamedTuple):
    """The chances of one attack."""

    kill: float  # on a unit in good order
    disperse: float
    finish: float  # of killing one that is dispersed


class Shelter(NamedTuple):
    """All but height that a target's place does to the die."""

    terrain: str = ""  # a town or forest; empty for any other
    dug_in: bool = False


OPEN = Shelter()
SHELTERS = {terrain: Shelter(terrain) for terrain in (TOWN, FOREST)}


class Arm:
    """One side's units of one kind and rank."""

    def __init__(self, rules: TankRules, movement: Movement, unit: int, might: float) -> None:
        self.unit = unit  # any one of them
        self.kind = kind = rules.units[unit].kind
        self.might = might  # its worth in a fight, where the battle's strongest has 1
        # Against this enemy's kinds on this table: what it deals, and its worth in all.
        self.fire = self.edge = might
        self.movement = movement
        self.masks, self.stride = movement.masks, movement.stride
        self.lunge = 0 if kind.move_or_fire else self.stride  # how far it can go and still fire
        self.exits = rules.exits[unit]
        # Its only use is to get away: it is unarmed, or an exit is kept for its kind.
        own = any(e.kind and e.serves(rules.units[unit]) for e in rules.scenario.exits)
        self.convoy = own or (bool(self.exits) and not kind.attack)
        self._rules = rules
        self.shot = cache(self._shot)

    def _shot(self, target: "Arm", higher: bool, shelter: Shelter) -> Shot | None:
        kind, terrain = self.kind, self._rules.ground.terrain
        # The rules want a hex, and any one with this shelter will do.
        forest = shelter.terrain == FOREST
        cell = next((cell for cell in terrain if (terrain[cell] == FOREST) == forest), "0101")
        more = self._rules.modifiers(self.unit, Piece(target.unit, cell, dug_in=shelter.dug_in))
        town, odds = shelter.terrain == TOWN, self._rules.scenario.table.odds
        fresh, shaken = (
            odds(kind.attack, target.kind.defence, higher, dispersed, town, kind.infantry, more)
            for dispersed in (False, True)
        )
        if fresh is None or shaken is None or not kind.range:
            return None
        return Shot(fresh.kill, fresh.disperse, shaken.kill)


@lru_cache(maxsize=2)
def arms_of(rules: TankRules) -> tuple[Arm, ...]:
    """The arm of each unit, shared by the opponents in one battle."""
    alike = [(unit.side, unit.kind, unit.rank) for unit in rules.units]
    samples = {key: number for number, key in enumerate(alike)}
    greatest = max(map(_might, rules.units)) or 1.0
    masks, arms = Masks(rules.ground), {}
    movements: dict[object, Movement] = {}
    for key, number in samples.items():
        kind = rules.units[number].kind
        gait = kind.costs, kind.move, kind.range, kind.min_range, kind.move_or_fire
        movement = movements.get(gait) or Movement(rules.ground, masks, kind)
        arms[key] = Arm(rules, movement, number, _might(rules.units[number]) / greatest)
        movements[gait] = movement
    _match_up([Counter(arms[key] for key in alike if key[0] == side) for side in SIDES])
    return tuple(arms[key] for key in alike)


def _might(unit: Unit) -> float:
    kind = unit.kind
    return sqrt(kind.attack * kind.defence * sqrt(kind.range)) * (
        1 + _RANK * RANKS.index(unit.rank)
    )


def _match_up(armies: list[Counter[Arm]]) -> None:
    """Odds round down, so a factor is worth only the columns that it reaches against this enemy."""

    def harm(one: Arm, other: Arm) -> float:
        shot = one.shot(other, False, OPEN)
        return shot.kill + shot.disperse * shot.finish + shot.disperse / 4 if shot else 0.0

    fires, edges = {}, {}
    for own, enemy in armies, armies[::-1]:
        foes, counts = zip(*enemy.most_common(_KINDS_WEIGHED), strict=True)
        for arm in own:
            span = min(1.0, (arm.lunge / 10 + arm.kind.range) / _USUAL_SPAN)
            fires[arm] = sqrt(span) * fmean([harm(arm, foe) for foe in foes], counts)
            taken = fmean([harm(foe, arm) for foe in foes], counts)
            edges[arm] = fires[arm] / sqrt(taken + 0.1) * min(2, arm.kind.range) ** 0.25
    most_fire, most_edge = max(fires.values()) or 1, max(edges.values()) or 1
    for arm in fires:
        arm.fire, arm.edge = fires[arm] / most_fire, edges[arm] / most_edge
