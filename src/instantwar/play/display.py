"""What is on the table now: the game's scene, with all that the console lays over it."""

from collections.abc import Mapping

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Desk
from instantwar.core.rules import NEXT
from instantwar.core.scene import Scene
from instantwar.core.text import Page, Prose
from instantwar.core.tones import Tone
from instantwar.play import commands, computer, narration
from instantwar.play.aftermath import handover
from instantwar.play.commands import past
from instantwar.play.lessons import current_lesson
from instantwar.play.picker import Picks
from instantwar.play.reply import Frame, Screen
from instantwar.play.room import Room
from instantwar.play.typed import Typed


def screen(room: Room, cursor: str | None, typed: str, frame: Frame | None) -> Screen:
    scenario, desk = room.game.scenario, room.desk(cursor)
    begins_alike = scenario.title.lower().startswith(scenario.name)
    title = scenario.title if begins_alike else f"{scenario.name} {scenario.title}"
    if room.curtain:
        return Screen(title, room.board, desk.zoom, _curtain(room), curtain=True)
    if frame:
        scene = room.presenter.scene(frame.view, replace(desk, active=False, picks=()))
        return Screen(
            title, room.board, desk.zoom, replace(scene, sheet=frame.sheet or scene.sheet)
        )
    named, lights = _selection(room, typed)
    if typed and named:
        desk = replace(desk, picks=named[:1], cursor=named[-1])
    scene = _overlaid(room, desk, lights)
    if room.browsing is not None:
        return Screen(title, room.board, desk.zoom, scene, keys=past.KEYS)
    lesson = current_lesson(room.game)
    return Screen(
        title,
        room.board,
        desk.zoom,
        scene,
        notes=narration.notes(room),
        focus=named[-1] if typed and named else None,
        active=room.active,
        may_end=room.active and room.game.allows(NEXT),
        lesson=lesson.say if lesson else "",
    )


def _curtain(room: Room) -> Scene:
    entries = room.game.timeline.entries[-1:]
    news = tuple(Prose(event.text) for event in narration.witnessed(entries, None))
    headline = (f"{room.game.seat_name(room.viewer)} to act",)
    prompt = room.question.text if room.question else handover(room)
    return Scene(headline, prompt, sheet=Page("Look away", news))


def _overlaid(room: Room, desk: Desk, selection: Mapping[str, Tone]) -> Scene:
    scene, lesson = room.presenter.scene(room.view, desk), current_lesson(room.game)
    pointed = [cell for cell in lesson.cells if cell in room.board.cells] if lesson else []
    lights = {**scene.lights, **room.lights, **dict.fromkeys(pointed, Tone.LESSON)}
    for cell, tone in selection.items():
        # Mere reach hides neither a target nor what a lesson points at.
        if tone is not Tone.REACH or not (cell in pointed or lights.get(cell) is Tone.TARGET):
            lights[cell] = tone
    scene = replace(scene, lights=lights)
    if room.browsing is not None:
        scene = replace(scene, corner="REWIND", prompt=past.PROMPT, menu=None)
    elif room.game.status.outcome:
        headline = ("Resigned",) if room.game.standing.resigned else scene.headline
        prompt = f"Game over. {room.way_on()}"
        scene = replace(scene, headline=headline, prompt=prompt, menu=None)
    elif computer.paused(room):
        scene = replace(scene, prompt="The game is resting. Type next to watch more.")
    return replace(scene, prompt=room.question.text, menu=None) if room.question else scene


def _selection(room: Room, typed: str) -> tuple[Picks, dict[str, Tone]]:
    """The cells named by a half-typed order, or else picked, and the lights that they give."""
    if not room.active or room.question:
        return (), {}
    picker = room.picker
    try:
        words = commands.order_words(room, Typed.read(typed).words)
        spelled = room.presenter.spell(room.view, words) if words else ()
    except Refusal:
        # The last word may be half typed; what came before it stays lit.
        return _selection(room, "".join(typed.rsplit(None, 1)[:-1]))
    if named := picker.places(("", *spelled))[:2]:
        verb = spelled[0] if spelled[0] in room.presenter.verbs else None
        first = picker.fitting(named[:1])
        if any(verb in (None, action[0]) for action in first):
            return named, picker.lights(named[:1], first) | dict.fromkeys(named[1:], Tone.CURSOR)
    return (), picker.lights(room.picks, picker.fitting(room.picks)) if room.picks else {}
