"""What the opponents do with a set-up: look it over, or choose a bolder one."""

from random import Random

from instantwar.core.bots import Plan
from instantwar.core.rules import NEXT
from instantwar.games.junqi.board import HQS, LINKS, NAMES, members, named, row_of
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import (
    ARMY,
    BOMB,
    CAPTAIN,
    FLAG,
    KIND,
    LIEUTENANT,
    MAJOR_GENERAL,
    MARSHAL,
    MINE,
)
from instantwar.games.junqi.rules.setups import HOME, Setup, good_setup, home, swaps
from instantwar.games.junqi.state import State

_CROSSINGS = named("a6 c6 e6")
_SHORTLIST = 16


def bold_setup(view: State, rng: Random) -> Plan:
    """The boldest of several good set-ups. The side that strikes first at the front gains most."""
    setup = max((good_setup(rng.randrange) for _ in range(_SHORTLIST)), key=_boldness)
    return Plan(
        (*swaps(view, view.player, setup), NEXT), "High ranks lead, with bombs behind them."
    )


def _boldness(setup: Setup) -> int:
    kinds = dict(zip(HOME, setup, strict=True))
    leaders = [kinds[point] for point in _CROSSINGS if MAJOR_GENERAL <= kinds[point] <= MARSHAL]
    support = sum(row_of(point) for point, kind in kinds.items() if kind == BOMB)
    return 3 * len(leaders) + 2 * (MARSHAL in leaders) + support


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
