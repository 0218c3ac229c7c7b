"""The presenter: it draws whatever a view shows, and hides nothing of its own."""

from collections.abc import Sequence
from functools import cache, partial

from instantwar.core.board import DrawnBoard
from instantwar.core.options import Option
from instantwar.core.presenter import Presenter, Verb, Viewer, per_view
from instantwar.core.rules import Action
from instantwar.core.scene import Scene
from instantwar.core.text import Block
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.junqi.board import CAMPS, NAMES, POINT, ROWS, row_of
from instantwar.games.junqi.options import DARK, FLIP, OPEN
from instantwar.games.junqi.pieces import (
    ARMY,
    BLUE,
    COLOUR,
    COLOUR_NAMES,
    COLOURS,
    KIND,
    RED,
    UNKNOWN,
)
from instantwar.games.junqi.rules import JunqiRules, adjudication
from instantwar.games.junqi.rules.combat import locked
from instantwar.games.junqi.rules.moves import as_move, legal_moves
from instantwar.games.junqi.rules.setups import seen_by
from instantwar.games.junqi.state import EMPTY, State
from instantwar.games.junqi.ui import pages, parse
from instantwar.games.junqi.ui.counters import stamps
from instantwar.games.junqi.ui.drawing import draw_board
from instantwar.games.junqi.ui.notebook import Notebook
from instantwar.games.junqi.ui.panel import panel
from instantwar.games.junqi.ui.queries import Queries

_NEAR_A_DRAW = 20  # plies
_FIGHTS = (
    "A turn is one move: pick a piece and then a point, or type a6 a7. A piece goes one link by"
    " road, or any way along one straight railway (= and #). The higher rank wins a fight, and"
    " equals both fall. A bomb falls with anything, and a mine stops all but an engineer. Nothing"
    " can be attacked in a camp ( )."
)
_SETUP = (
    "Take the enemy flag, which is in one of the two headquarters { }. First arrange your army:"
    " pick two pieces to swap them, or type shuffle. Then type next."
)
_PRIMERS = {
    DARK: (
        _SETUP,
        _FIGHTS,
        "You never see the enemy's ranks, but the board keeps what you have proved: 6+ is rank 6"
        " or more. Type look a7 for what a piece can still be, and guess a7 bomb to mark it.",
    ),
    OPEN: (_SETUP, _FIGHTS),
    FLIP: (
        "All the pieces lie face down. Pick one twice, or type flip c6, to turn it up: the first"
        " gives you your colour. Each turn, flip a piece or move one of yours. Take the enemy flag,"
        " or every piece that can move. The card says who may take a flag.",
        _FIGHTS,
    ),
}
_board = cache(draw_board)


