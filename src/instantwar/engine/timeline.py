"""A game's past: every action, and enough snapshots to rebuild any position."""

from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from instantwar.core.rules import Action, Event, Rules, Status
from instantwar.engine.dice import RecordedDice, Roll

_CHECKPOINT_GAP = 20  # actions, at least
_RECENT = 64


class Clock(NamedTuple):
    turn: int
    owner: str
    phase: str
    battle: int = 0

    @classmethod
    def of(cls, status: Status) -> "Clock":
        return cls(status.turn, status.owner, status.phase, status.battle)

    def same_round(self, other: "Clock") -> bool:
        return (self.battle, self.turn) == (other.battle, other.turn)

    def same_turn(self, other: "Clock") -> bool:
        return self.same_round(other) and self.owner == other.owner


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One action. The first entry is the start of the game, which is nobody's."""

    seat: str
    do: Action
    clock: Clock  # before it
    events: tuple[Event, ...] = ()
    dice: tuple[Roll, ...] = ()
    scripted: int = 0  # how many of those faces were given beforehand
    human: bool = False  # given at a person's seat, if only by `auto`
    joined: bool = False  # one order with the entry before
    final: bool = False  # it rolled, revealed or passed the decision on: no undo
    lesson: int = 0  # where a tutorial stood


class LogEntry(Struct, frozen=True):
    """An `Entry` as one seat may know it: without its action, its rolls or others' events."""

    position: int  # the one that it leads to
    seat: str
    clock: Clock  # before it
    events: tuple[Event, ...]
    human: bool
    joined: bool


class Timeline:
    """Position `n` is the state after the first `n` entries."""

    def __init__(
        self, rules: Rules[Any], entries: list[Entry], checkpoints: dict[int, bytes]
    ) -> None:
        self.entries = entries
        self.checkpoints = checkpoints  # by position, in order; left encoded until needed
        self.unsaved_from = 0  # no entry before this has changed since the last autosave
        self._rules = rules
        self._recent: dict[int, object] = {}
        self._stretch: dict[int, object | None] = {}

    def __len__(self) -> int:
        return len(self.entries)

    def copy(self) -> "Timeline":
        twin = Timeline(self._rules, list(self.entries), dict(self.checkpoints))
        twin._recent = dict(self._recent)  # the last stretch is checked against the present
        return twin

    def add(self, entry: Entry, state: object, new_turn: bool) -> None:
        self.entries.append(entry)
        self.remember(state)
        last = next(reversed(self.checkpoints), None)
        if last is None or (new_turn and len(self) - last >= _CHECKPOINT_GAP):
            self.checkpoints[len(self)] = msgspec.json.encode(state)

    def remember(self, state: object) -> None:
        """Note the latest position."""
        self._recent[len(self)] = state
        self._recent.pop(len(self) - _RECENT, None)

    def cut(self, position: int, state: object) -> None:
        """Forget all that came after a position."""
        del self.entries[position:]
        while self.checkpoints and next(reversed(self.checkpoints)) > position:
            self.checkpoints.popitem()
        self._recent = {n: kept for n, kept in self._recent.items() if n < position}
        self._stretch = {}
        self.remember(state)
        self.unsaved_from = min(self.unsaved_from, position)

    def state_at(self, position: int) -> object | None:
        """None where the rules have been mended since, and no longer lead to the next snapshot."""
        if position in self._recent:
            return self._recent[position]
        if position not in self._stretch:
            first = max((n for n in self.checkpoints if n <= position), default=None)
            if first is None:
                return None
            last = min((n for n in self.checkpoints if n > position), default=len(self))
            self._stretch = dict.fromkeys(range(first, last)) | self._replay(first, last)
        return self._stretch[position]

    def _replay(self, first: int, last: int) -> dict[int, object | None]:
        sure: dict[int, object | None] = {}
        try:
            states = [self._snapshot(first)]
            sure[first] = states[0]
            for entry in self.entries[first:last]:
                view = self._rules.observe(states[-1], entry.seat)
                if not self._rules.allows(view, entry.do):
                    return sure
                states.append(
                    self._rules.apply(states[-1], entry.do, RecordedDice(entry.dice)).state
                )
            if states[-1] == (self._recent.get(last) or self._snapshot(last)):
                return dict(enumerate(states, first))
        except Exception:  # the past comes from a file; whatever is wrong there, play goes on
            pass
        return sure

    def _snapshot(self, position: int) -> object:
        state = msgspec.json.decode(self.checkpoints[position], type=self._rules.state_type)
        self._rules.check(state)
        return state
