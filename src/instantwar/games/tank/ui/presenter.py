"""How Tank Battles looks and speaks."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from instantwar.core.board import Cell, HexBoard
from instantwar.core.hexes import distance
from instantwar.core.presenter import (
    REMINDERS,
    Presenter,
    Rank,
    Script,
    Verb,
    Verdict,
    Viewer,
    per_view,
    piece_json,
)
from instantwar.core.rules import Action, Outcome
from instantwar.core.scene import Choice, Counter, Scene
from instantwar.core.text import Block, Line
from instantwar.core.tones import Tone
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui import pages, panel
from instantwar.games.tank.ui.orders import VERBS, Orders
from instantwar.games.tank.ui.parse import spell
from instantwar.games.tank.ui.preview import Preview, preview
from instantwar.games.tank.ui.queries import Queries, side_of
from instantwar.games.tank.ui.standing import HALTED, HOLD, StandingOrders
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.volley import worth
from instantwar.games.tank.ui.wording import names
from instantwar.games.tank.units import COMMONS, LIBERATION

# Ready, finished for the turn, and dispersed.
_TONES = {
    COMMONS: (Tone.TAN, Tone.TAN_DONE, Tone.TAN_GHOST),
    LIBERATION: (Tone.BLUE, Tone.BLUE_DONE, Tone.BLUE_GHOST),
}


class _BattleCache:
    """What is drawn the same wherever the cursor is, worked out once for a state."""

    def __init__(self, survey: Survey, notes: Mapping[str, str]) -> None:
        self.survey, self.notes = survey, notes
        self.rules, self.state, self.pieces = survey.rules, survey.view, survey.pieces
        self.standing = StandingOrders(survey, notes)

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
        return sum(self.can_act(p) for p in self.state.pieces if p.at not in self.resting)

    @cached_property
    def resting(self) -> set[str]:
        return {piece.at for piece in self.state.pieces if self.standing.is_resting(piece)}

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        return tuple(map(self._counter, self.state.pieces))

    @cached_property
    def rosters(self) -> list[Line]:
        return panel.roster_lines(self.rules, {c.cell: c.mark for c in self.counters}, self.pieces)

    def _counter(self, piece: Piece) -> Counter:
        unit = self.rules.units[piece.unit]
        ready, done, ghost = _TONES[unit.side]
        order = "h" if self.standing.of(piece) == HOLD else "g" if self.standing.goal(piece) else ""
        if piece.dispersed:
            tone, mark = ghost, "D"
        elif piece.fired or (piece.moved and not self.can_act(piece)):
            tone, mark = done, order or "x"
        else:
            tone, mark = ready, order or ("f" if piece.moved else "")
        return Counter(piece.at, unit.label, tone, mark, unit.kind.symbol, panel.factors(unit.kind))


class TankPresenter(Presenter[State]):
    primer = (
        "Kill more units than you lose before the last turn ends. Commons counters have capitals "
        "(T1) and Liberation ones do not (t1): T tank, A truck, M amphibian, I infantry. A hex is "
        "named by column, then row: 0305.",
        "Each unit may move, then attack, once a turn. Choose it with a click, or Tab and Enter; "
        "then a red !t1! to strike it, a blue + hex to move, or a farther one to march. Or type "
        '"strike t1 i2", "move t1 0406", "goto all 1405". "next" ends your turn.',
        'Attack over defence gives the odds, and a low die is good: see "odds t1 i2". Fire '
        "from higher ground (n, ^) halves the die. Towns (##) shield from all but infantry. A "
        "dispersed unit (D) misses a turn and is easy to kill, so hit it again at once. "
        "F3 shows the danger.",
    )
    preferences = (REMINDERS,)

    def __init__(self, rules: TankRules) -> None:
        self._rules = rules
        self._latest: _BattleCache | None = None
        self._survey = per_view(partial(Survey, rules))
        self._orders = Orders(rules, self._survey)
        self.verbs = {
            "move": Verb("move FROM TO", "Move a unit: move t1 0406, or move 0305 0406"),
            "attack": Verb("attack FROM TO", "Fire on an enemy: attack t1 i2", Tone.TARGET),
            **VERBS,
            "withdraw": Verb(
                "withdraw UNIT", "Leave the map by an exit: withdraw t1", rank=Rank.ADDED
            ),
            "next": Verb("next", "End your turn", from_cell=False),
        }
        self.queries = Queries(rules, self._survey).by_name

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
        rules, position = self._rules, self._position(view, viewer)
        chosen = position.pieces.get(viewer.picks[0]) if viewer.picks else None
        shown, strikes = Preview(self._prompt(position, viewer)), {}
        if chosen and viewer.active:
            aim, picked = (*viewer.picks[1:], viewer.cursor)[0], len(viewer.picks) > 1
            shown = preview(position.survey, self._orders, chosen, aim, picked)
            strikes = {
                cell: stands.get(chosen.at) or max(stands.values(), key=worth)
                for cell, stands in position.survey.strikes(chosen).items()
            }
        return Scene(
            headline=(
                f"Turn {view.turn}/{rules.scenario.turns}",
                f"{view.to_act.title()} to move" if view.to_act else "Battle over",
                f"Score {signed(rules.score(view))}",
            ),
            prompt=shown.prompt,
            corner=f"{position.able} can act" if view.to_act else "",
            counters=position.counters,
            lights=dict.fromkeys(shown.path, Tone.TRAIL) | dict.fromkeys(strikes, Tone.TARGET),
            signs=shown.path,
            badges={cell: odds.column for cell, odds in strikes.items()},
            panel=self._panel(position, chosen, viewer.cursor, shown),
            menu=shown.menu,
        )

    def _position(self, view: State, viewer: Viewer) -> _BattleCache:
        notes, latest = viewer.notes if viewer.active else {}, self._latest
        if latest is None or latest.state is not view or latest.notes != notes:
            latest = self._latest = _BattleCache(self._survey(view), notes)
        return latest

    def _prompt(self, position: _BattleCache, viewer: Viewer) -> str:
        rules, view = self._rules, position.state
        if view.to_act is None:
            side = side_of(view, viewer)
            verdict = pages.grade(rules.scenario, rules.score(view), side).text
            return f"{side.title()}: {verdict}. Type score, new or scenario."
        if not viewer.active:
            return f"The {view.to_act.title()} are moving."
        if not position.able:
            what = "Every unit has its orders" if position.resting else "No unit can do more"
            return f"{what}. Type next to end the turn."
        army = position.survey.army(view.to_act)
        halted = [p.unit for p in army if p.may_move and position.standing.of(p) == HALTED]
        last = "Last turn. " if view.turn == rules.scenario.turns else ""
        if halted:
            who = names(rules, halted, 3)
            return f"{last}{who} halted short of enemy fire. Choose a unit, or type next."
        return f"{last}Choose a unit to move or attack with, or type next to end the turn."

    def _panel(
        self, position: _BattleCache, chosen: Piece | None, cursor: str | None, shown: Preview
    ) -> tuple[Line, ...]:
        rules, lines = self._rules, list[Line]()
        if chosen:
            lines = [*panel.unit_lines(rules, chosen, in_full=True), *shown.lines]
        elif cursor:
            under = position.pieces.get(cursor)
            lines = (
                panel.unit_lines(rules, under, True) if under else panel.hex_lines(rules, cursor)
            )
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
        return (*verb, *spell(self._rules, view, "".join(verb), words[len(verb) :]))

    def script(self, view: State, order: Action, viewer: Viewer) -> Script[State] | None:
        return self._orders.script(view, order, viewer)

    def offers(self, view: State, picks: Sequence[str]) -> Sequence[Action]:
        return self._orders.offers(view, picks)

    def choices(self, view: State, viewer: Viewer) -> Sequence[Choice]:
        return self._orders.choices(view, viewer)

    def rank_start(self, view: State, viewer: Viewer, cell: str) -> int | None:
        """First those that can strike the enemy under the cursor, then any other enemy."""
        position = self._position(view, viewer)
        piece = position.pieces.get(cell)
        if piece is None or self._rules.side(piece) != view.to_act or piece.fired:
            return 3
        strikes = position.survey.strikes(piece)
        return None if cell in position.resting else bool(strikes) + (viewer.cursor in strikes)

    def reminder(self, view: State, action: Action, viewer: Viewer) -> str:
        return self._orders.reminder(view, action, viewer)

    def vocabulary(self, view: State) -> Sequence[str]:
        return sorted({self._rules.units[piece.unit].label.lower() for piece in view.pieces})

    def rank_target(self, view: State, action: Action) -> float:
        """An attack ranks by odds; a move by its best shot, safety, and nearing the enemy."""
        rules, pieces = self._rules, view.by_hex()
        verb, origin, cell = action
        piece = pieces[origin]
        if verb != "move":
            stands = self._survey(view).strikes(piece)[cell]
            return worth(stands.get(origin) or max(stands.values(), key=worth))
        enemies = (other.at for other in view.pieces if rules.side(other) != rules.side(piece))
        best = max(map(worth, rules.targets(piece.unit, cell, pieces).values()), default=0.0)
        exposed = not best and bool(self._survey(view).gunners(piece, cell, [piece]))
        return (
            best - 2 - exposed - min((distance(cell, enemy) for enemy in enemies), default=0) / 1000
        )
