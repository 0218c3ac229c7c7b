"""The questions that a player may ask of the board: look, odds and danger."""

from collections import Counter
from collections.abc import Iterator, Sequence

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.tones import Tone
from instantwar.core.words import listing
from instantwar.games.junqi.board import CAMPS, NAMES, members, reach, terrain
from instantwar.games.junqi.options import DARK, FLIP
from instantwar.games.junqi.pieces import (
    BOMB,
    BY_RANK,
    COLOUR,
    COLOUR_NAMES,
    ENGINEER,
    FLAG,
    KIND,
    LABELS,
    MINE,
    MOVERS,
    UNKNOWN,
    a,
    title,
)
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.combat import forbidden, locked
from instantwar.games.junqi.rules.moves import piece_moves, reach_of
from instantwar.games.junqi.state import EMPTY, State
from instantwar.games.junqi.ui import favourites, guesses
from instantwar.games.junqi.ui.notebook import Notebook, in_words, percent
from instantwar.games.junqi.ui.panel import place_name
from instantwar.games.junqi.ui.parse import only, places, points_of, terms

_GROUND = {
    "railway": "a post on the railway",
    "post": "a post",
    "camp": "a camp, where no piece can be attacked",
    "HQ": "a headquarters",
}
_TRAITS = {
    ENGINEER: "Rank 1. It clears mines, and turns corners on the railway.",
    BOMB: "It falls together with whatever it meets.",
    MINE: "It never moves, and kills any soldier but an engineer.",
    FLAG: "It never moves, and to lose it is to lose the game.",
}
_RESULTS = {"WIN": "the defender falls", "BOTH": "both fall", "LOSS": "the attacker falls"}


