"""What the editor works out on a thread, while the author waits."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from instantwar.console.reply import Reply, say
from instantwar.core.bots import Cancelled
from instantwar.core.text import Page, Prose
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.editor.draft import Draft
from instantwar.engine.inspection import inspect
from instantwar.system.paths import Paths


class EditorTask(ABC):
    seat = ""
    label: str
    progress = 0.0
    error: Exception | None = None
    stopped = False

    def cancel(self) -> None:
        self.stopped = True

    def run(self, give_way: Callable[[], None] = lambda: None) -> None:
        def pause() -> None:
            give_way()
            if self.stopped:
                raise Cancelled

        try:
            self._work(pause)
        except Cancelled:
            pass
        except Exception as error:  # an opponent's fault must not cost the author the editor
            self.error = error

    @abstractmethod
    def _work(self, pause: Callable[[], None]) -> None: ...

    @abstractmethod
    def reply(self) -> Reply:
        """What has been found, though it may have been stopped."""


class Check(EditorTask):
    label = "Checking, with a quick match"

    def __init__(self, draft: Draft, paths: Paths) -> None:
        self._warnings = list(draft.warnings)
        self._found = inspect(draft.playable(), paths)

    def _work(self, pause: Callable[[], None]) -> None:
        for warning in self._found:
            self._warnings.append(warning)
            pause()

    def reply(self) -> Reply:
        if self.stopped or self.error:
            return Reply(messages=say("The check was not finished."))
        if not self._warnings:
            return Reply(messages=say("ok: the battle can be played.", Tone.GOOD))
        title = f"Check: ok, with {plural(len(self._warnings), 'warning')}"
        return Reply(page=Page(title, tuple(Prose(it, lead="- ") for it in self._warnings)))
