"""The players that do not think: one follows its standing orders (T27), and one does nothing."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from instantwar.core.bots import Budget, Plan
from instantwar.core.hexes import distance
from instantwar.core.rules import NEXT, Action
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.units import CHASE, PATROL


class Idle:
    """Only ever ends the turn: the least that a battle must ask of a player."""

    def __init__(self, rules: TankRules) -> None:
        pass

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        return Plan((NEXT,), "It waits.")


class Recruit:
    def __init__(self, rules: TankRules) -> None:
        self._rules = rules

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        rules, pieces = self._rules, view.by_hex()
        own = [piece for piece in view.pieces if rules.side(piece) == seat]
        enemies = [piece.at for piece in view.pieces if rules.side(piece) != seat]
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
                cell = self._destination(piece, pieces, enemies, rng)
            if cell != piece.at:
                actions.append(("move", piece.at, cell))
                pieces[cell] = replace(pieces.pop(piece.at), at=cell)
                reason = reason or f"{unit.label} has no target, and its order is to {unit.order}."
            if targets := rules.targets(piece.unit, cell, pieces):
                target = min((pieces[at] for at in targets), key=self._priority)
                reason = reason or f"{rules.units[target.unit].label} is the weakest in range."
                return Plan((*actions, ("attack", cell, target.at)), reason)
        return Plan((*actions, NEXT), reason or "Every unit has carried out its order.")

    def _priority(self, target: Piece) -> tuple[bool, int, int]:
        return not target.dispersed, self._rules.units[target.unit].kind.attack, target.unit

    def _destination(
        self, piece: Piece, pieces: Mapping[str, Piece], enemies: list[str], rng: Random
    ) -> str:
        unit = self._rules.units[piece.unit]
        if unit.order == PATROL and unit.radius == 0:
            return piece.at
        costs = self._rules.reach(piece.unit, piece.at, pieces)
        if unit.order == PATROL:
            beat = sorted(cell for cell in costs if distance(cell, unit.start) <= unit.radius)
            if beat or distance(piece.at, unit.start) <= unit.radius:
                return rng.choice(beat or [piece.at])
            goal = unit.start
        elif unit.order == CHASE:
            goal = min(enemies, key=lambda cell: distance(cell, unit.start))
            if distance(goal, unit.start) > unit.radius:
                goal = unit.start
        else:
            goal = min(enemies, key=lambda cell: distance(cell, piece.at))
        costs[piece.at] = 0
        return min(costs, key=lambda cell: (distance(cell, goal), costs[cell], cell))
