"""The file that is being edited: opening it, saving it, and keeping unsaved edits safe."""

import codecs
import contextlib
import os
import re
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from instantwar.core.definition import Document
from instantwar.core.encoding import decode
from instantwar.core.errors import Refusal
from instantwar.core.fields import Findings
from instantwar.core.words import fold, printable, quoted
from instantwar.editor.rewrite import rewrite
from instantwar.scenarios import library, toml_text
from instantwar.scenarios.base import BASE
from instantwar.storage.saves import KIOSK_MEGABYTES, room_left
from instantwar.system import files
from instantwar.system.paths import Paths, shipped

_SUFFIX = ".toml"
_NAME = re.compile(r"\w[\w -]{0,59}")
_MEGABYTES = 1  # that a scenario may have
_KIOSK_FILES = 200
_NEW = '''game = "tank"
{title}
turns = 12

# . field   , brown field   f forest   s swamp   ~ river
# = road    : dirt road     # town     b bridge
# Even columns sit half a hex lower than odd ones.
[map]
terrain = """
{terrain}"""
'''


class _Draft(Struct):
    text: str  # that the edits began from
    digest: str  # of the file as it was then, or when last saved
    document: Document


class Source:
    """`original` is what the file said when it was opened, and every save is made from that."""

    def __init__(self, paths: Paths, written: str) -> None:
        self._paths = paths
        opened, self.path = _places(paths, written)
        self.notices: list[str] = []
        self._data = b""
        text = ""
        if opened and opened.suffix.lower() in (_SUFFIX, ""):
            self._data = files.read_file(opened, printable(written), _MEGABYTES)
            text = self._decoded(written)
        elif opened:
            document, findings = library.read_document(opened, written, paths)
            text, self.notices = toml_text.write(document), findings.warnings
        self._digest = _digest(self._data) if opened == self.path else ""
        if is_new := not text.strip():
            title = toml_text.write({"title": self.name.replace("-", " ").capitalize()})
            text = _NEW.format(title=title.strip(), terrain=f"{' '.join('.' * 16)}\n" * 9)
            self._data = b""
        self._read(written, text, opened or self.path)
        self.saved: Document | None = None if is_new or opened != self.path else self.original
        self._opened = opened or self.path

    @property
    def name(self) -> str:
        return files.as_typed(self.path.stem)[:64]

    @property
    def shown(self) -> str:
        """What the author knows the file by. A guest is told no path."""
        return self.name if self._paths.kiosk else printable(str(self.path))

    def settled(self, document: Document) -> Document:
        """A document as it would be read back from the file, with any base under it."""
        return _laid_over(document, self._inherited)

    def target(self, written: str) -> Path:
        """Where `save NAME` writes."""
        if _is_path(written):
            path = _path(self._paths, written)
            return path if path.suffix.lower() == _SUFFIX else path.with_name(path.name + _SUFFIX)
        return _own_file(self._paths, written)

    def doubt(self, path: Path) -> str:
        """What must be asked before that file is written."""
        if not os.path.lexists(path):
            return ""
        name = quoted(path.name)
        if path != self.path or not self._digest:
            return f"There is a file {name} already. Replace it?"
        with contextlib.suppress(Refusal):
            if _digest(files.read_file(path, name, _MEGABYTES)) == self._digest:
                return ""
        return f"{name} has changed since you opened it. Overwrite those changes?"

    def save(self, document: Document, path: Path) -> None:
        data = self._data
        if document != self.original or not data:
            text = rewrite(self.name, self._text, self.original, document)
            mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
            data = mark + text.replace("\n", "\r\n" if b"\r" in data else "\n").encode()
        if len(data) > _MEGABYTES * files.MB:
            raise Refusal(f"Not saved: the limit of a scenario is {_MEGABYTES} MB.")
        try:
            self._write(path, data, make_folder=path.parent == _own_folder(self._paths))
        except Refusal as refusal:
            raise Refusal(f"Not saved: {refusal}. Your edits are still here.") from None
        self._drop_draft()
        self.path, self.saved, self._digest = path, document, _digest(data)

    def keep_draft(self, document: Document) -> None:
        """After each edit, so that a dropped link loses none. A `Refusal` gives the cause alone."""
        if document == (self.saved or self.original):
            self._drop_draft()
        else:
            draft = _Draft(self._text, self._digest, document)
            self._write(self._draft_file, msgspec.json.encode(draft), make_folder=True)

    def recover(self) -> Document | None:
        """The edits that were left unsaved last time, if there are any."""
        try:
            data = files.read_file(self._draft_file, "draft", 4 * _MEGABYTES)
            draft = msgspec.json.decode(data, type=_Draft)
            if draft.digest != self._digest:  # so `save` will ask, and write what was meant then
                self._read(self.name, draft.text, self._opened)
                self._data, self._digest = b"", draft.digest
        except (Refusal, msgspec.MsgspecError, RecursionError):
            return None
        return draft.document

    def _drop_draft(self) -> None:
        with contextlib.suppress(OSError):
            self._draft_file.unlink()

    @property
    def _draft_file(self) -> Path:
        return self._paths.data / "drafts" / f"{_digest(os.fsencode(self.path.resolve()))}.json"

    def _decoded(self, written: str) -> str:
        try:
            return decode(self._data)
        except Refusal as refusal:
            raise Refusal(f"{written}: {refusal}") from None

    def _read(self, shown: str, text: str, place: Path) -> None:
        own, lines = toml_text.parse(shown, text)
        own = _folded(own)
        named = {BASE: own.pop(BASE)} if BASE in own else {}
        inherited = library.with_base(named, Findings(shown, lines), place, self._paths)
        self._text, self.lines, self._inherited = text, lines, _folded(inherited)
        self.original = self.settled(own)

    def _write(self, path: Path, data: bytes, make_folder: bool) -> None:
        others = (
            [other for other in files.files_in(path.parent) if other != path]
            if self._paths.kiosk
            else ()
        )
        if len(others) >= _KIOSK_FILES:
            raise Refusal(f"the limit here is {_KIOSK_FILES} scenarios")
        if len(data) > room_left(self._paths, path):
            raise Refusal(f"the limit here is {KIOSK_MEGABYTES} MB")
        try:
            if make_folder:
                files.make_folder(path.parent)
            files.replace_file(path, data)
        except OSError as error:
            raise Refusal(files.cause(error)) from None


