"""The computer's part in a game with people: its own turns, `hint` and `auto`."""

from msgspec.structs import replace

from instantwar.core.bots import DEFAULT_LEVEL
from instantwar.core.rules import SETUP
from instantwar.core.tones import Tone
from instantwar.play.aftermath import settle
from instantwar.play.crash import report_fault
from instantwar.play.lessons import heed_order
from instantwar.play.narration import Telling
from instantwar.play.opponent import BadPlan, Job
from instantwar.play.reply import Reply, say
from instantwar.play.room import Room


def paused(room: Room) -> bool:
    """A game that no person has a say in rests now and then, since it may have no end."""
    game = room.game
    overdue = game.status.turn - room.attended >= game.rules.turn_cap
    return overdue and not game.human_to_act and not game.status.outcome


def next_job(room: Room) -> Job | None:
    game, seat, person = room.game, room.game.status.seat, room.game.human_to_act
    if seat is None or room.question or room.curtain or room.browsing is not None or paused(room):
        return None
    if person and not (room.errand and room.errand.seat == person):
        return None
    if room.autosave.taken_over():
        return None
    if person:
        return room.opponents.job(DEFAULT_LEVEL, "Your staff is thinking")
    return room.opponents.job(game.standing.players[seat], f"{game.seat_name(seat)}: thinking")


def deliver(room: Room, job: Job) -> Reply:
    """Act on a finished job, unless the position has changed since it began."""
    game = room.game
    cancelled = job.plan is None and job.error is None
    if cancelled or job.position != (game.identity, game.revision) or room.browsing is not None:
        return Reply()
    if room.autosave.taken_over():
        return Reply(ok=False, messages=say("This game was continued in another window.", Tone.BAD))
    errand = room.errand if game.human_to_act else None
    if errand and errand.hint:
        return _hint(room, job)
    if errand and game.revision != errand.revision and _is_grave(room, job):
        room.errand = None
        return settle(room, note="Your staff leaves this decision to you.")
    telling, human, note = Telling(room), game.human_to_act is not None, ""
    if human and game.status.phase != SETUP:
        game.mark("auto")
    try:
        for entry in room.opponents.follow(job, human):
            telling.add(entry, paced=not (human and entry.clock.phase == SETUP))
            if human:
                heed_order(game, entry)
    except BadPlan as fault:
        # The same position would fail the same way after `continue`, so play must go on from here.
        note = f"The computer made a mistake. {report_fault(room.house.home, fault)}"
        if seat := game.status.seat:
            telling.add(game.play(game.rules.default(game.view(seat)), human), paced=True)
    if paused(room):
        note = f"{game.rules.turn_cap} turns have passed. Type next to watch more."
    return settle(room, telling, note)


def _is_grave(room: Room, job: Job) -> bool:
    verbs = room.presenter.verbs
    return any(
        verbs[word].grave for word, *_ in (job.plan.actions if job.plan else ()) if word in verbs
    )


def _hint(room: Room, job: Job) -> Reply:
    room.errand = None
    if job.error:
        note = f"Your staff made a mistake. {report_fault(room.house.home, job.error)}"
        return Reply(ok=False, messages=say(note, Tone.BAD))
    if job.plan and job.plan.actions and room.game.allows(job.plan.actions[0]):
        action, reason = job.plan.actions[0], job.plan.reason
    else:
        action, reason = room.game.rules.default(room.view), "Nothing better was found."
    reply = Reply(messages=say(f"Hint: {' '.join(action)}. {reason}".strip(), Tone.HEADING))
    if places := room.picker.places(action):
        room.picks = ()
        room.lights = room.picker.lights(places[:1], [action])
        return replace(reply, cursor=places[0])
    return reply
