"""The players that do not think: one follows its standing orders (T27), and two stay put."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from instantwar.core.bots import Budget, Plan
from instantwar.core.hexes import distance, hex_id
from instantwar.core.rules import NEXT, Action
from instantwar.games.tank.board import Costs
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import CHASE, MARCH, PATROL, TAKE


class Idle:
    """Only ever ends the turn: the least that a battle must ask of a player."""

    def __init__(self, rules: TankRules) -> None:
        pass

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        return Plan((NEXT,), "It waits.")


class Recruit:
    def __init__(self, rules: TankRules) -> None:
        self._rules = rules
        self._ways = lru_cache(maxsize=32)(self._way)

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        rules, pieces = self._rules, view.by_hex()
        own = [piece for piece in view.pieces if rules.side(piece) == seat]
        for piece in own:
            if self._leaves(view, piece):
                label = rules.units[piece.unit].label
                return Plan((("withdraw", piece.at),), f"{label} has reached its exit.")
        # A plan ends at a roll, so all who stand before the last to fire have had their go.
        last = max((piece.unit for piece in own if piece.fired), default=-1)
        waiting = [piece for piece in own if piece.unit > last and piece.may_fire]
        budget.grant(len(waiting))
        actions: list[Action] = []
        reason = ""
        for piece in waiting:
            budget.spend()
            unit, cell = rules.units[piece.unit], piece.at
            if piece.may_move and not rules.targets(piece.unit, cell, pieces):
                cell = self._destination(view, piece, pieces, rng)
            if cell != piece.at:
                actions.append(("move", piece.at, cell))
                pieces[cell] = replace(pieces.pop(piece.at), at=cell)
                order = rules.posting(view, piece.unit).order
                reason = reason or f"{unit.label} has no target, and its order is to {order}."
                # In fog a move changes what is seen, and on an exit the unit may leave.
                if rules.scenario.fog or cell in rules.exits[piece.unit]:
                    return Plan(tuple(actions), reason)
                if unit.kind.move_or_fire:
                    continue
            if targets := rules.targets(piece.unit, cell, pieces):
                target = min((pieces[at] for at in targets), key=self._priority)
                reason = reason or f"{rules.units[target.unit].label} is the weakest in range."
                return Plan((*actions, ("attack", cell, target.at)), reason)
        return Plan((*actions, NEXT), reason or "Every unit has carried out its order.")

    def _priority(self, target: Piece) -> tuple[bool, int, int]:
        return not target.dispersed, self._rules.units[target.unit].kind.attack, target.unit

    def _leaves(self, view: State, piece: Piece) -> bool:
        if not self._rules.may_withdraw(piece):
            return False
        post = self._rules.posting(view, piece.unit)
        if post.order == TAKE:
            return post.target in self._rules.exits[piece.unit]
        return post.order == MARCH and piece.at in self._aims(view, piece)

    def _aims(self, view: State, piece: Piece) -> list[str]:
        """Where a unit with no other order is wanted. An unarmed one is only wanted at an exit."""
        rules = self._rules
        holders = zip(rules.scenario.objectives, view.holders, strict=True)
        objectives = [each.at for each, holder in holders if holder != rules.side(piece)]
        exits = list(rules.exits[piece.unit])
        return objectives or exits if rules.units[piece.unit].kind.attack else exits

    def _way(self, steps: Costs, goal: str) -> dict[str, int]:
        return self._rules.ground.steps(steps).travel([goal])

    def _destination(
        self, view: State, piece: Piece, pieces: Mapping[str, Piece], rng: Random
    ) -> str:
        rules = self._rules
        post = rules.posting(view, piece.unit)
        if post.order == PATROL and post.radius == 0:
            return piece.at
        costs = rules.reach(piece.unit, piece.at, pieces)
        enemies = [each.at for each in view.pieces if rules.side(each) != rules.side(piece)]
        way: Mapping[str, int] = {}  # only a mission's goal is worth finding the road to
        if post.order == PATROL:
            beat = sorted(cell for cell in costs if distance(cell, post.start) <= post.radius)
            if beat or distance(piece.at, post.start) <= post.radius:
                return rng.choice(beat or [piece.at])
            goal = post.start
        elif post.order == CHASE:
            goal = min(enemies, key=lambda cell: distance(cell, post.start), default=post.start)
            if distance(goal, post.start) > post.radius:
                goal = post.start
        elif aims := [post.target] if post.order == TAKE else self._aims(view, piece):
            goal = min(aims, key=lambda cell: distance(cell, piece.at))
            way = self._ways(rules.units[piece.unit].kind.costs, goal)
        else:
            middle = hex_id((rules.ground.columns + 1) // 2, (rules.ground.rows + 1) // 2)
            known = enemies or [mark.at for mark in view.sightings] or [middle]
            goal = min(known, key=lambda cell: distance(cell, piece.at))
        costs[piece.at] = 0
        return min(
            costs, key=lambda cell: (way.get(cell, 0), distance(cell, goal), costs[cell], cell)
        )


class Sitter(Recruit):
    """Stays where it is, and fires on whatever comes within range."""

    def _leaves(self, view: State, piece: Piece) -> bool:
        return False

    def _destination(
        self, view: State, piece: Piece, pieces: Mapping[str, Piece], rng: Random
    ) -> str:
        return piece.at
