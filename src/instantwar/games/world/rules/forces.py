"""Questions about the position: the terms of W4, and who stands where."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from instantwar.games.world.powers import ENEMIES, FRIENDS, POWERS
from instantwar.games.world.state import ATTACK, HIT, READY, SUBMERGED, Stack, State
from instantwar.games.world.units import (
    CARRIER,
    DECK,
    FIGHTER,
    INSTALLATIONS,
    KINDS,
    SHIPS,
    described,
    move_of,
)
from instantwar.games.world.war import War

T = TypeVar("T")

_PLACES = {(p, k): (i, j) for i, p in enumerate(POWERS) for j, k in enumerate(KINDS)}


def is_friendly(state: State, area: str, power: str) -> bool:
    return state.owners.get(area) in FRIENDS[power]


def is_enemy(state: State, area: str, power: str) -> bool:
    return state.owners.get(area) in ENEMIES[power]


def is_hostile(state: State, zone: str, power: str) -> bool:
    enemies = ENEMIES[power]
    for stack in state.units.get(zone, ()):
        if stack.power in enemies and stack.kind in SHIPS and stack.status != SUBMERGED:
            return True
    return False


def held_all_turn(state: State, area: str, power: str) -> bool:
    """Whether the side of `power` has held a territory since this turn began."""
    return is_friendly(state, area, power) and area not in state.taken


def has_capital(state: State, power: str) -> bool:
    return is_friendly(state, POWERS[power].capital, power)


def income(war: War, state: State, power: str) -> int:
    areas = war.board.areas
    return sum(areas[area].income for area, owner in state.owners.items() if owner == power)


def own(state: State, area: str, kind: str) -> list[Stack]:
    """The moving power's stacks of one kind."""
    return [s for s in state.units.get(area, ()) if s.kind == kind and s.power == state.power]


def holds(state: State, area: str, kind: str) -> bool:
    """Whether anybody has a unit of this kind there."""
    return any(stack.kind == kind for stack in state.units.get(area, ()))


def with_cargo(stacks: Iterable[Stack]) -> Iterator[Stack]:
    for stack in stacks:
        yield stack
        yield from stack.cargo


def everyone(state: State, area: str) -> Iterator[Stack]:
    return with_cargo(state.units.get(area, ()))


def count(state: State, area: str, power: str, kind: str) -> int:
    """Cargo is counted too."""
    return total(s for s in everyone(state, area) if s.power == power and s.kind == kind)


def total(stacks: Iterable[Stack]) -> int:
    return sum(stack.count for stack in stacks)


def value(stacks: Iterable[Stack]) -> int:
    """The standard cost of units and their cargo."""
    return sum(KINDS[stack.kind].cost * stack.count for stack in with_cargo(stacks))


def army_value(state: State, power: str) -> int:
    return sum(
        KINDS[stack.kind].cost * stack.count
        for stacks in state.units.values()
        for stack in with_cargo(stacks)
        if stack.power == power and stack.kind not in INSTALLATIONS
    )


def in_words(stacks: Iterable[Stack]) -> str:
    return described((stack.kind, stack.count) for stack in stacks)


def steps_left(state: State, stack: Stack) -> int:
    if stack.status != READY:
        return 0
    return move_of(stack.kind, state.technologies[stack.power]) - stack.moved


def attackers(state: State, area: str) -> list[Stack]:
    """The moving power's units that fight, or are about to, in an area (W44)."""
    return [
        stack
        for stack in state.units.get(area, ())
        if stack.power == state.power and stack.task in ("", ATTACK) and _fights(stack)
    ]


def defenders(state: State, area: str) -> list[Stack]:
    enemies = ENEMIES[state.power]
    return [s for s in state.units.get(area, ()) if s.power in enemies and _fights(s)]


def _fights(stack: Stack) -> bool:
    return stack.kind not in INSTALLATIONS and stack.status in (READY, HIT)


def attacks_at_sea(state: State, zone: str) -> bool:
    """Whether phase 2, as it stands, brings a battle. Fighters left on deck start none alone."""
    return is_hostile(state, zone, state.power) and any(
        stack.kind in SHIPS or stack.task for stack in attackers(state, zone)
    )


def deck_space(state: State, zone: str, power: str) -> int:
    """The free places on a side's carriers: negative where it has too many fighters."""
    space = 0
    for stack in state.units.get(zone, ()):
        if stack.power in FRIENDS[power]:
            if stack.kind == CARRIER:
                space += DECK - total(stack.cargo)
            elif stack.kind == FIGHTER:
                space -= stack.count
    return space


def guests_first(state: State, zone: str, fighters: Iterable[Stack]) -> list[Stack]:
    """Fighters in the order in which they lose a deck: first those with no carrier of their own."""
    hosts = {stack.power for stack in state.units[zone] if stack.kind == CARRIER}
    return sorted(fighters, key=lambda stack: stack.power in hosts)


def split(stacks: Iterable[Stack], wanted: int) -> tuple[list[Stack], list[Stack]]:
    """The first `wanted` units of some stacks, and the rest."""
    first, rest = [], []
    for stack in stacks:
        if wanted <= 0:
            rest.append(stack)
        elif wanted >= stack.count:
            first.append(stack)
        else:
            first.append(replace(stack, count=wanted))
            rest.append(replace(stack, count=stack.count - wanted))
        wanted -= stack.count
    return first, rest


def merged(stacks: Iterable[Stack]) -> tuple[Stack, ...]:
    """Stacks in their standard order, with those that are alike made one."""
    result: list[Stack] = []
    start = 0  # where the stacks of this power and kind begin
    for stack in sorted(stacks, key=lambda s: (_PLACES[s.power, s.kind], len(s.name), s.name)):
        if result and (result[-1].kind != stack.kind or result[-1].power != stack.power):
            start = len(result)
        for index in range(start, 0 if stack.name or stack.cargo else len(result)):
            other = result[index]
            if replace(stack, count=other.count) == other:
                result[index] = replace(other, count=other.count + stack.count)
                break
        else:
            result.append(stack)
    return tuple(result)


def without(stacks: Iterable[Stack], gone: Iterable[Stack]) -> list[Stack]:
    """What is left of some stacks when the whole or a part of certain of them is taken away."""
    left, parts = list(stacks), list(gone)
    # Ships are found by name, so that a great fleet costs no more than its size.
    if names := {part.name for part in parts if part.name}:
        left = [stack for stack in left if stack.name not in names]
    for part in (part for part in parts if not part.name):
        index = next(
            index
            for index, stack in enumerate(left)
            if stack.kind == part.kind and replace(stack, count=part.count) == part
        )
        if left[index].count == part.count:
            del left[index]
        else:
            left[index] = replace(part, count=left[index].count - part.count)
    return left


def for_each_class(answer: Callable[[Stack], T]) -> Callable[[Stack], T]:
    """The same question, asked once of all the ships that differ only in name."""
    known: dict[Stack, T] = {}

    def ask(ship: Stack) -> T:
        if (nameless := replace(ship, name="")) not in known:
            known[nameless] = answer(nameless)
        return known[nameless]

    return ask
