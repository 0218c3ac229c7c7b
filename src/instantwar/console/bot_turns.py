"""The computer's part in a game with people: its own turns, `hint` and `auto`."""

from msgspec.structs import replace

from instantwar.console.after_action import settle
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.core.tones import Tone
from instantwar.engine.bot_jobs import Job
from instantwar.engine.referee import Overtaken
from instantwar.storage.crash import report_fault


def paused(session: Session) -> bool:
    """A game that no person has a say in rests now and then, since it may have no end."""
    game = session.game
    overdue = session.deserted or game.status.turn - session.attended >= game.rules.turn_cap
    return overdue and not game.human_to_act and not game.status.outcome


def next_job(session: Session) -> Job | None:
    person = session.game.human_to_act
    if session.question or session.curtain or session.browsing is not None or paused(session):
        return None
    if person and not (session.assist and session.assist.seat == person):
        return None
    return session.referee.job(hint=bool(session.assist and session.assist.hint))


def deliver(session: Session, job: Job) -> Reply:
    """Act on a finished job, unless the position has changed since it began."""
    game, referee = session.game, session.referee
    referee.retire(job)
    cancelled = job.plan is None and job.error is None
    if cancelled or not referee.is_current(job) or session.browsing is not None:
        return Reply()
    assist = session.assist if game.human_to_act else None
    if assist and assist.hint:
        return _hint(session, job)
    if assist and game.revision != assist.revision and _is_grave(session, job):
        session.end_assist()
        return settle(session, "Your staff leaves this decision to you.")
    try:
        fault = referee.follow(job)
    except Overtaken:  # another person's process has played it
        return Reply()
    note = ""
    if fault:
        note = f"The computer made a mistake. {report_fault(session.services.paths, fault)}"
    session.check_attendance()
    if paused(session):
        note = f"{game.status.turn - session.attended} turns have passed. Type next to watch more."
    return settle(session, note)


def _is_grave(session: Session, job: Job) -> bool:
    verbs = session.presenter.verbs
    return any(
        verbs[word].grave for word, *_ in (job.plan.actions if job.plan else ()) if word in verbs
    )


def _hint(session: Session, job: Job) -> Reply:
    session.end_assist()
    if job.error:
        note = f"Your staff made a mistake. {report_fault(session.services.paths, job.error)}"
        return Reply(ok=False, messages=say(note, Tone.BAD))
    if job.plan and job.plan.actions and session.referee.allows(job.plan.actions[0]):
        action, reason = session.presenter.hint(session.view, job.plan.actions, job.plan.reason)
    else:
        action, reason = session.game.rules.default(session.view), "Nothing better was found."
    messages, named = say(f"Hint: {' '.join(action)}. {reason}".strip(), Tone.HEADING), {action}
    for plan in job.plan.alternatives if job.plan else ():
        other, reason = session.presenter.hint(session.view, plan.actions, plan.reason)
        if other not in named and session.referee.allows(other):
            named.add(other)
            messages += say(f"Or: {' '.join(other)}. {reason}".strip())
    reply = Reply(messages=messages)
    if places := session.picker.places(action):
        session.select()
        session.light(session.picker.lights(places[:1], [action]))
        return replace(reply, cursor=places[0])
    return reply
