"""Dark mode's own commands: to guess at a piece, and to read the whole notebook."""

from collections.abc import Sequence
from functools import partial

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.text import Page, Prose, table
from instantwar.core.words import plural
from instantwar.games.junqi.board import NAMES, POINT, POINTS
from instantwar.games.junqi.pieces import ARMY, COLOUR, LABELS, NOBODY, RED, UNKNOWN, a
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.state import EMPTY, State
from instantwar.games.junqi.ui.notebook import Notebook, in_short, in_words
from instantwar.games.junqi.ui.parse import terms

_HEADINGS = ("Now", "Began", "Can be", "Guess", "Last seen")


def queries(rules: JunqiRules) -> dict[str, Query[State]]:
    return {
        "guess": Query(
            "guess POINT [PIECE]",
            "Mark an enemy piece: guess a7 bomb. With no piece, rub the mark out.",
            partial(_guess, rules),
        ),
        "notebook": Query("notebook", "All that is known of the enemy.", partial(_read, rules)),
    }


def _guess(rules: JunqiRules, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
    named = list(terms(words))
    points = [term for term in named if isinstance(term, str)] or [viewer.cursor or ""]
    kinds = [term for term in named if isinstance(term, int)]
    if points[1:] or kinds[1:] or points[0] not in POINT or not named:
        raise Refusal("Name a point and a piece, as in guess a7 bomb.")
    book, at = Notebook(view, rules, viewer.notes), points[0]
    piece = view.board[POINT[at]]
    if viewer.seat is None:
        raise Refusal("An onlooker keeps no notes.")
    if piece == EMPTY or not book.is_hidden(piece):
        raise Refusal(f"There is no hidden piece on {at} to guess at.")
    if not kinds:
        return Answer(f"There is now no guess on {at}.", notes={NAMES[piece]: ""})
    if kinds[0] not in book.kinds(piece):
        raise Refusal(f"{at} cannot be {a(kinds[0])}. It is {in_words(book.kinds(piece))}.")
    text = f"{at} is marked as {a(kinds[0])}. The mark will follow the piece."
    return Answer(text, notes={NAMES[piece]: ARMY[kinds[0]].label})


def _read(rules: JunqiRules, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
    book, own = Notebook(view, rules, viewer.notes), rules.colour(view, viewer.seat)
    enemies = [piece for piece in POINTS if COLOUR[view.pieces[piece]] not in (own, NOBODY)]
    noted = [piece for piece in enemies if _is_noted(book, piece)]
    rows = [_row(book, piece) for piece in sorted(noted, key=lambda n: n not in view.board)]
    rest = plural(len(enemies) - len(noted), "piece has", "pieces have")
    closing = Prose(f"{rest} neither moved nor fought. Look at any piece to learn more.")
    listed = [*table([_HEADINGS, *rows]), ()] if rows else []
    return Answer(page=Page("Notebook", (*listed, closing)))


def _is_noted(book: Notebook, piece: int) -> bool:
    return any(book.history(piece)) or {book.certain(piece), book.guess(piece)} != {UNKNOWN}


def _row(book: Notebook, piece: int) -> tuple[str, ...]:
    board, guess = book.view.board, book.guess(piece)
    return (
        NAMES[board.index(piece)] if piece in board else "gone",
        NAMES[piece],
        in_short(book.kinds(piece)),
        "" if guess == UNKNOWN else LABELS[RED][guess],
        ["", *book.history(piece)][-1],
    )
