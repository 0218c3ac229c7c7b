"""Between the game and the search: a view as movers, and a posting as orders with a reason."""

from collections.abc import Callable

from msgspec.structs import replace

from instantwar.core.bots import Plan
from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT, Action
from instantwar.games.tyke.bots.evaluate import Judge, Weights
from instantwar.games.tyke.bots.search import Mover, Posting, Search
from instantwar.games.tyke.bots.theatre import survey
from instantwar.games.tyke.rules import TykesWar, combat
from instantwar.games.tyke.state import ENEMY, MOVE, ORDER, SIDES, WALL_HITS, Stack, State

# Given a mover's number and the hexes of the enemy stacks in its range: which to attack, if any.
Aim = Callable[[int, list[str]], str | None]


class Turn:
    """What is left of the turn of the side to act."""

    def __init__(self, rules: TykesWar, view: State, weights: Weights) -> None:
        self._rules, self.view = rules, view
        side = view.to_act
        self.theatre = theatre = survey(rules.board, view)
        self.lateness = (view.quiet + 1) / (2 * rules.quiet_limit)
        afoot = (stack for stack in view.army(side) if not view.has_entered(stack))
        self.stacks = sorted(afoot, key=theatre.unit)
        judge = Judge(theatre, SIDES.index(side), weights, self.lateness)
        movers = [self._mover(stack) for stack in self.stacks]
        enemy = theatre.army(view, ENEMY[side])
        self.search = Search(judge, movers, view.entered(side), enemy, view.eventful)

    def _mover(self, stack: Stack) -> Mover:
        view, unit = self.view, self.theatre.unit(stack)
        if not view.may_act(stack):
            return Mover(unit, 0, [unit.at])
        # The hex of an earlier kind may yet be cleared; that of a later kind cannot be (Y6).
        later = ORDER[ORDER.index(stack.kind) + 1 :]
        held = {cell for cell, other in view.in_the_field().items() if other.kind in later}
        paths = {} if stack.moved else self._rules.board.paths(view, stack, MOVE[stack.kind])
        ends = [self.theatre.number[cell] for cell in paths if cell not in held]
        return Mover(unit, stack.dice, [unit.at, *ends])

    def orders(self, posting: Posting, aim: Aim, breaks_walls: bool) -> Plan:
        """The orders up to the first attack, or to the end of the turn."""
        view = self.view
        actions: list[Action] = []
        reasons: list[str] = []
        ends = [self.theatre.names[end] for end in posting]
        joins = [
            any(s.at == end != stack.at for s in self.stacks)
            for stack, end in zip(self.stacks, ends, strict=True)
        ]
        # A stack that is joined can no longer move (Y10), so those that join go last of their kind.
        for n in sorted(
            range(len(ends)), key=lambda n: (ORDER.index(self.stacks[n].kind), joins[n])
        ):
            stack, end = self.stacks[n], ends[n]
            if not view.may_act(stack):
                continue
            move: Action = ("move", stack.at, end)
            move += (str(stack.count), stack.kind) if view.is_at_home(stack) else ()
            goes = end != stack.at and self._rules.allows(view, move)
            stands = [at for at in (stack.at, end)[: 1 + goes] if at not in view.bases.values()]
            seen = {
                c: at for at in stands[::-1] for c in combat.targets(view, replace(stack, at=at))
            }
            target = self._target(n, list(seen), aim, breaks_walls) if stack.dice else None
            if target:
                attack = ("attack", seen[target], target)
                what = "wall" if target in view.walls else view.in_the_field()[target].kind
                where = "It" if seen[target] == stack.at else "From there it"
                why = f"{where} has a shot at the {what} on {target}."
                last = [attack] if seen[target] == stack.at else [move, attack]
                return Plan((*actions, *last), [*reasons, why][0])
            if goes:
                actions.append(move)
                reasons.append(self._why_move(stack, end))
                view = self._rules.apply(view, move, FixedDice()).state
        return Plan((*actions, NEXT), [*reasons, "Every stack is best where it is."][0])

    def _target(self, n: int, cells: list[str], aim: Aim, breaks_walls: bool) -> str | None:
        stack, walls = self.stacks[n], self.view.walls
        if (stacks := [cell for cell in cells if cell not in walls]) and (target := aim(n, stacks)):
            return target
        if breaks_walls and stack.dice >= WALL_HITS[stack.kind]:
            return self.wall_in_the_way([cell for cell in cells if cell in walls])
        return None

    def wall_in_the_way(self, walls: list[str]) -> str | None:
        """The wall whose fall would most shorten the way to the enemy Base, if any would."""
        side, units = self.search.judge.side, [mover.unit for mover in self.search.movers]
        saved = {
            wall: sum(
                self.theatre.to_go(side, u) - self.theatre.without(wall).to_go(side, u)
                for u in units
            )
            for wall in walls
        }
        return max(filter(saved.get, saved), key=saved.__getitem__, default=None)

    def _why_move(self, stack: Stack, end: str) -> str:
        view, theatre, side = self.view, self.theatre, self.search.judge.side
        unit, at = theatre.unit(stack), theatre.number[end]
        if end == view.bases[ENEMY[stack.side]]:
            return "In the enemy Base it is safe, and it counts towards the win."
        if view.entered(stack.side) or view.entered(ENEMY[stack.side]):
            return "With a piece in a Base it is a race, and the slowest stack decides it."
        zones = [theatre.zone(kind, origin) for kind, origin, _ in self.search.enemy.units]
        before, after = (sum(zone >> cell & 1 for zone in zones) for cell in (unit.at, at))
        if after < before:
            return "Fewer of the enemy's stacks can fire on it there."
        if theatre.to_go(side, unit._replace(at=at)) >= theatre.to_go(side, unit):
            return "From there it covers the enemy's way forward."
        return "It gains ground" + (
            ", and the risk is worth it." if after else ", out of the enemy's reach."
        )
