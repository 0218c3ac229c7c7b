"""Every game is written after every order, to `games/NAME/OWNER/game.save`.

OWNER is a random word that only one process knows. `continue` takes a game over by renaming that
folder, after which no write of the former owner can find it. So there are no locks, and a process
that froze with its link holds nothing up.
"""

import contextlib
import os
import re
import shutil
import time
from itertools import count
from pathlib import Path

from instantwar.core.errors import Refusal
from instantwar.core.words import resolve
from instantwar.engine.game import Game
from instantwar.storage.save_format import MEGABYTES, decode_game, encode_changes, encode_game
from instantwar.storage.saves import Summary
from instantwar.system.files import MB, append_file, cause, files_in, read_file, replace_file
from instantwar.system.paths import Paths

KIOSK_GAMES = 200
# An unfinished game is removed unasked only if it was barely begun, and then left.
PRUNE_ORDERS, PRUNE_DAYS = 3, 30

_FILE = "game.save"
_OVER = "over"  # an empty file that marks a finished game
_SLACK = MB // 2


class Games:
    """The folder of autosaved games."""

    def __init__(self, paths: Paths) -> None:
        self._folder = paths.data / "games"
        self._kiosk = paths.kiosk

    def files(self, finished: bool = False) -> dict[str, Path]:
        """Each game's file by name, the newest first. The finished ones come only if asked for."""
        found = []
        for slot in files_in(self._folder):
            for owner in files_in(slot):
                with contextlib.suppress(OSError):
                    if finished or not (owner / _OVER).exists():
                        found.append(((owner / _FILE).stat().st_mtime_ns, slot.name, owner / _FILE))
        return {name: path for _, name, path in sorted(found, reverse=True)}

    def summaries(self, most: int | None = None) -> list[Summary]:
        return [Summary.of(name, path) for name, path in list(self.files().items())[:most]]

    def resume(self, written: str) -> "Autosave":
        """Take over the game that is named, or else the newest unfinished one."""
        files = self.files(finished=bool(written))
        if not files and not written:
            raise Refusal("There is no unfinished game to continue.")
        name = resolve(written.lower(), files, "game") if written else next(iter(files))
        path = files[name]
        # Read before the claim, so that a damaged game is left exactly as it was.
        data = read_file(path, name, 4 * MEGABYTES)
        try:
            game = decode_game(name, data, torn=True)
        except Refusal as refusal:
            raise Refusal(f"{refusal} Type games for the others.") from None
        try:
            path = path.parent.rename(_new_owner(path.parent.parent)) / _FILE
        except FileNotFoundError:
            raise Refusal(f"{name} was taken by another window just now. Try again.") from None
        except OSError:
            return Autosave(self, game)
        if (latest := read_file(path, name, 4 * MEGABYTES)) != data:
            game = decode_game(name, latest, torn=True)
        return Autosave(self, game, path)

    def new_file(self, scenario: str) -> Path:
        """A place for one more game, under a name that no other has."""
        self._prune()
        self._folder.mkdir(parents=True, exist_ok=True)
        taken = [slot.name for slot in files_in(self._folder)]
        if self._kiosk and len(taken) >= KIOSK_GAMES:
            self._drop_oldest_finished()
        stem = re.sub(r"[^a-z0-9]+", "-", scenario).strip("-")[:30] or "game"
        numbers = (re.fullmatch(rf"{stem}-([0-9]{{1,9}})", name) for name in taken)
        for number in count(1 + max((int(found[1]) for found in numbers if found), default=0)):
            with contextlib.suppress(FileExistsError):
                (slot := self._folder / f"{stem}-{number}").mkdir()
                break
        (owner := _new_owner(slot)).mkdir()
        return owner / _FILE

    def discard(self, name: str) -> None:
        try:
            shutil.rmtree(self._folder / name)
        except OSError as error:
            raise Refusal(f"The game could not be discarded: {cause(error)}.") from None

    def _drop_oldest_finished(self) -> None:
        unfinished = self.files()
        finished = [name for name in self.files(finished=True) if name not in unfinished]
        if not finished:
            raise Refusal(f"the limit here is {KIOSK_GAMES} unfinished games; discard one")
        self.discard(finished[-1])

    def _prune(self) -> None:
        long_ago = time.time() - PRUNE_DAYS * 24 * 3600
        for name, path in self.files().items():
            with contextlib.suppress(OSError, Refusal):
                if path.stat().st_mtime < long_ago:
                    left = Summary.of(name, path)
                    if left.turn == 1 and (left.orders or 0) <= PRUNE_ORDERS:
                        self.discard(name)


class Autosave:
    """Keeps one game on disk."""

    def __init__(self, games: Games, game: Game, path: Path | None = None) -> None:
        self.game = game
        self.trouble = ""  # why the last write failed
        self._games = games
        self._path = path
        self._session = 0  # bytes that may be appended before the file is written afresh

    @property
    def name(self) -> str:
        """What `continue` knows the game by; empty until it is first written."""
        return self._path.parent.parent.name if self._path else ""

    def taken_over(self) -> bool:
        if self._path is None:
            return False
        owners = files_in(self._path.parent.parent)
        return bool(owners) and self._path.parent not in owners

    def write(self) -> str:
        """Bring the file up to date. Returns a notice when that stops or starts working."""
        was, self.trouble = self.trouble, ""
        try:
            self._write()
        except (OSError, Refusal) as error:
            self._session = 0
            self.trouble = cause(error) if isinstance(error, OSError) else str(error)
        if self.trouble == was or self.taken_over():
            return ""
        if self.trouble:
            return f"The game could not be autosaved: {self.trouble}. Play can go on."
        return "The game is being autosaved again."

    def _write(self) -> None:
        if self._path is None or not files_in(self._path.parent.parent):
            self._path, self._session = self._games.new_file(self.game.scenario.name), 0
        timeline, over = self.game.timeline, self._path.with_name(_OVER)
        if not self.game.status.outcome:
            over.unlink(missing_ok=True)
        if self._session > 0:
            changes = encode_changes(self.game, timeline.unsaved_from)
            append_file(self._path, changes)
            self._session -= len(changes)
        else:
            # Room in step with the size keeps an order's mean cost flat however long the game.
            whole = encode_game(self.game)
            replace_file(self._path, whole)
            self._session = len(whole) + _SLACK
        timeline.unsaved_from = len(timeline)
        if self.game.status.outcome:
            over.touch()


def _new_owner(slot: Path) -> Path:
    return slot / os.urandom(6).hex()
