"""`odds` and `danger`: what a player may ask without changing anything."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.hexes import distance
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.text import Page, Prose
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tank.board import EDGE
from instantwar.games.tank.rules import TankRules, refusals
from instantwar.games.tank.rules.combat import Odds
from instantwar.games.tank.rules.danger import threats
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui.panel import chances
from instantwar.games.tank.ui.parse import locate, places
from instantwar.games.tank.ui.stakes import combined_odds, graded_danger
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.wording import names
from instantwar.games.tank.units import COMMONS, enemy_of


def side_of(state: State, viewer: Viewer) -> str:
    """The side whose units are "own" to this viewer."""
    return viewer.seat or state.to_act or COMMONS


def forecast(odds: Odds) -> str:
    """Two lines: the odds with each modifier, then what each face does."""
    steps = ["higher: die halved"] * odds.halved + [f"{why} {n:+}" for why, n in odds.modifiers]
    shares = ", ".join(f"{name.lower()} {share}" for name, share in chances(odds))
    ratio = f"{odds.attack} v {odds.defence} = {odds.column}"
    return f"{', '.join([ratio, *steps])}.\nDie 1-6: {' '.join(odds.effects)} ({shares})."


class Queries:
    def __init__(self, rules: TankRules, survey: Callable[[State], Survey]) -> None:
        self._rules = rules
        self._survey = survey
        self.by_name = {
            "odds": Query(
                "odds FROM TO",
                "Forecast: odds t1 i2, odds t1 0406 i2; of all: odds i2",
                self.odds,
            ),
            "danger": Query(
                "danger [UNIT]",
                "Where the enemy can strike; graded for one: danger t1",
                self.danger,
            ),
        }

    def odds(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        rules, pieces = self._rules, state.by_hex()
        named, side = places(words), side_of(state, viewer)
        if len(named) < 2 and viewer.picks:
            named = [viewer.picks[0], *(named or [viewer.cursor or viewer.picks[0]])]
        elif len(named) < 2 and (word := "".join(named) or viewer.cursor):
            enemy = pieces.get(locate(rules, state, word, enemy_of(side)))
            if enemy and rules.side(enemy) != side and state.to_act == side:
                return combined_odds(self._survey(state), enemy)
        if len(named) not in (2, 3):
            raise Refusal("Name a unit and its target: odds t1 i2. For all who can strike: odds i2")
        first = locate(rules, state, named[0], side)
        side = rules.side(pieces[first]) if first in pieces else side
        origin = locate(rules, state, named[-2], side)
        cell = locate(rules, state, named[-1], enemy_of(side))
        if cell not in pieces:
            raise Refusal(f"{refusals.no_unit(rules.scenario, cell)} to attack.")
        target = pieces[cell]
        if first in pieces:
            attackers = [pieces[first]]
        elif len(named) == 2:
            attackers = self._comers(state, origin, target, viewer)
        else:
            raise Refusal(f"{refusals.no_unit(rules.scenario, first)}.")
        texts = [self._forecast(state, piece, origin, target) for piece in attackers]
        if len(texts) > 1:  # more than the log can show
            rows = "\n\n".join(texts).split("\n")
            return Answer(page=Page("Odds", tuple(Prose(row) if row else () for row in rows)))
        return Answer(texts[0], lights={origin: Tone.REACH, cell: Tone.TARGET}, cursor=cell)

    def _comers(self, state: State, origin: str, target: Piece, viewer: Viewer) -> list[Piece]:
        """Who is meant by an empty hex: the chosen unit, or one of each kind that can go there."""
        rules, pieces = self._rules, state.by_hex()
        if viewer.picks and viewer.picks[0] in pieces:
            return [pieces[viewer.picks[0]]]
        side = enemy_of(rules.side(target))
        able = [
            piece
            for piece in state.pieces
            if rules.side(piece) == side
            and piece.may_move
            and origin in rules.reach(piece.unit, piece.at, pieces)
        ]
        if not able:
            raise Refusal(
                f"No unit of the {side.title()} can move to {origin} this turn. "
                f"Name one, as in: odds t1 {origin} {target.at}"
            )
        away = distance(origin, target.at)
        armed = [piece for piece in able if rules.units[piece.unit].kind.range >= away]
        allowed = [piece for piece in armed if rules.shot(piece, origin, target)]
        kinds = {rules.units[piece.unit].kind: piece for piece in allowed[::-1]}
        return sorted(kinds.values(), key=lambda piece: piece.unit) or (armed or able)[:1]

    def _forecast(self, state: State, piece: Piece, origin: str, target: Piece) -> str:
        rules, pieces = self._rules, state.by_hex()
        unit, enemy = rules.units[piece.unit], rules.units[target.unit]
        if unit.side == enemy.side:
            raise Refusal(f"{enemy.label} is not an enemy of {unit.label}.")
        if not rules.steps[piece.unit].is_open(origin):
            raise Refusal(refusals.closed(rules.scenario, unit, origin))
        if origin == target.at:
            raise Refusal(f"{enemy.label} is on {origin}. Name the hex to fire from.")
        odds = rules.odds(piece.unit, origin, target)
        if odds is None:
            raise Refusal(refusals.too_weak(rules.scenario, unit, enemy))
        text = f"{unit.label} from {origin} on {enemy.label}: {forecast(odds)}"
        if not unit.kind.min_range <= distance(origin, target.at) <= unit.kind.range:
            return f"{text} Out of range."
        reach = rules.reach(piece.unit, piece.at, pieces) if piece.may_move else {}
        can_go = origin == piece.at or origin in reach
        if not (piece.may_fire and can_go and rules.shot(piece, origin, target)):
            return f"{text} Not this turn."
        return text

    def danger(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        rules, side = self._rules, side_of(state, viewer)
        enemy = enemy_of(side)
        if state.to_act is None:
            return Answer("The battle is over, and the guns are silent.")
        found = threats(rules, state, enemy)
        lights = {cell: Tone.DANGER for cell in found if rules.ground.terrain[cell] != EDGE}
        survey, listed = self._survey(state), viewer.cursor is None
        if words:
            name = " ".join(places(words))
            cell = locate(rules, state, name, side)
            who = names(rules, found.get(cell, [])) or "No enemy"
            text, piece = f"{who} can fire on {cell} next turn.", survey.pieces.get(cell)
            if piece is None or rules.side(piece) != side:
                return Answer(text, lights=lights, cursor=cell)
            graded = graded_danger(survey, piece, listed)
            return replace(graded, text=f"{text}\n{graded.text}")
        if viewer.picks and viewer.picks[0] in survey.pieces:
            return replace(
                graded_danger(survey, survey.pieces[viewer.picks[0]], listed), cursor=None
            )
        exposed = names(rules, [piece.unit for piece in state.pieces if piece.at in found])
        count = plural(len(lights), "hex", "hexes")
        text = f"The enemy{' in sight' * rules.scenario.fog} can strike the {count} marked *."
        return Answer(f"{text} In danger: {exposed or 'no unit'}.", lights=lights)
