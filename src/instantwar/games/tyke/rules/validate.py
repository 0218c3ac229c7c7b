"""What makes a position impossible, whether it comes from a scenario or from a save."""

from collections import Counter
from collections.abc import Iterator

from instantwar.core.dice import D6
from instantwar.core.hexes import hex_id
from instantwar.core.words import quoted
from instantwar.games.tyke.board import Board
from instantwar.games.tyke.rules import combat
from instantwar.games.tyke.state import (
    ENEMY,
    OF_EACH_KIND,
    ORDER,
    SIDES,
    WALLS,
    Side,
    Stack,
    State,
)


def opening_army(side: Side, base: str) -> tuple[Stack, ...]:
    return tuple(Stack(side, kind, base, OF_EACH_KIND) for kind in ORDER)


def hex_fault(board: Board, cell: str) -> str:
    if cell in board.terrain:
        return ""
    last = hex_id(board.columns, board.rows)
    return f"There is no hex {quoted(cell)}: the board runs from 0101 to {last} (Y1)."


def ground_fault(board: Board, cell: str) -> str:
    if fault := hex_fault(board, cell):
        return fault
    return "" if cell in board.steps else f"{cell} is river, which nothing enters (Y1)."


def base_fault(board: Board, side: Side, cell: str) -> str:
    if fault := ground_fault(board, cell):
        return fault
    if board.owner.get(cell) != side:
        return f"{cell} is not in {side.title()}'s half, where its Base must go (Y3)."
    if not board.on_the_edge(cell):
        return f"{cell} is not on the board's outer edge, where a Base must go (Y3)."
    return "" if board.way_out(side, cell, ()) else f"{cell} has no route to a bridge (Y4)."


def wall_fault(board: Board, state: State, side: Side, cell: str) -> str:
    """Why a wall cannot be added to those of a state. The side's Base is in it, and is sound."""
    walls = state.walls_of(side)
    if len(walls) >= WALLS:
        return f"A side has only {WALLS} walls (Y4)."
    if fault := ground_fault(board, cell):
        return fault
    if board.owner.get(cell) != side:
        return f"{cell} is not in {side.title()}'s half, where its walls must go (Y4)."
    if cell in walls or cell == state.bases[side]:
        return (
            f"{cell} holds a {'wall' if cell in walls else 'Base'}; a wall needs an empty hex (Y4)."
        )
    if not board.way_out(side, state.bases[side], [*walls, cell]):
        return f"A wall on {cell} would leave the Base without a route to a bridge (Y4)."
    return ""


def stack_faults(board: Board, state: State) -> Iterator[tuple[int, str]]:
    """The index of each stack that cannot be where it is, with the reason."""
    totals: Counter[tuple[str, str]] = Counter()
    seen: set[object] = set()
    for index, stack in enumerate(state.stacks):
        totals[stack.side, stack.kind] += stack.count
        place = (stack.at, stack.side, stack.kind) if stack.at in state.bases.values() else stack.at
        if fault := ground_fault(board, stack.at):
            yield index, fault
        elif stack.at in state.walls:
            yield index, f"{stack.at} holds a wall, which no piece enters (Y9)."
        elif place in seen:
            yield index, f"{stack.at} is taken: only pieces of one side and kind stack (Y9)."
        elif stack.count < 1 or totals[stack.side, stack.kind] > OF_EACH_KIND:
            yield index, f"A side has 1 to {OF_EACH_KIND} {stack.kind} in all, or none (Y5)."
        seen.add(place)


def state_faults(board: Board, state: State, quiet_limit: int) -> Iterator[str]:
    """Why a saved state cannot arise in play. Only the first fault may be asked for."""
    yield from filter(None, (base_fault(board, side, cell) for side, cell in state.bases.items()))
    if len(state.bases) < len(SIDES) and (state.phase != "base" or state.walls):
        yield "A Base is missing (Y3)."
    built: dict[str, Side] = {}
    for cell, side in state.walls.items():
        if fault := wall_fault(board, State(side, "walls", side, state.bases, built), side, cell):
            yield fault
        built[cell] = side
    yield from (fault for _, fault in stack_faults(board, state))
    if state.turn < 1 or not 0 <= state.quiet <= 2 * quiet_limit:
        yield "The count of turns is impossible (Y18)."
    if len(state.dice) > OF_EACH_KIND or not set(state.dice) <= set(D6):
        yield "The dice show a roll that no attack can have (Y12)."
    yield from _setup_faults(state) if state.in_setup else _turn_faults(state)


def _setup_faults(state: State) -> Iterator[str]:
    armies = {stack for side, base in state.bases.items() for stack in opening_army(side, base)}
    if set(state.stacks) != armies or state.spill or state.quiet or state.acting != ORDER[0]:
        yield "Play has begun before the set-up is done (Y5)."
    waiting, second = ENEMY[state.to_act], state.to_act != state.first
    if state.phase == "base" and (state.walls or (waiting in state.bases) != second):
        yield "The Bases have been placed out of order (Y3)."
    if not second and state.walls_of(waiting):
        yield "The walls have been placed out of order (Y4)."


def _turn_faults(state: State) -> Iterator[str]:
    if not state.army(state.to_act):
        yield f"{state.to_act.title()} is to act, though it has no pieces (Y17)."
    for stack in state.stacks:
        begun = stack.side == state.to_act and not state.is_at_home(stack)
        begun &= ORDER.index(stack.kind) <= ORDER.index(state.acting)
        if not 0 <= stack.fired <= stack.count or (not begun and (stack.moved or stack.fired)):
            yield f"{stack} on {stack.at} cannot have acted so in this turn (Y6, Y7)."
    if spill := state.spill:
        stack_there = state.in_the_field().get(spill.origin)
        if not (
            stack_there
            and state.phase == "spill"
            and 0 < spill.hits < stack_there.fired
            and combat.spill_targets(state, spill)
        ):
            yield "These hits cannot have been left over (Y14)."
    elif state.phase == "spill":
        yield "There are no hits to spill (Y14)."
