"""The side panel: which kind is acting, the dice, the Bases and the hex under the cursor."""

from collections.abc import Iterator, Mapping

from instantwar.core.board import PANEL_WIDTH
from instantwar.core.hexes import distance
from instantwar.core.presenter import Viewer
from instantwar.core.text import Line, Span, line, spread
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.rules.combat import hit_chances
from instantwar.games.tyke.rules.refusals import target_fault
from instantwar.games.tyke.state import (
    LOWEST_HIT,
    MOVE,
    ORDER,
    RANGE,
    SIDES,
    WALL_HITS,
    Side,
    Stack,
    State,
)

_QUIET_WARNING = 15  # turns before the end


def own_side(view: State, viewer: Viewer) -> Side:
    """The side whose pieces are "own" to this viewer."""
    return next((side for side in SIDES if side == viewer.seat), view.to_act)


def turns_left(rules: TykesWar, view: State) -> int:
    return rules.quiet_limit - view.quiet // 2


def chosen_stack(view: State, viewer: Viewer) -> Stack | None:
    """The stack that is spilling, or the one picked in the field."""
    cell = view.spill.origin if view.spill else viewer.picks[0] if viewer.picks else ""
    stack = view.in_the_field().get(cell)
    return stack if stack and stack.side == view.to_act else None


def forecast(view: State, stack: Stack, dice: int, cell: str) -> list[tuple[str, float]]:
    """What an attack with some dice may do to the enemy on a hex, each with its chance."""
    chances = hit_chances(dice)
    if cell in view.walls:
        return [("wall falls", sum(chances[WALL_HITS[stack.kind] :]))]
    most = min(dice, view.in_the_field()[cell].count)
    some = [(f"kill {kills}", chances[kills]) for kills in range(1, most)]
    return [("miss", chances[0]), *some, (f"kill {most}", sum(chances[most:]))]


def lines(
    rules: TykesWar, view: State, viewer: Viewer, danger: Mapping[str, int]
) -> tuple[Line, ...]:
    playing = not view.in_setup and not rules.outcome(view)
    return (
        *_kinds(view, playing),
        _roll(view) if view.dice else _clock(rules, view) if playing else (),
        _ends("To spill", plural(view.spill.hits, "hit"), Tone.GOOD) if view.spill else (),
        *_standing(view),
        (),
        *(_hex(rules, view, viewer, viewer.cursor, danger) if viewer.cursor else ()),
    )


def _ends(left: str, right: str, tone: Tone = Tone.PLAIN) -> Line:
    return spread(left, right, PANEL_WIDTH, tone)


def _kinds(view: State, playing: bool) -> Iterator[Line]:
    yield _ends(" In order", "Mv Rg", Tone.QUIET)
    for kind in ORDER:
        done = playing and ORDER.index(kind) < ORDER.index(view.acting)
        now = playing and kind == view.acting
        tone = Tone.HEADING if now else Tone.QUIET if done else Tone.PLAIN
        mark = ">" if now else "x" if done else " "
        yield _ends(f"{mark}{kind.title()}", f"{MOVE[kind]}  {RANGE[kind]}", tone)


def _roll(view: State) -> Line:
    hits = sum(face >= LOWEST_HIT for face in view.dice)
    faces = [Span(f"{n} ", Tone.GOOD if n >= LOWEST_HIT else Tone.QUIET) for n in view.dice]
    return *faces, Span(f"= {plural(hits, 'hit')}".rjust(PANEL_WIDTH - 2 * len(faces)))


def _clock(rules: TykesWar, view: State) -> Line:
    left = turns_left(rules, view)
    return () if left > _QUIET_WARNING else _ends("Ends in", plural(left, "turn"), Tone.BAD)


def _standing(view: State) -> Iterator[Line]:
    yield line("West East".rjust(PANEL_WIDTH), Tone.QUIET)
    home, entered = [*map(view.at_home, SIDES)], [*map(view.entered, SIDES)]
    afield = [view.pieces(side) - home[n] - entered[n] for n, side in enumerate(SIDES)]
    for name, (west, east) in (("At home", home), ("Afield", afield), ("Entered", entered)):
        yield _ends(name, f"{west}    {east}", Tone.PLAIN if west or east else Tone.QUIET)


def _hex(
    rules: TykesWar, view: State, viewer: Viewer, cell: str, danger: Mapping[str, int]
) -> Iterator[Line]:
    chosen, under = chosen_stack(view, viewer), view.in_the_field().get(cell)
    if owner := next((side for side, base in view.bases.items() if base == cell), None):
        yield _ends(f"{owner.title()} Base", cell, Tone.HEADING)
        for stack in (stack for stack in view.stacks if stack.at == cell):
            yield _ends(f"{stack.count} {stack.kind}", "" if stack.side == owner else "foe")
        return
    if under:
        yield _ends(f"{under.side.title()} stack", cell, Tone.HEADING)
        yield line(f"{under.count} {under.kind}")
    elif cell in view.walls:
        yield _ends(f"{view.walls[cell].title()} wall", cell, Tone.HEADING)
    else:
        yield _ends(rules.board.terrain[cell].rpartition("_")[2].title(), cell, Tone.HEADING)
    if chosen and not target_fault(view, chosen, cell):
        yield from _aim(view, chosen, cell)
    elif (
        danger.get(cell)
        and cell not in view.walls
        and (not under or under.side == own_side(view, viewer))
    ):
        yield _ends("Enemy dice", str(danger[cell]), Tone.BAD)
    if under and under.side == view.to_act and view.may_act(under):
        yield line(readiness(under), Tone.QUIET)


def readiness(stack: Stack) -> str:
    """What a stack whose kind may still act has left to do."""
    left = [deed for deed, may in (("move", not stack.moved), ("fire", stack.dice)) if may]
    return f"may {', '.join(left)}" if left else "done"


def _aim(view: State, stack: Stack, cell: str) -> Iterator[Line]:
    hits = view.spill.hits if view.spill else stack.dice
    if not hits:
        yield line("Has fired", Tone.QUIET)
        return
    for what, chance in () if view.spill else forecast(view, stack, hits, cell):
        yield _ends(what.capitalize(), f"{chance:.0%}")
    target = view.in_the_field().get(cell)
    if (far := distance(stack.at, cell)) > RANGE[stack.kind]:
        yield line(f"Too far: {far} hex", Tone.BAD)
    elif target and view.hands_them_the_game(target, hits):
        yield line("Kill all = LOSE", Tone.BAD)
    elif not view.spill or cell not in view.walls or hits >= WALL_HITS[stack.kind]:
        yield line(f"Enter: {'spill' if view.spill else 'attack'}", Tone.GOOD)
