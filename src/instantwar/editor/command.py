"""One row of the editor's table of commands, and what the commands have in common."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from instantwar.console.reply import Reply, say
from instantwar.console.tokens import Tokens
from instantwar.core.definition import Document
from instantwar.core.errors import Refusal
from instantwar.core.hexes import column_row, hex_id, read_hex
from instantwar.core.tones import Tone
from instantwar.core.words import plural, quoted, without_fillers
from instantwar.editor import things
from instantwar.editor.session import EditSession
from instantwar.games.tank.rules.refusals import off_the_map

Run = Callable[[EditSession, Tokens], Reply]


class Command(Struct, frozen=True):
    usage: str
    help: str  # a test holds docs/editor.md to it
    run: Run
    choices: Callable[[EditSession], Iterable[str]] = lambda session: ()  # for Tab

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def hexes(session: EditSession, words: Sequence[str]) -> list[str]:
    """The hexes that some words name. `0305-0608` is the block with those corners."""
    cells = []
    for word in without_fillers(words):
        corners = [column_row(one_hex(session, part)) for part in word.split("-", 1)]
        columns, rows = (range(min(each), max(each) + 1) for each in zip(*corners, strict=True))
        cells += [hex_id(column, row) for row in rows for column in columns]
    return list(dict.fromkeys(cells))


def one_hex(session: EditSession, word: str) -> str:
    cell = read_hex(word)
    if cell is None:
        raise Refusal(f"{quoted(word)} is not a hex. Write column then row, as in 0305.")
    if cell not in session.draft.ground.terrain:
        raise Refusal(off_the_map(session.draft.battle, cell))
    return cell


def split_at_hexes(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words before the first that begins with a digit, and the rest."""
    at = next((n for n, word in enumerate(words) if word[0].isdigit()), len(words))
    return list(words[:at]), list(words[at:])


def take_brush(session: EditSession, *words: str) -> Reply:
    brush = " ".join(words)
    if session.services.window is None:
        raise Refusal(f"Name the hexes, as in: {brush} 0305 0306")
    session.brush = brush
    return Reply()


def apply(
    session: EditSession, document: Document, text: str, cursor: str | None, sound: bool = False
) -> Reply:
    if not session.edit(document, text, sound):
        return Reply(messages=say("That changes nothing.", Tone.QUIET), cursor=cursor)
    return Reply(messages=say(f"{text[0].upper()}{text[1:]}."), cursor=cursor)


def where(cells: Sequence[str]) -> str:
    return cells[0] if len(cells) == 1 else plural(len(cells), "hex", "hexes")


def thing_on(session: EditSession, cell: str, keys: Sequence[str]) -> tuple[str, int]:
    if found := things.on_hex(session.draft.document, cell, keys):
        return found
    raise Refusal(f"There is no {things.NOUNS[keys[0]]} on {cell}.")
