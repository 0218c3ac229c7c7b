"""Games that the player saves by name."""

import os
import re
from pathlib import Path

from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.core.words import printable, quoted, suggestion
from instantwar.engine.game import Game, GameFacts
from instantwar.storage.save_format import MEGABYTES, decode_game, decode_header, encode_game
from instantwar.system.files import MB, cause, files_in, path_of, read_file, replace_file
from instantwar.system.paths import Paths

SUFFIX = ".save"
LONGEST_NAME = 64
KIOSK_SAVES = 20

_END = re.compile(rb'"orders":(\d{1,9}),"turn":(\d{1,9})\}\s*\Z')


class Summary(Struct, frozen=True):
    """What a list says of a save, read from its two ends."""

    name: str
    written: float = 0.0
    identity: str = ""
    title: str = "(cannot be read)"
    turn: int | None = None
    orders: int | None = None

    @classmethod
    def of(cls, name: str, path: Path) -> "Summary":
        try:
            if not path.is_file():
                return cls(name)
            found = path.stat()
            with path.open("rb") as file:
                header = decode_header(file)
                file.seek(max(0, found.st_size - 128))
                end = _END.search(file.read().replace(b"\0", b""))
        except (OSError, Refusal):
            return cls(name)
        turn, orders = (int(end[2]), int(end[1])) if end else (None, None)
        title = printable(f"{header.name} {header.title}").replace("\n", " ")
        return cls(name, found.st_mtime, header.identity, title, turn, orders)

    def describe(self) -> str:
        return f"{self.title[:40]}, turn {self.turn}" if self.turn else self.title[:40]


def save_name(written: str) -> str:
    """A name in the one form that is used for its file."""
    name = " ".join(written.lower().split()).removesuffix(SUFFIX)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A save's name has a limit of {LONGEST_NAME} characters.")
    if not name or name.startswith(".") or re.search(r"[/\\]", name) or printable(name) != name:
        raise Refusal(f"{quoted(written)} cannot name a save: use no slashes, and no dot first.")
    return name


def _exists_or_is_a_path(written: str) -> bool:
    return "/" in written or os.path.isfile(written)  # noqa: PTH113 - it never raises


class Saves:
    def __init__(self, paths: Paths) -> None:
        self._folder = paths.saves
        self._kiosk = paths.kiosk

    def files(self) -> dict[str, Path]:
        found = (path for path in files_in(self._folder) if path.suffix.lower() == SUFFIX)
        return {printable(path.stem.lower()): path for path in found}

    def summaries(self) -> list[Summary]:
        """The newest first."""
        found = (Summary.of(name, path) for name, path in self.files().items())
        return sorted(found, key=lambda summary: -summary.written)

    def holds_another(self, name: str, game: GameFacts) -> Summary | None:
        """The different game that saving under this name would replace."""
        path = self.files().get(name)
        held = path and Summary.of(name, path)
        return held if held and held.identity != game.identity else None

    def write(self, name: str, game: Game) -> None:
        files, data = self.files(), encode_game(game)
        if self._kiosk and name not in files and len(files) >= KIOSK_SAVES:
            raise Refusal(f"The limit here is {KIOSK_SAVES} saves. Save over one, or discard one.")
        if len(data) > MEGABYTES * MB:
            raise Refusal(f"This game has outgrown the limit of {MEGABYTES} MB for a save.")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            replace_file(files.get(name, self._folder / f"{name}{SUFFIX}"), data)
        except UnicodeError:
            raise Refusal("File names here cannot have such letters. Use a to z.") from None
        except OSError as error:
            kept = " The old save is unharmed." if name in files else ""
            raise Refusal(f"The game could not be saved: {cause(error)}.{kept}") from None

    def read(self, written: str) -> Game:
        files = self.files()
        if not self._kiosk and written.lower().endswith(SUFFIX) and _exists_or_is_a_path(written):
            path = path_of(written)
        elif (name := save_name(written)) in files:
            path = files[name]
        else:
            advice = suggestion(name, files) or " Type load for the list."
            raise Refusal(f"There is no save {quoted(name)}.{advice}")
        return decode_game(path.name, read_file(path, path.name, MEGABYTES))

    def discard(self, name: str) -> None:
        try:
            self.files()[name].unlink()
        except KeyError:
            pass
        except OSError as error:
            raise Refusal(f"The save could not be discarded: {cause(error)}.") from None
