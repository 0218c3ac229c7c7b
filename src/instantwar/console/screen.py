"""What is shown now: the game's scene, with all that the console lays over it."""

from collections.abc import Mapping

from msgspec.structs import replace

from instantwar.console import bot_turns, commands, narration
from instantwar.console.after_action import handover
from instantwar.console.commands import past
from instantwar.console.picker import Picks
from instantwar.console.reply import Frame, Screen
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.console.turn_report import TurnReport
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Viewer
from instantwar.core.rules import NEXT
from instantwar.core.scene import Scene
from instantwar.core.text import Page, Prose
from instantwar.core.tones import Tone


def screen(session: Session, cursor: str | None, typed: str, frame: Frame | None) -> Screen:
    scenario, viewer = session.game.scenario, session.viewer(cursor)
    begins_alike = scenario.title.lower().startswith(scenario.name)
    title = scenario.title if begins_alike else f"{scenario.name} {scenario.title}"
    if session.curtain:
        return Screen(title, session.board, viewer.zoom, _curtain(session), curtain=True)
    audience = (session.seat or "") if session.referee.has_secrets() else ""
    if frame:
        scene = session.presenter.scene(frame.view, replace(viewer, active=False, picks=()))
        scene = replace(scene, sheet=frame.sheet or scene.sheet)
        board = session.board_in(frame.view)
        return Screen(scene.title or title, board, viewer.zoom, scene, audience=audience)
    named, lights = _selection(session, typed)
    if typed and named:
        viewer = replace(viewer, picks=named[:1], cursor=named[-1])
    scene = _overlaid(session, viewer, lights)
    title = scene.title or title
    if session.referee.table_name and session.browsing is None:
        from instantwar.console import tables  # solo play never loads it

        title, scene = session.referee.table_name, tables.with_people(session, scene)
    if session.browsing is not None:
        return Screen(title, session.board, viewer.zoom, scene, keys=past.KEYS, audience=audience)
    lesson = session.lesson
    return Screen(
        title,
        session.board,
        viewer.zoom,
        scene,
        notes=narration.notes(session),
        focus=named[-1] if typed and named else None,
        active=session.active,
        may_end=session.active and session.referee.allows(NEXT),
        lesson=lesson.say if lesson else "",
        story=session.cached("story", lambda: narration.story(session)),
        turn=(session.game.status.turn, session.game.status.owner),
        audience=audience,
    )


def _curtain(session: Session) -> Scene:
    last = session.referee.entry(None, session.referee.position)
    news = tuple(Prose(event.text) for event in last.events)
    headline = (f"{session.game.seat_name(session.seat)} to act",)
    prompt = session.question.text if session.question else handover(session)
    return Scene(headline, prompt, sheet=Page("Look away", news))


def _overlaid(session: Session, viewer: Viewer, selection: Mapping[str, Tone]) -> Scene:
    scene, lesson = session.presenter.scene(session.view, viewer), session.lesson
    pointed = [cell for cell in lesson.cells if cell in session.board.cells] if lesson else []
    lights = {
        **_marks(session),
        **scene.lights,
        **session.lights,
        **dict.fromkeys(pointed, Tone.LESSON),
    }
    signs = {**scene.signs, **session.signs}
    for cell, tone in selection.items():
        # Mere reach hides no target, no sign, and nothing that a lesson points at.
        shown = cell in pointed or cell in signs or lights.get(cell) is Tone.TARGET
        if tone is not Tone.REACH or not shown:
            lights[cell] = tone
    signs = {cell: sign for cell, sign in signs.items() if cell not in pointed}
    scene = replace(scene, lights=lights, signs=signs)
    if lesson and lesson.order and pointed and session.browsing is None:
        scene = replace(scene, home=pointed[0])
    if session.browsing is not None:
        scene = replace(scene, corner="REWIND", prompt=past.PROMPT, menu=None)
    elif session.game.status.outcome:
        info = session.game.info
        headline = (
            ("Forfeited" if info.forfeit else "Resigned",) if info.resigned else scene.headline
        )
        prompt = f"Game over. {session.way_on()}"
        scene = replace(scene, headline=headline, prompt=prompt, menu=None)
    elif bot_turns.paused(session):
        scene = replace(scene, prompt="The game is resting. Type next to watch more.")
    return replace(scene, prompt=session.question.text, menu=None) if session.question else scene


def _marks(session: Session) -> Mapping[str, Tone]:
    """The traces of the enemy's turn, until the viewer's first order."""

    def marks() -> Mapping[str, Tone]:
        report = TurnReport(session)
        return report.marks() if report.is_news else {}

    return session.cached("marks", marks) if session.active else {}


def _selection(session: Session, typed: str) -> tuple[Picks, dict[str, Tone]]:
    """The cells named by a half-typed order, or else picked, and the lights that they give."""
    if not session.active or session.question:
        return (), {}
    picker = session.picker
    try:
        words = commands.order_words(session, Tokens.read(typed).words)
        spelled = session.presenter.spell(session.view, words) if words else ()
    except Refusal:
        # The last word may be half typed; what came before it stays lit.
        return _selection(session, "".join(typed.rsplit(None, 1)[:-1]))
    if named := picker.places(("", *spelled))[:2]:
        verb = spelled[0] if spelled[0] in session.presenter.verbs else None
        first = picker.fitting(named[:1])
        scripted = verb and first and session.presenter.verbs[verb].scripted
        if scripted or any(verb in (None, action[0]) for action in first):
            return named, picker.lights(named[:1], first) | dict.fromkeys(named[1:], Tone.CURSOR)
    return (), picker.lights(session.picks, picker.fitting(session.picks)) if session.picks else {}
