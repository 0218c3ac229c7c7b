"""What follows any change of position: standing orders, the curtain, the autosave, the end."""

from msgspec.structs import replace

from instantwar.console.cards import score_card
from instantwar.console.narration import Narrator, recap, told
from instantwar.console.reply import Message, Reply, say
from instantwar.console.session import Session
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Verdict
from instantwar.core.tones import Tone
from instantwar.storage.records import lone_team

_RESIGNED = Verdict(-1_000_000, "resigned")


def settle(session: Session, narrator: Narrator | None = None, note: str = "") -> Reply:
    """Bring the room up to date with the game, and answer with what was told and then `note`."""
    game, narrator = session.game, narrator or Narrator(session)
    session.picks, session.lights = (), {}
    _obey_standing_orders(session, narrator)
    if session.assist and not session.assist.lasts(game.clock):
        session.assist = None
    notices = (*say(note), *session.keep())
    messages = (*narrator.messages, *notices)
    if game.status.outcome:
        messages += _finish(session, narrator)
        return Reply(frames=tuple(narrator.frames), messages=messages, page=score_card(session))
    if _change_eyes(session):
        public = told(event for event in narrator.events if not event.audience)
        return Reply(messages=(*public, *notices, Message(handover(session))), fresh=True)
    page = None
    if session.active and not session.assist:
        page, session.bulletin = session.bulletin, None
    return Reply(frames=tuple(narrator.frames), messages=messages, page=page)


def handover(session: Session) -> str:
    return f"Pass the keyboard to {session.game.seat_name(session.seat)}, who presses Enter."


def lift_curtain(session: Session) -> Reply:
    session.curtain = False
    return Reply(messages=recap(session), fresh=True, show_board=True)


def _obey_standing_orders(session: Session, narrator: Narrator) -> None:
    game = session.game
    while seat := game.human_to_act:
        viewer = replace(session.viewer(), seat=seat, active=True)
        action = session.presenter.standing_order(game.view(seat), viewer)
        if action is None or not game.allows(action):
            return
        narrator.add(game.play(action), paced=True)


def _change_eyes(session: Session) -> bool:
    """Give the view to the person who decides. True if the last one must first look away."""
    game = session.game
    staying = session.seat if session.seat in game.humans else next(iter(game.humans), None)
    former, session.seat = session.seat, game.human_to_act or staying
    session.curtain = former != session.seat and len(game.humans) > 1 and game.has_secrets()
    return session.curtain


def _finish(session: Session, narrator: Narrator) -> tuple[Message, ...]:
    game, outcome, team = session.game, session.game.status.outcome, lone_team(session.game)
    assert outcome
    said = any(outcome.reason in event.text for event in narrator.events)
    messages = () if said else say(outcome.reason, Tone.HEADING)
    if not team or not game.orders or session.autosave.taken_over():
        return messages
    resigned = game.info.resigned
    verdict = _RESIGNED if resigned else session.presenter.verdict(session.view, outcome, team)
    try:
        record = session.services.records.offer(game, team, verdict)
    except Refusal as refusal:
        return messages + say(f"This is your best result. {refusal}", Tone.BAD)
    if record and outcome.winner == team:
        messages += say(f"Your best result here so far: {record.describe()}.", Tone.GOOD)
    return messages
