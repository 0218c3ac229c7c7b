"""The set-up's own commands: another army, and favourites that are kept from game to game."""

from collections.abc import Sequence
from random import Random

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, NamedFile, Query, Viewer
from instantwar.core.words import listing, printable, quoted, resolve
from instantwar.games.junqi import jql
from instantwar.games.junqi.pieces import KIND, LABELS, RED, UNKNOWN
from instantwar.games.junqi.rules.setups import Setup, good_setup, is_legal, setup_of, swaps
from instantwar.games.junqi.state import State

_PREFIX = "setup "  # of a favourite's key on the shelf
_LONGEST_NAME = 32
_MOST = 50


def _shuffle(view: State, words: Sequence[str], viewer: Viewer) -> Answer:
    _require_setup(view, viewer)
    setup = good_setup(Random(viewer.seed).randrange)
    return Answer("Here is another set-up.", actions=swaps(view, view.player, setup))


def _keep(view: State, words: Sequence[str], viewer: Viewer) -> Answer:
    name, kept = " ".join(words), _names(viewer)
    if viewer.seat is None:
        raise Refusal("An onlooker has no army to keep.")
    setup = setup_of(view, int(viewer.seat == "blue"))
    if not is_legal(setup):
        raise Refusal("This army did not begin with a set-up, so there is none to keep.")
    if viewer.file:
        return _write(viewer.file, setup)
    if not name:
        raise Refusal("Give the set-up a name, as in keep fortress.")
    if len(name) > _LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A set-up's name is plain text, of {_LONGEST_NAME} characters at most.")
    written = " ".join(LABELS[RED][kind] for kind in setup)
    another = viewer.shelf.get(_PREFIX + name, written) != written
    question = f"Another set-up is kept as {quoted(name)}. Replace it?" if another else ""
    if name not in kept and len(kept) >= _MOST:
        raise Refusal(f"{_MOST} set-ups are kept, which is the limit. Forget one first.")
    text = f"Kept. In any later set-up, deploy {name} brings it back."
    return Answer(text, shelf={_PREFIX + name: written}, question=question)


def _write(file: NamedFile, setup: Setup) -> Answer:
    data, name = jql.encode(setup), quoted(file.name)
    question = f"{name} exists. Replace it?" if file.exists and file.read() != data else ""
    return Answer(f"The set-up is written to {name}.", file=data, question=question)


def _read(file: NamedFile) -> Setup:
    data = file.read()
    try:
        return jql.decode(data)
    except Refusal as refusal:
        raise Refusal(f"{printable(file.name)}: {refusal}") from None


def _deploy(view: State, words: Sequence[str], viewer: Viewer) -> Answer:
    if not words:
        return Answer(_inventory(viewer))
    _require_setup(view, viewer)
    # A favourite may have a name that looks like a file's.
    if viewer.file and (viewer.file.exists or " ".join(words) not in _names(viewer)):
        name, setup = viewer.file.name, _read(viewer.file)
    else:
        name = _favourite(words, viewer)
        setup = tuple(KIND.get(label, UNKNOWN) for label in viewer.shelf[_PREFIX + name].split())
    if not is_legal(setup):
        raise Refusal(f"The set-up {quoted(name)} is damaged: it breaks J11 to J13.")
    return Answer(f"The army stands as in {quoted(name)}.", actions=swaps(view, view.player, setup))


def _forget(view: State, words: Sequence[str], viewer: Viewer) -> Answer:
    if not words:
        return Answer(_inventory(viewer))
    name = _favourite(words, viewer)
    return Answer(f"The set-up {quoted(name)} is forgotten.", shelf={_PREFIX + name: ""})


def _require_setup(view: State, viewer: Viewer) -> None:
    if not view.setups_due or not viewer.active:
        raise Refusal("An army can be rearranged only during its own set-up (J14).")


def _names(viewer: Viewer) -> list[str]:
    names = (key.removeprefix(_PREFIX) for key in viewer.shelf if key.startswith(_PREFIX))
    return sorted(name for name in names if name.isprintable())


def _inventory(viewer: Viewer) -> str:
    if names := _names(viewer):
        return f"Kept set-ups: {listing(map(quoted, names))}."
    return "No set-up is kept yet. Keep this one by typing keep and a name."


def _favourite(words: Sequence[str], viewer: Viewer) -> str:
    if not _names(viewer):
        raise Refusal(_inventory(viewer))
    return resolve(" ".join(words), _names(viewer), "kept set-up")


QUERIES = {
    "shuffle": Query("shuffle", "Ask for another good set-up.", _shuffle),
    "keep": Query(
        "keep NAME",
        "Keep your set-up as a favourite, or in a FILE.jql: keep fortress",
        _keep,
        suffix=jql.SUFFIX,
    ),
    "deploy": Query(
        "deploy [NAME]",
        "Set up as in a favourite or a FILE.jql; alone, list them.",
        _deploy,
        suffix=jql.SUFFIX,
    ),
    "forget": Query("forget NAME", "Drop a favourite set-up.", _forget),
}
