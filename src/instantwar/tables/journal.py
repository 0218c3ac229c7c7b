"""A table's folder: numbered steps, which any process may add and none can block.

A step is written under a name of its own, and then linked to the next number. The link fails if
the number is taken, so of two writers exactly one succeeds, and it is a lock that is never held: a
process that dies or freezes stops nobody. Old steps are emptied and not removed, so that a writer
who wakes late still finds its number taken.
"""

import contextlib
import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from instantwar.system.files import files_in, read_file, sync_folder

_MEGABYTES = 128
_STEP = re.compile(r"([0-9]{1,9})\.step")
_STALE_DRAFT = 24 * 3600  # seconds


def make_shared_folder(path: Path) -> None:
    """As open as its parent, whatever the umask, since other logins must write there too."""
    path.mkdir()
    path.chmod(path.parent.stat().st_mode & 0o2777)


def open_shared_file(path: Path, flags: int) -> int:
    """Open or make a file that is as open as its folder."""
    descriptor = os.open(path, flags | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)
    with contextlib.suppress(PermissionError):  # another login made it
        os.fchmod(descriptor, stat.S_IMODE(path.parent.stat().st_mode) & 0o666)
    return descriptor


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def last(self) -> int:
        """0 if there is no step."""
        found = (_STEP.fullmatch(path.name) for path in files_in(self.folder))
        return max((int(step[1]) for step in found if step), default=0)

    def has(self, number: int) -> bool:
        return os.access(f"{self.folder}/{number}.step", os.F_OK)  # asked five times a second

    def read(self, number: int) -> bytes:
        """Empty once a later step has taken its place."""
        return read_file(self._path(number), f"step {number}", _MEGABYTES)

    def add(self, number: int, data: bytes) -> bool:
        """False if somebody else has added this step."""
        with self._draft(data) as draft:
            try:
                os.link(draft, self._path(number))
            except FileExistsError:
                return False
        sync_folder(self.folder)
        return True

    def empty_before(self, number: int) -> None:
        """Free the space of the steps that a whole game has replaced, and of stray drafts."""
        with contextlib.suppress(OSError):
            for earlier in range(number - 1, 0, -1):
                if not self._path(earlier).stat().st_size:
                    break
                with self._draft(b"") as draft:
                    draft.replace(self._path(earlier))
            for draft in self.folder.glob(".*.tmp"):
                if draft.stat().st_mtime < time.time() - _STALE_DRAFT:
                    draft.unlink()

    def _path(self, number: int) -> Path:
        return self.folder / f"{number}.step"

    @contextmanager
    def _draft(self, data: bytes) -> Iterator[Path]:
        path = self.folder / f".{os.urandom(8).hex()}.tmp"
        try:
            with os.fdopen(open_shared_file(path, os.O_WRONLY | os.O_EXCL), "wb") as file:
                file.write(data)
                file.flush()
                if data:
                    os.fsync(file.fileno())
            yield path
        finally:
            with contextlib.suppress(OSError):
                path.unlink()
