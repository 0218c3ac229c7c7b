"""Reports of the program's own faults."""

import contextlib
import os
import platform
import time
import traceback

from instantwar import __version__
from instantwar.system.files import cause, files_in, make_folder, replace_file
from instantwar.system.paths import Paths

_KEPT = 20


def report_fault(paths: Paths, error: BaseException) -> str:
    """Write a report, with no variables that could show a hidden piece, and say where it is."""
    folder = paths.data / "reports"
    path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.txt"
    about = f"instantwar {__version__}, Python {platform.python_version()}, {platform.system()}\n\n"
    text = about + "".join(traceback.format_exception(error))
    try:
        make_folder(folder)
        replace_file(path, text.encode(errors="replace"))
    except OSError as failure:
        return f"No report could be written: {cause(failure)}."
    for old in files_in(folder)[:-_KEPT]:
        with contextlib.suppress(OSError):
            old.unlink()
    return f"A report is in {path.relative_to(paths.data) if paths.kiosk else path}."
