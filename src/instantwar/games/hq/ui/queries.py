"""`look`, `odds` and `danger`: what a player may ask without changing anything."""

from collections.abc import Sequence

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.games.hq.board import read_square
from instantwar.games.hq.rules import Headquarters, chances
from instantwar.games.hq.rules.refusals import prey_fault
from instantwar.games.hq.state import ENEMY, NAMES, PLURALS, PREY, Kind, Piece, Side, State
from instantwar.games.hq.ui.panel import TERRAIN_NOTES, at_rest, own_side
from instantwar.games.hq.ui.parse import kind_named, squares_named

_MOST_NAMED = 5


def _needs(rolls: chances.Rolls) -> str:
    """The least rolls that will do: "green 2 and red 3, or green 3 and red 2"."""
    least = sorted((g, r) for g, r in rolls if not {(g - 1, r), (g, r - 1)} & rolls)
    ways = [
        " and ".join(f"{die} {face}" for die, face in (("green", g), ("red", r)) if face > 1)
        for g, r in least
    ]
    return f"at least {', or '.join(ways)}" if all(ways) else "any roll"


class Queries:
    def __init__(self, rules: Headquarters) -> None:
        self._rules, self._board = rules, rules.board
        self.by_name = {
            "look": Query("look SQUARE", "Describe a square and its piece: look c3", self.look),
            "odds": Query(
                "odds FROM TO", "The chance of a shot in an assault: odds c5 c9", self.odds
            ),
            "danger": Query(
                "danger [KIND]",
                "Mark with * what the enemy can hit; danger tank: where a tank can be",
                self.danger,
            ),
        }

    def look(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        named = squares_named(self._board, words) or ([viewer.cursor] if viewer.cursor else [])
        if len(named) != 1:
            raise Refusal("Name one square, as in: look c3")
        square = named[0]
        text = f"{square}: {TERRAIN_NOTES[self._board.terrain[square]]}."
        if piece := view.squares().get(square):
            if piece.kind == "hq":
                text += f" {piece}: an enemy that steps onto it wins."
            else:
                text += f" {piece} shoots {listing(PLURALS[kind] for kind in PREY[piece.kind])}."
                if piece.side == view.to_act and view.dice:
                    text += f" {plural(view.steps_for(piece), 'step')} left."
        return Answer(text, cursor=square)

    def odds(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        self._in_play(view)
        board, pieces = self._board, at_rest(view)
        named = squares_named(board, words)
        if len(named) < 2 and viewer.picks:
            named = [viewer.picks[0], *(named or [viewer.cursor or viewer.picks[0]])]
        if not named:
            side = own_side(view, viewer)
            shot = chances.any_shot(board, pieces, side)
            return Answer(f"An assault by {side.title()} from here destroys a piece: {shot:.0%}.")
        if len(named) != 2:
            raise Refusal("Name a piece and its target, as in: odds c5 c9")
        squares = {piece.at: piece for piece in pieces}
        if empty := [square for square in named if square not in squares]:
            raise Refusal(f"There is no piece on {empty[0]}.")
        shooter, target = (squares[square] for square in named)
        if shooter.side == target.side:
            raise Refusal(f"Both pieces are {shooter.side.title()}'s.")
        if fault := prey_fault(shooter, target):
            raise Refusal(fault)
        rolls = chances.shot_rolls(board, pieces, shooter, target)
        text = f"{shooter} on {shooter.at} against {NAMES[target.kind]} on {target.at}: "
        text += f"{chances.chance(rolls):.0%} in a new assault"
        text += f".\nIt takes {_needs(rolls)}." if rolls else ": no roll is enough."
        if self._rules.allows(view, ("attack", *named)):
            text += " It can shoot now, and a shot never misses."
        lights = {shooter.at: Tone.REACH, target.at: Tone.TARGET}
        return Answer(text, lights=lights, cursor=target.at)

    def danger(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        self._in_play(view)
        side, pieces = own_side(view, viewer), at_rest(view)
        if words and not read_square(words[0]):
            return self._ground_at_risk(pieces, side, kind_named(words[0]), None)
        named = squares_named(self._board, words) or viewer.picks[:1]
        piece = view.squares().get(named[0]) if named else None
        if piece and piece.kind != "hq":
            return self._ground_at_risk(pieces, piece.side, piece.kind, replace(piece, steps=0))
        return self._pieces_at_risk(view, side)

    def _pieces_at_risk(self, view: State, side: Side) -> Answer:
        board, pieces, enemy = self._board, at_rest(view), ENEMY[side]
        own = (piece for piece in pieces if piece.side == side)
        risks = {piece: chances.chance(chances.risk(board, pieces, piece)) for piece in own}
        exposed = sorted(filter(risks.get, risks), key=lambda piece: -risks[piece])
        named = [f"{p.kind} {p.at} {risks[p]:.0%}" for p in exposed[:_MOST_NAMED]]
        named += [f"{len(exposed) - _MOST_NAMED} more"] if len(exposed) > _MOST_NAMED else []
        text = f"{enemy.title()}'s next assault can shoot {listing(named) or 'nothing'}."
        lights = {piece.at: Tone.DANGER for piece in exposed}
        walks, rolls = chances.capture_rolls(board, pieces, enemy)
        if rolls and (home := view.headquarters(side)):
            how = "by any march" if walks else f"by assault: {chances.chance(rolls):.0%}"
            text += f"\nIt can take the headquarters on {home.at} {how}."
            lights[home.at] = Tone.DANGER
        return Answer(text, lights=lights)

    def _ground_at_risk(
        self, pieces: tuple[Piece, ...], side: Side, kind: Kind, mover: Piece | None
    ) -> Answer:
        """The squares on which a piece of this kind could be shot, were it to go there."""
        if kind == "hq":
            raise Refusal("A headquarters cannot be shot (H11). Try tank, infantry or artillery.")
        board, others = self._board, tuple(piece for piece in pieces if piece != mover)
        held = {piece.at: piece for piece in others}
        places = (Piece(side, kind, square) for square in board.terrain)
        lights = {
            piece.at: Tone.DANGER
            for piece in places
            if held.get(piece.at, piece) == piece
            and board.admits(kind, piece.at)
            and any(chances.threats(board, (*others, piece), piece))
        }
        where = plural(len(lights), "square")
        text = f"{ENEMY[side].title()}'s next assault can shoot {PLURALS[kind]} on {where} (*)."
        return Answer(text, lights=lights)

    def _in_play(self, view: State) -> None:
        if view.phase == "setup":
            raise Refusal("The enemy's pieces are hidden until both sides have set up (H4).")
        if self._rules.outcome(view):
            raise Refusal("The game is over, and the guns are silent.")