class Queries:
    def __init__(self, rules: JunqiRules) -> None:
        self._rules, self._settings = rules, rules.settings
        self.by_name = {
            "look": Query("look POINT", "What is on a point, or may be: look a7", self._look),
            "odds": Query("odds FROM TO", "How an attack would end: odds a6 a7", self._odds),
            "danger": Query("danger", "Light your pieces that could be attacked.", self._danger),
        }
        if self._settings.mode == DARK:
            self.by_name |= guesses.queries(self._rules)
        if self._settings.mode != FLIP:
            self.by_name |= favourites.QUERIES

    def _book(self, view: State, viewer: Viewer) -> Notebook:
        return Notebook(view, self._rules, viewer.notes)

    def _look(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        named = list(terms(words or ([viewer.cursor] if viewer.cursor else [])))
        if len(named) != 1:
            raise Refusal("Name one point, as in look a7.")
        points = places(view, None, named[0])
        own = [
            p for p in points if COLOUR[view.label_at(p)] == self._rules.colour(view, viewer.seat)
        ]
        point = only(own or points)
        piece, where = view.board[point], f"{NAMES[point]}, {_GROUND[place_name(point)]}"
        if piece == EMPTY:
            closed = (
                " A piece that enters can never leave." if locked(point, self._settings) else ""
            )
            return Answer(f"{where}: empty.{closed}", cursor=NAMES[point])
        about = " ".join(_describe(self._book(view, viewer), piece, point))
        return Answer(f"{where}: {title(view.pieces[piece])}. {about}", cursor=NAMES[point])

    def _odds(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        named = list(terms(words or [*viewer.picks[:1], *filter(None, [viewer.cursor])]))
        if len(named) != 2:
            raise Refusal("Name the attacker and the defender, as in odds a6 a7.")
        start, end = points_of(view, self._rules, named)
        for point in (start, end):
            if view.board[point] == EMPTY or point in view.face_down:
                raise Refusal(f"There is no face-up piece on {NAMES[point]}.")
        one, other = view.label_at(start), view.label_at(end)
        if COLOUR[one] == COLOUR[other]:
            raise Refusal(f"Both those pieces are {COLOUR_NAMES[COLOUR[one]]}'s.")
        odds = self._book(view, viewer).odds(view.board[start], view.board[end])
        if not odds:
            raise Refusal(f"The piece on {NAMES[start]} never moves, so it cannot attack (J10).")
        fight = f"{title(one)} {NAMES[start]} against {title(other)} {NAMES[end]}"
        if len(odds) == 1:
            (result,) = odds
            text = f"{fight}: {result}, {_RESULTS[result]}."
        else:
            shares = ", ".join(f"{result} {percent(chance)}" for result, chance in odds.items())
            text = f"{fight}: about {shares}, if every army that fits is as likely as another."
        return Answer(f"{text} {self._obstacle(view, start, end)}".strip(), cursor=NAMES[end])

    def _obstacle(self, view: State, start: int, end: int) -> str:
        """What keeps an attack from being made now, if anything is known to."""
        label = view.label_at(start)
        moves = piece_moves(view, COLOUR[label], self._settings)
        if KIND[label] == UNKNOWN or (start, end) in moves:
            return ""
        if CAMPS >> end & 1:
            return "But a piece in a camp cannot be attacked (J21)."
        return forbidden(view, KIND[label], end, self._settings) or "It is out of reach now."

    def _danger(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        colour = self._rules.colour(view, viewer.seat)
        colour = view.colour if colour is None else colour
        if colour is None:
            return Answer("Nothing is in danger until the colours are settled.")
        book, enemy = self._book(view, viewer), COLOUR_NAMES[1 - colour]
        threats = sorted(set(_threats(book, colour)))
        direct = dict.fromkeys(NAMES[end] for end, cornering, _ in threats if not cornering)
        others = dict.fromkeys(NAMES[end] for end, _, _ in threats if NAMES[end] not in direct)
        beaten = dict.fromkeys(NAMES[end] for end, _, sure in threats if sure)
        text = f"{enemy} could attack {listing(direct) or 'nothing'}"
        text += f"; with an engineer, {listing(others)} too." if others else "."
        if beaten:
            text += f" {listing(beaten)} would fall."
        return Answer(text, lights=dict.fromkeys([*direct, *others], Tone.DANGER))


def _describe(book: Notebook, piece: int, point: int) -> Iterator[str]:
    view, kind = book.view, KIND[book.view.pieces[piece]]
    if piece in view.face_down and kind == UNKNOWN:
        pool = Counter(view.unturned())
        left = [labels[each] for labels in LABELS for each in BY_RANK if labels[each] in pool]
        counted = " ".join(label if pool[label] == 1 else f"{pool[label]}{label}" for label in left)
        yield f"Still face down: {counted}."
    elif kind == UNKNOWN:
        kinds, deeds = book.kinds(piece), list(book.history(piece))
        yield f"It {'can be' if kinds[1:] else 'must be'} {in_words(kinds)}."
        yield f"It began on {NAMES[piece]}, {listing(deeds)}." if deeds else "It has not moved."
        if kinds[1:] and book.guess(piece) != UNKNOWN:
            yield f"Your guess is {a(book.guess(piece))}."
    else:
        yield _TRAITS.get(kind, f"Rank {kind} of 9.")
        if kind in MOVERS and terrain(point) == "hq" and book.settings.hq_lock:
            yield "It can never leave."


def _threats(book: Notebook, colour: int) -> Iterator[tuple[int, bool, bool]]:
    """Each attack that the enemy may have: its point, whether it needs a hidden piece to be an
    engineer, and whether the defender is sure to fall."""
    view, taken = book.view, book.view.taken
    up = [(at, label) for at, label in view.standing() if at not in view.face_down]
    exposed = sum(1 << at for at, label in up if COLOUR[label] == colour) & ~CAMPS
    for start, label in up:
        if COLOUR[label] == colour or locked(start, book.settings):
            continue
        kinds = book.kinds(view.board[start])
        for kind in (kind for kind in kinds if kind in MOVERS):
            for end in members(reach_of(kind, start, taken) & exposed):
                if not forbidden(view, kind, end, book.settings):
                    cornering = bool(kinds[1:]) and not reach(start, taken) >> end & 1
                    sure = "LOSS" not in book.odds(view.board[start], view.board[end])
                    yield end, cornering, sure and all(each in MOVERS for each in kinds)
