"""Taking some moves out of a phase's orders, and leaving the rest as they were given."""

from collections import Counter
from collections.abc import Sequence

from instantwar.core.rules import Action, Order
from instantwar.games.world.ui.muster import Source
from instantwar.games.world.ui.position import PositionCache
from instantwar.games.world.units import TRANSPORT, TROOPS

_MOVES = ("move", "raid", "drop")


def sent(orders: Sequence[Order]) -> Counter[Source]:
    counts: Counter[Source] = Counter()
    for action in (action for order in orders for action in order if action[0] == "move"):
        counts[Source.of(action)] += int(action[3])
    return counts


def with_fewer(orders: Sequence[Order], source: Source, fewer: int) -> list[Order]:
    """The last to be sent stay at home."""
    kept: list[Order] = []
    for order in reversed(orders):
        actions: list[Action] = []
        for action in reversed(order):
            if action[0] == "move" and Source.of(action) == source:
                left, fewer = int(action[3]) - fewer, max(0, fewer - int(action[3]))
                actions[:0] = [(*action[:3], str(left), *action[4:])] if left > 0 else []
            else:
                actions.insert(0, action)
        kept[:0] = [tuple(actions)] if actions else []
    return kept


def without_target(position: PositionCache, orders: Sequence[Order], target: str) -> list[Order]:
    """Less the moves to an area, and those at sea that served only its landing."""
    areas, attack = position.war.board.areas, position.attacks.get(target)
    in_use = {z for area, other in position.attacks.items() if area != target for z in other.zones}
    beaches = set(attack.zones if attack else ()) - in_use
    ports: set[str] = set()  # where the transports that now stay at home had come from
    kept: list[Order] = []
    for order in reversed(orders):
        aimed = any(action[0] in _MOVES and action[2] == target for action in order)
        actions: list[Action] = []
        for action in reversed(order):
            origin, to, kind = Source.of(action) if action[0] in _MOVES else ("", "", "")
            carried = kind in (TRANSPORT, *TROOPS) and to in beaches | ports
            # A sea battle that was ordered by itself is another attack.
            escort = to in beaches and (aimed or to not in position.attacks)
            if to == target or carried or escort:
                ports |= {origin} - in_use if carried and areas[origin].is_sea else set()
            else:
                actions.insert(0, action)
        kept[:0] = [tuple(actions)] if actions else []
    return kept
