"""How Tank Battles looks and speaks."""

from collections.abc import Sequence
from functools import cached_property, partial

from msgspec.structs import asdict

from instantwar.core.board import HexBoard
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
from instantwar.core.scene import Choice, Scene
from instantwar.core.text import Block, Line
from instantwar.core.tones import Tone
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui import pages, panel
from instantwar.games.tank.ui.drawing import BattlePicture, hex_board, unit_json
from instantwar.games.tank.ui.look import Lookout
from instantwar.games.tank.ui.orders import VERBS, Orders
from instantwar.games.tank.ui.parse import spell
from instantwar.games.tank.ui.preview import Preview, preview
from instantwar.games.tank.ui.queries import Queries, side_of
from instantwar.games.tank.ui.standing import HALTED
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.volley import worth
from instantwar.games.tank.ui.wording import names

_GOAL = "Kill more units than you lose before the last turn ends."
_MISSION_GOAL = 'Win on points: "look" at an objective {##} or an exit (E), or see the "card".'


class TankPresenter(Presenter[State]):
    primer: tuple[str, ...] = (
        f"{_GOAL} Commons counters have capitals "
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
        self._depth = panel.depth(rules.scenario)
        self._latest: BattlePicture | None = None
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
        lookout, forecasts = Lookout(rules), Queries(rules, self._survey).by_name
        self.queries = {"look": lookout.look, **forecasts, "units": lookout.units}
        if rules.scenario.is_mission:
            self.primer = tuple(text.replace(_GOAL, _MISSION_GOAL) for text in self.primer)

    def board(self, seat: str | None) -> HexBoard:
        return self._board

    @cached_property
    def _board(self) -> HexBoard:
        return hex_board(self._rules.ground)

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
                self._score(view),
            ),
            prompt=shown.prompt,
            corner=f"{position.able} can act" if view.to_act else "",
            counters=position.counters,
            flags=position.flags,
            in_sight=position.in_sight,
            lights=dict.fromkeys(shown.path, Tone.TRAIL) | dict.fromkeys(strikes, Tone.TARGET),
            signs=shown.path,
            badges={cell: odds.column for cell, odds in strikes.items()},
            panel=self._panel(position, chosen, viewer.cursor, shown),
            menu=shown.menu,
        )

    def _score(self, view: State) -> str:
        now, final = self._rules.score(view), self._rules.projected(view)
        return f"Score {signed(now)}" + (f", ends {signed(final)}" if final != now else "")

    def _position(self, view: State, viewer: Viewer) -> BattlePicture:
        notes, latest = viewer.notes if viewer.active else {}, self._latest
        if latest is None or latest.state is not view or latest.notes != notes:
            latest = self._latest = BattlePicture(self._survey(view), notes)
        return latest

    def _prompt(self, position: BattlePicture, viewer: Viewer) -> str:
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
        if leaving := [piece.unit for piece in army if rules.may_withdraw(piece)]:
            who, first = names(rules, leaving, 2), rules.units[leaving[0]].label
            return f"{last}{who} may leave: withdraw {first}. Choose a unit, or type next."
        return f"{last}Choose a unit to move or attack with, or type next to end the turn."

    def _panel(
        self, position: BattlePicture, chosen: Piece | None, cursor: str | None, shown: Preview
    ) -> tuple[Line, ...]:
        rules, lines = self._rules, list[Line]()
        if chosen:
            lines = [*panel.unit_lines(rules, chosen, in_full=True), *shown.lines]
        elif cursor:
            lines = panel.cursor_lines(rules, position.state, cursor, position.pieces.get(cursor))
        if not (cursor or chosen):
            return tuple(position.summary[1:])
        # The rosters keep their place, so that a step of the cursor repaints little.
        depth = panel.DEPTH_WITH_CHOICE if chosen else self._depth
        if len(lines) > depth:
            lines = [each for each in lines if each]
        return (*lines, *[()] * (depth - len(lines)), *position.summary)

    def card(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return pages.card(self._rules, view, side_of(view, viewer))

    def score(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return pages.score(self._rules, view, side_of(view, viewer))

    def verdict(self, view: State, outcome: Outcome, team: str) -> Verdict:
        return pages.grade(self._rules.scenario, self._rules.score(view), team)

    def report(self, view: State, viewer: Viewer) -> dict[str, object]:
        rules, scenario = self._rules, self._rules.scenario
        report: dict[str, object] = {
            "score": rules.score(view),
            "pieces": [unit_json(rules.units[piece.unit], piece) for piece in view.pieces],
            "objectives": [
                asdict(objective) | {"holder": holder or None}
                for objective, holder in zip(scenario.objectives, view.holders, strict=True)
            ],
        }
        if scenario.is_mission:
            report["projected"] = rules.projected(view)
            report["exits"] = [asdict(way) | {"kind": way.kind or None} for way in scenario.exits]
        if scenario.fog:
            seen = ((rules.units[each.unit], each) for each in view.last_seen())
            report["last_seen"] = [
                piece_json(unit.side, unit.kind.id, each.at, turn=each.turn) for unit, each in seen
            ]
        return report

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
        if action[0] == "withdraw":
            return 0.0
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
