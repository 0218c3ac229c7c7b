"""Finding scenarios by name or path, and opening their files."""

import re
from functools import partial
from pathlib import Path

from instantwar.core.definition import Document, Importer
from instantwar.core.encoding import decode
from instantwar.core.errors import BadFile, Refusal
from instantwar.core.fields import Findings
from instantwar.core.words import printable, quoted, resolve, whole_number
from instantwar.games import registry
from instantwar.scenarios import toml_text
from instantwar.scenarios.scenario import Scenario, read_scenario
from instantwar.system.files import (
    as_typed,
    files_by_name,
    files_in,
    listed_name,
    path_of,
    read_file,
)
from instantwar.system.paths import Paths

DEFAULT = "sc1"
RANDOM = "random"
CAMPAIGN = "campaign"
TUTORIAL = "tutorial"  # the first game's; another's has its id before it, as `hq-tutorial` has

_MEGABYTES = 1
_GENERATED = re.compile(r"(?:random|generated)[ :-]([0-9]{1,18})")


def scenario_files(paths: Paths) -> dict[str, Path]:
    """The file that each name stands for, with sc2 before sc10."""
    found: dict[str, Path] = {}
    for folder in paths.scenarios:
        found = files_by_name(folder, ".toml") | found
    return dict(sorted(found.items(), key=lambda item: _natural(item[0])))


def find_scenario(paths: Paths, written: str) -> Scenario:
    """The scenario that a name, a battle's number, `random SEED` or a path stands for."""
    name = listed_name(written, files := scenario_files(paths))
    if name not in files and (number := whole_number(name)) is not None:
        name = f"sc{number}"
        if name not in files:
            raise Refusal(f"There is no battle {number}. Type scenario for the list.")
    if name not in files:
        if seed := _GENERATED.fullmatch(name):
            return read_scenario(generate(int(seed[1])), f"{RANDOM}-{int(seed[1])}")
        if not paths.kiosk and is_path(written):
            return open_scenario(path_of(written), written)
        if "/" in written or name.endswith(".toml"):
            raise Refusal(
                f"Here a scenario is chosen by name, not by a path like {quoted(written)}."
            )
        # A game's tutorial takes no short form from another scenario: `h` is `hq`.
        others = [each for each in files if not each.endswith(f"-{TUTORIAL}")]
        is_other = name and any(each.startswith(name) for each in others)
        name = resolve(name, others if is_other else files, "scenario")
    return open_scenario(files[name], files[name].name, name)


def scenario_name(paths: Paths, written: str) -> str:
    """The name that a scenario's games know it by, even if its file is gone."""
    try:
        return find_scenario(paths, written).name
    except Refusal:
        return as_typed(Path(written).stem).lower()


def is_path(written: str) -> bool:
    try:
        return path_of(written).is_file() or bool(re.search(r"/|\.[A-Za-z]+$", written))
    except OSError:
        return False


def open_scenario(path: Path, shown: str, name: str = "") -> Scenario:
    """Read a file. `shown` is its name in messages."""
    document, findings = read_document(path, shown)
    return read_scenario(document, (name or as_typed(path.stem).lower())[:64], findings=findings)


def read_document(path: Path, shown: str) -> tuple[Document, Findings]:
    shown = printable(shown)
    data = read_file(path, shown, _MEGABYTES)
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


def generate(seed: int) -> Document:
    """A random scenario of the first game that can make one."""
    make = next(make for game in registry.GAMES if (make := registry.definition(game).generate))
    return make(seed)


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
