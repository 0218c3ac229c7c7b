"""Every game is written after every order, to `games/NAME/OWNER/game.save`.

OWNER is a random word that only one process knows. `continue` takes a game over by renaming that
folder, after which no write of the former owner can find it. So there are no locks, and a process
that froze with its link holds nothing up. The word's start stays, and tells this game from a later
one that is given its name after it is discarded.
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
from instantwar.storage.saves import KIOSK_MEGABYTES, Summary, room_left
from instantwar.system.files import (
    MB,
    append_file,
    cause,
    files_in,
    make_folder,
    read_file,
    replace_file,
    sweep_drafts,
    sync_folder,
)
from instantwar.system.paths import Paths

KIOSK_GAMES = 200
# An unfinished game is removed unasked only if it was barely begun, and then left.
PRUNE_ORDERS, PRUNE_DAYS = 3, 30

_FILE = "game.save"
_OVER = "over"  # an empty file that marks a finished game, once its result has been seen
_LAST = ".last"  # names the game last played, since dates can be wrong
_KEPT = 6  # letters of an owner's word
_SLACK = MB // 2


class Games:
    """The folder of autosaved games."""

    def __init__(self, paths: Paths) -> None:
        self._folder = paths.data / "games"
        self._paths = paths

    def files(self, finished: bool = False) -> dict[str, Path]:
        """Each game's file by name, the newest first. The finished ones come only if asked for."""
        found, last, soon = [], self._last(), time.time() + 60
        for slot in files_in(self._folder):
            for owner in files_in(slot):
                with contextlib.suppress(OSError):
                    if finished or not (owner / _OVER).exists():
                        written = (owner / _FILE).stat().st_mtime
                        order = slot.name == last, written < soon, written
                        found.append((order, slot.name, owner / _FILE))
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
            path = path.parent.rename(_new_owner(path.parent)) / _FILE
        except FileNotFoundError:
            raise Refusal(f"{name} was taken by another window just now. Try again.") from None
        except OSError:
            return Autosave(self, game)
        sweep_drafts(path.parent, seconds=0)
        if (latest := read_file(path, name, 4 * MEGABYTES)) != data:
            game = decode_game(name, latest, torn=True)
        return Autosave(self, game, path)

    def went_further(self, game: Game) -> bool:
        """Whether a saved game has been played on, so that its dice to come may be known."""
        for name, path in self.files(finished=True).items():
            if Summary.of(name, path).identity == game.identity:
                with contextlib.suppress(Refusal):
                    later = decode_game(name, read_file(path, name, 4 * MEGABYTES), torn=True)
                    rewound = later.info.rewinds > game.info.rewinds
                    return rewound or len(later.timeline) > len(game.timeline)
        return False

    def note_played(self, name: str) -> None:
        if name != self._last():
            with contextlib.suppress(OSError):
                (self._folder / _LAST).write_text(name)

    def make_room(self, path: Path, size: int) -> float:
        """Make sure that a game's file may have this size, and say how much it may then grow."""
        while (spare := room_left(self._paths, path) - size) < 0:
            self._drop_oldest_finished(f"{KIOSK_MEGABYTES} MB", but=path.parent.parent.name)
        return spare

    def new_file(self, scenario: str) -> Path:
        """A place for one more game, under a name that no other has."""
        self._prune()
        make_folder(self._folder)
        taken = [slot.name for slot in files_in(self._folder)]
        if self._paths.kiosk and len(taken) >= KIOSK_GAMES:
            self._drop_oldest_finished(f"{KIOSK_GAMES} unfinished games")
        stem = re.sub(r"[^a-z0-9]+", "-", scenario).strip("-")[:30] or "game"
        numbers = (re.fullmatch(rf"{stem}-([0-9]{{1,9}})", name) for name in taken)
        for number in count(1 + max((int(found[1]) for found in numbers if found), default=0)):
            with contextlib.suppress(FileExistsError):
                (slot := self._folder / f"{stem}-{number}").mkdir()
                break
        sync_folder(self._folder)
        make_folder(owner := _new_owner(slot / os.urandom(_KEPT).hex()))
        return owner / _FILE

    def discard(self, name: str) -> None:
        try:
            shutil.rmtree(self._folder / name)
        except OSError as error:
            raise Refusal(f"The game could not be discarded: {cause(error)}.") from None

    def _last(self) -> str:
        try:
            return (self._folder / _LAST).read_text(errors="replace")
        except OSError:
            return ""

    def _drop_oldest_finished(self, limit: str, but: str = "") -> None:
        kept = {*self.files(), but}
        finished = [name for name in self.files(finished=True) if name not in kept]
        if not finished:
            raise Refusal(f"the limit here is {limit}; discard a game")
        self.discard(finished[-1])

    def _prune(self) -> None:
        long_ago = time.time() - PRUNE_DAYS * 24 * 3600
        for owner in self._folder.glob("*/*"):
            if not (owner / _FILE).exists():  # its first write was killed, or failed
                sweep_drafts(owner)
        for name, path in self.files().items():
            with contextlib.suppress(OSError, Refusal):
                if path.stat().st_mtime < long_ago:
                    left = Summary.of(name, path)
                    if left.turn == 1 and (left.orders or 0) <= PRUNE_ORDERS:
                        self.discard(name)


