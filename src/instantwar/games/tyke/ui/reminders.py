"""What an order would throw away: an earlier kind's turn (Y6), or a shot."""

from collections.abc import Sequence

from instantwar.core.rules import NEXT, Action
from instantwar.core.words import listing
from instantwar.games.tyke.rules import combat
from instantwar.games.tyke.state import ORDER, Stack, State


def reminder(view: State, action: Action, able: Sequence[Stack]) -> str:
    """`able` holds the stacks that have an order left to give."""
    if view.phase != "orders":
        return ""
    if action == NEXT:
        shooters = [stack for stack in able if has_shot(view, stack)]
        return f"{_can_fire(shooters[0])}. End the turn?" if shooters else ""
    kind = action[4] if action[4:] else view.in_the_field()[action[1]].kind
    earlier = [stack for stack in able if ORDER.index(stack.kind) < ORDER.index(kind)]
    if shooter := next((stack for stack in earlier if has_shot(view, stack)), None):
        return f"{_can_fire(shooter)}, and this ends its turn. Go on?"
    idle = {stack.kind for stack in earlier if not (stack.moved or stack.fired)}
    kinds = listing(kind for kind in ORDER if kind in idle)
    return f"This ends the turn of {kinds} that has not acted. Go on?" if idle else ""


def has_shot(view: State, stack: Stack) -> bool:
    """At a stack, and not at the last straggler, which is best left alone (Y16)."""
    if not stack.dice or view.is_at_home(stack):
        return False
    field, cells = view.in_the_field(), combat.targets(view, stack, walls=False)
    return any(not view.hands_them_the_game(field[cell], stack.dice) for cell in cells)


def _can_fire(stack: Stack) -> str:
    return f"The {stack.kind} on {stack.at} can still fire"
