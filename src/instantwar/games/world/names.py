"""Areas, kinds of unit and powers, by any of the names that people give them."""

from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.words import fold, listing, quoted, suggestion
from instantwar.games.world.board import squeezed
from instantwar.games.world.powers import POWERS
from instantwar.games.world.units import KIND_WORDS, KINDS
from instantwar.games.world.war import War

POWER_WORDS = {
    **{squeezed(word): p.id for p in POWERS.values() for word in (p.id, p.adjective)},
    **dict.fromkeys(("russia", "sovietunion"), "ussr"),
    **dict.fromkeys(("unitedkingdom", "britain"), "uk"),
    **dict.fromkeys(("us", "unitedstates", "america"), "usa"),
}


def areas_named(war: War, words: Sequence[str]) -> list[str]:
    """The area that has this code, name or alias; or else all whose names begin so."""
    names, key = war.board.names, squeezed("".join(words))
    if key in names:
        return [names[key]]
    return list(dict.fromkeys(area for name, area in names.items() if key and name.startswith(key)))


def read_area(war: War, words: Sequence[str]) -> str:
    found, written = areas_named(war, words), " ".join(words)
    if len(found) == 1:
        return found[0]
    if found:
        names = [war.name(area) for area in found[:5]] + (["another"] if found[5:] else [])
        raise Refusal(f"{quoted(written)} could be {listing(names, 'or')}.")
    known = (name.lower() for a in war.board.areas.values() for name in (a.id, a.name, *a.aliases))
    raise Refusal(f"There is no area {quoted(written)}.{suggestion(written.lower(), known)}")


def kinds_named(word: str) -> list[str]:
    key = fold(word)
    if key in KIND_WORDS:
        return [KIND_WORDS[key]]
    return [kind for kind in KINDS if key and kind.startswith(key)]


def read_kind(word: str) -> str:
    found = kinds_named(word)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(word)} could be {listing(found, 'or')}.")
    advice = suggestion(fold(word), [*KINDS, *KIND_WORDS]) or f" Try {listing(KINDS, 'or')}."
    raise Refusal(f"There is no kind of unit {quoted(word)}.{advice}")


def read_power(word: str) -> str:
    if squeezed(word) in POWER_WORDS:
        return POWER_WORDS[squeezed(word)]
    advice = suggestion(fold(word), POWERS) or f" Try {listing(POWERS, 'or')}."
    raise Refusal(f"There is no power {quoted(word)}.{advice}")
