"""The editor's door for front ends."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from instantwar.console import interpreter
from instantwar.console.base import BaseConsole
from instantwar.console.reply import Frame, Reply, Screen, say
from instantwar.console.services import Services
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import resolve
from instantwar.editor import commands, edits, screen
from instantwar.editor.ground import line_through
from instantwar.editor.session import EditSession
from instantwar.editor.tasks import EditorTask
from instantwar.editor.trial import Trial
from instantwar.engine.launch import Launch, Launcher
from instantwar.storage.crash import report_fault
from instantwar.system.paths import Paths

_MENU = "brush set briefing check try balance undo redo save zoom help quit"


class Editor(BaseConsole):
    """Raises `Refusal` only when it is made, if the file cannot be opened."""

    _session: EditSession

    def __init__(self, paths: Paths, written: str, launch: Launch) -> None:
        self._session = EditSession(Services(paths, Launcher(launch)), written)
        self._trial: Trial | None = None
        self._commands = commands.table(self._try)
        self._stroke: list[str] = []  # the hexes that the brush has touched since it came down
        self._stroke_edits = 0

    @property
    def current(self) -> BaseConsole:
        return self._trial or self

    def open(self) -> Reply:
        session, source = self._session, self._session.source
        what = "Editing" if source.saved else "This will be saved as"
        messages = say("\n".join(source.notices), Tone.QUIET)
        messages += say(f'{what} {source.shown}. Type "help" for a guide.', Tone.HEADING)
        if session.recovered:
            messages += say("Your unsaved edits are back. To drop them, type undo.", Tone.GOOD)
        return Reply(messages=messages, fresh=True, show_board=True)

    def send(self, line: str, watching: bool = False) -> Reply:
        session, before = self._session, self._session.draft
        stopped, was_down = self._stop_task(), session.pen_down
        self._stroke = []
        reply = interpreter.settled(session, line) or interpreter.worded(lambda: self._read(line))
        if session.pen_down and not was_down and session.cursor:
            return stopped.followed_by(self.pick(session.cursor))
        notices = session.keep() if session.draft is not before else ()
        return stopped.followed_by(replace(reply, messages=reply.messages + notices))

    def _read(self, text: str) -> Reply:
        session, line = self._session, Tokens.read(text)
        if not line.words:
            return Reply(messages=say(session.question.text if session.question else ""))
        if interpreter.is_answer(line.words[0]):
            raise Refusal("Answer y or n alone." if session.question else "Nothing has been asked.")
        with session.new_line():
            return self._commands[resolve(line.words[0], self._commands, "command")].run(
                session, line
            )

    def pick(self, cell: str) -> Reply:
        self._stroke, self._stroke_edits = [], 0
        if not self._session.brush:
            return Reply(messages=say(screen.describe(self._session, cell)), cursor=cell)
        return self._brush([cell])

    def drag(self, cell: str) -> Reply:
        session = self._session
        if not session.brush:
            return Reply()
        if not self._stroke:
            return self.pick(cell)
        return self._brush(line_through(session.draft.ground, [self._stroke[-1], cell])[1:])

    def _brush(self, cells: list[str]) -> Reply:
        """A stroke touches each hex once, so that going back over it raises nothing twice."""
        session, before = self._session, self._session.draft
        fresh = [cell for cell in cells if cell not in self._stroke]
        self._stroke += cells
        if not fresh:
            return Reply()
        reply = interpreter.worded(lambda: edits.use_brush(session, fresh))
        if session.draft is before:
            return replace(reply, cursor=None)
        if self._stroke_edits:
            session.join_last_two()
        self._stroke_edits += 1
        return replace(reply, messages=reply.messages + session.keep(), cursor=None)

    def cancel(self) -> Reply:
        session = self._session
        if self.asking:
            return self.send("n")
        if self.job():
            return self._stop_task()
        session.brush = session.brush if session.pen_down else ""
        session.pen_down = False
        return Reply()

    @property
    def is_working(self) -> bool:
        return self.job() is not None

    def job(self) -> EditorTask | None:
        return self._session.task

    def deliver(self, job: EditorTask) -> Reply:
        self._session.task, reply = None, job.reply()
        if job.error is None:
            return reply
        report = report_fault(self._session.services.paths, job.error)
        fault = say(f"The computer made a mistake. {report}", Tone.BAD)
        return replace(reply, ok=False, messages=reply.messages + fault)

    def _stop_task(self) -> Reply:
        if job := self.job():
            job.cancel()
        return self.deliver(job) if job else Reply()

    def is_immediate(self, line: str) -> bool:
        """A line that is typed while the battles are played waits for their result."""
        word = line.strip().lower()
        return bool(word) and "quit".startswith(word)

    def _try(self, session: EditSession, line: Tokens) -> Reply:
        scenario = replace(session.draft.playable(), sequel="")
        self._trial = Trial(session.services, scenario, "".join(line.arguments), self._come_back)
        session.pen_down = False
        return self._trial.open()

    def _come_back(self) -> Reply:
        self._trial = None
        messages = say("Back in the editor.", Tone.HEADING)
        return Reply(messages=messages, cursor=self._session.cursor, fresh=True)

    def screen(
        self, cursor: str | None = None, typed: str = "", frame: Frame | None = None
    ) -> Screen:
        session = self._session
        session.cursor = cursor if cursor in session.live.board.cells else None
        return screen.screen(session)

    def complete(self, text: str) -> list[str]:
        *done, begun = text.lower().split() + [""] * (not text.strip() or text.endswith(" "))
        known: list[str] = list(self._commands)
        if done:
            command = self._commands.get(done[0])
            ways = (way.split() for way in command.choices(self._session)) if command else ()
            given = len(done) - 1
            known = [way[given] for way in ways if way[:given] == done[1:] and way[given:]]
        return [" ".join((*done, word)) for word in dict.fromkeys(known) if word.startswith(begun)]

    def command_menu(self) -> Menu:
        rows = (Choice(name, name, self._commands[name].help) for name in _MENU.split())
        return Menu("Editor", tuple(rows))

    @property
    def preferences(self) -> Mapping[str, str]:
        return self._session.preferences

    def report(self, cells: bool = False) -> dict[str, object]:
        session = self._session
        report = screen.report(session)
        if cells:
            report["cells"] = [asdict(cell) for cell in session.live.board.cells.values()]
        return report

    def rescue(self) -> bool:
        """After an internal error: whether there are unsaved edits, and they are safe on disk."""
        self._session.keep()
        return self._session.unsaved and not self._session.trouble
