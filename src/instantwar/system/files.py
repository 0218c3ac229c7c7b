"""Reading and writing whole files, with failures put in the player's words."""

import contextlib
import errno
import os
import stat
from pathlib import Path

from instantwar.core.errors import BadFile
from instantwar.core.words import printable

MB = 1024 * 1024

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EROFS: "the folder is read-only",
    errno.EACCES: "permission is denied",
    errno.ENOENT: "there is no such file or folder",
}


def cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or (error.strerror or "the disk refused").lower()


def path_of(written: str) -> Path:
    try:
        return Path(written).expanduser()
    except RuntimeError:  # there is no such user
        return Path(written)


def read_file(path: Path, name: str, megabytes: int) -> bytes:
    """A file's bytes. `name` is what the player knows it by."""
    try:
        # A pipe or a device would be waited on for ever.
        if not stat.S_ISREG((found := path.stat()).st_mode):
            problem = "This is not a file."
        elif found.st_size > megabytes * MB:
            problem = f"This file is larger than the limit of {megabytes} MB."
        else:
            return path.read_bytes()
    except OSError as error:
        problem = f"This cannot be read: {cause(error)}."
    except ValueError:
        problem = "This is not a file name."
    raise BadFile([printable(f"{name}: {problem}")])


def replace_file(path: Path, data: bytes) -> None:
    """Write all of a file or none of it: whatever fails, the old one stays as it was."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        _write(draft, os.O_CREAT | os.O_EXCL, data)
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


def append_file(path: Path, data: bytes, create: bool = False) -> None:
    _write(path, os.O_APPEND | (os.O_CREAT if create else 0), data)


def _write(path: Path, flags: int, data: bytes) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | flags, 0o666), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def files_in(folder: Path) -> list[Path]:
    """What a folder holds, in order; nothing if it cannot be read."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []
