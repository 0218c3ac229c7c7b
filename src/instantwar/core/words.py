"""Reading what people type, and wording what they are told."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence

from instantwar.core.errors import Refusal
from instantwar.core.hexes import read_hex

QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"

_FILLERS = ("to", "at", "on", "from")
_SPELLINGS = {"defense": "defence", "armor": "armour", "color": "colour"}
# Controls, format marks (the bidirectional overrides among them), surrogates and line breaks.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def fold(name: str) -> str:
    """A name in the one form that the program uses: "Dirt Road" gives `dirt_road`."""
    folded = "_".join(unicodedata.normalize("NFKC", name).casefold().replace("-", " ").split())
    for american, british in _SPELLINGS.items():
        folded = folded.replace(american, british)
    return folded


def printable(text: str) -> str:
    """Text with `?` for each character that a terminal would obey. Line feeds are kept."""
    if text.isprintable():
        return text
    return "".join(
        "?" if char != "\n" and unicodedata.category(char) in _UNPRINTABLE else char
        for char in text.replace("\t", " ")
    )


def quoted(text: object, longest: int = 40) -> str:
    """What somebody wrote, made safe and short enough to repeat in a message."""
    shown = str(text)
    shown = shown if len(shown) <= longest else shown[: longest - 3] + "..."
    return '"' + printable(shown).replace("\n", " ") + '"'


def whole_number(word: str) -> int | None:
    """The number that a word spells. `int` takes too much: `1_0`, or other scripts' digits."""
    digits = word[1:] if word[:1] in "+-" else word
    return int(word) if digits.isascii() and digits.isdigit() and len(digits) <= 18 else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, after a space; empty if none is near."""
    near = difflib.get_close_matches(word[:64], list(known), n=1)
    return f" Did you mean {near[0]}?" if near else ""


def resolve(word: str, known: Iterable[str], what: str) -> str:
    """The known word that `word` is or uniquely begins. `what` names its kind in a refusal."""
    names = list(known)
    if word in names:
        return word
    begun = [name for name in names if word and name.startswith(word)]
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise Refusal(f"{quoted(word)} could be {listing(begun, 'or')}.")
    advice = suggestion(word, names)
    if not advice and 0 < len(names) <= 10:
        advice = f" Try {listing(names, 'or')}."
    raise Refusal(f"There is no {what} {quoted(word)}.{advice}")


def without_fillers(words: Sequence[str], may_be_labels: bool = False) -> list[str]:
    """The words of an order that name something: `t1 to 03 , 05` gives `t1` and `03,05`.

    Where a filler may be a label (the 24th tank is TO), it is one if it comes first or last,
    or before a comma.
    """
    found: list[str] = []
    rest = list(words)
    while rest:
        if len(rest) > 2 and rest[1] == "," and read_hex(joined := "".join(rest[:3])):
            rest[:3] = [joined]
        word = rest.pop(0)
        is_label = may_be_labels and (not (found and rest) or rest[0] == ",")
        if word != "," and (word not in _FILLERS or is_label):
            found.append(word)
    return found


def split_at_dashes(words: Iterable[str]) -> list[str]:
    """`c3-c5` as two words."""
    return [part for word in words for part in word.split("-") if part]


def listing(items: Iterable[str], joint: str = "and") -> str:
    """Items as a sentence lists them: "a, b and c"."""
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def when(turn: int, battle: int = 0) -> str:
    """A moment in words: "turn 3", "battle 2, turn 3", or "before battle 2" for a pause."""
    if battle:
        return f"battle {battle}, turn {turn}" if turn else f"before battle {battle}"
    return f"turn {turn}" if turn else ""


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count with its noun: "1 target", "2 targets". `nouns` is an irregular plural."""
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"