class Autosave:
    """Keeps one game on disk."""

    def __init__(
        self, games: Games, game: Game, path: Path | None = None, loaded: bool = False
    ) -> None:
        self.game = game
        self._games = games
        self._path = path
        self._failure = ""  # of the last write
        self._loaded_at = game.orders if loaded else None  # a load alone makes no game
        self._room = 0.0  # bytes that may be appended before the file is written afresh

    @property
    def name(self) -> str:
        """What `continue` knows the game by; empty while it is not on disk."""
        return self._path.parent.parent.name if self._path and self._owners() else ""

    @property
    def trouble(self) -> str:
        """Why the game is not on disk as it stands."""
        return self._failure or ("it was discarded in another window" if self._discarded() else "")

    def taken_over(self) -> bool:
        owners = self._owners()
        return self._path is not None and bool(owners) and self._path.parent not in owners

    def write(self) -> str:
        """Bring the file up to date. Returns a notice when that stops or starts working."""
        game = self.game
        if not self._path and game.orders == self._loaded_at and game.humans:
            return ""
        was, self._failure, discarded = self._failure, "", self._discarded()
        try:
            self._write(discarded)
        except (OSError, Refusal) as error:
            self._room = 0
            self._failure = cause(error) if isinstance(error, OSError) else str(error)
        if discarded and not self._failure:
            return f"This game was discarded in another window. It is now kept as {self.name}."
        if self._failure == was or self.taken_over():
            return ""
        if self._failure:
            return f"The game could not be autosaved: {self._failure}. Play can go on."
        return "The game is being autosaved again."

    def result_seen(self) -> None:
        """From now on `continue` passes this game over."""
        if self._path and not self._failure:
            with contextlib.suppress(OSError):
                self._path.with_name(_OVER).touch()

    def _owners(self) -> list[Path]:
        if self._path is None:
            return []
        ours = self._path.parent
        return [owner for owner in files_in(ours.parent) if owner.name[:_KEPT] == ours.name[:_KEPT]]

    def _discarded(self) -> bool:
        return self._path is not None and not self._owners()

    def _write(self, discarded: bool) -> None:
        if self._path is None or discarded:
            self._path, self._room = self._games.new_file(self.game.scenario.name), 0
        timeline = self.game.timeline
        if not self.game.status.outcome:
            self._path.with_name(_OVER).unlink(missing_ok=True)
        if self._room > 0:
            changes = encode_changes(self.game, timeline.unsaved_from)
            append_file(self._path, changes)
            self._room -= len(changes)
        else:
            whole = encode_game(self.game)
            spare = self._games.make_room(self._path, len(whole))
            replace_file(self._path, whole)
            # Room in step with the size keeps an order's mean cost flat however long the game.
            self._room = min(spare, len(whole) + _SLACK)
        timeline.unsaved_from = len(timeline)
        self._games.note_played(self._path.parent.parent.name)


def _new_owner(former: Path) -> Path:
    return former.with_name(former.name[:_KEPT] + os.urandom(6).hex())
