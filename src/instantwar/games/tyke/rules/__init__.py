"""The rules of Tyke's War, Y1 to Y18."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from instantwar.core.dice import Dice, roll_off
from instantwar.core.errors import Refusal
from instantwar.core.rules import (
    DRAW,
    NEXT,
    SETUP,
    Action,
    Event,
    EventKind,
    Outcome,
    Rules,
    Seat,
    Status,
    Step,
)
from instantwar.core.words import plural
from instantwar.games.tyke.board import Board
from instantwar.games.tyke.rules import combat, refusals
from instantwar.games.tyke.rules.validate import opening_army, state_faults
from instantwar.games.tyke.state import ENEMY, SIDES, WALLS, Side, Stack, State


class TykesWar(Rules[State]):
    state_type = State
    seats = tuple(Seat(side, side.title(), side) for side in SIDES)

    def __init__(
        self,
        board: Board,
        quiet_limit: int,
        split_stacks: bool,
        series: Sequence[str] = (),
        opening: State | None = None,
    ) -> None:
        self.board = board
        self.quiet_limit = quiet_limit
        self.split_stacks = split_stacks
        self.series = tuple(series)  # the winners of the earlier games
        self.opening = opening  # a given position, which skips the set-up

    def start(self, dice: Dice) -> Step[State]:
        if self.opening:
            return Step(self.opening)
        first: Side
        if won := [side for side in SIDES if self.series[-1:] == (side,)]:  # Y2
            first, why = ENEMY[won[0]], f"{won[0].title()} won the last game"
        else:
            higher, west, east = roll_off(dice, *SIDES)
            first = "west" if higher == "west" else "east"
            why = f"West rolls {west} and East rolls {east}"
        return Step(State(first, "base", first), (Event(f"{why}: {first.title()} goes first."),))

    def status(self, view: State) -> Status:
        outcome = self.outcome(view)
        phase = SETUP if view.in_setup else view.phase
        return Status(None if outcome else view.to_act, view.turn, view.to_act, phase, outcome)

    def outcome(self, view: State) -> Outcome | None:
        if view.in_setup:
            return None
        for side in (view.to_act, ENEMY[view.to_act]):
            army, name, enemy = view.army(side), side.title(), ENEMY[side]
            if not army:  # Y17
                return Outcome(enemy, f"{enemy.title()} wins: {name} has no pieces left.")
            if all(map(view.has_entered, army)):  # Y16
                return Outcome(side, f"{name} wins: all its pieces are in the enemy Base.")
        if view.quiet < 2 * self.quiet_limit:
            return None
        leader, why = self.tie_break(view)
        verdict = "the game is drawn" if leader == DRAW else f"{leader.title()} wins"
        return Outcome(leader, f"After {plural(self.quiet_limit, 'quiet turn')} {verdict}, {why}.")

    def tie_break(self, view: State) -> tuple[str, str]:
        """Who would win if the game were ended now, or DRAW, and why (Y18)."""
        for (west, east), where in (
            ([view.entered(side) for side in SIDES], "in the enemy Base"),
            ([self.board.across(view, side) for side in SIDES], "in the enemy's half"),
        ):
            if west != east:
                return SIDES[east > west], f"by {max(west, east)} to {min(west, east)} {where}"
        return DRAW, "with the sides level"

    def check(self, state: State) -> None:
        if fault := next(state_faults(self.board, state, self.quiet_limit), None):
            raise Refusal(fault)

    def why_not(self, view: State, action: Action) -> str:
        if self.outcome(view):
            return "The game is over."
        return refusals.why(self.board, view, action, self.split_stacks)

    def default(self, view: State) -> Action:
        return next(self.actions(view)) if view.in_setup else NEXT

    def actions(self, view: State, prefix: Action = ()) -> Iterator[Action]:
        if view.in_setup:
            yield from self._placings(view)
        elif not self.outcome(view):
            if view.spill:
                yield from (("spill", cell) for cell in combat.spill_targets(view, view.spill))
            elif prefix != NEXT:
                for stack in view.stacks:
                    if prefix[1:2] in ((), (stack.at,)):
                        yield from self.orders(view, stack)
            yield NEXT

    def orders(self, view: State, stack: Stack) -> Iterator[Action]:
        """All that one stack can do."""
        if not view.may_act(stack):
            return
        at_home = view.is_at_home(stack)
        for cell in () if stack.moved else self.board.reach(view, stack):
            if not at_home:
                yield "move", stack.at, cell
            if at_home or self.split_stacks:  # Y8
                for count in range(stack.count if at_home else stack.count - 1, 0, -1):
                    yield "move", stack.at, cell, str(count), stack.kind
        if stack.dice and not at_home:
            yield from (("attack", stack.at, cell) for cell in combat.targets(view, stack))

    def _placings(self, view: State) -> Iterator[Action]:
        board, side = self.board, view.to_act
        if side not in view.bases:
            yield from (("place", "base", cell) for cell in board.base_sites(side))
            return
        sites = []
        if view.phase == "walls" and len(view.walls_of(side)) < WALLS:
            sites = list(board.wall_sites(view))
        yield from (("place", "wall", cell) for cell in sites)
        if not sites:  # on a cramped board there may be room for fewer than three walls
            yield NEXT

    def apply(self, state: State, action: Action, dice: Dice) -> Step[State]:
        match action:
            case ("place", what, cell):
                return _place(state, what, cell)
            case ("move", origin, cell, count, kind):
                stack = next(s for s in state.stacks_on(origin, state.to_act) if s.kind == kind)
                return _move(state, stack, cell, int(count))
            case ("move", origin, cell):
                stack = state.in_the_field()[origin]
                return _move(state, stack, cell, stack.count)
            case ("attack", origin, cell):
                return combat.attack(state, origin, cell, dice)
            case ("spill", cell) if state.spill:
                return combat.spill(state, state.spill, cell)
        return _next(state)


def _place(state: State, what: str, cell: str) -> Step[State]:
    side = state.to_act
    if what == "wall":
        after, built = replace(state, walls={**state.walls, cell: side}), "a wall"
    else:
        stacks = state.stacks + opening_army(side, cell)
        after, built = replace(state, bases={**state.bases, side: cell}, stacks=stacks), "its Base"
    return Step(after, (Event(f"{side.title()} puts {built} on {cell}.", (cell,), seat=side),))


def _move(state: State, stack: Stack, cell: str, count: int) -> Step[State]:
    # A stack that can still move has attacked with all of its pieces or with none.
    movers = Stack(stack.side, stack.kind, cell, count, True, min(stack.fired, count))
    left = replace(stack, count=stack.count - count, fired=stack.fired - movers.fired)
    met = [other for other in state.stacks_on(cell, stack.side) if other.kind == stack.kind]
    merged = replace(  # Y10
        movers,
        count=count + sum(other.count for other in met),
        fired=movers.fired + sum(other.fired for other in met),
    )
    others = (left if s is stack else s for s in state.stacks if s not in met)
    after = replace(state, stacks=(*(s for s in others if s.count), merged), acting=stack.kind)
    text, brief = f"{movers} move{'s' * (count == 1)} {stack.at} to {cell}", ""
    if state.has_entered(movers):
        after = replace(after, eventful=True, quiet=0)
        text, brief = f"{text}, into the enemy Base", f"{count} {stack.kind[:3]} in Base"
    elif met:
        text += f", making a stack of {merged.count}"
    event = Event(f"{text}.", (stack.at, cell), brief, kind=EventKind.MOVE, seat=stack.side)
    return Step(after, (event,))


def _next(state: State) -> Step[State]:
    if state.spill:
        text = f"{state.to_act.title()} lets {plural(state.spill.hits, 'hit')} go."
        return Step(replace(state, phase="orders", spill=None), (Event(text, seat=state.to_act),))
    side = ENEMY[state.to_act]
    round_over = side == state.first
    if state.in_setup:
        following = "walls" if state.phase == "base" else "orders"
        return Step(replace(state, to_act=side, phase=following if round_over else state.phase))
    stacks = tuple(Stack(s.side, s.kind, s.at, s.count) for s in state.stacks)
    turn, quiet = state.turn + round_over, 0 if state.eventful else state.quiet + 1
    return Step(
        State(side, "orders", state.first, state.bases, state.walls, stacks, turn, quiet=quiet)
    )