def _places(paths: Paths, written: str) -> tuple[Path | None, Path]:
    """The file to open, if there is one, and the file to save to."""
    if _is_path(written) or (not paths.kiosk and os.path.isfile(written)):  # noqa: PTH113
        path = _path(paths, written)
        is_toml = path.suffix.lower() == _SUFFIX or not path.suffix
        if os.path.lexists(path) or not is_toml:
            return path, path if is_toml else path.with_suffix(_SUFFIX)
        if not os.path.isdir(path.parent):  # noqa: PTH112 - it never raises
            raise Refusal(f"There is no folder {quoted(path.parent)} to make that file in.")
        return None, path
    known = library.scenario_files(paths)
    found = known.get(files.listed_name(written, known))
    if found and found.resolve().is_relative_to(shipped("scenarios").resolve()):
        copy = _own_file(paths, f"my-{found.stem}")
        return copy if copy.exists() else found, copy
    return found, found or _own_file(paths, written)


def _is_path(written: str) -> bool:
    return bool(re.search(r"/|\.[A-Za-z]+$", written))


def _path(paths: Paths, written: str) -> Path:
    if paths.kiosk:
        raise Refusal(f"Here a scenario is chosen by name, not by a path like {quoted(written)}.")
    if not (path := files.path_of(written)).name:
        raise Refusal(f"{quoted(written)} is a folder. Name a file in it.")
    return path


def _own_folder(paths: Paths) -> Path:
    return paths.data / "scenarios"


def _own_file(paths: Paths, written: str) -> Path:
    name = files.as_typed(written).lower()
    if not _NAME.fullmatch(name):
        raise Refusal(f"A name is up to 60 letters, digits and dashes, not {quoted(written)}.")
    return _own_folder(paths) / f"{name}{_SUFFIX}"


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {fold(key): _folded(item) for key, item in value.items()}
    return [_folded(item) for item in value] if isinstance(value, list) else value


def _laid_over(own: Document, base: Document) -> Document:
    """An empty list or table is worth writing only to hide the base's."""
    joined = {**own, **{key: value for key, value in base.items() if key not in own}}
    for key, value in joined.items():
        if isinstance(value, dict):
            joined[key] = _laid_over(value, base[key] if isinstance(base.get(key), dict) else {})
    return {key: value for key, value in joined.items() if key in base or value not in ([], {})}
