"""`strike`, `goto` and `hold`: orders that say what is wanted, and leave the how to the staff."""

from collections.abc import Callable, Iterator, Sequence

from instantwar.core.errors import Refusal
from instantwar.core.hexes import distance
from instantwar.core.presenter import Answer, Rank, Script, Verb, Viewer
from instantwar.core.rules import NEXT, Action
from instantwar.core.scene import Choice
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tank.rules import TankRules, refusals
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui.march import march, tell
from instantwar.games.tank.ui.parse import ALL, OFF
from instantwar.games.tank.ui.routes import Routes
from instantwar.games.tank.ui.standing import HOLD, NONE, StandingOrders
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.volley import worth
from instantwar.games.tank.ui.wording import names

VERBS = {
    "strike": Verb(
        "strike UNIT ENEMY",
        "Move to the best firing hex, and fire: strike t1 i2",
        Tone.TARGET,
        scripted=True,
        rank=Rank.ADDED,
    ),
    "goto": Verb(
        "goto UNITS HEX",
        "March, turn after turn: goto t1,a1 1405; goto all 1405",
        scripted=True,
        rank=Rank.ADDED,
    ),
    "hold": Verb(
        "hold UNITS [off]",
        "Tab skips a unit until an enemy is in reach: hold t1",
        scripted=True,
        rank=Rank.ADDED,
    ),
}

_GOOD_SHOT = 0.5  # the chance of killing or dispersing


