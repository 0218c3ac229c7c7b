"""A look over a set-up. One that the game has drawn is sound, but a player's own may not be."""

from instantwar.core.bots import Plan
from instantwar.core.rules import NEXT
from instantwar.games.junqi.board import HQS, LINKS, NAMES, members
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import ARMY, CAPTAIN, FLAG, KIND, LIEUTENANT, MINE
from instantwar.games.junqi.setups import home
from instantwar.games.junqi.state import State


def review_setup(view: State, settings: Settings) -> Plan:
    """One swap that mends a fault, or else `next`."""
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
