"""What the opponents do with a set-up: draw their own as people do, or look over a person's."""

from collections.abc import Sequence
from math import exp
from random import Random

from instantwar.core.bots import Plan
from instantwar.core.rules import NEXT
from instantwar.games.junqi.board import HQS, LINKS, NAMES, members, named, row_of
from instantwar.games.junqi.bots.habits import BACK_ROWS, Shares, chosen_layouts, chosen_movers
from instantwar.games.junqi.bots.weights import Weights
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import (
    ARMY,
    BOMB,
    CAPTAIN,
    ENGINEER,
    FLAG,
    GENERAL,
    KIND,
    LIEUTENANT,
    MARSHAL,
    MINE,
    MOVERS,
    ROSTER,
)
from instantwar.games.junqi.rules.setups import HOME, Setup, home, swaps
from instantwar.games.junqi.state import State

_WINGS, _SUPPORTS, _CENTRE = named("a6 e6"), named("a5 e5"), named("c6")
_STIRS = 1000  # after which an army keeps no trace of the order that it began in


def deploy(view: State, weights: Weights, rng: Random) -> Plan:
    setup = draw_setup(weights, rng)
    return Plan((*swaps(view, view.player, setup), NEXT), "It is a set-up such as people choose.")


def draw_setup(weights: Weights, rng: Random) -> Setup:
    """A whole army, drawn as people set up, and then with its front arranged to taste.

    The back rows and the Field Marshal stay as they were drawn, so that they cannot be learned.
    """
    layouts = chosen_layouts()
    ((flag, mines),) = rng.choices(list(layouts), list(layouts.values()))
    free = [point for point in HOME if point != flag and point not in mines]
    # The bombs come last in the roster, and so begin at the back, where they are legal.
    army = dict(zip(reversed(free), (kind for kind in ROSTER if kind in MOVERS), strict=True))
    shares = chosen_movers(flag)
    _stir(army, free, shares, rng)
    front = [point for point in free if point not in BACK_ROWS and army[point] != MARSHAL]
    liked = {
        point: [
            share * exp(_taste(kind, point, weights)) for kind, share in enumerate(shares[point])
        ]
        for point in front
    }
    _stir(army, front, liked, rng)
    army |= {flag: FLAG} | dict.fromkeys(mines, MINE)
    return tuple(army[point] for point in HOME)


def _stir(army: dict[int, int], points: Sequence[int], shares: Shares, rng: Random) -> None:
    """Swap pieces by Metropolis's rule, so that an army's chance is the product of its shares."""
    for one, other in zip(*(rng.choices(points, k=_STIRS) for _ in range(2)), strict=True):
        here, there = shares[one], shares[other]
        first, second = army[one], army[other]
        if here[second] * there[first] > rng.random() * here[first] * there[second]:
            army[one], army[other] = second, first


def _taste(kind: int, point: int, weights: Weights) -> float:
    if kind == BOMB:
        forward = (row_of(point) - 3) / 2
        return weights.bombs_forward * forward + weights.bombs_behind_wings * (point in _SUPPORTS)
    seniority = (kind - ENGINEER) / (GENERAL - ENGINEER)
    return seniority * (weights.wings * (point in _WINGS) + weights.centre * (point in _CENTRE))


def review_setup(view: State, settings: Settings) -> Plan:
    """One swap that mends a fault, or else `next`. A set-up that the game has drawn has none."""
    kinds = {point: KIND[view.pieces[point]] for point in home(view.player)}
    where = {kind: point for point, kind in kinds.items()}
    spare = next(point for point in kinds if HQS >> point & 1 and point != where[FLAG])
    if settings.hq_lock and kinds[spare] not in (LIEUTENANT, CAPTAIN, MINE):
        # Whatever it is, it may stand anywhere but in the front row.
        cheap = [at for at, kind in kinds.items() if kind in (LIEUTENANT, CAPTAIN)]
        nearest = min(cheap, key=lambda point: abs(point - spare))
        name = ARMY[kinds[spare]].name
        return _swap(spare, nearest, f"In a headquarters the {name} could never move.")
    guards = members(LINKS[where[FLAG]])
    if MINE not in [kinds[point] for point in guards]:
        mine = next(point for point, kind in kinds.items() if kind == MINE and point != spare)
        door = max(guards, key=lambda point: abs(point - where[FLAG]))
        return _swap(mine, door, "The flag has no mine beside it.")
    return Plan((NEXT,), "The flag is guarded, and no good piece is shut in.")


def _swap(one: int, other: int, reason: str) -> Plan:
    return Plan((("swap", NAMES[one], NAMES[other]),), reason)
