"""One order being carried out: the state so far, the dice, and the lines for the log."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from instantwar.core.dice import Dice
from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, Event, EventKind, Units
from instantwar.core.words import quoted, whole_number
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.state import Headline, Stack, State
from instantwar.games.world.units import CARRIER, INSTALLATIONS, KINDS, TRANSPORT
from instantwar.games.world.war import War

_SHIP_LETTERS = {TRANSPORT: "t", CARRIER: "c"}


class Play:
    """An order's handler raises any `Refusal` before it rolls a die."""

    __slots__ = ("dice", "events", "fallen", "state", "war")

    def __init__(self, war: War, state: State, dice: Dice) -> None:
        self.war = war
        self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self.fallen: tuple[Units, ...] = ()  # destroyed since the last event

    @property
    def mover(self) -> str:
        """The name of the power whose turn it is."""
        return POWERS[self.state.power].name

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def say(
        self, text: str, *cells: str, kind: EventKind = EventKind.OTHER, by: str = "", **facts: Any
    ) -> None:
        """Log what the mover did, or else `by`. The event carries any units just destroyed."""
        seat = by or self.state.power
        self.events.append(Event(text, cells, kind=kind, seat=seat, lost=self.fallen, **facts))
        self.fallen = ()

    def report(
        self, kind: str, area: str, other: str = "", value: int = 0, detail: str = ""
    ) -> None:
        headline = Headline(kind, self.state.power, area, other, value, detail)
        self.set(news=(*self.state.news, headline))

    def roll(self, power: str, label: str, count: int) -> tuple[int, ...]:
        # A round is five turns, and each has dice of its own.
        return self.dice.roll(power, f"{self.state.power}/{label}", count)

    def pay(self, power: str, amount: int) -> None:
        self.set(treasury={**self.state.treasury, power: self.state.treasury[power] - amount})

    def put(self, area: str, stacks: Iterable[Stack]) -> None:
        units = {**self.state.units, area: forces.merged(stacks)}
        if not units[area]:
            del units[area]
        self.set(units=units)

    def swap(self, area: str, old: Iterable[Stack], new: Iterable[Stack]) -> None:
        self.put(area, [*forces.without(self.state.units.get(area, ()), old), *new])

    def add(self, area: str, stacks: Iterable[Stack]) -> None:
        self.swap(area, (), stacks)

    def remove(self, area: str, stacks: Iterable[Stack]) -> None:
        self.swap(area, stacks, ())

    def mark(self, area: str, stacks: Sequence[Stack], **changes: Any) -> None:
        if stacks:
            self.swap(area, stacks, [replace(stack, **changes) for stack in stacks])

    def destroy(self, area: str, stacks: Sequence[Stack]) -> None:
        """Remove units with their cargo, and count the loss."""
        self.remove(area, stacks)
        ever, now = dict(self.state.losses), dict(self.state.turn_losses)
        for stack in forces.with_cargo(stacks):
            self.fallen += (Units(stack.power, KINDS[stack.kind].name, stack.count, area),)
            if stack.kind not in INSTALLATIONS:
                cost = KINDS[stack.kind].cost * stack.count
                ever[stack.power] += cost
                now[stack.power] = now.get(stack.power, 0) + cost
        self.set(losses=ever, turn_losses=now)

    def create(self, area: str, power: str, kind: str, count: int) -> None:
        """Transports and carriers get the lowest numbers that are free."""
        if kind not in _SHIP_LETTERS:
            self.add(area, [Stack(power, kind, count)])
            return
        used = {stack.name for stacks in self.state.units.values() for stack in stacks}
        names = (f"{_SHIP_LETTERS[kind]}{n}" for n in range(1, len(used) + count + 1))
        free = [name for name in names if name not in used]
        self.add(area, [Stack(power, kind, name=name) for name in free[:count]])


def faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def words_of(action: Action, usage: str, optional: int = 0) -> Action:
    """The words after the verb, if they are as many as `usage` has. Missing options are empty."""
    wanted = usage.count(" ") + 1
    if not wanted <= len(action) <= wanted + optional:
        raise Refusal(f"The order is written: {usage}.")
    return action[1:] + ("",) * (wanted + optional - len(action))


def as_count(word: str) -> int:
    number = whole_number(word)
    if number is None or number < 1 or str(number) != word:
        raise Refusal(f"Expected a number from 1 up, not {quoted(word)}.")
    return number


def as_kind(word: str) -> str:
    if word not in KINDS:
        raise Refusal(f"There is no kind of unit {quoted(word)}.")
    return word


def as_area(war: War, word: str) -> str:
    if word not in war.board.areas:
        raise Refusal(f"There is no area {quoted(word)}.")
    return word


def numbers(most: int) -> Iterable[str]:
    return map(str, range(1, most + 1))
