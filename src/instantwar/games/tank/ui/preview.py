"""What the screen shows of an order before it is given: the path, the odds and the risk."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from instantwar.core.board import PANEL_WIDTH
from instantwar.core.scene import Choice, Menu
from instantwar.core.text import Line, line, spread
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tank.state import Piece
from instantwar.games.tank.ui import panel
from instantwar.games.tank.ui.march import Progress, plan_leg
from instantwar.games.tank.ui.orders import Orders, neighbours
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.volley import percent, worth
from instantwar.games.tank.ui.wording import names

# On the map: the way in this turn, where it ends, and the way in later turns.
STEP, STOP, LATER = "o", "@", "."


class Preview(Struct, frozen=True):
    prompt: str
    lines: Sequence[Line] = ()  # for the panel, under the chosen unit
    path: Mapping[str, str] = {}  # a sign for each hex
    menu: Menu | None = None


def preview(survey: Survey, orders: Orders, piece: Piece, aim: str | None, picked: bool) -> Preview:
    """`aim` is the hex under the cursor, or else the one that has been `picked` after the unit."""
    prompt = _options(survey, piece)
    if aim is None or aim == piece.at:
        return Preview(prompt, _risk_lines(survey, piece, piece.at))
    rules, other = survey.rules, survey.pieces.get(aim)
    far = orders.may_march(survey, piece, aim)
    if far and picked:
        return _march(survey, orders, piece, aim)
    offer = [_key("march", Tone.REACH)] if far else []
    if other is None:
        lines = [(), *panel.hex_lines(rules, aim)]
        if piece.may_move:
            cost = survey.reach(piece).get(aim)
            lines += panel.move_lines(rules, piece, aim, cost, survey.pieces)
        if aim not in survey.reach(piece):
            return Preview(prompt, lines + offer)
        lines += _risk_lines(survey, piece, aim)
        return Preview(prompt, lines, _signs(survey.path(piece, aim)))
    lines = [(), *panel.unit_lines(rules, other, in_full=False)]
    stands = survey.strikes(piece).get(aim)
    if stands and piece.at not in stands:
        return _strike(survey, piece, other, lines, picked)
    if rules.side(other) != rules.side(piece):
        lines += [(), *panel.aim_lines(rules, piece, other), *offer]
    if stands and max(map(worth, stands.values())) > worth(stands[piece.at]):
        stand, order = survey.best_stand(piece, aim), f"{survey.label(piece)} {survey.label(other)}"
        prompt = f"Enter fires from here. The odds are better from {stand}: strike {order}"
    return Preview(prompt, lines)


def _options(survey: Survey, piece: Piece) -> str:
    label, in_range = survey.label(piece), survey.targets(piece)
    if survey.rules.may_withdraw(piece):
        points = plural(survey.rules.exits[piece.unit][piece.at], "point")
        return f"{label} is on an exit. Choose it again to withdraw it, for {points}."
    if not piece.may_move:
        aims = plural(len(in_range), "target") if in_range else "no target"
        return f"{label} has moved, and has {aims}."
    if strikes := survey.strikes(piece):
        enemies = names(survey.rules, [survey.pieces[cell].unit for cell in strikes], most=4)
        return f"{label} can strike {enemies}. Choose a target, or a + hex to move."
    return f"{label} has no target. Choose a + hex to move, or a farther one to march."


def _strike(survey: Survey, piece: Piece, target: Piece, head: list[Line], picked: bool) -> Preview:
    stand = survey.best_stand(piece, target.at)
    odds = survey.strikes(piece)[target.at][stand]
    lines = [*head, (), spread("From", stand, PANEL_WIDTH), *panel.odds_lines(odds)[:-1]]
    lines += [
        *_risk_lines(survey, piece, stand),
        _key("strike" if picked else "choose", Tone.TARGET),
    ]
    plan = f"From {stand}: kill {percent(odds.kill)}, disperse {percent(odds.disperse)}"
    how = "again to fire" if picked else "to strike"
    prompt = (
        f"{plan}, risk {percent(survey.risk(piece, stand))}. Choose {survey.label(target)} {how}."
    )
    return Preview(prompt, lines, _signs(survey.path(piece, stand)))


def _march(survey: Survey, orders: Orders, piece: Piece, goal: str) -> Preview:
    route, label = orders.routes.to(goal, piece), survey.label(piece)
    leg = plan_leg(survey, survey, route, piece, goal, [piece])
    later = route.path(leg.end)
    turns = plural(orders.routes.turns(route, piece, leg.end) + (leg.end != piece.at), "turn")
    prompt = f"{label} can march to {(later or [leg.end])[-1]} in {turns}. Choose who goes."
    if leg.progress is Progress.HALTS:
        prompt = f"{label} would halt on {leg.end}, short of enemy fire. Choose who goes."
    elif leg.progress is Progress.STAYS:
        prompt = f"{label} would stay: any step nearer is under fire. Choose who goes."
    group, army = list(neighbours(survey, piece)), survey.army(survey.view.to_act)
    choices = [Choice(f"{label} alone", f"goto {piece.at} {goal}")]
    if 1 < len(group) < len(army):
        cells = " ".join(other.at for other in group)
        choices.append(Choice(f"With {len(group) - 1} near", f"goto {cells} {goal}"))
    if len(army) > 1:
        choices.append(Choice(f"All {len(army)}", f"goto all {goal}"))
    path = dict.fromkeys(later, LATER) | _signs(survey.path(piece, leg.end))
    lines = [(), *panel.hex_lines(survey.rules, goal)]
    return Preview(prompt, lines, path, Menu(f"March: {goal}", tuple(choices)))


def _signs(path: Sequence[str]) -> dict[str, str]:
    return dict.fromkeys(path, STEP) | dict.fromkeys(path[-1:], STOP)


def _risk_lines(survey: Survey, piece: Piece, cell: str) -> list[Line]:
    if not survey.answer(piece, cell):
        return [spread("Risk", "none", PANEL_WIDTH, Tone.QUIET)]
    return [spread("Risk", percent(survey.risk(piece, cell)), PANEL_WIDTH, Tone.BAD)]


def _key(deed: str, tone: Tone) -> Line:
    return line(f"Enter: {deed}".center(PANEL_WIDTH), tone)
