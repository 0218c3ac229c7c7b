"""The pieces as they are stamped on the board."""

from collections.abc import Iterator, Mapping

from instantwar.core.board import Slot
from instantwar.core.scene import Stamp
from instantwar.core.text import Line, Span, line
from instantwar.core.tones import Tone
from instantwar.games.junqi.board import NAMES
from instantwar.games.junqi.pieces import (
    ARMY,
    BLUE,
    COLOUR,
    FACE_DOWN,
    FLAG,
    LABELS,
    MINE,
    SOLDIERS,
    UNKNOWN,
)
from instantwar.games.junqi.state import EMPTY
from instantwar.games.junqi.ui.notebook import Notebook

_TONES = (Tone.RED, Tone.BLUE)
_GUESS_TONES = (Tone.RED_GHOST, Tone.BLUE_GHOST)
_WATCHED = ("R?", "b?")  # for an onlooker, to whom both armies are hidden


def stamps(
    book: Notebook, slots: Mapping[str, Slot], chinese: bool, watching: bool
) -> Iterator[Stamp]:
    for point, piece in enumerate(book.view.board):
        if piece != EMPTY:
            slot = slots[NAMES[point]]
            yield Stamp(slot.x, slot.y, _counter(book, piece, slot.width, chinese, watching))


def _counter(book: Notebook, piece: int, width: int, chinese: bool, watching: bool) -> Line:
    view = book.view
    if book.certain(piece) == UNKNOWN and piece in view.face_down:
        return line(FACE_DOWN.center(width), Tone.GREY)
    colour, kind = COLOUR[view.pieces[piece]], book.certain(piece)
    tone, sign = _TONES[colour], ""
    if piece in view.face_down:  # shown only because the game is over
        tone = _GUESS_TONES[colour]
    elif kind == UNKNOWN and (kind := book.guess(piece)) != UNKNOWN:
        tone, sign = _GUESS_TONES[colour], "?"
    if kind == UNKNOWN:
        floor = book.floor(piece)
        face = _WATCHED[colour] if watching else f"{floor}+" if floor else FACE_DOWN
        return line(face.center(width), tone)
    face = LABELS[colour][kind]
    if chinese:
        # Characters have no case, so Blue's need a mark where there is no colour.
        name, sign = ARMY[kind].chinese, sign or "~" * (colour == BLUE)
        face = f" {name}" if width > 2 else name[kind in (MINE, FLAG)]
    elif width > 2:
        face = f" {face} {kind}" if kind in SOLDIERS else f"  {face} "
    return (Span(face, tone), Span(sign or " " * (width > 2), tone))
