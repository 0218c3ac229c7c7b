"""One row of the table of commands."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.presenter import Query, Rank, Verb


class Command(Struct, frozen=True):
    usage: str  # without an argument in it, the command takes none
    help: str  # a test holds docs/commands.md to it
    run: Callable[[Session, Tokens], Reply]
    choices: Callable[[Session], Iterable[str]] = lambda session: ()  # for Tab
    immediate: bool = False  # it need not wait for the computer's turn to end
    blind: bool = False  # it shows nothing of the position, so it lifts no curtain
    rank: Rank = Rank.USUAL

    @property
    def name(self) -> str:
        return self.usage.split()[0]


Word = Verb | Query[Any] | Command  # what a line can begin with
