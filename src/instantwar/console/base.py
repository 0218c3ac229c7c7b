"""What a front end may ask of a game or of the editor. Nothing behind it prints or waits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from instantwar.console.reply import Frame, Reply, Screen
from instantwar.console.session import BaseSession
from instantwar.core.scene import Menu
from instantwar.core.text import Page


class Task(Protocol):
    """What must be worked out before a person goes on. It is run once, in any thread."""

    @property
    def label(self) -> str: ...

    @property
    def seat(self) -> str: ...

    @property
    def progress(self) -> float: ...

    def run(self, give_way: Callable[[], None] = ...) -> None: ...

    def cancel(self) -> None: ...


class BaseConsole(ABC):
    """The defaults are those of a console with no game, and so no opponent and no table."""

    _session: BaseSession

    @property
    def current(self) -> "BaseConsole":
        """The console that has the keyboard: the editor lends it to a trial game."""
        return self

    @abstractmethod
    def open(self) -> Reply: ...

    @abstractmethod
    def send(self, line: str, watching: bool = False) -> Reply: ...

    @abstractmethod
    def pick(self, cell: str) -> Reply: ...

    @abstractmethod
    def cancel(self) -> Reply: ...

    @abstractmethod
    def job(self) -> Task | None: ...

    @abstractmethod
    def deliver(self, job: Any) -> Reply:
        """Act on what `job` gave, once it has been run."""

    @abstractmethod
    def screen(
        self, cursor: str | None = None, typed: str = "", frame: Frame | None = None
    ) -> Screen: ...

    @abstractmethod
    def complete(self, text: str) -> list[str]: ...

    @abstractmethod
    def command_menu(self) -> Menu: ...

    @abstractmethod
    def report(self, cells: bool = False) -> dict[str, object]: ...

    @abstractmethod
    def rescue(self) -> bool:
        """After an internal error: whether the person's work is safe on disk."""

    @property
    @abstractmethod
    def preferences(self) -> Mapping[str, str]: ...

    def resize(self, columns: int, rows: int) -> None:
        self._session.services.window = columns, rows

    def use_encoding(self, encoding: str) -> None:
        self._session.services.encoding = encoding

    @property
    def asking(self) -> bool:
        return self._session.question is not None

    def drag(self, cell: str) -> Reply:
        """Go on from the last pick to another cell. Asked only while `Screen.paints`."""
        return Reply()

    def splash(self) -> Page | None:
        return None

    def offer(self) -> str:
        return ""

    def cycle(self, cursor: str | None, step: int) -> str | None:
        return None

    def armies(self) -> tuple[list[str], list[str]]:
        return [], []

    def is_immediate(self, line: str) -> bool:
        return True

    def skips_reminder(self, line: str) -> bool:
        return False

    def ask_next(self) -> Reply:
        return Reply()

    def next_by_key(self) -> Reply:
        return Reply()

    def has_news(self) -> bool:
        return False

    def news(self) -> Reply:
        return Reply()

    def close(self) -> None:
        return None

    def hear_key(self) -> None:
        return None

    def result_seen(self) -> None:
        return None

    @property
    def active(self) -> bool:
        return True

    @property
    def is_working(self) -> bool:
        """On a slow answer, which `cancel` stops."""
        return False

    @property
    def shared(self) -> bool:
        return False

    @property
    def awaits_others(self) -> bool:
        return False

    @property
    def interruption(self) -> object | None:
        return None
