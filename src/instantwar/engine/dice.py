"""The real dice: a keyed hash, so that loading or rewinding a game cannot change a roll."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b

from msgspec import Struct

from instantwar.core.dice import D6


class Roll(Struct, frozen=True, array_like=True):
    seat: str  # empty for a secret number
    label: str
    faces: tuple[int, ...]


class KeyedDice:
    """The dice for one action. A face depends on the turn, the label and its count so far."""

    def __init__(self, key: str, turn: int, rolled: Counter[str], script: Sequence[int]) -> None:
        self.rolls: list[Roll] = []
        self.scripted = 0  # how many of the script's faces were used up
        self.misfits: list[int] = []  # those of them that were not on the die
        self._stem = f"{key}/{turn}"
        self._before = rolled
        self._since: Counter[str] = Counter()
        self._script = script

    def roll(
        self, seat: str, label: str, count: int = 1, faces: Sequence[int] = D6
    ) -> tuple[int, ...]:
        natural = [faces[self._next(label, len(faces))] for _ in range(count)]
        shown = tuple(self._given(faces, face) for face in natural)
        if shown:
            self.rolls.append(Roll(seat, label, shown))
        return shown

    def secret(self, label: str, below: int) -> int:
        number = self._next(label, below)
        self.rolls.append(Roll("", label, (number,)))
        return number

    def _next(self, label: str, below: int) -> int:
        name = f"{self._stem}/{label}/{self._before[label] + self._since[label]}"
        self._since[label] += 1
        return int.from_bytes(blake2b(name.encode(), digest_size=32).digest()) % below

    def _given(self, faces: Sequence[int], natural: int) -> int:
        if self.scripted >= len(self._script):
            return natural
        face = self._script[self.scripted]
        self.scripted += 1
        if face in faces:
            return face
        self.misfits.append(face)
        return natural


class RecordedDice:
    """The rolls of an action that was played before. Any other roll is a `LookupError`."""

    def __init__(self, rolls: Iterable[Roll]) -> None:
        self._left = list(rolls)

    def roll(
        self, seat: str, label: str, count: int = 1, faces: Sequence[int] = D6
    ) -> tuple[int, ...]:
        if not count:
            return ()
        shown = self._left.pop(0).faces
        if len(shown) != count or any(face not in faces for face in shown):
            raise LookupError(label)
        return shown

    def secret(self, label: str, below: int) -> int:
        return self.roll("", label, 1, range(below))[0]
