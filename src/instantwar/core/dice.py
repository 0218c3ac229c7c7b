"""Dice. Rules roll through the `Dice` protocol and never learn where the faces come from."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol

D6 = (1, 2, 3, 4, 5, 6)


class Dice(Protocol):
    def roll(
        self, seat: str, label: str, count: int = 1, faces: Sequence[int] = D6
    ) -> tuple[int, ...]:
        """Roll in the open for `seat`.

        `label` says what for ("T1/attack", "norway/flak"). In one turn each label has a sequence
        of faces to itself, so changing the order of two fights cannot move a good roll.
        """

    def secret(self, label: str, below: int) -> int:
        """A number from 0 that nobody sees, for a deal or a hidden set-up. Never `--dice`."""


def shuffled(dice: Dice, label: str, count: int) -> list[int]:
    """The numbers below `count` in a secret, uniformly random order."""
    order = list(range(count))
    for last in range(count - 1, 0, -1):
        other = dice.secret(label, last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def roll_off(dice: Dice, first: str, second: str) -> tuple[str, int, int]:
    """Each seat rolls a die, again on a tie. Gives the higher seat and the last two faces."""
    while True:
        (one,), (two,) = dice.roll(first, f"{first}/start"), dice.roll(second, f"{second}/start")
        if one != two:
            return (first if one > two else second), one, two


class SampledDice:
    """Imagined dice, for an opponent that thinks ahead. They say nothing of the real ones."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def roll(
        self, seat: str, label: str, count: int = 1, faces: Sequence[int] = D6
    ) -> tuple[int, ...]:
        return tuple(self._rng.choices(faces, k=count))

    def secret(self, label: str, below: int) -> int:
        return self._rng.randrange(below)


class FixedDice:
    """The given faces in order, to work out a known case. With none, for a step that rolls none."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = list(faces)

    def roll(
        self, seat: str, label: str, count: int = 1, faces: Sequence[int] = D6
    ) -> tuple[int, ...]:
        rolled, self.left = tuple(self.left[:count]), self.left[count:]
        if len(rolled) < count or not set(rolled) <= set(faces):
            raise LookupError(f"{label} needs {count} of {faces}, and {rolled} were given")
        return rolled

    def secret(self, label: str, below: int) -> int:
        return below - 1
