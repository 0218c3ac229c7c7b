"""The card and the score."""

from collections.abc import Iterator

from instantwar.core.text import Block, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.junqi.options import DARK, FLIP, OPEN, Settings
from instantwar.games.junqi.pieces import (
    ARMY,
    BLUE,
    BOMB,
    BY_RANK,
    COLOUR,
    COLOUR_NAMES,
    ENGINEER,
    FLAG,
    MINE,
    RED,
    ROSTER,
    SOLDIERS,
    UNKNOWN,
)
from instantwar.games.junqi.ui.notebook import Notebook

_MODES = {
    DARK: "Dark mode: you never see the enemy's ranks. The referee says only who fell.",
    OPEN: "Open mode: each army is set up unseen, and then every piece is shown.",
    FLIP: "Flip mode: the pieces lie face down. A turn is one flip, or one move of your colour.",
}
_TAKERS = {
    "any": "Any soldier",
    "smallest": "Only the lowest rank left",
    "engineer": "Only an engineer",
}


def card(settings: Settings) -> Iterator[Block]:
    yield Prose(_MODES[settings.mode])
    yield ()
    yield Prose(
        "To win, take the enemy flag, or leave the enemy with no move. The higher rank wins a"
        " fight, and equal ranks both fall."
    )
    bomb = ", or a bomb," if settings.bomb_takes_flag else ""
    when = ", once its three mines are gone" if settings.flag_needs_mines else ""
    yield Prose(f"{_TAKERS[settings.flag_taker]}{bomb} may take the flag{when}.")
    yield ()
    notes = {
        ENGINEER: "clears mines; turns on railways",
        BOMB: "falls with whatever it meets",
        MINE: "never moves; kills other soldiers",
        FLAG: "never moves",
    }
    yield from table(
        [
            ("Rank", "", "Piece", "Pinyin", "Each", ""),
            *(
                (
                    kind if kind in SOLDIERS else "",
                    ARMY[kind].label.upper(),
                    ARMY[kind].name,
                    ARMY[kind].pinyin,
                    ARMY[kind].number,
                    notes.get(kind, ""),
                )
                for kind in BY_RANK
            ),
        ],
        "><<<><",
    )


def on_board(book: Notebook, colour: int) -> int:
    view = book.view
    lost = sum(COLOUR[view.pieces[piece]] == colour for piece in view.removed())
    return len(ROSTER) - lost


def score(book: Notebook) -> Iterator[Block]:
    view, limit = book.view, book.settings.quiet_limit
    yield Prose(f"{plural(view.plies, 'move')} played, and {plural(len(view.fights), 'fight')}.")
    if view.quiet and limit and not view.ending:
        yield Prose(
            f"Quiet moves in a row, by both sides: {len(view.quiet)}. At {limit} it is a draw."
        )
    for colour in (RED, BLUE):
        yield ()
        yield line(
            f"{COLOUR_NAMES[colour]} has {on_board(book, colour)} of {len(ROSTER)} pieces",
            Tone.HEADING,
        )
        lost = book.lost(colour)
        known = [plural(lost[kind], ARMY[kind].name) for kind in BY_RANK if lost[kind]]
        unknown = [f"{lost[UNKNOWN]} unknown"] if lost[UNKNOWN] else []
        yield Prose(", ".join(known + unknown) or "nothing", lead="Lost: ")
