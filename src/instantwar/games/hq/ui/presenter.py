"""How Headquarters looks and speaks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from instantwar.core.board import DrawnBoard
from instantwar.core.presenter import REMINDERS, Presenter, Verb, Verdict, Viewer, piece_json
from instantwar.core.rules import DRAW, NEXT, Action, Event, Outcome
from instantwar.core.scene import Choice, Menu, Scene, Stamp
from instantwar.core.text import Block, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.games.hq.board import read_square
from instantwar.games.hq.rules import Headquarters, chances
from instantwar.games.hq.state import (
    ARMY,
    ENEMY,
    FIGHTERS,
    KINDS,
    LONGEST_RANGE,
    NAMES,
    PLURALS,
    PREY,
    SIDES,
    Piece,
    State,
)
from instantwar.games.hq.ui import drawing, panel
from instantwar.games.hq.ui.parse import kind_named, squares_named
from instantwar.games.hq.ui.queries import Queries

_MARCH = "11 to 15 steps, at most 3 for each piece, and no shot"
_ASSAULT = "1 to 3 steps, and one shot with a range of 1 to 3"
_ROLLS = {"march": "March: 11-15 steps", "assault": "Assault: 1-3 steps, a shot"}
_CHOICE = Menu("Choose, then roll", tuple(Choice(words, verb) for verb, words in _ROLLS.items()))
_ROUGH_GROUND = {"tank": "mountains ^^", "infantry": "forests &&, lakes ~~"}


class HeadquartersPresenter(Presenter[State]):
    preferences = (REMINDERS,)
    primer = (
        "Step onto the enemy headquarters to win. South has capitals (TK tank, IN infantry, AR "
        "artillery, HQ) and North has not. Begin by placing your pieces on the squares marked +, "
        "or type auto for a good set-up.",
        f"Each turn, choose first and roll after. A march gives {_MARCH}. An assault gives "
        f"{_ASSAULT}. Pick a piece and then a square, or type move c3 c5, attack c5 c8. Type next "
        "to end your turn.",
        "A shot runs along a row or column, and never misses. Tanks shoot infantry, infantry "
        "shoots artillery, artillery shoots tanks, and each shoots its own kind. Type danger to "
        "see what the enemy can hit.",
    )

    def __init__(self, rules: Headquarters) -> None:
        self._rules = rules
        self.verbs = {
            "place": Verb(
                "place KIND SQUARE",
                "Set up: place tank c3, or several: place tank c3 d3",
                from_cell=False,
            ),
            "march": Verb("march", f"Roll for {_MARCH}", from_cell=False),
            "assault": Verb("assault", f"Roll for {_ASSAULT}", from_cell=False),
            "move": Verb("move FROM TO", "Step along rows and columns: move c3 c5"),
            "attack": Verb("attack FROM TO", "Take an assault's shot: attack c5 c8", Tone.TARGET),
            "next": Verb("next", "End your turn or your set-up", from_cell=False),
        }
        self.queries = Queries(rules).by_name

    def board(self, seat: str | None) -> DrawnBoard:
        return self._drawn

    @cached_property
    def _drawn(self) -> DrawnBoard:
        return drawing.draw(self._rules.board)

    def scene(self, view: State, viewer: Viewer) -> Scene:
        rules, name = self._rules, view.to_act.title()
        outcome = rules.outcome(view)
        headline, corner = (f"Turn {view.turn}", f"{name} to move"), ""
        if outcome:
            headline = headline[0], "Drawn" if outcome.winner == DRAW else f"{name} wins"
        elif view.phase == "setup":
            headline = "Set-up", f"{name} to place"
        elif view.dice:
            headline = headline[0], f"{name} {'marches' if view.phase == 'march' else 'assaults'}"
            corner = plural(view.steps_left, "step") + (", 1 shot" if view.shot_range else " left")
        side = panel.own_side(view, viewer)
        home = None if view.phase == "setup" else view.headquarters(side)
        placing = rules.actions(view) if viewer.active and view.phase == "setup" else ()
        counters = (drawing.counter(rules.board, viewer.zoom, view, p) for p in view.pieces)
        return Scene(
            headline,
            prompt="Type score, new or scenario." if outcome else self._prompt(view, viewer),
            corner=corner,
            home=home.at if home else next(iter(rules.board.hq_sites[side]), None),
            stamps=(*self._lines_of_fire(view, viewer), *(s for each in counters for s in each)),
            lights={action[2]: Tone.REACH for action in placing if action[0] == "place"},
            panel=panel.lines(rules, view, viewer),
            menu=_CHOICE if viewer.active and view.phase == "choice" and not outcome else None,
        )

    def _lines_of_fire(self, view: State, viewer: Viewer) -> Iterator[Stamp]:
        """Those of the piece under the cursor, or of the chosen piece from where it might go."""
        board, squares = self._rules.board, view.squares()
        piece = squares.get(viewer.picks[0] if viewer.picks else viewer.cursor or "")
        if piece is None or piece.kind == "hq" or view.phase == "setup":
            return
        origin, own = piece.at, piece.side == view.to_act
        if own and viewer.cursor in board.reach(piece, view.steps_for(piece), squares):
            origin = viewer.cursor
            del squares[piece.at]
        far = view.shot_range if own and view.phase == "assault" else LONGEST_RANGE
        yield from drawing.lines_of_fire(board, viewer.zoom, origin, far, squares)

    def _prompt(self, view: State, viewer: Viewer) -> str:
        if not viewer.active:
            doing = "setting up" if view.phase == "setup" else "moving"
            return f"{view.to_act.title()} is {doing}."
        if view.phase == "setup":
            if view.unplaced(view.to_act):
                return "Type auto for a ready set-up, or pick a + square, or type place tank c3."
            return "All placed. Type next to begin, or undo to change it."
        if view.phase == "choice":
            return "Choose march (11-15 steps) or assault (1-3 steps and a shot of range 1-3)."
        chosen = view.squares().get(viewer.picks[0]) if viewer.picks else None
        if chosen and chosen.side == view.to_act:
            return self._chosen_prompt(view, chosen)
        steps = plural(view.steps_left, "step")
        if ready := self._ready(view):
            who = listing(ready[:4], "or")
            return f"{who} can shoot; {steps} left. Choose a piece, or type next."
        if not view.steps_left:
            return "No piece can do more. Type next to end the turn."
        shot = f" and a shot of range {view.shot_range}" if view.shot_range else ""
        return f"{steps}{shot} left. Choose a piece, or type next."

    def _chosen_prompt(self, view: State, piece: Piece) -> str:
        text = (
            f"{NAMES[piece.kind].title()} {piece.at}: {plural(view.steps_for(piece), 'step')} left"
        )
        if view.shot_range:
            targets = self._rules.targets(piece, view.shot_range, view.squares())
            text += f", {plural(len(targets), 'target')}"
        return f"{text}. It shoots {listing(PLURALS[k] for k in PREY[piece.kind]) or 'nothing'}."

    def card(self, view: State, viewer: Viewer) -> Sequence[Block]:
        opening = self._rules.opening
        rows: list[list[object]] = [["Piece", "South", "North", "Shoots", "May enter"]]
        for kind in FIGHTERS:
            rows.append(
                [
                    f"{drawing.label('south', kind)} {kind}",
                    *(opening.count(side, kind) if opening else ARMY[kind] for side in SIDES),
                    listing(PLURALS[prey] for prey in PREY[kind]),
                    _ROUGH_GROUND.get(kind, "open ground only"),
                ]
            )
        quiet = plural(self._rules.quiet_limit, "turn")
        return [
            *table(rows, "<>>"),
            (),
            Prose(f"{_MARCH}.", lead="March    "),
            Prose(f"{_ASSAULT}.", lead="Assault  "),
            Prose(
                "Step onto the enemy headquarters (HQ), or destroy all its other pieces. After "
                f"{quiet} a side without a kill the game is drawn.",
                lead="To win   ",
            ),
        ]

    def score(self, view: State, viewer: Viewer) -> Sequence[Block]:
        if view.phase == "setup":
            return [line("The armies are still setting up.")]
        opening = self._rules.opening
        rows: list[list[object]] = [["", *(PLURALS[kind].title() for kind in FIGHTERS), "Lost"]]
        for side in SIDES:
            began = len(opening.army(side)) if opening else sum(ARMY[kind] for kind in FIGHTERS)
            left = [view.count(side, kind) for kind in FIGHTERS]
            rows.append([side.title(), *left, began - sum(left)])
        if self._rules.outcome(view):
            return table(rows, "<>>>>")
        turns = plural(panel.turns_to_draw(self._rules, view), "turn")
        return [*table(rows, "<>>>>"), (), line(f"Without a kill, the game is drawn in {turns}.")]

    def verdict(self, view: State, outcome: Outcome, team: str) -> Verdict:
        if outcome.winner != team:
            return super().verdict(view, outcome, team)
        left = sum(piece.side == team and piece.kind != "hq" for piece in view.pieces)
        return Verdict(left, f"victory with {plural(left, 'piece')} left")

    def report(self, view: State, viewer: Viewer) -> dict[str, object]:
        return {
            "pieces": [piece_json(p.side, p.kind, p.at, steps=p.steps) for p in view.pieces],
            "dice": list(view.dice),
            "steps": view.steps_left,
            "range": view.shot_range,
        }

    def spell(self, view: State, words: Sequence[str]) -> Action:
        board = self._rules.board
        match list(words):
            case ["march" | "assault" | "next", *_] | ["place"]:
                return tuple(words)
            case ["place", first, *rest] if not read_square(first):
                return "place", kind_named(first), *squares_named(board, rest)
            case ["place", *squares, last] if not read_square(last):
                return "place", kind_named(last), *squares_named(board, squares)
            case ["place" | "move" | "attack" as verb, *squares]:
                return verb, *squares_named(board, squares)
        return tuple(squares_named(board, words))

    def expand(self, view: State, order: Action) -> Sequence[Action]:
        match order:
            case ("place", kind, *squares) if kind in ARMY and len(squares) > 1:
                return [("place", kind, square) for square in squares]
            case ("move", *way) if len(way) > 2:
                return [("move", *leg) for leg in pairwise(way)]
        return (order,)

    def reminder(self, view: State, action: Action, viewer: Viewer) -> str:
        ready = self._ready(view) if action == NEXT else []
        return f"{listing(ready[:4], 'or')} can still shoot. End the turn?" if ready else ""

    def _ready(self, view: State) -> list[str]:
        """The squares of the pieces that can shoot from where they stand."""
        squares, army = view.squares(), view.army(view.to_act)
        return [piece.at for piece in army if self._rules.targets(piece, view.shot_range, squares)]

    def rank_start(self, view: State, viewer: Viewer, cell: str) -> int:
        """The pieces that can get a shot, then the others from the front. All are below 0."""
        rules, squares, goal = self._rules, view.squares(), view.headquarters(ENEMY[view.to_act])
        piece = squares.pop(cell, None)
        if not (piece and goal and piece.side == view.to_act and piece.kind != "hq"):
            return 0
        stands = (cell, *rules.board.reach(piece, view.steps_for(piece), squares))
        if any(rules.targets(replace(piece, at=at), view.shot_range, squares) for at in stands):
            return -1
        return -1 - rules.board.distance(cell, goal.at)

    def caption(self, action: Action) -> str:
        if action[0] == "place":
            return f"{NAMES[KINDS[action[1]]].title()} on {action[2]}"
        return _ROLLS.get(action[0]) or super().caption(action)

    def rank_target(self, view: State, action: Action) -> float:
        """A win first; then a step that gives a shot; then safe ground near the enemy's HQ."""
        if action[0] != "move":
            return 0.0
        rules, squares = self._rules, view.squares()
        piece, goal = squares.pop(action[1]), view.headquarters(ENEMY[view.to_act])
        if goal is None or goal.at == action[2]:
            return 100.0
        there = replace(piece, at=action[2], steps=0)
        pieces = tuple(there if p.at == piece.at else p for p in panel.at_rest(view))
        risk = chances.chance(chances.risk(rules.board, pieces, there))
        gain = rules.board.distance(piece.at, goal.at) - rules.board.distance(there.at, goal.at)
        return gain - 4 * risk + (20 if rules.targets(there, view.shot_range, squares) else 0)

    def linger(self, events: Sequence[Event], viewer: Viewer) -> float:
        # A march is half a dozen short moves, which would drag at the usual pace.
        usual = super().linger(events, viewer)
        return usual / 2 if usual == 1 and events[0].cells else usual
