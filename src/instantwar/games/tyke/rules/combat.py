"""Attacks: what is in range, the chances of the dice, and what hits do (Y11 to Y15)."""

from math import comb

from msgspec.structs import replace

from instantwar.core.dice import D6, Dice
from instantwar.core.hexes import distance
from instantwar.core.rules import Event, EventKind, Luck, Step, Units
from instantwar.core.words import plural
from instantwar.games.tyke.state import (
    ENEMY,
    LOWEST_HIT,
    RANGE,
    WALL_HITS,
    Spill,
    Stack,
    State,
)

HIT_CHANCE = sum(face >= LOWEST_HIT for face in D6) / len(D6)


def hit_chances(dice: int) -> list[float]:
    """The chance of no hit, of one, and so on."""
    return [comb(dice, n) * HIT_CHANCE**n * (1 - HIT_CHANCE) ** (dice - n) for n in range(dice + 1)]


def targets(view: State, stack: Stack, walls: bool = True) -> list[str]:
    """The enemy stacks and walls within a stack's range."""
    cells = [cell for cell, other in view.in_the_field().items() if other.side != stack.side]
    cells += view.walls_of(ENEMY[stack.side]) if walls else []
    return [cell for cell in cells if distance(stack.at, cell) <= RANGE[stack.kind]]


def spill_targets(view: State, spill: Spill) -> list[str]:
    """Where hits that are left over could do harm."""
    stack = view.in_the_field()[spill.origin]
    return targets(view, stack, walls=spill.hits >= WALL_HITS[stack.kind])


def attack(state: State, origin: str, target: str, dice: Dice) -> Step[State]:
    stack = state.in_the_field()[origin]
    faces = dice.roll(stack.side, f"{stack.side}/{stack.kind}", stack.dice)
    hits = sum(face >= LOWEST_HIT for face in faces)
    stacks = tuple(replace(s, fired=s.count) if s is stack else s for s in state.stacks)
    rolled = replace(state, stacks=stacks, acting=stack.kind, dice=faces)
    shown = " ".join(map(str, faces))
    opening = f"{stack} on {origin} fire{'s' * (stack.count == 1)} at {target}: {shown},"
    after, event = _hit(rolled, stack, target, hits, opening)
    return Step(after, (replace(event, luck=Luck(stack.side, len(faces) * HIT_CHANCE, hits)),))


def spill(state: State, left: Spill, target: str) -> Step[State]:
    stack = state.in_the_field()[left.origin]
    opening = f"{stack.side.title()} spills {plural(left.hits, 'hit')} on {target}:"
    after, event = _hit(state, stack, target, left.hits, opening)
    return Step(after, (event,))


def _hit(
    state: State, attacker: Stack, target: str, hits: int, opening: str
) -> tuple[State, Event]:
    """The state once hits have fallen on a hex, and an event that goes on from `opening`."""

    def told(effect: str, brief: str, *lost: Units) -> Event:
        text, cells = f"{opening} {effect}.", (attacker.at, target)
        brief = f"{target} {brief}"
        return Event(text, cells, brief, kind=EventKind.FIGHT, seat=attacker.side, lost=lost)

    if not hits:
        return state, told("no hit", "missed")
    if target in state.walls:
        used = WALL_HITS[attacker.kind]
        if hits < used:
            return state, told("one hit, and the wall stands", "wall holds")
        event = told("the wall falls", "wall falls", Units(state.walls[target], "wall", 1, target))
        state = replace(state, walls={at: side for at, side in state.walls.items() if at != target})
    else:
        victim = state.in_the_field()[target]
        used = min(hits, victim.count)
        rest = (replace(s, count=s.count - used) if s is victim else s for s in state.stacks)
        state = replace(state, stacks=tuple(stack for stack in rest if stack.count))
        lost = Units(victim.side, victim.kind, used, target)
        event = told(f"{used} {victim.kind} destroyed", f"lost {used} {victim.kind[:3]}", lost)
    state = replace(state, phase="orders", spill=None, eventful=True, quiet=0)
    if (left := Spill(attacker.at, hits - used)).hits and spill_targets(state, left):
        undecided = state.pieces(ENEMY[attacker.side]) > state.entered(ENEMY[attacker.side])
        state = replace(state, phase="spill", spill=left) if undecided else state
    return state, event
