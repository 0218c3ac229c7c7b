"""Odds, modifiers and the combat results table (T13-T16). The forecast and the roll share them."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from instantwar.core.dice import D6

NO_EFFECT, DISPERSE, DOUBLE, KILL = RESULTS = ("-", "D", "DD", "X")
LOWEST_ROLL, HIGHEST_ROLL = -1, 7

Modifiers = tuple[tuple[str, int], ...]  # each with its cause


class Odds(Struct, frozen=True):
    """One attack, worked out for every face of the die."""

    attack: int
    defence: int
    column: str  # "2:1"
    halved: bool  # the attacker stands higher
    modifiers: Modifiers  # added after any halving
    rolls: tuple[int, ...]  # what faces 1 to 6 become
    effects: tuple[str, ...]  # and what they do to this target: KILL, DISPERSE or NO_EFFECT
    kill: float  # chances, from 0 to 1
    disperse: float


class CombatTable:
    """Results by modified roll, from `lowest_roll` down the rows, and by odds across them."""

    def __init__(
        self, columns: Sequence[Fraction], lowest_roll: int, rows: Sequence[Sequence[str]]
    ) -> None:
        self.columns = tuple(columns)
        self.headings = tuple(f"{odds.numerator}:{odds.denominator}" for odds in columns)
        self.rows = {roll: tuple(row) for roll, row in enumerate(rows, lowest_roll)}
        self._known: dict[tuple[int, int, bool, bool, bool, bool, Modifiers], Odds | None] = {}

    def odds(
        self,
        attack: int,
        defence: int,
        higher: bool,
        dispersed: bool,
        town: bool,
        infantry: bool,
        more: Modifiers = (),
    ) -> Odds | None:
        """The attack on a target that may be `dispersed` or in a `town`; None if not allowed."""
        case = attack, defence, higher, dispersed, town, infantry, more
        if case not in self._known:
            self._known[case] = self._work_out(*case)
        return self._known[case]

    def _work_out(
        self,
        attack: int,
        defence: int,
        higher: bool,
        dispersed: bool,
        town: bool,
        infantry: bool,
        more: Modifiers,
    ) -> Odds | None:
        column = sum(odds <= Fraction(attack, defence) for odds in self.columns) - 1  # T13
        if column < 0:
            return None
        modifiers = [("dispersed", -2)] if dispersed else []  # T14
        if town:
            modifiers.append(("town", -2 if infantry else 2))
        modifiers += more  # M12, M17
        shift = sum(amount for _, amount in modifiers)
        shifted = ((face // 2 if higher else face) + shift for face in D6)
        clamped = (max(LOWEST_ROLL, min(HIGHEST_ROLL, roll)) for roll in shifted)
        # A scenario's own table may be shorter still.
        rolls = tuple(max(min(self.rows), min(max(self.rows), roll)) for roll in clamped)
        # T16, and T17: to disperse a unit again does nothing.
        meanings = {DOUBLE: KILL, DISPERSE: NO_EFFECT} if dispersed else {DOUBLE: DISPERSE}
        results = (self.rows[roll][column] for roll in rolls)
        effects = tuple(meanings.get(result, result) for result in results)
        kill, disperse = effects.count(KILL) / len(D6), effects.count(DISPERSE) / len(D6)
        heading = self.headings[column]
        return Odds(
            attack, defence, heading, higher, tuple(modifiers), rolls, effects, kill, disperse
        )


_T15 = """
D  DD X  X  X  X  X
-  D  DD DD X  X  X
-  D  D  DD X  X  X
-  -  D  D  DD X  X
-  -  -  D  DD X  X
-  -  -  -  D  DD X
-  -  -  -  D  DD X
-  -  -  -  -  -  X
-  -  -  -  -  -  -
"""
STANDARD_TABLE = CombatTable(
    [Fraction(odds) for odds in ("1/4", "1/3", "1/2", "1", "2", "3", "4")],
    LOWEST_ROLL,
    [row.split() for row in _T15.strip().splitlines()],
)
