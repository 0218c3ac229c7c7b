"""One author's window: the draft, its past, the brush in hand and what was last measured."""

from collections import Counter
from typing import NamedTuple

from instantwar.console.reply import Message, say
from instantwar.console.services import Services
from instantwar.console.session import BaseSession
from instantwar.console.zoom import choose_zoom
from instantwar.core.definition import Document
from instantwar.core.errors import Refusal
from instantwar.core.fields import Findings
from instantwar.core.tones import Tone
from instantwar.editor.balance import Balance
from instantwar.editor.draft import Draft, LiveBoard
from instantwar.editor.source import Source
from instantwar.editor.tasks import EditorTask
from instantwar.storage import preferences

_MOST_UNDONE = 1000


class Edit(NamedTuple):
    before: Document
    line: str  # that made it


class EditSession(BaseSession):
    def __init__(self, services: Services, written: str) -> None:
        super().__init__(services)
        self.source = source = Source(services.paths, written)
        try:
            self.draft = Draft(source.original, source.name)
        except Refusal:  # again, for faults that name the file and their lines
            Draft(source.original, source.name, Findings(written, source.lines))
            raise
        self._live = LiveBoard(self.draft.ground)
        self.cursor: str | None = None
        self.brush = ""  # a command that lacks only its hexes
        self.pen_down = False
        self.zoom_chosen = ""
        self.balance: Balance | None = None  # until the next edit
        self.task: EditorTask | None = None  # under way
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self.trouble = ""  # why the draft could not be kept
        self.recovered = self._recover()

    @property
    def unsaved(self) -> bool:
        """Whether there are edits to lose. A new file that is untouched has none."""
        return self.draft.document != (self.source.saved or self.source.original)

    @property
    def live(self) -> LiveBoard:
        self._live = self._live.showing(self.draft.ground)
        return self._live

    @property
    def is_saved(self) -> bool:
        return self.draft.document == self.source.saved

    @property
    def preferences(self) -> dict[str, str]:
        return self.services.preferences.values(preferences.COMMON)

    @property
    def zoom(self) -> str:
        wanted = self.zoom_chosen or self.preferences["zoom"]
        return choose_zoom(self.live.board, wanted, self.services.window)

    def edit(self, document: Document, line: str, sound: bool = False) -> bool:
        """Make a change, if it is one. A `sound` one is refused if it brings a new fault."""
        document = self.source.settled(document)
        if document == self.draft.document:
            return False
        draft = self.draft.edited(document)
        if sound and (new := _causes(draft) - _causes(self.draft)):
            raise Refusal("\n".join(new))
        self.done = [*self.done[-_MOST_UNDONE:], Edit(self.draft.document, line)]
        self.draft, self.undone, self.balance = draft, [], None
        return True

    def join_last_two(self) -> None:
        """They are one stroke of the brush, and are undone as one."""
        self.done.pop()

    def step(self, origin: list[Edit], end: list[Edit], count: int) -> list[str]:
        """Undo or redo, by the lists that edits pass between. Returns their lines."""
        document, lines = self.draft.document, []
        for _ in range(min(count, len(origin))):
            edit = origin.pop()
            end.append(Edit(document, edit.line))
            document = edit.before
            lines.append(edit.line)
        self.draft, self.balance = self.draft.edited(document), None
        return lines

    def keep(self) -> tuple[Message, ...]:
        """Put the draft on disk, and say when that stops or starts working."""
        was, self.trouble = self.trouble, ""
        try:
            self.source.keep_draft(self.draft.document)
        except Refusal as refusal:
            self.trouble = str(refusal)
        if self.trouble == was:
            return ()
        if self.trouble:
            return say(f"Edits cannot be kept until you save them: {self.trouble}.", Tone.BAD)
        return say("Unsaved edits are being kept again.", Tone.GOOD)

    def _recover(self) -> bool:
        document = self.source.recover()
        try:
            if document is not None:
                Draft(document, self.source.name)  # it comes from a file, so all of it is read
            return document is not None and self.edit(document, "the recovered edits")
        except Refusal:
            return False


def _causes(draft: Draft) -> Counter[str]:
    """The faults without their places, which shift when a unit is erased."""
    causes = (fault.partition(": ")[2] or fault for fault in draft.faults)
    return Counter(causes)
