"""Attacks: what is in range, the chances of the dice, and what hits do (Y11 to Y15)."""

from math import comb

from msgspec.structs import replace

from instantwar.core.dice import D6, Dice
from instantwar.core.hexes import distance
from instantwar.core.rules import Event, Luck, Step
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
    after, effect, brief = _hit(rolled, stack, target, hits)
    shown = " ".join(map(str, faces))
    event = Event(
        f"{stack} on {origin} fire{'s' * (stack.count == 1)} at {target}: {shown}, {effect}.",
        (origin, target),
        brief,
        luck=Luck(stack.side, len(faces) * HIT_CHANCE, hits),
    )
    return Step(after, (event,))


def spill(state: State, left: Spill, target: str) -> Step[State]:
    stack = state.in_the_field()[left.origin]
    after, effect, brief = _hit(state, stack, target, left.hits)
    text = f"{stack.side.title()} spills {plural(left.hits, 'hit')} on {target}: {effect}."
    return Step(after, (Event(text, (left.origin, target), brief),))


def _hit(state: State, attacker: Stack, target: str, hits: int) -> tuple[State, str, str]:
    """The state once hits have fallen on a hex, and what they did in full and in brief."""
    if not hits:
        return state, "no hit", f"{target} missed"
    if target in state.walls:
        used = WALL_HITS[attacker.kind]
        if hits < used:
            return state, "one hit, and the wall stands", f"{target} wall holds"
        state = replace(state, walls={at: side for at, side in state.walls.items() if at != target})
        effect, brief = "the wall falls", f"{target} wall falls"
    else:
        victim = state.in_the_field()[target]
        used = min(hits, victim.count)
        rest = (replace(s, count=s.count - used) if s is victim else s for s in state.stacks)
        state = replace(state, stacks=tuple(stack for stack in rest if stack.count))
        effect, brief = f"{used} {victim.kind} destroyed", f"{target} lost {used} {victim.kind[:3]}"
    state = replace(state, phase="orders", spill=None, eventful=True, quiet=0)
    if (left := Spill(attacker.at, hits - used)).hits and spill_targets(state, left):
        undecided = state.pieces(ENEMY[attacker.side]) > state.entered(ENEMY[attacker.side])
        state = replace(state, phase="spill", spill=left) if undecided else state
    return state, effect, brief
