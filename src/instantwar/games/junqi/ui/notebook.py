"""The player's notebook: what a hidden piece can still be, and the player's own guesses."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from instantwar.core.words import listing
from instantwar.games.junqi.board import NAMES, members
from instantwar.games.junqi.pieces import (
    ARMY,
    BLUE,
    BY_RANK,
    COLOUR,
    KIND,
    KINDS,
    MOVERS,
    RED,
    SOLDIERS,
    UNKNOWN,
    a,
)
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.combat import outcome
from instantwar.games.junqi.rules.deduction import Chances, chances, possible_kinds
from instantwar.games.junqi.state import Result, State

_DEEDS = {"WIN": ("beat", "fell to"), "LOSS": ("fell to", "beat"), "BOTH": ("fell with",) * 2}


class Notebook:
    """One view, and what follows from it. `notes` has a label for a piece's starting point."""

    def __init__(self, view: State, rules: JunqiRules, notes: Mapping[str, str]) -> None:
        self.view, self.settings, self._notes = view, rules.settings, notes
        self._possible = possible_kinds(view, rules.settings, rules.given)

    def is_hidden(self, piece: int) -> bool:
        return KIND[self.view.pieces[piece]] == UNKNOWN and piece not in self.view.face_down

    def kinds(self, piece: int) -> tuple[int, ...]:
        return members(self._possible.get(piece, 0))

    def certain(self, piece: int) -> int:
        """The piece's kind, or UNKNOWN."""
        kinds = self.kinds(piece)
        return kinds[0] if len(kinds) == 1 else UNKNOWN

    def floor(self, piece: int) -> int:
        """The lowest rank of a piece that is known to be a soldier above an engineer; else 0."""
        kinds = self.kinds(piece)
        return kinds[0] if kinds and all(kind in SOLDIERS[1:] for kind in kinds) else 0

    def guess(self, piece: int) -> int:
        """The player's guess, while it can still be true; otherwise UNKNOWN."""
        kind = KIND.get(self._notes.get(NAMES[piece], ""), UNKNOWN)
        return kind if kind in self.kinds(piece) else UNKNOWN

    @cached_property
    def chances(self) -> dict[int, Chances]:
        """For each piece, if every army that fits the evidence is as likely as any other."""
        found: dict[int, Chances] = {}
        for colour in (RED, BLUE):
            found |= chances({piece: self._possible[piece] for piece in self.view.army(colour)})
        return found

    def odds(self, attacker: int, defender: int) -> dict[Result, float]:
        """The chance of each result that a fight between two face-up pieces can have."""
        found: dict[Result, float] = defaultdict(float)
        for one, p in self._weighted(attacker):
            for other, q in self._weighted(defender) if one in MOVERS else ():
                found[outcome(one, other, self.settings)] += p * q
        order: tuple[Result, ...] = ("WIN", "BOTH", "LOSS")
        return {result: found[result] / sum(found.values()) for result in order if result in found}

    def _weighted(self, piece: int) -> list[tuple[int, float]]:
        kinds = self.kinds(piece)
        return [(kind, self.chances[piece][kind] if kinds[1:] else 1.0) for kind in kinds]

    def lost(self, colour: int) -> list[int]:
        """How many of each kind are known to be gone, and last, how many more are."""
        gone = [
            self.certain(p) for p in self.view.removed() if COLOUR[self.view.pieces[p]] == colour
        ]
        return [gone.count(kind) for kind in (*KINDS, UNKNOWN)]

    def history(self, piece: int) -> Iterator[str]:
        """What a piece has been seen to do."""
        view = self.view
        if piece in view.turned:
            yield "turned a corner"
        elif piece in view.moved:
            yield "moved"
        for fight in view.fights:
            fighters = (fight.attacker, fight.defender)
            if piece in fighters:
                role = fighters.index(piece)
                other = self.certain(fighters[1 - role])
                yield f"{_DEEDS[fight.result][role]} {'a piece' if other == UNKNOWN else a(other)}"


def in_short(kinds: tuple[int, ...]) -> str:
    """Kinds as labels, with a run of ranks as its two ends: "FM-CO BM"."""
    return " ".join("-".join(ARMY[kind].label.upper() for kind in run) for run in _runs(kinds))


def in_words(kinds: tuple[int, ...]) -> str:
    """The same in a sentence: "any rank from Colonel to Field Marshal or a Bomb"."""
    parts = [
        f"any rank from {ARMY[run[1]].name} to {ARMY[run[0]].name}" if run[1:] else a(run[0])
        for run in _runs(kinds)
    ]
    return listing(parts, "or")


def _runs(kinds: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    left = [kind for kind in BY_RANK if kind in kinds]
    while left:
        top = bottom = left.pop(0)
        while top in SOLDIERS and bottom - 1 in SOLDIERS and left[:1] == [bottom - 1]:
            bottom = left.pop(0)
        if top - bottom > 1:
            yield top, bottom
        else:
            yield from ((kind,) for kind in range(top, bottom - 1, -1))


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely likely."""
    return f"{min(99, max(1, round(100 * chance)))}%"
