"""How Tank Battles looks and speaks."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from instantwar.core.board import Cell, HexBoard
from instantwar.core.hexes import distance
from instantwar.core.presenter import Presenter, Verb, Verdict, Viewer, per_view, piece_json
from instantwar.core.rules import Action, Outcome
from instantwar.core.scene import Counter, Scene
from instantwar.core.text import Block, Line
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.rules.combat import Odds
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui import pages, panel
from instantwar.games.tank.ui.parse import locate, places
from instantwar.games.tank.ui.queries import Queries, side_of
from instantwar.games.tank.units import COMMONS, LIBERATION, enemy_of

# Ready, finished for the turn, and dispersed.
_TONES = {
    COMMONS: (Tone.TAN, Tone.TAN_DONE, Tone.TAN_GHOST),
    LIBERATION: (Tone.BLUE, Tone.BLUE_DONE, Tone.BLUE_GHOST),
}


class _BattleCache:
    """What is drawn the same wherever the cursor is, worked out once for a state."""

    def __init__(self, rules: TankRules, state: State) -> None:
        self.rules = rules
        self.state = state
        self.pieces = state.by_hex()
        self._reach: dict[int, Mapping[str, int]] = {}

    def reach(self, piece: Piece) -> Mapping[str, int]:
        if piece.unit not in self._reach:
            found = self.rules.reach(piece.unit, piece.at, self.pieces) if piece.may_move else {}
            self._reach[piece.unit] = found
        return self._reach[piece.unit]

    def can_act(self, piece: Piece) -> bool:
        rules = self.rules
        if rules.side(piece) != self.state.to_act or not piece.may_fire:
            return False
        around = rules.steps[piece.unit][piece.at] if piece.may_move else ()
        return any(cell not in self.pieces for cell, _ in around) or bool(  # T9
            rules.targets(piece.unit, piece.at, self.pieces)
        )

    @cached_property
    def able(self) -> int:
        return sum(map(self.can_act, self.state.pieces))

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        return tuple(map(self._counter, self.state.pieces))

    @cached_property
    def rosters(self) -> list[Line]:
        return panel.roster_lines(self.rules, {c.cell: c.mark for c in self.counters}, self.pieces)

    def _counter(self, piece: Piece) -> Counter:
        unit = self.rules.units[piece.unit]
        ready, done, ghost = _TONES[unit.side]
        if piece.dispersed:
            tone, mark = ghost, "D"
        elif piece.fired or (piece.moved and not self.can_act(piece)):
            tone, mark = done, "x"
        else:
            tone, mark = ready, "f" if piece.moved else ""
        return Counter(piece.at, unit.label, tone, mark, unit.kind.symbol, panel.factors(unit.kind))


class TankPresenter(Presenter[State]):
    primer = (
        "Kill more units than you lose before the last turn ends. Commons counters have capitals "
        "(T1) and Liberation ones do not (t1): T tank, A truck, M amphibian, I infantry. A hex is "
        "named by column, then row: 0305.",
        "Each unit may move, then attack, once a turn. Choose it with a click, or Tab and Enter; "
        "then a blue + hex to move, or a red !t1! to attack. Or type "
        '"move t1 0406", "attack t1 i2". Tanks fire 2 hexes, the rest 1. "next" ends your turn.',
        'Attack over defence gives the odds, and a low die is good: see "odds t1 i2". Fire '
        "from higher ground (n, ^) halves the die. Towns (##) shield from all but infantry. A "
        "dispersed unit (D) misses a turn and is easy to kill, so hit it again at once.",
    )

    def __init__(self, rules: TankRules) -> None:
        self._rules = rules
        self._position = per_view(partial(_BattleCache, rules))
        self.verbs = {
            "move": Verb("move FROM TO", "Move a unit: move t1 0406, or move 0305 0406"),
            "attack": Verb("attack FROM TO", "Fire on an enemy: attack t1 i2", Tone.TARGET),
            "next": Verb("next", "End your turn", from_cell=False),
        }
        self.queries = Queries(rules).by_name

    def board(self, seat: str | None) -> HexBoard:
        return self._board

    @cached_property
    def _board(self) -> HexBoard:
        ground = self._rules.ground
        cells = {
            cell: Cell(
                cell,
                terrain,
                ground.altitude[cell],
                ground.neighbours(cell),
                ground.names.get(cell, ""),
            )
            for cell, terrain in ground.terrain.items()
        }
        return HexBoard(ground.columns, ground.rows, cells)

    def scene(self, view: State, viewer: Viewer) -> Scene:
        rules, position = self._rules, self._position(view)
        chosen = position.pieces.get(viewer.picks[0]) if viewer.picks else None
        targets = {}
        if chosen and chosen.may_fire:
            targets = rules.targets(chosen.unit, chosen.at, position.pieces)
        return Scene(
            headline=(
                f"Turn {view.turn}/{rules.scenario.turns}",
                f"{view.to_act.title()} to move" if view.to_act else "Battle over",
                f"Score {signed(rules.score(view))}",
            ),
            prompt=self._prompt(position, viewer, chosen, len(targets)),
            corner=f"{position.able} can act" if view.to_act else "",
            counters=position.counters,
            badges={cell: odds.column for cell, odds in targets.items()},
            panel=self._panel(position, chosen, viewer.cursor),
        )

    def _prompt(
        self, position: _BattleCache, viewer: Viewer, chosen: Piece | None, targets: int
    ) -> str:
        rules, view = self._rules, position.state
        if view.to_act is None:
            side = side_of(view, viewer)
            verdict = pages.grade(rules.scenario, rules.score(view), side).text
            return f"{side.title()}: {verdict}. Type score, new or scenario."
        if not viewer.active:
            return f"The {view.to_act.title()} are moving."
        if chosen is None:
            if not position.able:
                return "No unit can do more. Type next to end the turn."
            last = "Last turn. " if view.turn == rules.scenario.turns else ""
            return f"{last}Choose a unit to move or attack with, or type next to end the turn."
        label = rules.units[chosen.unit].label
        aims = plural(targets, "target") if targets else "no target"
        if not chosen.may_move:
            return f"{label} has moved, and has {aims}."
        text = f"{label}: {plural(len(position.reach(chosen)), 'hex', 'hexes')} in reach, {aims}."
        return text + (
            " If it fires now it cannot move." if targets else " It may fire after moving."
        )

    def _panel(
        self, position: _BattleCache, chosen: Piece | None, cursor: str | None
    ) -> tuple[Line, ...]:
        rules = self._rules
        lines = panel.unit_lines(rules, chosen, in_full=True) if chosen else []
        if cursor and not (chosen and chosen.at == cursor):
            lines += [()] if chosen else []
            if under := position.pieces.get(cursor):
                lines += panel.unit_lines(rules, under, in_full=not chosen)
            else:
                lines += panel.hex_lines(rules, cursor)
            if chosen and under and rules.side(under) != rules.side(chosen):
                lines += [(), *panel.aim_lines(rules, chosen, under)]
            elif chosen and not under and chosen.may_move:
                cost = position.reach(chosen).get(cursor)
                lines += panel.move_lines(rules, chosen, cursor, cost, position.pieces)
        if not (cursor or chosen):
            return tuple(position.rosters[1:])
        # The rosters keep their place, so that a step of the cursor repaints little.
        depth = panel.DEPTH_WITH_CHOICE if chosen else panel.DEPTH
        if len(lines) > depth:
            lines = [each for each in lines if each]
        return (*lines, *[()] * (depth - len(lines)), *position.rosters)

    def card(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return pages.card(self._rules, side_of(view, viewer))

    def score(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return pages.score(self._rules, view, side_of(view, viewer))

    def verdict(self, view: State, outcome: Outcome, team: str) -> Verdict:
        return pages.grade(self._rules.scenario, self._rules.score(view), team)

    def report(self, view: State, viewer: Viewer) -> dict[str, object]:
        return {"score": self._rules.score(view), "pieces": [*map(self._entry, view.pieces)]}

    def _entry(self, piece: Piece) -> dict[str, object]:
        unit = self._rules.units[piece.unit]
        kind = unit.kind
        move = kind.move / 10 if kind.move % 10 else kind.move // 10
        more = {"move": move, "range": kind.range, "dispersed": piece.dispersed}
        return piece_json(
            unit.side, kind.id, piece.at, 1, attack=kind.attack, defence=kind.defence, **more
        )

    def spell(self, view: State, words: Sequence[str]) -> Action:
        verb = tuple(word for word in words[:1] if word in self.verbs)
        if verb == ("next",):
            return tuple(words)
        side = view.to_act or COMMONS
        cells = (
            locate(self._rules, view, word, enemy_of(side) if number else side)
            for number, word in enumerate(places(words[len(verb) :]))
        )
        return (*verb, *cells)

    def vocabulary(self, view: State) -> Sequence[str]:
        return sorted({self._rules.units[piece.unit].label.lower() for piece in view.pieces})

    def rank_target(self, view: State, action: Action) -> float:
        """An attack ranks by its odds; a move by its best shot, and then by nearing the enemy."""
        rules, pieces = self._rules, view.by_hex()
        verb, origin, cell = action
        piece = pieces[origin]
        if verb == "attack":
            return _worth(rules.targets(piece.unit, origin, pieces)[cell])
        enemies = (other.at for other in view.pieces if rules.side(other) != rules.side(piece))
        best = max(map(_worth, rules.targets(piece.unit, cell, pieces).values()), default=0.0)
        return best - 2 - min(distance(cell, enemy) for enemy in enemies) / 1000


def _worth(odds: Odds) -> float:
    return odds.kill + odds.disperse / 10
