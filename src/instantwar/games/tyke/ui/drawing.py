"""Stacks, walls and Bases as counters on the map."""

from collections.abc import Container, Iterator

from instantwar.core.scene import Counter
from instantwar.core.tones import Tone
from instantwar.games.tyke.rules import combat
from instantwar.games.tyke.state import ENEMY, MOVE, RANGE, WALL_HITS, Side, Stack, State

# Ready, finished for the turn, and the pale tone of walls and Bases.
_TONES = {
    "west": (Tone.TAN, Tone.TAN_DONE, Tone.TAN_GHOST),
    "east": (Tone.BLUE, Tone.BLUE_DONE, Tone.BLUE_GHOST),
}
_SYMBOLS = {"artillery": "o===-", "infantry": "|>X<|", "mobile": "(ooo)"}


def _label(side: Side, text: str) -> str:
    return text.upper() if side == "west" else text.lower()


def counters(view: State, able: Container[Stack]) -> tuple[Counter, ...]:
    """`able` holds the stacks that have an order left to give."""
    stacks = view.in_the_field().values()
    return *_works(view), *(_counter(view, stack, stack in able) for stack in stacks)


def _works(view: State) -> Iterator[Counter]:
    for cell, side in view.walls.items():
        yield Counter(cell, _label(side, "ww"), _TONES[side][2], symbol="[_|_]", factors="[|_|]")
    for side, cell in view.bases.items():
        inside = "".join(_label(side, s.kind[0]) + str(s.count) for s in view.stacks_on(cell, side))
        entered = view.entered(ENEMY[side])
        label = _label(side, f"b{view.at_home(side)}")
        yield Counter(cell, label, _TONES[side][0], str(entered or ""), "BASE ", inside)


def _counter(view: State, stack: Stack, able: bool) -> Counter:
    ready, done, _ = _TONES[stack.side]
    tone, mark = ready, ""
    if (
        stack.side == view.to_act
        and not able
        and (stack.moved or stack.fired or not view.may_act(stack))
    ):
        tone, mark = done, "x"
    elif stack.moved or stack.fired:
        mark = "f" if stack.moved else "m"
    label = _label(stack.side, f"{stack.kind[0]}{stack.count}")
    factors = f"{MOVE[stack.kind]}-{RANGE[stack.kind]}"
    return Counter(stack.at, label, tone, mark, _SYMBOLS[stack.kind], factors)


def badges(view: State, stack: Stack) -> dict[str, str]:
    """For each target, the chance of doing it some harm."""
    chances = combat.hit_chances(stack.dice)
    return {
        cell: f"{sum(chances[WALL_HITS[stack.kind] if cell in view.walls else 1 :]):.0%}"
        for cell in combat.targets(view, stack)
    }
