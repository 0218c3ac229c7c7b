"""Games that the player saves by name."""

import contextlib
import math
import os
import re
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct

from instantwar.core.errors import Refusal
from instantwar.core.words import printable, quoted, suggestion, when
from instantwar.engine.game import Game, GameFacts
from instantwar.storage.save_format import MEGABYTES, decode_game, decode_header, encode_game
from instantwar.system.files import (
    MB,
    cause,
    files_by_name,
    listed_name,
    make_folder,
    path_of,
    read_file,
    replace_file,
)
from instantwar.system.paths import Paths

SUFFIX = ".save"
LONGEST_NAME = 64
KIOSK_SAVES = 20
KIOSK_MEGABYTES = 100

# What Windows forbids in a file's name, or takes for a device.
_UNSAFE = re.compile(r'[<>:"|?*]|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$)).')
_END = re.compile(rb'"orders":(\d{1,9}),"turn":(\d{1,9})(?:,"battle":(\d{1,9}))?\}\s*\Z')


class Summary(Struct, frozen=True):
    """What a list says of a save, read from its two ends."""

    name: str
    written: float = 0.0
    identity: str = ""
    title: str = "(cannot be read)"
    turn: int | None = None
    orders: int | None = None
    scenario: str = ""
    battle: int = 0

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
        battle = int(end[3] or 0) if end else 0
        return cls(name, found.st_mtime, header.identity, title, turn, orders, header.name, battle)

    def describe(self) -> str:
        return ", ".join(filter(None, (self.title[:40], when(self.turn or 0, self.battle))))


def room_left(paths: Paths, replacing: Path) -> float:
    """How many bytes a file may have. Only a guest has a limit."""
    if not paths.kiosk:
        return math.inf
    used = 0
    kept = f"games/*/*/*{SUFFIX}", "scenarios/*", "drafts/*"
    for path in (*paths.saves.glob(f"*{SUFFIX}"), *(p for it in kept for p in paths.data.glob(it))):
        with contextlib.suppress(OSError):
            used += 0 if path == replacing else path.stat().st_size
    return KIOSK_MEGABYTES * MB - used


def _stem_of(name: str) -> str:
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):X}", name)


def _name_of(stem: str) -> str:
    return name if _stem_of(name := unquote(stem)) == stem else stem


def _exists_or_is_a_path(written: str) -> bool:
    return "/" in written or os.path.isfile(written)  # noqa: PTH113 - it never raises


class Saves:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths

    def files(self) -> dict[str, Path]:
        return files_by_name(self._paths.saves, SUFFIX, _name_of)

    def name(self, written: str) -> str:
        """The name of the save that somebody means, or the one that a new save would get."""
        files = self.files()
        for text in written, re.sub(r"(?i)\.save$", "", written):
            if (name := listed_name(text, files)) in files:
                return name
        if len(name) > LONGEST_NAME:
            raise Refusal(f"A save's name has a limit of {LONGEST_NAME} characters.")
        if not name or name.startswith(".") or re.search(r"[/\\]", name):
            raise Refusal(f"{quoted(written)} cannot name a save: use no slash, and no dot first.")
        return name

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
        path = files.get(name, self._paths.saves / f"{_stem_of(name)}{SUFFIX}")
        if len(data) > room_left(self._paths, path):
            raise Refusal(f"The limit here is {KIOSK_MEGABYTES} MB. Discard a save or a game.")
        if self._paths.kiosk and name not in files and len(files) >= KIOSK_SAVES:
            raise Refusal(f"The limit here is {KIOSK_SAVES} saves. Save over one, or discard one.")
        if len(data) > MEGABYTES * MB:
            raise Refusal(f"This game has outgrown the limit of {MEGABYTES} MB for a save.")
        try:
            make_folder(path.parent)
            replace_file(path, data)
        except UnicodeError:
            raise Refusal("File names here cannot have such letters. Use a to z.") from None
        except OSError as error:
            kept = " The old save is unharmed." if name in files else ""
            raise Refusal(f"The game could not be saved: {cause(error)}.{kept}") from None

    def read(self, written: str) -> Game:
        files = self.files()
        is_path = written.lower().endswith(SUFFIX) and _exists_or_is_a_path(written)
        if is_path and not self._paths.kiosk and listed_name(written, files) not in files:
            path = path_of(written)
        elif (name := self.name(written)) in files:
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
