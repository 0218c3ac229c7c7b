"""Finding scenarios by name or path, and opening their files."""

import re
from collections.abc import Container
from functools import partial
from pathlib import Path

from instantwar.core import fields
from instantwar.core.definition import Document, Importer
from instantwar.core.encoding import decode
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.fields import Fields, Findings
from instantwar.core.maps import MAX_BATTLES
from instantwar.core.words import fold, printable, quoted, resolve, suggestion, whole_number
from instantwar.games import registry
from instantwar.scenarios import toml_text
from instantwar.scenarios.base import BASE, overlaid
from instantwar.scenarios.foreign import foreign_kind
from instantwar.scenarios.generated import Recipe
from instantwar.scenarios.scenario import Scenario, read_scenario
from instantwar.system.files import (
    MB,
    as_typed,
    files_by_name,
    files_in,
    listed_name,
    path_of,
    read_file,
)
from instantwar.system.paths import Paths, shipped

DEFAULT = "sc1"
CAMPAIGN = "campaign"
TUTORIAL = "tutorial"  # the first game's; another's has its id before it, as `hq-tutorial` has

_MEGABYTES = 1
_BATTLES = "battles"
_MOST_BASES = 8
_LONGEST_BASE = 1000
_LIKE_A_PATH = re.compile(r"[/\\]|\.[A-Za-z]+$")


def scenario_files(paths: Paths) -> dict[str, Path]:
    """The file that each name stands for, with sc2 before sc10."""
    found: dict[str, Path] = {}
    for folder in paths.scenarios:
        found = files_by_name(folder, ".toml") | found
    return dict(sorted(found.items(), key=lambda item: _natural(item[0])))


def _missions() -> dict[str, Path]:
    """The campaign's are in no list, and answer only to their whole names."""
    return files_by_name(shipped("scenarios") / "missions", ".toml")


def find_scenario(paths: Paths, written: str) -> Scenario:
    """The scenario that a name, a battle's number, `random SEED` or a path stands for."""
    files = scenario_files(paths)
    if listed_name(written, missions := _missions()) in missions:
        files = missions | files
    name = listed_name(written, files)
    if name not in files and (number := whole_number(name)) is not None:
        name = f"sc{number}"
        if name not in files:
            raise Refusal(f"There is no battle {number}. Type scenario for the list.")
    if name not in files:
        if recipe := Recipe.named(name):
            return recipe.scenario()
        if not paths.kiosk and is_path(written):
            return open_scenario(path_of(written), written, paths=paths)
        if "/" in written or name.endswith(".toml"):
            raise Refusal(
                f"Here a scenario is chosen by name, not by a path like {quoted(written)}."
            )
        ranks = {each: _rank(each, files) for each in files if name and each.startswith(name)}
        first = [each for each, rank in ranks.items() if rank == min(ranks.values())]
        name = resolve(name, first or files, "scenario")
    return open_scenario(files[name], files[name].name, name, paths)


def _rank(name: str, names: Container[str]) -> int:
    """A short form means the name of lowest rank: `h` is `hq`, and `wo` is `world`."""
    if name == CAMPAIGN or name.endswith(f"-{TUTORIAL}"):
        return 1
    return 2 if "-" in name and name.partition("-")[0] in names else 0


def scenario_name(paths: Paths, written: str) -> str:
    """The name that a scenario's games know it by, even if its file is gone."""
    try:
        return find_scenario(paths, written).name
    except Refusal:
        return as_typed(Path(written).stem).lower()


def is_path(written: str) -> bool:
    return _is_file(path_of(written)) or bool(re.search(r"/|\.[A-Za-z]+$", written))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # the name is too long
        return False


def open_scenario(path: Path, shown: str, name: str = "", paths: Paths | None = None) -> Scenario:
    """Read a file. `shown` is its name in messages."""
    document, findings = read_document(path, shown, paths)
    document = {
        key: _with_bases(value, findings, path, paths) if fold(key) == _BATTLES else value
        for key, value in document.items()
    }
    return read_scenario(document, (name or as_typed(path.stem).lower())[:64], findings=findings)


def _with_bases(battles: object, findings: Findings, path: Path, paths: Paths | None) -> object:
    """A campaign's battles, each laid over its base. Its reader refuses what is no such list."""
    if not isinstance(battles, list) or len(battles) > MAX_BATTLES:
        return battles
    whole, size = [], 0
    for number, battle in enumerate(battles):
        at = _BATTLES, number
        is_table = isinstance(battle, dict)
        whole.append(with_base(battle, findings, path, paths, at) if is_table else battle)
        if (size := size + len(str(whole[-1]))) > _MEGABYTES * MB:
            why = f"With their bases, the battles are past the limit of {_MEGABYTES} MB."
            raise BadFile([findings.describe(at, why)])
    return whole


