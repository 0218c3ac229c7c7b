"""Beside the board: the point under the cursor, then the ranks and what each side has lost."""

import textwrap

from instantwar.core.presenter import Viewer
from instantwar.core.text import Line, Span, line, spread
from instantwar.core.tones import Tone
from instantwar.games.junqi.board import NAMES, POINT, RAILS, terrain
from instantwar.games.junqi.pieces import (
    ARMY,
    BLUE,
    BOMB,
    BY_RANK,
    COLOUR,
    COLOUR_NAMES,
    FLAG,
    MINE,
    MOVERS,
    RED,
    SOLDIERS,
    UNKNOWN,
)
from instantwar.games.junqi.rules.combat import locked
from instantwar.games.junqi.rules.moves import legal_moves
from instantwar.games.junqi.rules.setups import breach, home
from instantwar.games.junqi.state import EMPTY
from instantwar.games.junqi.ui.drawing import PANEL_WIDTH
from instantwar.games.junqi.ui.notebook import Notebook, in_short, percent

_ABOUT_LINES = 5  # with the 13 of the table, the 18 that are sure to show
_SHORT = {"fm": "Marshal", "mg": "Maj.Gen.", "bg": "Brig.", "lt": "Lieut."}
_TRAITS = {BOMB: "Dies with its foe", MINE: "Never moves", FLAG: "Never moves"}
_SETUP_LIMITS = {BOMB: "Not in front row", MINE: "Back two rows", FLAG: "In an HQ"}
_GROUND = {"camp": "Safe from attack", "hq": "Headquarters"}
_SURE = {"WIN": "It wins", "BOTH": "Both fall", "LOSS": "It loses"}


def panel(book: Notebook, viewer: Viewer, chinese: bool) -> tuple[Line, ...]:
    focus = POINT.get(viewer.cursor or "")
    picked = POINT.get(viewer.picks[0]) if viewer.picks else None
    about: list[Line] = []
    if focus is not None:
        order = _order(book, picked, focus) if viewer.active else []
        about = [*_point(book, focus, chinese)[: _ABOUT_LINES - len(order)], *order]
        about += [()] * (_ABOUT_LINES - len(about))
    return (*about, *_ranks(book, chinese))


def place_name(point: int) -> str:
    return "railway" if RAILS[point] else terrain(point).replace("hq", "HQ")


def _point(book: Notebook, point: int, chinese: bool) -> list[Line]:
    view, piece = book.view, book.view.board[point]
    kind = book.certain(piece)
    owner = "" if piece == EMPTY else ("Red", "Blue", "")[COLOUR[view.pieces[piece]]]
    lines = [spread(f"{NAMES[point]} {owner}", place_name(point), PANEL_WIDTH, Tone.HEADING)]
    if piece == EMPTY:
        return [*lines, line(_GROUND.get(terrain(point), "Empty"), Tone.QUIET)]
    if kind == UNKNOWN and piece in view.face_down:
        return [*lines, line("Face down")]
    if kind == UNKNOWN:
        may_be = textwrap.wrap(f"May be {in_short(book.kinds(piece))}", PANEL_WIDTH)
        guess = book.guess(piece)
        guessed = [line(f"Your guess: {ARMY[guess].label.upper()}")] if guess != UNKNOWN else []
        return [*lines, *map(line, may_be), *guessed]
    trait = f"Rank {kind} of 9" if kind in SOLDIERS else _TRAITS[kind]
    if view.setups_due:
        trait = _SETUP_LIMITS.get(kind, trait)
    elif kind in MOVERS and locked(point, book.settings):
        trait = "Locked in"
    name = f"{ARMY[kind].chinese} {ARMY[kind].pinyin}" if chinese else ARMY[kind].name
    return [*lines, line(name), line(trait, Tone.QUIET)]


def _order(book: Notebook, picked: int | None, point: int) -> list[Line]:
    """What Enter would do here."""
    view = book.view
    if point in view.face_down:
        return [line("Enter: flip" if picked == point else "Enter twice: flip", Tone.GOOD)]
    if picked is None or picked == point:
        return []
    if view.setups_due:
        if not {picked, point} <= set(home(view.player)):
            return []
        barred = breach(book.certain(picked), point) or breach(book.certain(point), picked)
        return [line("Not allowed", Tone.BAD) if barred else line("Enter: swap", Tone.GOOD)]
    if (picked, point) not in legal_moves(view, book.settings):
        return []
    if view.board[point] == EMPTY:
        if locked(point, book.settings):
            return [line("It cannot leave", Tone.BAD), line("Enter: move", Tone.GOOD)]
        return [line("Enter: move", Tone.GOOD)]
    odds = book.odds(view.board[picked], view.board[point])
    if len(odds) == 1:
        (result,) = odds
        tone = Tone.BAD if result == "LOSS" else Tone.PLAIN
        return [line(_SURE[result], tone), line("Enter: attack", Tone.GOOD)]
    return [
        line(" ".join(f"{result:>5}" for result in odds), Tone.QUIET),
        line(" ".join(f"{percent(chance):>5}" for chance in odds.values())),
        line("Enter: attack", Tone.GOOD),
    ]


def _ranks(book: Notebook, chinese: bool) -> list[Line]:
    """The army from the top down. A column for each colour counts the losses that are known."""
    lost = book.lost(RED), book.lost(BLUE)
    lines = [spread("Rank     Lost", "R b", PANEL_WIDTH, Tone.QUIET)]
    for kind in BY_RANK:
        label = ARMY[kind].label
        name = (
            ARMY[kind].chinese + " " * 4 if chinese else f"{_SHORT.get(label, ARMY[kind].name):8}"
        )
        counts = (
            Span(f" {gone[kind] or '.'}", Tone.BAD if gone[kind] else Tone.QUIET) for gone in lost
        )
        lines.append((Span(f"{kind if kind in SOLDIERS else ' '} {label.upper()} {name}"), *counts))
    for name, gone in zip(COLOUR_NAMES, lost, strict=True):
        if gone[UNKNOWN]:
            lines.append(spread(f"{name}, unknown", str(gone[UNKNOWN]), PANEL_WIDTH, Tone.QUIET))
    return lines
