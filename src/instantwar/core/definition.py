"""What a game gives the rest of the program. Each game's package has one, named `GAME`."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from instantwar.core.advice import Adviser
from instantwar.core.bots import Bots
from instantwar.core.fields import Fields
from instantwar.core.options import Option
from instantwar.core.presenter import Presenter
from instantwar.core.rules import Rules

R = TypeVar("R", bound=Rules[Any])

# A scenario as its TOML file reads: tables, lists, text and numbers.
Document = dict[str, Any]


class GameSetup(Struct, frozen=True, forbid_unknown_fields=True):
    """What the rules may know of the people who play. It is fixed when the game starts."""

    player: str = ""  # the first seat that a human leads; empty, or unknown, for the first seat
    series: tuple[str, ...] = ()  # the winner of each game that `new` has followed, or DRAW


class Importer(Protocol):
    def __call__(
        self, name: str, text: str, open_beside: Callable[[str], bytes]
    ) -> tuple[Document, list[str]]:
        """Turn the text of a foreign file into a scenario and warnings, or raise `BadFile`.

        `open_beside` reads a file that it names, relative to its folder or that folder's parent,
        and raises `Refusal` if it cannot.
        """


class GameDefinition(Struct, Generic[R], frozen=True):
    # Reads every key but the common ones. A save holds its scenario, and is read by this too.
    read: Callable[[Fields, GameSetup], R]
    presenter: Callable[[R], Presenter[Any]]
    bots: Bots
    adviser: Callable[[R], Adviser[Any]] | None = None  # for `review`, and `hint`'s other plans
    importers: Mapping[str, Importer] = {}  # by file suffix: ".sc"
    # A random, fair scenario from a seed, with any of `generator_options` as keywords.
    generate: Callable[..., Document] | None = None
    generator_options: tuple[Option, ...] = ()
    review: Callable[[R], list[str]] | None = None  # warnings too slow for any but `check`
    is_quick: Callable[[R], bool] = lambda rules: False  # so that `check` may play a few games
    # The function at index n upgrades a saved state of schema n + 1, so they also count schemas.
    migrations: tuple[Callable[[Document], Document], ...] = ()