def read_document(
    path: Path, shown: str, paths: Paths | None = None, heirs: tuple[Path, ...] = ()
) -> tuple[Document, Findings]:
    """A file with its base laid under it. `heirs` are the files that led here through `base`."""
    document, findings = _read_alone(path, shown)
    return with_base(document, findings, path, paths, heirs=heirs), findings


def with_base(
    document: Document,
    findings: Findings,
    path: Path,
    paths: Paths | None,
    at: fields.Path = (),
    heirs: tuple[Path, ...] = (),
) -> Document:
    """The table at `at` in the file `path`, laid over the scenario that its `base` names."""
    if not any(fold(key) == BASE for key in document):
        return document
    apart = Findings(findings.name, findings.lines)  # the other keys are not yet to be judged
    table, heirs = Fields(document, apart, at), (*heirs, path.resolve())
    written = table.text(BASE, longest=_LONGEST_BASE)
    table.check()
    try:
        found = _base_file(written, heirs, path.parent, paths)
    except Refusal as refusal:
        raise BadFile([findings.describe((*at, BASE), str(refusal))]) from None
    return overlaid(document, findings, *read_document(found, found.name, paths, heirs), at)


def _base_file(written: str, heirs: tuple[Path, ...], folder: Path, paths: Paths | None) -> Path:
    """A name is looked for beside the file, then among the shipped, and then the player's own."""
    folders = (folder, shipped("scenarios"), *(paths.scenarios if paths else ()))
    listings = [files_by_name(each, ".toml") for each in folders]
    listings.insert(2, _missions())
    found = [files[name] for files in listings if (name := listed_name(written, files)) in files]
    if not found and _LIKE_A_PATH.search(written):
        if paths is None or paths.kiosk:
            raise Refusal(f"Here a base is given by name, not by a path like {quoted(written)}.")
        place = folder / path_of(written.replace("\\", "/"))
        if not _is_file(place):
            raise Refusal(f"There is no file {quoted(written)}, looking from this one's folder.")
        found = [place]
    if not found:
        advice = suggestion(written.lower(), [name for files in listings for name in files])
        raise Refusal(f"There is no scenario {quoted(written)}.{advice}")
    # A player's own sc3 may start from the shipped one.
    base = next((each for each in found if each.resolve() != heirs[-1]), found[0])
    if base.resolve() in heirs:
        loop = [*heirs[heirs.index(base.resolve()) :], base]
        raise Refusal(f"The bases go round in a loop: {', '.join(each.stem for each in loop)}.")
    if len(heirs) > _MOST_BASES:
        raise Refusal(f"Bases lie more than {_MOST_BASES} deep, which is the limit.")
    return base


def _read_alone(path: Path, shown: str) -> tuple[Document, Findings]:
    shown = printable(shown)
    data = read_file(path, shown, _MEGABYTES)
    if not _importer(path.suffix.lower()) and (kind := foreign_kind(data)):
        raise BadFile([f"{shown}: This is {kind}."])
    try:
        text = decode(data)
    except Refusal as refusal:
        raise BadFile([f"{shown}: {refusal}"]) from None
    if not text.strip():
        raise BadFile([f"{shown}: This file is empty."])
    if importer := _importer(path.suffix.lower()):
        document, warnings = importer(shown, text, partial(_read_beside, path))
        findings = Findings(shown, {})
        findings.warnings += warnings
    else:
        document, lines = toml_text.parse(shown, text)
        findings = Findings(shown, lines)
    return document, findings


def _importer(suffix: str) -> Importer | None:
    if suffix == ".toml":
        return None
    importers = (registry.definition(game).importers.get(suffix) for game in registry.GAMES)
    return next(filter(None, importers), None)


def _read_beside(path: Path, written: str) -> bytes:
    folder = path.resolve().parent
    parts = [part for part in re.split(r"[/\\]", written.strip()) if part not in ("", ".")]
    for start in folder, folder.parent:
        found = _follow(start, parts)
        if found and found.is_relative_to(folder.parent):
            return read_file(found, written, _MEGABYTES)
    raise Refusal(f"There is no file {quoted(written)} in this file's folder or the one above it.")


def _follow(place: Path, parts: list[str]) -> Path | None:
    """The file at the end of a path from Windows, where letter case does not matter."""
    for part in parts:
        if part == "..":
            place = place.parent
            continue
        alike = [path for path in files_in(place) if path.name.lower() == part.lower()]
        if not alike:
            return None
        place = place / part if place / part in alike else alike[0]
    return place.resolve()


def _natural(name: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
