"""The rules of Tank Battles: moves, attacks, turns and the score (T8-T20)."""

from collections.abc import Container, Iterator, Mapping

from msgspec.structs import replace

from instantwar.core.dice import Dice
from instantwar.core.errors import Refusal
from instantwar.core.hexes import distance
from instantwar.core.rules import (
    DRAW,
    NEXT,
    Action,
    Event,
    EventKind,
    Luck,
    Outcome,
    Rules,
    Seat,
    Status,
    Step,
    Units,
)
from instantwar.core.words import quoted
from instantwar.games.tank.board import TOWN
from instantwar.games.tank.rules.combat import DISPERSE, KILL, NO_EFFECT, Odds
from instantwar.games.tank.rules.refusals import why_not
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Loss, Piece, State
from instantwar.games.tank.units import COMMONS, LIBERATION, SIDES, enemy_of

_EFFECTS = {KILL: "killed", DISPERSE: "dispersed", NO_EFFECT: "no effect"}


def signed(score: int) -> str:
    return f"{score:+}" if score else "0"


class TankRules(Rules[State]):
    state_type = State
    seats = tuple(Seat(side, side.title(), side) for side in SIDES)

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.ground = scenario.ground
        self.units = scenario.units
        self.steps = tuple(self.ground.steps(unit.kind.costs) for unit in self.units)

    def reach(self, unit: int, start: str, occupied: Container[str]) -> dict[str, int]:
        """Where a unit could move from `start`, with each hex's cost in tenths."""
        return self.steps[unit].reach(start, self.units[unit].kind.move, occupied)

    def odds(self, unit: int, origin: str, target: Piece) -> Odds | None:
        """A unit's attack from `origin`, whatever the range. None if the odds are too low."""
        kind, ground = self.units[unit].kind, self.ground
        return self.scenario.table.odds(
            kind.attack,
            self.units[target.unit].kind.defence,
            ground.altitude[origin] > ground.altitude[target.at],
            target.dispersed,
            ground.terrain[target.at] == TOWN,
            kind.infantry,
        )

    def targets(self, unit: int, origin: str, pieces: Mapping[str, Piece]) -> dict[str, Odds]:
        """The enemies that a unit could attack from `origin`, by hex (T12, T13)."""
        side, reach = self.units[unit].side, self.units[unit].kind.range
        if reach <= 3:
            near = [cell for cell in self.ground.within(origin, reach) if cell in pieces]
        else:
            near = sorted(cell for cell in pieces if distance(origin, cell) <= reach)
        return {
            cell: odds
            for cell in near
            if self.side(pieces[cell]) != side and (odds := self.odds(unit, origin, pieces[cell]))
        }

    def side(self, piece: Piece) -> str:
        return self.units[piece.unit].side

    def score(self, state: State) -> int:
        """T19, for the Commons."""
        return sum(1 if self.units[loss.unit].side == LIBERATION else -1 for loss in state.losses)

    def start(self, dice: Dice) -> Step[State]:
        pieces = tuple(
            Piece(number, unit.start, dispersed=unit.dispersed)
            for number, unit in enumerate(self.units)
        )
        return Step(State(1, self.scenario.first, pieces))

    def status(self, view: State) -> Status:
        outcome = None if view.to_act else self._outcome(view)
        owner = view.to_act or LIBERATION
        return Status(view.to_act, view.turn, owner, "orders", outcome, self.score(view))

    def actions(self, view: State, prefix: Action = ()) -> Iterator[Action]:
        if view.to_act is None:
            return
        verb = prefix[0] if prefix else None
        pieces = view.by_hex()
        for piece in view.pieces:
            if (len(prefix) > 1 and piece.at != prefix[1]) or self.side(piece) != view.to_act:
                continue
            if piece.may_move and verb in (None, "move"):
                for cell in sorted(self.reach(piece.unit, piece.at, pieces)):
                    yield "move", piece.at, cell
            if piece.may_fire and verb in (None, "attack"):
                for cell in self.targets(piece.unit, piece.at, pieces):
                    yield "attack", piece.at, cell
        if verb in (None, "next"):
            yield NEXT

    def default(self, view: State) -> Action:
        return NEXT

    def why_not(self, view: State, action: Action) -> str:
        return why_not(self.scenario, view, action)

    def apply(self, state: State, action: Action, dice: Dice) -> Step[State]:
        if action == NEXT:
            return self._end_half(state)
        verb, origin, cell = action
        pieces = state.by_hex()
        piece = pieces[origin]
        if verb == "attack":
            return self._attack(state, pieces, piece, pieces[cell], dice)
        pieces[origin] = replace(piece, at=cell, moved=True)
        text = f"{self.units[piece.unit].label} moves {origin} to {cell}."
        event = Event(text, (origin, cell), kind=EventKind.MOVE, seat=self.side(piece))
        return Step(replace(state, pieces=tuple(pieces.values())), (event,))

    def _attack(
        self, state: State, pieces: dict[str, Piece], piece: Piece, target: Piece, dice: Dice
    ) -> Step[State]:
        attacker, defender = self.units[piece.unit], self.units[target.unit]
        odds = self.odds(piece.unit, piece.at, target)
        assert odds is not None
        (face,) = dice.roll(attacker.side, f"{attacker.label}/attack")
        effect = odds.effects[face - 1]
        pieces[piece.at] = replace(piece, fired=True)
        losses = state.losses
        if effect == KILL:
            del pieces[target.at]
            losses = (*losses, Loss(target.unit, state.turn))
        elif effect == DISPERSE:
            pieces[target.at] = replace(target, dispersed=True)
        fights_on = any(self.side(other) == defender.side for other in pieces.values())  # T20
        after = State(state.turn, state.to_act if fights_on else None, (*pieces.values(),), losses)
        event = Event(
            f"{attacker.label} fires on {defender.label}, {odds.attack} v {odds.defence} = "
            f"{odds.column}, {_working(odds, face)}: {_EFFECTS[effect]}.",
            (piece.at, target.at),
            brief=f"{attacker.label}>{defender.label} {_EFFECTS[effect]}",
            luck=Luck(attacker.side, odds.kill, int(effect == KILL)),
            kind=EventKind.FIGHT,
            seat=attacker.side,
            lost=(Units(defender.side, defender.label, 1, target.at),) if effect == KILL else (),
        )
        return Step(after, (event,))

    def _end_half(self, state: State) -> Step[State]:
        side = state.to_act
        assert side is not None
        # A unit is only ever dispersed in the enemy's half, so its own next half is this (T17).
        pieces = tuple(
            Piece(piece.unit, piece.at) if self.side(piece) == side else piece
            for piece in state.pieces
        )
        if side == LIBERATION and state.turn == self.scenario.turns:
            return Step(replace(state, to_act=None, pieces=pieces))
        turn = state.turn + (side == LIBERATION)
        return Step(replace(state, turn=turn, to_act=enemy_of(side), pieces=pieces))

    def _outcome(self, state: State) -> Outcome:
        score = self.score(state)
        winner = COMMONS if score > 0 else LIBERATION if score < 0 else DRAW
        left = {self.side(piece) for piece in state.pieces}
        gone = [side for side in SIDES if side not in left]
        cause = f"The {gone[0].title()} have no units left." if gone else "The last turn is over."
        result = "It is a draw" if winner == DRAW else f"The {winner.title()} win"
        return Outcome(winner, f"{cause} {result}, with a final score of {signed(score)}.")

    def check(self, state: State) -> None:
        if not 1 <= state.turn <= self.scenario.turns:
            raise Refusal(f"It is turn {state.turn} of a battle of {self.scenario.turns}.")
        if state.to_act not in (*SIDES, None):
            raise Refusal(f"There is no side {quoted(state.to_act)}.")
        living, dead = [p.unit for p in state.pieces], [loss.unit for loss in state.losses]
        if sorted(living + dead) != list(range(len(self.units))) or living != sorted(living):
            raise Refusal("Its units are not those of the scenario, each once and in order.")
        turns = [1, *(loss.turn for loss in state.losses), state.turn]
        if turns != sorted(turns):
            raise Refusal("A unit is lost in a turn that has not been played.")
        for piece in state.pieces:
            self._check_piece(state, piece)
        if len(state.by_hex()) < len(living):
            raise Refusal("Two units stand on one hex.")
        sides = len({self.side(piece) for piece in state.pieces})
        if sides == 0 or (state.to_act and sides == 1):
            raise Refusal("The battle has gone on after a side lost its last unit.")
        if state.to_act is None and sides == 2 and state.turn < self.scenario.turns:
            raise Refusal("The battle is over, though both sides have units and turns left.")

    def _check_piece(self, state: State, piece: Piece) -> None:
        label = self.units[piece.unit].label
        if piece.at not in self.ground.terrain:
            raise Refusal(f"{label} is on {quoted(piece.at)}, which is not a hex of the map.")
        if not self.steps[piece.unit].is_open(piece.at):
            raise Refusal(f"{label} is on {piece.at}, which is closed to it.")
        waiting = state.to_act == enemy_of(self.side(piece))
        if (piece.moved or piece.fired) and (piece.dispersed or waiting):
            raise Refusal(f"{label} has acted while dispersed, or out of its turn.")


def _working(odds: Odds, face: int) -> str:
    """A roll with each step of T14: "die 5, halved, town +2 = 4"."""
    steps = ["halved"] if odds.halved else []
    steps += [f"{cause} {amount:+}" for cause, amount in odds.modifiers]
    return f"die {face}, {', '.join(steps)} = {odds.rolls[face - 1]}" if steps else f"die {face}"
