"""What follows any change of position: standing orders, the curtain, the autosave, the end."""

from msgspec.structs import replace

from instantwar.console.cards import score_card
from instantwar.console.narration import Narrator, ending, recap, told
from instantwar.console.reply import Message, Reply, say
from instantwar.console.session import Session
from instantwar.console.turn_report import TurnReport
from instantwar.core.bots import EXEC
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Verdict
from instantwar.core.tones import Tone
from instantwar.engine.referee import Overtaken
from instantwar.storage.records import lone_team

_RESIGNED = Verdict(-1_000_000, "resigned")


def settle(session: Session, note: str = "", paced: bool = True) -> Reply:
    """Tell what has happened to the game and then `note`, and bring the session up to date."""
    game, narrator = session.game, Narrator(session)
    session.select()
    session.light()
    narrator.tell(session.read_log(), paced)
    _obey_standing_orders(session, narrator)
    if session.assist and not session.assist.lasts(game.clock):
        session.end_assist()
    notices = (*say(note), *session.autosave_notice())
    messages = (*narrator.messages, *notices)
    if game.status.outcome:
        messages += ending(game) + record_result(session)
        return Reply(frames=tuple(narrator.frames), messages=messages, page=score_card(session))
    former = session.seat
    session.switch_viewer()
    if session.curtain:
        public = told(event for event in narrator.events if not event.audience)
        return Reply(messages=(*public, *notices, Message(handover(session))), fresh=True)
    if narrator.told_of_others or former != session.seat:
        messages += opening_report(session)
    page = session.take_bulletin() if session.seat and not session.assist else None
    return Reply(frames=tuple(narrator.frames), messages=messages, page=page)


def opening_report(session: Session) -> tuple[Message, ...]:
    """The enemy's turn in a few lines, as the viewer's own opens."""
    if not session.active or session.game.status.owner not in session.seats:
        return ()
    report = TurnReport(session)
    return report.summary() if report.is_news else ()


def handover(session: Session) -> str:
    return f"Pass the keyboard to {session.game.seat_name(session.seat)}, who presses Enter."


def lift_curtain(session: Session) -> Reply:
    session.lift_curtain()
    return Reply(
        messages=told(recap(session)) + opening_report(session), fresh=True, show_board=True
    )


def _obey_standing_orders(session: Session, narrator: Narrator) -> None:
    referee = session.referee
    while seat := session.game.human_to_act:
        notes = session.game.info.notes.get(seat, {})
        viewer = replace(session.viewer(), seat=seat, active=True, notes=notes)
        if (theirs := referee.preferences_of(seat)) is not None:
            options = session.presenter.preferences
            defaults = {option.name: option.default for option in options}
            viewer = replace(viewer, preferences={**viewer.preferences, **defaults, **theirs})
        action = session.presenter.standing_order(referee.view(seat), viewer)
        if action is None or not referee.allows(action):
            return
        try:
            referee.play_standing_order(action)
        except Overtaken:
            return
        narrator.tell(session.read_log(), paced=True)


def record_result(session: Session) -> tuple[Message, ...]:
    game, outcome, team = session.game, session.game.status.outcome, lone_team(session.game)
    assert outcome
    if (
        not team
        or EXEC in game.info.players.values()
        or not session.seat
        or not game.orders
        or session.referee.taken_over
    ):
        return ()
    resigned = game.info.resigned
    verdict = _RESIGNED if resigned else session.presenter.verdict(session.view, outcome, team)
    try:
        record = session.services.records.offer(game, team, verdict)
    except Refusal as refusal:
        return say(f"This is your best result. {refusal}", Tone.BAD)
    if record and outcome.winner == team:
        return say(f"Your best result here so far: {record.describe()}.", Tone.GOOD)
    return ()
