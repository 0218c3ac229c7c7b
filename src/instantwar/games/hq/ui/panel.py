"""The side panel: the dice, who beats whom, and the square under the cursor."""

from collections.abc import Iterator

from msgspec.structs import replace

from instantwar.core.presenter import Viewer
from instantwar.core.text import Line, Span, line, spread
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.hq.rules import Headquarters, chances
from instantwar.games.hq.state import (
    ARMY,
    ENEMY,
    FIGHTERS,
    LONGEST_RANGE,
    NAMES,
    PREY,
    SIDES,
    Piece,
    Side,
    State,
)
from instantwar.games.hq.ui.drawing import PANEL_WIDTH, counter_tone, label

TERRAIN_NOTES = {
    "open": "open ground",
    "building": "building, closed to all",
    "mountain": "mountain, tanks only",
    "forest": "forest, infantry only",
    "lake": "lake, infantry only",
}
_TURN_DEPTH = 5  # the blocks below keep their place, so that little is repainted
_QUIET_WARNING = 10  # turns before the draw


def own_side(view: State, viewer: Viewer) -> Side:
    """The side whose pieces are "own" to this viewer."""
    return next((side for side in SIDES if side == viewer.seat), view.to_act)


def at_rest(view: State) -> tuple[Piece, ...]:
    """The pieces as a new turn would find them."""
    return tuple(replace(piece, steps=0) for piece in view.pieces)


def turns_to_draw(rules: Headquarters, view: State) -> int:
    return rules.quiet_limit - view.quiet // 2


def lines(rules: Headquarters, view: State, viewer: Viewer) -> tuple[Line, ...]:
    side = own_side(view, viewer)
    if rules.outcome(view):
        return tuple(_forces(view))
    turn = list(_setup(view, side) if view.phase == "setup" else _turn(rules, view))
    return (
        *turn,
        *[()] * (_TURN_DEPTH - len(turn)),
        _alarm(rules, view, side),
        *_forces(view),
        (),
        *_square(rules, view, viewer),
    )


def _ends(left: str, right: str, tone: Tone = Tone.PLAIN) -> Line:
    return spread(left, right, PANEL_WIDTH, tone)


def _setup(view: State, side: Side) -> Iterator[Line]:
    left = view.unplaced(side)
    yield _ends("SET-UP", "to place", Tone.HEADING)
    for kind, number in ARMY.items():
        count = f"{left.get(kind, 0)} of {number}"
        yield _ends(NAMES[kind], count, Tone.PLAIN if kind in left else Tone.QUIET)


def _turn(rules: Headquarters, view: State) -> Iterator[Line]:
    if view.phase == "choice":
        yield Span("MARCH    ", Tone.HEADING), Span("11 to 15 steps,")
        yield line("         3 a piece; no shot")
        yield Span("ASSAULT  ", Tone.HEADING), Span("1 to 3 steps, and")
        yield line("         a shot of range 1-3")
        shot = chances.any_shot(rules.board, view.pieces, view.to_act)
        yield _ends("Its chance of a kill", f"{shot:.0%}", Tone.GOOD if shot else Tone.QUIET)
        return
    one, two = (f" {face} " for face in view.dice)
    if view.phase == "march":
        faces = Span("white "), Span(one, Tone.ROAD), Span(" "), Span(two, Tone.ROAD)
    else:
        faces = Span("green "), Span(one, Tone.GREEN), Span(" red "), Span(two, Tone.RED)
    room = PANEL_WIDTH - sum(len(span.text) for span in faces)
    yield Span(view.phase.upper().ljust(room), Tone.HEADING), *faces
    yield ()
    used = sum(piece.steps for piece in view.pieces)
    yield _ends("Steps left", f"{view.steps_left} of {view.steps_left + used}")
    if view.shot_range:
        yield _ends("One shot", f"range {view.shot_range}", Tone.GOOD)
    else:
        yield _ends("Shot", "taken" if view.fired else "none in a march", Tone.QUIET)


def _alarm(rules: Headquarters, view: State, side: Side) -> Line:
    if view.phase == "setup":
        return ()
    if lost := chances.capture_chance(rules.board, at_rest(view), ENEMY[side]):
        return _ends(f"! {side.title()}'s HQ may fall", f"{lost:.0%}", Tone.BAD)
    if (left := turns_to_draw(rules, view)) <= _QUIET_WARNING:
        return line(f"! No kill: a draw in {plural(left, 'turn')}", Tone.BAD)
    return ()


def _forces(view: State) -> Iterator[Line]:
    yield _ends("          South North", "shoots", Tone.QUIET)
    for kind in FIGHTERS:
        spans = [Span(f"{kind.title():10}")]
        for side in SIDES:
            number = ARMY[kind] if view.phase == "setup" else view.count(side, kind)
            spans += [Span(label(side, kind), counter_tone(side)), Span(f" {number}  ")]
        yield *spans, Span(" ".join(label("south", prey) for prey in PREY[kind]).rjust(7))


def _square(rules: Headquarters, view: State, viewer: Viewer) -> Iterator[Line]:
    if not (square := viewer.cursor):
        return
    board, squares = rules.board, view.squares()
    under = squares.get(square)
    chosen = squares.get(viewer.picks[0]) if viewer.picks else None
    ground = TERRAIN_NOTES[board.terrain[square]]
    yield line(f"{square} {under or ground}", Tone.HEADING)
    if under and board.terrain[square] != "open":
        yield line(ground, Tone.QUIET)
    if view.phase == "setup":
        return
    if chosen and chosen is not under and chosen.side == view.to_act:
        yield from _order(rules, view, chosen, square)
    elif under and under.kind != "hq":
        if under.side == view.to_act and view.dice:
            yield _ends("Steps left", str(view.steps_for(under)))
        yield _risk(rules, at_rest(view), replace(under, steps=0))


def _risk(rules: Headquarters, pieces: tuple[Piece, ...], piece: Piece) -> Line:
    risk = chances.chance(chances.risk(rules.board, pieces, piece))
    return _ends("Risk of being shot", f"{risk:.0%}", Tone.BAD if risk else Tone.QUIET)


def _order(rules: Headquarters, view: State, chosen: Piece, square: str) -> Iterator[Line]:
    """What would come of sending the chosen piece to a square, or of shooting at it."""
    squares = view.squares()
    cost = rules.board.reach(chosen, view.steps_for(chosen), squares).get(square)
    if cost and square in squares:
        yield line("Enter: take it and win", Tone.GOOD)
    elif cost:
        there = Piece(chosen.side, chosen.kind, square)
        del squares[chosen.at]
        yield _risk(rules, tuple(there if p.at == chosen.at else p for p in at_rest(view)), there)
        if targets := rules.targets(there, view.shot_range or LONGEST_RANGE, squares):
            what = "Then shoot" if view.shot_range else "In its sights"
            yield _ends(what, " ".join(target.at for target in targets))
        yield line(f"Enter: move, {plural(cost, 'step')}", Tone.GOOD)
    elif squares.get(square) in rules.targets(chosen, view.shot_range, squares):
        yield line("Enter: destroy it", Tone.GOOD)
    else:
        yield line("Out of reach", Tone.QUIET)
