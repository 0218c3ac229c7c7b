"""The computer's part in a game with people: its own turns, `hint` and `auto`."""

from msgspec.structs import replace

from instantwar.console.after_action import settle
from instantwar.console.narration import Narrator
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.core.bots import DEFAULT_LEVEL
from instantwar.core.rules import SETUP
from instantwar.core.tones import Tone
from instantwar.engine.bot_jobs import BadPlan, Job
from instantwar.engine.lessons import heed_order
from instantwar.storage.crash import report_fault


def paused(session: Session) -> bool:
    """A game that no person has a say in rests now and then, since it may have no end."""
    game = session.game
    overdue = game.status.turn - session.attended >= game.rules.turn_cap
    return overdue and not game.human_to_act and not game.status.outcome


def next_job(session: Session) -> Job | None:
    game, seat, person = session.game, session.game.status.seat, session.game.human_to_act
    if (
        seat is None
        or session.question
        or session.curtain
        or session.browsing is not None
        or paused(session)
    ):
        return None
    if person and not (session.assist and session.assist.seat == person):
        return None
    if session.autosave.taken_over():
        return None
    if person:
        return session.opponents.job(DEFAULT_LEVEL, "Your staff is thinking")
    return session.opponents.job(game.info.players[seat], f"{game.seat_name(seat)}: thinking")


def deliver(session: Session, job: Job) -> Reply:
    """Act on a finished job, unless the position has changed since it began."""
    game = session.game
    cancelled = job.plan is None and job.error is None
    if cancelled or job.position != (game.identity, game.revision) or session.browsing is not None:
        return Reply()
    if session.autosave.taken_over():
        return Reply(ok=False, messages=say("This game was continued in another window.", Tone.BAD))
    assist = session.assist if game.human_to_act else None
    if assist and assist.hint:
        return _hint(session, job)
    if assist and game.revision != assist.revision and _is_grave(session, job):
        session.assist = None
        return settle(session, note="Your staff leaves this decision to you.")
    narrator, human, note = Narrator(session), game.human_to_act is not None, ""
    if human and game.status.phase != SETUP:
        game.mark("auto")
    try:
        for entry in session.opponents.follow(job, human):
            narrator.add(entry, paced=not (human and entry.clock.phase == SETUP))
            if human:
                heed_order(game, entry)
    except BadPlan as fault:
        # The same position would fail the same way after `continue`, so play must go on from here.
        note = f"The computer made a mistake. {report_fault(session.services.paths, fault)}"
        if seat := game.status.seat:
            narrator.add(game.play(game.rules.default(game.view(seat)), human), paced=True)
    if paused(session):
        note = f"{game.rules.turn_cap} turns have passed. Type next to watch more."
    return settle(session, narrator, note)


def _is_grave(session: Session, job: Job) -> bool:
    verbs = session.presenter.verbs
    return any(
        verbs[word].grave for word, *_ in (job.plan.actions if job.plan else ()) if word in verbs
    )


def _hint(session: Session, job: Job) -> Reply:
    session.assist = None
    if job.error:
        note = f"Your staff made a mistake. {report_fault(session.services.paths, job.error)}"
        return Reply(ok=False, messages=say(note, Tone.BAD))
    if job.plan and job.plan.actions and session.game.allows(job.plan.actions[0]):
        action, reason = job.plan.actions[0], job.plan.reason
    else:
        action, reason = session.game.rules.default(session.view), "Nothing better was found."
    reply = Reply(messages=say(f"Hint: {' '.join(action)}. {reason}".strip(), Tone.HEADING))
    if places := session.picker.places(action):
        session.picks = ()
        session.lights = session.picker.lights(places[:1], [action])
        return replace(reply, cursor=places[0])
    return reply
