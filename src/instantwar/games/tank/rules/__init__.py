"""The rules of Tank Battles: moves, attacks, turns and the score (T8-T20, M1-M15)."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from instantwar.core.dice import Dice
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
from instantwar.core.words import plural
from instantwar.games.tank.board import FOREST, TOWN
from instantwar.games.tank.rules import fog, moving, scoring, turns, validate
from instantwar.games.tank.rules.combat import DISPERSE, KILL, NO_EFFECT, Modifiers, Odds
from instantwar.games.tank.rules.refusals import why_not
from instantwar.games.tank.rules.scoring import signed as signed
from instantwar.games.tank.scenario import Scenario
from instantwar.games.tank.state import Loss, Piece, Posting, State, Withdrawal
from instantwar.games.tank.units import COMMONS, ELITE, GREEN, LIBERATION, MARCH, SIDES

_EFFECTS = {KILL: "killed", DISPERSE: "dispersed", NO_EFFECT: "no effect"}


class TankRules(Rules[State]):
    """Wherever a method takes `pieces`, they are a view's, by hex: so fog needs no more care."""

    state_type = State
    seats = tuple(Seat(side, side.title(), side) for side in SIDES)

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.ground = scenario.ground
        self.units = scenario.units
        self.steps = tuple(self.ground.steps(unit.kind.costs) for unit in self.units)
        alike = {(unit.side, unit.kind.id): unit for unit in self.units}
        exits = {key: scenario.exits_of(unit) for key, unit in alike.items()}
        self.exits = tuple(exits[unit.side, unit.kind.id] for unit in self.units)
        self._has_modifiers = scenario.cover or any(unit.rank != GREEN for unit in self.units)

    def reach(self, unit: int, start: str, pieces: Mapping[str, Piece]) -> dict[str, int]:
        """Where a unit could move from `start`, with each hex's cost in tenths."""
        stops = moving.zone(self.scenario, self.units[unit].side, pieces.values())
        return self.steps[unit].reach(start, self.units[unit].kind.move, pieces, stops)

    def path(self, piece: Piece, cell: str, pieces: Mapping[str, Piece]) -> list[str]:
        """The hexes that a unit enters on its way to one in its reach."""
        return moving.path(self.scenario, piece, cell, pieces)

    def modifiers(self, unit: int, target: Piece) -> Modifiers:
        """What cover and rank add to the die (M12, M17)."""
        found = []
        if self.scenario.cover and self.ground.terrain[target.at] == FOREST:
            found.append(("forest", 1))
        if target.dug_in:
            found.append(("dug in", 1))
        if self.units[target.unit].rank == ELITE:
            found.append(("elite foe", 1))
        if (rank := self.units[unit].rank) != GREEN:
            found.append((rank, -1))
        return tuple(found)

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
            self.modifiers(unit, target) if self._has_modifiers else (),
        )

    def shot(self, piece: Piece, origin: str, target: Piece) -> Odds | None:
        """The odds once a unit has gone to `origin`, or None if it could not then attack."""
        kind = self.units[piece.unit].kind
        if kind.move_or_fire and origin != piece.at:
            return None
        in_range = kind.min_range <= distance(origin, target.at) <= kind.range
        return self.odds(piece.unit, origin, target) if in_range else None

    def targets(self, unit: int, origin: str, pieces: Mapping[str, Piece]) -> dict[str, Odds]:
        """The enemies that a unit could attack once it has gone to `origin`, by hex (T12, M9)."""
        side, kind = self.units[unit].side, self.units[unit].kind
        if kind.move_or_fire and not (origin in pieces and pieces[origin].unit == unit):
            return {}
        if kind.range <= 3:
            near = [cell for cell in self.ground.within(origin, kind.range) if cell in pieces]
        else:
            near = sorted(cell for cell in pieces if distance(origin, cell) <= kind.range)
        if kind.min_range > 1:
            near = [cell for cell in near if distance(origin, cell) >= kind.min_range]
        return {
            cell: odds
            for cell in near
            if self.side(pieces[cell]) != side and (odds := self.odds(unit, origin, pieces[cell]))
        }

    def rested(self, piece: Piece, cell: str) -> Piece:
        """A unit as the enemy will find it, if it ends its own half on `cell`."""
        there = piece if cell == piece.at else moving.moved(self.scenario, piece, cell)
        return turns.rested(self.scenario, there)

    def may_withdraw(self, piece: Piece) -> bool:
        return piece.at in self.exits[piece.unit] and not piece.dispersed  # M4

    def posting(self, view: State, unit: int) -> Posting:
        """The start and the standing order of one of the viewer's units."""
        return (view.postings and view.postings[unit]) or self.units[unit].posting

    def viewer(self, view: State) -> str | None:
        """The side whose view in fog this is. None for an onlooker's, or where all is shown."""
        return next(
            (u.side for u, known in zip(self.units, view.postings, strict=False) if known), None
        )

    def unseen(self, view: State) -> list[int]:
        """The units that are on the map, but not in this view."""
        known = {*view.off_the_map(), *(piece.unit for piece in view.pieces)}
        return [number for number in range(len(self.units)) if number not in known]

    def side(self, piece: Piece) -> str:
        return self.units[piece.unit].side

    def score(self, state: State) -> int:
        """For the Commons."""
        return scoring.score(self.scenario, state)

    def projected(self, state: State) -> int:
        return scoring.projected(self.scenario, state)

    def observe(self, state: State, seat: str | None) -> State:
        if not self.has_secrets(state):
            return state
        if seat is None:
            return fog.onlookers_view(self.scenario, state)
        return fog.view_of(self.scenario, state, seat)

    def has_secrets(self, state: State) -> bool:
        return self.scenario.fog and state.to_act is not None

    def public(self) -> Self:
        """In fog both sides know the forces and when they come, but not where, or their orders."""
        if not self.scenario.fog:
            return self
        units = tuple(
            replace(unit, start="", dispersed=False, order=MARCH, radius=0, target="")
            for unit in self.units
        )
        return type(self)(replace(self.scenario, units=units, stories=()))

    def start(self, dice: Dice) -> Step[State]:
        return turns.start(self.scenario)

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
            if verb in (None, "withdraw") and self.may_withdraw(piece):
                yield "withdraw", piece.at
        if verb in (None, "next"):
            yield NEXT

    def default(self, view: State) -> Action:
        return NEXT

    def why_not(self, view: State, action: Action) -> str:
        return why_not(self.scenario, view, action)

    def check(self, state: State) -> None:
        validate.check(self.scenario, state)

    def apply(self, state: State, action: Action, dice: Dice) -> Step[State]:
        if action == NEXT:
            return turns.end_half(self.scenario, state)
        pieces = state.by_hex()
        piece = pieces[action[1]]
        if action[0] == "attack":
            return self._attack(state, pieces, piece, pieces[action[2]], dice)
        if action[0] == "withdraw":
            return self._withdraw(state, piece)
        return moving.move(self.scenario, state, piece, action[2])

    def _withdraw(self, state: State, piece: Piece) -> Step[State]:
        unit = self.units[piece.unit]
        points = self.exits[piece.unit][piece.at]
        after = replace(
            state,
            pieces=tuple(other for other in state.pieces if other != piece),
            withdrawn=(*state.withdrawn, Withdrawal(piece.unit, state.turn, points)),
        )
        # The score tells of it even in fog, but not of the hex.
        cells = () if self.scenario.fog else (piece.at,)
        text = f"{unit.label} withdraws from the map, for {plural(points, 'point')}."
        event = Event(text, cells, f"{unit.label} withdraws", kind=EventKind.MOVE, seat=unit.side)
        return turns.settled(self.scenario, after, (event,))

    def _attack(
        self, state: State, pieces: dict[str, Piece], piece: Piece, target: Piece, dice: Dice
    ) -> Step[State]:
        attacker, defender = self.units[piece.unit], self.units[target.unit]
        odds = self.odds(piece.unit, piece.at, target)
        assert odds is not None
        (face,) = dice.roll(attacker.side, f"{attacker.label}/attack")
        effect = odds.effects[face - 1]
        pieces[piece.at] = replace(piece, fired=True, exposed=self.scenario.fog)
        losses = state.losses
        if effect == KILL:
            del pieces[target.at]
            by = piece.unit if attacker.name or defender.name else None
            losses = (*losses, Loss(target.unit, state.turn, by))
        elif effect == DISPERSE:
            pieces[target.at] = replace(target, dispersed=True)
        after = replace(state, pieces=tuple(pieces.values()), losses=losses)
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
        if effect == KILL or self.scenario.fog:
            return turns.settled(self.scenario, after, (event,))
        return Step(after, (event,))

    def _outcome(self, state: State) -> Outcome:
        score = self.score(state)
        winner = COMMONS if score > 0 else LIBERATION if score < 0 else DRAW
        gone = [side for side in SIDES if not turns.fights_on(self.scenario, state, side)]
        cause = f"The {gone[0].title()} have no units left." if gone else "The last turn is over."
        result = "It is a draw" if winner == DRAW else f"The {winner.title()} win"
        return Outcome(winner, f"{cause} {result}, with a final score of {signed(score)}.")


def _working(odds: Odds, face: int) -> str:
    """A roll with each step of T14: "die 5, halved, town +2 = 4"."""
    steps = ["halved"] if odds.halved else []
    steps += [f"{cause} {amount:+}" for cause, amount in odds.modifiers]
    return f"die {face}, {', '.join(steps)} = {odds.rolls[face - 1]}" if steps else f"die {face}"
