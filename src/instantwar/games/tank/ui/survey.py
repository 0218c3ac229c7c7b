"""What each unit can reach and hit in one position, and what it risks. It knows only the view."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from instantwar.core.hexes import distance
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.combat import Odds
from instantwar.games.tank.rules.danger import in_the_way, threats
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui.volley import Shot, kill_chance, volley, worth
from instantwar.games.tank.units import LIBERATION, enemy_of

Stands = Mapping[str, Odds]  # the hexes from which a unit can fire on one target


class Survey:
    """Each answer is worked out when it is first asked for."""

    def __init__(self, rules: TankRules, view: State) -> None:
        self.rules = rules
        self.view = view
        self.pieces = view.by_hex()
        self._reach: dict[Piece, Mapping[str, int]] = {}
        self._strikes: dict[Piece, dict[str, Stands]] = {}
        self._threats: dict[frozenset[Piece], Mapping[str, list[int]]] = {}
        self._answers: dict[tuple[Piece, str], list[Shot]] = {}

    def label(self, piece: Piece) -> str:
        return self.rules.units[piece.unit].label

    def army(self, side: str | None) -> list[Piece]:
        return [piece for piece in self.view.pieces if self.rules.side(piece) == side]

    def reach(self, piece: Piece) -> Mapping[str, int]:
        if piece not in self._reach:
            found = self.rules.reach(piece.unit, piece.at, self.pieces) if piece.may_move else {}
            self._reach[piece] = found
        return self._reach[piece]

    def path(self, piece: Piece, cell: str) -> list[str]:
        """The hexes that a unit enters on its way to one in its reach."""
        costs, steps = {piece.at: 0, **self.reach(piece)}, self.rules.steps[piece.unit]
        path = [cell]
        while path[-1] != piece.at:
            here = path[-1]
            before = (other for other, _ in steps[here] if other in costs and other not in path)
            path.append(min(before, key=lambda other: costs[other] + steps.cost(other, here)))
        return path[-2::-1]

    def targets(self, piece: Piece) -> Mapping[str, Odds]:
        """The enemies that a unit can fire on from where it stands."""
        return self.rules.targets(piece.unit, piece.at, self.pieces) if piece.may_fire else {}

    def strikes(self, piece: Piece) -> Mapping[str, Stands]:
        """The enemies that a unit can fire on in this turn, moving first if need be."""
        if piece not in self._strikes:
            enemies = self.army(enemy_of(self.rules.side(piece))) if piece.may_fire else ()
            reach = self.reach(piece)
            far = max((distance(piece.at, cell) for cell in reach), default=0)
            far += self.rules.units[piece.unit].kind.range
            near = (enemy for enemy in enemies if distance(piece.at, enemy.at) <= far)
            found = {enemy.at: self._stands(piece, reach, enemy) for enemy in near}
            self._strikes[piece] = {cell: stands for cell, stands in found.items() if stands}
        return self._strikes[piece]

    def best_stand(self, piece: Piece, target: str) -> str:
        """The best odds, then the least danger, then the shortest move."""
        stands, costs = self.strikes(piece)[target], self.reach(piece)
        best = max(map(worth, stands.values()))
        return min(
            (cell for cell, odds in stands.items() if worth(odds) == best),
            key=lambda cell: (
                round(self.risk(piece, cell), 9),
                len(self.answer(piece, cell)),
                costs.get(cell, 0),
                cell,
            ),
        )

    def attack_on(self, target: Piece) -> list[Shot]:
        """The fire that the side to act can still bring on an enemy."""
        able = {
            piece: self.strikes(piece).get(target.at, {}) for piece in self.army(self.view.to_act)
        }
        return volley(self.rules, target, able)

    def risk(self, piece: Piece, cell: str) -> float:
        """The chance of losing a unit that ends its turn on `cell`, if all fire on it that can."""
        return kill_chance(self.answer(piece, cell))

    def answer(self, piece: Piece, cell: str) -> list[Shot]:
        """The fire that the enemy could bring on a unit that ends its turn on `cell`."""
        if (piece, cell) not in self._answers:
            self._answers[piece, cell] = self._answer(piece, cell)
        return self._answers[piece, cell]

    def gunners(self, piece: Piece, cell: str, movers: Collection[Piece]) -> list[Piece]:
        """Who might fire on a unit at `cell`, when `movers` no longer stand in their way."""
        rules, side, gone = self.rules, self.rules.side(piece), frozenset(movers)
        if side == LIBERATION and self.view.turn == rules.scenario.turns:
            return []
        if gone not in self._threats:
            rest = tuple(other for other in self.view.pieces if other not in gone)
            self._threats[gone] = threats(rules, replace(self.view, pieces=rest), enemy_of(side))
        near, there = self._threats[gone].get(cell, ()), self._waiting(piece, cell)
        enemies = (enemy for enemy in self.view.pieces if enemy.unit in near)
        return [enemy for enemy in enemies if rules.odds(enemy.unit, enemy.at, there)]

    def _answer(self, piece: Piece, cell: str) -> list[Shot]:
        rules, there = self.rules, self._waiting(piece, cell)
        gunners = self.gunners(piece, cell, [piece])
        if not gunners:
            return []
        after = tuple(there if other == piece else other for other in self.view.pieces)
        blocked = in_the_way(rules, replace(self.view, pieces=after), rules.side(gunners[0]))
        stands = {}
        for enemy in gunners:
            reach = rules.reach(enemy.unit, enemy.at, blocked) if enemy.may_move else {}
            stands[enemy] = self._stands(enemy, reach, there)
        return volley(rules, there, stands)

    def _waiting(self, piece: Piece, cell: str) -> Piece:
        """A unit as the enemy will find it. It recovers as its own half ends (T17)."""
        recovers = self.rules.side(piece) == self.view.to_act
        return Piece(piece.unit, cell) if recovers else replace(piece, at=cell)

    def _stands(self, piece: Piece, reach: Collection[str], target: Piece) -> Stands:
        rules, far = self.rules, self.rules.units[piece.unit].kind.range
        return {
            cell: odds
            for cell in (piece.at, *reach)
            if distance(cell, target.at) <= far and (odds := rules.odds(piece.unit, cell, target))
        }
