"""What each unit can reach and hit in one position, and what it risks. It knows only the view."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from instantwar.core.hexes import distance
from instantwar.games.tank.rules import TankRules
from instantwar.games.tank.rules.combat import Odds
from instantwar.games.tank.rules.danger import in_the_way, threats
from instantwar.games.tank.rules.fog import sees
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
        self._replies: dict[frozenset[Piece], _Reply] = {}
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
        return self.rules.path(piece, cell, self.pieces) if cell != piece.at else []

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
            found = {
                enemy.at: self._keeping_sight(piece, self._stands(piece, reach, enemy), enemy)
                for enemy in near
            }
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
        near = self._reply(piece, movers).threats.get(cell, ())
        there = self._waiting(piece, cell)
        enemies = (enemy for enemy in self.view.pieces if enemy.unit in near)
        return [enemy for enemy in enemies if self.rules.odds(enemy.unit, enemy.at, there)]

    def _reply(self, piece: Piece, movers: Collection[Piece]) -> "_Reply":
        side, gone = self.rules.side(piece), frozenset(movers)
        if gone not in self._replies:
            is_last = side == LIBERATION and self.view.turn == self.rules.scenario.turns
            rest = () if is_last else tuple(p for p in self.view.pieces if p not in gone)
            self._replies[gone] = _Reply(
                self.rules, replace(self.view, pieces=rest), enemy_of(side)
            )
        return self._replies[gone]

    def _answer(self, piece: Piece, cell: str) -> list[Shot]:
        reply, there = self._reply(piece, [piece]), self._waiting(piece, cell)
        stands = {
            enemy: self._stands(enemy, reply.reach(enemy, there), there)
            for enemy in self.gunners(piece, cell, [piece])
        }
        return volley(self.rules, there, stands)

    def _waiting(self, piece: Piece, cell: str) -> Piece:
        """A unit as the enemy will find it."""
        is_to_act = self.rules.side(piece) == self.view.to_act
        return self.rules.rested(piece, cell) if is_to_act else piece

    def _stands(self, piece: Piece, reach: Collection[str], target: Piece) -> Stands:
        far, cells = self.rules.units[piece.unit].kind.range, {piece.at, *reach}
        near = self.rules.ground.within(target.at, far) if far <= 3 else sorted(cells)
        shots = ((cell, self.rules.shot(piece, cell, target)) for cell in near if cell in cells)
        return {cell: odds for cell, odds in shots if odds}

    def _keeping_sight(self, piece: Piece, stands: Stands, target: Piece) -> Stands:
        """In fog a unit must not back away from a target that it alone can see (M14)."""
        scenario = self.rules.scenario
        if not (scenario.fog and stands) or target.exposed:
            return stands
        friends = (other for other in self.army(self.rules.side(piece)) if other != piece)
        if any(sees(scenario, other.unit, other.at, target.at) for other in friends):
            return stands
        return {c: odds for c, odds in stands.items() if sees(scenario, piece.unit, c, target.at)}


class _Reply:
    """What a side could do in its next half."""

    def __init__(self, rules: TankRules, state: State, side: str) -> None:
        self.threats = threats(rules, state, side)
        self._rules = rules
        self._blocked = in_the_way(rules, state, side)
        self._reach: dict[Piece, Collection[str]] = {}

    def reach(self, piece: Piece, newcomer: Piece) -> Collection[str]:
        """Where one of its units can go, once another has come and may be in its way."""
        rules = self._rules
        if not piece.may_move:
            return ()
        if piece not in self._reach:
            self._reach[piece] = rules.reach(piece.unit, piece.at, self._blocked)
        hindered = newcomer.at, *rules.ground.neighbours(newcomer.at) * rules.scenario.zones
        if not any(cell in self._reach[piece] for cell in hindered):
            return self._reach[piece]
        return rules.reach(piece.unit, piece.at, self._blocked | {newcomer.at: newcomer})
