"""Typed words to orders. A piece may be named in English, Chinese or pinyin (J9)."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import listing, quoted, suggestion
from instantwar.games.junqi.board import NAMES, POINT
from instantwar.games.junqi.pieces import ARMY, COLOUR, COLOUR_NAMES, KIND
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.moves import legal_moves
from instantwar.games.junqi.rules.refusals import no_such_point
from instantwar.games.junqi.state import EMPTY, State

VERBS = ("swap", "flip", "move", "attack", "next")

_OTHER_NAMES = {
    "fm": "marshal, commander, 司",
    "gn": "army commander, corps commander, 军, 軍長",
    "mg": "division commander, 师, 師長",
    "bg": "brigade commander, lvzhang, 旅, 旅長",
    "co": "regiment commander, 团, 團長",
    "mj": "battalion commander, 营, 營長",
    "cp": "company commander, 连, 連長",
    "lt": "platoon commander, 排, 排長",
    "en": "sapper, 工",
    "bm": "炸, 炸彈",
    "mi": "landmine, 雷",
    "fl": "旗, 軍旗",
}
# Without spaces, so that "field marshal", "field_marshal" and "si ling" all find their way.
_KINDS = {
    name.lower().replace(" ", ""): number
    for number, kind in enumerate(ARMY)
    for name in (
        kind.label,
        kind.name,
        kind.chinese,
        kind.pinyin,
        *_OTHER_NAMES[kind.label].split(", "),
    )
}
VOCABULARY = tuple(kind.name.lower().replace(" ", "_") for kind in ARMY)
_LONGEST_NAME = 3  # in words
_FILLERS = {"to", "with", "and"}

Term = str | int  # a point's name, or a kind


def terms(words: Sequence[str]) -> Iterator[Term]:
    """The points and kinds that some words name. Raises `Refusal` at one that names neither."""
    text = unicodedata.normalize("NFKD", " ".join(words))
    text = "".join(char for char in text if not unicodedata.combining(char))  # pinyin's tones
    text = re.sub(r"(?<=\d)x?(?=[a-z]\d)", " ", text)  # a6a7, a6xa7
    left = [word for word in re.split(r"[\s,_\-\u2013]+", text) if word and word not in _FILLERS]
    while left:
        for length in range(min(_LONGEST_NAME, len(left)), 0, -1):
            if (name := "".join(left[:length])) in _KINDS:
                yield _KINDS[name]
                del left[:length]
                break
        else:
            yield _point(left.pop(0))


def _point(word: str) -> str:
    if word in POINT:
        return word
    if any(char.isdigit() for char in word):
        raise Refusal(no_such_point(word))
    raise Refusal(f"There is no point or piece {quoted(word)}.{suggestion(word, VOCABULARY)}")


def places(view: State, colour: int | None, term: Term) -> list[int]:
    """Where a term may mean. A kind means that colour's pieces, or with no colour anybody's."""
    if isinstance(term, str):
        return [POINT[term]]
    found = [
        point
        for point, label in view.standing()
        if KIND[label] == term and colour in (None, COLOUR[label]) and point not in view.face_down
    ]
    if not found:
        whose = "" if colour is None else f"{COLOUR_NAMES[colour]} "
        raise Refusal(f"No {whose}{ARMY[term].name} is to be seen on the board.")
    return found


def only(points: Sequence[int]) -> int:
    if points[1:]:
        raise Refusal(f"That could be {listing((NAMES[p] for p in points), 'or')}. Name the point.")
    return points[0]


def spell(view: State, rules: JunqiRules, words: Sequence[str]) -> Action:
    verb = words[0] if words and words[0] in VERBS else ""
    named = list(terms(words[bool(verb) :]))
    if len(named) > 2:
        raise Refusal("An order names two points at most, as in a6 a7.")
    points = points_of(view, rules, named)
    if not verb and len(points) == 2:
        verb = "swap" if view.setups_due else "move" if view.board[points[1]] == EMPTY else "attack"
    return (*filter(None, [verb]), *(NAMES[point] for point in points))


def points_of(view: State, rules: JunqiRules, named: Sequence[Term]) -> list[int]:
    """The points of an order: an own piece, then another in a set-up, or else an enemy's.

    A name that several pieces share will do where only one of them can obey.
    """
    own = view.colour
    other = own if view.setups_due or own is None else 1 - own
    choices = [
        places(view, colour, term) for colour, term in zip((own, other), named, strict=False)
    ]
    if len(choices) == 2 and not view.setups_due:
        moves = legal_moves(view, rules.settings)
        if fit := [
            (start, end) for start, end in moves if start in choices[0] and end in choices[1]
        ]:
            choices = [sorted(set(ends)) for ends in zip(*fit, strict=True)]
    return [only(points) for points in choices]
