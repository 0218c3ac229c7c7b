"""Orders that last beyond the turn: a march, or `hold`. They are kept in the seat's notes.

Notes are no part of the position, so `undo`, `redo` and `rewind` do not touch them. Instead each
entry says what the position was when it was made, and counts only while that is still true.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from instantwar.games.tank.state import Piece
from instantwar.games.tank.ui.survey import Survey

HOLD, HALTED, NONE = "hold", "halted", "none"

_KEY = "orders "
_ENTRY = re.compile(
    rf"([0-9]{{1,4}}) ([0-9]{{4}}) ([0-9]{{4}}|-) ([0-9]{{4}}|{HOLD}|{HALTED}|{NONE})"
)
_KEPT = 6  # entries for each unit


class _Entry(NamedTuple):
    turn: int
    at: str  # where the unit stood
    proof: str  # where the same order moved a unit to; if none is there, it has been undone
    order: str  # the hex to march to, HOLD, HALTED or NONE


class StandingOrders:
    """Those of the side to act."""

    def __init__(self, survey: Survey, notes: Mapping[str, str]) -> None:
        self._survey, self._turn = survey, survey.view.turn
        self._notes = {key: note for key, note in notes.items() if key.startswith(_KEY)}
        self._army = survey.army(survey.view.to_act)
        self._entries = {piece: self._read(piece) for piece in self._army}

    def of(self, piece: Piece) -> str:
        """The hex that a unit is marching to, HOLD, HALTED or NONE."""
        entries = self._entries.get(piece)
        if not entries or entries[-1].at != piece.at or entries[-1].turn < self._turn - 1:
            return NONE
        order = entries[-1].order
        return NONE if order == HOLD and self._is_alerted(piece) else order

    def goal(self, piece: Piece) -> str | None:
        order = self.of(piece)
        return order if order in self._survey.rules.ground.terrain else None

    def is_resting(self, piece: Piece) -> bool:
        """Whether a unit needs no order in this turn."""
        return self.of(piece) == HOLD or bool(self.goal(piece) and not self._is_alerted(piece))

    def record(self, orders: Mapping[Piece, str], proof: str = "-") -> dict[str, str]:
        """The changes to the notes that give these orders, and forget those that were undone."""
        notes = dict.fromkeys(self._notes, "")
        for piece in self._army:
            entries = self._entries[piece]
            if piece in orders and (entries or orders[piece] != NONE):
                entries = [*entries, _Entry(self._turn, piece.at, proof, orders[piece])]
            notes[self._key(piece)] = ";".join(" ".join(map(str, e)) for e in entries[-_KEPT:])
        return {key: note for key, note in notes.items() if note != self._notes.get(key, "")}

    def _is_alerted(self, piece: Piece) -> bool:
        """An order given with the enemy already in reach stands for the rest of that turn."""
        return self._entries[piece][-1].turn < self._turn and bool(self._survey.strikes(piece))

    def _key(self, piece: Piece) -> str:
        return _KEY + self._survey.label(piece)

    def _read(self, piece: Piece) -> list[_Entry]:
        found = map(_ENTRY.fullmatch, self._notes.get(self._key(piece), "").split(";"))
        entries = (_Entry(int(each[1]), each[2], each[3], each[4]) for each in found if each)
        return [entry for entry in entries if self._has_happened(entry)]

    def _has_happened(self, entry: _Entry) -> bool:
        if entry.turn != self._turn or entry.proof == "-":
            return entry.turn <= self._turn
        mover = self._survey.pieces.get(entry.proof)
        return mover is not None and mover.moved
