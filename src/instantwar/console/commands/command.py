"""One row of the table of commands."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from instantwar.console.reply import Reply
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens


class Command(Struct, frozen=True):
    usage: str  # without an argument in it, the command takes none
    run: Callable[[Session, Tokens], Reply]
    choices: Callable[[Session], Iterable[str]] = lambda session: ()  # for Tab
    immediate: bool = False  # it need not wait for the computer's turn to end
    blind: bool = False  # it shows nothing of the position, so it lifts no curtain
    minor: bool = False  # a prefix means it only if it can mean nothing else

    @property
    def name(self) -> str:
        return self.usage.split()[0]
