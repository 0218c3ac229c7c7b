"""What the console hands to a front end."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.board import Board
from instantwar.core.scene import Menu, Scene
from instantwar.core.text import Page
from instantwar.core.tones import Tone
from instantwar.core.words import printable


class Message(Struct, frozen=True):
    """A line for the log, ready to print."""

    text: str
    tone: Tone = Tone.PLAIN
    kill: bool = False  # it tells of one


class Frame(Struct, frozen=True):
    """A moment for the screen to show on its way to the present. The game has already moved on."""

    view: object  # for `Console.screen`
    messages: tuple[Message, ...] = ()  # logged when the frame is shown, or skipped
    cells: tuple[str, ...] = ()  # where it happened: keep these in view
    linger: float = 1.0  # times the player's pace
    sheet: Page | None = None
    keeps_keys: bool = False  # the key that skips it is obeyed as well


class Reply(Struct, frozen=True, kw_only=True):
    """The answer to a line, a pick or a finished job. The frames come first, then the rest."""

    ok: bool = True
    frames: tuple[Frame, ...] = ()
    messages: tuple[Message, ...] = ()
    page: Page | None = None  # to be read and closed
    menu: Menu | None = None  # open until a row is chosen or the player does something else
    cursor: str | None = None  # the map cursor goes here
    show_board: bool = False  # line mode prints the board; the screen closes what covers it
    fresh: bool = False  # another game, or another seat's eyes: clear the log first
    wait: bool = False  # line mode answers only once no other person is awaited
    quit: bool = False
    report: Mapping[str, object] = {}  # as in an `Answer`

    def followed_by(self, later: "Reply") -> "Reply":
        """Two replies as one, which is accepted or refused as the later is."""
        frames, messages = self.frames, self.messages + later.messages
        if later.frames:
            first, *others = later.frames
            frames += replace(first, messages=self.messages + first.messages), *others
            messages = later.messages
        return replace(later, frames=frames, messages=messages, page=later.page or self.page)


def say(text: str, tone: Tone = Tone.PLAIN) -> tuple[Message, ...]:
    """A message for each line of a text that may have come from a player or a file."""
    return tuple(Message(line, tone) for line in printable(text).split("\n") if line)


class Note(Struct, frozen=True):
    """One of the enemy's deeds since the player's last order."""

    text: str
    brief: str
    cells: tuple[str, ...]


class Screen(Struct, frozen=True):
    """All that is shown now."""

    title: str  # "sc3 Adrada Bridge"
    board: Board
    zoom: str  # one that the board has
    scene: Scene  # with the selection lit; its prompt is the question, while one is open
    notes: tuple[Note, ...] = ()  # these stay in view until the player acts
    focus: str | None = None  # the cell last named in a half-typed order: keep it in view
    active: bool = False  # the decision is the player's, now
    may_end: bool = False  # `next` can be given now
    lesson: str = ""  # what a tutorial asks for next
    story: str = ""  # what the scenario has said since the viewer's last order
    curtain: bool = False  # the keyboard is changing hands: show only the prompt and the sheet
    keys: Mapping[str, str] = {}  # while not empty, these keys send these lines, as in `rewind`
    hints: Mapping[str, str] = {}  # in place of the map's usual ones, each with its key
    paints: bool = False  # a dragged mouse goes to `drag`
    repainted: tuple[str, ...] = ()  # each cell that has changed since `board` was made, in turn
    pen_down: bool = False  # and so does each step of the cursor
    turn: tuple[int, str | None] | None = None  # its number and owner; None in a frame or the past
    audience: str = ""  # the seat whose secrets are shown, if there are any
