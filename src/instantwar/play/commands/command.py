"""One row of the table of commands."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from instantwar.play.reply import Reply
from instantwar.play.room import Room
from instantwar.play.typed import Typed


class Command(Struct, frozen=True):
    usage: str  # without an argument in it, the command takes none
    run: Callable[[Room, Typed], Reply]
    choices: Callable[[Room], Iterable[str]] = lambda room: ()  # for Tab
    prompt: bool = False  # it need not wait for the computer's turn to end
    blind: bool = False  # it shows nothing of the position, so it lifts no curtain
    minor: bool = False  # a prefix means it only if it can mean nothing else

    @property
    def name(self) -> str:
        return self.usage.split()[0]