class Orders:
    def __init__(self, rules: TankRules, survey: Callable[[State], Survey]) -> None:
        self._rules = rules
        self._survey = survey
        self.routes = Routes(rules)

    def script(self, view: State, order: Action, viewer: Viewer) -> Script[State] | None:
        survey, (verb, *cells) = self._survey(view), order
        standing = StandingOrders(survey, viewer.notes)
        if verb in VERBS:
            carry_out = {"strike": self._strike, "goto": self._goto, "hold": self._hold}[verb]
            return carry_out(survey, cells, viewer)
        if order == NEXT:
            return self._end_turn(survey, standing, viewer)
        # A unit that moves has left its orders behind, and gets them back with an undo.
        firing = [survey.pieces.get(cell) for cell in cells[:1] if verb == "attack"]
        notes = standing.record({piece: NONE for piece in firing if piece})
        return _at_once(Answer(actions=(order,), notes=notes, cursor=order[-1])) if notes else None

    def offers(self, view: State, picks: Sequence[str]) -> Sequence[Action]:
        """A strike on each enemy that a move would bring in range, and a march to any far hex."""
        survey = self._survey(view)
        piece = survey.pieces.get(picks[0])
        if piece is None or self._rules.side(piece) != view.to_act or not piece.may_move:
            return ()
        strikes = survey.strikes(piece)
        far = [cell for cell, stands in strikes.items() if piece.at not in stands]
        if len(picks) == 1:
            return [("strike", piece.at, cell) for cell in far]
        if picks[1] in far:
            return [("strike", piece.at, picks[1])] if len(picks) == 2 else ()
        marches = len(picks) == 2 and self.may_march(survey, piece, picks[1])
        return [("goto", *picks)] if marches else ()

    def may_march(self, survey: Survey, piece: Piece, cell: str) -> bool:
        """Whether pointing at a hex can only mean a march."""
        other = survey.pieces.get(cell)
        if not piece.may_move or cell in survey.reach(piece) or cell in survey.strikes(piece):
            return False
        if other and self._rules.side(other) == self._rules.side(piece):
            return False
        return self._rules.steps[piece.unit].is_open(cell) and bool(survey.reach(piece))

    def choices(self, view: State, viewer: Viewer) -> Sequence[Choice]:
        survey = self._survey(view)
        piece = survey.pieces.get(viewer.picks[0] if viewer.picks else viewer.cursor or "")
        if piece is None:
            return ()
        label = survey.label(piece)
        if self._rules.side(piece) != view.to_act:
            return (Choice(f"odds {label}", f"odds {piece.at}", "Who can strike it, and the odds"),)
        rows = {"danger {}": "The chance of losing it, by hex"}
        if StandingOrders(survey, viewer.notes).is_resting(piece):
            rows["hold {} off"] = "End its march or its hold"
        else:
            rows["hold {}"] = VERBS["hold"].help
        if self._rules.may_withdraw(piece):
            rows["withdraw {}"] = "Leave the map by this exit, and score"
        return [Choice(row.format(label), row.format(piece.at), note) for row, note in rows.items()]

    def reminder(self, view: State, action: Action, viewer: Viewer) -> str:
        """At `next`, of a good shot that needs no move, or of an exit that is not taken."""
        if action != NEXT:
            return ""
        survey = self._survey(view)
        standing = StandingOrders(survey, viewer.notes)
        free = [piece for piece in survey.army(view.to_act) if standing.of(piece) != HOLD]
        if leaving := [piece.unit for piece in free if self._rules.may_withdraw(piece)]:
            return f"{names(self._rules, leaving, 4)} can withdraw, and score. End the turn?"
        shots = [
            (piece, cell, odds)
            for piece in free
            for cell, odds in survey.targets(piece).items()
            if odds.kill + odds.disperse >= _GOOD_SHOT
        ]
        if not shots:
            return ""
        piece, cell, odds = max(shots, key=lambda shot: worth(shot[2]))
        others = len({shot[0] for shot in shots}) - 1
        more = f", and {plural(others, 'other')} can too" if others else ""
        shot = f"{survey.label(survey.pieces[cell])} at {odds.column}"
        return f"{survey.label(piece)} can still fire on {shot}{more}. End the turn?"

    def _strike(self, survey: Survey, cells: Sequence[str], viewer: Viewer) -> Script[State]:
        if len(cells) not in (1, 2):
            raise Refusal("Name one unit and one enemy, as in: strike T1 i2")
        piece, target = self._own(survey, cells[0]), cells[-1]
        if len(cells) == 1 or target not in survey.strikes(piece):
            raise Refusal(self._why_no_strike(survey, piece, cells[1:]))
        stand, view = survey.best_stand(piece, target), survey.view
        if stand != piece.at:
            view = yield "move", piece.at, stand
        survey = self._survey(view)
        piece = next(moved for moved in view.pieces if moved.unit == piece.unit)
        notes = StandingOrders(survey, viewer.notes).record({piece: NONE})
        if piece.at != stand or target not in survey.targets(piece):
            text = f"{survey.label(piece)} was stopped on {piece.at}, and has not fired."
            return Answer(text, cursor=piece.at)
        return Answer(actions=(("attack", stand, target),), notes=notes, cursor=target)

    def _why_no_strike(self, survey: Survey, piece: Piece, aim: Sequence[str]) -> str:
        rules, label = self._rules, survey.label(piece)
        target = survey.pieces.get(aim[0]) if aim else None
        in_reach = [survey.pieces[cell].unit for cell in survey.strikes(piece)]
        instead = f"It can strike {names(rules, in_reach)}." if in_reach else ""
        if not aim and piece.may_fire:
            return f"Name the enemy for {label} to strike. {instead or 'None is in its reach.'}"
        is_enemy = target and rules.side(target) != rules.side(piece)
        mobile = piece.may_move and not rules.units[piece.unit].kind.move_or_fire
        if target and is_enemy and mobile and rules.odds(piece.unit, piece.at, target):
            advice = instead or f"To march on it: goto {label} {target.at}"
            return f"{label} cannot bring {survey.label(target)} into range this turn. {advice}"
        return rules.why_not(survey.view, ("attack", piece.at, *aim))

    def _goto(self, survey: Survey, cells: Sequence[str], viewer: Viewer) -> Script[State]:
        if not cells or cells[-1] == ALL or not (cells[:-1] or viewer.picks):
            raise Refusal("Name the units and a hex: goto t1 1405, goto t1,a1 1405, goto all 1405")
        group, goal = self._group(survey, cells[:-1] or viewer.picks[:1]), cells[-1]
        if len(group) == 1 and not self._rules.steps[group[0].unit].is_open(goal):
            unit = self._rules.units[group[0].unit]
            raise Refusal(refusals.closed(self._rules.scenario, unit, goal))
        after, legs = yield from march(survey, self.routes, dict.fromkeys(group, goal))
        marchers = [piece for piece in after.view.pieces if piece.unit in legs]
        moved = [piece.at for piece in marchers if piece not in group]
        orders = {piece: legs[piece.unit].order for piece in marchers}
        notes = StandingOrders(after, viewer.notes).record(orders, *moved[:1])
        return Answer(tell(survey, after, legs), notes=notes, cursor=legs[next(iter(legs))].end)

    def _hold(self, survey: Survey, cells: Sequence[str], viewer: Viewer) -> Script[State]:
        named = [cell for cell in cells if cell != OFF] or viewer.picks[:1]
        if not named:
            raise Refusal("Name the units: hold t1, hold t1,a1 or hold all. To end it: hold t1 off")
        group = self._group(survey, named)
        orders = dict.fromkeys(group, NONE if OFF in cells else HOLD)
        who = names(self._rules, [piece.unit for piece in group])
        text = f"Tab passes over {who} until an enemy comes within reach."
        notes = StandingOrders(survey, viewer.notes).record(orders)
        return _at_once(
            Answer(f"No order stands for {who}." if OFF in cells else text, notes=notes)
        )

    def _end_turn(
        self, survey: Survey, standing: StandingOrders, viewer: Viewer
    ) -> Script[State] | None:
        army = survey.army(survey.view.to_act)
        orders = {piece.unit: standing.of(piece) for piece in army}
        orders = {u: order for u, order in orders.items() if order == HOLD or order.isdigit()}
        goals = {p: goal for p in army if p.may_move and (goal := standing.goal(p))}
        if not orders and not standing.record({}):
            return None

        def script() -> Script[State]:
            after, legs = yield from march(survey, self.routes, goals)
            lasting = orders | {unit: leg.order for unit, leg in legs.items()}
            marchers = [piece for piece in after.view.pieces if piece.unit in lasting]
            moved = [piece.at for piece in marchers if piece not in army]
            renewed = {piece: lasting[piece.unit] for piece in marchers}
            notes = StandingOrders(after, viewer.notes).record(renewed, *moved[:1])
            return Answer(tell(survey, after, legs), notes=notes, actions=(NEXT,))

        return script()

    def _group(self, survey: Survey, cells: Sequence[str]) -> list[Piece]:
        if ALL in cells and not survey.army(survey.view.to_act):
            raise Refusal("None of your units is on the map.")
        if ALL in cells:
            return survey.army(survey.view.to_act)
        return [self._own(survey, cell) for cell in dict.fromkeys(cells)]

    def _own(self, survey: Survey, cell: str) -> Piece:
        piece = survey.pieces.get(cell)
        if piece is None or self._rules.side(piece) != survey.view.to_act:
            raise Refusal(self._rules.why_not(survey.view, ("move", cell)))
        return piece


def neighbours(survey: Survey, piece: Piece) -> Iterator[Piece]:
    """The friends within two hexes of a unit that have yet to move, and the unit itself."""
    for other in survey.army(survey.rules.side(piece)):
        if other.may_move and distance(other.at, piece.at) <= 2:
            yield other


def _at_once(answer: Answer) -> Script[State]:
    yield from ()
    return answer
