"""Who is at a table now. Each process locks a file, which the system frees when it ends."""

import contextlib
import fcntl
import os
from pathlib import Path

from instantwar.system.files import files_in
from instantwar.tables.journal import make_shared_folder, open_shared_file

_FOLDER = "present"


class Presence:
    """One window on a table, until `leave`."""

    def __init__(self, table: Path, person: str, watching: bool) -> None:
        folder = table / _FOLDER
        with contextlib.suppress(FileExistsError):
            make_shared_folder(folder)
        name = f"{_stem(person, watching)}.{os.urandom(4).hex()}"
        # Locked before it can be seen, or another process would sweep it as a dead one's.
        self._descriptor = open_shared_file(folder / f".{name}", os.O_RDWR | os.O_EXCL)
        fcntl.flock(self._descriptor, fcntl.LOCK_EX)
        self._path = (folder / f".{name}").rename(folder / name)

    def leave(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
        os.close(self._descriptor)


def players_present(table: Path, people: list[str]) -> set[str]:
    windows = files_in(table / _FOLDER)
    return {
        person
        for person in people
        if any(path.stem == _stem(person, False) and _is_held(path) for path in windows)
    }


def spectators(table: Path) -> int:
    return sum(_is_held(path) for path in files_in(table / _FOLDER) if path.stem == _stem("", True))


def _stem(person: str, watching: bool) -> str:
    return "spectator" if watching else person.encode().hex()


def _is_held(path: Path) -> bool:
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
    except OSError:
        return False
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return True
    finally:
        os.close(descriptor)
    with contextlib.suppress(OSError):
        path.unlink()
    return False
