"""A game in progress: the only holder of the true state and of the key to the dice."""

import os
from collections import Counter
from collections.abc import Container, Mapping
from hashlib import blake2b
from itertools import takewhile
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.dice import SampledDice
from instantwar.core.rules import Action, Event, Outcome, Rules, Status, Step
from instantwar.core.words import printable
from instantwar.engine.dice import KeyedDice
from instantwar.engine.timeline import Clock, Entry, Timeline
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import HUMAN, team_name, teams


class Keys(Struct, frozen=True, forbid_unknown_fields=True):
    """Two secrets, so that nothing which an opponent is given says anything of the dice."""

    dice: str
    bots: str

    @classmethod
    def from_seed(cls, seed: str) -> "Keys":
        digest = blake2b(seed.encode(), digest_size=32).hexdigest()
        return cls(digest[:32], digest[32:])


class GameInfo(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What is saved beside the state, and is no business of the rules."""

    players: dict[str, str]  # by seat: HUMAN or a level
    script: tuple[int, ...] = ()  # faces given beforehand, the used ones too
    notes: dict[str, dict[str, str]] = {}  # by seat
    marks: tuple[str, ...] = ()  # the helps that were used: "auto", "seat"
    rewinds: int = 0
    resigned: str = ""  # a team
    forfeit: str = ""  # why, if its program lost the game for it
    lesson: int = 0


class GameFacts:
    """What anybody may know of a game. Nothing here is secret, and nothing changes it."""

    scenario: Scenario
    rules: Rules[Any]
    identity: str  # the same in every save of this game
    info: GameInfo
    status: Status
    revision: int  # grows with every change of position
    orders: int  # how many of them people have given
    _teams: dict[str, str]

    @property
    def clock(self) -> Clock:
        return Clock.of(self.status)

    @property
    def humans(self) -> list[str]:
        return [seat for seat in self._teams if self.info.players[seat] == HUMAN]

    @property
    def human_to_act(self) -> str | None:
        """The person who takes the decision, if it is a person's."""
        seats = (self.status.seat, *self.status.partners) if self.status.seat else ()
        return next((seat for seat in seats if self.info.players[seat] == HUMAN), None)

    def team_of(self, seat: str | None) -> str:
        return self._teams.get(seat or "", "")

    def seat_name(self, seat: str | None) -> str:
        return team_name(self.rules.seats, seat or "")


class Game(GameFacts):
    def __init__(
        self,
        scenario: Scenario,
        identity: str,
        keys: Keys,
        info: GameInfo,
        timeline: Timeline,
        state: object,
    ) -> None:
        self.scenario = scenario
        self.rules = scenario.rules
        self.identity = identity
        self.keys = keys
        self.revision = 0
        self.rewritten: int | None = None  # see `adopt`
        self._teams = {seat.id: seat.team for seat in self.rules.seats}
        self._take_up(info, timeline, state)

    def _take_up(self, info: GameInfo, timeline: Timeline, state: object) -> None:
        self.info = info
        self.timeline = timeline
        self.orders = sum(entry.human and not entry.joined for entry in timeline.entries)
        self.faces_used = sum(entry.scripted for entry in timeline.entries)
        self._rolled: Counter[str] = Counter()  # faces so far in this turn, by label
        timeline.remember(state)
        self._arrive(state)
        self._recount()

    @classmethod
    def begin(
        cls, scenario: Scenario, players: Mapping[str, str], seed: str, script: tuple[int, ...] = ()
    ) -> "Game":
        keys, info = Keys.from_seed(seed), GameInfo(dict(players), script or scenario.dice)
        dice = KeyedDice(keys.dice, 0, Counter(), info.script)
        step = scenario.rules.start(dice)
        start = Entry(
            "",
            (),
            Clock(0, "", ""),
            _events(step, dice, scenario),
            tuple(dice.rolls),
            dice.scripted,
        )
        timeline = Timeline(scenario.rules, [], {})
        timeline.add(start, step.state, new_turn=True)
        return cls(scenario, os.urandom(8).hex(), keys, info, timeline, step.state)

    def adopt(self, later: "Game") -> None:
        """Become this game as another process left it, and note where their logs part."""
        ours, theirs = self.timeline.entries, later.timeline.entries
        pairs = enumerate(zip(ours, theirs, strict=False))
        common = next((n for n, (a, b) in pairs if a is not b and a != b), len(theirs))
        if common < len(ours):
            self.rewritten = min(common, self.rewritten or common)
        later.timeline.unsaved_from = len(theirs)
        self._take_up(later.info, later.timeline, later._state)

    def fork(self, players: Mapping[str, str], seats: Container[str]) -> "Game":
        """A game of its own from here on, with other dice to come, and only these seats' notes."""
        notes = {seat: dict(kept) for seat, kept in self.info.notes.items() if seat in seats}
        script = self.info.script[: self.faces_used]
        info = replace(self.info, players=dict(players), notes=notes, script=script)
        keys = Keys.from_seed(os.urandom(16).hex())
        return Game(
            self.scenario, os.urandom(8).hex(), keys, info, self.timeline.copy(), self._state
        )

    def view(self, seat: str | None) -> Any:
        """What `seat` may know now. Once the game is over, all is shown."""
        if seat not in self._views:
            self._views[seat] = self._seen(self._state, seat)
        return self._views[seat]

    def view_at(self, position: int, seat: str | None) -> Any | None:
        state = self.timeline.state_at(position)
        return None if state is None else self._seen(state, seat)

    def has_secrets(self) -> bool:
        return not self.status.outcome and self.rules.has_secrets(self._state)

    def snapshot(self) -> object:
        """The true state, for a save and nothing else."""
        return self._state

    def rng(self) -> Random:
        """An opponent's chance. It depends on the position's number, so a loaded game repeats."""
        return Random(f"{self.keys.bots}/{len(self.timeline)}")

    def number(self, label: str) -> int:
        """A number that is new at each position, and says nothing of the dice or of `rng`."""
        name = f"{self.keys.bots}/{label}/{len(self.timeline)}"
        return int.from_bytes(blake2b(name.encode(), digest_size=6).digest())

    def allows(self, action: Action) -> bool:
        seat = self.status.seat
        return bool(action) and seat is not None and self.rules.allows(self.view(seat), action)

    def ends_turn(self, action: Action) -> bool:
        """Whether a legal action would pass the turn on, with imagined dice."""
        after = self.rules.status(
            self.rules.apply(self._state, action, SampledDice(Random(0))).state
        )
        return not self.clock.same_turn(Clock.of(after))

    def play(
        self, action: Action, human: bool = False, joined: bool = False, notice: str = ""
    ) -> Entry:
        """Carry out an action that `allows` has passed. `notice` goes before it in the log."""
        seat, before = self.status.seat or "", self.clock
        script = self.info.script[self.faces_used :]
        key = f"{self.keys.dice}/{before.battle}" if before.battle else self.keys.dice
        dice = KeyedDice(key, before.turn, self._rolled, script)
        step = self.rules.apply(self._state, action, dice)
        self._arrive(step.state)
        entry = Entry(
            seat,
            action,
            before,
            (*([Event(notice)] if notice else ()), *_events(step, dice, self.scenario)),
            tuple(dice.rolls),
            dice.scripted,
            human,
            joined,
            final=bool(dice.rolls) or step.reveals or self.status.seat != seat,
            lesson=self.info.lesson,
        )
        self.timeline.add(entry, step.state, new_turn=not self.clock.same_turn(before))
        self.orders += human and not joined
        self.faces_used += dice.scripted
        if not self.clock.same_round(before):
            self._rolled = Counter()
        else:
            self._count(entry)
        return entry

    def go_back(self, position: int) -> bool:
        """Return to an earlier position and forget what followed, if it can be rebuilt."""
        state = self.timeline.state_at(position)
        if state is None:
            return False
        dropped = self.timeline.entries[position:]
        self.orders -= sum(entry.human and not entry.joined for entry in dropped)
        self.faces_used -= sum(entry.scripted for entry in dropped)
        if dropped:
            self.info.lesson = dropped[0].lesson
        self.info.resigned = self.info.forfeit = ""
        self.timeline.cut(position, state)
        self._arrive(state)
        self._recount()
        return True

    def give_faces(self, faces: tuple[int, ...]) -> None:
        self.info.script = self.info.script[: self.faces_used] + faces

    def resign(self, team: str, forfeit: str = "") -> None:
        self.info.resigned, self.info.forfeit = team, forfeit
        self._arrive(self._state)

    def reseat(self, players: Mapping[str, str]) -> None:
        if any(self.info.players[seat] != player for seat, player in players.items()):
            self.info.players |= players
            self.mark("seat")
            self.revision += 1

    def mark(self, help_used: str) -> None:
        if help_used not in self.info.marks:
            self.info.marks += (help_used,)

    def _arrive(self, state: object) -> None:
        self._state = state
        self._views: dict[str | None, Any] = {}
        self.revision += 1
        self.status = self.rules.status(state)
        if loser := self.info.resigned:
            winner = next(team for team in teams(self.rules.seats) if team != loser)
            deed = "forfeits" if self.info.forfeit else "resigned"
            reason = f"{self.seat_name(loser)} {deed}: a win for {self.seat_name(winner)}."
            reason = printable(f"{reason} {self.info.forfeit}".strip())
            self.status = replace(self.status, seat=None, outcome=Outcome(winner, reason))

    def _seen(self, state: object, seat: str | None) -> Any:
        return state if self.status.outcome else self.rules.observe(state, seat)

    def _recount(self) -> None:
        self._rolled = Counter()
        newest_first, now = reversed(self.timeline.entries), self.clock
        for entry in takewhile(lambda entry: entry.clock.same_round(now), newest_first):
            self._count(entry)

    def _count(self, entry: Entry) -> None:
        for roll in entry.dice:
            self._rolled[roll.label] += len(roll.faces)


def _events(step: Step[Any], dice: KeyedDice, scenario: Scenario) -> tuple[Event, ...]:
    if scenario.lessons:  # its dice are not the pupil's, who may have strayed from them
        return tuple(step.events)
    notices = (Event(f"That die has no {face}, so it was rolled instead.") for face in dice.misfits)
    return (*notices, *step.events)
