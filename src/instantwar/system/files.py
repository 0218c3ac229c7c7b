"""Reading and writing whole files, with failures put in the player's words."""

import contextlib
import errno
import os
import stat
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Container
from pathlib import Path

from instantwar.core.errors import BadFile
from instantwar.core.words import QUOTES, printable

MB = 1024 * 1024

_DRAFT = f".{'[0-9a-f]' * 12}.tmp"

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


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def replace_file(path: Path, data: bytes) -> None:
    """Write all of a file or none of it. A link is followed, and the file's mode is kept."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    sweep_drafts(path.parent)
    try:
        mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
        _write(draft, os.O_CREAT | os.O_EXCL, data, mode)
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def append_file(path: Path, data: bytes, create: bool = False) -> None:
    _write(path, os.O_APPEND | (os.O_CREAT if create else 0), data)
    if create:
        sync_folder(path.parent)


def _write(path: Path, flags: int, data: bytes, mode: int | None = None) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | flags, 0o666), "wb") as file:
        if mode is not None:
            with contextlib.suppress(PermissionError):  # not every disk has modes
                path.chmod(mode)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a new name outlast a power cut, on the systems that can."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def sweep_drafts(folder: Path, seconds: float = 60) -> None:
    """Delete what killed writers left. A younger draft may be another login's, and still alive."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFT):
            if abs(time.time() - draft.stat().st_mtime) >= seconds:
                draft.unlink()


def files_in(folder: Path) -> list[Path]:
    """What a folder holds, in order; nothing if it cannot be read."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        return []


def as_typed(name: str) -> str:
    """A name in the form that it has after it is typed at the prompt."""
    return " ".join(printable(unicodedata.normalize("NFC", name)).split()).strip(QUOTES + " ")


def files_by_name(
    folder: Path, suffix: str, name_of: Callable[[str], str] = str
) -> dict[str, Path]:
    """Each file under a name of its own that can be typed: in lower case, unless two clash."""
    paths = [path for path in files_in(folder) if path.suffix.lower() == suffix]
    names = [as_typed(name_of(path.stem)) or "?" for path in paths]
    alike, found = Counter(map(str.lower, names)), {}
    for name, path in zip(names, paths, strict=True):
        name = name if alike[name.lower()] > 1 else name.lower()
        while name in found:
            name += "~"
        found[name] = path
    return found


def listed_name(written: str, names: Container[str]) -> str:
    """What somebody wrote, as `files_by_name` has it."""
    return name if (name := as_typed(written)) in names else name.lower()
