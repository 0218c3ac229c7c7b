"""The order in which things happen: typed lines, the computer's thinking and its moves shown."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

from instantwar.console.base import BaseConsole, Task
from instantwar.console.console import NEWS_EVERY
from instantwar.console.reply import Frame, Message, Reply
from instantwar.core.scene import Menu
from instantwar.core.text import PAGE_WIDTH, Page, Prose
from instantwar.core.tones import Tone
from instantwar.frontends.bell import Bell
from instantwar.frontends.tui.layers import Layer

PACES = {"instant": 0.0, "fast": 0.12, "normal": 0.35, "slow": 0.9}  # seconds to a frame
_PROGRESS_EVERY = 0.3
_GLIMPSE_EVERY = 0.6  # while the computer's turn is skipped, the map is redrawn this seldom
_LONGEST_HUSH = 0.05
_READING_TIME = 3.0  # seconds
_NAP = 0.003
_LOG_LENGTH = 60
_DEEPEST = 8  # pages and menus under the top one
_MOST_WAITING = 1000  # lines
_TOO_MANY = Message(f"{_MOST_WAITING:,} lines were waiting, so the rest were dropped.", Tone.BAD)
_LONGEST_REFUSAL = 6  # rows of the log; a longer one, such as a file's faults, gets a page


# A typed line closes all pages and menus. A chosen row leaves them under what it opens, and a
# step in a form leaves them in any case.
Source = Literal["typed", "chosen", "stepped"]


class _Typed(NamedTuple):
    line: str
    seen: object  # the choice that was on the screen when the line was begun
    source: Source
    ahead: bool  # it was begun before the answer to the last line could have been read


class Thought:
    """A job on its thread. Nothing waits for the thread, so quitting need not."""

    def __init__(self, job: Task, give_way: Callable[[], None], wake: Callable[[], None]) -> None:
        self.job = job
        self.done = False
        self.failure: Exception | None = None
        self.began = time.monotonic()
        threading.Thread(target=self._run, args=(give_way, wake), daemon=True).start()

    def _run(self, give_way: Callable[[], None], wake: Callable[[], None]) -> None:
        try:
            self.job.run(give_way)
        except Exception as error:
            self.failure = error
        self.done = True
        wake()


class Flow:
    """Talks to the console, and keeps what its replies have put on the screen."""

    def __init__(self, console: BaseConsole, wake: Callable[[], None]) -> None:
        self._console = console
        self.bell = Bell(console)
        self.refused: list[tuple[str, str]] = []  # lines and why, until there was time to read them
        self._unread_at = 0.0  # of the last refusal, or of a line that was typed ahead of it
        self.version = 0  # grows whenever `Console.screen` may have something new
        self.log: deque[Message] = deque(maxlen=_LOG_LENGTH)
        self.recent = 0  # how many of the log's last messages came since the player last acted
        self.answer = 0  # how many of them must be shown whole
        self.splash: Page | None = None
        self.stack: list[Layer] = []
        self.frame: Frame | None = None
        self.cursor: str | None = None
        self.sights: list[str] = []  # cells that the map has yet to bring into view
        self.waiting: deque[_Typed] = deque()
        self.thought: Thought | None = None
        self.over = False
        self._wake = wake
        self._reel: deque[Frame | Reply] = deque()
        self._until = self._next_glimpse = self._hushed_until = 0.0
        self._unseen: list[str] | None = None  # a change that is not shown yet, and its cells
        self._choices = 0
        self._listener: threading.Thread | None = None
        self._has_news = False
        self._skipping = False
        self._quitting = False  # the open question is that of a quit which jumped the queue

    @property
    def console(self) -> BaseConsole:
        return self._console.current

    @property
    def busy(self) -> bool:
        return bool(self._reel or self.thought)

    @property
    def choice(self) -> int | None:
        """Names the choice that the computer's turn has put, and all that its answer leads to."""
        return None if self.console.interruption is None else self._choices

    @property
    def slow_job(self) -> Task | None:
        """The job, once it has taken long enough to be worth a progress bar."""
        thought = self.thought
        slow = thought and time.monotonic() - thought.began >= _PROGRESS_EVERY
        return thought.job if thought and slow and not self._reel else None

    def open(self) -> None:
        reply = self.console.open()
        self.splash = self.console.splash()
        self._take(reply)

    def stop(self) -> None:
        if self.thought:
            self.thought.job.cancel()
            self.thought = None

    def clear_splash(self) -> None:
        self.splash = None
        self._think()

    def hush(self) -> None:
        """A key has come: the computer rests until it is echoed."""
        self._hushed_until = time.monotonic() + _LONGEST_HUSH
        self.console.hear_key()

    def echoed(self) -> None:
        self._hushed_until = min(self._hushed_until, time.monotonic() + _NAP)

    def skip(self) -> None:
        """Show no more of this turn of the computer's."""
        self._skipping = self.busy
        self._play()

    def enter(self, line: str, seen: object, source: Source = "typed", ahead: bool = False) -> None:
        """Send a line now if it may go now, and otherwise when its turn comes."""
        self.skip()
        word = line.strip().lower()
        if self._quitting:
            self._send(line)
        elif word and "quit".startswith(word) and self.console.is_immediate(line):
            self.quit()
        elif len(self.waiting) < _MOST_WAITING:
            self.waiting.append(_Typed(line, seen, source, ahead))
            self.advance()
        elif _TOO_MANY not in self.log:
            self.log.append(_TOO_MANY)
            self.recent = self.answer = 1

    def quit(self) -> None:
        """Ask to quit, ahead of all that waits. Asked twice running, it is meant."""
        self.skip()
        self._send("y" if self._quitting else "quit")
        self._quitting = self.console.asking

    def act(
        self, reply: Reply, source: Source = "typed", line: str = "", ahead: bool = False
    ) -> None:
        """Take the answer to something that the player did."""
        now = time.monotonic()
        if reply.fresh or (not ahead and now - self._unread_at > _READING_TIME):
            self.refused.clear()
        if line and not reply.ok and reply.messages:
            self.refused.append((line, reply.messages[-1].text))
        if ahead or not reply.ok:
            self._unread_at = now
        self.recent = self.answer = 0
        self._next_glimpse = 0.0
        if reply.ok:
            self._quitting = False
            if source == "typed" or not (reply.page or reply.menu or source == "stepped"):
                self.stack.clear()
        self._take(reply)
        self._play()

    def push(self, page: Page | None, menu: Menu | None) -> None:
        before = self.stack.pop() if self.stack and self.stack[-1].renewed_by(menu) else None
        self.stack[:] = [*self.stack[-_DEEPEST:], Layer(page, menu, before)]

    def advance(self) -> float | None:
        """Do all that is due, and return the seconds until more will be."""
        if self._has_news:
            self._has_news = False
            self._take(self.console.news())
        while not self.over:
            self._play()
            if self._reel:
                return max(0.0, self._until - time.monotonic())
            if line := self._next_line():
                if line.ahead and self.console.skips_reminder(line.line):
                    self.waiting.appendleft(line)  # it was typed as if nothing would be asked
                    self._send("y")
                else:
                    self.act(
                        self.console.send(line.line, watching=not line.ahead),
                        line.source,
                        line.line,
                        line.ahead,
                    )
            elif self.thought and self.thought.done:
                if time.monotonic() < self._hushed_until:
                    return _NAP
                self._deliver(self.thought)
            else:
                break
        self._skipping &= self.busy
        return _PROGRESS_EVERY if self.thought and not self.thought.done else None

    def _give_way(self) -> None:
        while time.monotonic() < self._hushed_until:
            time.sleep(_NAP)

    def _next_line(self) -> _Typed | None:
        if not self.waiting or self._quitting:
            return None
        if self.thought:
            found = self.waiting[0] if self.console.is_immediate(self.waiting[0].line) else None
        else:
            choice = self.choice
            found = next((it for it in self.waiting if choice is None or it.seen == choice), None)
        if found:
            self.waiting.remove(found)
        return found

    def _send(self, line: str) -> None:
        self.act(self.console.send(line))

    def _deliver(self, thought: Thought) -> None:
        if thought.failure:
            raise thought.failure
        self.thought = None
        self._choices += 1
        self._take(self.console.deliver(thought.job))
        if self.thought and self.thought.job.seat != thought.job.seat:
            self._skipping = False  # another player's turn: it deserves to be seen

    def _take(self, reply: Reply) -> None:
        if reply.fresh:
            self.log.clear()
            self.recent = self.answer = 0
            self.cursor = None
            self.stack.clear()
        self._choices += self.console.interruption is None
        self._reel += (*reply.frames, reply)
        self.bell.hear(())
        self.over = reply.quit
        if self.console.shared and self._listener is None:
            self._listener = threading.Thread(target=self._listen, daemon=True)
            self._listener.start()
        self._think()

    def _listen(self) -> None:
        """On a thread, so that nothing is drawn while nothing happens at a shared table."""
        while not self.over:
            time.sleep(NEWS_EVERY)
            if not self._has_news and self.console.has_news():
                self._has_news = True
                self._wake()

    def _think(self) -> None:
        """Start the computer's next job. It runs while the frames before it are shown."""
        job = None if self.splash or self.over else self.console.job()
        if self.thought is None or self.thought.job is not job:
            self.stop()
            self.thought = Thought(job, self._give_way, self._wake) if job else None

    def _play(self) -> None:
        """Run the reel on, as far as the pace allows."""
        hurried = self._skipping or bool(self.waiting)
        pace = 0.0 if hurried else PACES[self.console.preferences["pace"]]
        while self._reel and (not pace or time.monotonic() >= self._until):
            moment = self._reel.popleft()
            self._unseen = self._unseen or []
            self.log += moment.messages
            self.bell.hear(moment.messages)
            self.recent += len(moment.messages)
            if isinstance(moment, Frame):
                self.frame = moment
                self._unseen = list(moment.cells) or self._unseen
                self.answer = min(1, self.recent)
                self._until = time.monotonic() + pace * moment.linger
            else:
                self._settle(moment)
        now = time.monotonic()
        if self._unseen is not None and (pace or not self.thought or now >= self._next_glimpse):
            self.sights[:0] = self._unseen
            self.version += 1
            self._unseen, self._next_glimpse = None, now + _GLIMPSE_EVERY

    def _settle(self, reply: Reply) -> None:
        self.frame, self._until = None, 0.0
        self.answer = len(reply.messages) or self.answer
        if reply.show_board:
            self.stack.clear()
        page = reply.page
        rows = sum(len(message.text) // PAGE_WIDTH + 1 for message in reply.messages)
        if not reply.ok and rows > _LONGEST_REFUSAL:
            page = Page("Not done", tuple(Prose(m.text, m.tone) for m in reply.messages))
            self.answer = 0
        if page or reply.menu:
            self.push(page, reply.menu)
        if reply.cursor:
            self.cursor = reply.cursor
            self.sights.append(reply.cursor)
