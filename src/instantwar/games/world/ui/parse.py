"""Typed words to canonical ones. A word is read by its slot: `car` is an island, or a carrier."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import fold, quoted, whole_number
from instantwar.games.world.board import squeezed
from instantwar.games.world.names import POWER_WORDS, areas_named, kinds_named, read_area, read_kind
from instantwar.games.world.state import State
from instantwar.games.world.ui.verbs import VERBS
from instantwar.games.world.units import (
    ARMOUR,
    BATTLESHIP,
    BOMBER,
    CARRIER,
    INFANTRY,
    KIND_WORDS,
    KINDS,
    SUBMARINE,
    TRANSPORT,
)
from instantwar.games.world.war import War

ALL = "all"
THEN = ","  # parts the actions of one spelled order

_EVERYTHING = (ALL, "max", "everything")
_FILLERS = ("to", "from", "in", "into", "at", "on", "with", "and", "->")
_LONGEST_NAME = 5  # words
_SHIP = re.compile(r"[tc][0-9]{1,5}")
_GLUED = re.compile(r"([0-9]+)([a-z_]+)")
_MAP_LETTERS = {"i": INFANTRY, "a": ARMOUR}  # as in 3i 1a; alone, each begins two kinds


class _Form(NamedTuple):
    areas: int = 0
    units: bool = False
    kind: str = ""  # meant if none is named
    number: str = ALL  # likewise


_FORMS = {
    "buy": _Form(0, True, number="1"),
    "refund": _Form(0, True),
    "move": _Form(2, True),
    "raid": _Form(2, True, BOMBER),
    "drop": _Form(2, True, INFANTRY),
    "rocket": _Form(2),
    "fight": _Form(1),
    "storm": _Form(1),
    "bombard": _Form(2, True, BATTLESHIP),
    "hold": _Form(1, True, BATTLESHIP),
    "lose": _Form(0, True, number="1"),
    "damage": _Form(0, True, BATTLESHIP, "1"),
    "submerge": _Form(0, True, SUBMARINE),
    "withdraw": _Form(1, True, SUBMARINE),
    "retreat": _Form(1),
    "scorch": _Form(0, True),
}


class _Words:
    """What is left of a line."""

    def __init__(self, war: War, words: Sequence[str]) -> None:
        self._war = war
        self.left: list[str] = []
        for word in words:
            if glued := _GLUED.fullmatch(word):
                self.left += glued[1], _MAP_LETTERS.get(glued[2], glued[2])
            elif word not in _FILLERS:
                self.left.append(word)

    def skip(self, *words: str) -> bool:
        found = bool(self.left) and self.left[0] in words
        del self.left[:found]
        return found

    def at_number(self) -> bool:
        word = self.left[0] if self.left else ""
        return word in _EVERYTHING or whole_number(word) is not None

    def at_kind(self) -> bool:
        return bool(self.left) and bool(_SHIP.fullmatch(self.left[0]) or kinds_named(self.left[0]))

    def at_area(self) -> bool:
        """Whether the next words are the whole of an area's code or name."""
        return any(squeezed("".join(run)) in self._war.board.names for run in self._runs())

    def number(self) -> str:
        if not self.at_number():
            return ""
        word = self.left.pop(0)
        return ALL if word in _EVERYTHING else str(whole_number(word))

    def area(self) -> str:
        """The longest run of words that is a name or, failing that, begins one."""
        runs, names = self._runs(), self._war.board.names
        whole = [run for run in runs if squeezed("".join(run)) in names]
        begun = [run for run in runs if areas_named(self._war, run)]
        run = (whole or begun or [self.left[:1]])[0]
        del self.left[: len(run)]
        return read_area(self._war, run)

    def _runs(self) -> list[list[str]]:
        runs = (self.left[:length] for length in range(_LONGEST_NAME, 0, -1))
        return [run for run in runs if run and all(map(squeezed, run))]

    def kind(self) -> str:
        if fold(" ".join(self.left[:2])) in KIND_WORDS:
            self.left[:2] = [" ".join(self.left[:2])]
        return read_kind(self.left.pop(0))

    def ship(self) -> str:
        return self.left.pop(0) if self.left and _SHIP.fullmatch(self.left[0]) else ""

    def power(self) -> str:
        known = self.left and squeezed(self.left[0]) in POWER_WORDS
        return POWER_WORDS[squeezed(self.left.pop(0))] if known else ""