class JunqiPresenter(Presenter[State]):
    preferences = (
        Option(
            "pieces",
            "letters",
            "How military chess names its pieces",
            ("letters", "chinese"),
            script="\u519b",
        ),
    )

    def __init__(self, rules: JunqiRules) -> None:
        self._rules, self._settings = rules, rules.settings
        self.primer = _PRIMERS[rules.settings.mode]
        self._example = per_view(self._good_move)
        self.queries = Queries(rules).by_name
        self.verbs = {
            "move": Verb("move FROM TO", "Move a piece: move c5 c4, or just c5 c4"),
            "attack": Verb("attack FROM TO", "Attack: attack a6 a7, or just a6 a7", Tone.TARGET),
            "flip": Verb(
                "flip POINT", "In flip mode, turn a piece face up: flip c6", prompted=True
            ),
            "swap": Verb("swap POINT POINT", "In the set-up, exchange two pieces: swap a2 b2"),
            "next": Verb("next", "Finish the set-up.", from_cell=False),
        }

    def board(self, seat: str | None) -> DrawnBoard:
        return _board(seat == COLOURS[BLUE] and self._settings.mode != FLIP)  # J1, J35

    def scene(self, view: State, viewer: Viewer) -> Scene:
        book, chinese = self._book(view, viewer), viewer.preferences.get("pieces") == "chinese"
        slots = self.board(viewer.seat).drawings[viewer.zoom].slots
        status = self._rules.status(view)
        strength = (f"{COLOUR_NAMES[c]} {pages.on_board(book, c)}" for c in (RED, BLUE))
        return Scene(
            headline=(
                "Set-up" if view.setups_due else f"Turn {status.turn}",
                self._whose_turn(view),
                ", ".join(strength),
            ),
            prompt=self._prompt(view, viewer),
            corner=self._corner(view),
            stamps=tuple(stamps(book, slots, chinese, watching=viewer.seat is None)),
            lights={NAMES[point]: Tone.TRAIL for point in view.last or ()},
            panel=panel(book, viewer, chinese),
        )

    def _whose_turn(self, view: State) -> str:
        if view.ending:
            winner = view.ending.winner
            return "Drawn" if winner is None else f"{COLOUR_NAMES[winner]} wins"
        name = adjudication.name(view, view.player, self._rules.seats)
        return f"{name} to {'set up' if view.setups_due else 'move'}"

    def _corner(self, view: State) -> str:
        """The count toward a draw once it is near, and until then the last move."""
        counts = (
            (self._settings.quiet_limit, len(view.quiet)),
            (self._settings.max_plies, view.plies),
        )
        left = min((limit - count for limit, count in counts if limit), default=None)
        if left is not None and left <= _NEAR_A_DRAW and view.plies and not view.ending:
            return f"Draw in {plural(left, 'move')}"
        return adjudication.call(view.last, view.last_fight) if view.last else ""

    def _prompt(self, view: State, viewer: Viewer) -> str:
        name = adjudication.name(view, view.player, self._rules.seats)
        if view.ending:
            return "The game is over. Type rewind to walk through it, all face up, or new."
        if not viewer.active:
            return f"{name} is {'setting up' if view.setups_due else 'to move'}."
        if viewer.picks and viewer.picks[0] in POINT:
            return self._selection(view, POINT[viewer.picks[0]])
        if view.setups_due:
            return f"You are {name}. Pick two pieces to swap, or type shuffle. Type next to begin."
        if view.colour is None:
            which = "flip" if self._settings.colour_by == "first_flip" else "engineer"
            return f"Pick a piece twice, or type flip c6. The first {which} gives you its colour."
        if view.face_down:
            return f"You are {name}. Move a piece, or flip one: pick it twice."
        example = self._example(view)
        return f"You are {name}. Pick a piece and where it goes, or type a move such as {example}."

    def _good_move(self, view: State) -> str:
        moves = [action for action in self._rules.actions(view) if action[0] == "move"]
        best = max(moves, key=partial(self.rank_target, view), default=self._rules.default(view))
        return " ".join(best[1:])

    def _selection(self, view: State, point: int) -> str:
        kind = KIND[view.label_at(point)]
        if kind == UNKNOWN:
            return f"Pick {NAMES[point]} again to flip it."
        piece = f"{ARMY[kind].name} {NAMES[point]}"
        if view.setups_due:
            return f"{piece}: pick a piece marked + to swap with."
        ends = [end for start, end in legal_moves(view, self._settings) if start == point]
        targets = sum(view.board[end] != EMPTY for end in ends)
        reach = plural(len(ends) - targets, "point")
        return f"{piece}: {reach} in reach (+), {plural(targets, 'target')} (!)."

    def card(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return tuple(pages.card(self._settings))

    def score(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return tuple(pages.score(self._book(view, viewer)))

    def report(self, view: State, viewer: Viewer) -> dict[str, object]:
        book = self._book(view, viewer)
        return {
            "mode": self._settings.mode,
            "pieces": [
                _entry(book, piece) | {"at": NAMES[point], "count": 1}
                for point, piece in enumerate(view.board)
                if piece != EMPTY
            ],
            "casualties": [_entry(book, piece) for piece in view.removed()],
            "settled": view.colour is not None,
            "quiet": len(view.quiet),
            "reason": view.ending and view.ending.reason,
        }

    def spell(self, view: State, words: Sequence[str]) -> Action:
        return parse.spell(view, self._rules, words)

    def vocabulary(self, view: State) -> Sequence[str]:
        return parse.VOCABULARY

    def rank_start(self, view: State, viewer: Viewer, cell: str) -> int:
        """In play, the pieces nearest the enemy first. All are below 0."""
        if view.setups_due or self._settings.mode == FLIP or view.colour is None:
            return 0
        own = COLOUR[view.label_at(POINT[cell])] == view.colour
        return row_of(seen_by(view.colour, POINT[cell])) - ROWS - 1 if own else 0

    def rank_target(self, view: State, action: Action) -> float:
        """An attack ranks by its odds; a move by reaching a camp, and then by going forward."""
        if action[0] not in ("move", "attack"):
            return 0.0
        start, end = as_move(action)
        if action[0] == "move":
            forward = (row_of(end) - row_of(start)) * (-1 if view.colour == BLUE else 1)
            leaves, enters = CAMPS >> start & 1, CAMPS >> end & 1
            return -1.0 if locked(end, self._settings) else (enters - leaves) / 2 + forward / 50
        odds = Notebook(view, self._rules, {}).odds(view.board[start], view.board[end])
        return 2 + odds.get("WIN", 0.0) - odds.get("LOSS", 0.0)

    def _book(self, view: State, viewer: Viewer) -> Notebook:
        return Notebook(view, self._rules, viewer.notes)


def _entry(book: Notebook, piece: int) -> dict[str, object]:
    label = book.view.pieces[piece]
    entry: dict[str, object] = {
        "side": (*COLOURS, "?")[COLOUR[label]],
        "kind": "?" if KIND[label] == UNKNOWN else label.lower(),
    }
    if piece in book.view.face_down:
        entry["face_down"] = True
    elif book.is_hidden(piece):
        entry["may_be"] = [ARMY[kind].label for kind in book.kinds(piece)]
    return entry