def spell(war: War, view: State, words: Sequence[str]) -> Action:
    """Each action of the order is spelled out in full, and `THEN` stands between them."""
    if not words or words[0] not in VERBS:
        spelled = spell(war, view, ["move", *words])
        return spelled if len(spelled) > 3 else spelled[1:]
    verb, rest = words[0], _Words(war, words[1:])
    if verb == "attack" or (verb == "land" and rest.left not in ([], [ALL])):
        verb = "move"
    if verb == "move" and "raid" in rest.left:
        verb = rest.left.pop(rest.left.index("raid"))
    if verb == "submerge" and view.battle:
        rest.skip(view.battle.area)
    if verb == "via":
        raise Refusal("via goes at the end of a move, as in: move rus ukr 2 arm via cau.")
    if verb == "place":
        return _joined(verb, _placings(rest))
    if verb == "research" and rest.at_number():
        number = rest.number()
        if number == "0":
            raise Refusal("Choose how many dice first: Right adds one. Or type research 2.")
        rest.skip("die", "dice")
        return (verb, number, *rest.left)
    if verb not in _FORMS:
        return (verb,) if verb == "land" else (verb, *rest.left)
    form = _FORMS[verb]
    areas: list[str] = []
    while len(areas) < form.areas and rest.left and not (rest.at_number() or rest.skip(THEN)):
        areas.append(rest.area())
    if verb in ("fight", "storm") and rest.skip(ALL, "end"):
        verb, areas = "storm", areas or [ALL]
    if not form.units:
        if rest.left:
            raise Refusal(f"{quoted(rest.left[0])} is one word too many: {VERBS[verb].usage}.")
        return (verb, *areas)
    groups, via = _units(rest, form, verb)
    return _joined(verb, [(*areas, *group, *via) for group in groups] or [(*areas,)])


def _joined(verb: str, tails: Sequence[Action]) -> Action:
    return (verb, *(word for tail in tails for word in (*tail, THEN)))[: -1 if tails else 1]


def _units(rest: _Words, form: _Form, verb: str) -> tuple[list[Action], Action]:
    groups: list[Action] = []
    via: Action = ()
    while rest.left:
        if form.areas == 2 and rest.skip("via"):
            via = via or ("via",)
            while rest.left and not (rest.at_number() or (rest.at_kind() and not rest.at_area())):
                via += () if rest.skip(THEN) else (rest.area(),)
        elif not rest.skip(THEN):
            groups.append(_group(rest, form, verb))
    return groups or ([(ALL, *filter(None, [form.kind]))] if via else []), via


def _group(rest: _Words, form: _Form, verb: str) -> Action:
    """A number, a kind and a ship or power, of which some may be left out."""
    number = rest.number()
    if number and (not rest.left or rest.left[0] in (THEN, "via")):
        return (number, form.kind) if form.kind else (number,)
    if ship := rest.ship():
        if number == ALL:
            return (ALL, ship)
        return (number or "1", TRANSPORT if ship[0] == "t" else CARRIER, ship)
    whose = rest.power() if not form.areas or verb == "withdraw" else ""
    kind = rest.kind() if rest.left else form.kind
    if not number and rest.at_number() and rest.left[1:2] in ([], [THEN]):
        number = rest.number()
    which = whose or rest.ship() or (rest.power() if verb != "move" else "")
    number = number or ("1" if which and kind in (TRANSPORT, CARRIER) else form.number)
    return tuple(filter(None, (number, kind, which)))


def _placings(rest: _Words) -> list[Action]:
    """An area serves the units named before it or, at the start of the line, those after it."""
    tails: list[Action] = []
    waiting: list[Action] = []
    area: Action = ()
    while rest.left:
        if rest.skip(THEN):
            continue
        if rest.at_number() or (rest.at_kind() and not rest.at_area()):
            number = rest.number() or ALL
            bare = number == ALL and rest.at_area() and rest.left[1:2] in ([], [THEN])
            named = rest.left and rest.left[0] != THEN and not bare
            has_kind = named and (number != ALL or rest.at_kind())
            waiting.append((number, rest.kind()) if has_kind else (number,))
        else:
            area = (rest.area(),)
            tails += [(*group, *area) for group in waiting]
            waiting = []
    return tails + [(*group, *area) for group in waiting] or ([(ALL, *area)] if area else [])


def target_and_units(war: War, words: Sequence[str]) -> tuple[str, list[Action]]:
    """The area and the groups in `ukr 5 inf, 2 arm`."""
    rest = _Words(war, words)
    if not rest.left:
        raise Refusal("Name an area first, as in: attack ukr 5 inf, 2 arm")
    return rest.area(), _units(rest, _Form(1, True), "move")[0]


def names_one_area(war: War, words: Sequence[str]) -> str:
    """The area that some words begin with, unless a second follows it."""
    rest = _Words(war, words)
    try:
        area = rest.area() if rest.left else ""
    except Refusal:
        return ""
    amount = not rest.left or rest.at_number() or rest.left[0][0].isdigit() or rest.left[0] == THEN
    return area if amount or (rest.at_kind() and not rest.at_area()) else ""


def vocabulary(war: War, view: State) -> list[str]:
    names = (name for area in war.board.areas.values() for name in (area.name, *area.aliases))
    words = ("-".join(re.findall("[a-z]+", name.lower())) for name in names)
    return [*words, *KINDS, ALL, "via"]
